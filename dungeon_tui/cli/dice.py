"""The `roll` and `odds` commands."""

import json
import os
import random
import sys

from dungeon_tui.analysis.dice_notation import parse
from dungeon_tui.analysis.histogram import histogram, mean


def roll(typed: str) -> str:
    notation = parse(typed, may_repeat=True)
    rolls = notation.rolls(lambda sides, coin: random.randint(1, sides))
    return ("\n" if notation.repeats > 1 else " ").join([f"{notation.read_as}:", *(working for _, working in rolls)])


def odds(typed: str, *, as_json: bool) -> str:
    notation = parse(typed, may_repeat=True)
    if not as_json:
        drawn = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        return "\n".join(histogram(notation) if drawn else histogram(notation, block=""))
    chances = notation.odds()
    outcomes = {value: str(chance) for value, chance in sorted(chances.items())}
    return json.dumps({"read_as": notation.read_as, "mean": float(mean(chances)), "outcomes": outcomes})
