"""The mechanism of effects, on a toy game in which a hero's only number is their score."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
from attrs import field, frozen

from dungeon_tui.analysis.odds import Odds
from dungeon_tui.rules.core.base_book import BaseBook, Effect, NamedEffects, Phrase, Relic, Status
from dungeon_tui.rules.core.base_state import BaseState
from dungeon_tui.rules.core.carried import Carried, Token
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.effects.checks import effect_problems
from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.core.effects.running import LONGEST_CHAIN, EffectActed, end_span
from dungeon_tui.rules.core.effects.shared_words import SharedWords
from dungeon_tui.rules.core.effects.vocabulary import DICE, Occasion, Vocabulary
from dungeon_tui.rules.core.relics import relic_uses
from dungeon_tui.rules.core.steps import Action, Roll, RollStep, StepContext
from dungeon_tui.storage.files.serialization import structure, unstructure


@frozen(slots=False)
class Someone:
    name: str
    score: int = 0


@frozen
class Book(BaseBook):
    traits: dict[str, NamedEffects] = field(factory=dict)  # by the foe's name


@frozen(slots=False)
class State(BaseState):
    carried: Carried
    heroes: tuple = (Someone("Ann"), Someone("Bob"))
    foes: tuple = (Someone("Rat"), Someone("Orc"))
    round: int = 1
    standing = living_foes = (0, 1)


def traits(book, state, foe):
    return [trait for name, trait in book.traits.items() if name == state.foes[foe].name]


VOCABULARY = Vocabulary(traits, lambda book, state: None, "T1", "G1")
WORDS = SharedWords(VOCABULARY)
BELL = Moment(VOCABULARY, "bell", "A bell rings.")
SCORES = Moment(VOCABULARY, "scores", "A hero scores.", "hero amount")
AIM = Moment(VOCABULARY, "aim", "A hero's aim at a foe.", "hero foe lucky", "number")
TRIP = Moment(VOCABULARY, "trip", "A hero would trip.", "hero", "prevent")
VOCABULARY.fact("lucky", "the throw is lucky")


@frozen
class Score(RollStep):
    hero: int
    dice: Dice

    def roll(self, book, state):
        return Roll(self.dice, "a score")

    def resolve(self, context, faces, value):
        context.state = context.state.with_hero(self.hero, score=context.state.heroes[self.hero].score + value)
        SCORES.happen(context, Occasion(self.hero, amount=value))


@VOCABULARY.outcome("score", "the hero scores $N", DICE, "hero")
def score(context, at, dice):
    context.enqueue(Score(at.hero, dice))


class ScoreOne(Action):
    def run(self, context):
        context.enqueue(Score(0, Dice(0, 1, 1)))


def effect(when, then, condition="", **more):
    return Effect(when=when, then=tuple(then.split(", ")), if_=tuple(filter(None, condition.split(", "))), **more)


def named(name, *effects, kind=NamedEffects, **more):
    return kind(name=name, text="", effects=effects, **more)


def holding(*effects, **book):
    """A game in which the party has one relic for each effect, called r0, r1 and so on."""
    relics = {f"r{index}": named(f"R{index}", one, kind=Relic) for index, one in enumerate(effects)}
    return StepContext(Book(relics=relics, **book), State(Carried(relics=tuple(relics))))


def scores(context):
    return [hero.score for hero in context.state.heroes]


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("boss", ("boss", "", False)),
        (" Not  Round_At_Least 3 ", ("round-at-least", 3, True)),
        ("add −2", ("add", -2, False)),
        ("add + 2", ("add", 2, False)),
        ("score 2D4 + 1", ("score", Dice(2, 4, 1), False)),
        ("carries Loaded Knuckle", ("carries", "loaded-knuckle", False)),
    ],
)
def test_a_phrase_is_read_as_people_type_it(text, phrase):
    assert Phrase.parse(text) == phrase


def test_conditions_are_written_under_the_key_if():
    data = {"when": "bell", "if": ["lucky"], "then": ["score 1"]}
    assert structure(data, Effect, "a test") == effect("bell", "score 1", "lucky")
    assert unstructure(effect("bell", "score 1", "lucky")) == data


def test_an_effect_acts_only_if_every_condition_holds():
    game = holding(
        effect("bell", "score 1", "round 1, not foes-at-least 3", each="hero"),
        effect("bell", "score 10", "round 1, foes-at-least 3", each="hero"),
    )
    game.run_steps(BELL.step())
    assert scores(game) == [1, 1]


def test_numbers_are_changed_in_turn_and_each_change_has_its_name():
    game = holding(effect("aim", "add 2"), effect("aim", "double", "lucky"), effect("aim", "at-most 9"))
    lucky = Occasion(0, 0, facts=("lucky",))
    assert AIM.changes(game.book, game.state, 3, lucky) == [("R0", 2), ("R1", 5), ("R2", -1)]
    assert AIM.value(game.book, game.state, 3, Occasion(0, 0)) == 5


def test_a_use_is_kept_unless_it_changes_something_and_comes_back_with_its_span():
    game = holding(effect("trip", "prevent", uses=1, per="room"), effect("trip", "prevent", uses=1, per="crawl"))
    assert [TRIP.grant(game, Occasion(0)) for _ in range(3)] == ["R0", "R1", ""]
    end_span(game, "round")
    assert TRIP.granted_by(game.book, game.state, Occasion(0)) == ""
    end_span(game, "room")
    assert [TRIP.grant(game, Occasion(0)) for _ in range(2)] == ["R0", ""]


def test_with_one_use_each_picks_the_first_who_fits():
    game = holding(effect("bell", "score 1", each="hero", uses=1))
    game.run_steps(BELL.step())
    assert scores(game) == [1, 0]


def test_a_trait_acts_only_when_the_moment_is_about_its_foe():
    game = holding(traits={"Orc": named("Shifty", effect("aim", "subtract 1"))})
    assert [AIM.value(game.book, game.state, 4, Occasion(0, foe)) for foe in (0, 1)] == [4, 3]


def test_a_status_acts_for_its_bearer_once_for_each_stack_until_it_wears_off():
    keen = named("keen", effect("aim", "add 1"), kind=Status, stacks=2, lasts="round")
    game = holding(effect("scores", "make-hero keen"), statuses={"keen": keen})
    for _ in range(3):
        game.answer(ScoreOne())
    assert [AIM.value(game.book, game.state, 0, Occasion(hero, 0)) for hero in (0, 1)] == [2, 0]
    end_span(game, "round")
    assert AIM.value(game.book, game.state, 0, Occasion(0, 0)) == 0


def test_trials_add_up_and_a_token_acts_under_its_own_name():
    trials = {name: named(name, effect("aim", "subtract 1")) for name in ("one", "two", "three")}
    book = Book(trials=trials, boss_changes={"exposed": named("it is exposed", effect("aim", "add 5"))})
    state = State(Carried(trial=2, tokens=(Token("a rumour"), Token("its name", "exposed"))))
    assert AIM.changes(book, state, 0, Occasion(0, 0)) == [("one", -1), ("two", -1), ("its name", 5)]


def test_an_effect_never_sets_itself_off_even_by_way_of_another():
    game = holding(effect("scores", "score 10"), effect("scores", "score 100"))
    game.answer(ScoreOne())
    assert scores(game) == [1 + (10 + 100) + (100 + 10), 0]
    assert game.state.carried == Carried(relics=("r0", "r1"))


def test_many_effects_that_set_each_other_off_are_bounded():
    game = holding(*[effect("scores", "score 1")] * 30)
    game.answer(ScoreOne())
    assert sum(isinstance(event, EffectActed) for event in game.events) == 30 * LONGEST_CHAIN


def test_the_odds_follow_an_effect_s_dice_and_what_they_set_off():
    game = holding(
        effect("scores", "score d4", "not amount-at-least 2"), effect("scores", "score 10", "amount-at-least 4")
    )
    outcomes = Odds(SimpleNamespace(settle=lambda context: None), game, ScoreOne()).outcomes()
    assert {state.heroes[0].score: chance for state, chance in outcomes.items()} == dict.fromkeys(
        (2, 3, 4, 15), Fraction(1, 4)
    )


def test_a_relic_that_is_used_on_oneself_names_the_hero_once():
    game = holding(effect("used-on-ally", "score 1", uses=1))
    uses = relic_uses(WORDS, game.book, game.state, [0])
    assert [use.caption(game.book, game.state).variant for use in uses] == ["Ann", "Ann on Bob"]


def test_a_relic_that_is_used_says_why_it_cannot_be():
    game = holding(effect("used", "score 3", uses=1), effect("used-on-foe", "score 1", "round-at-least 2", uses=1))
    first, *aimed = relic_uses(WORDS, game.book, game.state, [1])
    assert [(use.key, use.objection(game.book, game.state)) for use in aimed] == [
        ("use-relic r1 0 1 0", "only if it is round 2 or later"),
        ("use-relic r1 0 1 1", "only if it is round 2 or later"),
    ]
    game.answer(first)
    assert (scores(game), first.objection(game.book, game.state)) == ([0, 3], "used up for this room")


@pytest.mark.parametrize(
    ("faulty", "problems"),
    [
        (
            effect("bel", "scor 1", "lucki"),
            ["did you mean bell?", "condition 'lucki'; did you mean lucky?", "outcome 'scor'; did you mean score?"],
        ),
        (effect("bell", "score 1"), ['score needs a hero, and bell has none; each = "hero" tries every one']),
        (effect("bell", "add 1"), ["add changes a number, and bell is not one"]),
        (effect("aim", "prevent"), ["prevent has no meaning at aim"]),
        (effect("aim", "add amount"), ["add needs an amount, and aim has none"]),
        (effect("aim", "add two, double 2"), ["add takes a number from -99 to 99", "double takes nothing after it"]),
        (effect("scores", "score 30d6"), ["score takes a number up to 99, or dice up to 4d20"]),
        (effect("scores", "not score 1"), ["only a condition can begin with not"]),
        (effect("scores", "score 1", "carries r00"), ["did you mean r0?"]),
        (effect("used", "score 1"), ["lacks uses, which bounds an effect that the player chooses"]),
    ],
)
def test_check_names_every_fault(faulty, problems):
    found = [problem.text for problem in effect_problems(VOCABULARY, holding(faulty).book, ["traits"])]
    assert len(found) == len(problems)
    assert all(text.endswith(expected) for text, expected in zip(found, problems, strict=True)), found
