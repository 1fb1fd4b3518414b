"""The command with its output closed, full or unread, and a terminal that does not speak UTF-8."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from dungeon_tui.play import resume
from dungeon_tui.storage.user import save_files
from tests.terminal import COMMAND, PATIENCE, Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell and pseudo-terminal")
QUICK = "play", "--rules", "five-minute", "--seed", "anything", "--quick"
COMMANDS = [("odds", "2d6"), ("--help",), ("table", "--json"), QUICK]


def redirected(redirection, arguments, **more):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, *arguments]
    done = subprocess.run(command, input="ready\n", stderr=subprocess.PIPE, text=True, timeout=PATIENCE, **more)
    return done.returncode, done.stderr


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda words: words[0])
def test_a_reader_that_has_gone_is_no_error_to_print(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        assert redirected("", arguments, stdout=pipe) == (1, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [*COMMANDS, ("simulate", "--runs", "1", "--rules", "five-minute")], ids=str)
def test_full_output_is_one_line_and_a_failure(arguments):
    complaint = "dungeon-tui: standard input or output: No space left on device\n"
    assert redirected(">/dev/full", arguments) == (1, complaint)


def test_closed_output_is_one_line_and_a_failure():
    assert redirected(">&-", QUICK) == (1, "dungeon-tui: standard output is closed\n")


def test_a_mistake_keeps_its_status_and_stays_out_of_the_output_when_it_cannot_be_told(tmp_path):
    assert redirected("2>&- >out", ("odds", "2d")) == (2, "")
    assert (tmp_path / "out").read_text() == ""


def test_an_encoding_without_the_glyphs_gets_their_stand_ins(tmp_path):
    redirected(">out", ("odds", "d6<=4"), env=os.environ | {"PYTHONIOENCODING": "latin-1"})
    printed = (tmp_path / "out").read_text("latin-1")
    assert ("<= 4" in printed, "?" in printed) == (True, False)


@pytest.mark.parametrize("stray", [b"\xe9", b"\xff\xfe", b"\x1b[MC\x98*", b"\x1b[M 1\xe9"], ids=repr)
def test_bytes_that_are_not_utf_8_are_no_keys_and_cost_none(stray):
    with Terminal(*QUICK) as terminal:
        terminal.wait_for("Which way?")
        terminal.send(stray + b"\r" + stray + b"q")
        assert terminal.exit_status() == 0
    assert resume.load(save_files.latest()).decisions == 1


def test_a_latin_1_terminal_gets_the_ascii_glyphs_and_types_its_own_letters():
    with Terminal("play", "--seed", "a", PYTHONUTF8="0", PYTHONIOENCODING="latin-1") as terminal:
        terminal.wait_for("Who goes?")
        terminal.send(b"\x1b[B\rRen\xe9e\rq")
        assert terminal.exit_status() == 0
        assert (b"\\u25" in terminal.raw, b"-----" in terminal.raw) == (False, True)
    assert resume.resume().board.heroes[0].name == "Renée"


READER_CRASHES = """
import sys
from textual.drivers.linux_driver import LinuxDriver
from dungeon_tui.cli import main

LinuxDriver.run_input_thread = lambda driver: 1 / 0
sys.exit(main())
"""


def test_a_crash_on_one_of_textuals_threads_is_a_failure_too():
    with Terminal(*QUICK, command=[sys.executable, "-c", READER_CRASHES]) as terminal:
        assert (terminal.exit_status(), terminal.cooked, b"ZeroDivisionError" in terminal.raw) == (1, True, True)
