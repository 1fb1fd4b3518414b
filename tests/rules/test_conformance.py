"""What every registered ruleset must hold to. A new one is tested here with no further work."""

import pickle
import random
import re
from collections import Counter
from copy import deepcopy
from functools import cache
from itertools import product

import pytest

from dungeon_tui.analysis.odds import Odds
from dungeon_tui.play import resume
from dungeon_tui.play.common.narration import narrate
from dungeon_tui.play.common.rulebook import rules_of
from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.dungeon import THEME_ROLES, Role
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.events import Rolled
from dungeon_tui.rules.core.house_rules import relics_are_on, switches
from dungeon_tui.rules.core.steps import Choice, Ending, Roll, StepContext
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.shipped.art import art
from tests.bench import SHIPPED_RULESETS, unsaved

LONGEST_GAME = 20_000  # answers, rolls included
LONGEST_BUILD = 150  # Random choices would otherwise stay among a builder's many options for thousands of answers.


def random_house(ruleset_info, chance):
    known = switches(ruleset_info.ruleset().house_type)
    return [f"{switch}={chance.choice(values)}" for switch, values in known.items()]


def any_legal(crawl, game, choice, chance):
    """Each is as likely as another. Listing them all would be slow in a builder."""
    shuffled = chance.sample(choice.actions, len(choice.actions))
    return next(action for action in shuffled if not action.objection(crawl.book, game.state))


def moves(ruleset_info, seed, boldness=None):
    """Play a whole game under random switches, giving `(crawl, game, asked, answer)` at each question.

    Odd seeds go through the builder. `boldness` is the share of plain moves among the random ones: with none, most
    parties would die before they saw the deeper rooms. Some seeds mostly follow the bot, so as to reach a boss.
    """
    chance, dice = random.Random(seed), RandomStream(str(seed), "test")
    sensible = boldness is None and seed % 4 == 0
    boldness = chance.choice((0, 0.5, 0.8)) if boldness is None else boldness
    session = unsaved(ruleset_info, seed, quick=seed % 2 == 0, house=random_house(ruleset_info, chance))
    crawl, game = session.crawl, session.game
    for answers in range(LONGEST_GAME):
        asked = crawl.pending(game)
        if isinstance(asked, Ending):
            return
        if isinstance(asked, Roll):
            answer = dice.roll(asked.dice)
        elif answers > LONGEST_BUILD and not game.progress.has_set_out:
            answer = asked.default
        elif sensible and chance.random() < 0.9:
            answer = ruleset_info.bot().choose(crawl, game, asked)
        else:
            answer = asked.default if chance.random() < boldness else any_legal(crawl, game, asked, chance)
        yield crawl, game, asked, answer
        game, _ = crawl.advance(game, answer)
    pytest.fail(f"seed {seed} has not ended")


@cache
def played(ruleset_info, seed):
    """The same moves, shared by the tests that only read them."""
    return tuple(moves(ruleset_info, seed))


def choices(ruleset_info, seeds):
    for seed in seeds:
        for crawl, game, asked, _ in played(ruleset_info, seed):
            if isinstance(asked, Choice):
                yield crawl, game, asked


@pytest.mark.parametrize(
    "boldness", [pytest.param(0, marks=pytest.mark.long), 0.7, 1], ids=["random", "mixed", "enter-alone"]
)
def test_play_always_ends(ruleset_info, boldness):
    for seed in range(60):
        *_, (crawl, game, _, answer) = moves(ruleset_info, seed, boldness)
        end, _ = crawl.advance(game, answer)
        board = crawl.ruleset.board(crawl.book, end.state, end.progress.stage)
        # What the cards show must bear out the verdict.
        assert crawl.pending(end).won == any(not hero.down for hero in board.heroes)
        if crawl.pending(end).won:
            assert (crawl.room(end).role, [foe for row in board.foes for foe in row.cards if not foe.down]) == (
                Role.BOSS,
                [],
            )


def test_every_role_is_played(ruleset_info):
    roles = {*THEME_ROLES, Role.STORY} if relics_are_on(ruleset_info.ruleset().house_type()) else set(THEME_ROLES)
    assert {crawl.room(game).role for crawl, game, _ in choices(ruleset_info, range(40))} == roles


def test_every_choice_can_be_sent_to_a_worker(ruleset_info):
    for crawl, game, choice in choices(ruleset_info, range(3)):
        sent_game, sent_actions = pickle.loads(pickle.dumps((game, choice.actions)))
        assert [action.key for action in sent_actions] == [action.key for action in crawl.pending(sent_game).actions]


def test_every_choice_has_a_plain_move_and_tells_its_options_apart(ruleset_info):
    for crawl, game, choice in choices(ruleset_info, range(20)):
        legal = [option.action for option in choice.options if not option.barred]
        assert any(action.plain for action in legal), f"{choice.prompt}: nothing plain for Enter to take"
        captions = [option.action.caption(crawl.book, game.state) for option in choice.options]
        assert len({option.action.key for option in choice.options}) == len(choice.options)
        assert len({(caption.page, caption.label, caption.variant) for caption in captions}) == len(captions)
        cards = {card.id for card in crawl.ruleset.board(crawl.book, game.state, game.progress.stage).cards}
        named = {card for one in captions if not one.is_door for card in (one.page, one.actor, one.target)}
        assert named - {""} <= cards
        assert not {caption.shortcut for caption in captions} & set("bhlquw"), "these keys are the screen's own"


def test_a_barred_option_is_refused_with_its_reason(ruleset_info):
    barred = 0
    for crawl, game, choice in choices(ruleset_info, range(6)):
        for option in (option for option in choice.options if option.barred):
            barred += 1
            with pytest.raises(RefusedError, match=re.escape(option.barred)):
                crawl.advance(game, option.action)
    assert barred


def test_states_are_never_mutated(ruleset_info):
    for seed in range(4):
        for crawl, game, _, answer in moves(ruleset_info, seed):
            before = deepcopy(game)
            assert crawl.advance(game, answer) == crawl.advance(game, answer)
            assert game == before
            assert hash(game) == hash(before)  # which also shows that nothing in it is a list or a dict


def test_the_book_is_never_mutated(ruleset_info):
    before = deepcopy(content.book(ruleset_info))
    for seed in range(10):
        list(moves(ruleset_info, seed))
    assert content.book(ruleset_info) == before


def test_a_roll_weighs_its_readings_as_counting_every_throw_does(ruleset_info):
    asked = (asked for seed in range(30) for _, _, asked, _ in played(ruleset_info, seed))
    for dice, reading in {(roll.dice, roll.reading) for roll in asked if isinstance(roll, Roll)}:
        ways = {reading.read(dice, faces): throws for faces, throws in reading.ways(dice)}
        assert sum(ways.values()) == dice.sides**dice.count
        if dice.sides**dice.count <= 5000:
            every_throw = product(range(1, dice.sides + 1), repeat=dice.count)
            assert ways == Counter(reading.read(dice, faces) for faces in every_throw)


def test_odds_sum_to_one(ruleset_info):
    tried = Counter()
    for crawl, game, choice in choices(ruleset_info, range(10)):
        for option in choice.options:
            action = option.action
            if option.barred or tried[action.verb] >= 5:
                continue
            if not (stakes := action.caption(crawl.book, game.state).stakes):
                continue
            tried[action.verb] += 1
            odds = Odds(crawl.ruleset, StepContext(crawl.book, game.state, game.steps), action, stakes)
            assert all(0 <= chance <= 1 or stake.mean_of for stake, chance in zip(stakes, odds.chances(), strict=True))
            for card in {stake.card for stake in stakes}:
                assert sum(odds.outcomes(card).values()) == 1
    assert len(tried) >= (4 if ruleset_info in SHIPPED_RULESETS else 1)


def test_the_log_shows_every_die_and_cites_real_rules(ruleset_info):
    known = {rule.id for rule in rules_of(ruleset_info)}
    for seed in range(40):
        for crawl, game, asked, answer in played(ruleset_info, seed):
            _, events = crawl.advance(game, answer)
            if isinstance(asked, Roll):
                assert answer in [event.faces for event in events if isinstance(event, Rolled)], asked.purpose
            assert {rule for event in events for rule in event.rules} <= known
            journal = narrate(events, content.prose(ruleset_info))
            assert sum(bool(entry.working) for entry in journal) == sum(isinstance(one, Rolled) for one in events)


@pytest.mark.parametrize("seed", range(4))
def test_saving_then_loading_at_any_point_changes_nothing(ruleset_info, seed, tmp_path):
    chance, path = random.Random(seed), tmp_path / "save.toml"
    house = random_house(ruleset_info, chance)
    kept, reloaded = (unsaved(ruleset_info, seed, quick=seed % 2 == 0, house=house) for _ in range(2))
    while not kept.over:
        action = kept.pending.default if chance.random() < 0.7 else chance.choice(kept.pending.legal)
        kept.choose(action)
        reloaded.choose(action)
        path.write_text(reloaded.text(), encoding="utf-8")
        reloaded = resume.load(path)
        assert (reloaded.game, reloaded.pending, reloaded.journal) == (kept.game, kept.pending, kept.journal)
        assert (reloaded.crawl, reloaded.decisions, reloaded.can_undo) == (kept.crawl, kept.decisions, kept.can_undo)


def test_the_rulebook_explains_every_switch(ruleset_info):
    explained = [switch for rule in rules_of(ruleset_info) for switch in rule.switches]
    assert sorted(explained) == sorted(switches(ruleset_info.ruleset().house_type))


def test_every_card_has_a_picture(ruleset_info):
    pictures = set(art().sprites)
    for crawl, game, _ in choices(ruleset_info, range(30)):
        cards = crawl.ruleset.board(crawl.book, game.state, game.progress.stage).cards
        assert {card.art for card in cards} <= pictures


def test_dice_thrown_as_an_action_runs_give_the_same_game(ruleset_info):
    for seed in range(8):
        dice, thrown = RandomStream(str(seed), "test"), None
        for crawl, game, asked, answer in played(ruleset_info, seed):
            if isinstance(asked, Choice):
                assert thrown in (None, game)
                thrown, _ = crawl.advance(game, answer, dice.roll)
