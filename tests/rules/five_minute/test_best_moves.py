"""No option is dead: each is the best move somewhere in the shipped content, whatever the bot thinks of it."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

import pytest
from attrs import evolve

from dungeon_tui.analysis.coach import Position
from dungeon_tui.analysis.solver import Solver
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.dungeon import DEPTH, Role, Room
from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.core.steps import Ending, Roll
from dungeon_tui.rules.core.travel import ChangeStage, Door
from dungeon_tui.rules.five_minute.crawl.encounters import foes_for
from tests.rules.five_minute.parties import BOOK, UNHURRIED, hero, party, pool_rolls, walk

MARGIN = Fraction(2, 100)


def home_of(kind, **more):
    """A room that holds this foe."""
    foe = BOOK.foes[kind]
    role = Role.BOSS if foe.boss else Role.FIGHT
    room = Room(id=1, depth=1, lane=0, role=role, name=foe.lair, text="", kin=foe.kin, danger=foe.danger or 3, **more)
    draws = (evolve(room, lot=lot) for lot in range(9))
    return next(room for room in draws if foes_for(BOOK, room) == [kind])


def entered(state, room, pool=3):
    """In this room, with a Goblin Band behind the other door and the Old Wyrm beyond both."""
    game = walk(state, Role.FIGHT, book=UNHURRIED)
    entrance, first, *_ = game.crawl.dungeon.rooms
    rooms = (
        entrance,
        evolve(room, exits=() if room.role is Role.BOSS else first.exits),
        evolve(home_of("goblin-band"), id=2, exits=(3,)),
        evolve(home_of("old-wyrm"), id=3),
    )
    game.crawl = evolve(game.crawl, dungeon=evolve(game.crawl.dungeon, rooms=rooms))
    return game.enter(*pool_rolls(state, pool))


def quiet(role, **more):
    return Room(id=1, depth=DEPTH - 1, lane=0, role=role, name="", text="", **more)


def chances_of_winning(played):
    """The exact chance of winning the crawl after each kind of option.

    Nobody changes formation, or goes back to a room that they ran from. Fight on is only a run of melees.
    """
    crawl = played.crawl
    solver = cache(lambda room: Solver(crawl, room))

    def after(game, answer):
        return value(crawl.advance(game, answer)[0])

    def options(choice):
        actions = [action for action in choice.legal if not isinstance(action, ChangeStage | FightOn)]
        return [action for action in actions if not (isinstance(action, Door) and action.fled)]

    @cache
    def value(game):
        asked = crawl.pending(game)
        if isinstance(asked, Ending):
            return Fraction(asked.won)
        if isinstance(asked, Roll):
            return sum(ways * after(game, faces) for faces, ways in asked.reading.ways(asked.dice)) / 6
        if crawl.room(game).role is Role.BOSS:
            return solver(crawl.room(game)).best(game.state)
        return max((after(game, action) for action in options(asked)), default=Fraction(0))

    best = defaultdict(Fraction)
    for action in options(played.asking):
        best[action.verb] = max(best[action.verb], after(CrawlState(played.state, played.progress), action))
    return best


def down(calling):
    return hero(calling, hp=0)


SPENT_MAGE = hero("mage", reserve=0)
SPENT_PRIEST = hero("priest", regenerate=0)


@pytest.mark.parametrize(
    ("verb", "state", "room", "pool"),
    [
        ("melee", party("barbarian", "thief"), home_of("goblin-band"), 0),
        ("magic-missile", party("mage"), home_of("spring-jack"), 3),
        ("weakness", party("barbarian", SPENT_MAGE), home_of("old-wyrm"), 2),
        ("turn-undead", party(SPENT_PRIEST), home_of("bone-abbot"), 0),
        ("regenerate", party("priest", down("barbarian")), home_of("old-wyrm"), 0),
        ("potion", party("thief", down("barbarian"), potions=1), home_of("old-wyrm"), 0),
        ("cloud-of-smoke", party("barbarian", SPENT_MAGE), home_of("brass-hound"), 2),
        ("flee", party("barbarian", "thief"), home_of("stone-porter"), 0),
        ("pray", party(SPENT_PRIEST, "thief", down("barbarian")), quiet(Role.SHRINE), 0),
        ("spy", party("barbarian", "thief"), quiet(Role.CAMP), 0),
        ("open-cache", party("barbarian", "thief", "thief"), quiet(Role.CACHE), 0),
        ("bait", party("thief", "thief", "thief", "barbarian"), quiet(Role.HAZARD), 0),
        ("trap", party("thief"), quiet(Role.HAZARD), 0),
        ("parley", party("thief", "barbarian"), quiet(Role.PARLEY, kin="folk"), 0),
        ("buy-potion", party("barbarian", hero("mage", reserve=2)), quiet(Role.PEDLAR), 1),
        ("leave", party("barbarian"), quiet(Role.CACHE), 0),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_is_the_best_move_by_exact_odds(verb, state, room, pool):
    chances = chances_of_winning(entered(state, room, pool))
    assert chances.pop(verb) > max(chances.values()) * (1 + MARGIN)


def test_scouting_is_the_best_move_where_like_doors_lead_to_unlike_rooms():
    def wins(*, fight_first):
        game = walk(party("barbarian", "thief", potions=1), Role.CAMP)
        ahead = [evolve(home_of("empty-armour"), exits=(7,)), quiet(Role.PEDLAR, exits=(7,))]
        if not fight_first:
            ahead.reverse()
        rooms = [*game.crawl.dungeon.rooms[:2], quiet(Role.SHRINE), *(quiet(Role.SHRINE, exits=(to,)) for to in (5, 6))]
        rooms = [rooms[0], evolve(rooms[1], exits=(3, 4)), *rooms[2:], *ahead, home_of("old-wyrm")]
        rooms = tuple(evolve(room, id=index) for index, room in enumerate(rooms))
        game.crawl = evolve(game.crawl, dungeon=evolve(game.crawl.dungeon, rooms=rooms))
        here = Position(game.enter().ruleset_info, game.crawl, CrawlState(game.state, game.progress))
        return {action.verb: here.sampled(action, range(150), whole_crawl=True) for action in game.asking.legal}

    left, right = wins(fight_first=True), wins(fight_first=False)
    scout, leave = (left[verb] + right[verb] for verb in ("scout", "leave"))
    assert scout.chance - scout.margin > leave.chance + leave.margin
