"""Harm and healing by the game master's word, and belongings."""

from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.keywords.keyword import Arguments, Keyword, names
from dungeon_tui.play.table.sheets import belongings, harm
from dungeon_tui.play.table.sheets.sheet_notes import name_and_text
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import matches, quoted, unquoted
from dungeon_tui.rules.core.table_rules import PARTY, Side, Who


def _complete_names(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    return [name for name in (*names(snapshot), "party", "foes") if name.strip('"') not in words]


def _owners(snapshot: TableSnapshot) -> list[str]:
    return [*map(quoted, snapshot.table_rules.names(snapshot.state, Side.HERO)), "party"]


def complete_belongings(snapshot: TableSnapshot, who: Who, words: list[str]) -> list[str]:
    """What may follow the name of an owner. `words` start at the verb."""
    if who.side is Side.FOE:
        return []
    held = belongings.carried_by(snapshot, who)
    if not words:
        return list(belongings.VERBS) if held else []
    verb, rest = matches(words[0], belongings.VERBS), [word for word in words[1:] if not word.isdigit()]
    if verb == ["give"] and not rest:
        return [name for name in _owners(snapshot) if name != quoted(snapshot.name(who))]
    if verb == ["give"]:
        snapshot.find(rest, party=True)
    if verb == ["use"] and who != PARTY:
        held = [one for one in held if not one.field]
    return [quoted(one.thing.text) for one in held] if verb and not rest else []


def _complete_drop(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    if not words:
        return _owners(snapshot)
    who = snapshot.find(words, party=True)
    return complete_belongings(snapshot, who, ["drop", *words])


def _give(snapshot: TableSnapshot, given: Arguments) -> Command:
    """`give Ilse a rope`, or `give a rope to Ilse`. `give Bram rope to Ilse` hands over Bram's, if he has one."""
    usage = "give whom what? give WHO THING"
    thing, _, name = given.text.rpartition(" to ")
    owners, first = [*snapshot.everyone, "party"], given.text.partition(" ")[0]
    # The article in `a rope to Ann` is not the start of a name.
    name_is_last = thing and matches(unquoted(name), owners) and (first in ("a", "an") or not matches(first, owners))
    who, text = name_and_text(snapshot, f"{name} {thing}" if name_is_last else given.text, usage, party=True)
    held = text.rpartition(" to ")[0]
    ends_in_a_name = not name_is_last and unquoted(name).casefold() in map(str.casefold, owners)
    if ends_in_a_name and belongings.has(snapshot, who, held):
        return belongings.read_verb(snapshot, who, ["give", unquoted(name), held])
    return belongings.give(snapshot, who, text)


def _drop(snapshot: TableSnapshot, given: Arguments) -> Command:
    who, text = name_and_text(snapshot, given.text, "who drops what? drop WHO THING", party=True)
    return belongings.read_verb(snapshot, who, ["drop", text])


KEYWORDS = (
    Keyword(
        "hurt WHO… AMOUNT",
        "a number or dice; WHO may be party or foes",
        read=lambda snapshot, given: harm.hurt(snapshot, list(given.words)),
        complete=_complete_names,
    ),
    Keyword(
        "heal WHO… AMOUNT",
        "the same, up to the maximum",
        read=lambda snapshot, given: harm.heal(snapshot, list(given.words), forced=given.forced),
        complete=_complete_names,
    ),
    Keyword(
        "give WHO THING",
        "add a belonging; WHO give OTHER hands over",
        read=_give,
        complete=lambda snapshot, words, begun: [] if words else _owners(snapshot),
        free_text=True,
    ),
    Keyword(
        "drop WHO THING", "lose it; WHO use THING uses one up", read=_drop, complete=_complete_drop, free_text=True
    ),
    Keyword(
        "party give|drop|use …",
        "the same, with what the party carries",
        read=lambda snapshot, given: belongings.read_verb(snapshot, PARTY, list(given.words)),
        complete=lambda snapshot, words, begun: complete_belongings(snapshot, PARTY, words),
    ),
)
