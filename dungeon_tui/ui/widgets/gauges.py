"""How each gauge looks. Full and empty differ in shape, so none depends on colour."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from textual.content import Content

from dungeon_tui.rules.core.tones import Tag
from dungeon_tui.rules.core.views import Adrenaline, Candle, Gauge, Health, Hearts, Ladder, Mana, Pips, Stat, Torches
from dungeon_tui.ui.theme import EDGE, FAINT, TONES, styled

G = TypeVar("G", bound=Gauge)

LONGEST_BAR = 12
MOST_MARKS = 8  # A larger count is easier to read as a number.
HEIGHTS = " ▁▂▃▄▅▆▇█"
FLAMES = "▁▂▄▆█"  # by rooms left


def gauge_line(gauges: Sequence[Gauge], width: int) -> Content:
    """The gauges side by side, in the roomiest form that fits."""
    return _gauge_line(tuple(gauges), width)


def fitting_gauges(gauges: tuple[G, ...], width: int) -> tuple[G, ...]:
    """As many gauges from the start as fit whole on a line."""
    while len(gauges) > 1 and gauge_line(gauges, width).cell_length > width:
        gauges = gauges[:-1]
    return gauges


@lru_cache(1024)
def _gauge_line(gauges: tuple[Gauge, ...], width: int) -> Content:
    for gap, bar, terse in _FORMS:
        parts = [_draw_gauge(gauge, bar, terse) for gauge in gauges]
        if sum(part.cell_length + len(gap) for part in parts) - len(gap) <= width:
            break
    return Content(gap).join(parts)


# From the roomiest to the tightest: the gap between gauges, the length of a bar, and whether labels are shortened.
_FORMS = [
    ("  ", LONGEST_BAR, False),
    *((" ", bar, False) for bar in range(LONGEST_BAR, 3, -1)),
    *((" ", bar, True) for bar in (6, 4, 3, 0)),
]


@lru_cache(1024)
def _draw_gauge(gauge: Gauge, bar: int, terse: bool) -> Content:
    match gauge:
        case Tag():
            return styled(gauge.text, TONES[gauge.tone])
        case Stat():
            return styled(f"{gauge.label} ", FAINT) + styled(str(gauge.value), f"bold {TONES[gauge.tone]}")
        case Pips():
            label = gauge.short if terse and gauge.short else f"{gauge.label} "
            return styled(label, FAINT) + count_marks("●", "○", gauge.value, gauge.maximum, TONES[gauge.tone])
        case Hearts():
            gap = "" if terse else " "
            hearts = count_marks(f"♥{gap}", f"♡{gap}", gauge.value, gauge.maximum, "$error")
            return hearts if gauge.maximum == 1 else styled("HP ", FAINT) + hearts
        case Health():
            colour = _level_colour(gauge.value / max(gauge.maximum, 1))
            return _bar("" if terse else "HP ", "█", "░", gauge.value, gauge.maximum, bar, colour)
        case Mana():
            return _bar("Mana ", "━", "╌", gauge.value, gauge.maximum, bar, "$secondary")
        case Adrenaline():
            return styled(_adrenaline_label(bar), FAINT) + count_marks("▲", "△", gauge.value, gauge.maximum, "$primary")
        case Ladder():
            return _ladder(gauge, named=bar == LONGEST_BAR, terse=not bar)
        case Torches():
            return _torches(gauge)
        case Candle():
            return _candle(gauge, bar * 2 // 3)


def _adrenaline_label(bar: int) -> str:
    if bar == LONGEST_BAR:
        return "Adrenaline "
    return "Adren " if bar >= 6 else "Adr "


def column_chart(shares: Sequence[float], rows: int) -> list[str]:
    """A column for each share, top row first. Only 0 is drawn empty."""
    eighths = [max(round(8 * rows * share), 1) if share > 0 else 0 for share in shares]
    return ["".join(HEIGHTS[min(max(height - 8 * row, 0), 8)] for height in eighths) for row in reversed(range(rows))]


def _level_colour(share: float) -> str:
    if share > 0.6:
        return "$success"
    return "$warning" if share > 0.3 else "$error"


def count_marks(full: str, empty: str, value: int, maximum: int, style: str) -> Content:
    if max(value, maximum) > MOST_MARKS:
        return styled(f"{full.strip()}{value}/{maximum}", style)
    return (styled(full * value, style) + styled(empty * (maximum - value), FAINT)).rstrip() or styled("-", FAINT)


def _filled_cells(value: int, maximum: int, cells: int) -> int:
    """Never empty while any is left, and never full once any is gone."""
    if value <= 0:
        return 0
    if value >= maximum:
        return cells
    return max(min(round(cells * value / maximum), cells - 1), min(cells, 1))


def _bar(label: str, full: str, empty: str, value: int, maximum: int, cells: int, colour: str) -> Content:
    filled = _filled_cells(value, maximum, cells)
    gap = " " if cells else ""
    bar = styled(full * filled, colour) + styled(empty * (cells - filled) + gap, EDGE)
    return (
        styled(label, FAINT)
        + bar
        + styled(f"{value:>{len(str(maximum))}}", f"bold {colour}")
        + styled(f"/{maximum}", FAINT)
    )


def _ladder(ladder: Ladder, *, named: bool, terse: bool) -> Content:
    last = len(ladder.rungs) - 1
    colour = _level_colour(1 - ladder.at / last)
    if named:
        rungs = (
            styled(f"[{rung}]", f"bold {colour}") if index == ladder.at else styled(rung, FAINT)
            for index, rung in enumerate(ladder.rungs)
        )
        return Content(" ").join(rungs)
    name = styled(ladder.rungs[ladder.at], f"bold {colour}")
    if terse:
        return name
    return styled("□" * ladder.at, FAINT) + styled("■", colour) + styled("□" * (last - ladder.at) + " ", FAINT) + name


def _torches(torches: Torches) -> Content:
    flames = (
        styled(FLAMES[min(left, len(FLAMES)) - 1], "$primary") + styled(str(left), FAINT) for left in torches.rooms_left
    )
    lights = Content(" ").join(flames) or styled("none", "$error")
    return styled("Light ", FAINT) + lights + styled(f" {torches.penalty}" if torches.penalty else "", "$error")


def _candle(candle: Candle, cells: int) -> Content:
    if not candle.left:
        return styled("Candle ", FAINT) + styled("out", "bold $error")
    wax = _filled_cells(candle.left, candle.full, cells)
    stick = styled("▬" * wax) + styled("◗", "$primary") + styled("·" * (cells - wax), EDGE)
    return (
        styled("Candle ", FAINT) + stick + styled(f" {candle.left}", f"bold {_level_colour(candle.left / candle.full)}")
    )
