"""The `roll` and `odds` commands."""

import json
import random

from dungeon_tui.analysis.histogram import histogram, mean
from dungeon_tui.analysis.notation import parse


def roll(typed: str) -> str:
    notation = parse(typed)
    return f"{notation.read_as}: {notation.roll(lambda sides, coin: random.randint(1, sides))}"


def odds(typed: str, *, as_json: bool) -> str:
    notation = parse(typed)
    if not as_json:
        return "\n".join(histogram(notation))
    chances = notation.odds()
    outcomes = {value: str(chance) for value, chance in sorted(chances.items())}
    return json.dumps({"read_as": notation.read_as, "mean": float(mean(chances)), "outcomes": outcomes})
