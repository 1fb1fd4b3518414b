"""A taste of the long runs in tests/benchmarks: kills at random moments, and random keys."""

import random
import sys

import pytest

from dungeon_tui.rules.registry import RULESETS
from tests.benchmarks import kills, monkey


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")
@pytest.mark.long
@pytest.mark.parametrize("mode", kills.MODES)
@pytest.mark.parametrize("kind", ["crawl", "long table"])
def test_a_kill_loses_at_most_the_last_action(kind, mode):
    outcome, _ = kills.kill(kind, mode, RULESETS[0], random.Random(f"{kind} {mode}"), most=8)
    assert outcome in (kills.ALLOWED if mode == "full screen" else set(kills.ALLOWED) - {"the one before"})


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_random_keys_clicks_and_sizes_raise_nothing(seed):
    made, reached, error = monkey.episode(seed, 70)
    if error:
        raise error
    assert (len(made), len(reached) > 1) == (70, True)
