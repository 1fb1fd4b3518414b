"""The solver, the coach and the review of a finished crawl."""

import random
from fractions import Fraction
from functools import cache

import pytest
from attrs import evolve

from dungeon_tui.analysis import solver
from dungeon_tui.analysis.coach import Estimate, Position, _solve, hints
from dungeon_tui.analysis.solver import Solver
from dungeon_tui.play import resume
from dungeon_tui.play.crawl.again import retry
from dungeon_tui.play.crawl.replay import replay_decisions
from dungeon_tui.play.crawl.review import CrawlReview
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Ending, Roll
from tests.bench import play_until, unsaved
from tests.rules.five_minute.parties import hero, party, small_fight


def position(room):
    return Position(room.ruleset_info, room.crawl, CrawlState(room.state, room.progress))


def brute_force(crawl):
    """Every legal option and every face, through the crawl itself, with nothing merged or left out."""

    @cache
    def value(game):
        asked = crawl.pending(game)
        if isinstance(asked, Ending):
            return Fraction(asked.won)
        if game.progress.stage is Stage.FORK:
            return Fraction(0)
        if isinstance(asked, Roll):
            return sum(value(crawl.advance(game, (face,))[0]) for face in range(1, 7)) / 6
        if not game.state.living_foes:
            return Fraction(1)
        # Fight on is a run of melees that can each be chosen anyway, and trying it everywhere would be slow.
        return max(value(crawl.advance(game, action)[0]) for action in asked.legal if action.verb != "fight-on")

    return value


def test_one_hero_against_one_foe_by_hand():
    room = small_fight(party("barbarian"))
    assert Solver(room.crawl, room.crawl.dungeon.rooms[1]).best(room.state) == Fraction(4, 6) ** 2


@pytest.mark.parametrize(
    ("state", "feature", "foe"),
    [
        (party("barbarian", "thief", potions=1), "", {}),
        (party("mage", "barbarian"), "narrow", {"defense": 2}),
        (party("barbarian", "mage"), "ambush", {}),
        (party("priest", hero("thief", hp=0), potions=1), "shadows", {"undead": True}),
        (party("mage", "priest", spells_per_round="any", turn_undead="once-a-room"), "", {"undead": True}),
        (party("barbarian", "priest", potions=1), "low", {"hp": 3}),
        (party("thief", hero("barbarian", hp=0), potions=3), "", {"trait": "thieving"}),
        (party("barbarian", "thief", potions=1), "", {"trait": "wary", "hp": 3}),
        (party("barbarian", "priest"), "", {"trait": "unholy", "undead": True}),
        (party("barbarian", "mage"), "", {"trait": "mirrored"}),
        (party("barbarian", "thief", potions=2), "", {"trait": "feeds"}),
        (party("barbarian", "mage"), "", {"trait": "tiring", "defense": 3}),
        (party(hero("mage", fight=1), "barbarian"), "", {"trait": "bully", "defense": 0}),
    ],
)
def test_the_solver_agrees_with_brute_force_on_every_option(state, feature, foe):
    room = small_fight(state, feature, **foe)
    here, value = position(room), brute_force(room.crawl)
    *_, found = hints(here, room.asking.legal)
    assert found == {
        action.key: Estimate(value(room.crawl.advance(here.game, action)[0])) for action in room.asking.legal
    }


def test_the_solver_sees_when_a_failed_flight_would_clear_the_way():
    # The thief's blow would let its Defense rise, and almost surely miss. Fleeing fells him with the round still on.
    room = small_fight(
        party(hero("thief", fight=1, save=1), "barbarian", potions=0), "narrow", trait="rousing", defense=0
    )
    best = Solver(room.crawl, room.crawl.dungeon.rooms[1]).best(room.state)
    assert best == brute_force(room.crawl)(position(room).game) == Fraction(5, 6) * Fraction(5, 6) * Fraction(4, 6)


def test_a_fight_that_can_go_round_in_a_circle_is_left_to_sampling():
    room = small_fight(party("mage", spells_per_round="any"))
    spells = room.book.spells | {"magic-missile": evolve(room.book.spells["magic-missile"], cost=0)}
    room.crawl = evolve(room.crawl, book=evolve(room.book, spells=spells))
    assert _solve(position(room), room.asking.legal) == {}


def test_a_fight_too_large_to_solve_is_left_to_sampling(monkeypatch):
    monkeypatch.setattr(solver, "MOST_POSITIONS", 3)
    room = small_fight(party("mage", "thief", "priest"), hp=3)
    assert _solve(position(room), room.asking.legal) == {}


def test_sampling_finds_the_exact_chance_within_its_margin():
    room = small_fight(party("barbarian"))
    estimate = position(room).sampled(room.asking.default, range(400))
    assert abs(estimate.chance - Fraction(4, 9)) < estimate.margin < 0.06


def test_a_sampled_figure_has_its_margin_and_is_never_certain():
    assert str(Estimate(Fraction(1))) == "100%"
    assert str(Estimate(Fraction(1), 200)) == ">99% ±2"
    assert str(Estimate(Fraction(1, 2), 100)) == "50% ±10"


def test_the_coach_never_peeks(ruleset_info):
    session = play_until(unsaved(ruleset_info, "a"), lambda session: session.board.round)
    crawl, action = session.crawl, session.pending.default
    rooms = tuple(evolve(room, lot=room.lot + 1) for room in crawl.dungeon.rooms)
    other = evolve(crawl, dungeon=evolve(crawl.dungeon, rooms=rooms))
    wins = [
        [
            Position(ruleset_info, variant, session.game)._is_won(action, sample, whole_crawl=False)
            for sample in range(15)
        ]
        for variant in (crawl, other)
    ]
    assert wins[0] == wins[1]


def blunder():
    """The thief goes in where the barbarian should, and the dice, a 4 and then a 5, fell them both."""
    session = small_fight(party("barbarian", "thief"), hp=1).session()
    session.choose(next(action for action in session.pending.legal if action.key.startswith("melee 1")))
    session.choose(session.pending.default)
    return session


def reviewed(session):
    review = CrawlReview(session)
    for results in review.work():
        review.take(results)
    assert review.done
    return review


def test_luck_is_told_from_choices():
    # Either order wins 1 - 2/6 * 3/6 of the time, so only the dice are to blame.
    review = reviewed(blunder())
    assert review.worst_move is None
    assert review.worst_luck().startswith("Room 1, 67% to 0%: Barbarian")


def test_the_costliest_decision_can_be_retried_as_practice():
    session = small_fight(party("thief", hero("barbarian", hp=0), potions=1), hp=1).session()
    before = session.game
    session.choose(session.pending.legal[0])
    review = reviewed(session)
    # With the potion first, and so a second life: 1 - 2/6 * 3/6.
    assert review.worst_move_text() == "Room 1: Thief's Melee (50%); better: Barbarian's Potion (83%)"
    again = retry(session, review.worst_move)
    assert (again.game, again.practice, resume.load(again.file.path).game) == (before, True, before)


def test_undo_takes_a_decision_out_of_the_review(ruleset_info):
    session = play_until(unsaved(ruleset_info, "a"), lambda session: session.decisions >= 4 and not session.game.steps)
    session.undo()
    assert [decision.number for decision in replay_decisions(session)] == list(range(1, session.decisions + 1))


@pytest.mark.parametrize("typed", [False, True])
def test_the_review_covers_the_whole_crawl_however_often_it_was_resumed(ruleset_info, tmp_path, typed):
    session = unsaved(ruleset_info, "a")
    made = []
    chance = random.Random(1)
    if typed:
        session.switch_dice()
    while not session.over:
        if session.roll:
            faces = (chance.randint(1, session.roll.dice.sides) for _ in range(session.roll.dice.count))
            session.throw(" ".join("th"[face - 1] if session.crawl.ruleset.coins else str(face) for face in faces))
        elif session.decisions == 6 and not session.practice:
            session.undo()
            del made[session.decisions :]
        else:
            made.append((session.game, session.pending.default))
            session.choose(session.pending.default)
        if session.over or chance.random() < 0.1:
            (tmp_path / "save").write_text(session.text(), "utf-8")
            session = resume.load(tmp_path / "save")
    assert [(decision.game, decision.action) for decision in replay_decisions(session)] == made


def test_a_retry_is_reviewed_from_the_first_door_too(ruleset_info):
    first = play_until(unsaved(ruleset_info, "a"), lambda _: False)
    again = play_until(retry(first, replay_decisions(first)[-2]), lambda _: False)
    assert again.journal == first.journal
    assert [decision.game for decision in replay_decisions(again)] == [
        decision.game for decision in replay_decisions(first)
    ]


def test_moves_that_other_rules_would_take_elsewhere_are_not_reviewed(ruleset_info):
    session = play_until(unsaved(ruleset_info, "a"), lambda _: False)
    saved = session.saved()
    assert replay_decisions(Session(session.crawl, evolve(saved, moves=saved.moves[:-1]))) == []
    assert replay_decisions(Session(session.crawl, evolve(saved, moves=saved.moves[1:]))) == []
