import pytest
from textual import events

from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.ui.table.command_line import CommandLine
from tests.rules.five_minute.parties import first_fight
from tests.seats import seated, sheet, skirmish
from tests.ui.driving import LARGE, SMALL, playing


async def enter(player, *lines):
    for line in lines:
        await player.type(line)
        await player.press("enter")
    return player.text


def typed(player):
    return player.app.screen.query_one(CommandLine).value


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_six_heroes_and_eight_foes_are_all_in_view_with_the_log(shipped_ruleset_info, size):
    table = seated(
        shipped_ruleset_info.id, "hero Hero x6", "foe Villain x8", "condition Hero6 soaked for 2 rounds", typed=False
    )
    async with playing(table, size) as player:
        cards = "\n".join(player.text.splitlines()[: size[1] * 2 // 3])
        assert [name for name in table.snapshot.everyone if name not in cards] == []
        assert "Hero6 soaked until 2 rounds end" in player.text
        assert "Hero6 has the condition" in player.text


async def test_a_line_is_previewed_completed_entered_and_recalled():
    async with playing(table := skirmish()) as player:
        await player.type("br")
        await player.press("tab", "a", "tab")
        assert typed(player) == "Bram attack "
        assert "Bram attack Grok  58% hit" in player.text
        await enter(player, ": 1 1")
        assert "✓ Bram" in player.text
        await player.press("ctrl+z", "up")
        assert (typed(player), table.latest.line.split()[0]) == ("Bram attack : 1 1", "foe")


async def test_a_typo_gets_the_nearest_match_and_stays_to_be_mended():
    async with playing(table := skirmish()) as player:
        assert "no hero 'Brma'; did you mean Bram?" in await enter(player, "Brma wait")
        await player.press("home", "right", "right", "delete", "right", "m", "enter")
        assert (table.latest.line, typed(player)) == ("Bram wait", "")


async def test_each_die_is_one_key_and_enter_declines_an_offer_once_it_can_have_been_read():
    async with playing(table := skirmish()) as player:
        assert "Attack for Bram: 2d6" in await enter(player, "Bram attack")
        await enter(player, "6 5")  # typed as a line, from habit
        assert isinstance(table.asking, Choice)
        await player.press("enter")
        await player.type("1")  # on a d12 this could be the start of 12
        assert sheet(table, "Grok")["hp"] == 30
        await enter(player, "2")
        assert (sheet(table, "Grok")["hp"], sheet(table, "Bram")["adrenaline"]) == (18, 3)


async def test_one_key_accepts_an_offer_and_one_key_hands_the_dice_to_the_app():
    async with playing(table := skirmish("Bram attack: 6 6")) as player:
        await player.press("y", "f2")
        assert (table.asking, table.typed_dice, sheet(table, "Bram")["adrenaline"]) == (None, False, 1)


async def test_a_fight_can_be_set_up_and_run_with_no_syntax():
    async with playing(table := seated("five-minute")) as player:
        await player.press("tab", "h", "r", "o", "1", "a", "6")
        assert (sheet(table, "Bram")["hp"], table.snapshot.status) == (0, "fighting")
        await player.press("left", "left")  # past the foe, to the last hero
        assert "Tam attack Goblin-Band  67% kill" in player.text
        await player.press("enter", "1")
        assert table.snapshot.status == "exploring"


async def test_a_long_answer_gives_way_to_the_next_line():
    async with playing(table := skirmish()) as player:
        assert "16.7% ████" in await enter(player, "odds 2d6")
        assert "Grok" in await enter(player, "note quite so")
        assert table.latest.line == "note quite so"


async def test_pasted_lines_are_entered_as_far_as_a_refusal():
    async with playing(table := skirmish()) as player:
        player.app.post_message(events.Paste("foe A\r\n\r\nfoe B\nset C hp=1\nfoe D\n"))
        await player.press()
        assert (list(table.snapshot.everyone)[-2:], typed(player)) == (["A", "B"], "set C hp=1")


async def test_the_title_opens_a_table_whose_heroes_come_from_the_builder():
    async with playing() as player:
        await player.press("right", "right", "3")
        await enter(player, "build")
        assert player.on == "PartyScreen"
        await player.press("4")  # roll new stats
        rolled = player.session.game.state.heroes[0]
        await player.press("escape", "t")
        await enter(player, "build")
        await player.press("4", "1", "1")
        assert player.on == "TableScreen"
        bram = sheet(player.app.table, rolled.name)
        assert (bram["str"], bram["dex"], bram["int"]) == (rolled.strength, rolled.dexterity, rolled.intelligence)


async def test_the_solo_crawl_takes_a_real_die():
    async with playing(first_fight()) as player:
        assert "Bram's Fight: d6" in (await player.press("f2", "enter")).text
        await player.press("9", "1")
        assert "[1] ≤ 4" in (await player.press("w")).text


async def test_a_spare_escape_does_not_turn_typing_into_moves():
    async with playing(table := skirmish()) as player:
        await player.press("escape", "escape")
        await enter(player, "foe wolf")
        assert table.latest.line == "foe wolf"


async def test_q_quits_a_table_that_has_no_room_to_type():
    async with playing(skirmish(), (50, 15)) as player:
        await player.pilot.press("q")
        assert player.app.return_code == 0


@pytest.mark.parametrize("count", [3, 4, 5])
async def test_foes_keep_their_traits_in_view_as_the_table_fills(count):
    foes = [
        ("serpent", "regrows 4"),
        ("chairman", "saps 2"),
        ("golem", "slow"),
        ("troll", "regrows 5"),
        ("lich", "raises 4"),
    ][:count]
    async with playing(seated("crawler", "ready", *(f"foe {kind}" for kind, _ in foes))) as player:
        cards = player.text.partition("─foe ")[0]
        assert [trait for _, trait in foes if trait not in cards] == []


async def test_a_trait_does_not_push_a_name_off_a_small_card():
    async with playing(seated("five-minute", "ready", "foe Knight barrow-knight x8")) as player:
        cards = player.text.partition("─foe ")[0]
        assert (cards.count("Knight"), cards.count("shielded")) == (8, 8)
