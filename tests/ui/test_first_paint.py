"""Slow work waits until the screen has been painted, and then happens without another key."""

import sys

import pytest

from dungeon_tui.play import resume
from dungeon_tui.play.crawl import start
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.user import save_files
from dungeon_tui.ui.app import DungeonApp
from tests.bench import CRAWLER, FIVE_MINUTE, play_until
from tests.terminal import Terminal
from tests.ui.driving import playing

on_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")

# While a file called "hold" exists, the game freezes on reaching the slow work, and so cannot paint anything more.
HOLD = """
import os, sys, time

def hold():
    while os.path.exists(os.environ["HOLD"]):
        time.sleep(0.01)
"""
MAIN = "from dungeon_tui.cli import main; sys.exit(main())"
HOLDING_SAVES = f"""{HOLD}
from dungeon_tui.storage.user.save_files import SaveFile

write_later = SaveFile.write_later

def write_after_hold(file, make_text, **options):
    def hold_and_make_text():
        hold()
        return make_text()

    return write_later(file, hold_and_make_text, **options)

SaveFile.write_later = write_after_hold
{MAIN}
"""
HEAVY_MODULES = (
    *(f"dungeon_tui.rules.{ruleset_info.id.replace('-', '_')}" for ruleset_info in RULESETS),
    "dungeon_tui.rules.core.views",
    "dungeon_tui.play.crawl.session",
    "dungeon_tui.play.table",
    "dungeon_tui.analysis",
)
HOLDING_IMPORTS = f"""{HOLD}
def on_audit_event(event, arguments):
    if event == "import" and arguments[0].startswith({HEAVY_MODULES!r}):
        with open(os.environ["HOLD"] + ".imports", "a") as log:
            print(arguments[0], file=log)
        hold()

sys.addaudithook(on_audit_event)
{MAIN}
"""


@pytest.fixture
def hold(tmp_path):
    return tmp_path / "hold"


def game_with(script, hold, *arguments):
    return Terminal(*arguments, command=[sys.executable, "-c", script], HOLD=str(hold))


@on_a_terminal
@pytest.mark.parametrize(
    ("arguments", "ready", "keys", "painted", "is_saved"),
    [
        (("play", "--quick"), "Which way?", "\r", "1 of 7", lambda game: game.decisions == 1),
        (("table",), "Type a line", "ready\r", "Bram", lambda game: game.latest.line == "ready"),
    ],
    ids=["crawl", "table"],
)
def test_a_move_is_painted_first_and_then_saved_with_no_further_key(hold, arguments, ready, keys, painted, is_saved):
    if arguments == ("table",):  # A new table has no file until its first line.
        table = open_table(FIVE_MINUTE)
        table.save()
        table.close()
    with game_with(HOLDING_SAVES, hold, *arguments) as terminal:
        terminal.wait_for(ready)
        terminal.wait(save_files.latest)
        hold.touch()
        terminal.send(keys)
        terminal.wait_for(painted)
        assert not is_saved(resume.load(save_files.latest()))
        hold.unlink()
        terminal.wait(lambda: is_saved(resume.load(save_files.latest())))


async def until_saved(player, is_saved):
    await player.wait(lambda: save_files.latest() and is_saved(resume.load(save_files.latest())))


async def test_a_key_that_repaints_nothing_is_still_saved():
    async with playing(start.new_crawl(FIVE_MINUTE, "a", quick=True)) as player:
        await player.press("f2")  # At a fork no roll waits, so nothing shows who will make the next one.
        await until_saved(player, lambda session: session.typed_dice)


async def test_asking_for_hints_is_saved_as_practice():
    session = play_until(start.new_crawl(FIVE_MINUTE, "a", quick=True), lambda session: session.can_hint)
    async with playing(session) as player:
        await player.press("h")
        await until_saved(player, lambda session: session.practice)


async def test_a_move_is_saved_when_a_dialog_opens_and_closes_before_its_paint(monkeypatch):
    async with playing(start.new_crawl(FIVE_MINUTE, "a", quick=True)) as player:
        await until_saved(player, lambda session: session.decisions == 0)
        with monkeypatch.context() as patch:
            patch.setattr(DungeonApp, "call_after_refresh", lambda *_: True)  # That paint never comes.
            await player.press("enter", "?")
        await player.press("escape")
        await until_saved(player, lambda session: session.decisions == 1)


@on_a_terminal
def test_the_title_imports_no_ruleset(hold):
    with game_with(HOLDING_IMPORTS, hold) as terminal:
        terminal.wait_for("Quick crawl")
        terminal.send("\t?")
        terminal.wait_for("Lead a party")
        log = hold.with_suffix(".imports")
        assert not log.exists(), log.read_text()


@on_a_terminal
def test_the_title_is_painted_before_a_save_s_ruleset_is_imported(hold):
    start.new_crawl(CRAWLER, "a", quick=True).close()
    hold.touch()
    with game_with(HOLDING_IMPORTS, hold) as terminal:
        terminal.wait_for("Continue")
        terminal.wait(hold.with_suffix(".imports").exists)
        hold.unlink()
        terminal.wait_for("Simple Dungeon Crawler, the entrance")


async def test_enter_continues_a_save_that_has_not_been_described_yet(monkeypatch):
    start.new_crawl(CRAWLER, "a", quick=True).close()
    monkeypatch.setattr(DungeonApp, "call_after_refresh", lambda *_: True)
    async with playing() as player:
        assert ("Continue" in player.text, "the entrance" in player.text) == (True, False)
        await player.press("enter")
        assert (player.session.ruleset_info, player.session.seed) == (CRAWLER, "a")
