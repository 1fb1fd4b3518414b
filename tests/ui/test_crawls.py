"""Whole crawls, by keyboard."""

import os
import re
from functools import cache

import pytest

from dungeon_tui.play.crawl import start
from tests.bench import FIVE_MINUTE, play_until, unsaved
from tests.ui.driving import LARGE, SMALL, playing


def seed_that(ruleset_info, ends_well):
    return next(seed for seed in range(999) if ends_well(play_until(unsaved(ruleset_info, seed), lambda _: False)))


@cache
def winning_seed():
    return seed_that(FIVE_MINUTE, lambda session: session.pending.won)


async def play_out(player):
    """Press Enter to the end, and give the screens passed."""
    screens = []
    while not player.session.over:
        text = player.text
        assert not re.search("Victory|Defeat", text)
        assert all(card.name[:8] in text for card in player.session.board.cards)
        screens.append(player.on)
        await player.press("enter")
    return list(dict.fromkeys(screens))


async def test_enter_alone_goes_from_the_builder_to_the_report(ruleset_info):
    seed = seed_that(ruleset_info, lambda session: session.decisions < 45 and session.room.depth > 1)
    async with playing(unsaved(ruleset_info, seed, quick=False)) as player:
        screens = await play_out(player)
        in_every_crawl = [screen for screen in screens if screen not in ("RelicScreen", "StoryScreen")]
        assert in_every_crawl == ["PartyScreen", "FormationScreen", "ExplorationScreen", "CombatScreen"]
        assert player.session.journal == play_until(unsaved(ruleset_info, seed), lambda _: False).journal
        assert ("Victory" if player.session.pending.won else "Defeat") in player.text


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_a_won_crawl_ends_on_a_report_that_enter_cannot_skip(size):
    seed = winning_seed()
    async with playing(unsaved(FIVE_MINUTE, seed), size) as player:
        await play_out(player)
        await player.press("enter", "enter", "enter")
        assert "Victory" in player.text
        assert "Defeat" not in player.text
        assert f"dungeon-tui play --rules five-minute --seed {seed} --quick" in player.text
        await player.press("down", "down", "enter")
        assert (player.on, player.session.seed, player.session.decisions) == ("ExplorationScreen", str(seed), 0)


async def test_a_crawl_is_one_key_from_the_title_and_can_be_continued():
    async with playing() as player:
        assert "Continue" not in player.text
        await player.press("enter", "enter")
        game, seed = player.session.game, player.session.seed
        await player.press("escape", "t")
        assert "Continue" in player.text
        await player.press("enter")
        assert (player.session.game, player.session.seed, player.session.room.depth) == (game, seed, 1)


async def test_the_title_reaches_an_older_save():
    for age, seed in enumerate(["older", "newer"], start=1):
        session = start.new_crawl(FIVE_MINUTE, seed, quick=True)
        session.close()
        os.utime(session.file.path, (age, age))
    async with playing() as player:
        await player.press("right", "enter")
        assert player.session.seed == "older"


async def test_leaving_the_builder_and_coming_back_keeps_the_party():
    async with playing() as player:
        await player.press("2", "3")
        game, seed = player.session.game, player.session.seed
        await player.press("escape", "t", "2")
        assert (player.session.game, player.session.seed) == (game, seed)


async def test_a_party_can_be_built_with_arrows_and_enter_alone():
    async with playing(unsaved(FIVE_MINUTE, "a", quick=False)) as player:
        await player.press("up", "right", "down", "down", "enter", *"Zed", "enter")  # the second hero's name
        await player.press("down", "left", "down", "right")  # Mage to Thief, and Fight up for 2 of Save
        await player.press("up", "up", "up", "enter", "down", "down", "right", "up", "up", "enter")  # to the front
        state = player.session.game.state
        hero = state.heroes[1]
        assert (hero.name, hero.calling, hero.fight, hero.save, state.order[0]) == ("Zed", "thief", 5, 2, 1)
        assert "Which way?" in player.text
