"""What could come next on a half-typed line."""

import re
from collections.abc import Iterable, Mapping

from dungeon_tui.play.table.orders import things, verbs
from dungeon_tui.play.table.reading import command_word, replies
from dungeon_tui.play.table.seating import Seating
from dungeon_tui.play.table.vocabulary import USAGE
from dungeon_tui.play.table.words import matches, plain, quoted, split
from dungeon_tui.rules.core.house import switches
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.tabletop import Field, Move, Side

_LAST_WORD = re.compile(r'(!?\s*(?:(?:"[^"]*"|[^\s"])++\s+)*+)(.*)', re.DOTALL)


def completions(seating: Seating, text: str) -> list[str]:
    """Whole lines, each `text` with its last word finished."""
    parts = _LAST_WORD.fullmatch(text)
    assert parts
    head, begun = parts.groups()
    try:
        line = split(head.lstrip("! "))
        words = [] if ":" in head else _next_words(seating, list(line.words), begun)
    except RefusedError:
        return []
    fitting = (word for word in dict.fromkeys(words) if plain(word.strip('"')).startswith(plain(begun.strip('"'))))
    return [head + word + ("" if word.endswith("=") else " ") for word in fitting]


def _next_words(seating: Seating, words: list[str], begun: str) -> list[str]:
    names = [quoted(name) for name in seating.everyone]
    if not words:
        return [*names, *USAGE]
    top, book, rest = seating.top, seating.book, words[1:]
    match command_word(seating, quoted(words[0]), " ".join(rest)):
        case "":
            who = seating.find(words)
            offered = [move for one, move in replies(seating) if one == who]
            return _of_a_move(seating, offered or [move for move in seating.moves(who) if move.known], words)
        case "hero" | "foe" as word:
            kinds, fields = list(top.kinds(book, Side(word))), _settings(top.fields(book, Side(word)), begun)
            return kinds * (word == "foe") if not rest else [*kinds, *fields] if len(rest) == 1 else fields
        case "set":
            return (
                _settings(top.fields(book, seating.find(rest, party=True).side), begun) if rest else [*names, "party"]
            )
        case "house":
            known = switches(seating.ruleset.house_type)
            return _settings({name: Field("word", tuple(map(str, known[name]))) for name in known}, begun)
        case "dice" if not rest:
            return ["app", "typed"]
        case "remove" | "condition" | "ability" | "spell" | "clear" | "show" if not rest:
            return names
        case "clear":
            name = seating.name(seating.find(rest))
            return [quoted(mark.text) for mark in seating.marks if mark.who == name]
    return []


def _of_a_move(seating: Seating, moves: list[Move], words: list[str]) -> list[str]:
    if not words:
        return verbs(moves)
    known = things(moves, next(iter(matches(words[0], verbs(moves))), ""))
    if "" not in known and len(words) == 1:
        return [quoted(thing) for thing in known]
    move = known.get("" if "" in known else next(iter(matches(words[1], known)), ""))
    if move is None:
        return []
    if words[-1].casefold() == "with":
        return list(move.weapons)
    targets = [quoted(name) for name in seating.top.names(seating.state, move.at)] if move.at else []
    if len(words) > 1 + ("" not in known) and not move.many:
        return ["with"] * bool(move.weapons)
    return [*targets, *move.choices]


def _settings(fields: Mapping[str, Field], begun: str) -> list[str]:
    name, equals, _ = begun.partition("=")
    if not equals:
        return [f"{name}=" for name, field in fields.items() if field.kind != "read-only"]
    so_far = begun[: max(begun.rfind("="), begun.rfind(",")) + 1]
    return [so_far + value for found in matches(name.rstrip("+-"), fields) for value in _values(fields[found])]


def _values(field: Field) -> Iterable[str]:
    return ("true", "false") if field.kind == "flag" else field.choices
