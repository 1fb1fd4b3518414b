"""What the front ends must do for every registered ruleset, whichever optional parts it has."""

import re

import pytest

from dungeon_tui.play.compare import moments
from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.review import CrawlReview
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.shipped.moments import moment_scripts
from dungeon_tui.storage.shipped.parts import has_lesson
from dungeon_tui.ui.compare import numbers
from tests.bench import play_until, unsaved
from tests.ui.driving import playing


async def test_enter_alone_plays_from_the_builder_to_the_report(ruleset_info):
    async with playing(unsaved(ruleset_info, "a", quick=False)) as player:
        while not player.session.over:
            await player.press("enter")
        assert player.session.journal == play_until(unsaved(ruleset_info, "a"), lambda _: False).journal
        assert ("Victory" if player.session.pending.won else "Defeat") in player.text


def tabs_to(ruleset_info):
    return ["tab"] * RULESETS.index(ruleset_info)


async def test_the_title_opens_each_optional_part_or_says_that_there_is_none(ruleset_info):
    async with playing() as player:
        await player.press(*tabs_to(ruleset_info), "b")
        assert f"Rulebook: {ruleset_info.title}" in player.text
        await player.press("escape", "l")
        if has_lesson(ruleset_info.id):
            assert player.session.is_lesson
            await player.press("q")
        else:
            assert f"{ruleset_info.title} has no lesson." in player.text
            assert ("× none" in player.text, "enter go" in player.text) == (True, False)
        await player.press("3")
        if ruleset_info.has_table:
            assert player.app.table.ruleset_info == ruleset_info
        else:
            assert f"{ruleset_info.title} has no table." in player.text
            assert "table × none" in " ".join(player.text.split())


async def test_a_finished_crawl_is_on_record_and_its_party_can_be_kept_and_played_again(ruleset_info, monkeypatch):
    monkeypatch.setattr(CrawlReview, "work", lambda self: (nothing for nothing in ()))
    session = play_until(start.new_crawl(ruleset_info, "a", quick=False), lambda _: False)
    async with playing(session) as player:
        await player.press("k", *"Few", "enter", "a")
        assert (player.session.seed, player.session.decisions, player.on) == ("a", 0, "ExplorationScreen")
        await player.press("escape", "t", "r")
        assert f"{1 if session.pending.won else 0} of 1" in player.text
        await player.press("escape", "f")
        assert (player.session.ruleset_info, player.session.favourite) == (ruleset_info, "Few")


# One visit shows every column. The id names each ruleset, so that `-k` with any of them selects the test.
@pytest.mark.parametrize("rulesets", [RULESETS], ids=["+".join(one.id for one in RULESETS)])
async def test_side_by_side_has_a_column_for_each_in_each_view(rulesets, monkeypatch):
    monkeypatch.setattr(numbers, "RUNS", 2)
    async with playing(comparison=read_comparison("a")) as player:
        await player.press("space", "1", "enter")
        for ruleset_info, column in zip(rulesets, player.app.screen.view.race.columns, strict=True):
            assert column.board.heroes[0].name in player.column_text(ruleset_info)
        await player.press("tab")
        for title in moments.titles():
            assert f"▶ {title}" in player.text
            for ruleset_info in rulesets:
                assert ("rule " in player.column_text(ruleset_info)) == (title in moment_scripts(ruleset_info))
            await player.press("right")
        await player.press("tab")
        await player.until(f"{2 * len(rulesets)} of {2 * len(rulesets)} crawls")
        for ruleset_info in rulesets:
            assert re.match(r"Won \d+% ", player.column_text(ruleset_info))
        assert "─ Switches ─" in (await player.press("tab")).text
