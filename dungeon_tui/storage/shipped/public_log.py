"""Which of a table's log entries the players see, and how. content/dungeon/players.toml explains the keys."""

from attrs import field, frozen

from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped.content import SHARED
from dungeon_tui.storage.shipped.parts import load_part


@frozen(kw_only=True)
class Rewording:
    says: str = ""  # With nothing to say, the entry is not shown.
    of: str = ""  # the wording that it replaces, if that is not the prose's
    adds: str = ""
    part: str = ""


@frozen(kw_only=True)
class PublicLog:
    whole: tuple[str, ...] = ()
    faces: tuple[str, ...] = ()
    older: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    reworded: dict[str, tuple[Rewording, ...]] = field(factory=dict)
    blows: tuple[str, ...] = ()
    amounts: tuple[str, ...] = ()
    story: dict[str, tuple[str, ...]] = field(factory=dict)


def public_logs(ruleset_info: RulesetInfo) -> tuple[PublicLog, PublicLog]:
    """The shared part, and the ruleset's own."""
    return load_part(SHARED, "players", PublicLog), load_part(ruleset_info.id, "players", PublicLog)
