"""The moves of the whole party, which differ from one ruleset to the next."""

from dungeon_tui.play.table.commands import Command, read_move, verbs
from dungeon_tui.play.table.keywords.keyword import Arguments, Keyword
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.table_rules import PARTY


def party_move(word: str, does: str) -> Keyword:
    def applies(snapshot: TableSnapshot) -> bool:
        return word in verbs(snapshot.moves(PARTY))

    def read(snapshot: TableSnapshot, given: Arguments) -> Command:
        if not applies(snapshot):
            raise RefusedError(f"{word!r} is no part of {snapshot.ruleset_info.title}")
        return read_move(snapshot, PARTY, snapshot.moves(PARTY), [word, *given.words], forced=given.forced)

    return Keyword(word, does, read=read, applies=applies)


def _refuse_answer(snapshot: TableSnapshot, given: Arguments) -> Command:
    """While an offer waits, the parser reads its answers."""
    raise RefusedError("no offer is waiting")


KEYWORDS = (
    party_move("foes", "the foes strike, and a new round begins"),
    party_move("round", "a new round, with no more rolls"),
    party_move("rest", "regain points, where the rules allow"),
    party_move("pool", "roll each pool that a mage is missing"),
    Keyword("extra N", "buy more missiles", read=_refuse_answer),
    Keyword("pass", "decline an offer", read=_refuse_answer),
)
