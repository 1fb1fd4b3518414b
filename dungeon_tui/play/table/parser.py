"""From a typed line to a Command, or to a Query if it asks for something other than a change to the game."""

import re
from collections.abc import Iterable

from attrs import evolve, frozen

from dungeon_tui.analysis.dice_notation import cut_outside_labels
from dungeon_tui.play.common.typed_faces import are_faces
from dungeon_tui.play.table import edits, parties, sheet_notes
from dungeon_tui.play.table.commands import Command, line_for, read_move, verbs
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.vocabulary import PREFERRED_WORDS, USAGE, YIELDING_WORDS
from dungeon_tui.play.table.words import match, matches, normalised, or_list, quoted, split
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.steps import Offer
from dungeon_tui.rules.core.table_rules import PARTY, MoveArguments, Side, TableMove, Who

LONGEST_LINE = 1_000
_QUERIES = {
    "undo", "redo", "dice", "roll", "odds", "why", "rule", "show", "build", "save", "export", "name", "help", "quit",
}  # fmt: skip


@frozen
class Query:
    """A line that is no action in the game, such as `why` or `undo`."""

    word: str
    text: str = ""


@frozen
class ParsedLine:
    """With no `command`, the line is bare faces for the action that waits."""

    command: Command | None
    faces: str
    forced: bool


def is_skipped(line: str) -> bool:
    return printable(line.lstrip()[:LONGEST_LINE])[:1] in ("", "#")


def parse_line(snapshot: TableSnapshot, typed: str) -> ParsedLine | Query:
    if len(typed) > LONGEST_LINE:
        raise RefusedError(f"a line has at most {LONGEST_LINE:,} characters")
    text = printable(typed)
    forced = text.startswith("!")
    text = text.lstrip("! ")
    if not text:
        raise RefusedError("! goes in front of a line, to do it in spite of the rules")
    if are_faces(text.removeprefix(":")):
        if snapshot.steps:
            return ParsedLine(None, text.removeprefix(":"), forced)
        # With nothing waiting, a lone h or t may be the start of a name or a command.
        if not text[0].isalpha() or re.fullmatch("[ht]( ?[ht])+", text):
            raise RefusedError("no roll is waiting for faces")
    text = _expand_short_answer(snapshot, text)
    first, _, rest = text.partition(" ")
    word = command_word(snapshot, first.partition(":")[0], rest)
    match word:
        case "note":
            return Query(word, f"{first.partition(':')[2]} {rest}".strip())
        case "load":
            refuse_if_waiting(snapshot)
            return ParsedLine(parties.load(snapshot, rest), "", forced)
        case "condition" | "ability" | "spell":
            refuse_if_waiting(snapshot)
            return ParsedLine(sheet_notes.write(snapshot, word, rest), "", forced)
        case "clear":
            refuse_if_waiting(snapshot)
            return ParsedLine(sheet_notes.clear(snapshot, rest), "", forced)
    if word in _QUERIES or (word == "house" and not rest):
        return Query(word, rest)
    parts = split(text)
    return ParsedLine(_read_command(snapshot, word, list(parts.words), forced=forced), parts.faces, forced)


def roll_and_faces(text: str) -> tuple[str, str]:
    """What follows `roll`, in its two parts. A colon in a label starts no faces."""
    _, comment = cut_outside_labels(text, "#")
    return (text, "") if comment else cut_outside_labels(text, ":")


def refuse_if_waiting(snapshot: TableSnapshot) -> None:
    if not snapshot.steps:
        return
    if isinstance(snapshot.steps[0], Offer):
        raise RefusedError(f"an action is waiting: answer with {answers_in_brief(snapshot)}, or undo")
    raise RefusedError("an action is waiting: give the faces, or undo")


def offered_moves(snapshot: TableSnapshot) -> list[tuple[Who, TableMove]]:
    """The moves that take up the waiting offer, each with whoever would make it."""
    offer = snapshot.steps[0] if snapshot.steps else None
    return list(snapshot.table_rules.replies(snapshot.book, snapshot.state, offer)) if isinstance(offer, Offer) else []


def offer_answers(snapshot: TableSnapshot) -> list[str]:
    """The lines that would answer the waiting offer."""
    legal = [
        line_for(snapshot, who, move, MoveArguments(number=1))
        for who, move in offered_moves(snapshot)
        if not move.make(MoveArguments(number=1)).objection(snapshot.book, snapshot.state)
    ]
    return [*legal, "pass"]


def answers_in_brief(snapshot: TableSnapshot) -> str:
    """`Ann sacrifice armour, might or mind; or pass`"""
    *taking, declining = offer_answers(snapshot)
    last_words = [line.rpartition(" ")[2] for line in taking[1:]]
    return f"{or_list([*taking[:1], *last_words])}; or {declining}"


def _expand_short_answer(snapshot: TableSnapshot, text: str) -> str:
    """Write out a short answer. An offer is to one hero, so `y`, `smite` or `sacrifice armour` is answer enough."""
    first = text.partition(" ")[0].partition(":")[0]
    if offered_moves(snapshot) and first.casefold() in ("y", "yes") and len(lines := offer_answers(snapshot)) == 2:
        return lines[0] + text.removeprefix(first)
    if not matches(first, [*snapshot.everyone, *USAGE]):
        for who, move in offered_moves(snapshot):
            verb, _, thing = move.words.partition(" ")
            name = quoted(snapshot.name(who))
            if matches(first, [verb]):
                return f"{name} {text}"
            if matches(first, [thing]):
                return f"{name} {verb} {text}"
    return text


def command_word(snapshot: TableSnapshot, first: str, rest: str) -> str:
    """The word of the language that starts the line, or nothing if a name does."""
    if not first or first[0] in "\"'“‘":
        return ""
    names = matches(first, snapshot.everyone)
    words = matches(first, USAGE)
    if len(words) > 1 and (claimed := [word for word in words if word in PREFERRED_WORDS]):
        words = claimed
    if names and rest:
        words = [word for word in words if word not in YIELDING_WORDS]
    verb = rest.partition(" ")[0].partition(":")[0]

    def anyone_has_the_verb(among: Iterable[str]) -> bool:
        return any(matches(verb, verbs(snapshot.moves(snapshot.everyone[name]))) for name in among)

    if not names and not words:
        if any(normalised(f"{first} {rest}").startswith(normalised(name)) for name in snapshot.everyone):
            return ""  # It is a name of several words, typed without quotes.
        # The word is unknown. These calls refuse it, with advice that fits what seems to be meant.
        if anyone_has_the_verb(snapshot.everyone):
            match(snapshot.kind_of_name(first), first, snapshot.everyone)
        else:
            match("command or name", first, [*snapshot.everyone, *USAGE])
    if names and first.casefold() not in PREFERRED_WORDS:
        is_whole_name = first.casefold() in map(str.casefold, names) and first.casefold() not in USAGE
        if anyone_has_the_verb(names) or not words or is_whole_name:
            return ""
    return match("command", first, words)


def _read_command(snapshot: TableSnapshot, word: str, words: list[str], *, forced: bool) -> Command:
    if not words:
        raise RefusedError("no roll is waiting for faces" if not snapshot.steps else "cannot read those faces")
    if snapshot.steps:
        return _read_answer(snapshot, word, words, forced=forced)
    if not word:
        who = snapshot.find(words)
        return _read_own_move_or_relic(snapshot, who, words, forced=forced)
    rest = words[1:]
    match word:
        case "hero" | "foe":
            return edits.join(snapshot, Side(word), rest)
        case "set":
            return edits.set_fields(snapshot, rest)
        case "remove":
            return edits.remove(snapshot, rest)
        case "house":
            return edits.set_house_rules(snapshot, rest)
        case "ready" if not rest:
            return parties.ready(snapshot)
        case "ready":
            raise RefusedError("ready takes nothing after it")
        case "pass" | "extra":
            raise RefusedError("no offer is waiting")
    moves = snapshot.moves(PARTY)
    if word not in verbs(moves):
        raise RefusedError(f"{word!r} is no part of {snapshot.ruleset_info.title}")
    return evolve(read_move(snapshot, PARTY, moves, [word, *rest], forced=forced), new_room=word == "room")


def _read_own_move_or_relic(snapshot: TableSnapshot, who: Who, words: list[str], *, forced: bool) -> Command:
    """Taking a relic must not change what a line means, so the relics are tried only if nothing else fits."""
    try:
        return read_move(snapshot, who, snapshot.own_moves(who), list(words), forced=forced)
    except RefusedError:
        if not snapshot.relic_moves(who):
            raise
    return read_move(snapshot, who, snapshot.moves(who), words, forced=forced)


def _read_answer(snapshot: TableSnapshot, word: str, words: list[str], *, forced: bool) -> Command:
    offer = snapshot.steps[0]
    if isinstance(offer, Offer) and word == "pass" and len(words) == 1:
        return Command(reading="pass", steps=(offer.declined(snapshot.book, snapshot.state),))
    if word:
        who = PARTY
        words[0] = word
    else:
        who = snapshot.find(words)
    moves = [move for hero, move in offered_moves(snapshot) if hero == who]
    offered_things = [move.words.partition(" ")[2] for move in moves]
    verb_fits = words and matches(words[0], verbs(moves))
    thing_fits = word or len(words) <= 1 or matches(words[1], offered_things)
    if not (verb_fits and thing_fits):
        refuse_if_waiting(snapshot)
    return read_move(snapshot, who, moves, words, forced=forced)
