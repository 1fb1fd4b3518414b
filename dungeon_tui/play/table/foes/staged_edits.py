"""`set` and `remove` for staged foes too. What is done to them stays among the game master's secrets."""

from attrs import evolve, frozen

from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.foes import staging
from dungeon_tui.play.table.scene_steps import TableEvent
from dungeon_tui.play.table.sheets import edits, setting
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax import field_values
from dungeon_tui.play.table.syntax.words import quoted
from dungeon_tui.rules.core.dice import D6, Faces
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.protocols import BookLike, StateLike
from dungeon_tui.rules.core.steps import Roll, RollStep, Step, StepContext
from dungeon_tui.rules.core.table_rules import Side, Who
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.user.table_scene import StagedFoe


def set_fields(snapshot: TableSnapshot, words: list[str]) -> Command:
    if not _names_a_staged_foe(snapshot, words):
        return setting.set_fields(snapshot, words)
    command = setting.set_fields(snapshot.with_staged, words)
    step = _Backstage(snapshot, snapshot.with_staged.state, command.steps)
    return evolve(command, steps=(step,), entries=_as_secrets(command.entries))


def remove(snapshot: TableSnapshot, words: list[str]) -> Command:
    if not _names_a_staged_foe(snapshot, words):
        return edits.remove(snapshot, words)
    name = snapshot.with_staged.name(edits.who_to_remove(snapshot.with_staged, words))
    left = (foe for foe in snapshot.scene.staged if foe.name != name)
    step = staging.set_stage(left, staging.secret(f"No longer staged: {name}."))
    return Command(reading=f"remove {quoted(name)}", steps=(step,))


def _names_a_staged_foe(snapshot: TableSnapshot, words: list[str]) -> bool:
    whole = snapshot.with_staged
    left = list(words) if snapshot.scene.staged else []
    while left and not field_values.is_setting(left[0]):
        if left[0] not in whole.everyone:
            left[:1] = [part for part in left[0].split(",") if part]
        try:
            if left and whole.name(whole.find(left, party=True)) in snapshot.staged_names:
                return True
        except RefusedError:
            continue  # The edit itself will say what is wrong with this word.
    return False


def _as_secrets(entries: tuple[LogEntry, ...]) -> tuple[LogEntry, ...]:
    return tuple(entry if entry.cue.startswith("secret") else evolve(entry, cue="secret-stage") for entry in entries)


@frozen
class _Backstage(RollStep):
    """Runs an edit on a state that holds the staged foes too. The real one never does, even while dice wait."""

    before: TableSnapshot
    state: StateLike
    steps: tuple[Step, ...]

    def roll(self, book: BookLike, state: StateLike) -> Roll:
        step = self.steps[0] if self.steps else None
        return step.roll(book, self.state) if isinstance(step, RollStep) else Roll(evolve(D6, count=0), "nothing")

    def resolve(self, context: StepContext, faces: Faces, value: int) -> None:
        inner = StepContext(context.book, self.state, self.steps)
        if faces:
            inner.answer(faces)
        else:
            inner.run_steps()
        for event in inner.events:
            context.emit(evolve(event, entries=_as_secrets(event.entries)) if isinstance(event, TableEvent) else event)
        if inner.steps:
            context.enqueue(evolve(self, state=inner.state, steps=inner.steps))
            return
        present = len(self.before.state.foes)
        context.state = self.before.table_rules.with_foes(inner.state, inner.state.foes[:present])
        edited = evolve(self.before.with_staged, state=inner.state)
        staged = enumerate(self.before.scene.staged, present)
        context.enqueue(staging.set_stage(_as_edited(edited, foe, Who(Side.FOE, index)) for index, foe in staged))


def _as_edited(edited: TableSnapshot, foe: StagedFoe, who: Who) -> StagedFoe:
    """The staged foe, with whatever now differs from how it was staged."""
    table_rules, book = edited.table_rules, edited.book
    fresh = table_rules.with_foes(edited.state, [edited.unstaged(evolve(foe, changes=()))])
    at_first, now = table_rules.sheet(book, fresh, Who(Side.FOE)), table_rules.sheet(book, edited.state, who)
    changes = {field: value for field, value in now.items() if value != at_first[field]}
    return evolve(foe, name=edited.name(who), changes=staging.as_settings(changes))
