"""Where undo leaves the highlight, and the way from the formation back to the builder."""

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.registry import RULESETS
from tests.bench import play_until, unsaved

CRAWLER = RULESETS[2]


def take(session, key):
    session.choose(next(action for action in session.pending.legal if action.key.startswith(key)))


def has_a_way_back(session):
    return "to party" in [action.key for action in session.pending.actions]


def test_undo_highlights_the_very_move_whichever_it_was(shipped_ruleset_info):
    session = play_until(unsaved(shipped_ruleset_info, "a"), lambda one: one.board.round and not one.game.steps)
    menu, tried = Menu(session), 0
    for action in session.pending.legal:
        session.choose(action)
        after = Menu(session, menu)
        session.undo()
        menu = Menu(session, after)
        assert menu.line.selected.action == action
        tried += 1
    assert tried > 3
    session.choose(menu.line.selected.action)
    assert session.suggested is None


def test_the_builder_is_as_it_was_left_and_rolls_nothing_again():
    session = unsaved(CRAWLER, "a", quick=False)
    take(session, "roll-hero")
    take(session, "finish")
    built = session.game.state
    for key in ("to formation", "to party", "to formation", "to fork", "to formation", "to party"):
        take(session, key)
    assert (session.stage, session.game.state) == (Stage.PARTY, built)
    assert "roll-hero 0" not in [action.key for action in session.pending.legal]
    assert "roll-hero 1" in [action.key for action in session.pending.legal]


def test_a_quick_crawl_has_no_builder_to_go_back_to(shipped_ruleset_info):
    session = unsaved(shipped_ruleset_info, "a")
    take(session, "to formation")
    assert not has_a_way_back(session)


def test_a_party_that_has_set_out_cannot_go_back(ruleset_info):
    session = unsaved(ruleset_info, "a", quick=False)
    play_until(session, lambda one: one.stage is Stage.FORK)
    assert session.game.progress.can_rebuild
    take(session, "door")
    assert not session.game.progress.can_rebuild
