import pytest
from attrs import evolve

from dungeon_tui.play import resume
from dungeon_tui.play.common import rulebook
from dungeon_tui.play.common.narration import narrate_briefly
from dungeon_tui.play.crawl.clock import Clock, minutes
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.report import report
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.progress import RoomFled, Stage
from dungeon_tui.rules.five_minute.written.attack import Melee
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.shipped.content import Wording
from dungeon_tui.storage.user.crawl_format import SavedAnswer
from tests.bench import play_until, unsaved
from tests.rules.five_minute.parties import party, walk

FIVE_MINUTE = RULESETS[0]


def in_a_fight(ruleset_info, seed="a"):
    return play_until(unsaved(ruleset_info, seed), lambda session: session.board.round)


def test_undo_takes_back_the_action_and_its_dice(ruleset_info):
    session = in_a_fight(ruleset_info)
    before = session.game, list(session.journal), session.decisions
    session.choose(session.pending.default)
    after = session.game, list(session.journal)
    assert not session.practice
    session.undo()
    assert ((session.game, session.journal, session.decisions), session.practice) == (before, True)
    session.choose(session.pending.default)
    assert (session.game, session.journal) == after


def test_undo_goes_back_twenty_actions_even_after_a_resume(tmp_path):
    session = walk(party("thief", "priest"), Role.CAMP).session()
    play_until(session, lambda session: len(session.game.progress.route) > 1)
    for _ in range(15):
        session.choose(session.pending.legal[-1])  # into the formation
        session.choose(session.pending.default)
    (tmp_path / "save").write_text(session.text(), encoding="utf-8")
    resumed = resume.load(tmp_path / "save")
    for _ in range(20):
        resumed.undo()
    with pytest.raises(RefusedError, match="nothing to undo"):
        resumed.undo()


def test_party_building_cannot_be_undone(ruleset_info):
    session = unsaved(ruleset_info, "a", quick=False)
    play_until(session, lambda session: session.stage is Stage.FORK)
    assert not session.can_undo
    session.choose(session.pending.default)
    assert session.can_undo


def test_only_an_offered_action_is_taken():
    session = unsaved(FIVE_MINUTE, "a")
    with pytest.raises(RefusedError, match="not one of the options"):
        session.choose(Melee(0, 0))


def test_looking_at_the_odds_does_not_touch_the_dice(ruleset_info):
    looked, blind = in_a_fight(ruleset_info), in_a_fight(ruleset_info)
    assert any(line.selected.chances() for line in Menu(looked).lines[:1])
    assert play_until(looked, lambda _: False).journal == play_until(blind, lambda _: False).journal


@pytest.mark.parametrize("later", [SavedAnswer(faces=(9, 9, 9)), SavedAnswer(option="no longer asked")])
def test_answers_that_no_longer_fit_resume_just_before_their_action(later):
    session = in_a_fight(FIVE_MINUTE)
    saved = evolve(session.saved(), answers=(SavedAnswer(option=session.pending.default.key), later))
    resumed = Session(session.crawl, saved)
    assert (resumed.game, resumed.journal) == (session.game, session.journal)


@pytest.mark.parametrize("typed", ["Moss", " MOSS ", "mo\x1bss"])
def test_a_seed_is_the_same_however_it_is_typed(typed):
    assert unsaved(FIVE_MINUTE, typed).crawl.dungeon == unsaved(FIVE_MINUTE, "moss").crawl.dungeon


def test_flavour_is_used_up_before_one_repeats():
    journal = []
    prose = {"room-fled": Wording(says="You run.", starts="You run", flavour=("a", "b", "c"))}
    narrate_briefly(journal, [RoomFled()] * 4, prose, "seed", action_start=0)
    said = [entry.brief.flavour for entry in journal]
    assert (sorted(said[:3]), said[3]) == (["a", "b", "c"], said[0])


def test_why_cites_the_rules_of_the_last_action():
    session = in_a_fight(FIVE_MINUTE)
    session.choose(session.pending.default)
    assert [rule.id for rule in rulebook.cited(FIVE_MINUTE, session.latest)][:2] == ["F6", "F1"]


def test_the_rulebook_search_puts_titles_first():
    found = [rule.id for rule in rulebook.search(rulebook.rules_of(FIVE_MINUTE), "POTIONS")]
    assert found == ["F14", "FA1", "FA4", "FA5", "FA6", "FA8"]


def test_the_report_adds_up_the_log_and_gives_the_command_for_the_same_game():
    session = play_until(unsaved(FIVE_MINUTE, "-two words", house=["turn-undead=once-a-room"]), lambda _: False)
    told = report(session)
    assert told.command == (
        "dungeon-tui play --rules five-minute '--seed=-two words' --quick --house turn-undead=once-a-room"
    )
    falls = [
        sum(entry.text.startswith(f"{fate.card.name} falls") for entry in session.journal) for fate in told.hero_results
    ]
    told_falls = [[deed for deed in fate.deeds if deed.startswith("falls")] for fate in told.hero_results]
    assert told_falls == [[f"falls {count}"] if count else [] for count in falls]
    assert any(falls)
    assert told.route[-1] == session.room.name


def test_the_clock_counts_thinking_but_not_being_away():
    time = [0]
    clock = Clock(100, lambda: time[0])
    time[0] = 20
    clock.touch()
    time[0] = 5000
    assert minutes(clock.seconds) == "3:00"
