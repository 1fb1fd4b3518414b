"""One action at the table, from its first line to its last die. It is a value, so a refused line leaves no trace."""

from attrs import evolve, frozen

from dungeon_tui.play.common.typed_faces import FaceQueue, spend_faces
from dungeon_tui.play.table.commands import Command, ParsedLine
from dungeon_tui.play.table.dungeon.following import TableContext, follow
from dungeon_tui.play.table.scene_steps import TableEvent
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.dice import Dice, Faces
from dungeon_tui.rules.core.errors import NO_FIGHT, RefusedError
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.steps import Choice, Offer, Roll, StepContext
from dungeon_tui.rules.core.table_relics import without_the_absent
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.user.table_format import TypedLine


@frozen(kw_only=True)
class PendingAction:
    command: Command  # The command that began it.
    snapshot: TableSnapshot
    rolls: int  # How far along the table's stream of dice it is.
    held: Faces = ()  # The faces given so far for the roll that waits.
    lines: tuple[TypedLine, ...] = ()
    entries: tuple[LogEntry, ...] = ()

    @property
    def asking(self) -> Roll | Choice | None:
        return StepContext(self.snapshot.book, self.snapshot.state, self.snapshot.steps).asking()

    def after(self, line: ParsedLine, seed: str, *, typed_dice: bool) -> tuple["PendingAction", list[Event], set[int]]:
        """Go on as far as this line allows. Also return the events, and the indexes of those typed as a total."""
        coins = self.snapshot.ruleset.coins
        return spend_faces(line.faces, lambda queue: self._after(line, queue, seed, typed_dice=typed_dice), coins=coins)

    def _after(
        self, line: ParsedLine, queue: FaceQueue, seed: str, *, typed_dice: bool
    ) -> tuple["PendingAction", list[Event], set[int]]:
        snapshot = self.snapshot
        held = self.held
        command = line.command
        stream = RandomStream(seed, "table", self.rolls)
        totals = set()
        context = TableContext(snapshot, new_room=self.command.new_room)
        if command:
            if command.objection and not line.forced:
                is_early = command.objection == NO_FIGHT and snapshot.scene.staged
                advice = " yet; type fight to bring the staged foes on" if is_early else ""
                raise RefusedError(f"{command.reading}: {command.objection}{advice}")
            context.steps = context.steps[1:]
            context.run_steps(*command.steps)
        while asked := context.asking():
            if isinstance(asked, Choice):
                if not queue.left:
                    break
                offer = context.steps[0]
                assert isinstance(offer, Offer)
                context.answer(offer.declined(context.book, context.state))  # Faces typed beyond an offer decline it.
                continue
            queue.coins = snapshot.is_of_coins(asked)
            thrown = queue.fill(asked.dice, held)
            held = thrown.faces
            missing = asked.dice.count - len(held)
            if missing and typed_dice:
                break
            if thrown.as_total:
                totals.add(len(context.events))
            if missing:
                held += stream.roll(Dice(missing, asked.dice.sides))
            context.answer(held)
            held = ()
        queue.must_be_empty()
        if not context.steps:
            snapshot.ruleset.settle(context)
            if self.command.action and not self.command.new_room and not context.state.foes:
                # The party got away from the living. The dead keep their sheets until the next room.
                cards = zip(snapshot.state.foes, snapshot.board.foes[0].cards, strict=True)
                context.state = snapshot.table_rules.with_foes(context.state, (foe for foe, card in cards if card.down))
            context.state = without_the_absent(snapshot.state, context.state)
        notes = snapshot.notes if command is None or command.notes is None else command.notes
        scene = snapshot.scene
        for event in context.events:
            if isinstance(event, TableEvent) and event.change:
                scene = event.change(scene)
        snapshot = evolve(snapshot, state=context.state, steps=context.steps, notes=notes, scene=scene)
        if not self.command.new_room:
            snapshot, news = follow(self.snapshot, snapshot, context.events, is_a_move=bool(self.command.action))
            context.events += news
        return evolve(self, snapshot=snapshot, rolls=stream.position, held=held), context.events, totals
