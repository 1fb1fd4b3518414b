"""Small parties, plain foes, and the fights and rooms to try them in."""

from attrs import evolve

from dungeon_tui.rules.core.carried import Carried
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.might_mind_music.book import Band, Npc
from dungeon_tui.rules.might_mind_music.crawl.party import ready_party
from dungeon_tui.rules.might_mind_music.state import Foe, Hero, House, Points, State
from dungeon_tui.rules.might_mind_music.written.npcs import Appear
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.shipped import content
from tests.bench import Bench, Walk

BOOK = content.book(find_ruleset("mmm"))
READY = ready_party(BOOK, House())
WAX = BOOK.wax
INSIDE = WAX.full - WAX.door
HEX = BOOK.spells["hex"]
T, H = 1, 2


def hero(*points, armed=True, spells=(HEX,), **more):
    return Hero(name="Bram", full=Points(*points), left=Points(*points), armed=armed, spells=spells, **more)


def grok(*abilities, do=1, **more):
    return Foe(name="Grok", do=do, states=3, abilities=abilities, **more)


def party(*heroes, candle=WAX.full, **more):
    order = tuple(range(len(heroes)))
    return State(house=House(), heroes=heroes, order=order, candle=candle, full_candle=WAX.full, **more)


def fight(heroes, *foes, **house):
    """As at a table: no candle and no room."""
    game = Bench("mmm", State(house=House(**house), heroes=tuple(heroes), order=tuple(range(len(heroes)))))
    for foe in foes:
        game.do(Appear(Foe.from_kind(BOOK, foe) if isinstance(foe, str) else foe))
    return game


def before(role, state=READY, foes=("rat",), abilities=(), **room):
    """At the door, in a dungeon whose every band is `foes`. A rat has Do 1 and dies of one wound; an ox has Do 3."""
    rat = Npc(name="Rat", text="", do=1, states=2, abilities=abilities, art="bat")
    kinds = {**BOOK.foes, "rat": rat, "ox": evolve(rat, name="Ox", do=3)}
    bands = (Band(kin="", foes=foes, danger=1), Band(kin="", foes=foes, boss=True))
    return Walk("mmm", state, role, evolve(BOOK, foes=kinds, bands=bands), **room)


def inside(role=Role.FIGHT, state=READY, **more):
    return before(role, state, **more).enter()


def holding(state, *relics, **carried):
    return state.with_carried(Carried(relics=relics, **carried))


def chance(walk, key):
    """The first that the option shows."""
    return next(iter(walk.odds(walk.option(key).action).values()))


def rungs(game):
    return [member.rung for member in game.state.heroes]
