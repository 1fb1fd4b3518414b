"""From a typed line to an Order, or to a Query if it asks for something other than a change to the game."""

import re

from attrs import evolve

from dungeon_tui.analysis.notation import cut_outside_labels
from dungeon_tui.play.faces import are_faces
from dungeon_tui.play.table import edits, marks, roster
from dungeon_tui.play.table.orders import Order, line_for, read_move, verbs
from dungeon_tui.play.table.seating import Seating
from dungeon_tui.play.table.vocabulary import FIRST_CLAIM, LAST_CLAIM, USAGE
from dungeon_tui.play.table.words import either, match, matches, plain, quoted, split
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.steps import Offer
from dungeon_tui.rules.core.tabletop import PARTY, Aim, Move, Side, Who

LONGEST_LINE = 1_000
_QUERIES = {"undo", "redo", "dice", "roll", "odds", "why", "rule", "show", "build", "save", "export", "name"}
_QUERIES |= {"help", "quit"}


@frozen
class Query:
    word: str
    text: str = ""


@frozen
class Line:
    """With no `order`, the line is bare faces for the action that waits."""

    order: Order | None
    faces: str
    forced: bool


def is_skipped(line: str) -> bool:
    return printable(line.lstrip()[:LONGEST_LINE])[:1] in ("", "#")


def read(seating: Seating, typed: str) -> Line | Query:
    if len(typed) > LONGEST_LINE:
        raise RefusedError(f"a line has at most {LONGEST_LINE:,} characters")
    text = printable(typed)
    forced, text = text.startswith("!"), text.lstrip("! ")
    if not text:
        raise RefusedError("! goes in front of a line, to do it in spite of the rules")
    if are_faces(text.removeprefix(":")) and (
        seating.steps or not text[0].isalpha() or re.fullmatch("[ht]( ?[ht])+", text)
    ):
        if not seating.steps:
            raise RefusedError("no roll is waiting for faces")
        return Line(None, text.removeprefix(":"), forced)
    first, _, rest = (text := _in_full(seating, text)).partition(" ")
    word = command_word(seating, first.partition(":")[0], rest)
    if word == "note":
        return Query(word, f"{first.partition(':')[2]} {rest}".strip())
    if word in _QUERIES or (word == "house" and not rest):
        return Query(word, rest)
    if word == "load":
        must_not_be_waiting(seating)
        return Line(roster.load(seating, rest), "", forced)
    if word in ("condition", "ability", "spell", "clear"):
        must_not_be_waiting(seating)
        return Line(marks.clear(seating, rest) if word == "clear" else marks.write(seating, word, rest), "", forced)
    parts = split(text)
    return Line(_order(seating, word, list(parts.words), forced=forced), parts.faces, forced)


def roll_and_faces(text: str) -> tuple[str, str]:
    """What follows `roll`, in its two parts. A colon in a label starts no faces."""
    _, comment = cut_outside_labels(text, "#")
    return (text, "") if comment else cut_outside_labels(text, ":")


def must_not_be_waiting(seating: Seating) -> None:
    if seating.steps:
        wanted = f"answer with {answers_in_brief(seating)}" if isinstance(seating.steps[0], Offer) else "give the faces"
        raise RefusedError(f"an action is waiting: {wanted}, or undo")


def replies(seating: Seating) -> list[tuple[Who, Move]]:
    offer = seating.steps[0] if seating.steps else None
    return list(seating.top.replies(seating.book, seating.state, offer)) if isinstance(offer, Offer) else []


def answers(seating: Seating) -> list[str]:
    """The lines that would answer the waiting offer."""
    legal = [
        line_for(seating, who, move, Aim(number=1))
        for who, move in replies(seating)
        if not move.make(Aim(number=1)).objection(seating.book, seating.state)
    ]
    return [*legal, "pass"]


def answers_in_brief(seating: Seating) -> str:
    """`Ann sacrifice armour, might or mind; or pass`"""
    *taking, declining = answers(seating)
    return f"{either([*taking[:1], *(line.rpartition(' ')[2] for line in taking[1:])])}; or {declining}"


def _in_full(seating: Seating, text: str) -> str:
    """An offer is to one hero, so `y`, `smite` or `sacrifice armour` is answer enough."""
    first = text.partition(" ")[0].partition(":")[0]
    if replies(seating) and first.casefold() in ("y", "yes") and len(lines := answers(seating)) == 2:
        return lines[0] + text.removeprefix(first)
    if not matches(first, [*seating.everyone, *USAGE]):
        for who, move in replies(seating):
            verb, _, thing = move.words.partition(" ")
            if matches(first, [verb, thing]):
                return " ".join([quoted(seating.name(who)), *[verb] * (not matches(first, [verb])), text])
    return text


def command_word(seating: Seating, first: str, rest: str) -> str:
    """The word of the language that starts the line, or nothing if a name does."""
    if not first or first[0] in "\"'“‘":
        return ""
    names = matches(first, seating.everyone)
    words = matches(first, USAGE)
    if len(words) > 1 and (claimed := [word for word in words if word in FIRST_CLAIM]):
        words = claimed
    if names and rest:
        words = [word for word in words if word not in LAST_CLAIM]
    if not names and not words:
        if any(plain(f"{first} {rest}").startswith(plain(name)) for name in seating.everyone):
            return ""
        acting = any(
            matches(rest.partition(" ")[0].partition(":")[0], verbs(seating.moves(who)))
            for who in seating.everyone.values()
        )
        match(
            seating.kind_of_name(first) if acting else "command or name",
            first,
            [*seating.everyone, *([] if acting else USAGE)],
        )
    if names and first.casefold() not in FIRST_CLAIM:
        verb = rest.partition(" ")[0].partition(":")[0]
        acts = any(matches(verb, verbs(seating.moves(seating.everyone[name]))) for name in names)
        if acts or not words or (first.casefold() in map(str.casefold, names) and first.casefold() not in USAGE):
            return ""
    return match("command", first, words)


def _order(seating: Seating, word: str, words: list[str], *, forced: bool) -> Order:
    if not words:
        raise RefusedError("no roll is waiting for faces" if not seating.steps else "cannot read those faces")
    if seating.steps:
        return _reply(seating, word, words, forced=forced)
    if not word:
        who = seating.find(words)
        return read_move(seating, who, seating.moves(who), words, forced=forced)
    rest = words[1:]
    match word:
        case "hero" | "foe":
            return edits.join(seating, Side(word), rest)
        case "set":
            return edits.set_fields(seating, rest)
        case "remove":
            return edits.remove(seating, rest)
        case "house":
            return edits.house(seating, rest)
        case "ready" if not rest:
            return roster.ready(seating)
        case "pass" | "extra":
            raise RefusedError("no offer is waiting")
    moves = seating.moves(PARTY)
    if word not in verbs(moves):
        raise RefusedError(
            f"{word} takes nothing after it" if word == "ready" else f"{word!r} is no part of {seating.listing.title}"
        )
    return evolve(read_move(seating, PARTY, moves, [word, *rest], forced=forced), new_room=word == "room")


def _reply(seating: Seating, word: str, words: list[str], *, forced: bool) -> Order:
    offer = seating.steps[0]
    if isinstance(offer, Offer) and word == "pass" and len(words) == 1:
        return Order(reading="pass", steps=(offer.choice(seating.book, seating.state).default,))
    who = PARTY if word else seating.find(words)
    words[:1] = [word] if word else words[:1]
    moves = [move for one, move in replies(seating) if one == who]
    thing = [move.words.partition(" ")[2] for move in moves]
    if not (words and matches(words[0], verbs(moves)) and (word or len(words) == 1 or matches(words[1], thing))):
        must_not_be_waiting(seating)
    return read_move(seating, who, moves, words, forced=forced)
