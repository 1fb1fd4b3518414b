"""The odds, on a toy volley with the hard parts of a real one: a rolled count, an offer, and running damage."""

from fractions import Fraction
from types import SimpleNamespace

import icepool
import pytest
from attrs import frozen

from dungeon_tui.analysis.odds import Odds, percent
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.steps import Action, Choice, Offer, Roll, RollStep, StepContext
from dungeon_tui.rules.core.views import Stake

NO_SETTLING = SimpleNamespace(settle=lambda context: None)
D4 = Dice(1, 4)


@frozen
class Slain(Event):
    foe: int


@frozen
class Hit(RollStep):
    foe: int
    left: int = 1

    @property
    def work(self):
        return self.left

    @property
    def touches_only(self):
        return str(self.foe)

    def roll(self, book, state):
        return Roll(D4, "damage")

    def resolve(self, context, faces, value):
        hp = max(context.state[self.foe] - value, 0)
        context.state = (*context.state[: self.foe], hp, *context.state[self.foe + 1 :])
        if not hp:
            context.emit(Slain(self.foe))
        elif self.left > 1:
            context.enqueue(Hit(self.foe, self.left - 1))


@frozen
class Fire(Action):
    shots: int
    affordable: bool = True

    def objections(self, book, state):
        return iter([] if self.affordable else ["no mana"])

    def run(self, context):
        context.enqueue(Hit(0, self.shots))


@frozen
class Extra(Offer):
    shots: int

    def choice(self, book, state):
        return Choice.among("More?", [Fire(self.shots), Fire(self.shots + 5, affordable=book == "rich")], book, state)


@frozen
class Count(RollStep):
    def roll(self, book, state):
        return Roll(Dice(1, 4, 3), "count")

    def resolve(self, context, faces, value):
        context.enqueue(Extra(value))


@frozen
class Volley(Action):
    def run(self, context):
        context.enqueue(Count())


@frozen
class Blast(Action):
    def run(self, context):
        context.enqueue(*map(Hit, range(len(context.state))))


def test_a_volley_with_its_offer_declined_agrees_with_icepool():
    odds = Odds(NO_SETTLING, StepContext("rich", (16,)), Volley(), (Stake("kill", Slain),))
    damage = (icepool.d4 + 3) @ icepool.d4
    assert odds.chances() == [damage.probability(">=", 16)]
    assert odds.outcomes()[(3,)] == damage.probability(13)


def test_equal_states_are_merged():
    # Unmerged, seven d4 alone would be 16,384 runs of the rules.
    assert len(list(Odds(NO_SETTLING, StepContext("rich", (99,)), Volley(), (Stake("kill", Slain),)).working())) < 400


def test_an_area_effect_is_worked_out_a_target_at_a_time():
    stakes = tuple(Stake("kill", Slain, {"foe": foe}, card=str(foe)) for foe in range(5))
    odds = Odds(NO_SETTLING, StepContext("", (1, 2, 3, 4, 5)), Blast(), stakes)
    assert len(list(odds.working())) == 5 * 4
    assert odds.chances() == [1, Fraction(3, 4), Fraction(2, 4), Fraction(1, 4), 0]


@pytest.mark.parametrize(("book", "waits_for"), [("rich", Choice), ("poor", Roll)])
def test_an_offer_is_put_only_if_it_can_be_taken(book, waits_for):
    context = StepContext(book, (9,))
    context.answer(Volley())
    context.answer((1,))
    assert isinstance(context.asking(), waits_for)


@pytest.mark.parametrize("answer", [(), (0,), (5,), (1, 1), Volley()])
def test_a_roll_takes_only_faces_that_its_dice_can_show(answer):
    with pytest.raises(RefusedError, match=r"count needs the faces of d4\+3"):
        StepContext("", (9,), (Count(),)).answer(answer)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1/1000", "<1%"),
        ("1/6", "17%"),
        ("1/8", "12%"),
        ("7/8", "88%"),
        ("5/6", "83%"),
        ("999/1000", ">99%"),
        ("1", "100%"),
    ],
)
def test_only_certainty_is_shown_as_0_or_100(chance, shown):
    assert percent(Fraction(chance)) == shown
