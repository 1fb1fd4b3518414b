"""Foes who wait out of the players' sight, until `fight` brings them on."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve

from dungeon_tui.play.players.foe_names import kind_of
from dungeon_tui.play.table import traits
from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.scene_steps import Emit, TableEvent
from dungeon_tui.play.table.sheets import joining
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax import field_values
from dungeon_tui.play.table.syntax.vocabulary import RESERVED
from dungeon_tui.play.table.syntax.words import matches, quoted, take_match
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import LONGEST_NAME, name_key
from dungeon_tui.rules.core.steps import Step
from dungeon_tui.rules.core.table_rules import SheetValues, Side
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.user.table_scene import StagedFoe


def secret(text: str) -> LogEntry:
    return LogEntry("secret-stage", text, Tone.FAINT)


def as_settings(values: SheetValues) -> tuple[str, ...]:
    return tuple(f"{field}={field_values.to_text(value)}" for field, value in values.items())


def set_stage(foes: Iterable[StagedFoe], *entries: LogEntry) -> Step:
    """The step after which just these foes are staged."""
    staged = tuple(foes)
    return Emit(TableEvent(entries, lambda scene: evolve(scene, staged=staged)))


def add_to_stage(foes: Sequence[StagedFoe], remark: str = "") -> Step:
    entries = (secret(f"Staged: {', '.join(foe.name for foe in foes)}.{remark}"),) if foes else ()
    return Emit(TableEvent(entries, lambda scene: evolve(scene, staged=(*scene.staged, *foes))))


def foes_of_kinds(kinds: Sequence[str], in_use: Iterable[str]) -> list[StagedFoe]:
    """A room's foes, named to be read out: `cave bear`, `rat 1`. They can be typed as `cave-bear` and `rat1`."""
    taken, counts = [*in_use, *RESERVED], Counter(kinds)
    foes = []
    for kind in kinds:
        name = kind.replace("-", " ")[: LONGEST_NAME - 3].strip()
        if counts[kind] > 1 or name_key(name) in map(name_key, taken):
            (name,) = joining.numbered_names(taken, f"{name} ", 1, first=1 if counts[kind] > 1 else 2)
        taken.append(name)
        foes.append(StagedFoe(name=name, kind=kind))
    return foes


def clear_stage(snapshot: TableSnapshot) -> Step:
    """The step that takes every staged foe away, and tells the game master so."""
    names = ", ".join(snapshot.staged_names)
    return set_stage((), secret(f"No longer staged: {names}.")) if names else set_stage(())


def stage(snapshot: TableSnapshot, words: list[str]) -> Command:
    new = joining.read_newcomers(snapshot, "stage", Side.FOE, words)
    if len(snapshot.scene.staged) + len(new.names) > joining.MOST_ON_A_SIDE:
        raise RefusedError(f"at most {joining.MOST_ON_A_SIDE} foes can be staged")
    joining.check_names(snapshot, new.names)

    def staging(values: Mapping[str, SheetValues]) -> list[Step]:
        foes = [StagedFoe(name=name, kind=new.kind, settings=as_settings(given)) for name, given in values.items()]
        for foe in foes:
            snapshot.unstaged(foe)  # The ruleset may refuse these values together.
        return [add_to_stage(foes, " No known kind was named: check the numbers." if new.made_up else "")]

    return Command(reading=new.reading, steps=(new.rolling("secret-roll", staging),))


def fight(snapshot: TableSnapshot, words: list[str]) -> Command:
    if not snapshot.scene.staged:
        raise RefusedError("no foes are staged; stage some, or add them to a fight with foe")
    named = _named(snapshot, words)
    coming = [foe for foe in snapshot.scene.staged if not named or foe.name in named]
    joining.check_room_for(snapshot, Side.FOE, len(coming))
    names = [foe.name for foe in coming]
    return Command(
        reading=" ".join(["fight", *map(quoted, names if named else ())]),
        steps=(
            set_stage(foe for foe in snapshot.scene.staged if foe not in coming),
            snapshot.bring_on(coming, snapshot.room_danger),
        ),
        entries=(
            *joining.joining_entries(Side.FOE, names),
            *traits.notes_on_arrival(snapshot, ((foe.name, foe.kind) for foe in coming)),
        ),
        about="" if named else ", ".join(names),
    )


def _named(snapshot: TableSnapshot, words: list[str]) -> list[str]:
    """The staged foes that the words name. `goblin` names `goblin1` to `goblin3`, if no foe is called just that."""
    names = snapshot.staged_names
    words = [part for word in words for part in ([word] if word in names else word.split(",")) if part]
    named = []
    while words:
        fitting = matches(words[0], names)
        is_one_kind = len(fitting) > 1 and len({kind_of(name) for name in fitting}) == 1
        if is_one_kind and not any(word.isdecimal() for word in words[1 : len(fitting[0].split())]):
            named += fitting
            take_match("staged foe", words, [kind_of(fitting[0])])
        else:
            named.append(take_match("staged foe", words, names))
    return named
