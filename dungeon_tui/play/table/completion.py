"""What could come next on a half-typed line."""

import re
from collections.abc import Iterable

from dungeon_tui.play.table.commands import moves_by_thing, verbs
from dungeon_tui.play.table.keywords.harm_and_gear import complete_belongings
from dungeon_tui.play.table.keywords.keyword import names
from dungeon_tui.play.table.keywords.known import KEYWORDS
from dungeon_tui.play.table.offers import offered_moves
from dungeon_tui.play.table.parser import command_word, new_word
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import matches, normalised, quoted, split
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.table_rules import TableMove

# This parts a line into its finished words and the last one, which is still being typed.
_LAST_WORD = re.compile(r'(!?\s*(?:(?:"[^"]*"|[^\s"])++\s+)*+)(.*)', re.DOTALL)


def completions(snapshot: TableSnapshot, text: str) -> list[str]:
    """Whole lines, each `text` with its last word finished."""
    parts = _LAST_WORD.fullmatch(text)
    assert parts
    head, begun = parts.groups()
    try:
        line = split(head.lstrip("! "))
        words = [] if ":" in head else _next_words(snapshot, list(line.words), begun)
    except RefusedError:
        return []
    fitting = (
        word for word in dict.fromkeys(words) if normalised(word.strip('"')).startswith(normalised(begun.strip('"')))
    )
    return [head + word + ("" if word.endswith(("=", "/")) else " ") for word in fitting]


def _next_words(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    if not words:
        keywords = (name for name, keyword in KEYWORDS.items() if keyword.applies(snapshot))
        return [*names(snapshot), *keywords]
    first, rest = quoted(words[0]), words[1:]
    new = new_word(first)
    # A whole new word is taken to be meant, unless it is someone's whole name too.
    whole = new == first.casefold() and new not in map(str.casefold, snapshot.everyone)
    meant = whole or (new and not matches(first, snapshot.everyone))
    word = new if meant else command_word(snapshot, first, " ".join(rest))
    if word:
        complete = KEYWORDS[word].complete
        return list(complete(snapshot, rest, begun)) if complete else []
    who = snapshot.find(words)
    offered = [move for hero, move in offered_moves(snapshot) if hero == who]
    if offered:
        return _next_move_words(snapshot, offered, words)
    moves = [move for move in snapshot.moves(who) if move.known]
    return [*_next_move_words(snapshot, moves, words), *complete_belongings(snapshot, who, words)]


def _next_move_words(snapshot: TableSnapshot, moves: list[TableMove], words: list[str]) -> list[str]:
    if not words:
        return verbs(moves)
    known = moves_by_thing(moves, _first_match(words[0], verbs(moves)))
    takes_a_thing = "" not in known
    if takes_a_thing and len(words) == 1:
        return [quoted(thing) for thing in known]
    move = known.get(_first_match(words[1], known) if takes_a_thing else "")
    if move is None:
        return []
    if words[-1].casefold() == "with":
        return list(move.weapons)
    targets = [quoted(name) for name in snapshot.table_rules.names(snapshot.state, move.at)] if move.at else []
    arguments = words[2:] if takes_a_thing else words[1:]
    if arguments and not move.many:
        return ["with"] if move.weapons else []
    return [*targets, *move.choices]


def _first_match(typed: str, known: Iterable[str]) -> str:
    return next(iter(matches(typed, known)), "")
