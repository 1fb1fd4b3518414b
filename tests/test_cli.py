import io

import pytest

from dungeon_tui import __version__
from dungeon_tui.cli import main
from dungeon_tui.play import start
from tests.terminal import run

QUICK = "play", "--seed", "a", "--quick"


def test_version_and_help():
    assert run("--version").stdout == f"dungeon-tui {__version__}\n"
    assert "resume" in run("--help").stdout
    assert "--quick" in run("play", "--help").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "--rules", "five-minutes"], "unknown ruleset 'five-minutes'; did you mean five-minute?"),
        (["play", "--rules", "chess"], "unknown ruleset 'chess'; choose from five-minute"),
        (["play", "--house", "turn-undead=never"], "unknown turn-undead value 'never'"),
        (["play", "--seed", " "], "a seed is a word or number"),
        (["play", "--seed", "x" * 41], "1 to 40 characters"),
        (["play", "--fast"], "unrecognized arguments: --fast"),
        (["dance"], "invalid choice"),
        (["resume"], "no unfinished crawl"),
        (["resume", "nowhere.toml"], "nowhere.toml: No such file"),
        (["resume", "."], ".: "),
    ],
)
def test_a_mistake_is_one_line_and_status_2_and_saves_nothing(arguments, cause, capsys, home):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
    assert not list(home.rglob("*.toml"))


def test_an_unreadable_latest_save_is_named_and_kept(home):
    (home / "saves").mkdir(parents=True)
    (home / "saves" / "cut.toml").write_text("format = 1\n")
    done = run("resume")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == f"dungeon-tui: {home / 'saves' / 'cut.toml'}: the save is cut off\n"
    assert [path.read_text() for path in (home / "saves").iterdir()] == ["format = 1\n"]


def test_a_seed_means_the_same_under_any_hash_seed(listing):
    def transcript(hashing):
        played = run(*QUICK, "--rules", listing.id, typed="\n" * 12, PYTHONHASHSEED=hashing)
        return [line for line in played.stdout.splitlines() if "decisions" not in line]  # that line has the time

    assert len(transcript("1")) > 50
    assert transcript("1") == transcript("2")


def test_house_switches_reach_the_game_and_its_save(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert main([*QUICK, "--rules", "Five-Minute", "--house", "spells-per-round=any"]) == 0
    assert start.resume().game.state.house.spells_per_round == "any"


def test_a_home_that_cannot_be_written_warns_once_and_play_goes_on(home):
    home.write_text("a file where the folder should be")
    done = run(*QUICK, typed="\n" * 200)
    assert (done.returncode, done.stdout.count("Cannot save")) == (0, 1)
    assert "== Defeat ==" in done.stdout or "== Victory ==" in done.stdout


def test_line_mode_survives_an_ascii_terminal_and_stray_bytes():
    done = run(*QUICK, typed="\udcff\udcfe9\n" + "\n" * 200, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert "is not an option" in done.stdout
