"""Announcing an ending in the author's words. It stops nothing at a table."""

from dungeon_tui.play.table.dungeon.position import Position, with_expedition
from dungeon_tui.play.table.scene_steps import TableEvent
from dungeon_tui.rules.core.dungeon import Plot
from dungeon_tui.rules.core.progress import Conclusion
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.rules.core.wording import joined


def announcement(position: Position, conclusion: Conclusion) -> TableEvent:
    """The conclusion's own text is left out, as it was read when the party chose it."""
    plot = position.dungeon.plot or Plot()
    if conclusion.won:
        entry = LogEntry("ending", joined(" ", f"Victory in {position.dungeon.name}.", plot.victory), Tone.GOOD)
    else:
        entry = LogEntry("ending", joined(" ", f"Defeat in {position.dungeon.name}.", plot.defeat), Tone.BAD)
    return TableEvent((entry,), lambda scene: with_expedition(scene, has_ended=True))
