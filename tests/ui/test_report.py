"""The report, and the way back to it through Records."""

import pytest
from attrs import evolve

from dungeon_tui.play.crawl import records, start
from dungeon_tui.play.crawl.report import report
from dungeon_tui.play.crawl.review import CrawlReview
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.user import favourites, settings
from dungeon_tui.storage.user import records as stored
from tests.bench import FIVE_MINUTE, Walk, play_until, unsaved
from tests.rules.five_minute.parties import hero, party, small_fight
from tests.ui.driving import playing


def finished(session):
    play_until(session, lambda _: False).close()
    records.record_crawl(session)
    return session


@pytest.fixture
def no_coach(monkeypatch):
    monkeypatch.setattr(CrawlReview, "work", lambda self: (nothing for nothing in ()))


async def test_records_opens_an_older_report_to_copy_and_explains_a_missing_one(no_coach):
    older, newer = (finished(start.new_crawl(FIVE_MINUTE, seed, quick=True)) for seed in "ab")
    newer.file.path.unlink()
    runs = stored.read()
    async with playing() as player:
        await player.press("r", "enter")
        inside_the_box = " ".join(line[2:-2].strip() for line in player.text.splitlines())
        assert (player.on, "moved or deleted" in inside_the_box) == ("RecordsDialog", True)
        await player.press("down", "enter", "c")
        assert player.app.clipboard == report(older).share
    assert stored.read() == runs


async def test_reports_open_even_when_the_records_cannot_be_read(home, no_coach):
    finished(start.new_crawl(FIVE_MINUTE, "a", quick=True))
    (home / "records.toml").write_text("format = 1\nruns = 3", encoding="utf-8")
    async with playing() as player:
        assert "not on record" in (await player.press("r")).text
        assert (await player.press("enter")).on == "ReportScreen"


async def test_the_report_keeps_a_built_party_and_goes_again_from_the_first_door(no_coach):
    session = finished(start.new_crawl(FIVE_MINUTE, "a", quick=False))
    async with playing(session) as player:
        assert ("k Keep party" in player.text, "(dungeon only)" in player.text) == (True, True)
        await player.press("k", *"Few", "enter")
        assert [one.name for one in favourites.list_all(FIVE_MINUTE)[0]] == ["Few"]
        assert (await player.press("a")).on == "ExplorationScreen"


async def test_the_reports_keys_and_help_follow_a_rebinding(no_coach):
    settings.update(lambda old: evolve(old, keys={"down": "n", "log": "a", "help": "t"}))
    session = finished(unsaved(FIVE_MINUTE, "a"))
    async with playing(session) as player:
        assert player.text.splitlines()[-1].strip() == "←→ choose  i relics  esc title  t help  q quit"
        assert ("a Whole log" in player.text, "a Same again" in player.text) == (True, False)
        assert "The whole log" in (await player.press("a")).text
        await player.press("escape", "l", "n")
        assert (player.on, player.session) == ("ReportScreen", session)
        told = (await player.press("t")).text
        assert ("a        the whole log" in told, "a new dungeon" in told) == (True, False)


async def test_the_worst_move_and_luck_are_whole_at_80_columns():
    thief, barbarian = evolve(hero("thief"), name="Wilhelmina the Unready"), hero("barbarian", hp=0)
    session = small_fight(party(thief, barbarian, potions=1), hp=1).session()
    session.choose(next(action for action in session.pending.legal if action.verb == "melee"))
    async with playing(play_until(session, lambda _: False)) as player:
        await player.until("better:")
        shown, review = " ".join((await player.press()).text.split()), player.app.screen.review
        assert "Room 1: Wilhelmina the Unready's Melee (50%); better: Barbarian's Potion (83%)" in shown
        assert review.worst_luck() in shown
        assert ("Whole log" in shown, player.text.splitlines()[-1].split()[-1]) == (True, "quit")


async def test_a_coach_that_stops_says_so_and_can_be_started_again(monkeypatch):
    def fail(self):
        raise RefusedError("the workers were stopped")

    session = play_until(small_fight(party("thief"), hp=3).session(), lambda _: False)
    with monkeypatch.context() as patch:
        patch.setattr(CrawlReview, "work", fail)
        async with playing(session) as player:
            await player.until("the workers were stopped")
            patch.undo()
            await player.press("r")
            await player.until("none that mattered")


async def test_the_map_marks_a_room_that_was_fled(no_coach):
    session = Walk("five-minute", unsaved(FIVE_MINUTE, "a").game.state, Role.FIGHT).session()
    for key in ("door 1", "cloud-of-smoke", "door 2"):
        session.choose(next(action for action in session.pending.legal if action.key.startswith(key)))
    async with playing(finished(session)) as player:
        assert ("─<" in player.text, "< fled" in player.text) == (True, True)


async def test_records_that_outgrow_the_window_leave_room_for_the_list_of_crawls(no_coach, monkeypatch):
    monkeypatch.setattr("dungeon_tui.ui.title.records.RULESETS", [FIVE_MINUTE] * 10)
    finished(start.new_crawl(FIVE_MINUTE, "a", quick=True))
    async with playing() as player:
        await player.press("r")
        await player.until("A taller window shows the rest.")
        assert "Finished crawls, newest first: 1 of 1" in player.text
        await player.pilot.resize_terminal(80, 40)
        await player.wait(lambda: player.text.count("1 of 1") + player.text.count("0 of 1") == 11)
