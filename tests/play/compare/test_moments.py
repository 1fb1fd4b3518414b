"""What a moment describes, what it plays, its odds and its rule must agree."""

from fractions import Fraction as Chance
from itertools import count
from textwrap import wrap

import pytest
from icepool import d

from dungeon_tui.cli import main
from dungeon_tui.play.compare import moments
from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.rules.core.house_rules import read_house
from dungeon_tui.storage.shipped.moments import moment_scripts
from tests.bench import CRAWLER, FIVE_MINUTE, MMM

ANY_OF_TWO = Chance(3, 4)


def at_least(number, die):
    return die.probability(">=", number)


MISSILES = (d(4) + 3) @ (d(4) + 1 - 1)
ODDS = {
    (FIVE_MINUTE, "A sword blow"): {"hit": Chance(4, 6), "falls": Chance(2, 6)},
    (FIVE_MINUTE, "A spell"): {"hit": Chance(3, 6)},
    (FIVE_MINUTE, "A trap"): {"pass": Chance(4, 6), "falls": Chance(2, 6)},
    (FIVE_MINUTE, "A wound"): {"hit": Chance(3, 6), "falls": Chance(3, 6)},
    (FIVE_MINUTE, "Running away"): {"escape": Chance(4, 6), "falls": Chance(2, 6)},
    (MMM, "A sword blow"): {"wound": ANY_OF_TWO / 2},
    (MMM, "A spell"): {"works": ANY_OF_TWO, "backfire": 1 - ANY_OF_TWO},
    (MMM, "A trap"): {"pass": ANY_OF_TWO},
    (MMM, "A wound"): {"hurt": ANY_OF_TWO * (1 - ANY_OF_TWO)},
    (MMM, "Running away"): {"escape": ANY_OF_TWO},
    (CRAWLER, "A sword blow"): {
        "hit": at_least(7, 2 @ d(6)),
        "kill": at_least(7, 2 @ d(6)) * at_least(7, d(12)),
        "dmg": at_least(7, 2 @ d(6)) * d(12).clip(0, 7).mean(),
    },
    (CRAWLER, "A spell"): {"kill": at_least(16, MISSILES)},
    (CRAWLER, "A trap"): {"struck": at_least(7, 2 @ d(6) + 1), "falls": 0},
    (CRAWLER, "A wound"): {
        "hit": at_least(7, 2 @ d(6) + 2),
        "falls": at_least(7, 2 @ d(6) + 2) * at_least(10, 2 @ d(6) + 3 - d(4)),
    },
    (CRAWLER, "Running away"): {"escape": 1 - at_least(7, 2 @ d(6)), "caught": at_least(7, 2 @ d(6))},
}


@pytest.fixture
def plays(monkeypatch):
    """A moment played forty times, on dice that are the same in every run."""
    seeds = count()
    monkeypatch.setattr("os.urandom", lambda size: next(seeds).to_bytes(size))
    comparison = read_comparison("a")
    return lambda ruleset_info, title: [moments.moment(comparison, ruleset_info, title, played=True) for _ in range(40)]


def rules_in(moment):
    return [rule for entry in moment.played for rule in entry.rules]


@pytest.mark.parametrize(("ruleset_info", "title"), ODDS, ids=lambda value: getattr(value, "id", value))
def test_the_odds_are_the_rule_s_and_the_rule_cited_comes_into_play(ruleset_info, title):
    comparison = read_comparison("a")
    moment = moments.moment(comparison, ruleset_info, title, played=True)
    assert {stake.label: chance for stake, chance in moment.odds} == ODDS[ruleset_info, title]
    if (ruleset_info, title) != (FIVE_MINUTE, "A wound"):  # its rule shows only when the hero falls
        assert moment.rule.id in rules_in(moment)


def test_a_failed_trap_drops_a_rung(plays):
    lives = {("M2" in rules_in(one), one.cast[0].life) for one in plays(MMM, "A trap")}
    assert lives == {(False, 4), (True, 3)}
    assert "Might" in plays(MMM, "A trap")[0].played[0].working


def test_the_next_hero_tries_the_trap(plays):
    tries = {(one.cast[0].down, sum(bool(entry.dice) for entry in one.played)) for one in plays(FIVE_MINUTE, "A trap")}
    assert tries == {(False, 1), (True, 2)}


def test_a_caught_runner_is_struck_at(plays):
    ends = {("D2" in rules_in(one), "C9" in rules_in(one)) for one in plays(CRAWLER, "Running away")}
    assert ends == {(True, False), (False, True)}


def test_every_description_fits_a_narrow_column_and_follows_the_house_rules(ruleset_info):
    for title, script in moment_scripts(ruleset_info).items():
        assert all(len(wrap(how, 24)) <= 6 for how in (script.how, *script.how_with.values()))
        for setting, how in script.how_with.items():
            assert read_house(ruleset_info.ruleset().house_type, [setting]) != ruleset_info.ruleset().house_type()
            assert moments.moment(read_comparison("a", [setting]), ruleset_info, title).how == how


def test_line_mode_names_the_difficulty_and_the_cap_and_draws_nothing(capsys):
    assert main(["compare", "--seed", "a", "--plain", "--difficulty", "hard"]) == 0
    out = capsys.readouterr().out
    assert out.startswith("Side by side, at hard difficulty.")
    assert "3.1 dmg on average, capped at the foe's HP" in out
    assert "==" not in out
