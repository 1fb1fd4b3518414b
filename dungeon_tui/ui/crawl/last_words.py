"""How the room that the party has just left came to its end."""

from collections.abc import Sequence

from dungeon_tui.play.common.log_lines import fold, line_text
from dungeon_tui.rules.core.views import LogEntry


def how_it_ended(journal: Sequence[LogEntry]) -> str:
    """A story's outcome or a fight's killing blow, which the loot may have pushed out of a small log. Else "".

    The party moves on from both unasked, so this stays in view for as long as it stands at the far doors.
    """
    for index in reversed(range(len(journal))):
        entry = journal[index]
        if entry.cue in ("room-entered", "room-fled"):
            break
        if entry.cue == "story-told":
            return entry.text
        if entry.cue == "slain":
            return line_text(fold(journal[_action_start(journal, index) : index + 1])[-1])
    return ""


def _action_start(journal: Sequence[LogEntry], index: int) -> int:
    while index and (brief := journal[index].brief) and not brief.first:
        index -= 1
    return index
