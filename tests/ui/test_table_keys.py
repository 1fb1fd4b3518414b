"""The table's keys, menus and pastes do what the screen says."""

import pytest
from textual import events

from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.ui.widgets.card import CardWidget
from tests.seats import say, seated, sheet, skirmish
from tests.ui.driving import playing
from tests.ui.test_table import enter, typed


def lit(player):
    return [widget.card.name for widget in player.app.screen.query(CardWidget) if widget.acting]


def key_bar(player):
    return player.text.splitlines()[-1]


async def paste(player, text):
    player.app.post_message(events.Paste(text))
    await player.press()
    return " ".join(player.text.split())


def awaiting_coins():
    return seated("mmm", "hero Hal might=4", "hero Tam", "foe Grok", "Hal attack Grok")


async def test_the_overruling_key_does_a_barred_move_and_asks_for_its_target():
    async with playing(table := skirmish("Bram wait")) as player:
        await player.press("tab", "left", "z", "enter")
        assert ("(! does it anyway)" in player.text, "enter" in key_bar(player), len(table.beats)) == (True, False, 5)
        await player.press("!")
        assert ("Overruled" in player.text, len(table.beats)) == (True, 6)
        await player.press("escape")
        await enter(player, "foe Imp")
        await player.press("tab", "left", "a", "!", "2")
        assert table.latest.line == "Bram attack Imp"


async def test_overruling_is_offered_for_a_rule_and_not_for_a_typo():
    async with playing(skirmish("Bram wait")) as player:
        for hopeless in "Brma wait", "Bram use smite":
            await enter(player, hopeless)
            assert "overrule" not in key_bar(player)
            await player.press("escape")
        await enter(player, "Bram wait")
        assert "! overrule" in key_bar(player)
        await player.press("escape")
        await enter(player, "Bram wait!")  # as the preview advises, before any Enter
        assert "Overruled" in player.text


async def test_an_offer_shows_its_question_and_lights_its_hero():
    async with playing(table := skirmish()) as player:
        await player.press("tab", "right", "right", "left", "1", "2")
        assert ("missiles. Buy more?" in player.text, lit(player)) == (True, ["Ilse"])
        assert lit(await player.press("right")) == ["Ilse"]
        await player.press("1", "3")
        assert sheet(table, "Ilse")["mana"] == 15 - table.book.spells["magic-missile"].cost - 3


async def test_an_entry_that_is_finished_by_hand_says_what_to_type():
    async with playing(table := skirmish()) as player:
        assert "dazed for 2 rounds" in (await player.press("tab", "c")).text
        await enter(player, "wet")
        await player.press("A", "=")
        assert "Attack for Bram: 2d6  Type the sum of the faces" in player.text
        await enter(player, "12")
        assert (table.snapshot.notes[0].text, table.asking.prompt) == ("wet", "A hit. Smite?")


async def test_the_selection_stays_for_an_edit_and_goes_back_with_undo():
    async with playing(table := skirmish()) as player:
        assert lit(await player.press("tab", "Z")) == ["Ilse"]
        assert lit(await player.press("U")) == ["Bram"]
        await player.press("z", "left", "-", "-", "enter")
        assert (sheet(table, "Bram")["hp"], sheet(table, "Ilse")["hp"]) == (17, 7)


@pytest.mark.parametrize("keys", [(), ("tab",)], ids=["typing", "card mode"])
async def test_no_word_is_eaten_while_coins_wait(keys):
    async with playing(table := awaiting_coins()) as player:
        await player.press(*keys)
        for word in "hero", "house", "Hal", "Tam", "tails", "rule":
            await player.type(word)
            assert (typed(player), table.pending_action.held) == (word, ())
            await player.press("escape")
        assert "WHO VERB" in await enter(player, "help")
        await player.press("escape", "left", "right")
        assert "4 coins (H)(T), coin 3 of 4" in player.text
        await enter(player, "Ht")
        assert table.latest.entries[0].dice == ("H", "T", "H", "T")


@pytest.mark.parametrize("keys", [(), ("tab",)], ids=["typing", "card mode"])
async def test_no_word_is_eaten_while_an_offer_waits(keys):
    async with playing(table := skirmish("foe Yeti", "Bram attack Grok: 6 6")) as player:
        await player.press(*keys, *"Yeti")
        assert (typed(player), isinstance(table.asking, Choice)) == ("Yeti", True)
        await player.press("escape", "Y", "5")
        assert (sheet(table, "Bram")["adrenaline"], sheet(table, "Grok")["hp"]) == (1, 30 - 5 - 8)


async def test_a_digit_that_began_something_else_is_not_kept_as_a_face():
    table = seated("five-minute", "hero Bram", "hero 3PO", "foe Grok", "Bram attack")
    before = table.snapshot.sheets(), list(table.beats), table.question
    async with playing(table) as player:
        for text in "2d6", "10", "3PO":
            await player.type(text)
            assert (typed(player), table.snapshot.sheets(), list(table.beats), table.question) == (text, *before)
            await player.press("escape")


async def test_the_zero_of_a_d10_is_one_key():
    async with playing(table := skirmish("set Grok damage=d10", "Grok attack Bram: 6 6")) as player:
        assert "2-9 0 face  1 then enter" in key_bar(player)
        await player.press("0")
        assert sheet(table, "Bram")["hp"] == 10


@pytest.mark.parametrize("keys", [("escape", "enter"), ("tab", "B"), ("tab", "up", "up", "enter")])
async def test_the_table_leads_back_to_the_title_and_is_kept(keys):
    say(table := open_table(find_ruleset("crawler"), "friday"), "ready")
    async with playing(table) as player:
        assert "esc title" in key_bar(player)
        await enter(player, "set Bram hp=3")
        assert (await player.press(*keys)).on == "TitleScreen"
        reopened = open_table(None, "friday")
        assert sheet(reopened, "Bram")["hp"] == 3
        reopened.close()


async def test_typing_goes_on_through_the_menu_that_leaves():
    async with playing(table := skirmish()) as player:
        await player.press("escape")
        await enter(player, "bram wait")
        assert (player.on, table.latest.line) == ("TableScreen", "Bram wait")


async def test_a_pasted_line_that_is_too_long_is_refused_and_stops_the_paste():
    long = "note " + "x" * 1000
    async with playing(table := skirmish()) as player:
        shown = await paste(player, f"foe A\n{long}\nfoe B\n\n# a comment\nfoe C")
        assert "stopped at line 2, and the 2 lines after it were not entered" in shown
        assert "No: a line has at most 1,000 characters" in shown
        assert (table.latest.line, typed(player)) == ("foe A", long)
        await player.press("escape")
        assert "a line has at most 1,000 characters" in await paste(player, long)


@pytest.mark.parametrize("word", ["quit", "build"])
async def test_a_paste_stops_short_of_leaving_the_table_with_lines_to_go(word):
    async with playing(table := skirmish()) as player:
        assert "the line after it was not entered" in await paste(player, f"foe A\r\n{word}\r\nfoe B\r\n")
        assert (player.on, player.app.return_code) == ("TableScreen", None)
        assert (table.latest.line, typed(player)) == ("foe A", word)


async def test_a_paste_keeps_its_unfinished_line_whole_and_declines_no_offer():
    async with playing(table := skirmish()) as player:
        await paste(player, "Bram attack:\t6 6\r\r\n\n")
        await paste(player, "note one\u2028two\x1b")
        assert (isinstance(table.asking, Choice), typed(player)) == (True, "note one two")


@pytest.mark.parametrize("text", ["2d6", "1D8+2", "10"])
async def test_card_mode_keeps_dice_whole_when_their_first_digit_would_end_the_action(text):
    table = seated("five-minute", "ready", "foe Grok hp=4", "Bram attack")
    before = table.snapshot.sheets(), list(table.beats), table.question
    async with playing(table) as player:
        await player.press("tab")
        await player.type(text)
        assert (typed(player), table.typed_dice) == (text, True)
        assert (table.snapshot.sheets(), list(table.beats), table.question) == before


async def test_card_mode_has_its_keys_back_after_a_face():
    table = seated("five-minute", "ready", "foe Grok hp=4", "Bram attack")
    async with playing(table) as player:
        await player.press("tab", "2", "u", "d")
        assert (typed(player), sheet(table, "Grok")["hp"], table.typed_dice) == ("", 4, False)


@pytest.mark.parametrize("count", [1, 4, 6, 10, 20])
async def test_a_card_shows_every_trait_and_condition_or_marks_that_it_does_not(count):
    conditions = [f"condition troll1 {text}" for text in ("held", "poisoned badly", "blind", "frightened of fire")]
    table = seated("crawler", "ready", f"foe troll x{count}", *conditions, "condition Bram poisoned very badly")
    async with playing(table) as player:
        whole = {card.id: card for card in table.snapshot.board.cards}
        for widget in player.app.screen.query(CardWidget):
            drawn = "\n".join(line.plain for line in widget.draw(*widget.size))
            is_complete = all(tag.text in drawn for tag in whole[widget.card.id].tags)
            assert ("..." in drawn) != is_complete, drawn
        assert "..." in player.text


@pytest.mark.parametrize(("count", "ending"), [(4, "undead"), (20, "...")])
async def test_a_trait_on_a_cards_last_line_is_shown_or_marked(count, ending):
    async with playing(seated("five-minute", "ready", f"foe Sir barrow-knight x{count}")) as player:
        assert player.text.partition("─foe ")[0].count(ending) == count
