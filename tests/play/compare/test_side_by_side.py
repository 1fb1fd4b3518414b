from fractions import Fraction

import pytest

from dungeon_tui.analysis.paired_runs import Difference, differences
from dungeon_tui.play.compare import moments
from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.play.compare.race import Race
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.shipped.moments import moment_scripts
from tests.bench import FIVE_MINUTE, SHIPPED_RULESETS


@pytest.mark.parametrize("seed", "abcd")
def test_every_party_takes_the_doors_that_were_picked_and_none_flees(seed):
    race, picked = Race(read_comparison(seed), seed), [0]
    while race.alive:
        if ways := race.ways:
            picked.append(ways[-1].room.id)
            race.take(ways[-1])
        else:
            race.step()
    for column in race.columns:
        progress = column.game.progress
        assert (list(progress.route), progress.fled) == (picked[: len(progress.route)], ())


def test_a_column_taken_by_hand_is_left_alone_and_holds_up_the_next_door():
    race = Race(read_comparison("a"), "a")
    race.player_columns.add(mine := race.columns[2])
    race.take(race.ways[0])
    for _ in range(60):
        race.step()
    assert (mine.decisions, race.waiting_for_player, race.ways) == (1, mine, [])


def test_every_ruleset_stages_every_moment(shipped_ruleset_info):
    assert list(moment_scripts(shipped_ruleset_info)) == [
        "A sword blow",
        "A spell",
        "A trap",
        "A wound",
        "Running away",
    ]
    for title in moments.titles():
        played = moments.moment(read_comparison("a"), shipped_ruleset_info, title, played=True)
        assert 0 < played.odds[0][1] < 1
        assert any(entry.dice for entry in played.played)


def test_a_sword_blow_three_ways():
    hits = [
        moments.moment(read_comparison("a"), ruleset_info, "A sword blow").odds[0][1]
        for ruleset_info in SHIPPED_RULESETS
    ]
    assert hits == [Fraction(5 - 1, 6), Fraction(3, 4) * Fraction(1, 2), Fraction(21, 36)]


def pack(tmp_path, text):
    (tmp_path / "pack.toml").write_text(f"\ufeffformat = 1\r\n{text}", encoding="utf-8")
    return [tmp_path / "pack.toml"]


def measured(before, after, runs):
    found = Difference()
    for _, batch in differences([(before.simulation_spec(FIVE_MINUTE), after.simulation_spec(FIVE_MINUTE))], runs):
        found.add(batch)
    return found


def test_a_pack_changes_only_what_it_names_and_its_effect_is_measured_on_the_same_seeds(tmp_path):
    before = read_comparison("a")
    after = before.with_packs(
        pack(tmp_path, "[five-minute.classes.barbarian]\nfight = 1\n[five-minute.party]\npotions = 0")
    )
    assert after.changed_from(before) == [FIVE_MINUTE]
    assert after.content_set.book(FIVE_MINUTE).classes["barbarian"].save == 3
    harder, same = measured(before, after, 60), measured(before, before, 20)
    assert (harder.change < 0, harder.is_noise) == (True, False)
    assert (same.gained, same.lost, same.is_noise) == (0, 0, True)


def test_the_paired_interval():
    # 0.5 is added to each count: (10.5 - 2.5) / 102, give or take 1.96 * sqrt(13 - 8² / 102) / 102.
    assert Difference(100, 50, gained=10, lost=2).interval == pytest.approx((0.01084, 0.14602), abs=1e-5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[crawlr.party]\ngold = 1", "did you mean crawler?"),
        ("[crawler.foes.goblin]\nhpp = 1", "crawler.foes.goblin.hpp: unknown key; did you mean hp?"),
        ("[crawler.foes.imp]\nhp = 1", "crawler.foes.imp: lacks name"),
        ("crawler = 3", "expected a table"),
        ("[five-minute.party]\nready = [{name = 'A', calling = 'bard'}]", "unknown class 'bard'"),
    ],
)
def test_a_bad_pack_is_refused_with_its_name_and_cause(tmp_path, text, cause):
    with pytest.raises(RefusedError, match=r"pack\.toml") as refusal:
        read_comparison("a", pack=pack(tmp_path, text))
    assert cause in str(refusal.value)


@pytest.mark.parametrize("index", range(3))
@pytest.mark.parametrize("typed_dice", [False, True])
def test_undo_in_a_column_stops_at_the_door(index, typed_dice):
    race = Race(read_comparison("moss"), "moss")
    race.player_columns.add(mine := race.columns[index])
    mine.typed_dice = typed_dice
    race.take(race.ways[1])
    assert not mine.can_undo
    while mine.roll:
        mine.choose(mine.pending.default)
    at_the_door = mine.game
    mine.choose(mine.pending.default)
    mine.undo()
    assert (mine.game, mine.can_undo) == (at_the_door, False)


@pytest.mark.parametrize("index", range(3))
def test_the_bot_finishes_a_column_that_was_left_on_real_dice(index):
    def finished(typed_dice):
        race = Race(read_comparison("moss"), "moss")
        race.columns[index].typed_dice = typed_dice
        while race.alive:
            if ways := race.ways:
                race.take(ways[0])
            else:
                race.step()
        return race.columns[index].game

    assert finished(typed_dice=True) == finished(typed_dice=False)
