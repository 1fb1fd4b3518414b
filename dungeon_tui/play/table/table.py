"""A table in play: it takes lines, keeps the log, undoes and redoes, and saves after every change."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from attrs import evolve

from dungeon_tui.play.faces import asking_for
from dungeon_tui.play.narration import narrate, shown_as_total, spoken
from dungeon_tui.play.table.action import Underway
from dungeon_tui.play.table.marks import aged
from dungeon_tui.play.table.orders import Order
from dungeon_tui.play.table.reading import Line, answers_in_brief, read
from dungeon_tui.play.table.seating import Seating
from dungeon_tui.rules import registry
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.steps import Choice, Roll
from dungeon_tui.rules.core.views import Entry, Tone
from dungeon_tui.storage import content
from dungeon_tui.storage.shelf import SaveFile
from dungeon_tui.storage.tables import Beat, Log, Said, SavedTable, Setup, table_writer

SAVED_UNDO = 20
RECENT_BEATS = 60


@frozen
class Reply:
    """`logged` means that the text is in the log too. `wants` is something that only a front end can do."""

    text: tuple[str, ...] = ()
    ok: bool = True
    logged: bool = False
    wants: str = ""
    written: Path | None = None  # the file that the line made


class Table:
    saves_later = False  # for a screen, which flushes the file after each paint
    over = False  # unlike a crawl, a table can always go on

    def __init__(self, book: Any, saved: SavedTable[Any]) -> None:
        self.listing = registry.listing(saved.ruleset)
        self.book = book
        self.name = saved.name
        self.seed = saved.seed
        self._log = Log(saved.beats)
        self._file: SaveFile | None = None
        self.underway: Underway | None = None
        self._history = list(saved.checkpoints)
        self._undone: list[tuple[Beat, Setup[Any]]] = []
        self._write = table_writer(self.listing.ruleset(), book)
        self._settled = self._seating()
        self._replay(saved.unfinished)
        self.typed_dice = saved.typed_dice

    @property
    def file(self) -> SaveFile | None:
        return self._file

    @file.setter
    def file(self, file: SaveFile) -> None:
        self._file = file
        self._snapshot()()  # a long log is written out once, and better now than after the first line

    @property
    def save_error(self) -> str:
        return self.file.error if self.file else ""

    @property
    def beats(self) -> Sequence[Beat]:
        return self._log.beats

    @property
    def seating(self) -> Seating:
        """With whatever a waiting action has spent so far."""
        return self.underway.seating if self.underway else self._settled

    @property
    def rooms(self) -> int:
        return self._history[-1].rooms

    @property
    def asking(self) -> Roll | Choice | None:
        return self.underway.asking if self.underway else None

    @property
    def question(self) -> str:
        asked = self.asking
        if self.underway and isinstance(asked, Roll):
            return asking_for(asked, self.underway.held, coins=self.seating.ruleset.coins)
        return f"{asked.prompt}  ({answers_in_brief(self.seating)})" if isinstance(asked, Choice) else ""

    @property
    def recent(self) -> list[Entry]:
        """The end of the log."""
        ended = [entry for beat in self.beats[-RECENT_BEATS:] for entry in beat.entries]
        return [*ended, *(self.underway.entries if self.underway else ())]

    @property
    def latest(self) -> Beat:
        """The action that waits, or else the last one."""
        if self.underway:
            return Beat(self.underway.order.reading, self.underway.entries)
        return self.beats[-1] if self.beats else Beat("")

    def play(self, line: Line, text: str, *, typed_dice: bool | None = None) -> Reply:
        """Begin an action, or go on with the one that waits. `text` is the line as typed."""
        typed_dice = self.typed_dice if typed_dice is None else typed_dice
        order = line.order
        after, events, totals = self._begun(line).after(line, self.seed, typed_dice=typed_dice)
        journal = self.recent
        start = len(journal)
        journal += self._preface(order) if order else ()
        for place, event in enumerate(events):
            narrate(journal, [event], content.prose(self.listing), self.seed)
            if place in totals:
                journal[-1] = shown_as_total(journal[-1])
        after = evolve(after, lines=(*after.lines, Said(text, typed_dice)), entries=(*after.entries, *journal[start:]))
        self.underway = after
        if not after.seating.steps:
            journal += self._finish(after)
        self.save()
        return Reply((*map(spoken, journal[start:]), *filter(None, [self.question])), logged=True)

    def rehearse(self, line: Line) -> None:
        """Refuse the line if `play` would, without rolling or changing anything."""
        self._begun(line).after(line, self.seed, typed_dice=True)

    def _begun(self, line: Line) -> Underway:
        if self.underway:
            return self.underway
        assert line.order
        return Underway(order=line.order, seating=self._settled, rolls=self._history[-1].rolls)

    def record(self, line: str, entry: Entry) -> Reply:
        """Write in the log, and change nothing else."""
        self._log.add(Beat(line, (entry,), aside=True))
        self.save()
        return Reply((spoken(entry),), logged=True)

    def undo(self) -> Reply:
        if self.underway:
            line, self.underway = self.underway.order.reading, None
            self.save()
            return Reply((f"Cancelled: {line}",))
        if len(self._history) == 1:
            raise RefusedError("there is nothing to undo")
        last = next(at for at in reversed(range(len(self.beats))) if not self.beats[at].aside)
        self._undone.append((self._log.take(last), self._history.pop()))
        return self._moved(f"Undone: {self._undone[-1][0].line}")

    def redo(self) -> Reply:
        if not self._undone:
            raise RefusedError("there is nothing to redo")
        beat, setup = self._undone.pop()
        self._log.add(beat)
        self._history.append(setup)
        return self._moved(f"Redone: {beat.line}")

    def text(self) -> str:
        return b"".join(self._snapshot()()).decode()

    def save(self) -> None:
        if self.file and self.saves_later:
            self.file.keep_later(self._snapshot())
        elif self.file:
            self.file.keep(self._snapshot()())

    def close(self) -> None:
        if self.file:
            self.file.close()

    def _snapshot(self) -> Callable[[], tuple[bytes, ...]]:
        saved = SavedTable(
            name=self.name,
            ruleset=self.listing.id,
            seed=self.seed,
            typed_dice=self.typed_dice,
            unfinished=self.underway.lines if self.underway else (),
            checkpoints=tuple(self._history[-SAVED_UNDO - 1 :]),
        )
        return partial(self._write, saved, self._log.parts())

    def _preface(self, order: Order) -> list[Entry]:
        heading = [Entry("room", f"Room {self.rooms + 1}", Tone.HEADING)] * order.new_room
        overruled = [Entry("overruled", f"Overruled: {order.objection}.", Tone.FAINT)] * bool(order.objection)
        return [*heading, *overruled, *order.entries]

    def _finish(self, done: Underway) -> list[Entry]:
        """Put a finished action on record, and give any news that follows from it."""
        before, after, new_room = self._settled, done.seating, done.order.new_room
        marks, news = aged(after.marks, before, after, new_room=new_room)
        if after.round > before.round > 0:
            news.append(Entry("round", f"Round {after.round}.", Tone.FAINT))
        if len(after.everyone) > len(before.everyone):
            news += (Entry("reminder", text, Tone.BAD) for text in after.top.reminders(self.book, after.state))
        if after.status == "defeated" != before.status:
            news.append(Entry("defeated", "The whole party is down.", Tone.BAD))
        self._log.add(Beat(done.order.reading, (*done.entries, *news)))
        self._history.append(Setup(rolls=done.rolls, rooms=self.rooms + new_room, marks=marks, state=after.state))
        self._undone.clear()
        self.underway, self._settled = None, self._seating()
        return news

    def _moved(self, message: str) -> Reply:
        self._settled = self._seating()
        self.save()
        return Reply((message,))

    def _seating(self) -> Seating:
        return Seating(self.listing, self.book, self._history[-1].state, self._history[-1].marks)

    def _replay(self, lines: tuple[Said, ...]) -> None:
        """Say an unfinished action's lines again. If they no longer fit, the table stands just before it."""
        try:
            for said in lines:
                line = read(self.seating, said.line) if said.line else Line(None, "", forced=False)
                if not isinstance(line, Line) or not (line.order or self.underway):
                    raise RefusedError("not part of an action")
                self.play(line, said.line, typed_dice=said.typed_dice)
        except RefusedError:
            self.underway = None
