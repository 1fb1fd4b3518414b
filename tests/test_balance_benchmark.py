"""A few runs of the benchmark behind docs/balance.md, so that its command keeps working."""

import pytest

from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.rules.registry import find_ruleset
from tests.benchmarks import balance


@pytest.mark.parametrize("name", ["five-minute", "might-mind-music", "crawler"])
def test_a_bot_told_always_to_flee_does_so_in_more_runs_than_a_sensible_one(name):
    ruleset = find_ruleset(name)
    trial = read_comparison("sim", ruleset_infos=[ruleset]).simulation_spec(ruleset)

    def runs_that_fled(how):
        return balance.total(balance.play(trial, how, range(4))).used["flee"]

    assert runs_that_fled("flee") > runs_that_fled("watch")


def test_the_report_has_a_line_for_each_part(capsys):
    balance.report(find_ruleset("five-minute"), 2, balance.PARTS, ["flee"])
    names = {line.split(":")[0].strip() for line in capsys.readouterr().out.splitlines()}
    assert names >= {"sensible", "random", "Enter alone", "easy", "hard", "always flee"}
