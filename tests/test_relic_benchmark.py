"""A few runs of the benchmark that measures relics, so that its command keeps working."""

import pytest

from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.shipped import content
from tests.benchmarks import relics


def test_every_part_reports(capsys):
    relics.main(["--rules", "five-minute", "--runs", "2", "--workers", "1", "choosing", "trials", "met", "off"])
    names = {line.split(":")[0].strip() for line in capsys.readouterr().out.splitlines()}
    assert names >= {"choosing well, against at random", "trial 0, normal", "relics held at a victory", "stories met"}


def test_a_pair_is_measured_against_the_sum_of_its_parts():
    extra, (low, high) = relics.beyond_the_parts([0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [1, 1, 1, 1])
    assert extra == 0.5
    assert (low, high) == pytest.approx((0.5 - 0.5658, 0.5 + 0.5658), abs=0.001)


def test_an_extra_roll_in_one_round_does_not_change_the_dice_of_the_next():
    ruleset = find_ruleset("five-minute")
    spec = read_comparison("sim", ruleset_infos=[ruleset]).simulation_spec(ruleset)

    def rolls(in_first_round):
        player, thrown = relics.Player(spec, 1, ()), []
        for moment in ["first"] * in_first_round + ["second", "first", "second"]:
            player.moment = moment
            thrown.append(player.throw(Dice(8, 20)))
        return thrown

    assert rolls(1)[-1] == rolls(2)[-1]
    assert len(set(rolls(2))) == 5


def test_a_relic_is_measured_alone_in_a_pair_and_against_the_rest_of_its_offer(capsys):
    book = content.book(find_ruleset("five-minute"))
    priced = next(name for name, relic in book.relics.items() if relic.price)
    other = next(name for name in book.relics if name != priced)
    limits = ["--rules", "five-minute", "--runs", "4", "--workers", "1", "--relic", priced, "--pair", priced, other]
    relics.main([*limits, "--company", next(iter(book.companies), ""), "each", "pairs", "priced"])
    said = capsys.readouterr().out
    assert all(start in said for start in (f"  {priced}: ", f"  {priced} with {other}: ", f"  {priced} beside "))


@pytest.mark.long
@pytest.mark.parametrize(("relic", "taken"), [("red-cloak", {"red-cloak"}), ("", set())])
def test_a_replay_takes_the_option_that_it_is_told_to(relic, taken):
    ruleset = find_ruleset("five-minute")
    spec = read_comparison("sim", ruleset_infos=[ruleset]).simulation_spec(ruleset)
    dungeon, offer = relics.Bench(spec, 25, workers=1).promising_offers("red-cloak", [], "")[0]
    replays = relics.play(spec, ("take", relic, offer), range(1, 4), dungeon)
    assert {name for counts, _ in replays for name in counts.taken if name in offer} == taken
