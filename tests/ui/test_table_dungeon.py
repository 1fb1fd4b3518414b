from dungeon_tui.play.table.opening import new_table
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.ui.table.secrets import MARK
from tests.seats import say, sheet
from tests.ui.driving import playing


def customs_house(*lines):
    table = new_table(find_ruleset("crawler"), "test", content_set=with_adventure(SHIPPED, "nothing-to-declare"))
    say(table, "ready", *lines)
    return table


def line_with(player, words):
    return next(line for line in player.text.splitlines() if words in line)


async def test_a_room_is_in_view_with_its_secret_marked_and_the_last_result_under_it():
    table = customs_house("go tavern", "give party a rope", "secret The clerk lies.")
    async with playing(table) as player:
        assert MARK not in line_with(player, "The night clerk") + line_with(player, "The party gets")
        for private in "PASSWORD", "2 The Copying Room locked", "1 Admire his cuffs", "Secret: The clerk lies.":
            assert MARK in line_with(player, private)
        assert [words for words in ("@", "Carried", *table.snapshot.everyone) if words not in player.text] == []
        assert "secret door" in (await player.press("f3")).text
        assert "> The Duty Free" in (await player.press("enter")).text


async def test_arrows_and_enter_lead_through_a_door_and_bring_on_one_staged_foe():
    async with playing(table := customs_house()) as player:
        await player.press("down", "enter", "down", "enter")
        assert sheet(table, "party")["room"] == "lodge"
        last = table.snapshot.staged_names[-1]
        assert f"{MARK} {last}" in player.text
        await player.press("left", "down", "down", "enter")
        assert [foe.name for foe in table.snapshot.state.foes] == [last]
