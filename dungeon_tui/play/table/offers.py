"""The ways to answer an offer that waits."""

from dungeon_tui.play.table.commands import line_for
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import or_list
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.steps import Offer
from dungeon_tui.rules.core.table_rules import MoveArguments, TableMove, Who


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
