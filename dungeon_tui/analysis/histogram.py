"""A distribution as a bar chart in plain text."""

from fractions import Fraction
from math import ceil

from dungeon_tui.analysis.dice_notation import Notation
from dungeon_tui.analysis.odds import percent

MOST_BARS = 40
LONGEST_BAR = 40
# If there are too many results to draw, the rarest at each end share one bar, with at most this chance.
TAIL_CHANCE = Fraction(1, 2000)


def mean(odds: dict[int, Fraction]) -> Fraction:
    return sum((value * chance for value, chance in odds.items()), Fraction(0))


def histogram(notation: Notation, block: str = "█") -> list[str]:
    """A heading, and a line for each bar.

    An empty `block` leaves only the figures, for a screen reader that would read every cell of a bar aloud.
    """
    odds = notation.odds()
    if notation.is_comparison:
        bars = [("no", odds[0]), ("yes", odds[1])]
        heading = f"{notation.read_as}: {percent(odds[1])}"
        if odds[1].denominator < 10**6:  # A longer fraction is no help to a reader.
            heading += f", or {odds[1]}"
    else:
        bars = [(_label(group), sum((odds[value] for value in group), Fraction(0))) for group in _grouped(odds)]
        heading = f"{notation.read_as}: mean {float(mean(odds)):.2f}, from {min(odds)} to {max(odds)}"
    label_width = max(len(label) for label, _ in bars)
    highest_chance = max(chance for _, chance in bars)
    lines = [heading]
    for label, chance in bars:
        bar = block * round(LONGEST_BAR * chance / highest_chance)
        lines.append(f"{label:>{label_width}} {percent(chance, 1):>6} {bar}".rstrip())
    return lines


def _label(values: list[int]) -> str:
    return str(values[0]) if len(values) == 1 else f"{values[0]} to {values[-1]}"


def _grouped(odds: dict[int, Fraction]) -> list[list[int]]:
    """The results that each bar stands for."""
    values = sorted(odds)
    if len(values) <= MOST_BARS:
        return [[value] for value in values]
    low_tail = _tail(values, odds)
    high_tail = sorted(_tail(values[::-1], odds))
    body = values[len(low_tail) : len(values) - len(high_tail)]
    size = ceil(len(body) / (MOST_BARS - 2))
    groups = [low_tail, *(body[start : start + size] for start in range(0, len(body), size)), high_tail]
    return [group for group in groups if group]


def _tail(values: list[int], odds: dict[int, Fraction]) -> list[int]:
    """The first few values, as many as have no more than `TAIL_CHANCE` between them."""
    tail = []
    chance = Fraction(0)
    for value in values:
        chance += odds[value]
        if chance > TAIL_CHANCE:
            break
        tail.append(value)
    return tail
