"""Random evenings at a table, in dungeons whose every secret is a word that is found nowhere else.

A seed has two twins, 0 and 1. They differ only in what players never learn: the secrets, a wing of the dungeon that
nobody enters, some hidden doors, the foes that stay staged, and the foes' HP.
"""

import re
from pathlib import Path
from random import Random

import tomli_w

from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.dungeon.on_offer import offers
from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.play.table.menus.card_menu import menu_items
from dungeon_tui.play.table.opening import new_table, table_from_document
from dungeon_tui.play.table.syntax.words import quoted
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.table_rules import Side
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.user import crawl_format

ROOMS = 7
KINDS = "empty", "fight", "fight", "hazard", "cache", "parley", "shrine", "camp", "pedlar", "story"
# Words that no player may ever see start with this. A foe's HP is above 7,000, and stays above 6,000.
NEVER = "qnever"
FOE_HP = re.compile(r"(?<![0-9.])[678][0-9]{3}(?![0-9])")


def adventure(seed, twin):
    random, other = Random(seed), Random(f"{seed}/{twin}")
    rooms = {}
    for number in range(ROOMS):
        kind = random.choice(KINDS) if number else "empty"
        room = {"name": f"qname{number}x", "text": f"qtext{number}x", "secret": f"{NEVER}secret{twin}", "kind": kind}
        if kind == "story":
            gain, loss = {"text": "It gives.", "gives": ["a key"]}, {"text": "It bites.", "harm": 1}
            room["choices"] = [{"label": "Try it", "test": "wits", "success": gain, "failure": loss}]
        rooms[f"qid{number}x"] = room | {"exits": [], "rect": [8 * (number % 4), 8 * (number // 4), 5, 4]}
    for number in range(1, ROOMS):
        door = {"to": f"qid{number}x", "door": f"door {number}"}
        if number > 2 and random.random() < 0.4:
            door |= {"door": f"qhidden{number}x", "hidden": True}
        if number == 2:
            door["needs"] = f"{NEVER}key{twin}"
        rooms[f"qid{random.randrange(number) if number > 2 else 0}x"]["exits"].append(door)
    wing = [f"{NEVER}id{twin}{number}" for number in range(2 + 2 * twin)]
    for number, key in enumerate(wing):
        rooms[key] = {
            "name": f"{NEVER}name{twin}{number}",
            "text": f"{NEVER}text{twin}",
            "kind": "boss" if key == wing[-1] else other.choice(KINDS[:5]),
            "exits": wing[number + 1 : number + 2],
            "rect": [0, -8 * number - 4 - 2 * twin, 5, 3 + 2 * twin],
        }
    rooms["qid0x"]["exits"].append({"to": wing[0], "door": "the last door", "needs": f"{NEVER}key{twin}"})
    rooms[f"{NEVER}vault"] = {"gives": [f"{NEVER}key{twin}"], "rect": [8, -4, 3 + twin, 3]}
    rooms["qid1x"]["exits"].append({"to": f"{NEVER}vault", "door": f"{NEVER}door{twin}", "hidden": True})
    if twin:
        rooms["qid2x"]["exits"].append({"to": wing[1], "door": f"{NEVER}door", "hidden": True})
    if seed % 2:
        rooms = {key: {name: value for name, value in room.items() if name != "rect"} for key, room in rooms.items()}
    return {"format": 1, "adventure": {"title": "The Test", "intro": "You go in."}, "rooms": rooms}


def open_evening(ruleset_info, seed, twin=0):
    path = Path(f"evening-{twin}.toml")
    path.write_text(tomli_w.dumps(adventure(seed, twin)))
    table = new_table(ruleset_info, "evening", content_set=with_adventure(SHIPPED, str(path)), seed="1")
    table.seed = str(seed)
    assert run_line(table, "ready").ok
    return table


def reopened(table):
    path = Path("reopened.toml")
    path.write_text(table.text(), encoding="utf-8")
    return table_from_document(path, crawl_format.read(path))


def _lines_of(items):
    for item in items:
        yield from _lines_of(item.more)
        if item.line and not item.prompt and not item.barred:
            yield item.line


def _foe_numbers(table):
    """A setting for a foe, and one that must be rolled."""
    return ("hp=HP", "hp=d9+HP") if table.snapshot.table_rules.vital == "hp" else ("states=3", "do=d9")


def _opening(table):
    """Every evening starts with one line of each kind that holds a secret, so that none is left to chance."""
    fixed, rolled = _foe_numbers(table)
    return [
        *("!go qid2x", "dice typed", f"stage {NEVER}~a {rolled}", "1", f"set {NEVER}~a name={NEVER}~b"),
        *(f"foe qfoe0x {fixed}", f"ability qfoe0x {NEVER}~", f"set qfoe0x {rolled}", "1", "heal qfoe0x 1", "dice app"),
    ]


class GameMaster:
    """It types any kind of line. In one, `~` stands for the twin's number and `HP` for the twin's own high number.

    One who `keeps_the_wing` shut never finds or opens a way into it.
    """

    def __init__(self, seed, *, keeps_the_wing):
        self.random = Random(seed)
        self.keeps_the_wing = keeps_the_wing
        self.made = 0
        self.opening = None

    def line(self, table):
        if self.opening is None:
            self.opening = _opening(table)
        if self.opening:
            return self.opening.pop(0)
        if table.asking:
            return self._answer(table)
        kinds = [self._move] * (8 if table.snapshot.round else 1) + [self._travel, self._choose] * 2
        return self.random.choice([*kinds, *[self._foes, self._edit, self._aside] * 2, self._history])(table)

    def _answer(self, table):
        if isinstance(table.asking, Choice):
            return self.random.choice(list(_lines_of(menu_items(table, None))))
        is_hp = table.asking.dice.sides == 9
        return "1" if is_hp else self.random.choice(["roll", "roll", "roll", "undo", "secret qnever~ waits"])

    def _move(self, table):
        who = self.random.choice(list(table.snapshot.everyone.values()))
        name = quoted(table.snapshot.name(who))
        moves = [line for line in _lines_of(menu_items(table, who)) if line.startswith(f"{name} ")]
        if self.keeps_the_wing:
            moves = [line for line in moves if "detect" not in line]
        attacks = [line for line in moves if " attack" in line]
        return self.random.choice([*moves, *attacks * 4, "foes", "round"])

    def _travel(self, table):
        room = f"qid{self.random.randrange(ROOMS)}x"
        self.made += 1
        return self.random.choice([f"go {room}", f"!go {room}", f"!go {room}", "go back", f"room Nook {self.made}"])

    def _choose(self, table):
        """Twins number their offers differently, so an offer goes by its label."""
        listed = offers(Position(table.snapshot))
        if self.keeps_the_wing:
            listed = [one for one in listed if NEVER not in one.label and "hidden door" not in one.detail]
        if not listed:
            return "look"
        offer = self.random.choice(listed)
        return " ".join(["choose", quoted(offer.label), *map(quoted, list(offer.heroes)[:1])])

    def _foes(self, table):
        self.made += 1
        hp, rolled = _foe_numbers(table)
        known = [name for name in table.snapshot.staged_names if NEVER not in name]
        shy = [name.replace(f"{NEVER}0", f"{NEVER}~") for name in table.snapshot.staged_names if NEVER in name]
        shy = self.random.choice(shy or ["nobody"])
        return self.random.choice(
            [
                f"stage qfoe{self.made}x {hp}",
                f"stage {NEVER}~f{self.made} {hp}",
                f"stage {NEVER}~f{self.made} {rolled}",
                f"foe qfoe{self.made}x {hp}",
                f"foe qfoe{self.made}x {rolled}",
                *[f"fight {' '.join(map(quoted, known)) or 'nobody'}"] * 4,
                f"set {shy} {hp}",
                f"set {shy} name={NEVER}~g{self.made}",
                f"condition {shy} asleep",
                f"!{shy} attack",
                f"remove {shy}",
            ]
        )

    def _edit(self, table):
        snapshot = table.snapshot
        hero = quoted(self.random.choice(snapshot.table_rules.names(snapshot.state, Side.HERO)))
        foe = quoted(self.random.choice(snapshot.table_rules.names(snapshot.state, Side.FOE) or ["nobody"]))
        has_hp = snapshot.table_rules.vital == "hp"
        self.made += 1
        return self.random.choice(
            [
                *[f"hurt {foe} 9999"] * 3,
                f"hurt {foe} d2",
                f"heal {foe} 2",
                f"set {foe} max_hp=HP hp=HP" if has_hp else f"set {foe} do=2",
                f"set {foe} hp-=d2" if has_hp else f"set {foe} do+=1",
                f"set {foe} name=qfoe{self.made}x",
                f"ability {foe} {NEVER}~ until fight",
                f"ability {foe} {NEVER}~ joins the fight",
                f"clear {foe} {NEVER}",
                f"condition {foe} prone for 2 rounds",
                f"remove {foe}",
                f"hurt {hero} 1",
                *["!heal party 9"] * 2,
                f"condition {hero} wet until room",
                f"give {hero} a turnip",
                f"set party relics+={self.random.choice(list(snapshot.book.relics))}",
                "token +a key",
            ]
        )

    def _aside(self, table):
        secrets = f"secret {NEVER}~", f"secret roll d6+HP [{NEVER}~]", "roll on names", "look", "map", "why"
        return self.random.choice([*secrets, "note All is well.", "roll 2d6: 3 4", "dice"])

    def _history(self, table):
        return self.random.choice(["undo", "undo", "redo", "reopen"])


def play(table, line, twin=0):
    """The table afterwards, and whether it took the line."""
    if line == "reopen":
        return reopened(table), True
    return table, run_line(table, line.replace("~", str(twin)).replace("HP", str(7431 + 1206 * twin))).ok
