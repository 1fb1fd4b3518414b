"""Turning events into entries of the journal, and one entry into text."""

import re
from collections.abc import Iterable
from string import Template
from zlib import crc32

from attrs import asdict, evolve

from dungeon_tui.rules.core.events import Event, Rolled
from dungeon_tui.rules.core.views import Brief, LogEntry
from dungeon_tui.storage.shipped.content import Wording


def narrate(events: Iterable[Event], prose: dict[str, Wording]) -> list[LogEntry]:
    """Entries that are each shown in full on a line of their own, as at a table."""
    return [_entry(event, prose[event.cue]) for event in events if prose[event.cue].says]


def narrate_briefly(
    journal: list[LogEntry], events: Iterable[Event], prose: dict[str, Wording], seed: str, *, action_start: int
) -> None:
    """Add the events to a crawl's journal, which had `action_start` entries when their action began."""
    for event in events:
        wording = prose[event.cue]
        if wording.says:
            brief = None if wording.sums else _brief(journal, event, wording, seed, first=len(journal) == action_start)
            journal.append(_entry(event, wording, brief))


def _entry(event: Event, wording: Wording, brief: Brief | None = None) -> LogEntry:
    dice, working = (event.shown, event.working) if isinstance(event, Rolled) else ((), "")
    text = _filled(wording.says, event)
    return LogEntry(event.cue, text, wording.tone, dice, working, event.rules, event.deed, brief)


def _brief(journal: list[LogEntry], event: Event, wording: Wording, seed: str, *, first: bool) -> Brief:
    if wording.hidden:
        return Brief(place="hidden", first=first)
    news = _news(journal, event, wording) if wording.once else ""
    if wording.aside:
        return Brief(place="aside", starts=news, adds=_filled(wording.aside, event), first=first)
    if wording.once:
        return Brief(place="alone" if news else "hidden", starts=news, first=first)
    if not wording.starts and wording.adds is None:
        return Brief(place="alone", first=first)
    return Brief(
        place="gathered" if wording.gathers else "tallied" if wording.tallies else "folded",
        starts=_filled(wording.starts, event),
        adds=_filled(wording.adds or "", event),
        about=getattr(event, wording.about) if wording.about else "",
        amount=getattr(event, wording.counts) if wording.counts else None,
        flavour=_flavour(journal, event, wording, seed),
        first=first,
    )


def _news(journal: list[LogEntry], event: Event, wording: Wording) -> str:
    """What the event says, less the sentences that the crawl has heard already. If that is all of them, nothing."""
    words = getattr(event, wording.once)
    heard = " ".join([entry.text for entry in journal])
    news = " ".join(sentence for sentence in re.split(r"(?<=[.!?]) ", words) if sentence not in heard)
    return _filled(wording.says, event).replace(words, news) if news else ""


def _flavour(journal: list[LogEntry], event: Event, wording: Wording, seed: str) -> str:
    """A cue's sentences are taken in turn, from a first that the seed picks."""
    if not wording.flavour:
        return ""
    cue = event.cue
    turn = crc32(f"{seed}/{cue}".encode()) + sum(1 for entry in journal if entry.cue == cue)
    return _filled(wording.flavour[turn % len(wording.flavour)], event)


def _filled(words: str, event: Event) -> str:
    if "$" not in words:
        return words
    return Template(words).substitute(asdict(event, recurse=False)).strip()


def face_text(face: str) -> str:
    """Dice are square and coins are round."""
    return f"({face})" if face.isalpha() else f"[{face}]"


def faces_text(faces: Iterable[str]) -> str:
    return "".join(map(face_text, faces))


def dice_line(entry: LogEntry) -> str:
    """`[5][4] +1 = 10 vs 7`, or nothing if the entry has no dice."""
    return f"{faces_text(entry.dice)} {entry.working}".strip()


def entry_text(entry: LogEntry) -> str:
    return f"{entry.text} {dice_line(entry)}".strip()


def shown_as_total(entry: LogEntry) -> LogEntry:
    """For a roll that was typed as a total, whose faces nobody knows."""
    return evolve(entry, dice=(f"={sum(map(int, entry.dice))}",))
