"""The menu of a card, or of the roll or offer that waits, with what is needed now on top."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from dungeon_tui.play.table.commands import line_for, possible_arguments
from dungeon_tui.play.table.menus.dungeon_menu import room_items
from dungeon_tui.play.table.menus.foe_menu import barred_if_too_many, fight_items, preparing_items, staged_items
from dungeon_tui.play.table.menus.menu_items import CardMenuItem, numbered
from dungeon_tui.play.table.menus.record_menu import RECORDS
from dungeon_tui.play.table.menus.roll_menu import ready_rolls
from dungeon_tui.play.table.menus.sheet_menu import saved_party_items, sheet_item
from dungeon_tui.play.table.offers import offered_moves
from dungeon_tui.play.table.snapshot import PartyStatus, TableSnapshot, card_id
from dungeon_tui.play.table.syntax.words import quoted
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.house_rules import relics_are_on
from dungeon_tui.rules.core.names import name_key
from dungeon_tui.rules.core.steps import Choice, Roll
from dungeon_tui.rules.core.table_rules import PARTY, MoveArguments, Side, TableMove, Who
from dungeon_tui.rules.core.wording import upper_first

QUIT = CardMenuItem("q", "Quit", "quit")
HEADS, TAILS = CardMenuItem("←", "Heads", "h"), CardMenuItem("→", "Tails", "t")
_CANCEL = CardMenuItem("", "Cancel the action", "undo")


def menu_items(table: Table, who: Who | None) -> list[CardMenuItem]:
    """While a roll or an offer waits, no entry has a letter for its key, so that words can still be typed."""
    snapshot = table.snapshot
    asked = table.asking
    if isinstance(asked, Roll):
        return [*_roll_items(table), CardMenuItem("*", "Let the app roll", "roll"), _CANCEL]
    if asked:
        taken = (evolve(_move_item(snapshot, hero, move), key="") for hero, move in offered_moves(snapshot))
        return [CardMenuItem("0", "Decline", "pass"), *numbered(_legal_first(taken)), _CANCEL]
    return [*_by_the_moment(snapshot, who), *_table_items(snapshot)]


def _by_the_moment(snapshot: TableSnapshot, who: Who | None) -> list[CardMenuItem]:
    """What is needed now comes first. Only the order changes, so a key always means the same."""
    fight, rooms, joining = (
        [*fight_items(snapshot)],
        [*room_items(snapshot), *_rest_items(snapshot)],
        _joining_items(snapshot),
    )
    if who and who.side is Side.FOE and who.index >= len(snapshot.state.foes):
        staged = staged_items(snapshot, snapshot.with_staged.name(who))
        return [*fight, *staged, *_round_items(snapshot), *rooms, *joining]
    moves, sheet = ([*_move_items(snapshot, who)], [*_sheet_items(snapshot, who)]) if who else ([], [])
    if snapshot.round and snapshot.dungeon and snapshot.status is PartyStatus.DEFEATED:
        return [*rooms, *moves, *_round_items(snapshot), *fight, *sheet, *joining]
    if snapshot.round:
        return [*moves, *_round_items(snapshot), *fight, *sheet, *joining, *rooms]
    if not snapshot.state.heroes:
        return [*joining, *fight, *rooms, *moves, *sheet]
    if snapshot.dungeon:
        return [*fight, *rooms, *moves, *sheet, *joining]
    return [*fight, *moves, *rooms, *joining, *sheet]


def offered_card(table: Table) -> str:
    """The card of the hero who must answer the waiting offer, if there is one."""
    snapshot = table.snapshot
    asked = table.asking
    if not isinstance(asked, Choice):
        return ""
    who = next((who for who, _ in offered_moves(snapshot) if who != PARTY), None)
    return card_id(who) if who else asked.actions[-1].caption(snapshot.book, snapshot.state).page


def takes_a_total(table: Table) -> bool:
    """Whether the waiting roll is of several dice, none of which has been given yet."""
    asked = table.asking
    begun = table.pending_action and table.pending_action.held
    return isinstance(asked, Roll) and asked.dice.count > 1 and not begun and not table.asks_for_coins


def _roll_items(table: Table) -> Iterator[CardMenuItem]:
    # The first entry records nothing, so a spare Enter does no harm.
    if table.asks_for_coins:
        yield CardMenuItem(":", "Type the coins…", ": ", prompt="Type h or t for each coin, then Enter.")
        yield from (HEADS, TAILS)
    else:
        yield CardMenuItem(":", "Type the faces…", ": ", prompt="Type a number for each die, then Enter.")
    if takes_a_total(table):
        yield CardMenuItem("=", "Type the total…", "= ", prompt="Type the sum of the faces, with no bonus, then Enter.")


def _legal_first(found: Iterable[CardMenuItem]) -> list[CardMenuItem]:
    return sorted(found, key=lambda item: bool(item.barred))


def _label(snapshot: TableSnapshot, who: Who, move: TableMove) -> str:
    if move.label:
        return move.label
    verb, _, thing = move.words.partition(" ")
    # An item keeps its verb, or "Sword" would read as an attack.
    named_alone = verb == "cast" or (verb == "use" and thing not in snapshot.sheet(who).get("items", ()))
    label = (thing if named_alone else move.words).replace("-", " ")
    return upper_first(label)


def _move_item(snapshot: TableSnapshot, who: Who, move: TableMove, weapon: str = "") -> CardMenuItem:
    """A move with one legal target is a single key. With several, it opens a list of them."""
    label = weapon.replace("-", " ").capitalize() or _label(snapshot, who, move)
    items = _legal_first(
        _item_for_arguments(snapshot, who, move, evolve(arguments, weapon=weapon))
        for arguments in possible_arguments(snapshot, who, move)
    )
    if not items:
        return CardMenuItem(move.key, label, barred=f"there is no {move.at}")
    first = items[0]
    if len(items) > 1 and not items[1].barred:
        return CardMenuItem(move.key, f"{label}…", more=numbered(_with_the_typed_form(snapshot, who, move, items)))
    if not first.barred:
        label = f"{label} {first.label}".strip()
    return CardMenuItem(move.key, label, first.line, numbered(items) if len(items) > 1 else (), first.barred)


def _item_for_arguments(snapshot: TableSnapshot, who: Who, move: TableMove, arguments: MoveArguments) -> CardMenuItem:
    label = arguments.choice
    if move.at:
        label = snapshot.name(Who(move.at, arguments.target))
    elif move.counted:
        label = str(arguments.number)
    barred = move.make(arguments).objection(snapshot.book, snapshot.state)
    return CardMenuItem("", label, line_for(snapshot, who, move, arguments), barred=barred)


def _with_the_typed_form(
    snapshot: TableSnapshot, who: Who, move: TableMove, items: list[CardMenuItem]
) -> list[CardMenuItem]:
    """Add an entry for typing, since a list cannot hold every order of targets or every number."""
    if move.many:
        begun = line_for(snapshot, who, move, MoveArguments())
        several = CardMenuItem(
            "s", "Several, in order…", f"{begun} ", prompt="Name them in order, then Enter. Tab completes."
        )
        return [*(evolve(item, label=f"{item.label} first") for item in items), several]
    if move.counted and not items[-1].barred:
        return [*items, CardMenuItem("0", "More…", f"{move.words} ", prompt="Type how many, then Enter.")]
    return items


def _weapon_item(snapshot: TableSnapshot, who: Who, move: TableMove) -> CardMenuItem | None:
    """What the hero carries or could use now, if the weapon makes any difference to the move."""
    candidates = possible_arguments(snapshot, who, move)
    if not candidates or len({move.make(evolve(candidates[0], weapon=weapon)) for weapon in move.weapons}) < 2:
        return None
    carried = snapshot.sheet(who).get("weapons", ())
    armed = {weapon: evolve(_move_item(snapshot, who, move, weapon), key="") for weapon in move.weapons}
    listed = _legal_first(item for weapon, item in armed.items() if weapon in carried or not item.barred)
    if not listed:
        return None
    label = f"{_label(snapshot, who, move)} with…"
    return CardMenuItem("v" if move.key else "", label, more=numbered(listed), barred=listed[0].barred)


def _move_items(snapshot: TableSnapshot, who: Who) -> Iterator[CardMenuItem]:
    known = [move for move in snapshot.moves(who) if move.known]
    for move, item in zip(known, numbered(_move_item(snapshot, who, move) for move in known), strict=True):
        yield item
        if weapons := _weapon_item(snapshot, who, move):
            yield weapons
    for move in snapshot.moves(PARTY):
        if move.words == "pool" and not (pool := _move_item(snapshot, PARTY, move)).barred:
            yield evolve(pool, key="l", label="Roll the missing pool")


def _sheet_items(snapshot: TableSnapshot, who: Who) -> Iterator[CardMenuItem]:
    name, vital = quoted(snapshot.name(who)), snapshot.table_rules.vital
    yield CardMenuItem("-", f"Lose 1 {vital}", f"set {name} {vital}-=1")
    yield CardMenuItem("+", f"Gain 1 {vital}", f"set {name} {vital}+=1")
    yield sheet_item(snapshot, who)
    yield _edit_item(snapshot, who, "e", "Edit the sheet…")
    lasting = "Type it, then Enter: dazed, or dazed for 2 rounds."
    yield CardMenuItem("c", "Add a condition…", f"condition {name} ", prompt=lasting)
    if theirs := snapshot.clearable(who):
        yield CardMenuItem(
            "k", "Clear…", more=numbered(CardMenuItem("", text, f"clear {name} {quoted(text)}") for text in theirs)
        )
    yield CardMenuItem("x", "Remove", f"remove {name}")


def _settable(snapshot: TableSnapshot, who: Who) -> list[str]:
    fields = snapshot.table_rules.fields_of(snapshot.book, snapshot.state, who)
    return [name for name, field in fields.items() if field.kind != "read-only"]


def _edit_item(snapshot: TableSnapshot, who: Who, key: str, label: str) -> CardMenuItem:
    prompt = f"Type field=value, then Enter: {', '.join(_settable(snapshot, who))}."
    return CardMenuItem(key, label, f"set {quoted(snapshot.name(who))} ", prompt=prompt)


def _round_items(snapshot: TableSnapshot) -> Iterator[CardMenuItem]:
    if snapshot.round and any(move.words == "foes" for move in snapshot.moves(PARTY)):
        yield CardMenuItem("n", "The foes' turn", "foes")
    elif snapshot.round:
        yield CardMenuItem("n", "Next round", "round")


def _rest_items(snapshot: TableSnapshot) -> Iterator[CardMenuItem]:
    for move in snapshot.moves(PARTY):
        if move.words == "rest" and not snapshot.round:
            yield evolve(_move_item(snapshot, PARTY, move), key="i")


def _joining_items(snapshot: TableSnapshot) -> Iterator[CardMenuItem]:
    table_rules, book = snapshot.table_rules, snapshot.book
    classes = (
        CardMenuItem("", kind.title(), _join_line(snapshot, Side.HERO, kind))
        for kind in table_rules.kinds(book, Side.HERO)
    )
    load = CardMenuItem("l", "Load a file…", "load ", prompt="Type the name of a saved party's file, then Enter.")
    party = CardMenuItem("r", "The ready party", "ready"), CardMenuItem("b", "Build a party…", "build"), load
    heroes = CardMenuItem("h", "Add heroes…", more=(*party, *saved_party_items(snapshot), *numbered(classes)))
    yield barred_if_too_many(heroes, len(snapshot.state.heroes) + 1)
    kinds = (CardMenuItem("", kind, _join_line(snapshot, Side.FOE, kind)) for kind in table_rules.kinds(book, Side.FOE))
    made_up = CardMenuItem("m", "Make one up…", "foe ", prompt="Type its name, then Enter.")
    made_up, *known = (barred_if_too_many(item, len(snapshot.state.foes) + 1) for item in (made_up, *numbered(kinds)))
    yield CardMenuItem("o", "Add or stage a foe…", more=(made_up, *preparing_items(snapshot), *known))


def _table_items(snapshot: TableSnapshot) -> Iterator[CardMenuItem]:
    yield _free_roll_item(snapshot)
    if _settable(snapshot, PARTY):
        yield _edit_item(snapshot, PARTY, "g", "Edit the supplies…")
    if snapshot.book.relics and relics_are_on(snapshot.state.house):
        yield CardMenuItem("j", "Relics…", more=numbered(_relic_items(snapshot)))
    yield RECORDS
    yield from (CardMenuItem("u", "Undo", "undo"), CardMenuItem("y", "Redo", "redo"), CardMenuItem("w", "Why?", "why"))
    yield from (CardMenuItem("d", "Switch who rolls", "dice"), CardMenuItem("?", "Help", "help"), QUIT)


def _free_roll_item(snapshot: TableSnapshot) -> CardMenuItem:
    dice = CardMenuItem("d", "Any dice…", "roll ", prompt="Type the dice, then Enter: 2d6+1, or 6x4d6kh3.")
    named = CardMenuItem("t", "Any table…", "roll on ", prompt="Type its name, then Enter. Tab completes.")
    odds = CardMenuItem("o", "The odds…", "odds ", prompt="Type dice, such as 2d6>=7, or on TABLE. Then Enter.")
    ready = numbered(CardMenuItem("", label, line) for label, line in ready_rolls(snapshot))
    return CardMenuItem("*", "Roll dice or on a table…", more=(dice, named, *ready, odds))


def _relic_items(snapshot: TableSnapshot) -> Iterator[CardMenuItem]:
    relics, held = snapshot.book.relics, snapshot.state.carried.relics
    for relic in held:
        yield CardMenuItem("", f"Put down {relics[relic].name}", f"set party relics-={quoted(relic)}")
    for relic in sorted(relics.keys() - set(held), key=lambda relic: relics[relic].name):
        yield CardMenuItem("", f"Take {relics[relic].name}", f"set party relics+={quoted(relic)}")


def _join_line(snapshot: TableSnapshot, side: Side, kind: str) -> str:
    """The line that adds a hero or foe named after their kind, with a number if that name is taken."""
    name = kind.title()
    taken = name_key(name) in map(name_key, snapshot.everyone)
    return f"{side} {name} x1" if taken else f"{side} {name}"
