import io
import json
import re

import pytest

from dungeon_tui import RULESETS, __version__
from dungeon_tui.cli import main
from dungeon_tui.play import resume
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
        (["table", "--rules", "chess"], "unknown ruleset 'chess'"),
        (["table", "--json", "--house", "fog=room"], "unknown house switch 'fog'"),
        (["simulate", "--runs", "0"], "not a whole number from 1"),
        (["simulate", "--rules", "mmm", "--house", "fog=room"], "unknown house switch"),
        (["roll", "99999999d6"], "at most 100 dice"),
        (["odds", "2d6+"], "ends before"),
        (["compare", "--pack", "nowhere.toml"], "nowhere.toml: No such file"),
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


def test_house_switches_reach_the_game_and_its_save(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert main([*QUICK, "--rules", "Five-Minute", "--house", "spells-per-round=any"]) == 0
    assert resume.resume().game.state.house.spells_per_round == "any"


def test_a_home_that_cannot_be_written_warns_once_and_play_goes_on(home):
    home.write_text("a file where the folder should be")
    done = run(*QUICK, typed="\n" * 200)
    assert (done.returncode, done.stdout.count("Cannot save")) == (0, 1)
    assert "== Defeat ==" in done.stdout or "== Victory ==" in done.stdout


def test_line_mode_survives_an_ascii_terminal():
    done = run(*QUICK, typed="龍9\n" + "\n" * 200, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert "'?9' is not an option" in done.stdout


def test_a_crawl_s_script_stops_at_a_line_that_is_not_utf_8():
    done = run(*QUICK, typed="\n\udcff9\n" + "\n" * 200)
    assert (done.returncode, "line 2 of the script is not UTF-8" in done.stderr) == (2, True)
    assert "Saved. To go on" in done.stdout


def test_roll_and_odds_echo_how_they_read_the_notation(capsys):
    assert main(["roll", "2D1", "+", "3", "[fire]"]) == 0
    assert capsys.readouterr().out == '2d1 + 3 (labelled "fire"): [1][1] + 3 = 5\n'
    assert main(["roll", "-1+d1"]) == 0
    assert capsys.readouterr().out.endswith("= 0\n")
    assert main(["odds", "d6<=4", "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert told == {"read_as": "1d6 ≤ 4 (comparing the total)", "mean": 2 / 3, "outcomes": {"0": "1/3", "1": "2/3"}}


def test_each_line_of_a_script_gets_one_line_of_json_and_the_table_resumes_in_line_mode():
    script = "\ufeffhero Zoë thief\r\n\n# set-up is done\nnonsense\nZoë save\nquit\nnever read\n"
    replies = [json.loads(line) for line in run("table", "--dice", "typed", "--json", typed=script).stdout.splitlines()]
    assert [(reply["ok"], reply["waiting"]) for reply in replies] == [
        (True, None),
        (False, None),
        *[(True, "roll")] * 2,
    ]
    assert replies[0]["sheets"] == {
        "party": {"potions": 0, "relics": [], "belongings": [], "status": "exploring"},
        "Zoë": {"fight": 4, "save": 4, "hp": 1, "pool": 0, "reserve": 0, "regenerate": 0, "belongings": []}
        | {"max_hp": 1, "max_reserve": 0, "max_regenerate": 0},
    }
    out = run("resume", typed="6\n").stdout
    assert "Zoë's Save: d6" in out
    assert "The whole party is down." in out


def test_compare_in_line_mode_tells_the_moments_and_one_dungeon(capsys):
    assert main(["compare", "--seed", "a", "--plain"]) == 0
    out = capsys.readouterr().out
    assert "58% hit" in out
    assert len(re.findall("Victory|Defeat", out)) == len(RULESETS)
