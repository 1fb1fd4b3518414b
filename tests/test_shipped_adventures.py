"""The three adventures that come with the game."""

import json
import re

import pytest

from dungeon_tui import Game
from dungeon_tui.cli import main
from dungeon_tui.storage.shipped.parts import SHIPPED_ADVENTURES

HEIST, RESCUE, MYSTERY = NAMES = "nothing-to-declare", "one-tally-short", "the-late-lord-ambry"
CLUES = "kitchen cellar backstairs billiards study chapel gallery landing library"
STRAIGHT_DOWN = "shaft landing chute pump road door sump"


def walk(game, route, prefer=()):
    """Take the doors to these rooms, searching if one is not on offer. Otherwise take `prefer`, or the plain move."""
    rooms = route.split()
    while not game.ending:
        legal = [option for option in game.options if not option.barred]
        if any(option.kind in ("door", "search", "search-behind") for option in game.options):
            doors = [option for option in legal if option.kind == "door" and option.target == rooms[0]]
            rooms = rooms[len(doors) :]
            wanted = doors or [option for option in legal if option.kind == "search"]
            assert wanted, f"no way to {rooms[0]}"
        else:
            wanted = [option for option in legal if option.label.startswith(prefer)]
        game.choose(wanted[0] if wanted else next(option for option in legal if option.default))
    return game.ending


def test_these_are_all_that_are_shipped():
    assert sorted(path.stem for path in SHIPPED_ADVENTURES.iterdir()) == list(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_check_finds_no_problem_and_nothing_to_warn_of(name, capsys):
    assert main(["check", name]) == 0
    report = capsys.readouterr().out
    assert report.splitlines()[0].endswith(": no problems.")
    assert "changes" not in report, "an id of its own is also a shipped one"


@pytest.mark.parametrize("name", NAMES)
def test_enter_alone_ends_it_without_the_last_screen_s_words(name, shipped_ruleset_info):
    game = Game(shipped_ruleset_info.id, "enter", adventure=name)
    for _ in range(400):
        if not game.ending:
            game.choose(next(option for option in game.options if option.default))
    assert game.ending
    assert not re.search("Victory|Defeat", (SHIPPED_ADVENTURES / f"{name}.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("name", "route", "prefer", "won", "words"),
    [
        (HEIST, "lodge hall office scales bond dock", (), True, "home by breakfast"),
        (HEIST, "tavern clerks office closet bond hall desk", ("Buy him", "Export"), True, "One grandmother, used"),
        (RESCUE, STRAIGHT_DOWN, (), True, "hangs up her tally"),
        (MYSTERY, f"{CLUES} cook", (), False, "prison food"),
        (MYSTERY, f"{CLUES} nephew", (), False, "survey is cancelled"),
        (MYSTERY, f"{CLUES} chaplain", (), True, "He holds the rail"),
    ],
)
def test_each_ending_can_be_played_to(name, route, prefer, won, words):
    endings = (walk(Game("five-minute", seed, adventure=name, difficulty="easy"), route, prefer) for seed in range(60))
    assert any(ending.won == won and words in ending.text for ending in endings)


@pytest.mark.long
def test_the_bot_stands_and_fights_the_culprit_rather_than_run_and_accuse_another(capsys):
    assert main(["simulate", "--rules", "five-minute", "--adventure", MYSTERY, "--runs", "8", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)["five-minute"]
    assert figures["win_rate"] > 0
    assert figures["rooms"]["chaplain"]["reached"] + figures["rooms"]["cook"]["reached"] <= 1


def test_the_three_accusations_look_alike_to_a_party_with_no_hunch():
    for seed in range(60):
        game = Game("five-minute", seed, adventure=MYSTERY, difficulty="easy")
        while not game.ending and not any(option.label.startswith("Accuse") for option in game.options):
            game.choose(next(option for option in game.options if option.default))
        if not game.ending:
            break
    doors = [option for option in game.options if option.label.startswith("Accuse")]
    assert [door.target for door in doors] == ["cook", "nephew", "chaplain"]
    assert {game.view.map[door.target].signs for door in doors} == {"story"}
    assert not any("hunch" in door.text for door in doors)


def test_the_lamp_burns_a_potion_only_for_a_party_that_strays():
    def burns(route):
        games = (Game("five-minute", seed, adventure=RESCUE, difficulty="easy") for seed in range(5))
        return any("potion gone" in line for game in games if walk(game, route) for line in game.log)

    assert not burns(STRAIGHT_DOWN)
    assert burns("lamps shaft landing stable cabin chute pump bait road door sump")
