"""The side-by-side screen."""

import pytest

from dungeon_tui.analysis.simulation import batches
from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.ui.compare import crawl, house, numbers
from tests.analysis.test_simulation import total
from tests.bench import CRAWLER
from tests.rules.five_minute.parties import hero, party, small_fight
from tests.ui.driving import SMALL, playing

COLUMNS = len(RULESETS)
ALL_RUNS = f"{20 * COLUMNS} of {20 * COLUMNS}"


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(numbers, "RUNS", 20)
    monkeypatch.setattr(house, "RUNS", 20)


@pytest.mark.parametrize("size", [SMALL, (150, 40)])
async def test_a_door_is_picked_once_and_the_room_is_stepped_through_in_all_three(size):
    async with playing(size=size, comparison=read_comparison("a")) as player:
        race = player.app.screen.view.race
        await player.press("space", "2")
        assert [column.room.id for column in race.columns] == [2] * COLUMNS
        while race.alive and not race.ways:
            await player.press("enter")
        text = player.text
        assert all(hero.name in text for column in race.columns for hero in column.board.heroes)
        assert "Which way?" in player.text


async def test_one_key_takes_over_a_column_until_its_room_is_done():
    async with playing(comparison=read_comparison("a")) as player:
        race = player.app.screen.view.race
        await player.press("space", "t", "1")
        assert player.session is race.columns[0]
        while player.session:
            await player.press("enter")
        assert player.on == "CompareScreen"
        assert race.columns[0].over or race.columns[0].game.progress.route == (0, 1)


async def test_left_alone_it_runs_as_a_demo(monkeypatch):
    monkeypatch.setattr(crawl, "LONG_WAIT", 0.01)
    monkeypatch.setattr(crawl, "DEMO_WAIT", 0.01)
    monkeypatch.setattr(crawl, "PACES", (0.01,) * 5)
    async with playing(comparison=read_comparison("a")) as player:
        await player.until("room 2 of 7")


@pytest.mark.long
async def test_the_other_views_fill_in_and_arrows_enter_and_escape_reach_them_all(tmp_path):
    (tmp_path / "grim.toml").write_text("format = 1\n[five-minute.classes.barbarian]\nfight = 1")
    async with playing() as player:
        await player.press("4", "up", "right", "down", "left")
        assert "▶ Running away" in player.text
        assert "42%" in player.text
        await player.press("up", "right")
        await player.until(f"{ALL_RUNS} crawls")
        assert player.text.count("Won ") == COLUMNS
        await player.press("right", "enter", "down", "right")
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
    async with playing(comparison=read_comparison("a")) as player:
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
        await player.press("1")
        assert "practice" in player.text
        await player.until("Thief's Melee (50%); better: Barbarian's Potion (83%)")
        await player.press("r")
        assert (player.on, player.session.decisions) == ("CombatScreen", 0)
        assert "better: Barbarian's Potion (83%)" in player.text


async def test_escape_goes_straight_to_the_title_and_leaves_nothing_running(monkeypatch):
    monkeypatch.setattr(numbers, "RUNS", 10**7)
    monkeypatch.setattr(house, "RUNS", 10**7)
    async with playing(comparison=read_comparison("a")) as player:
        await player.press("tab", "tab", "tab", "right")
        running = [worker for worker in player.app.workers if worker.group == "background"]
        assert (await player.press("escape")).on == "TitleScreen"
        assert [worker.is_cancelled for worker in running] == [True, True]


@pytest.mark.long
async def test_another_difficulty_starts_every_view_afresh_and_is_named():
    async with playing() as player:
        await player.app.open_comparison()
        await player.press("space", "1", "tab", "3", "tab")
        await player.until(f"{ALL_RUNS} crawls")
        assert "normal difficulty" in (await player.press("tab", "right")).text
        await player.press("escape")
        player.app.change_settings(difficulty="hard")
        await player.app.open_comparison()
        assert "hard difficulty" in (await player.press()).text
        race = player.app.screen.view.race
        assert [(one.difficulty, one.decisions) for one in race.columns] == [("hard", 0)] * COLUMNS
        assert "▶ A sword blow" in (await player.press("tab")).text
        await player.press("tab")
        await player.until(f"{ALL_RUNS} crawls")
        view = player.app.screen.view
        spec = read_comparison(view.comparison.seed, difficulty="hard").simulation_spec(race.columns[2].ruleset_info)
        assert view.counts_by_ruleset[spec.ruleset_info] == total(counts for _, counts in batches([spec], 20))
        assert "Flip a switch" in (await player.press("tab")).text


async def test_spare_enters_keep_the_three_results():
    async with playing(comparison=read_comparison("a")) as player:
        view = player.app.screen.view
        race = view.race
        while race.alive:
            race.take(race.ways[0]) if race.ways else race.step()
        await player.press("enter", "enter", "enter")
        assert (view.race, "n new dungeon" in player.text, "demo ·" in player.text) == (race, True, False)
        await player.press("down", "enter")
        assert len(view.race.alive) == COLUMNS


async def test_only_a_choice_or_its_own_key_ends_the_demo():
    async with playing(comparison=read_comparison("a")) as player:
        await player.press("+", "+", "-", "right", "c", "5", "space", "space", "n")
        assert "demo · speed 4" in player.text
        assert "d end demo" in player.text
        assert "demo ·" not in (await player.press("d")).text
        assert "demo · speed 4" in (await player.press("space", "d")).text
        assert "demo ·" not in (await player.press("1")).text


async def test_two_columns_can_be_taken_over_at_once():
    async with playing(comparison=read_comparison("a")) as player:
        race = player.app.screen.view.race
        await player.press("space", "t", "right", "t", "1")
        while player.session:
            await player.press("enter")
        assert (await player.press("enter")).session is race.columns[1]


@pytest.mark.parametrize(
    ("keys", "cancel", "done"), [(("tab", "tab"), "enter", ALL_RUNS), (("shift+tab", "right"), "c", "40 of 40")]
)
@pytest.mark.long
async def test_a_cancelled_measurement_goes_on_from_where_it_stopped(monkeypatch, keys, cancel, done):
    def first_batch_only(measure):
        def measured(work, runs, *played, **named):
            return measure(work, 10, *played, **named)

        return measured

    async with playing(comparison=read_comparison("a")) as player:
        with monkeypatch.context() as patch:
            patch.setattr(numbers, "batches", first_batch_only(numbers.batches))
            patch.setattr(house, "differences", first_batch_only(house.differences))
            await player.press(*keys)
            await player.until(f"{int(done.split()[0]) // 2} of")
        assert f"{cancel} go on" in (await player.press(cancel)).text
        await player.press(cancel)
        await player.until(f"{done} crawls")
        await player.app.workers.wait_for_complete()
        finished = (await player.press()).text
        assert f"{done} crawls" in finished
        assert (await player.press(cancel)).text == finished


async def test_a_rolled_moment_outlasts_the_help_and_a_stray_key():
    async with playing(comparison=read_comparison("a")) as player:
        rolled = (await player.press("tab", "enter")).text
        assert "capped at the foe's HP" in player.column_text(CRAWLER)
        assert (await player.press("n", "?", "escape")).text == rolled


async def test_a_key_given_to_a_command_is_in_neither_the_bar_nor_the_help():
    async with playing(comparison=read_comparison("a")) as player:
        helped = (await player.press("?")).text
        assert all(words in helped for words in ("1 2 3", "a new dungeon, in place", "take over that column"))
        await player.press("escape")
        player.app.change_settings(keys={"help": "t"})
        assert "take over" not in (await player.press("right")).text
        assert (await player.press("t")).on == "TextDialog"
        assert "take over that column" not in player.text
