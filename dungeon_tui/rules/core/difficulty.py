"""The levels of difficulty. Each is a set of changes to a ruleset's book."""

from typing import Literal

Difficulty = Literal["easy", "normal", "hard"]
