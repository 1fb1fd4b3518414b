"""The full-screen game through a real pseudo-terminal."""

import signal
import sys

import pytest

from dungeon_tui.play import resume
from dungeon_tui.play.report import report
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage import shelf
from tests.bench import play_until, unsaved
from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")
QUICK = "play", "--rules", "five-minute", "--seed", "anything", "--quick"


def test_enter_held_down_reaches_the_report_and_stays_there(home):
    expected = play_until(unsaved(RULESETS[0], "anything"), lambda _: False)
    with Terminal(*QUICK) as terminal:
        terminal.wait_for("Which way?")
        assert not terminal.cooked
        terminal.send("\r" * (expected.decisions + 30) + "?")
        terminal.wait_for("How the crawl went")
        terminal.send("?")
        terminal.wait_for(f"{report(expected).verdict}.")
        terminal.send("q")
        assert (terminal.exit_status(), terminal.cooked) == (0, True)
    assert [resume.load(path).journal for path in home.glob("*/*.toml")] == [expected.journal]


def test_keys_typed_ahead_reach_the_screens_that_they_were_meant_for():
    down = "\x1b[B"
    with Terminal("play", "--seed", "a") as terminal:
        terminal.wait_for("Who goes?")
        terminal.send(f"\t{down}\rZoë [/\r1\r2q")
        assert terminal.exit_status() == 0
    session = resume.resume()
    assert (session.board.heroes[1].name, session.room.id) == ("Zoë [/", 2)


@pytest.mark.parametrize("how", ["ctrl+c", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_however_it_is_stopped_the_crawl_resumes(how):
    with Terminal(*QUICK) as terminal:
        terminal.wait_for("Which way?")
        terminal.send("\r")
        terminal.wait_for("1 of 7")
        if how == "ctrl+c":
            terminal.send("\x03")
        else:
            terminal.process.send_signal(getattr(signal, how))
        terminal.exit_status()
        assert terminal.cooked or how == "SIGKILL"
    assert resume.load(shelf.latest()).room.depth == 1
    with Terminal("resume") as terminal:
        terminal.wait_for("1 of 7")


def test_a_dumb_terminal_gets_line_mode():
    with Terminal(*QUICK, TERM="dumb") as terminal:
        terminal.wait_for("[Enter]")
        terminal.send("q\n")
        assert terminal.exit_status() == 0
        assert b"\x1b" not in terminal.raw


@pytest.mark.parametrize("how", ["SIGHUP", "SIGKILL"])
def test_a_table_whose_window_is_closed_in_mid_round_resumes_at_its_last_action(how):
    with Terminal("table", "--rules", "crawler", "--dice", "typed") as terminal:
        terminal.wait_for("Type a line")
        # All at once, with a slip rubbed out on the way.
        terminal.send("ready\rfoe Grok hp=33 dex=7\rWren attx\x7fack\r665Ilse wait\r")
        terminal.wait_for("✓ Ilse")
        terminal.process.send_signal(getattr(signal, how))
        terminal.exit_status()
    with Terminal("resume") as terminal:
        terminal.wait_for("✓ Ilse")
        assert "28/33" in terminal.text


@pytest.mark.parametrize("how", ["q", "SIGKILL"])
def test_side_by_side_leaves_no_workers_behind(how):
    with Terminal("compare") as terminal:
        terminal.wait_for("Which way?")
        terminal.send("\t\t")
        terminal.wait_for("Won ")
        terminal.send("q") if how == "q" else terminal.process.kill()
        assert terminal.exit_status() == (0 if how == "q" else -signal.SIGKILL)
        terminal.wait(terminal.all_gone)
        assert b"Traceback" not in terminal.raw
