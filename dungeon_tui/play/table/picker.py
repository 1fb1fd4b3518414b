"""The table without syntax: menus whose every entry stands for a line."""

from collections.abc import Iterator

from dungeon_tui.play.table.orders import aims_for, line_for, verbs
from dungeon_tui.play.table.reading import replies
from dungeon_tui.play.table.seating import Seating
from dungeon_tui.play.table.table import Table
from dungeon_tui.play.table.words import quoted
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.core.tabletop import PARTY, Aim, Move, Side, Who


@frozen
class Way:
    """It enters its `line`, or leaves it to be finished if it ends in a space, or opens a list of `more`."""

    key: str
    label: str
    line: str = ""
    more: tuple["Way", ...] = ()
    barred: str = ""


_UNDO = Way("u", "Undo", "undo")


def ways(table: Table, who: Who | None) -> list[Way]:
    seating = table.seating
    if isinstance(table.asking, Roll):
        return [Way("=", "Type the total", "= "), Way("r", "Let the app roll", "roll"), _UNDO]
    if table.asking:
        taken = (_way(seating, one, move) for one, move in replies(seating))
        return [Way("n", "Decline", "pass"), *_numbered(way for way in taken if not way.barred), _UNDO]
    return [*(_of_a_card(seating, who) if who else ()), *_of_the_table(seating)]


def _numbered(unkeyed: Iterator[Way]) -> tuple[Way, ...]:
    digits = iter("1234567890")
    return tuple(Way(way.key or next(digits, ""), way.label, way.line, way.more, way.barred) for way in unkeyed)


def _way(seating: Seating, who: Who, move: Move) -> Way:
    label = move.words.removeprefix("cast ").removeprefix("use ").replace("-", " ")
    label = label[0].upper() + label[1:]

    def aimed(aim: Aim) -> Way:
        at = aim.choice or (seating.name(Who(move.at, aim.target)) if move.at else str(aim.number) * move.counted)
        barred = move.make(aim).objection(seating.book, seating.state)
        return Way("", at, line_for(seating, who, move, aim), barred=barred)

    aims = [aimed(aim) for aim in aims_for(seating, who, move)]
    legal = [way for way in aims if not way.barred]
    if len(legal) > 1:
        return Way(move.key, f"{label}…", more=_numbered(iter(legal)))
    if not aims:
        return Way(move.key, label, barred=f"no {move.at}")
    only = (legal or aims)[0]
    return Way(move.key, f"{label} {only.label}".strip() if legal else label, only.line, barred=only.barred)


def _of_a_card(seating: Seating, who: Who) -> Iterator[Way]:
    yield from _numbered(_way(seating, who, move) for move in seating.moves(who) if move.known)
    name, vital = quoted(seating.name(who)), seating.top.vital
    yield Way("-", f"Lose 1 {vital}", f"set {name} {vital}-=1")
    yield Way("+", f"Gain 1 {vital}", f"set {name} {vital}+=1")
    yield Way("e", "Edit the sheet…", f"set {name} ")
    yield Way("c", "Add a condition…", f"condition {name} ")
    yield Way("x", "Remove", f"remove {name}")


def _of_the_table(seating: Seating) -> Iterator[Way]:
    top, book, known = seating.top, seating.book, verbs(seating.moves(PARTY))
    if seating.round:
        yield Way("n", "The foes' turn", "foes") if "foes" in known else Way("n", "Next round", "round")
    classes = (Way("", kind.title(), _joining(seating, Side.HERO, kind)) for kind in top.kinds(book, Side.HERO))
    party = Way("r", "The ready party", "ready"), Way("b", "Build a party…", "build"), Way("l", "Load a file…", "load ")
    yield Way("h", "Add heroes…", more=(*party, *_numbered(classes)))
    kinds = (Way("", kind, _joining(seating, Side.FOE, kind)) for kind in top.kinds(book, Side.FOE))
    yield Way("o", "Add a foe…", more=(Way("m", "Make one up…", "foe "), *_numbered(kinds)))
    if not seating.round:
        yield Way("m", "Move to the next room", "room")
        if "rest" in known:
            yield Way("i", "Rest", "rest")
    yield from (_UNDO, Way("y", "Redo", "redo"), Way("w", "Why?", "why"), Way("d", "Switch who rolls", "dice"))
    yield from (Way("?", "Help", "help"), Way("q", "Quit", "quit"))


def _joining(seating: Seating, side: Side, kind: str) -> str:
    """Named after their kind, with a number if that is taken."""
    name = kind.title()
    return f"{side} {name}" + " x1" * (name.casefold() in map(str.casefold, seating.everyone))
