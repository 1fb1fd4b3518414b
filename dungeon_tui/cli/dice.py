"""The `roll` and `odds` commands."""

import json
import os
import random
import sys

from dungeon_tui.analysis.dice_notation import parse
from dungeon_tui.analysis.histogram import histogram, mean


def roll(typed: str) -> str:
    notation = parse(typed)
    return f"{notation.read_as}: {notation.roll(lambda sides, coin: random.randint(1, sides))}"


def odds(typed: str, *, as_json: bool) -> str:
    notation = parse(typed)
    if not as_json:
        drawn = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        return "\n".join(histogram(notation) if drawn else histogram(notation, block=""))
    chances = notation.odds()
    outcomes = {value: str(chance) for value, chance in sorted(chances.items())}
    return json.dumps({"read_as": notation.read_as, "mean": float(mean(chances)), "outcomes": outcomes})
