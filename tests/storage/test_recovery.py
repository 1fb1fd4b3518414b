"""A save that cannot be read, the one before it, and a disk that takes nothing."""

import json
import shlex
import sys

import pytest

from dungeon_tui.play import resume
from dungeon_tui.play.common.shell_commands import resume_command
from dungeon_tui.play.crawl import start
from dungeon_tui.play.resume import DamagedSaveError
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.files.atomic_write import previous_of
from dungeon_tui.storage.user import save_files
from tests.bench import play_until
from tests.seats import say
from tests.terminal import run

SPOILS = {
    "empty": lambda data: b"",
    "cut off": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "newer": lambda data: data.replace(b"format = 1", b"format = 2"),
    "at odds with its book": lambda data: data.replace(b'calling = "mage"', b'calling = "bard"'),
}


def spoiled(game, how="cut off"):
    game.file.close()
    path = game.file.path
    path.write_bytes(SPOILS[how](path.read_bytes()))
    return path


def two_moves_in():
    """And the game as it stood after the first."""
    session = start.new_crawl(RULESETS[0], "a", quick=True)
    session.choose(session.pending.default)
    earlier = session.game
    session.choose(session.pending.default)
    assert session.game != earlier
    return session, earlier


def refusal_for(path):
    with pytest.raises(DamagedSaveError) as refusal:
        resume.resume(path)
    return refusal.value


@pytest.mark.parametrize("how", SPOILS)
def test_the_save_before_a_bad_one_plays_to_the_end_and_both_are_kept(how):
    session, earlier = two_moves_in()
    path = spoiled(session, how)
    refusal = refusal_for(path)
    kept = {one: one.read_bytes() for one in (path, refusal.previous)}
    assert str(refusal).startswith(f"{path}: ")
    recovered = resume.resume(refusal.previous)
    assert (recovered.game, save_files.latest()) == (earlier, recovered.file.path)
    play_until(recovered, lambda _: False).close()
    assert {one: one.read_bytes() for one in kept} == kept


def test_a_previous_save_that_is_bad_too_is_not_offered():
    path = spoiled(two_moves_in()[0])
    previous_of(path).write_bytes(b"")
    refusal = refusal_for(path)
    assert (refusal.previous, str(refusal)) == (None, refusal.cause)


def test_a_recovered_table_takes_a_free_name():
    table = open_table(RULESETS[0], "Friday")
    say(table, "ready", "foe goblin")
    path = spoiled(table)
    before, previous = path.read_bytes(), refusal_for(path).previous
    first, second = resume.resume(previous), resume.resume(previous)
    assert (first.name, second.name, [beat.line for beat in first.beats]) == ("Friday 2", "Friday 3", ["ready"])
    say(first, "note on we go")
    first.close()
    assert (open_table(None, "friday 2").beats, path.read_bytes()) == (first.beats, before)


def test_a_renamed_table_takes_its_previous_save_along(home):
    table = open_table(RULESETS[0], "Friday")
    say(table, "ready", "foe goblin", "name Saturday")
    assert set((home / "saves").iterdir()) == {table.file.path, previous_of(table.file.path)}


def test_the_command_is_quoted_for_the_shell_at_hand(tmp_path, monkeypatch):
    path = tmp_path / "Zoë's saves" / "a.toml"
    monkeypatch.setattr(sys, "platform", "linux")
    assert shlex.split(resume_command(path)) == ["dungeon-tui", "resume", str(path)]
    monkeypatch.setattr(sys, "platform", "win32")
    assert resume_command(path) == f'dungeon-tui resume "{path}"'


def test_a_draft_left_by_a_kill_hides_nothing_and_is_cleared_away(home):
    session, _ = two_moves_in()
    session.file.close()
    path = session.file.path
    path.with_name(f".{path.name}.part").write_bytes(path.read_bytes()[:99])
    resumed = resume.resume()
    assert resumed.game == session.game
    resumed.close()
    assert set((home / "saves").iterdir()) == {path, previous_of(path)}


@pytest.mark.parametrize("mode", ["--plain", "--json"])
def test_a_table_with_nowhere_to_save_warns_once_and_goes_on(home, mode):
    home.write_text("a file in the folder's place")
    played = run("table", mode, typed="ready\nfoe goblin\nnote still here\n")
    assert (played.returncode, "still here" in played.stdout) == (0, True)
    if mode == "--json":
        assert [json.loads(line)["ok"] for line in played.stdout.splitlines()] == [True] * 3
    assert (played.stderr if mode == "--json" else played.stdout).count(f"Cannot save in {home}") == 1


def test_a_home_under_a_tilde_that_is_nobody_s_is_taken_as_typed(monkeypatch):
    monkeypatch.setenv("DUNGEON_TUI_HOME", "~no-such-player")
    assert start.new_crawl(RULESETS[0], "a", quick=True).file.path.parent.parent.name == "~no-such-player"
