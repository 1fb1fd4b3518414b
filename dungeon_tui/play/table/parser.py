"""From a typed line to a Command, or to a Query if it asks for something other than a change to the game."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from attrs import frozen

from dungeon_tui.play.common.typed_faces import are_faces
from dungeon_tui.play.table.commands import Command, ParsedLine, read_move, verbs
from dungeon_tui.play.table.keywords.keyword import Arguments, Keyword
from dungeon_tui.play.table.keywords.known import KEYWORDS
from dungeon_tui.play.table.offers import offer_answers, offered_moves, refuse_if_waiting
from dungeon_tui.play.table.sheets import belongings
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.vocabulary import (
    OLDER_VERBS,
    OLDER_WORDS,
    PREFERRED_WORDS,
    WORDS_OF_ANY_TEXT,
    YIELDING_WORDS,
)
from dungeon_tui.play.table.syntax.words import match, matches, normalised, or_list, quoted, quoted_first, split
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.steps import Offer
from dungeon_tui.rules.core.table_rules import PARTY, Side, Who

LONGEST_LINE = 1_000


@frozen
class Query:
    """A line that is no action in the game, such as `why` or `undo`."""

    keyword: Keyword
    given: Arguments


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
    first = first.partition(":")[0]
    new = new_word(first)
    # `heal Tr 3` heals Trask, and springs no trap on the Healer.
    older_verbs_only = first.casefold() == new and new not in map(str.casefold, snapshot.everyone)
    try:
        word = command_word(snapshot, first, rest)
        return _read_line(snapshot, word, text, forced=forced, older_verbs_only=older_verbs_only)
    except RefusedError as refusal:
        if not new:
            raise
        older_refusal = refusal
    try:
        return _read_line(snapshot, new, text, forced=forced)
    except RefusedError:
        names = matches(first, snapshot.everyone)
        could_be_a_name = names and (first.casefold() != new or new in map(str.casefold, names))
        if could_be_a_name and _reads_like_a_move(snapshot, names, rest):
            raise older_refusal from None
        raise


def _reads_like_a_move(snapshot: TableSnapshot, names: list[str], rest: str) -> bool:
    """Whether what follows a name is nothing, or more like a verb than another name, however badly it is typed."""
    word = rest.partition(" ")[0].partition(":")[0].casefold()
    known = {verb for name in names for verb in verbs(snapshot.moves(snapshot.everyone[name]))}
    known.update(belongings.HANDLING_VERBS)
    if not word or matches(word, known):
        return True
    nearest = get_close_matches(word, [*known, *map(str.casefold, snapshot.everyone)], n=1)
    return nearest[0] in known if nearest else " " not in rest and not matches(word, snapshot.everyone)


def new_word(first: str) -> str:
    """The newer keyword that a line could start with. A prefix that fits an older one too never means it."""
    found = matches(first, KEYWORDS)
    return found[0] if len(found) == 1 and found[0] not in OLDER_WORDS and not _is_quoted(first) else ""


def _is_quoted(first: str) -> bool:
    return not first or first[0] in "\"'“‘"


def _read_line(
    snapshot: TableSnapshot, word: str, text: str, *, forced: bool, older_verbs_only: bool = False
) -> ParsedLine | Query:
    """With no `word`, the line starts with a name."""
    keyword = KEYWORDS.get(word)
    first, _, rest = text.partition(" ")
    if keyword and keyword.answer and not (keyword.read and rest):
        if keyword.free_text:  # `note:text` needs no space.
            rest = f"{first.partition(':')[2]} {rest}".strip()
        return Query(keyword, Arguments(rest, forced=forced))
    if keyword and keyword.read and keyword.free_text:
        refuse_if_waiting(snapshot)
        return ParsedLine(keyword.read(snapshot, Arguments(rest, forced=forced)), "", forced)
    parts = split(text)
    words = list(parts.words)
    if not words:
        raise RefusedError("no roll is waiting for faces" if not snapshot.steps else "cannot read those faces")
    if snapshot.steps:
        command = _read_answer(snapshot, word, words, forced=forced)
    elif keyword and keyword.read:
        command = keyword.read(snapshot, Arguments(rest, parts.words[1:], forced))
    else:
        who = snapshot.find(words)
        if older_verbs_only and words and not matches(words[0], OLDER_VERBS):
            raise RefusedError(f"no verb {words[0]!r}")
        command = _read_move_or_belonging(snapshot, who, words, forced=forced)
    return ParsedLine(command, parts.faces, forced)


def _expand_short_answer(snapshot: TableSnapshot, text: str) -> str:
    """Write out a short answer. An offer is to one hero, so `y`, `smite` or `sacrifice armour` is answer enough."""
    first = text.partition(" ")[0].partition(":")[0]
    if offered_moves(snapshot) and first.casefold() in ("y", "yes") and len(lines := offer_answers(snapshot)) == 2:
        return lines[0] + text.removeprefix(first)
    if not matches(first, [*snapshot.everyone, *OLDER_WORDS]):
        for who, move in offered_moves(snapshot):
            verb, _, thing = move.words.partition(" ")
            name = quoted(snapshot.name(who))
            if matches(first, [verb]):
                return f"{name} {text}"
            if matches(first, [thing]):
                return f"{name} {verb} {text}"
    return text


def command_word(snapshot: TableSnapshot, first: str, rest: str) -> str:
    """The older keyword that starts the line, or nothing if a name does."""
    if _is_quoted(first):
        return ""
    names = matches(first, snapshot.everyone)
    words = matches(first, OLDER_WORDS)
    if len(words) > 1 and (claimed := [word for word in words if word in PREFERRED_WORDS]):
        words = claimed
    if names and rest:
        words = [word for word in words if word not in YIELDING_WORDS]
    verb = rest.partition(" ")[0].partition(":")[0]

    def anyone_has_the_verb(among: Iterable[str]) -> bool:
        known = {one for name in among for one in verbs(snapshot.moves(snapshot.everyone[name]))}
        if _could_follow(snapshot, words, verb):
            return bool(matches(verb, known.intersection(OLDER_VERBS)))
        return bool(matches(verb, known.union(belongings.HANDLING_VERBS)))

    if not names and not words:
        if any(normalised(f"{first} {rest}").startswith(normalised(name)) for name in snapshot.everyone):
            return ""  # It is a name of several words, typed without quotes.
        if len(newer := matches(first, KEYWORDS)) > 1:
            raise RefusedError(f"{first!r} could be {or_list(newer)}")
        snapshot.refuse_if_staged([first, *rest.split()])
        if anyone_has_the_verb(snapshot.everyone):  # The advice should fit what seems to be meant.
            raise unknown_name(snapshot.kind_of_name(first), first, list(snapshot.everyone), lead="no")
        _refuse_a_verb_with_no_name(snapshot, first, rest)
        raise unknown_name("command or name", first, [*snapshot.everyone, *KEYWORDS], lead="no")
    if names and first.casefold() not in PREFERRED_WORDS:
        is_whole_name = first.casefold() in map(str.casefold, names) and first.casefold() not in OLDER_WORDS
        if anyone_has_the_verb(names) or not words or is_whole_name:
            return ""
    return match("command", first, words)


def _refuse_a_verb_with_no_name(snapshot: TableSnapshot, first: str, rest: str) -> None:
    for hero in snapshot.state.standing:
        who = Who(Side.HERO, hero)
        if first.casefold() in verbs(snapshot.moves(who)):
            example = f"{quoted_first(snapshot.name(who))} {first} {rest[:40]}".strip()
            raise RefusedError(f"who does that? Start with a name, as in: {example}")


def _could_follow(snapshot: TableSnapshot, keywords: list[str], word: str) -> bool:
    """Whether this word might belong to the one older keyword that a line starts with. If so, it is no newer verb."""
    takes_it = matches(word, [*snapshot.everyone, "party", "typed"])
    return len(keywords) == 1 and bool(keywords[0] in WORDS_OF_ANY_TEXT or takes_it)


def _read_move_or_belonging(snapshot: TableSnapshot, who: Who, words: list[str], *, forced: bool) -> Command:
    """What the ruleset can make of a line comes first."""
    try:
        return _read_own_move_or_relic(snapshot, who, list(words), forced=forced)
    except RefusedError:
        if not belongings.is_about_one(snapshot, who, words):
            raise
    return belongings.read_verb(snapshot, who, words)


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
