"""What the front ends must do for every registered ruleset, whichever optional parts it has."""

from tests.bench import play_until, unsaved
from tests.ui.driving import playing


async def test_enter_alone_plays_from_the_builder_to_the_report(ruleset_info):
    async with playing(unsaved(ruleset_info, "a", quick=False)) as player:
        while not player.session.over:
            await player.press("enter")
        assert player.session.journal == play_until(unsaved(ruleset_info, "a"), lambda _: False).journal
        assert ("Victory" if player.session.pending.won else "Defeat") in player.text
