"""Every keyword, and the help that lists them."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.play.table.commands import moves_by_thing, verbs
from dungeon_tui.play.table.keywords import dice, dungeon, foes, general, harm_and_gear, party_moves, records, sheets
from dungeon_tui.play.table.keywords.keyword import Keyword
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.table import Reply
from dungeon_tui.rules.core.table_rules import Side


def help_lines(snapshot: TableSnapshot) -> Iterator[str]:
    table_rules, book = snapshot.table_rules, snapshot.book
    sample = evolve(snapshot, state=snapshot.ruleset.ready_party(book, snapshot.state.house), notes=())
    moves = sample.moves(next(iter(sample.everyone.values())))
    yield "WHO VERB [THING] [TARGET] [+N] [: FACES]"
    yield f"Verbs: {', '.join(verbs(moves))}."
    yield "Any word can be cut short. ! in front does a thing in spite of the rules."
    yield f"Faces follow a colon: {'h t h' if snapshot.ruleset.coins else '5 4 7, or =9 for the total of one roll'}."
    yield ""
    yield from (f"{word.usage:<37}{word.does}" for word in KEYWORDS.values() if word.applies(snapshot))
    yield ""
    for verb in verbs(moves):
        if named := [thing for thing in moves_by_thing(moves, verb) if thing]:
            yield f"{verb}: {', '.join(named)}"
    for side in Side:
        if fields := snapshot.fields(side):
            yield f"{side} fields: {', '.join(fields)}"
    yield f"made-up spell fields: {', '.join(table_rules.spell_fields)}"
    if book.relics:
        yield f"relics, for set party relics+=ID and WHO use ID: {', '.join(book.relics)}"
    yield f"classes: {', '.join(table_rules.kinds(book, Side.HERO))}"
    yield f"kinds of foe: {', '.join(table_rules.kinds(book, Side.FOE))}"


_HELP = Keyword("help", "this list", answer=lambda table, given: Reply(tuple(help_lines(table.snapshot))))
_TOPICS = sheets, harm_and_gear, foes, dungeon, party_moves, dice, records, general

KEYWORDS = {keyword.name: keyword for topic in _TOPICS for keyword in topic.KEYWORDS} | {"help": _HELP}
