"""Finding a crawl's decisions for the coach, by replaying its saved moves from the first door."""

from difflib import SequenceMatcher
from functools import lru_cache

from attrs import evolve, frozen

from dungeon_tui.play.common.narration import narrate
from dungeon_tui.play.crawl.history import History, from_saved_answer
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.steps import Action
from dungeon_tui.rules.core.views import LogEntry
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
            before = history.applied_to(saved, [])
            decisions.append(Decision(history.decisions + 1, game, answer, before, len(history.journal)))
        else:
            rolls += 1
        game, events = crawl.advance(game, answer)
        history.journal += narrate(events, prose)
        history.add(answer, game, rolls=rolls)
    if evolve(history.checkpoints[-1], entries=0) != evolve(saved.checkpoints[-1], entries=0):
        return []
    places = _places_in(session.journal, history.journal)
    return [_with_journal(decision, session.journal, places) for decision in decisions]


def _places_in(journal: list[LogEntry], replayed: list[LogEntry]) -> list[int]:
    """Where in the journal each replayed entry falls, and then its end.

    They differ if an earlier release wrote the journal, and had more or fewer entries for the same moves.
    """
    ours, theirs = ([entry.dice or entry.cue for entry in entries] for entries in (replayed, journal))
    places = []
    for _, start, end, their_start, their_end in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        places += [min(their_start + offset, their_end) for offset in range(end - start)]
    return [*places, len(journal)]


def _with_journal(decision: Decision, journal: list[LogEntry], places: list[int]) -> Decision:
    """The decision with the player's own log up to it, in place of the replayed one."""
    checkpoints = tuple(evolve(one, entries=places[one.entries]) for one in decision.before.checkpoints)
    before = evolve(decision.before, checkpoints=checkpoints, journal=tuple(journal[: checkpoints[-1].entries]))
    return evolve(decision, before=before, entries_before=places[decision.entries_before])


@lru_cache(1)
def finished_decisions(finished: Session) -> list[Decision]:
    """A finished crawl cannot change, so its report and its record share one replay."""
    return replay_decisions(finished)
