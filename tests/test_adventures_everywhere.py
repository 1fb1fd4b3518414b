"""Every part of the product takes an adventure, and none gives away what the party has not found."""

import io
import json
import re
import shutil
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path

import pytest
from attrs import evolve

import dungeon_tui
from dungeon_tui import Game, RefusedError
from dungeon_tui.analysis.coach import Position
from dungeon_tui.analysis.simulation import play_run
from dungeon_tui.cli import main
from dungeon_tui.plain.compare import print_comparison
from dungeon_tui.plain.records import record_lines
from dungeon_tui.play import resume
from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.play.compare.parties import with_party
from dungeon_tui.play.compare.race import Race
from dungeon_tui.play.crawl import adventures, again, records, start, trials
from dungeon_tui.play.crawl.hints import ask_coach
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.replay import finished_decisions
from dungeon_tui.play.crawl.report import report
from dungeon_tui.play.crawl.review import CrawlReview
from dungeon_tui.rules.core.adventures.warnings import warnings
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.relics import GainRelic
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.user import records as stored
from dungeon_tui.storage.user.save_files import VISITOR
from tests.bench import CRAWLER, FIVE_MINUTE, play_until
from tests.ui.driving import playing

FILES = Path(__file__).parent / "storage" / "adventures"
MILL, WELL = str(FILES / "millers-debt.toml"), str(FILES / "wishing-well.toml")


def begun(adventure, seed="a", ruleset_info=FIVE_MINUTE):
    return start.new_crawl(ruleset_info, seed, quick=True, content_set=with_adventure(SHIPPED, adventure))


def bots_move(session):
    return session.ruleset_info.bot().choose(session.crawl, session.game, session.pending)


def finished(session):
    while not session.over:
        session.choose(bots_move(session))
    return session


def written(text, name="own.toml"):
    Path(name).write_text(f"format = 1\n{text}")
    return name


def corridor_of(rooms):
    """That many caches in a row, and then a choice that wins."""
    caches = "".join(f'[rooms.r{n}]\nkind = "cache"\nexits = ["r{n + 1}"]\n' for n in range(rooms))
    last = f'[[rooms.r{rooms}.choices]]\nlabel = "Stop"\nsuccess = {{ text = "Enough.", ending = "victory" }}'
    return written(f'[adventure]\ntitle = "Long"\n{caches}{last}')


def printed(capsys, *arguments, status=0):
    assert main(list(arguments)) == status
    out, err = capsys.readouterr()
    return err if status else out


# Commands


def test_the_daily_takes_no_adventure(capsys):
    assert "--adventure" in printed(capsys, "play", "--daily", "--adventure", WELL, status=2)


def test_only_the_generator_knows_the_shape_of_a_generated_dungeon():
    package = Path(dungeon_tui.__file__).parent
    users = {path.name for path in package.rglob("*.py") if re.search(r"\b(DEPTH|LANES)\b", path.read_text("utf-8"))}
    assert users == {"dungeon.py", "atlas.py", "atlas_checks.py"}


def test_check_warns_of_the_words_that_scripts_look_for():
    path = written('[adventure]\ntitle = "A defeat"\n[rooms.hall]\nname = "Victory Hall"\nkind = "boss"')
    assert [problem.key for problem in warnings(with_adventure(SHIPPED, path).adventure_for(""))] == [("rooms", "hall")]


def test_an_authors_verdict_has_no_capital_in_a_crawl_and_keeps_it_elsewhere():
    path = written(
        '[adventure]\ntitle = "Victory Lap"\nintro = "Defeat them."\n[rooms.hall]\nname = "Hall of Victory"\n'
        'choices = { label = "Claim Victory", success = { text = "No Defeat.", ending = "victory" } }'
    )
    session = finished(begun(path))
    assert not re.search("Victory|Defeat", session.text())
    assert (session.room.name, session.pending.text) == ("Hall of victory", "No defeat.")
    assert with_adventure(SHIPPED, path).dungeon(FIVE_MINUTE, "").rooms[1].name == "Hall of Victory"


# Simulating


def test_a_simulation_counts_rooms_and_endings_as_the_same_seeds_play(capsys):
    out = printed(capsys, "simulate", "--rules", "five-minute", "--adventure", WELL, "--runs", "10", "--json")
    figures = json.loads(out)["five-minute"]
    games = [finished(begun(WELL, f"sim-{run}")) for run in range(1, 11)]
    won = sum(game.pending.won for game in games) / 10
    assert 0 < won < 1
    assert list(figures["rooms"]) == ["green", "shed", "ditch", "nook", "well"]
    for room in games[0].crawl.dungeon.rooms:
        reached = [game for game in games if room.id in (*game.game.progress.route, game.room.id)]
        lost = [game for game in games if game.room.id == room.id and not game.pending.won]
        assert figures["rooms"][room.key] == {"reached": len(reached) / 10, "defeats": len(lost) / 10}
    assert figures["endings"] == {
        "well: Wish it dry": {"won": True, "share": won},
        "ditch: Go home": {"won": False, "share": pytest.approx(1 - won)},
        "the party fell": {"won": False, "share": 0},
    }


def test_the_door_to_a_first_room_has_no_id_of_its_own(capsys):
    out = printed(capsys, "simulate", "--rules", "five-minute", "--adventure", corridor_of(1), "--runs", "1")
    assert re.findall(r"Room (.*): 100% arrive", out) == ["r0", "r1"]


def test_a_simulation_says_how_often_a_pack_s_content_appears(capsys):
    foes = '[crawler.foes.met]\nlike = "goblin"\nname = "Met"\n[crawler.foes.unmet]\nlike = "goblin"\nname = "Un"\n'
    pack = written(foes, "pack.toml")
    adventure = written('[adventure]\ntitle = "One"\n[rooms.a]\nkind = "boss"\nfoes = { crawler = ["met", "met"] }')
    arguments = "simulate", "--rules", "crawler", "--pack", pack, "--adventure", adventure, "--runs", "1"
    figures = json.loads(printed(capsys, *arguments, "--json"))["crawler"]["pack"]
    assert (figures["appeared"], figures["foes"], figures["relics"]) == (1, {"met": 1, "unmet": 0}, {})
    assert "Their foes: Met 100% and Un 0%." in printed(capsys, *arguments)


def test_a_party_file_sets_out_as_its_sheets_stand(monkeypatch, capsys):
    spec = read_comparison("a", adventure=WELL).simulation_spec(CRAWLER)
    relic = next(iter(spec.book.relics))
    hero = '[[heroes]]\nname = "Ilse"\nkind = "mage"\nsheet = { hp = 7 }\nnow = { hp = 4 }'
    path = written(f'ruleset = "crawler"\nsupplies = {{ gold = 12, relics = ["{relic}"] }}\n{hero}')
    ready, spec = spec.start(spec.crawl("a")).state, with_party(spec, path)
    assert [(hero.name, hero.hp) for hero in spec.party.heroes] == [("Ilse", 4)]
    assert (spec.party.gold, spec.party.torches, spec.party.carried.relics) == (12, ready.torches, (relic,))
    monkeypatch.setattr(GainRelic, "run", lambda *_: pytest.fail("its sheets already show what taking it did"))
    assert play_run(spec, 1).runs == 1
    assert "is for crawler" in printed(capsys, "simulate", "--party", path, "--rules", "mmm", status=2)


def test_a_favourite_is_simulated_under_the_rules_that_it_was_kept_for(capsys):
    start.keep_party(start.new_crawl(CRAWLER, "a", quick=False), "Our Lot")
    out = printed(capsys, "simulate", "--party", "our lot", "--adventure", WELL, "--runs", "1", "--json")
    assert list(json.loads(out)) == ["crawler"]
    assert "there is Our Lot" in printed(capsys, "simulate", "--party", "yours", status=2)


# Saves, reports and records


def test_a_save_goes_on_without_its_file():
    session = begun(shutil.copy(MILL, "mill.toml"), ruleset_info=CRAWLER)
    play_until(session, lambda session: session.board.round).close()
    Path("mill.toml").unlink()
    session = resume.resume()
    assert "Mill Hand" in [foe.name for foe in session.game.state.foes]
    before = session.game
    hints = ask_coach(session, Menu(session))
    assert next(hints)
    hints.close()
    session.switch_dice()
    play_until(session, lambda session: session.roll)
    session.throw(" ".join(["1"] * session.roll.dice.count))
    session.undo()
    assert session.game == before
    session.switch_dice()
    finished(session)
    assert not again.retry(session, CrawlReview(session).decisions[0]).over
    same = again.play_again(session, session.seed)
    assert (same.crawl, same.decisions, same.adventure) == (session.crawl, 0, "mill.toml")
    with pytest.raises(RefusedError, match=r"need the adventure's file.*mill\.toml"):
        again.play_again(session, None)
    shutil.copy(MILL, "mill.toml")
    assert again.play_again(session, "b").adventure_title == "The Miller's Debt"


def test_the_coach_does_not_foresee_an_ending_after_a_fight():
    def chance(ending):
        outcome = f'{{ text = "So.", fight = 1, ending = "{ending}" }}'
        story = f'[adventure]\ntitle = "T"\n[[rooms.a.choices]]\nlabel = "Fight"\nsuccess = {outcome}'
        session = play_until(begun(written(story)), lambda session: session.board.round)
        return Position(FIVE_MINUTE, session.crawl, session.game).sampled(session.pending.default, range(5)).chance

    assert chance("defeat") == chance("victory") > Fraction(0)


def test_a_long_route_fits_the_report():
    session = finished(begun(corridor_of(20)))
    shown = report(session)
    assert (shown.ending_text, shown.summary, len(shown.route)) == ("Enough.", "Long ends in r20.", 21)
    assert shown.share.splitlines()[1].startswith("21 rooms ■ Victory")
    assert shown.command.endswith("--adventure own.toml")
    assert CrawlReview(session).room_numbers == [1, 4, 7, 11, 14, 17, 21]
    assert len(finished_decisions(session)) == session.decisions


def test_records_keep_an_adventure_apart():
    path = corridor_of(1)
    assert records.record_crawl(finished(begun(path))) == records.RecordNote("Your first win here.")
    assert not records.ranked_runs(stored.read(), FIVE_MINUTE.id, "normal")
    assert trials.earned()[FIVE_MINUTE.id] == 0
    assert begun(path).is_practice
    assert not begun(WELL).is_practice
    assert not start.new_crawl(FIVE_MINUTE, "a", quick=True).is_practice
    lines = list(record_lines())
    assert lines[lines.index("Adventure: Long") + 1].startswith("  Five-Minute Party: won 1 of 1")


# The title


@pytest.fixture
def own_folder(home):
    folder = home / "adventures"
    folder.mkdir(parents=True)
    shutil.copy(WELL, folder / "well.toml")
    (folder / "torn.toml").write_text('format = 1\n[adventure]\ntitle = "Torn"\n[rooms.a]\nkind = "bos"')
    return folder


async def test_the_title_lists_adventures_and_the_report_tells_the_ending(own_folder):
    async with playing() as player:
        assert "It has been granting them." in (await player.press("a", "up")).text
        assert "torn.toml: rooms.a.kind" in (await player.press("up", "enter")).text
        await player.press("down", "b")
        assert (player.session.adventure, player.on) == ("well", "PartyScreen")
        await player.app.go_to_title()
        assert (await player.press("2")).session.adventure == ""
        await player.app.open_game(finished(begun(corridor_of(1))))
        assert "Enough." in (await player.press("left")).text
        assert "Route: r0 › r1" in (await player.press("e")).text


def test_line_mode_s_title_lists_them_too(own_folder, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    number = re.search(r"(\d+)\. Adventures", printed(capsys, "--plain"))[1]
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{number}\n1\n3\n"))
    out = printed(capsys, "--plain")
    assert all(words in out for words in ("Cannot play torn.toml", str(own_folder), "It has been granting them."))
    session = resume.resume()
    assert (session.ruleset_info, bool(session.adventure_title)) == (CRAWLER, True)


def test_a_visitor_is_shown_no_folder(monkeypatch):
    monkeypatch.setenv(VISITOR, "1")
    assert adventures.folder_text() == ""


# Side by side


def labels(race):
    return [way.label for way in race.ways]


def take(race, label):
    race.take(race.ways[labels(race).index(label)])
    while race.alive and not race.ways:
        race.step()


def test_the_parties_search_together_and_one_without_the_key_waits():
    race = Race(read_comparison("a", adventure=WELL), "a")
    assert labels(race) == ["The Shed", "The stile", "Search here"]
    take(race, "Search here")
    assert [len(way.moves) for way in race.ways if way.label == "A loose stone"] == [3]
    take(race, "The Shed")
    holders = [column for column in race.columns if column.game.state.carried.has_token("a key")]
    assert 0 < len(holders) < 3
    take(race, "The lid")
    assert [column for column in race.columns if column.over] == holders
    assert "The lid" not in labels(race)
    take(race, "The stile")
    assert [column.pending.won for column in race.columns] == [column in holders for column in race.columns]


async def test_the_screen_says_who_can_take_a_door_and_how_each_party_ended():
    async with playing(comparison=read_comparison("a", adventure=WELL)) as player:
        await player.press("space", "1", "enter")
        await player.press(*["down"] * labels(player.app.screen.view.race).index("The lid"))
        assert re.search(r"The lid: story \([12] of 3 can\)", player.text)
        await player.press("enter", "enter", "1", "enter")
        assert all(words in player.text for words in ("It thinks it over.", "You go home.", "New dice"))


def test_line_mode_s_race_tells_the_endings(capsys):
    print_comparison(read_comparison("a", adventure=WELL))
    out = capsys.readouterr().out
    assert all(words in out for words in ("they wait", "The coins go quiet.", "The well keeps the change."))


def test_house_rules_are_measured_on_the_adventure():
    comparison = read_comparison("a", adventure=WELL)
    changed = comparison.with_packs([Path(written("[crawler.foes.goblin]\nhp = 1"))])
    assert changed.changed_from(comparison) == [CRAWLER]
    assert evolve(changed.simulation_spec(CRAWLER), seed="b").crawl("b").dungeon.name == "The Wishing Well"


# What a player must not be told


@pytest.mark.parametrize(
    ("adventure", "secrets", "hidden"),
    [
        (WELL, ["SECRET"], ["nguessed", "nook", "loose stone"]),
        (MILL, ["promises them their wages", "died on the first night"], ["Counting Room", "office", "the bins"]),
    ],
    ids=["well", "mill"],
)
def test_nothing_secret_or_unfound_reaches_a_player(
    shipped_ruleset_info, adventure, secrets, hidden, monkeypatch, capsys
):
    assert all(words in Path(adventure).read_text() for words in (*secrets, *hidden))
    session, game = (
        begun(adventure, ruleset_info=shipped_ruleset_info),
        Game(shipped_ruleset_info.id, "a", adventure=adventure),
    )
    while not session.over:
        told = repr((asdict(game.view), game.options, game.log, session.journal))
        unfound = [] if session.game.progress.found else hidden
        assert not [words for words in (*secrets, *unfound) if words in told]
        move = bots_move(session)
        session.choose(move)
        game.choose(printable(move.key))
    assert game.ending.text == session.pending.text != ""
    assert not [words for words in secrets if words in session.text()]

    # Enter alone never has to search in these, so it must hear nothing of the hidden room.
    monkeypatch.setattr("sys.stdin", io.StringIO("map\n\n" * 200))
    out = printed(capsys, "play", "--rules", game.rules, "--seed", "b", "--quick", "--plain", "--adventure", adventure)
    assert re.search("== (Victory|Defeat) ==", out)
    assert not [words for words in (*secrets, *hidden) if words in out]


def test_a_room_s_depth_counts_only_known_doors():
    rooms = '[rooms.a]\nexits = ["b", { to = "c", hidden = true }]\n[rooms.b]\nexits = ["c"]\n[rooms.c]\nkind = "boss"'
    game = Game(seed="a", adventure=written(f'[adventure]\ntitle = "Loop"\n{rooms}'))
    assert list(game.view.map) == ["a", "b"]
    game.choose(next(option for option in game.options if option.target == "b"))
    assert (game.view.map["c"].depth, game.view.map["c"].name, game.view.map["a"].exits) == (2, "", ("b",))
