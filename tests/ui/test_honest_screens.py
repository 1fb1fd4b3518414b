"""Labels, key bars and notices say what really happens."""

import pytest

from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.lesson import Lesson
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.storage.user import settings
from dungeon_tui.storage.user.settings import Settings
from tests.bench import CRAWLER, FIVE_MINUTE, play_until, unsaved
from tests.rules.crawler.parties import crawler_fight
from tests.rules.five_minute.parties import first_fight
from tests.ui.driving import playing


def top_line(player):
    return player.text.splitlines()[0]


@pytest.mark.parametrize("keys", [["u"], ["h"], ["escape", "u"], ["escape", "h"]], ids="-".join)
async def test_the_daily_try_is_spent_only_on_a_yes_and_then_marked(keys):
    session = first_fight()
    session.daily = "2027-01-01"
    async with playing(session) as player:
        await player.press(*keys, keys[-1])
        assert "Make it practice?" in player.text
        await player.press("enter")
        assert (session.practice, session.decisions, "daily" in top_line(player)) == (False, 1, True)
        await player.press(*keys, "y")
        assert (session.practice, "practice" in top_line(player)) == (True, True)


async def test_a_crawl_with_a_pack_is_marked_as_practice_from_the_first_door():
    session = start.new_crawl(FIVE_MINUTE, "a", quick=True)
    session.packs = ("some-pack",)
    async with playing(session) as player:
        assert "practice" in top_line(player)


async def test_menus_and_the_key_bar_follow_a_new_key_at_once():
    async with playing(session := crawler_fight("front")) as player:
        assert "z Wait" in player.text
        await player.press("escape", "s", "up", "enter", *["down"] * 7, "enter", "z", "escape", "escape")
        wait = next(line.key for line in player.app.screen.menu.lines if line.label == "Wait")
        assert (wait.isdigit(), f"{wait} Wait" in player.text) == (True, True)
        await player.press(wait)
        assert (session.decisions, "z undo" in player.text) == (1, True)
        await player.press("escape")
        assert "z Undo" in player.text
        await player.press("z")
        assert session.decisions == 0


async def test_a_tip_in_view_follows_a_new_key(monkeypatch):
    monkeypatch.setattr("dungeon_tui.ui.crawl.display.next_tip", lambda *_, **__: "Press $why to see the rule.")
    async with playing(first_fight()) as player:
        assert "Press w to see" in player.text
        player.app.change_settings(keys={"why": "f5"})
        assert "Press f5 to see" in (await player.press()).text


async def test_a_screens_own_letter_gives_way_to_a_command():
    settings.update(lambda _: Settings(keys={"rulebook": "s", "undo": "k", "why": "f5"}))
    async with playing() as player:
        assert ("s Rulebook" in player.text, "s Settings" in player.text) == (True, False)
        await player.press("s")
        assert player.on == "RulebookDialog"
        await player.press("escape", "2")
        assert "k keep party" not in player.text
        await player.press("escape")
        assert ("k Keep" in player.text, "s Settings" in player.text, "f5 Why" in player.text) == (False, False, True)
        await player.press("f5")
        assert player.on == "TextDialog"


async def test_capitals_are_shortcuts_unless_bound_and_typed_text_keeps_them():
    settings.update(lambda _: Settings(keys={"log": "K"}))
    async with playing() as player:
        await player.press("B", *"Fire")
        assert (player.on, "Fire" in player.text) == ("RulebookDialog", True)
        await player.press("escape", "2", "down", "enter", *"QUW", "enter")
        assert player.session.board.heroes[0].name == "QUW"
        await player.press("K")
        assert "The whole log" in player.text
        await player.press("W", "escape", "T")
        assert player.on == "TitleScreen"
        await player.press("Q")
        assert player.app.return_code == 0


async def test_a_lessons_notice_covers_nothing_and_goes_with_the_step():
    async with playing(lesson := Lesson(FIVE_MINUTE)) as player:
        await player.press("enter", "1")
        shown = " ".join(player.text.split())
        assert "No: the lesson goes on with Magic Missile" in shown
        assert lesson.lesson_text in shown
        await player.press("enter")
        assert ("step 3" in player.text, "No:" in player.text) == (True, False)


@pytest.mark.parametrize(
    ("where", "label"), [("the title", "a lesson is not saved"), ("side by side", "side by side is not saved")]
)
async def test_nothing_offers_to_save_a_lesson_or_a_column(where, label):
    async with playing(Lesson(FIVE_MINUTE)) as player:
        if where == "side by side":
            await player.app.take_over(first_fight())
        await player.press("escape")
        assert (f"q Quit; {label}" in player.text, "Save and" in player.text) == (True, False)
        await player.press("?")
        assert (f"back to {where}" in player.text, "practice" in player.text) == (True, False)
        await player.press("escape")
        assert f"q to {where}" in player.text


async def test_continue_gives_a_tables_whole_name():
    table = open_table(CRAWLER, name := "The Thursday Night Dungeon Delvers, 2027")
    table.save()
    table.close()
    async with playing() as player:
        assert f"table {name}" in " ".join(player.text.split())


async def test_a_d10s_zero_is_ten():
    session = unsaved(CRAWLER, "a")
    session.switch_dice()
    play_until(session, lambda one: one.roll and (one.roll.dice.count, one.roll.dice.sides) == (1, 10))
    async with playing(session) as player:
        await player.press("0")
        assert session.dice_in_view[-1].faces == (10,)


@pytest.mark.parametrize("name", ["a" * 38, "The long evening at the Hog and Wart 040", "龍" * 12])
@pytest.mark.parametrize("other_saves", [0, 1])
async def test_the_title_shows_a_tables_whole_name_on_its_line(name, other_saves):
    if other_saves:
        start.new_crawl(FIVE_MINUTE, "a", quick=True).close()
    table = open_table(FIVE_MINUTE, name=name)
    table.save()
    table.close()
    async with playing() as player:
        await player.until("Five-Minute Party, table")
        assert name in next(line for line in player.text.splitlines() if "▶ c " in line)


async def test_undo_says_when_there_is_nothing_to_undo():
    async with playing(Lesson(FIVE_MINUTE)) as player:
        await player.press("enter", "u")
        assert "No: there is nothing to undo" in player.text


async def test_a_long_key_cuts_no_line_of_the_menu():
    async with playing(unsaved(FIVE_MINUTE, "a")) as player:
        player.app.change_settings(keys={"undo": "backspace"})
        await player.press("escape")
        assert all(words in player.text for words in ("backspace Undo", "Keep this party", "only in the builder"))
