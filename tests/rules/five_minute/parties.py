"""Parties, fights and rooms for tests of Five-Minute Party."""

from attrs import evolve

from dungeon_tui.rules.core.carried import Carried
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.five_minute.state import Foe, Hero, House, State
from dungeon_tui.rules.five_minute.written.rounds import Appear
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.shipped import content
from tests.bench import Bench, Walk

BOOK = content.book(find_ruleset("five-minute"))
UNHURRIED = evolve(BOOK, rooms=evolve(BOOK.rooms, brisk=False))
FOUR = "barbarian", "thief", "priest", "mage"  # Fight 5, 4, 4 and 3; Save 3, 4, 3 and 3


def hero(calling, **changes):
    return evolve(Hero.from_book(BOOK, calling, calling.title()), **changes)


def party(*members, potions=0, **house):
    """Each member is a hero, or the name of a class."""
    heroes = tuple(hero(member) if isinstance(member, str) else member for member in members)
    return State(house=House(**house), heroes=heroes, order=tuple(range(len(heroes))), potions=potions)


def bench(state):
    return Bench("five-minute", state)


def fight(state, kind="goblin-squad", **changes):
    foe = evolve(Foe.from_book(BOOK, kind), **changes)
    return bench(state).do(Appear(evolve(foe, full_hp=foe.hp)))


def walk(state, role, **room):
    return Walk("five-minute", state, role, **room)


def room_of(role, kin, name="", **more):
    return Room(id=1, depth=1, lane=0, role=role, name=name, text="", kin=kin, **more)


def only(kind, *, brisk=False, **changes):
    """A book in which every room and the boss's too hold this foe. Unless it is `brisk`, every move is asked for."""
    foe = evolve(BOOK.foes[kind], **changes)
    by_danger = {f"{kind}-{danger}": evolve(foe, danger=danger, boss=False) for danger in (1, 2, 3)}
    return evolve(BOOK if brisk else UNHURRIED, foes=by_danger | {"boss": evolve(foe, boss=True)})


def hps(played):
    return [member.hp for member in played.state.heroes]


def marked(played):
    return [held.bearer for held in played.state.carried.statuses if held.status == "marked"]


def pool_rolls(state, face):
    """The faces that entering a room asks for, if every mage rolls the same."""
    return [face for member in state.heroes if member.calling == "mage"]


def lair(state, role=Role.BOSS, feature="", pool=1, **foe):
    """A fight with Defense 1, Save 3 and 9 HP, unless `foe` says otherwise."""
    book = only("goblin-squad", **{"hp": 9} | foe)
    return walk(state, role, book=book, feature=feature).enter(*pool_rolls(state, pool))


def holding(state, *relics, **more):
    return evolve(state, carried=Carried(relics=relics, **more))


def first_fight(leader="Bram"):
    """A session in a fight with a Cold Spot (Defense 1, Save 1, 1 HP), with a pool of 4. The next die is a 5."""
    names = {"barbarian": leader, "mage": "Mira", "priest": "Oda", "thief": "Tam"}
    state = party(*(hero(calling, name=name) for calling, name in names.items()), potions=2)
    cold_spot = evolve(BOOK.foes["cold-spot"], defense=1, save=1, hp=1, danger=1, trait="")
    book = evolve(UNHURRIED, foes={"cold-spot": cold_spot, "boss": evolve(cold_spot, boss=True)})
    session = walk(state, Role.FIGHT, book=book).session()
    session.choose(session.pending.default)
    return session


def small_fight(state, feature="", **foe):
    """A fight with a Goblin Squad that has been changed as `foe` says. Every mage has a pool of 2."""
    return walk(state, Role.FIGHT, book=only("goblin-squad", **foe), feature=feature).enter(*pool_rolls(state, 2))
