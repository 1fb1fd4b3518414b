"""The log: every die, and its arithmetic."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from textual.content import Content
from textual.reactive import reactive

from dungeon_tui.play.common.narration import face_text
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
    faces = "".join(map(face_text, entry.dice))
    if tumble:
        faces = "".join(
            TUMBLING_GLYPHS[(tumble + index) % len(TUMBLING_GLYPHS)] if char.isalnum() else char
            for index, char in enumerate(faces)
        )
    dice = styled(faces, DIE_STYLE if fresh else FAINT)
    working = styled(entry.working, "" if fresh else FAINT)
    roll = Content(" ").join(part for part in (dice, working) if part)
    if text.cell_length + 1 + roll.cell_length <= width:
        return [text + " " + roll]
    return [*wrap(text, width), *(line.pad_left(1) for line in wrap(roll, width - 1))]


def last_lines(entries: Sequence[LogEntry], fresh: int, width: int, height: int, tumble: int = 0) -> list[Content]:
    """The last lines of a log, whose last `fresh` entries are new."""
    lines: list[Content] = []
    for age, entry in enumerate(reversed(entries)):
        if len(lines) >= height:
            break
        is_fresh = age < fresh
        lines[:0] = entry_lines(entry, width, fresh=is_fresh, tumble=tumble if is_fresh and entry.dice else 0)
    return lines[-height:]


class LogTail(AnimatedWidget):
    """Draws only the entries that fit, however long the journal grows."""

    entries: reactive[tuple[LogEntry, ...]] = reactive(())
    fresh = reactive(0)

    def show(self, journal: list[LogEntry], fresh: int) -> None:
        entries = tuple(journal[-self.app.size.height :])
        if entries != self.entries and fresh and any(entry.dice for entry in entries[-fresh:]):
            self.start_animation()
        self.entries = entries
        self.fresh = fresh

    def draw(self, width: int, height: int) -> Iterable[Content]:
        lines = last_lines(self.entries, self.fresh, width, height, self.frame)
        return lines or [styled("Every roll will be shown here.", f"italic {FAINT}")]
