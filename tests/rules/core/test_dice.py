import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dungeon_tui.rules.core.dice import Dice, RollReading
from dungeon_tui.rules.crawler.written.stat_checks import Check

dice = st.builds(Dice, st.integers(0, 8), st.integers(1, 12), st.integers(-5, 5))


@given(dice)
def test_totals_are_weighted_as_icepool_weights_them(dice):
    ways = RollReading().ways(dice)
    assert all(dice.can_show(faces) for faces, _ in ways)
    expected = dice.count @ icepool.d(dice.sides) + dice.bonus
    assert {dice.total(faces): throws for faces, throws in ways} == dict(expected.items())


def test_a_reading_branches_only_on_what_it_reads():
    assert len(RollReading().ways(Dice(8, 6))) == 41
    assert [throws for _, throws in Check(against=7).ways(Dice(2, 6))] == [15, 21]


@given(dice)
def test_notation_round_trips(dice):
    assert Dice.parse(str(dice)) == dice


@pytest.mark.parametrize("text", ["", "6", "d0", "2d", "d6+", "d6 3", "9999d6", "٢d6"])
def test_bad_notation_is_refused(text):
    with pytest.raises(ValueError, match="is not dice"):
        Dice.parse(text)
