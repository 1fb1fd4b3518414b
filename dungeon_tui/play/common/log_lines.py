"""Folding a crawl's journal, which has an entry for each event, into a log with a line for each action.

A line has one shape: `Bram hits Orc [5][4]: [7] 6 damage, 9 left.` What befalls anybody else follows under their
name, as in `Ilse casts Fire Ball [6][3]. Wolf: 9 damage, 8 left. Rat: 3 damage, slain.`
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from dungeon_tui.play.common.narration import entry_text, faces_text, narrate_briefly
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import Brief, LogEntry
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped import content


class Span(NamedTuple):
    """A stretch of a line that is drawn in one style."""

    text: str
    tone: Tone = Tone.PLAIN
    is_dice: bool = False


class Result(NamedTuple):
    words: str
    tone: Tone
    dice: tuple[str, ...] = ()
    amount: int | None = None  # It is shown before the words.

    @property
    def is_aside(self) -> bool:
        return self.words.startswith("(")


class Clause:
    """An action or a name, its dice, and what came of it."""

    def __init__(self, words: str, tone: Tone, about: str) -> None:
        self.words = words
        self.tone = tone
        self.about = about
        self.dice: tuple[str, ...] = ()
        self.results: list[Result] = []

    def add(self, result: Result) -> None:
        if not result.words and not self.dice and all(earlier.is_aside for earlier in self.results):
            self.dice = result.dice
        elif result.words or result.dice:
            self.results.append(result)

    def add_to_total(self, result: Result) -> None:
        """A volley's wounds are added up, and anything else that repeats is said once."""
        if result.amount is not None:
            total = result.amount + sum(earlier.amount or 0 for earlier in self.results)
            result = result._replace(amount=total)
            self.results = [earlier for earlier in self.results if earlier.amount is None]
        if result not in self.results:
            self.add(result)

    def spans(self) -> Iterator[Span]:
        yield Span(self.words, self.tone)
        if self.dice:
            yield Span(" ")
            yield Span(faces_text(self.dice), is_dice=True)
        separator = ": "
        for result in self.results:
            yield Span(" " if result.is_aside else separator, self.tone)
            if result.words:
                yield Span(result.words if result.amount is None else f"{result.amount} {result.words}", result.tone)
            if result.words and result.dice:
                yield Span(" ")
            if result.dice:
                yield Span(faces_text(result.dice), is_dice=True)
            if not result.is_aside:
                separator = ", " if result.words else " "
        yield Span(".", self.results[-1].tone if self.results else self.tone)


class ActionLine:
    def __init__(self, first: Clause, *, gathers: bool = False) -> None:
        self.clauses = [first]
        self.gathers = gathers
        self.flavour: Span | None = None

    def add(self, entry: LogEntry, brief: Brief) -> None:
        if brief.about and brief.about != self.clauses[-1].about:
            self.clauses.append(Clause(brief.about, Tone.PLAIN, brief.about))
        clause = self.clauses[-1]
        if brief.starts:
            clause.dice += entry.dice
        result = Result(brief.adds, entry.tone, () if brief.starts else entry.dice, brief.amount)
        if self.gathers:
            clause.add_to_total(result)
        else:
            clause.add(result)
        if brief.flavour:
            self.flavour = Span(f" {brief.flavour}", entry.tone)

    def gathers_in(self, brief: Brief) -> bool:
        return self.gathers and len(self.clauses) == 1 and self.clauses[0].words == brief.starts

    def spans(self) -> Iterator[Span]:
        for index, clause in enumerate(self.clauses):
            if index:
                yield Span(" ")
            yield from clause.spans()
        if self.flavour:
            yield self.flavour


# An entry that has a line to itself stands for that line.
LogLine = ActionLine | LogEntry


def fold(entries: Iterable[LogEntry]) -> list[LogLine]:
    """The entries may begin in the middle of an action, as they do after an offer has been answered."""
    lines: list[LogLine] = []
    line: ActionLine | None = None
    for entry in entries:
        brief = entry.brief
        if brief is None or brief.first:
            line = None
        if brief and brief.place == "hidden":
            continue
        if brief is None:
            lines.append(entry)
        elif brief.place == "alone" or not (line or brief.starts or brief.about):
            lines.append(evolve(entry, text=brief.starts or entry.text, working=""))
            line = None
        else:
            if line is None or (brief.starts and not line.gathers_in(brief)):
                first = Clause(brief.starts or brief.about, entry.tone if brief.starts else Tone.PLAIN, brief.about)
                line = ActionLine(first, gathers=brief.place == "gathered")
                lines.append(line)
            line.add(entry, brief)
    return lines


def fold_from_end(entries: Sequence[LogEntry]) -> Iterator[LogLine]:
    """The lines, last first. A reader who stops early is spared the folding of the rest."""
    end = len(entries)
    for index in reversed(range(end)):
        brief = entries[index].brief
        if index == 0 or brief is None or brief.first:
            yield from reversed(fold(entries[index:end]))
            end = index


def line_text(line: LogLine) -> str:
    return entry_text(line) if isinstance(line, LogEntry) else "".join(span.text for span in line.spans())


def log_text(entries: Iterable[LogEntry]) -> tuple[str, ...]:
    return tuple(map(line_text, fold(entries)))


def count_words(ruleset_info: RulesetInfo, seed: str, events_by_choice: Iterable[Sequence[Event]]) -> int:
    """The length of the log that these events would give, in line mode or the API, where a line ends at any choice."""
    journal: list[LogEntry] = []
    for events in events_by_choice:
        narrate_briefly(journal, events, content.prose(ruleset_info), seed, action_start=len(journal))
    return sum(len(text.split()) for text in log_text(journal))
