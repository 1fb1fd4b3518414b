import pytest

from dungeon_tui.play.compare.terms import read_terms
from dungeon_tui.ui.compare import crawl, house, numbers
from tests.rules.five_minute.parties import hero, party, small_fight
from tests.ui.driving import SMALL, playing


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(numbers, "RUNS", 20)
    monkeypatch.setattr(house, "RUNS", 20)


@pytest.mark.parametrize("size", [SMALL, (150, 40)])
async def test_a_door_is_picked_once_and_the_room_is_stepped_through_in_all_three(size):
    async with playing(size=size, terms=read_terms("a")) as player:
        race = player.app.screen.view.race
        await player.press("space", "2")
        assert [column.room.id for column in race.columns] == [2, 2, 2]
        while race.alive and not race.doors:
            await player.press("enter")
        assert all(hero.name in player.text for column in race.columns for hero in column.board.heroes)
        assert "Which way?" in player.text


async def test_one_key_takes_over_a_column_until_its_room_is_done():
    async with playing(terms=read_terms("a")) as player:
        race = player.app.screen.view.race
        await player.press("space", "t", "1")
        assert player.session is race.columns[0]
        while player.session:
            await player.press("enter")
        assert player.on == "CompareScreen"
        assert race.columns[0].over or race.columns[0].game.progress.route == (0, 1)


async def test_left_alone_it_runs_as_a_demo(monkeypatch):
    monkeypatch.setattr(crawl.CrawlView, "_demo_wait", 0.01)
    monkeypatch.setattr(crawl, "DEMO_WAIT", 0.01)
    monkeypatch.setattr(crawl, "PACES", (0.01,) * 5)
    async with playing(terms=read_terms("a")) as player:
        await player.until("room 2 of 7")


async def test_the_other_views_fill_in_and_escape_leads_through_them_to_the_title(tmp_path):
    (tmp_path / "grim.toml").write_text("format = 1\n[five-minute.classes.barbarian]\nfight = 1")
    async with playing() as player:
        await player.press("4", "escape", "left")
        assert "▶ Running away" in player.text
        assert "42%" in player.text
        await player.press("escape")
        await player.until("60 of 60 crawls")
        assert player.text.count("Won ") == 3
        await player.press("escape", "down", "right")
        await player.until("40 of 40 crawls")
        assert "Within noise." in player.text
        await player.press("p", *"none.toml", "enter")
        assert "No such file" in player.text
        await player.press("escape", "r", "p", *"grim.toml", "enter")
        await player.until("40 of 40 crawls")
        assert "loaded" in player.text
        assert (await player.press("escape")).on == "TitleScreen"


async def test_a_simulation_can_be_cancelled(monkeypatch):
    monkeypatch.setattr(numbers, "RUNS", 10**7)
    async with playing(terms=read_terms("a")) as player:
        await player.press("tab", "tab")
        await player.until("Won ")
        assert "stopped" in (await player.press("c")).text
        for worker in list(player.app.workers):
            assert worker.is_cancelled


async def test_hints_and_the_review_and_a_retry():
    session = small_fight(party("thief", hero("barbarian", hp=0), potions=1), hp=1).session()
    async with playing(session) as player:
        await player.press("h")
        await player.until("wins 83%")
        assert session.practice
        await player.press("enter")
        assert "practice" in player.text
        await player.until("Melee Thief (50%); better: Potion Barbarian (83%)")
        await player.press("r")
        assert (player.on, player.session.decisions) == ("CombatScreen", 0)
        assert "better: Potion Barbarian (83%)" in player.text
