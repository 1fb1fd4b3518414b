"""How each gauge looks. Full and empty differ in shape, so none depends on colour."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from textual.content import Content

from dungeon_tui.rules.core.views import (
    Adrenaline,
    Candle,
    Gauge,
    Health,
    Hearts,
    Ladder,
    Mana,
    Pips,
    Stat,
    Tag,
    Torches,
)
from dungeon_tui.ui.theme import EDGE, FAINT, TONES, styled

G = TypeVar("G", bound=Gauge)

LONGEST_BAR = 12
MOST_MARKS = 8  # past this, a count is easier to read as a number
HEIGHTS = " ▁▂▃▄▅▆▇█"
FLAMES = "▁▂▄▆█"  # by rooms left


def gauge_line(gauges: Sequence[Gauge], width: int) -> Content:
    """The gauges side by side, in the roomiest form that fits."""
    return _gauge_line(tuple(gauges), width)


def fitting_gauges(gauges: tuple[G, ...], width: int, least: int = 1) -> tuple[G, ...]:
    """As many of the first as fit whole on a line."""
    while len(gauges) > least and gauge_line(gauges, width).cell_length > width:
        gauges = gauges[:-1]
    return gauges


@lru_cache(1024)
def _gauge_line(gauges: tuple[Gauge, ...], width: int) -> Content:
    for gap, bar, terse in _FORMS:
        parts = [_gauge(shown, bar, terse) for shown in gauges]
        if sum(part.cell_length + len(gap) for part in parts) - len(gap) <= width:
            break
    return Content(gap).join(parts)


_FORMS = [
    ("  ", LONGEST_BAR, False),
    *((" ", bar, False) for bar in range(LONGEST_BAR, 3, -1)),
    *((" ", bar, True) for bar in (6, 4, 3, 0)),
]


@lru_cache(1024)
def _gauge(shown: Gauge, bar: int, terse: bool) -> Content:
    match shown:
        case Tag():
            return styled(shown.text, TONES[shown.tone])
        case Stat():
            return styled(f"{shown.label} ", FAINT) + styled(str(shown.value), f"bold {TONES[shown.tone]}")
        case Pips():
            label = shown.short if terse and shown.short else f"{shown.label} "
            return styled(label, FAINT) + count_marks("●", "○", shown.value, shown.maximum, TONES[shown.tone])
        case Hearts():
            gap = "" if terse else " "
            hearts = count_marks(f"♥{gap}", f"♡{gap}", shown.value, shown.maximum, "$error")
            return hearts if shown.maximum == 1 else styled("HP ", FAINT) + hearts
        case Health():
            colour = _vigour(shown.value / max(shown.maximum, 1))
            return _bar("" if terse else "HP ", "█", "░", shown.value, shown.maximum, bar, colour)
        case Mana():
            return _bar("Mana ", "━", "╌", shown.value, shown.maximum, bar, "$secondary")
        case Adrenaline():
            label = "Adrenaline " if bar == LONGEST_BAR else "Adr " if bar < 6 else "Adren "
            return styled(label, FAINT) + count_marks("▲", "△", shown.value, shown.maximum, "$primary")
        case Ladder():
            return _ladder(shown, named=bar == LONGEST_BAR, terse=not bar)
        case Torches():
            return _torches(shown)
        case Candle():
            return _candle(shown, bar * 2 // 3)


def column_chart(shares: Sequence[float], rows: int) -> list[str]:
    """A column for each share, top row first. Only 0 is drawn empty."""
    eighths = [max(round(8 * rows * share), share > 0) for share in shares]
    return ["".join(HEIGHTS[min(max(tall - 8 * row, 0), 8)] for tall in eighths) for row in reversed(range(rows))]


def _vigour(share: float) -> str:
    return "$success" if share > 0.6 else "$warning" if share > 0.3 else "$error"


def count_marks(full: str, empty: str, value: int, maximum: int, style: str) -> Content:
    if max(value, maximum) > MOST_MARKS:
        return styled(f"{full.strip()}{value}/{maximum}", style)
    return (styled(full * value, style) + styled(empty * (maximum - value), FAINT)).rstrip() or styled("-", FAINT)


def _filled(value: int, maximum: int, cells: int) -> int:
    """Never empty while any is left, and never full once any is gone."""
    if value <= 0 or value >= maximum:
        return cells if value > 0 else 0
    return max(min(round(cells * value / maximum), cells - 1), min(cells, 1))


def _bar(label: str, full: str, empty: str, value: int, maximum: int, cells: int, colour: str) -> Content:
    filled = _filled(value, maximum, cells)
    bar = styled(full * filled, colour) + styled(empty * (cells - filled) + " " * bool(cells), EDGE)
    return (
        styled(label, FAINT)
        + bar
        + styled(f"{value:>{len(str(maximum))}}", f"bold {colour}")
        + styled(f"/{maximum}", FAINT)
    )


def _ladder(ladder: Ladder, *, named: bool, terse: bool) -> Content:
    last = len(ladder.rungs) - 1
    colour = _vigour(1 - ladder.at / last)
    if named:
        rungs = (
            styled(f"[{rung}]", f"bold {colour}") if at == ladder.at else styled(rung, FAINT)
            for at, rung in enumerate(ladder.rungs)
        )
        return Content(" ").join(rungs)
    name = styled(ladder.rungs[ladder.at], f"bold {colour}")
    return (
        name
        if terse
        else styled("□" * ladder.at, FAINT) + styled("■", colour) + styled("□" * (last - ladder.at) + " ", FAINT) + name
    )


def _torches(torches: Torches) -> Content:
    flames = (
        styled(FLAMES[min(left, len(FLAMES)) - 1], "$primary") + styled(str(left), FAINT) for left in torches.rooms_left
    )
    lights = Content(" ").join(flames) or styled("none", "$error")
    return styled("Light ", FAINT) + lights + styled(f" {torches.penalty}" if torches.penalty else "", "$error")


def _candle(candle: Candle, cells: int) -> Content:
    if not candle.left:
        return styled("Candle ", FAINT) + styled("out", "bold $error")
    wax = _filled(candle.left, candle.full, cells)
    stick = styled("▬" * wax) + styled("◗", "$primary") + styled("·" * (cells - wax), EDGE)
    return styled("Candle ", FAINT) + stick + styled(f" {candle.left}", f"bold {_vigour(candle.left / candle.full)}")
