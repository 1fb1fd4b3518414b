"""The log, drawn: a line for each action, or an entry in full with its arithmetic."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.common.log_lines import LogLine, Span, fold_from_end
from dungeon_tui.play.common.narration import faces_text
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.ui.theme import EDGE, FAINT, TONES, styled
from dungeon_tui.ui.widgets.base import AnimatedWidget
from dungeon_tui.ui.widgets.lines import wrap

TUMBLING_GLYPHS = "∷∴:·"
DIE_STYLE = "bold $warning"


@lru_cache(256)
def entry_lines(entry: LogEntry, width: int, *, fresh: bool = True, tumble: int = 0) -> list[Content]:
    """Older entries are faint, so the eye finds what the last key did. `tumble` is the frame of rolling dice."""
    if entry.tone is Tone.HEADING:
        name = styled(f" {entry.text} ", TONES[entry.tone] if fresh else FAINT)
        return [styled("──", EDGE) + name + styled("─" * (width - 2 - name.cell_length), EDGE)]
    text = styled(entry.text, TONES[entry.tone] if fresh else FAINT)
    if not entry.dice and not entry.working:
        return wrap(text, width)
    dice = _dice(faces_text(entry.dice), fresh, tumble)
    working = styled(entry.working, "" if fresh else FAINT)
    roll = Content(" ").join(part for part in (dice, working) if part)
    if text.cell_length + 1 + roll.cell_length <= width:
        return [text + " " + roll]
    return [*wrap(text, width), *(line.pad_left(1) for line in wrap(roll, width - 1))]


def _dice(faces: str, fresh: bool, tumble: int) -> Content:
    if tumble:
        faces = "".join(
            TUMBLING_GLYPHS[(tumble + index) % len(TUMBLING_GLYPHS)] if char.isalnum() else char
            for index, char in enumerate(faces)
        )
    return styled(faces, DIE_STYLE if fresh else FAINT)


@lru_cache(256)
def _action_rows(spans: tuple[Span, ...], width: int, fresh: bool, tumble: int) -> list[Content]:
    """Only the first row begins at the margin, so that the eye can run down the actions."""
    text = Content("").join(
        _dice(span.text, fresh, tumble) if span.is_dice else styled(span.text, TONES[span.tone] if fresh else FAINT)
        for span in spans
    )
    first = wrap(text, width)[0]
    rest = text.plain[len(first) :].lstrip()
    if not rest:
        return [first]
    return [first, *(row.pad_left(1) for row in wrap(text[-len(rest) :], width - 1))]


def log_rows(line: LogLine, width: int, *, fresh: bool = True, tumble: int = 0) -> list[Content]:
    if not isinstance(line, LogEntry):
        return _action_rows(tuple(line.spans()), width, fresh, tumble)
    if line.brief and line.text and not line.dice and line.tone is not Tone.HEADING:
        return _action_rows((Span(line.text, line.tone),), width, fresh, 0)
    return entry_lines(line, width, fresh=fresh, tumble=tumble if line.dice else 0)


def last_lines(entries: Sequence[LogEntry], fresh: int, width: int, height: int, tumble: int = 0) -> list[Content]:
    """The last rows of a log, whose last `fresh` entries are new."""
    older = max(len(entries) - fresh, 0)
    rows: list[Content] = []
    for part, is_fresh in ((entries[older:], True), (entries[:older], False)):
        for line in fold_from_end(part):
            if len(rows) >= height:
                break
            rows[:0] = log_rows(line, width, fresh=is_fresh, tumble=tumble if is_fresh else 0)
    return rows[-height:]


class LogTail(AnimatedWidget):
    """Draws only the entries that fit, however long the journal grows."""

    entries: reactive[tuple[LogEntry, ...]] = reactive(())
    fresh = reactive(0)

    def show(self, journal: list[LogEntry], fresh: int) -> None:
        entries = tuple(journal)
        if entries != self.entries and fresh and any(entry.dice for entry in entries[-fresh:]):
            self.start_animation()
        self.entries = entries
        self.fresh = fresh

    def draw(self, width: int, height: int) -> Iterable[Content]:
        lines = last_lines(self.entries, self.fresh, width, height, self.frame)
        return lines or wrap(styled("Every roll will be shown here.", f"italic {FAINT}"), width)
