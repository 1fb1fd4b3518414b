"""How each gauge looks. Full and empty differ in shape, so none depends on colour."""

from collections.abc import Sequence

from textual.content import Content

from dungeon_tui.rules.core.views import Gauge, Hearts, Pips, Stat, Tag
from dungeon_tui.ui.theme import FAINT, TONES, ink


def marks(full: str, empty: str, value: int, maximum: int, style: str) -> Content:
    return ink(full * value, style) + ink(empty * (maximum - value), FAINT)


def gauge(shown: Gauge) -> Content:
    match shown:
        case Tag():
            return ink(shown.text, TONES[shown.tone])
        case Stat():
            return ink(f"{shown.label} ", FAINT) + ink(str(shown.value), f"bold {TONES[shown.tone]}")
        case Pips():
            return ink(f"{shown.label} ", FAINT) + marks("●", "○", shown.value, shown.maximum, TONES[shown.tone])
        case Hearts():
            return marks("♥ ", "♡ ", shown.value, shown.maximum, "$error").rstrip()


def gauge_line(gauges: Sequence[Gauge], width: int) -> Content:
    drawn = [gauge(shown) for shown in gauges]
    roomy = Content("  ").join(drawn)
    return roomy if roomy.cell_length <= width else Content(" ").join(drawn)
