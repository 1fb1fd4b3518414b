"""Folding a crawl's journal, which has an entry for each event, into a log with a line for each action.

A line has one shape: `Bram hits Orc [5][4]: [7] 6 damage, 9 left.` What befalls anybody else follows under their
name, as in `Ilse casts Fire Ball [6][3]. Wolf: 9 damage, 8 left. Rat: 3 damage, slain.`
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from dungeon_tui.play.common.narration import entry_text, faces_text, narrate_briefly
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import Brief, LogEntry
from dungeon_tui.rules.core.wording import joined, upper_first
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
    asides: tuple[str, ...] = ()
    times: int = 1

    @property
    def text(self) -> str:
        amount = "" if self.amount is None else str(self.amount)
        return joined(" ", amount, self.words, f"x{self.times}" if self.times > 1 else "")


def _dice_and_asides(dice: tuple[str, ...], asides: tuple[str, ...], space: str = " ") -> Iterator[Span]:
    if dice:
        yield Span(space)
        yield Span(faces_text(dice), is_dice=True)
    if asides:
        yield Span(f" ({', '.join(asides)})", Tone.MAGIC)


def _without_numbers(words: str) -> str:
    return re.sub(r"\d+", "", words)


class Clause:
    """An action or a name, its dice, and what came of it."""

    def __init__(self, words: str, tone: Tone, about: str) -> None:
        self.words = words
        self.tone = tone
        self.about = about
        self.dice: tuple[str, ...] = ()
        self.asides: tuple[str, ...] = ()
        self.results: list[Result] = []

    def add(self, result: Result) -> None:
        for index, earlier in enumerate(self.results):
            if not result.dice and result.amount is None and earlier._replace(times=1) == result:
                self.results[index] = earlier._replace(times=earlier.times + 1)
                return
        if not result.words and not self.dice and not self.results:
            self.dice = result.dice
        elif result.words or result.dice:
            self.results.append(result)

    def add_to_total(self, result: Result) -> None:
        """A volley's wounds are added up."""
        if result.amount is None:
            self.add(result)
            return
        counted = [*(earlier for earlier in self.results if earlier.amount is not None), result]
        asides = tuple(dict.fromkeys(aside for one in counted for aside in one.asides))
        self.results = [earlier for earlier in self.results if earlier.amount is None]
        self.add(result._replace(amount=sum(one.amount or 0 for one in counted), asides=asides))

    def fares_like(self, other: "Clause") -> bool:
        """Whether both are bare names with the same results and no dice, which can then be given once for both."""
        if self.results != other.results or any(result.dice for result in self.results):
            return False
        return all(one.words == one.about and not one.dice for one in (self, other))

    def spans(self, words: str) -> Iterator[Span]:
        yield Span(words, self.tone)
        yield from _dice_and_asides(self.dice, self.asides)
        separator = ": "
        for result in self.results:
            yield Span(separator, self.tone)
            yield Span(result.text, result.tone)
            yield from _dice_and_asides(result.dice, result.asides, " " if result.words else "")
            separator = ", " if result.words else " "
        yield Span(".", self.results[-1].tone if self.results else self.tone)


class ActionLine:
    def __init__(self, first: Clause, *, gathers: bool = False) -> None:
        self._clauses = [first]
        self._open = first  # The clause that takes a result about nobody in particular.
        self._gathers = gathers
        self._flavour: tuple[Clause, Span] | None = None  # A line has only its last, after the clause that earned it.

    def add(self, entry: LogEntry, brief: Brief, asides: tuple[str, ...]) -> None:
        if brief.place == "tallied":
            self._drop_earlier_tally(brief, asides)
        clause = self._open = self._clause_about(brief.about)
        if brief.starts:
            asides = tuple(aside for aside in asides if aside not in brief.starts)
            clause.dice += entry.dice
            clause.asides = tuple(dict.fromkeys((*clause.asides, *asides)))
            result = Result(brief.adds, entry.tone, amount=brief.amount)
        else:
            result = Result(brief.adds, entry.tone, entry.dice, brief.amount, asides)
        if self._gathers:
            clause.add_to_total(result)
        else:
            clause.add(result)
        if brief.flavour:
            self._flavour = clause, Span(f" {brief.flavour}", entry.tone)

    def _drop_earlier_tally(self, brief: Brief, asides: tuple[str, ...]) -> None:
        def is_outdated(one: Result) -> bool:
            return one.asides in ((), asides) and not one.dice and _without_numbers(one.words) == tally

        tally = _without_numbers(brief.adds)
        for clause in [clause for clause in self._clauses if clause.about == brief.about and clause.results]:
            clause.results = [one for one in clause.results if not is_outdated(one)]
            if not clause.results and clause is not self._open and clause is not self._clauses[0]:
                self._clauses.remove(clause)

    def add_asides(self, asides: tuple[str, ...]) -> None:
        clause = self._open
        if clause.results:
            last = clause.results[-1]
            clause.results[-1] = last._replace(asides=tuple(dict.fromkeys((*last.asides, *asides))))
        else:
            clause.asides = tuple(dict.fromkeys((*clause.asides, *asides)))

    def gathers_in(self, brief: Brief) -> bool:
        return self._gathers and self._clauses[0].words == brief.starts

    def _clause_about(self, name: str) -> Clause:
        """A volley returns to its target's clause. Any other line keeps to the order of events."""
        if name in ("", self._open.about):
            return self._open
        for clause in self._clauses:
            if self._gathers and clause.about == name:
                return clause
        self._clauses.append(Clause(name, Tone.PLAIN, name))
        return self._clauses[-1]

    def spans(self) -> Iterator[Span]:
        groups: list[list[Clause]] = []
        for clause in self._clauses:
            if groups and clause.fares_like(groups[-1][0]):
                groups[-1].append(clause)
            else:
                groups.append([clause])
        for group in groups:
            if group is not groups[0]:
                yield Span(" ")
            *others, last = (clause.words for clause in group)
            yield from group[0].spans(joined(" and ", ", ".join(others), last))
            if self._flavour and self._flavour[0] in group:
                yield self._flavour[1]


# An entry that has a line to itself stands for that line.
LogLine = ActionLine | LogEntry


def fold(entries: Iterable[LogEntry]) -> list[LogLine]:
    """The entries may begin in the middle of an action, as they do after an offer has been answered."""
    log = _Folding()
    for entry in entries:
        if entry.brief is None or entry.brief.first:
            log.end_line()
        if entry.brief is None:
            log.lines.append(entry)
        elif entry.brief.place != "hidden":
            log.add(entry, entry.brief)
    log.end_line()
    return log.lines


class _Folding:
    def __init__(self) -> None:
        self.lines: list[LogLine] = []
        self._line: ActionLine | None = None  # The line that results are added to.
        self._asides: list[Brief] = []  # These wait for the next words, which they explain.

    def add(self, entry: LogEntry, brief: Brief) -> None:
        if brief.place == "aside":
            self._asides.append(brief)
        elif brief.starts and brief.place != "alone":
            self._begin(entry, brief)
        elif brief.place != "alone" and (self._line or self._asides or brief.about):
            line = self._line or self._start(self._clause_of_asides() or Clause(brief.about, Tone.PLAIN, brief.about))
            line.add(entry, brief, self._take_asides() if brief.adds else ())
        else:
            self.end_line()
            self.lines.append(evolve(entry, text=brief.starts or entry.text, working=""))

    def end_line(self) -> None:
        """An aside that no result has followed goes with what came before it, or else on a line of its own."""
        if self._line:
            self._line.add_asides(self._take_asides())
        elif clause := self._clause_of_asides():
            self._start(clause)
        self._line = None

    def _begin(self, entry: LogEntry, brief: Brief) -> None:
        line = self._line
        if line and not line.gathers_in(brief):
            self.end_line()
        line = self._line or self._start(Clause(brief.starts, entry.tone, brief.about), brief.place == "gathered")
        line.add(entry, brief, self._take_asides())

    def _start(self, first: Clause, gathers: bool = False) -> ActionLine:
        self._line = ActionLine(first, gathers=gathers)
        self.lines.append(self._line)
        return self._line

    def _take_asides(self) -> tuple[str, ...]:
        asides, self._asides = self._asides, []
        return tuple(dict.fromkeys(aside.adds for aside in asides))

    def _clause_of_asides(self) -> Clause | None:
        """With no action to explain, asides open a line themselves, in full if they are new to the crawl."""
        asides, self._asides = self._asides, []
        words = dict.fromkeys(upper_first(aside.starts.removesuffix(".") or aside.adds) for aside in asides)
        return Clause(". ".join(words), Tone.MAGIC, "") if asides else None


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
