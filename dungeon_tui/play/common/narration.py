"""Turning events into entries of the log, and those into text."""

from collections.abc import Iterable
from string import Template
from zlib import crc32

from attrs import asdict, evolve

from dungeon_tui.rules.core.events import Event, Rolled
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.storage.shipped.content import Wording


def narrate(journal: list[LogEntry], events: Iterable[Event], prose: dict[str, Wording], seed: str) -> None:
    """Add the events to the journal. A cue's sentences are taken in turn, so none repeats until all are used."""
    for event in events:
        cue = event.cue
        wording = prose[cue]
        if not wording.says:
            continue
        first = crc32(f"{seed}/{cue}".encode())
        times_used = sum(1 for entry in journal if entry.cue == cue)
        sentence = wording.says[(first + times_used) % len(wording.says)]
        text = Template(sentence).substitute(asdict(event, recurse=False))
        dice, working = (event.shown, event.working) if isinstance(event, Rolled) else ((), "")
        journal.append(LogEntry(cue, text.strip(), wording.tone, dice, working, event.rules, event.deed))


def face_text(face: str) -> str:
    """Dice are square and coins are round."""
    return f"({face})" if face.isalpha() else f"[{face}]"


def dice_line(entry: LogEntry) -> str:
    """`[5][4] +1 = 10 vs 7`, or nothing if the entry has no dice."""
    return f"{''.join(map(face_text, entry.dice))} {entry.working}".strip()


def entry_text(entry: LogEntry) -> str:
    return f"{entry.text} {dice_line(entry)}".strip()


def shown_as_total(entry: LogEntry) -> LogEntry:
    """For a roll that was typed as a total, whose faces nobody knows."""
    return evolve(entry, dice=(f"={sum(map(int, entry.dice))}",))
