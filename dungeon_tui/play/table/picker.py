"""The table without syntax: menus whose every entry stands for a line."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from dungeon_tui.play.table.orders import aims_for, line_for
from dungeon_tui.play.table.reading import replies
from dungeon_tui.play.table.seating import Seating, card_id
from dungeon_tui.play.table.table import Table
from dungeon_tui.play.table.words import quoted
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.names import name_key
from dungeon_tui.rules.core.steps import Choice, Roll
from dungeon_tui.rules.core.tabletop import PARTY, Aim, Move, Side, Who


@frozen
class Way:
    """An entry in a menu. It enters its `line`, or opens the list of `more` if it has no line.

    One with a `prompt` leaves its line to be finished by hand. One with both a line and `more` has at most one
    legal target, and keeps the whole list for a game master who overrules.
    """

    key: str
    label: str
    line: str = ""
    more: tuple["Way", ...] = ()
    barred: str = ""
    prompt: str = ""
    leaves: bool = False  # for the title screen, which the language has no line for

    @property
    def can_be_overruled(self) -> bool:
        return bool(self.barred and self.line) or any(way.can_be_overruled for way in self.more)

    def overruled(self) -> "Way":
        """The same entry with nothing barred."""
        if self.more:
            more = tuple(way.overruled() for way in self.more)
            return evolve(self, line="", barred="", more=more)
        return evolve(self, line=f"!{self.line}", barred="") if self.can_be_overruled else self


QUIT = Way("q", "Quit", "quit")
HEADS, TAILS = Way("←", "Heads", "h"), Way("→", "Tails", "t")
_CANCEL = Way("", "Cancel the action", "undo")


def ways(table: Table, who: Who | None) -> list[Way]:
    """While a roll or an offer waits, no entry has a letter for its key, so that words can still be typed."""
    seating, asked = table.seating, table.asking
    if isinstance(asked, Roll):
        return [*_of_a_roll(table), Way("*", "Let the app roll", "roll"), _CANCEL]
    if asked:
        taken = (evolve(_way(seating, one, move), key="") for one, move in replies(seating))
        return [Way("0", "Decline", "pass"), *_numbered(_legal_first(taken)), _CANCEL]
    return [*(_of_a_card(seating, who) if who else ()), *_of_the_table(seating)]


def offered_card(table: Table) -> str:
    """The card of the hero who must answer the waiting offer, if there is one."""
    seating, asked = table.seating, table.asking
    if not isinstance(asked, Choice):
        return ""
    who = next((who for who, _ in replies(seating) if who != PARTY), None)
    return card_id(who) if who else asked.actions[-1].caption(seating.book, seating.state).page


def takes_a_total(table: Table) -> bool:
    """Whether the waiting roll is of several dice, none of which has been given yet."""
    asked = table.asking
    begun = table.underway and table.underway.held
    return isinstance(asked, Roll) and asked.dice.count > 1 and not begun and not table.seating.ruleset.coins


def _of_a_roll(table: Table) -> Iterator[Way]:
    # The first entry records nothing, so a spare Enter does no harm.
    if table.seating.ruleset.coins:
        yield Way(":", "Type the coins…", ": ", prompt="Type h or t for each coin, then Enter.")
        yield from (HEADS, TAILS)
    else:
        yield Way(":", "Type the faces…", ": ", prompt="Type a number for each die, then Enter.")
    if takes_a_total(table):
        yield Way("=", "Type the total…", "= ", prompt="Type the sum of the faces, with no bonus, then Enter.")


def _numbered(unkeyed: Iterable[Way]) -> tuple[Way, ...]:
    digits = iter("1234567890")
    return tuple(way if way.key else evolve(way, key=next(digits, "")) for way in unkeyed)


def _legal_first(found: Iterable[Way]) -> list[Way]:
    return sorted(found, key=lambda way: bool(way.barred))


def _label(seating: Seating, who: Who, move: Move) -> str:
    verb, _, thing = move.words.partition(" ")
    # An item keeps its verb, or "Sword" would read as an attack.
    named_alone = verb == "cast" or (verb == "use" and thing not in seating.sheet(who).get("items", ()))
    label = (thing if named_alone else move.words).replace("-", " ")
    return label[0].upper() + label[1:]


def _way(seating: Seating, who: Who, move: Move, weapon: str = "") -> Way:
    """A move with one legal target is a single key. With several, it opens a list of them."""
    label = weapon.replace("-", " ").capitalize() or _label(seating, who, move)
    aims = _legal_first(_aimed(seating, who, move, evolve(aim, weapon=weapon)) for aim in aims_for(seating, who, move))
    if not aims:
        return Way(move.key, label, barred=f"there is no {move.at}")
    first = aims[0]
    if len(aims) > 1 and not aims[1].barred:
        return Way(move.key, f"{label}…", more=_numbered(_with_the_typed_form(seating, who, move, aims)))
    if not first.barred:
        label = f"{label} {first.label}".strip()
    return Way(move.key, label, first.line, _numbered(aims) if len(aims) > 1 else (), first.barred)


def _aimed(seating: Seating, who: Who, move: Move, aim: Aim) -> Way:
    label = aim.choice
    if move.at:
        label = seating.name(Who(move.at, aim.target))
    elif move.counted:
        label = str(aim.number)
    barred = move.make(aim).objection(seating.book, seating.state)
    return Way("", label, line_for(seating, who, move, aim), barred=barred)


def _with_the_typed_form(seating: Seating, who: Who, move: Move, aims: list[Way]) -> list[Way]:
    """A list cannot hold every order of targets, or every number."""
    if move.many:
        begun = line_for(seating, who, move, Aim())
        several = Way("s", "Several, in order…", f"{begun} ", prompt="Name them in order, then Enter. Tab completes.")
        return [*(evolve(way, label=f"{way.label} first") for way in aims), several]
    if move.counted and not aims[-1].barred:
        return [*aims, Way("0", "More…", f"{move.words} ", prompt="Type how many, then Enter.")]
    return aims


def _choice_of_weapon(seating: Seating, who: Who, move: Move) -> Way | None:
    """What the hero carries or could use now, if the weapon makes any difference to the move."""
    aims = aims_for(seating, who, move)
    if not aims or len({move.make(evolve(aims[0], weapon=weapon)) for weapon in move.weapons}) < 2:
        return None
    carried = seating.sheet(who).get("weapons", ())
    armed = {weapon: evolve(_way(seating, who, move, weapon), key="") for weapon in move.weapons}
    listed = _legal_first(way for weapon, way in armed.items() if weapon in carried or not way.barred)
    if not listed:
        return None
    label = f"{_label(seating, who, move)} with…"
    return Way("v" if move.key else "", label, more=_numbered(listed), barred=listed[0].barred)


def _moves(seating: Seating, who: Who) -> Iterator[Way]:
    known = [move for move in seating.moves(who) if move.known]
    for move, way in zip(known, _numbered(_way(seating, who, move) for move in known), strict=True):
        yield way
        if weapons := _choice_of_weapon(seating, who, move):
            yield weapons


def _of_a_card(seating: Seating, who: Who) -> Iterator[Way]:
    yield from _moves(seating, who)
    for move in seating.moves(PARTY):
        if move.words == "pool" and not (pool := _way(seating, PARTY, move)).barred:
            yield evolve(pool, key="l", label="Roll the missing pool")
    name, vital = quoted(seating.name(who)), seating.top.vital
    yield Way("-", f"Lose 1 {vital}", f"set {name} {vital}-=1")
    yield Way("+", f"Gain 1 {vital}", f"set {name} {vital}+=1")
    yield _editing(seating, who, "e", "Edit the sheet…")
    lasting = "Type it, then Enter: dazed, or dazed for 2 rounds."
    yield Way("c", "Add a condition…", f"condition {name} ", prompt=lasting)
    if theirs := [mark.text for mark in seating.marks_on(who)]:
        yield Way("k", "Clear…", more=_numbered(Way("", text, f"clear {name} {quoted(text)}") for text in theirs))
    yield Way("x", "Remove", f"remove {name}")


def _settable(seating: Seating, who: Who) -> list[str]:
    fields = seating.top.fields_of(seating.book, seating.state, who)
    return [name for name, field in fields.items() if field.kind != "read-only"]


def _editing(seating: Seating, who: Who, key: str, label: str) -> Way:
    prompt = f"Type field=value, then Enter: {', '.join(_settable(seating, who))}."
    return Way(key, label, f"set {quoted(seating.name(who))} ", prompt=prompt)


def _of_the_table(seating: Seating) -> Iterator[Way]:
    top, book = seating.top, seating.book
    known = {move.words: move for move in seating.moves(PARTY)}
    if seating.round:
        yield Way("n", "The foes' turn", "foes") if "foes" in known else Way("n", "Next round", "round")
    classes = (Way("", kind.title(), _joining(seating, Side.HERO, kind)) for kind in top.kinds(book, Side.HERO))
    load = Way("l", "Load a file…", "load ", prompt="Type the name of a saved party's file, then Enter.")
    party = Way("r", "The ready party", "ready"), Way("b", "Build a party…", "build"), load
    yield Way("h", "Add heroes…", more=(*party, *_numbered(classes)))
    kinds = (Way("", kind, _joining(seating, Side.FOE, kind)) for kind in top.kinds(book, Side.FOE))
    made_up = Way("m", "Make one up…", "foe ", prompt="Type its name, then Enter.")
    yield Way("o", "Add a foe…", more=(made_up, *_numbered(kinds)))
    if _settable(seating, PARTY):
        yield _editing(seating, PARTY, "g", "Edit the supplies…")
    if not seating.round:
        yield Way("m", "Move to the next room", "room")
        if "rest" in known:
            yield evolve(_way(seating, PARTY, known["rest"]), key="i")
    yield from (Way("u", "Undo", "undo"), Way("y", "Redo", "redo"), Way("w", "Why?", "why"))
    yield from (Way("d", "Switch who rolls", "dice"), Way("?", "Help", "help"), QUIT)


def _joining(seating: Seating, side: Side, kind: str) -> str:
    """Named after their kind, with a number if that is taken."""
    name = kind.title()
    taken = name_key(name) in map(name_key, seating.everyone)
    return f"{side} {name} x1" if taken else f"{side} {name}"
