"""Finding a crawl's decisions for the coach, by replaying its saved moves from the first door."""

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
    before: SavedCrawl  # The crawl as it stood, for a retry to start from.
    entries_before: int  # How many entries the log had by then.


def replay_decisions(session: Session) -> list[Decision]:
    """Empty if the moves no longer lead to where the crawl stands, as when a release has changed a rule."""
    saved = session.saved()
    crawl = session.crawl
    prose = content.prose(session.ruleset_info)
    opening = saved.opening or saved.checkpoints[-1]
    history = History(evolve(saved, checkpoints=(opening,), opening=None, moves=()))
    history.rewind()
    game = CrawlState(opening.state, opening.progress)
    rolls = opening.rolls
    decisions = []
    finished_answers = [saved_answer for move in saved.moves for saved_answer in move.answers]
    for saved_answer in (*finished_answers, *saved.answers):
        answer = from_saved_answer(saved_answer, crawl.pending(game))
        if answer is None:
            return []
        if isinstance(answer, Action):
            before = history.applied_to(saved, session.journal)
            decisions.append(Decision(history.decisions + 1, game, answer, before, len(history.journal)))
        else:
            rolls += 1
        game, events = crawl.advance(game, answer)
        history.journal += narrate(events, prose)
        history.add(answer, game, rolls=rolls)
    return decisions if history.checkpoints[-1] == saved.checkpoints[-1] else []
