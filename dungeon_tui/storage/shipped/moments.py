"""The moments that are shown side by side, as each ruleset's content stages them."""

from functools import cache

from attrs import field, frozen

from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped.parts import load_part


@frozen(kw_only=True)
class MomentScript:
    """`set_up` and `lines` are in the table language. With no `lines`, the party walks into a crawl's hazard."""

    how: str
    rule: str
    set_up: tuple[str, ...]
    lines: tuple[str, ...] = ()  # the odds are the first one's, and the rest are played if the table then takes them
    how_with: dict[str, str] = field(factory=dict)  # in place of `how`, under a house setting that makes it untrue


@cache
def moment_scripts(ruleset_info: RulesetInfo) -> dict[str, MomentScript]:
    """By title. A ruleset may have any of the other rulesets' moments, its own, or none."""
    return load_part(ruleset_info.id, "moments", dict[str, MomentScript])
