"""Plain heroes and foes: every stat 7, no armour, and light enough, so that each test brings its own numbers."""

from attrs import evolve

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.crawler.book import Band, Monster
from dungeon_tui.rules.crawler.state import Foe, Hero, House, State
from dungeon_tui.rules.crawler.written.rounds import Appear
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.shipped import content
from tests.bench import Bench, Walk, unsaved

CRAWLER = find_ruleset("crawler")
BOOK = content.book(CRAWLER)
DUMMY = Monster(name="Dummy", hp=1, dexterity=7, hit=0, damage=Dice(1, 6))
HIT, MISS = (6, 6), (1, 1)


def hero(calling, *weapons, hp=20, mana=20, adrenaline=9, **changes):
    casts = calling in ("cleric", "mage")
    mana, adrenaline = (mana, 0) if casts else (0, adrenaline)
    plain = {"name": calling.title(), "strength": 7, "dexterity": 7, "proficiency": 7, "intelligence": 7}
    pools = {"hp": hp, "mana": mana, "adrenaline": adrenaline}
    full = {f"full_{pool}": value for pool, value in pools.items()}
    return Hero(calling=calling, weapons=weapons, **plain | pools | full | changes)


def foe(name="Grok", hp=30, damage="d6", **changes):
    return Foe(name=name, hp=hp, damage=Dice.parse(damage), **{"full_hp": hp, "dexterity": 7, "hit": 0} | changes)


def party(*heroes, torches=(5, 5, 5), potions=0, gold=0, **house):
    return State(house=House(**house), heroes=heroes, torches=torches, potions=potions, gold=gold)


def bench(state):
    return Bench("crawler", state)


def fight(state, *foes):
    played = bench(party(state) if isinstance(state, Hero) else state)
    for one in foes or [foe()]:
        played.do(Appear(one))
    return played


def walk(state, role=Role.FIGHT, foes=("dummy",), coming=(), book=BOOK, **room):
    """A crawl whose every fight is with these foes. A dummy has 1 HP, Dexterity 7 and a plain d6."""
    known = {"dummy": DUMMY, "stalker": evolve(DUMMY, name="Stalker", hunts="weakest")} | book.foes
    bands = {
        str(danger): Band(kin="", danger=danger, boss=not danger, foes=foes, reinforcements=coming)
        for danger in range(4)
    }
    return Walk("crawler", state, role, evolve(book, foes=known, bands=bands), **room)


def board(game):
    return game.ruleset.board(game.book, game.state, game.progress.stage)


def hps(played):
    return [one.hp for one in played.state.heroes]


def foe_hps(played):
    return [one.hp for one in played.state.foes]


def first(played):
    return played.state.heroes[0]


def answer(played, key, *faces):
    """Take the option of a waiting offer whose key starts with these words."""
    return played.do(next(one for one in played.asking.legal if f"{one.key} ".startswith(f"{key} ")), *faces)


def crawler_fight(*rows, **heroes):
    """A session in which the ready party faces a goblin in each of these rows."""
    room = Walk(
        "crawler", unsaved(find_ruleset("crawler"), "a").game.state.with_every_hero(**heroes), Role.CAMP
    ).enter()
    for at, row in enumerate(rows):
        foe = evolve(Foe.from_book(room.book, "goblin"), name=f"Goblin {at}", row=row, hp=20 + at, full_hp=30)
        room.state = evolve(room.state, foes=(*room.state.foes, foe), round=1)
    return room.session()
