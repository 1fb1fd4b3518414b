"""A crawl's decisions, found again for the coach by making its saved moves afresh from the first door."""

from typing import Any

from attrs import evolve

from dungeon_tui.play.history import History, as_answer
from dungeon_tui.play.narration import narrate
from dungeon_tui.play.session import Session
from dungeon_tui.rules.core.crawl import Game
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.steps import Action
from dungeon_tui.storage import content
from dungeon_tui.storage.saves import Saved


@frozen
class Decision:
    number: int
    game: Game[Any]
    action: Action[Any, Any]
    before: Saved[Any]  # the crawl as it stood, to take up again
    told: int  # the log's entries until then


def retrace(session: Session) -> list[Decision]:
    """Empty if the moves no longer lead to where the crawl stands, as when a release has changed a rule."""
    saved, crawl, prose = session.saved(), session.crawl, content.prose(session.listing)
    opening = saved.opening or saved.checkpoints[-1]
    history = History(evolve(saved, checkpoints=(opening,), opening=None, moves=()))
    history.rewind()
    game, rolls, trail = Game(opening.state, opening.progress), opening.rolls, []
    for given in (*(given for move in saved.moves for given in move.answers), *saved.answers):
        answer = as_answer(given, crawl.pending(game))
        if answer is None:
            return []
        if isinstance(answer, Action):
            before = history.written_into(saved, session.journal)
            trail.append(Decision(history.decisions + 1, game, answer, before, len(history.journal)))
        else:
            rolls += 1
        game, events = crawl.advance(game, answer)
        narrate(history.journal, events, prose, session.seed)
        history.add(answer, game, rolls=rolls)
    return trail if history.checkpoints[-1] == saved.checkpoints[-1] else []
