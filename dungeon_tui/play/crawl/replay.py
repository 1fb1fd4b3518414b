"""A crawl's decisions, found again for the coach by making its saved moves afresh from the first door."""

from attrs import evolve, frozen

from dungeon_tui.play.common.narration import narrate
from dungeon_tui.play.crawl.history import History, from_saved_answer
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.steps import Action
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.user.crawl_format import SavedCrawl


@frozen
class Decision:
    number: int
    game: CrawlState
    action: Action
    before: SavedCrawl  # the crawl as it stood, to take up again
    told: int  # the log's entries until then


def replay_decisions(session: Session) -> list[Decision]:
    """Empty if the moves no longer lead to where the crawl stands, as when a release has changed a rule."""
    saved, crawl, prose = session.saved(), session.crawl, content.prose(session.ruleset_info)
    opening = saved.opening or saved.checkpoints[-1]
    history = History(evolve(saved, checkpoints=(opening,), opening=None, moves=()))
    history.rewind()
    game, rolls, trail = CrawlState(opening.state, opening.progress), opening.rolls, []
    for given in (*(given for move in saved.moves for given in move.answers), *saved.answers):
        answer = from_saved_answer(given, crawl.pending(game))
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
