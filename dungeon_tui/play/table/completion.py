"""What could come next on a half-typed line."""

import re
from collections.abc import Iterable, Mapping

from dungeon_tui.play.table.commands import moves_by_thing, verbs
from dungeon_tui.play.table.parser import command_word, offered_moves
from dungeon_tui.play.table.snapshot import RELICS, TableSnapshot
from dungeon_tui.play.table.vocabulary import USAGE
from dungeon_tui.play.table.words import matches, normalised, quoted, split
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import switches
from dungeon_tui.rules.core.table_rules import SheetField, Side, TableMove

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
    return [head + word + ("" if word.endswith("=") else " ") for word in fitting]


def _next_words(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    names = [quoted(name) for name in snapshot.everyone]
    if not words:
        return [*names, *USAGE]
    table_rules, book = snapshot.table_rules, snapshot.book
    rest = words[1:]
    match command_word(snapshot, quoted(words[0]), " ".join(rest)):
        case "":
            who = snapshot.find(words)
            offered = [move for hero, move in offered_moves(snapshot) if hero == who]
            return _next_move_words(snapshot, offered or [move for move in snapshot.moves(who) if move.known], words)
        case "hero" | "foe" as word:
            kinds = list(table_rules.kinds(book, Side(word)))
            if not rest:  # The name comes first, and only a foe is likely to be named after its kind.
                return kinds if word == "foe" else []
            fields = _settings(table_rules.fields(book, Side(word)), begun)
            return [*kinds, *fields] if len(rest) == 1 else fields
        case "set" if not rest:
            return [*names, "party"]
        case "set":
            side = snapshot.find(rest, party=True).side
            settable = dict(snapshot.fields(side))
            if RELICS in settable and "-=" in begun:
                settable[RELICS] = SheetField("words", snapshot.state.carried.relics)
            return _settings(settable, begun)
        case "house":
            known = switches(snapshot.ruleset.house_type)
            return _settings({name: SheetField("word", tuple(map(str, known[name]))) for name in known}, begun)
        case "dice" if not rest:
            return ["app", "typed"]
        case "remove" | "condition" | "ability" | "spell" | "clear" | "show" if not rest:
            return names
        case "clear":
            return list(map(quoted, snapshot.clearable(snapshot.find(rest))))
    return []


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


def _settings(fields: Mapping[str, SheetField], begun: str) -> list[str]:
    name, equals, _ = begun.partition("=")
    if not equals:
        return [f"{name}=" for name, field in fields.items() if field.kind != "read-only"]
    so_far = begun[: max(begun.rfind("="), begun.rfind(",")) + 1]
    return [so_far + value for found in matches(name.rstrip("+-"), fields) for value in _values(fields[found])]


def _values(field: SheetField) -> Iterable[str]:
    return ("true", "false") if field.kind == "flag" else field.choices
