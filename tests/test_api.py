"""The names that are promised to scripts."""

import dataclasses
import io
import json
import random
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from attrs import evolve

import dungeon_tui
from dungeon_tui import RULESETS, Game, RefusedError
from dungeon_tui.cli import main
from dungeon_tui.rules.core.dungeon import Role
from tests.terminal import ROOT

PAGE = (ROOT / "docs" / "python-api.md").read_text("utf-8")
PROMISED = {
    "Game": "rules seed options odds choose view log ending",
    "Option": "name kind actor target default barred label cost text",
    "Odds": "hopes risks means",
    "View": "prompt round room map heroes foes supplies relics",
    "Sheet": "id name title row life down acted stats",
    "Room": "id depth exits cleared signs name text",
    "Ending": "won cause text",
}


def default(game):
    (option,) = (option for option in game.options if option.default)
    return option


def at_random(game):
    chance = random.Random(game.seed)
    while not game.ending:
        game.choose(chance.choice([option for option in game.options if not option.barred]))
    return game.ending.won


def in_a_fight(rules):
    for seed in range(50):
        game = Game(rules, seed)
        game.choose(default(game))
        if game.view.foes and not game.ending:
            return game
    raise LookupError


def test_what_is_promised_is_there_and_documented_and_no_more():
    assert set(dungeon_tui.__all__) == {*PROMISED, "RULESETS", "RefusedError", "__version__"} <= set(dir(dungeon_tui))
    assert RULESETS[:3] == ("five-minute", "might-mind-music", "crawler")
    for name, members in PROMISED.items():
        kind = getattr(dungeon_tui, name)
        assert {one for one in (*vars(kind), *kind.__annotations__) if one[0] != "_"} == set(members.split())
        assert [one for one in members.split() if not re.search(rf"`{one}[`(]", PAGE)] == []
    assert not hasattr(dungeon_tui, "Pick")


def test_importing_the_package_loads_nothing_and_playing_loads_no_screen():
    code = """if True:
        import sys; before = set(sys.modules); import dungeon_tui; print(*set(sys.modules) - before)
        dungeon_tui.Game().view; print("textual" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split() == [
        "dungeon_tui",
        "False",
    ]


@pytest.mark.long
def test_the_manual_s_bot_is_short_and_does_clearly_better_than_random():
    code, bot = re.search("```python\n(.*?)```", PAGE, re.DOTALL)[1], {}
    exec(code, bot)
    assert len(code.splitlines()) <= 20
    careful, careless = (sum(play(Game(seed=seed)) for seed in range(30)) for play in (bot["play"], at_random))
    assert careful >= 3 * (careless + 1)


def test_a_crawl_is_plain_data_to_its_end_and_writes_nothing(ruleset_info, tmp_path):
    game = Game(ruleset_info.id, "moss")
    heard = list(game.log)
    while not game.ending:
        view, options = game.view, game.options
        json.dumps([dataclasses.asdict(one) for one in (view, *options)])
        known = {"", *view.map, *(sheet.id for sheet in (*view.heroes, *view.foes))}
        assert {id for option in options if not option.barred for id in (option.actor, option.target)} <= known
        assert len(options) == len(game._session.pending.options)
        heard += game.choose(default(game).name)
    assert (tuple(heard), game.options, game.view.prompt) == (game.log, (), "")
    assert game.ending.won == (game.view.room.signs == "boss" and game.view.room.cleared) == (not game.ending.cause)
    with pytest.raises(RefusedError, match="has ended"):
        game.choose("leave")
    assert list(tmp_path.iterdir()) == []


def test_it_deals_what_the_command_deals(monkeypatch, capsys):
    game = Game("mmm", " Moss ", difficulty="Hard")
    doors, told = [option.label for option in game.options], game.choose(default(game))
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n"))
    main(["play", "--rules", game.rules, "--seed", game.seed, "--difficulty", "hard", "--quick", "--plain"])
    printed = capsys.readouterr().out
    assert [words for words in (*doors, *told) if words not in printed] == []


def test_chances_are_exact_and_follow_from_the_sheets():
    game = in_a_fight("five-minute")
    sheets = {sheet.id: sheet.stats for sheet in (*game.view.heroes, *game.view.foes)}
    blows = [option for option in game.options if option.kind == "melee" and not option.barred]
    assert blows
    for blow in blows:
        needs = sheets[blow.actor]["fight"] - sheets[blow.target]["defense"]
        assert next(iter(game.odds(blow).hopes.values())) == Fraction(min(max(needs, 1), 5), 6)


def test_hidden_rooms_make_no_difference_to_what_is_shown(ruleset_info):
    game, other = Game(ruleset_info.id, "moss"), Game(ruleset_info.id, "moss")
    session = other._session

    def disguised(room, map_room):
        unseen = {} if map_room.role else {"role": Role.CACHE, "danger": 1, "prize": True}
        return evolve(room, name="?", text="?", lot=room.lot + 1, **unseen) if room.depth else room

    rooms = tuple(map(disguised, session.crawl.dungeon.rooms, session.map_rooms))
    session.crawl = evolve(session.crawl, dungeon=evolve(session.crawl.dungeon, rooms=rooms))
    other._list_options()
    assert (other.view, other.options) == (game.view, game.options)
    assert {room.depth for room in game.view.map.values() if room.signs} == {0, 1, 7}


def test_a_barred_or_unknown_option_is_refused_and_changes_nothing():
    game = in_a_fight("five-minute")
    before, barred = (game.view, game.options, game.log), next(option for option in game.options if option.barred)
    for asked, why in ((barred, barred.barred), ("dance", "unknown option 'dance'")):
        for ask in (game.choose, game.odds):
            with pytest.raises(RefusedError, match=re.escape(why)):
                ask(asked)
    game.view.heroes[0].stats.clear()
    assert (game.view, game.options, game.log) == before


def test_packs_and_house_rules_are_played_by(tmp_path):
    pack = tmp_path / "generous.toml"
    pack.write_text('format = 1\n[five-minute]\nparty.potions = 4\nhouse.turn-undead = "once-a-room"', encoding="utf-8")
    game = Game(packs=[pack], house={"spells-per-round": "any"})
    house = game._session.game.state.house
    assert (game.view.supplies["potions"], house.turn_undead, house.spells_per_round) == (4, "once-a-room", "any")
    with pytest.raises(TypeError, match="list of paths"):
        Game(packs=pack)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"rules": "crawl"}, "did you mean crawler"),
        ({"seed": ""}, "a seed is"),
        ({"difficulty": "herd"}, "did you mean hard"),
        ({"house": {"spells-per-round": 9}}, "one, any"),
        ({"packs": ["absent.toml"]}, "absent.toml"),
    ],
)
def test_a_bad_argument_is_named(given, cause):
    with pytest.raises(RefusedError, match=cause):
        Game(**given)
