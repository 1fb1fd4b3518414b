"""One action at the table, from its first line to its last die. It is a value, so a refused line leaves no trace."""

from typing import Any

from attrs import evolve

from dungeon_tui.chance import Stream
from dungeon_tui.play.faces import Hand, spend_faces
from dungeon_tui.play.table.orders import Order
from dungeon_tui.play.table.reading import Line
from dungeon_tui.play.table.seating import Seating
from dungeon_tui.rules.core.dice import Dice, Faces
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.steps import Choice, Now, Roll
from dungeon_tui.rules.core.views import Entry
from dungeon_tui.storage.tables import Said


@frozen(kw_only=True)
class Underway:
    order: Order  # the one that began it
    seating: Seating
    rolls: int
    held: Faces = ()  # the faces given so far for the roll that waits
    lines: tuple[Said, ...] = ()
    entries: tuple[Entry, ...] = ()

    @property
    def asking(self) -> Roll | Choice | None:
        return Now(self.seating.book, self.seating.state, self.seating.steps).asking()

    def after(self, line: Line, seed: str, *, typed_dice: bool) -> tuple["Underway", list[Event], set[int]]:
        """Go on as far as this line allows. Also gives the events, and the places of those that were given a total."""
        coins = self.seating.ruleset.coins
        return spend_faces(line.faces, lambda hand: self._after(line, hand, seed, typed_dice=typed_dice), coins=coins)

    def _after(
        self, line: Line, hand: Hand, seed: str, *, typed_dice: bool
    ) -> tuple["Underway", list[Event], set[int]]:
        seating, held, order = self.seating, self.held, line.order
        stream, totals = Stream(seed, "table", self.rolls), set()
        now: Now[Any, Any] = Now(seating.book, seating.state, seating.steps)
        if order:
            if order.objection and not line.forced:
                raise RefusedError(f"{order.reading}: {order.objection}")
            now.steps = now.steps[1:]
            now.proceed(*order.steps)
        while asked := now.asking():
            if isinstance(asked, Choice):
                if not hand.left:
                    break
                now.answer(asked.default)
                continue
            thrown = hand.fill(asked.dice, held)
            held, short = thrown.faces, asked.dice.count - len(thrown.faces)
            if short and typed_dice:
                break
            if thrown.as_total:
                totals.add(len(now.events))
            now.answer(held + (stream.roll(Dice(short, asked.dice.sides)) if short else ()))
            held = ()
        hand.must_be_empty()
        if not now.steps:
            seating.ruleset.settle(now)
            if self.order.action and not self.order.new_room and not now.state.foes:
                # The party got away from the living. The dead keep their sheets until the next room.
                cards = zip(seating.state.foes, seating.board.foes[0].cards, strict=True)
                now.state = seating.top.with_foes(now.state, (foe for foe, card in cards if card.down))
        marks = seating.marks if order is None or order.marks is None else order.marks
        seating = evolve(seating, state=now.state, steps=now.steps, marks=marks)
        return evolve(self, seating=seating, rolls=stream.position, held=held), now.events, totals
