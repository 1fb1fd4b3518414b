"""The full-screen game through a real pseudo-terminal."""

import os
import re
import signal
import subprocess
import sys

import pytest

from dungeon_tui.play import resume
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.user import save_files
from tests.bench import play_until, unsaved
from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")
QUICK = "play", "--rules", "five-minute", "--seed", "anything", "--quick"


def test_keys_typed_ahead_reach_the_screens_that_they_were_meant_for():
    down = "\x1b[B"
    with Terminal("play", "--seed", "a") as terminal:
        terminal.wait_for("Who goes?")
        terminal.send(f"\t{down}\rZoë [/\r1\r2q")
        assert terminal.exit_status() == 0
    session = resume.resume()
    assert (session.board.heroes[1].name, session.room.id) == ("Zoë [/", 2)


@pytest.mark.parametrize(("how", "status"), [("q", 0), ("\x03", 0), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_however_it_is_stopped_the_terminal_is_restored_and_the_crawl_is_saved(how, status):
    with Terminal(*QUICK) as terminal:
        terminal.wait_for("Which way?")
        terminal.send("\r")
        terminal.wait_for("1 of 7")
        assert (terminal.cooked, terminal.modes >= {25, 1000, 1049}) == (False, True)
        if how == "q":  # it must reach the disk with no further key
            terminal.wait(lambda: save_files.latest() and resume.load(save_files.latest()).decisions)
        terminal.process.send_signal(getattr(signal, how)) if how.startswith("SIG") else terminal.send(how)
        assert (terminal.exit_status(), terminal.cooked, terminal.modes) == (status, True, set())
    assert resume.load(save_files.latest()).decisions == 1


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the game relies on SIGHUP")
def test_a_terminal_that_goes_without_a_signal_ends_the_game_and_frees_its_save():
    with Terminal(*QUICK) as terminal:
        terminal.wait_for("Which way?")
        terminal.send("\r")
        terminal.wait_for("1 of 7")
        assert terminal.close_window(signalled=False) == 128 + signal.SIGHUP
        assert resume.resume().decisions == 1


SIGNALLED_BETWEEN_SCREENS = """
import asyncio, signal, sys
from dungeon_tui.cli import main
from dungeon_tui.ui.base_app import BaseApp

switch = BaseApp.switch_to

async def signalled(app, kind):
    signal.raise_signal(signal.SIGTERM)
    await asyncio.sleep(0.05)
    return await switch(app, kind)

BaseApp.switch_to = signalled
sys.exit(main())
"""


def test_a_signal_in_the_middle_of_a_change_of_screen_is_no_crash():
    with Terminal(*QUICK, command=[sys.executable, "-c", SIGNALLED_BETWEEN_SCREENS]) as terminal:
        assert (terminal.exit_status(), terminal.cooked, terminal.modes) == (128 + signal.SIGTERM, True, set())


CRASHING = """
import sys
from dungeon_tui.cli import main
from dungeon_tui.play.crawl.session import Session

answer = Session._answer

def until_the_second_action(session, given):
    answer(session, given)
    if session.decisions == 2:
        raise RuntimeError("a bug")

Session._answer = until_the_second_action
sys.exit(main())
"""


def test_a_crash_in_mid_action_restores_the_terminal_and_leaves_the_save_intact():
    expected = [play_until(unsaved(RULESETS[0], "anything"), lambda one, n=n: one.decisions == n) for n in (1, 2)]
    with Terminal(*QUICK, command=[sys.executable, "-c", CRASHING]) as terminal:
        terminal.wait_for("Which way?")
        terminal.send("\r\r")
        assert (terminal.exit_status(), terminal.cooked, terminal.modes) == (1, True, set())
        assert b"a bug" in terminal.raw
    resumed = resume.resume()
    assert (resumed.game, resumed.journal) in [(one.game, one.journal) for one in expected]


def test_ctrl_c_while_a_worker_is_starting_prints_no_traceback():
    def worker_is_importing():
        listed = subprocess.run(["ps", "-Aww", "-o", "pgid=,rss=,args="], capture_output=True, text=True).stdout
        sizes = re.findall(rf"^\s*{terminal.process.pid}\s+(\d+) .*spawn_main", listed, re.MULTILINE)
        return any(int(kilobytes) > 12_000 for kilobytes in sizes)

    with Terminal("simulate", "--runs", "100000000") as terminal:
        terminal.wait(worker_is_importing)
        os.killpg(terminal.process.pid, signal.SIGINT)
        terminal.wait(terminal.all_gone)
        assert (terminal.exit_status(), b"Traceback" in terminal.raw) == (130, False)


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
