"""The card menu's entries for harm, healing, names, belongings and saved parties."""

from collections.abc import Iterator

from dungeon_tui.play.table.menus.menu_items import CardMenuItem, numbered
from dungeon_tui.play.table.saved_parties import saved_parties
from dungeon_tui.play.table.sheets import belongings
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax import belonging_words
from dungeon_tui.play.table.syntax.words import quoted, quoted_first
from dungeon_tui.rules.core.table_rules import PARTY, Side, Who


def sheet_item(snapshot: TableSnapshot, who: Who) -> CardMenuItem:
    label = "Hurt, heal, carry…" if who.side is Side.HERO else "Hurt, heal, rename…"
    return CardMenuItem("/", label, more=tuple(_sheet_items(snapshot, who)))


def saved_party_items(snapshot: TableSnapshot) -> list[CardMenuItem]:
    found = [CardMenuItem("", party.name, f"load {party.name}") for party in saved_parties(snapshot.ruleset_info)]
    return [CardMenuItem("s", "A saved party…", more=numbered(found))] if found else []


def _sheet_items(snapshot: TableSnapshot, who: Who) -> Iterator[CardMenuItem]:
    name, side = quoted(snapshot.name(who)), "party" if who.side is Side.HERO else "foes"
    amount = f"Type how much {snapshot.table_rules.vital}, as a number or dice, then Enter. More names may come first."
    yield CardMenuItem("h", "Hurt…", f"hurt {name} ", prompt=amount)
    yield CardMenuItem("e", "Heal…", f"heal {name} ", prompt=amount)
    yield CardMenuItem("a", f"Hurt all the {side}…", f"hurt {side} ", prompt=amount)
    yield CardMenuItem("l", f"Heal all the {side}…", f"heal {side} ", prompt=amount)
    yield CardMenuItem("n", "Rename…", f"set {name} name= ", prompt="Type the new name, then Enter.")
    if who.side is not Side.HERO:
        return
    what = "Type what it is, then Enter: a rope, or 3 candles."
    yield CardMenuItem("g", "Add a belonging…", f"give {name} ", prompt=what)
    yield CardMenuItem("t", "Add one for the party…", "give party ", prompt=what)
    for key, label, owner in (("b", "Belongings…", who), ("p", "The party's belongings…", PARTY)):
        if things := [_thing_item(snapshot, owner, held) for held in belongings.carried_by(snapshot, owner)]:
            yield CardMenuItem(key, label, more=numbered(things))


def _thing_item(snapshot: TableSnapshot, owner: Who, held: belongings.Holding) -> CardMenuItem:
    name, thing = quoted_first(snapshot.name(owner)), held.thing
    words = quoted(thing.text)
    whole = f"{thing.count} {words}" if thing.count > 1 else words
    use = "Light one" if belongings.is_a_light(snapshot, thing) else "Use one up"
    items = [] if held.field else [CardMenuItem("u", use, f"{name} use 1 {words}")]
    items.append(CardMenuItem("d", "Drop", f"{name} drop {whole}"))
    if owner != PARTY or not held.field:
        takers = (one for one in (*snapshot.everyone.values(), PARTY) if one.side is not Side.FOE and one != owner)
        for taker in map(snapshot.name, takers):
            label = "Give to the party" if taker == "party" else f"Give to {taker}"
            items.append(CardMenuItem("", label, f"{name} give {quoted(taker)} {whole}"))
    return CardMenuItem("", f"{belonging_words.label(thing)}…", more=numbered(items))
