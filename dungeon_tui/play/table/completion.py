"""What could come next on a half-typed line."""

import re
from collections.abc import Iterable, Mapping

from dungeon_tui.play.table.commands import things, verbs
from dungeon_tui.play.table.parser import command_word, replies
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.vocabulary import USAGE
from dungeon_tui.play.table.words import matches, normalised, quoted, split
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import switches
from dungeon_tui.rules.core.table_rules import SheetField, Side, TableMove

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
    return [head + word + ("" if word.endswith("=") else " ") for word in fitting]


def _next_words(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    names = [quoted(name) for name in snapshot.everyone]
    if not words:
        return [*names, *USAGE]
    table_rules, book, rest = snapshot.table_rules, snapshot.book, words[1:]
    match command_word(snapshot, quoted(words[0]), " ".join(rest)):
        case "":
            who = snapshot.find(words)
            offered = [move for one, move in replies(snapshot) if one == who]
            return _of_a_move(snapshot, offered or [move for move in snapshot.moves(who) if move.known], words)
        case "hero" | "foe" as word:
            kinds, fields = (
                list(table_rules.kinds(book, Side(word))),
                _settings(table_rules.fields(book, Side(word)), begun),
            )
            return kinds * (word == "foe") if not rest else [*kinds, *fields] if len(rest) == 1 else fields
        case "set":
            return (
                _settings(table_rules.fields(book, snapshot.find(rest, party=True).side), begun)
                if rest
                else [*names, "party"]
            )
        case "house":
            known = switches(snapshot.ruleset.house_type)
            return _settings({name: SheetField("word", tuple(map(str, known[name]))) for name in known}, begun)
        case "dice" if not rest:
            return ["app", "typed"]
        case "remove" | "condition" | "ability" | "spell" | "clear" | "show" if not rest:
            return names
        case "clear":
            name = snapshot.name(snapshot.find(rest))
            return [quoted(mark.text) for mark in snapshot.marks if mark.who == name]
    return []


def _of_a_move(snapshot: TableSnapshot, moves: list[TableMove], words: list[str]) -> list[str]:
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
    targets = [quoted(name) for name in snapshot.table_rules.names(snapshot.state, move.at)] if move.at else []
    if len(words) > 1 + ("" not in known) and not move.many:
        return ["with"] * bool(move.weapons)
    return [*targets, *move.choices]


def _settings(fields: Mapping[str, SheetField], begun: str) -> list[str]:
    name, equals, _ = begun.partition("=")
    if not equals:
        return [f"{name}=" for name, field in fields.items() if field.kind != "read-only"]
    so_far = begun[: max(begun.rfind("="), begun.rfind(",")) + 1]
    return [so_far + value for found in matches(name.rstrip("+-"), fields) for value in _values(fields[found])]


def _values(field: SheetField) -> Iterable[str]:
    return ("true", "false") if field.kind == "flag" else field.choices
