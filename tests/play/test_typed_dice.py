"""The solo crawl with real dice."""

import pytest

from dungeon_tui.play import resume
from dungeon_tui.rules.core.errors import RefusedError
from tests.bench import play_until, unsaved
from tests.rules.five_minute.parties import first_fight


def test_a_typed_face_decides_the_roll_and_a_bad_one_changes_nothing():
    session = first_fight()
    session.switch_dice()
    session.choose(session.pending.default)
    assert session.pending.prompt == "Bram's Fight: d6"
    for typed, reason in [("7", "cannot show 7"), ("1 1", "left over"), ("x", "cannot read")]:
        with pytest.raises(RefusedError, match=reason):
            session.throw(typed)
    session.throw("1")  # the app would have rolled a 5
    assert session.game.state.foes[0].hp == 0


def test_leaving_every_roll_to_the_app_plays_the_seed_s_own_game(ruleset_info):
    typed = unsaved(ruleset_info, "a")
    typed.switch_dice()
    assert play_until(typed, lambda _: False).journal == play_until(unsaved(ruleset_info, "a"), lambda _: False).journal


def test_a_crawl_resumes_at_the_roll_that_it_was_waiting_for(ruleset_info, tmp_path):
    session = unsaved(ruleset_info, "a")
    session.switch_dice()
    for _ in range(3):
        play_until(session, lambda session: session.roll)
        (tmp_path / "save").write_text(session.text(), encoding="utf-8")
        resumed = resume.load(tmp_path / "save")
        assert (resumed.roll, resumed.game, resumed.journal) == (session.roll, session.game, session.journal)
        session.throw(" ".join(["t" if session.crawl.ruleset.coins else "1"] * session.roll.dice.count))
