"""One mark for all that the players cannot see: in the log, in the room and on the cards of staged foes."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from attrs import evolve
from textual.content import Content

from dungeon_tui.play.common.narration import entry_text
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import Card, LogEntry
from dungeon_tui.ui.theme import TONES, styled
from dungeon_tui.ui.widgets.log import LogTail, last_lines

MARK = "▒"
SECRET_STYLE = TONES[Tone.MAGIC]
UNSEEN = Tag("unseen", Tone.MAGIC)
MARGIN = styled(f"{MARK} ", SECRET_STYLE)


def is_secret(entry: LogEntry) -> bool:
    return entry.cue.startswith("secret")


def marked_text(entry: LogEntry) -> str:
    return f"{MARK} {entry_text(entry)}" if is_secret(entry) else entry_text(entry)


def out_of_sight(card: Card) -> Card:
    return evolve(card, name=f"{MARK} {card.name}", tags=(UNSEEN, *card.tags), acted=False)


def marked_rows(entries: Sequence[LogEntry], fresh: int, width: int, height: int, tumble: int = 0) -> list[Content]:
    """The last rows of a log, whose last `fresh` entries are new."""
    rows: list[Content] = []
    for secret, newest_first in groupby(reversed(entries), is_secret):
        if len(rows) >= height:
            break
        run = list(newest_first)[::-1]
        lines = last_lines(run, max(fresh, 0), width - MARGIN.cell_length * secret, height - len(rows), tumble)
        rows[:0] = [MARGIN + line for line in lines] if secret else lines
        fresh -= len(run)
    return rows


class TableLog(LogTail):
    def draw(self, width: int, height: int) -> Iterable[Content]:
        return marked_rows(self.entries, self.fresh, width, height, self.frame) or super().draw(width, height)
