"""The title's companies and trials, the report's offer of a trial, and the codex."""

from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.review import CrawlReview
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.user import settings
from tests.bench import FIVE_MINUTE, play_until
from tests.ui.driving import playing


def won_crawl():
    """Its party is a built one, which gives the report its longest menu."""
    bot = FIVE_MINUTE.bot()
    for seed in range(50):
        session = play_until(start.new_crawl(FIVE_MINUTE, str(seed), quick=False), lambda session: session.at_fork)
        file, session.file = session.file, None  # Saving after every move would be slow.
        while not session.over:
            session.choose(bot.choose(session.crawl, session.game, session.pending, may_flee=True))
        if session.pending.won:
            session.file = file
            session.save()
            return session
    raise AssertionError("the bot won nothing")


def words(player):
    return " ".join(player.text.split())


async def test_the_title_remembers_a_company_for_each_ruleset_and_offers_no_unearned_trial():
    company_id, company = list(content.book(FIVE_MINUTE).companies.items())[1]
    async with playing() as player:
        await player.press(*["down"] * 5, "right")
        assert (company.name in player.text, company.text in words(player)) == (True, True)
        assert "1 of 4" in (await player.press("tab")).text
        assert "‹easy›" in (await player.press("shift+tab", "up", "right", "right")).text
    async with playing() as player:
        assert (await player.press("enter")).session.setup == (company_id, 0, ())


async def test_a_win_earns_a_trial_that_the_report_and_the_title_offer(monkeypatch):
    monkeypatch.setattr(CrawlReview, "work", lambda self: (nothing for nothing in ()))
    session = won_crawl()
    twist = next(iter(session.crawl.book.trials.values()))
    async with playing(session) as player:
        lines = player.text.splitlines()
        top = next(index for index, line in enumerate(lines) if "Trial 1 is earned." in line)
        assert [line[0] for line in lines[top : top + 4]] == list("╭││╰")
        assert ("n New dungeon" in lines[top + 1], "k Keep party  g Trial 1" in lines[top + 2]) == (True, True)
        assert twist.name in lines[top + 3]
        assert all(line in words(player) for line in player.app.screen.report.tale)
        await player.press("g")
        assert (player.session.trial, player.session.game.state.carried.trial) == (1, 1)
        assert (player.session.is_practice, player.session.board.relics) == (False, ())
        await player.app.go_to_title()
        await player.press(*["down"] * 5)
        assert (f"trial 1, {twist.name}" in player.text, twist.text in words(player)) == (True, True)
        assert "‹hard›" in (await player.press("left")).text
        assert settings.read().trials == {}
        relic = session.board.relics[0]
        await player.press("r", "o", "right")
        assert (player.on, "· · ·" in player.text) == ("CodexDialog", True)
        await player.press(*["down"] * (list(session.crawl.book.relics).index(relic.id) - player.app.screen._cursor))
        assert "Taken in 1 crawl, and won with in 1." in player.text
