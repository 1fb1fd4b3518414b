"""No dead option: for each, a place in the shipped dungeon where it is the best move, by exact search.

A lone hero by a short candle keeps the search small. The aim is to leave the last room alive, and the bot has no say.
"""

import re
from functools import cache

import pytest
from attrs import evolve

from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room
from dungeon_tui.rules.core.progress import Progress, Stage
from dungeon_tui.rules.core.steps import Ending, Roll
from dungeon_tui.rules.might_mind_music import RULESET
from dungeon_tui.rules.might_mind_music.book import STATS
from dungeon_tui.rules.might_mind_music.crawl.encounters import foes_for
from dungeon_tui.rules.might_mind_music.state import Foe, Points
from tests.rules.might_mind_music.parties import BOOK, READY, H, T, party

BARRIUS, SEFA, ODO = READY.heroes
BLEEDING = 3


def lot(*picks):
    """A room's lot that draws these in turn. Each is a thing with what it is drawn from, or None for anything."""
    number = 0
    for pick in reversed(picks):
        number *= 97
        while pick and pick[1][number % len(pick[1])] != pick[0]:
            number += 1
    return number


def room(role, **more):
    return Room(id=0, depth=0, lane=0, role=role, name="", text="", **more)


def fight(*foes):
    band = next(band for band in BOOK.bands if band.foes[: len(foes)] == foes)
    place = room(Role.BOSS if band.boss else Role.FIGHT, kin=band.kin, danger=band.danger)
    candidates = (evolve(place, lot=number) for number in range(9))
    return next(candidate for candidate in candidates if foes_for(BOOK, candidate) == band.foes)


def hazard(stat):
    return room(Role.HAZARD, lot=lot(None, (stat, STATS)))


def stocked(role, scroll, ware="shield"):
    return room(role, lot=lot(None, (True, (True, False)), (scroll, BOOK.rooms.scrolls), (ware, BOOK.rooms.wares)))


def alone(hero, *left, rung=BLEEDING, candle=2, **more):
    return party(evolve(hero, left=Points(*left), rung=rung), candle=candle, **more)


def at_the_fork(state, *depths):
    """Each depth is a room, or a list of them to choose from."""
    rooms = [room(Role.ENTRANCE)]
    previous = (0,)
    for depth, doors in enumerate(depths, start=1):
        doors = doors if isinstance(doors, list) else [doors]
        numbers = tuple(range(len(rooms), len(rooms) + len(doors)))
        rooms = [evolve(old, exits=numbers) if old.id in previous else old for old in rooms]
        rooms += [evolve(new, id=number, depth=depth) for number, new in zip(numbers, doors, strict=True)]
        previous = numbers
    return Crawl(RULESET, BOOK, Dungeon("crypt", "", tuple(rooms))), CrawlState(state, Progress(Stage.FORK))


def after(crawl, game, key, *throws):
    action = next(action for action in crawl.pending(game).legal if action.key == key)
    for answer in (action, *throws):
        game, _ = crawl.advance(game, answer)
    return crawl, game


def within(state, *depths):
    return after(*at_the_fork(state, *depths), "door 1")


def last_blow(state, boss, *, talked=True, rung=1):
    """The boss's company is dead."""
    crawl, _ = at_the_fork(state, fight(boss))
    state = evolve(state, foes=(evolve(Foe.from_kind(BOOK, boss), rung=rung),), round=1, talked=talked, entered=(1,))
    return crawl, CrawlState(state, Progress(Stage.ROOM, room=1))


def struck(state, boss):
    """The hero missed the boss, who did not miss."""
    return after(*last_blow(state, boss), "attack 0 0", (T,), (H, H, H), (T,))


def last_to_act(state, ally, boss):
    state = state.with_party((*state.heroes, evolve(ally, acted=True)))
    return last_blow(state, boss)


def chances(crawl, start):
    """Each option's chance of success, with the best play after it."""

    @cache
    def chance(game):
        if len(game.progress.route) > crawl.dungeon.rooms[-1].depth and not game.steps:
            return float(bool(game.state.standing))
        asked = crawl.pending(game)
        if isinstance(asked, Ending):
            return 0
        if isinstance(asked, Roll):
            ways = asked.reading.ways(asked.dice)
            return sum(count * chance(crawl.advance(game, faces)[0]) for faces, count in ways) / 2**asked.dice.count
        return max(options(game).values())

    def options(game):
        # Fight on is only a short way to give the same attacks, and Formation would go round in circles.
        legal = (action for action in crawl.pending(game).legal if action.key not in ("fight-on", "to formation"))
        return {action.key: chance(crawl.advance(game, action)[0]) for action in legal}

    return options(start)


CAMP = room(Role.CAMP)
HELD = ("cofed", "chihuaman")
BEST_IN = {
    "attack 0 0$": lambda: last_blow(alone(evolve(SEFA, spells=()), 1, rung=2), "pale-abbess", rung=0),
    "attack 0 0 sure": lambda: last_blow(alone(ODO, 1, candle=0, gloom=1), "landlord"),
    "attack 0 0 for mind": lambda: last_blow(alone(SEFA, 0, 1, candle=0, gloom=1), "landlord"),
    "brave 0 sure": lambda: within(alone(BARRIUS, 2), hazard("might")),
    "brave 0 for rope": lambda: within(alone(SEFA), hazard("might")),
    "cast 0 hex": lambda: last_blow(alone(SEFA, 1, 1, candle=1), "chairman"),
    "cast 0 anthem": lambda: last_blow(alone(ODO, 0, 0, 2, candle=1), "chairman"),
    "read-scroll 0 hex": lambda: last_blow(alone(ODO, 1, candle=1, scrolls=("hex",)), "chairman"),
    "read-scroll 0 anthem": lambda: last_blow(alone(SEFA, 0, scrolls=("anthem",)), "chairman"),
    "read-scroll 0 mend": lambda: within(alone(ODO, scrolls=("mend",)), hazard("might")),
    "read-scroll 0 bless": lambda: within(alone(ODO, scrolls=("bless",)), hazard("might")),
    "read-scroll 0 blink": lambda: within(alone(SEFA, 1, scrolls=("blink",)), [fight(*HELD), CAMP]),
    "flee": lambda: within(alone(BARRIUS, 0, 1), [fight("rattler", "mourner"), CAMP]),
    "sneak-by": lambda: within(alone(SEFA, 0, 1), fight("cutpurse", "chihuaman")),
    "talk-down": lambda: within(alone(BARRIUS, 0, 0, 1, candle=1 + BOOK.wax.talk), fight(*HELD)),
    "unnerve": lambda: last_blow(alone(evolve(ODO, spells=()), 1, 0, 1), "chairman", talked=False),
    "sacrifice-to-defend": lambda: struck(alone(BARRIUS, 1, 1, 1), "chairman"),
    "brace": lambda: last_to_act(alone(SEFA, candle=1), evolve(ODO, left=Points(1), rung=BLEEDING), "chairman"),
    "take-blow": lambda: struck(alone(ODO, 1, rung=1, candle=1), "precentor"),
    "rest-by-candle": lambda: at_the_fork(alone(ODO, candle=1 + BOOK.wax.rest), hazard("might")),
    "camp": lambda: within(alone(ODO, candle=4), CAMP, hazard("might")),
    "pray": lambda: within(alone(ODO, candle=4), room(Role.SHRINE), hazard("might")),
    "parley": lambda: within(alone(ODO, 0, 0, 1, candle=1, gloom=1), room(Role.PARLEY), CAMP),
    "open-cache": lambda: within(alone(ODO, 0, 1), stocked(Role.CACHE, "bless"), hazard("might")),
    "buy-scroll": lambda: within(alone(ODO), stocked(Role.PEDLAR, "bless"), hazard("might")),
    "take 0 shield": lambda: within(alone(evolve(SEFA, spells=()), 1), stocked(Role.PEDLAR, "blink"), fight(*HELD)),
}


@pytest.mark.parametrize("option", BEST_IN)
def test_it_is_the_best_move_somewhere(option):
    found = chances(*BEST_IN[option]())
    best = max(chance for key, chance in found.items() if re.match(option, key))
    assert best > 1.1 * max(chance for key, chance in found.items() if not re.match(option, key)), found
