"""Worker processes: how they die, are replaced, and are stopped."""

import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from dungeon_tui.analysis import workers
from dungeon_tui.analysis.workers import WorkerError, in_parallel, on_one_worker, only_while, stop_workers
from dungeon_tui.plain import hints
from dungeon_tui.play.crawl.menu import Menu
from tests.rules.five_minute.parties import party, small_fight
from tests.terminal import PATIENCE, Terminal

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")

DIE, ENDLESS = partial(os._exit, 1), partial(time.sleep, 3600)


def die_the_first_time(flag):
    if not flag.exists():
        flag.touch()
        os._exit(1)
    return "done"


def test_a_dead_worker_is_an_error_and_the_next_job_starts_another():
    with pytest.raises(WorkerError):
        list(in_parallel([DIE], 1))
    assert list(in_parallel([partial(pow, 2, 5)], 1)) == [32]


def test_a_worker_that_died_while_idle_is_replaced_unnoticed():
    first = on_one_worker(os.getpid).result()
    assert on_one_worker(os.getpid).result() == first
    stop_workers()
    assert on_one_worker(os.getpid).result() != first


def test_behind_a_screen_a_job_outlives_one_worker_but_not_two(tmp_path):
    with ThreadPoolExecutor(1) as screen:
        assert screen.submit(list, in_parallel([partial(die_the_first_time, tmp_path / "died")])).result() == ["done"]
        with pytest.raises(WorkerError):
            screen.submit(list, in_parallel([DIE])).result()


def test_a_job_s_own_error_comes_back_as_it_is():
    with pytest.raises(FileNotFoundError):
        on_one_worker(partial(os.stat, "nowhere")).result()


def test_a_job_does_not_outlive_its_block(monkeypatch):
    monkeypatch.setattr(workers, "GRACE", 0.01)
    with only_while(lambda: True):
        stale = on_one_worker(ENDLESS)
        while not stale.running():
            time.sleep(0.01)
    assert on_one_worker(partial(pow, 2, 5)).result(PATIENCE) == 32


def hinted(monkeypatch, job):
    """What line mode says when the coach's first job is `job`, and when it is asked again."""
    session = small_fight(party("barbarian")).session()
    with monkeypatch.context() as patch:
        patch.setattr(hints, "ask_coach", lambda *_: in_parallel([job]))
        first = list(hints.hint_lines(session, Menu(session)))
    monkeypatch.setattr(hints, "LONGEST_WAIT", PATIENCE)
    return first, list(hints.hint_lines(session, Menu(session)))


def _final_figures(lines):
    """On a busy machine, a line of rough ones comes first."""
    return [line for line in lines if not line.startswith("First figures")]


def test_line_mode_gives_up_on_a_hint_that_never_comes(monkeypatch):
    monkeypatch.setattr(hints, "LONGEST_WAIT", workers.GRACE + 0.2)
    first, second = hinted(monkeypatch, ENDLESS)
    assert _final_figures(first)[0].endswith("not weighed in time")
    assert _final_figures(second)[0].endswith("wins 44%")  # two hits at 4 in 6


def test_line_mode_says_in_one_line_that_a_hint_s_worker_died(monkeypatch):
    first, second = hinted(monkeypatch, DIE)
    assert (len(first), "a worker process was stopped" in first[0]) == (1, True)
    assert _final_figures(second)[0].endswith("wins 44%")


def workers_of(terminal):
    listed = subprocess.run(["ps", "-Aww", "-o", "pgid=,pid=,args="], capture_output=True, text=True).stdout
    return [int(pid) for pid in re.findall(rf"^\s*{terminal.process.pid}\s+(\d+) .*spawn_main", listed, re.MULTILINE)]


@posix
@pytest.mark.parametrize("gap", [0.002, 0.2])
def test_any_number_of_ctrl_c_keys_end_a_simulation_cleanly(gap):
    with Terminal("simulate", "--runs", "100000000") as terminal:
        terminal.wait(lambda: workers_of(terminal))
        while terminal.process.poll() is None:
            os.killpg(terminal.process.pid, signal.SIGINT)
            time.sleep(gap)
        assert (terminal.exit_status(), b"Traceback" in terminal.raw) == (130, False)
        terminal.wait(terminal.all_gone)


@posix
def test_a_killed_worker_ends_a_simulation_with_one_line_and_status_1():
    with Terminal("simulate", "--runs", "100000000", TERM="dumb") as terminal:
        terminal.wait(lambda: workers_of(terminal))
        os.kill(workers_of(terminal)[0], signal.SIGKILL)
        assert terminal.exit_status() == 1
        assert terminal.raw == b"dungeon-tui: a worker process was stopped, or could not start\r\n"
        terminal.wait(terminal.all_gone)
