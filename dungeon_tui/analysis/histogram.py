"""A distribution as a bar chart in plain text."""

from fractions import Fraction

from dungeon_tui.analysis.dice_notation import Notation
from dungeon_tui.analysis.odds import percent

MOST_BARS = 40
LONGEST_BAR = 40
TAIL = Fraction(1, 2000)  # the rarest results at each end share one bar, if there are too many to draw


def mean(odds: dict[int, Fraction]) -> Fraction:
    return sum((value * chance for value, chance in odds.items()), Fraction(0))


def histogram(notation: Notation, block: str = "█") -> list[str]:
    """With no `block` there are only the figures, as a screen reader would read every cell of a bar aloud."""
    odds = notation.odds()
    if notation.is_comparison:
        bars = [("no", odds[0]), ("yes", odds[1])]
        heading = f"{notation.read_as}: {percent(odds[1])}" + (f", or {odds[1]}" if odds[1].denominator < 10**6 else "")
    else:
        groups = _grouped(odds)
        bars = [(_span(group), sum(map(odds.__getitem__, group), Fraction(0))) for group in groups]
        heading = f"{notation.read_as}: mean {float(mean(odds)):.2f}, from {min(odds)} to {max(odds)}"
    labels, tallest = max(len(label) for label, _ in bars), max(chance for _, chance in bars)
    rows = (
        f"{label:>{labels}} {percent(chance, 1):>6} {block * round(LONGEST_BAR * chance / tallest)}".rstrip()
        for label, chance in bars
    )
    return [heading, *rows]


def _span(values: list[int]) -> str:
    return str(values[0]) if len(values) == 1 else f"{values[0]} to {values[-1]}"


def _grouped(odds: dict[int, Fraction]) -> list[list[int]]:
    values = sorted(odds)
    if len(values) <= MOST_BARS:
        return [[value] for value in values]
    low, high = _tail(values, odds), _tail(values[::-1], odds)
    body = values[len(low) : len(values) - len(high)]
    step = -(-len(body) // (MOST_BARS - 2))
    return [group for group in (low, *(body[at : at + step] for at in range(0, len(body), step)), high[::-1]) if group]


def _tail(values: list[int], odds: dict[int, Fraction]) -> list[int]:
    tail, chance = [], Fraction(0)
    for value in values:
        chance += odds[value]
        if chance > TAIL:
            break
        tail.append(value)
    return tail
