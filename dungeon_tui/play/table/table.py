"""A table in play: it takes lines, keeps the log, undoes and redoes, and saves after every change."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Protocol

from attrs import evolve, frozen

from dungeon_tui.play.common.narration import entry_text, narrate, shown_as_total
from dungeon_tui.play.common.typed_faces import roll_prompt
from dungeon_tui.play.table.commands import Command, ParsedLine
from dungeon_tui.play.table.dungeon.telling import offer_news, reply_line
from dungeon_tui.play.table.offers import answers_in_brief
from dungeon_tui.play.table.pending_action import PendingAction
from dungeon_tui.play.table.scene_steps import TableEvent
from dungeon_tui.play.table.sheets.sheet_notes import expire_notes
from dungeon_tui.play.table.snapshot import PartyStatus, TableSnapshot
from dungeon_tui.play.table.syntax.rolled_amounts import with_faces_summed
from dungeon_tui.rules import registry
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.core.steps import Choice, Roll
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.user.save_files import SaveFile
from dungeon_tui.storage.user.table_format import (
    LogRecord,
    SavedTable,
    TableCheckpoint,
    TableLog,
    TypedLine,
    table_writer,
)

SAVED_UNDO = 20  # How many actions can still be undone once a table is reopened.
RECENT_RECORDS = 60


class FrontEndRequest(StrEnum):
    """What a line can ask for that only a front end can do."""

    BUILD = "build"
    QUIT = "quit"


class Forecast(Protocol):
    """An answer that grows sharper the longer it is worked on."""

    def work_for(self, seconds: float) -> bool: ...
    def lines(self, *, working: bool = False) -> tuple[str, ...]: ...
    def figures(self) -> dict[str, object]: ...


@frozen
class Reply:
    text: tuple[str, ...] = ()
    ok: bool = True
    logged: bool = False  # Whether the text is in the log too.
    can_be_forced: bool = False  # Whether a file was left unwritten only because it exists.
    wants: FrontEndRequest | None = None
    written: Path | None = None  # The file that the line made.
    forecast: Forecast | None = None
    is_map: bool = False  # A front end that can draw the map may show that first.


def _with_shipped_relics(ruleset_info: RulesetInfo, book: BookLike) -> BookLike:
    """A table from before there were relics can take them too. They go into its file when it first does."""
    if book.relics or not ruleset_info.ruleset().words:
        return book
    shipped = content.book(ruleset_info)
    return evolve(book, relics=shipped.relics, statuses={**shipped.statuses, **book.statuses})  # type: ignore[misc]


class Table:
    saves_later = False  # A screen sets this, and flushes the file itself once it has painted.
    acted: frozenset[str] = frozenset()  # The relics and the like that the last line set off, by id.
    over = False  # Unlike a crawl, a table can always go on.

    def __init__(self, book: BookLike, saved: SavedTable) -> None:
        self.ruleset_info = registry.find_ruleset(saved.ruleset)
        self.book = _with_shipped_relics(self.ruleset_info, book)
        self._book_in_file = book
        self.name = saved.name
        self.seed = saved.seed
        self.roll_tables = saved.tables
        self.dungeons = saved.dungeons
        self._log = TableLog(saved.beats)
        self._file: SaveFile | None = None
        self.pending_action: PendingAction | None = None
        self._history = list(saved.checkpoints)
        self._undone: list[tuple[LogRecord, TableCheckpoint]] = []
        self._write = table_writer(self.ruleset_info.ruleset(), book, self.roll_tables, self.dungeons)
        self._settled = self._settled_snapshot()
        self.typed_dice = saved.typed_dice

    @property
    def file(self) -> SaveFile | None:
        return self._file

    @file.setter
    def file(self, file: SaveFile) -> None:
        self._file = file
        # The writer remembers what it has made, so doing it now saves a pause after a long table's first line.
        self._serializer()()

    @property
    def save_error(self) -> str:
        return self.file.error if self.file else ""

    @property
    def beats(self) -> Sequence[LogRecord]:
        return self._log.beats

    @property
    def snapshot(self) -> TableSnapshot:
        """With whatever a waiting action has spent so far."""
        return self.pending_action.snapshot if self.pending_action else self._settled

    @property
    def rooms(self) -> int:
        return self._history[-1].rooms

    @property
    def asking(self) -> Roll | Choice | None:
        return self.pending_action.asking if self.pending_action else None

    @property
    def asks_for_coins(self) -> bool:
        asked = self.asking
        return isinstance(asked, Roll) and self.snapshot.is_of_coins(asked)

    @property
    def question(self) -> str:
        asked = self.asking
        if self.pending_action and isinstance(asked, Roll):
            return roll_prompt(asked, self.pending_action.held, coins=self.asks_for_coins)
        return f"{asked.prompt}  ({answers_in_brief(self.snapshot)})" if isinstance(asked, Choice) else ""

    @property
    def recent(self) -> list[LogEntry]:
        """The end of the log."""
        ended = [entry for record in self.beats[-RECENT_RECORDS:] for entry in record.entries]
        return [*ended, *(self.pending_action.entries if self.pending_action else ())]

    @property
    def latest(self) -> LogRecord:
        """The action that waits, or else the last one."""
        if self.pending_action:
            return LogRecord(self.pending_action.command.reading, self.pending_action.entries)
        return self.beats[-1] if self.beats else LogRecord("")

    def play(self, line: ParsedLine, text: str, *, typed_dice: bool | None = None) -> Reply:
        """Begin an action, or go on with the one that waits. `text` is the line as typed."""
        typed_dice = self.typed_dice if typed_dice is None else typed_dice
        command = line.command
        after, events, totals = self._action_for(line).after(line, self.seed, typed_dice=typed_dice)
        self.acted = frozenset(event.source for event in events if event.source)
        journal = self._opening_entries(command) if command else []
        for index, event in enumerate(events):
            if isinstance(event, TableEvent):
                journal += map(with_faces_summed, event.entries) if index in totals else event.entries
                continue
            journal += narrate([event], content.prose(self.ruleset_info))
            if index in totals:
                journal[-1] = shown_as_total(journal[-1])
        after = evolve(after, lines=(*after.lines, TypedLine(text, typed_dice)), entries=(*after.entries, *journal))
        self.pending_action = after
        if self._book_in_file is not self.book and after.snapshot.state.carried.relics:
            self._book_in_file = self.book
            self._write = table_writer(self.ruleset_info.ruleset(), self.book, self.roll_tables, self.dungeons)
        if not after.snapshot.steps:
            journal += self._finish(after)
        self.save()
        lines = [reply_line(entry) for entry in journal]
        if self.question:
            lines.append(self.question)
        return Reply(tuple(lines), logged=True)

    def rehearse(self, line: ParsedLine) -> None:
        """Refuse the line if `play` would, without rolling or changing anything."""
        self._action_for(line).after(line, self.seed, typed_dice=True)

    def _action_for(self, line: ParsedLine) -> PendingAction:
        if self.pending_action:
            return self.pending_action
        assert line.command
        return PendingAction(command=line.command, snapshot=self._settled, rolls=self._history[-1].rolls)

    def record(self, line: str, entry: LogEntry) -> Reply:
        """Write in the log, and change nothing else."""
        self._log.add(LogRecord(line, (entry,), aside=True))
        self.save()
        return Reply((entry_text(entry),), logged=True)

    def undo(self) -> Reply:
        self.acted = frozenset()
        if self.pending_action:
            line = self.pending_action.command.reading
            self.pending_action = None
            self.save()
            return Reply((f"Cancelled: {line}",))
        if len(self._history) == 1:
            raise RefusedError("there is nothing to undo")
        last = next(index for index in reversed(range(len(self.beats))) if not self.beats[index].aside)
        record = self._log.take(last)
        self._undone.append((record, self._history.pop()))
        return self._after_history_change(f"Undone: {record.line}")

    def forget_undo(self) -> None:
        del self._history[:-1]

    def redo(self) -> Reply:
        if not self._undone:
            raise RefusedError("there is nothing to redo")
        record, checkpoint = self._undone.pop()
        self._log.add(record)
        self._history.append(checkpoint)
        return self._after_history_change(f"Redone: {record.line}")

    def text(self) -> str:
        return b"".join(self._serializer()()).decode()

    def save(self) -> None:
        if self.file and self.saves_later:
            self.file.write_later(self._serializer())
        elif self.file:
            self.file.keep(self._serializer()())

    def close(self) -> None:
        if self.file:
            self.file.close()

    def _serializer(self) -> Callable[[], tuple[bytes, ...]]:
        saved = SavedTable(
            name=self.name,
            ruleset=self.ruleset_info.id,
            seed=self.seed,
            typed_dice=self.typed_dice,
            unfinished=self.pending_action.lines if self.pending_action else (),
            checkpoints=tuple(self._history[-SAVED_UNDO - 1 :]),
        )
        return partial(self._write, saved, self._log.parts())

    def _opening_entries(self, command: Command) -> list[LogEntry]:
        entries = []
        if command.new_room and not command.has_heading:
            entries.append(LogEntry("room", f"Room {self.rooms + 1}", Tone.HEADING))
        if command.objection:
            entries.append(LogEntry("overruled", f"Overruled: {command.objection}.", Tone.FAINT))
        return [*entries, *command.entries]

    def _finish(self, done: PendingAction) -> list[LogEntry]:
        """Put a finished action on record, and give any news that follows from it."""
        before, after = self._settled, done.snapshot
        new_room = done.command.new_room
        notes, news = expire_notes(after.notes, before, after, new_room=new_room)
        if after.round > before.round > 0:
            news.append(LogEntry("round", f"Round {after.round}.", Tone.FAINT))
        if len(after.everyone) > len(before.everyone):
            news += (
                LogEntry("reminder", text, Tone.BAD) for text in after.table_rules.reminders(self.book, after.state)
            )
        if new_room and after.scene.staged and after.scene.staged == before.scene.staged:
            news.append(LogEntry("secret-stage", f"Still staged: {', '.join(after.staged_names)}.", Tone.FAINT))
        if after.status is PartyStatus.DEFEATED and before.status is not PartyStatus.DEFEATED:
            news.append(LogEntry("defeated", "The whole party is down.", Tone.BAD))
        rooms = self.rooms + 1 if new_room else self.rooms
        self._history.append(
            TableCheckpoint(rolls=done.rolls, rooms=rooms, marks=notes, scene=after.scene, state=after.state)
        )
        self._undone.clear()
        self.pending_action = None
        self._settled = self._settled_snapshot()
        news += offer_news(before, self._settled)
        self._log.add(LogRecord(done.command.reading, (*done.entries, *news)))
        return news

    def _after_history_change(self, message: str) -> Reply:
        self._settled = self._settled_snapshot()
        self.save()
        return Reply((message,))

    def _settled_snapshot(self) -> TableSnapshot:
        """The table as the last finished action left it."""
        return self.snapshot_at(self._history[-1])

    def snapshot_at(self, checkpoint: TableCheckpoint) -> TableSnapshot:
        return TableSnapshot(
            self.ruleset_info,
            self.book,
            checkpoint.state,
            checkpoint.marks,
            checkpoint.scene,
            roll_tables=self.roll_tables,
            dungeons=self.dungeons,
        )
