"""Line mode asks before it spends the daily try, and reads words as words."""

import io

import pytest

from dungeon_tui.cli import main
from dungeon_tui.plain.crawl import LineCrawl
from dungeon_tui.play import resume
from dungeon_tui.play.crawl import daily, start
from dungeon_tui.storage.user import save_files
from tests.bench import FIVE_MINUTE, MMM, play_until, unsaved
from tests.rules.five_minute.parties import first_fight


@pytest.fixture
def typing(monkeypatch, capsys):
    def play(session, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        if isinstance(session, list):
            main([*session, "--plain"])
        else:
            with pytest.raises(EOFError):
                LineCrawl(session).run()
        return capsys.readouterr().out

    return play


@pytest.mark.parametrize(("word", "answer"), [("h", ""), ("h", "h"), ("u", "n"), ("u", "y")])
def test_the_daily_try_is_spent_only_on_a_yes(typing, word, answer):
    session = first_fight()
    session.daily = "2027-01-01"
    assert "Sure? y/N" in typing(session, word, answer)
    assert (session.practice, session.decisions) == ((True, 0) if answer == "y" else (False, 1))


def test_an_empty_line_after_undo_makes_the_same_move(typing):
    session = first_fight()
    typing(session, "1d", "u", "")
    assert "Tam" in session.latest[0].text


def test_words_are_not_coins(typing):
    session = unsaved(MMM, "a")
    session.switch_dice()
    play_until(session, lambda one: one.roll and one.board.round)
    asked = session.pending.prompt
    out = typing(session, "help", "hint", "that", "sheets")
    assert (session.pending.prompt, session.practice) == (asked, False)
    assert "No: the coach waits until the roll is made." in out


def test_a_lessons_help_promises_no_saving_undo_or_hints(typing):
    out = typing(["lesson"], "?")
    assert "a lesson is not saved" in out
    assert not any(words in out for words in ("save and quit", "undo", "chance of winning"))


def test_continue_tells_a_daily_from_practice(typing):
    session = start.daily_crawl(FIVE_MINUTE)
    assert f"Continue: Five-Minute Party, daily {daily.today()}, the entrance" in typing([])
    session.choose(session.pending.default)
    session.undo()
    out = typing([])
    assert "Continue: Five-Minute Party, practice, the entrance" in out
    assert f"Daily dungeon: Five-Minute Party, with {daily.todays_company_name(FIVE_MINUTE)} (practice)" in out


def test_a_seed_that_was_finished_before_is_practice_from_the_start(typing):
    arguments = ["play", "--seed", "a", "--quick"]
    assert "counts as practice" not in typing(arguments, *[""] * 200)
    assert "This crawl counts as practice." in typing(arguments)
    assert "practice" in resume.describe(resume.load(save_files.latest()))


def test_a_report_that_is_opened_again_offers_no_help(typing):
    typing(["play", "--seed", "a", "--quick"], *[""] * 200)
    [finished] = save_files.files("finished")
    out = typing(["resume", str(finished)])
    assert ("The same dungeon again" in out, "for help" in out) == (True, False)


def test_only_the_option_that_enter_takes_speaks_of_enter(typing):
    out = typing(["play", "--seed", "a"])
    assert " 2. Name: Bram" in out
    assert [line for line in out.splitlines() if "Enter" in line] == [" 1. Take this party [Enter]"]
