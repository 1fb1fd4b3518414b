"""The table's own house switch: whether it applies foes' traits, or the game master does."""

from collections.abc import Iterable

from attrs import evolve

from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.protocols import BookLike, StateLike
from dungeon_tui.rules.core.table_rules import Side
from dungeon_tui.rules.core.table_traits import TableTraits
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry

SWITCH = "traits"
VALUES = "table", "gm"


def is_setting(setting: str) -> bool:
    """Whether a `--house` setting is of this switch, which no ruleset knows."""
    return setting.partition("=")[0].strip().lower() == SWITCH


def switched(table_traits: TableTraits, book: BookLike, state: StateLike, settings: Iterable[str]) -> StateLike:
    """The state after those of the settings that are of this switch."""
    for setting in filter(is_setting, settings):
        value = setting.partition("=")[2].strip().lower()
        if value not in VALUES:
            raise RefusedError(f"{SWITCH} needs a value: {' or '.join(f'{SWITCH}={one}' for one in VALUES)}")
        if value != table_traits.run_by(state):
            state = table_traits.switched(book, state, value)
    return state


def as_run_by_table(snapshot: TableSnapshot) -> TableSnapshot:
    table_traits = snapshot.ruleset_info.table_traits()
    return evolve(snapshot, state=switched(table_traits, snapshot.book, snapshot.state, [f"{SWITCH}=table"]))


def present_value(snapshot: TableSnapshot) -> str:
    return snapshot.ruleset_info.table_traits().run_by(snapshot.state)


def living_kinds(snapshot: TableSnapshot) -> list[tuple[str, str]]:
    """The name and kind of each foe in the fight."""
    state = snapshot.state
    return [
        (name, snapshot.table_rules.kind(state, who))
        for name, who in snapshot.everyone.items()
        if who.side is Side.FOE and who.index in state.living_foes
    ]


def left_to_game_master(
    snapshot: TableSnapshot, foes: Iterable[tuple[str, str]], met: Iterable[str] = ()
) -> dict[str, str]:
    """By the name of the first foe of each kind, the traits that the table does not apply. Kinds `met` are left out."""
    table_traits, told = snapshot.ruleset_info.table_traits(), set(met)
    left = {}
    for name, kind in foes:
        if kind not in told and kind in snapshot.book.foes:
            left[name] = ", ".join(table_traits.left_to_game_master(snapshot.book, snapshot.state, kind))
        told.add(kind)
    return {name: traits for name, traits in left.items() if traits}


def notes(snapshot: TableSnapshot, foes: Iterable[tuple[str, str]], met: Iterable[str] = ()) -> tuple[LogEntry, ...]:
    advice, rules = "That is for you to run; type why for the rules.", snapshot.ruleset_info.table_traits().rules
    return tuple(
        LogEntry("secret-traits", f"{name}: {left}. {advice}", Tone.FIRE, rules=rules)
        for name, left in left_to_game_master(snapshot, foes, met).items()
    )


def notes_on_arrival(snapshot: TableSnapshot, foes: Iterable[tuple[str, str]]) -> tuple[LogEntry, ...]:
    """The first foes of a fight also bring word of the switch, if it would take work off the game master."""
    foes, met = list(foes), [kind for _, kind in living_kinds(snapshot)]
    told = notes(snapshot, foes, met)
    if met or not told:
        return told
    still_left = notes(as_run_by_table(snapshot), foes)
    if still_left == told:
        return told
    advice = f"To have the table run {'what it can' if still_left else 'that'}, type house {SWITCH}=table."
    return *told, LogEntry("secret-traits", advice, Tone.FAINT)
