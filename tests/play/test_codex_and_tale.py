"""What a finished crawl leaves behind: its tale, its luck outside fights, and its marks in the codex."""

import random
import shutil
from pathlib import Path
from string import Template

import pytest
from attrs import evolve

from dungeon_tui.analysis import review as review_jobs
from dungeon_tui.plain.records import codex_lines
from dungeon_tui.play.crawl import codex, loading, records, seeds, start, tale
from dungeon_tui.play.crawl.report import report
from dungeon_tui.play.crawl.review import CrawlReview
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.storage.user import records as stored
from tests.bench import CRAWLER, FIVE_MINUTE, Walk, play_until
from tests.rules.five_minute.parties import party

FIXTURES = Path(__file__).parents[1] / "storage"


def watched_crawl(ruleset_info, seed):
    """A crawl played by the bot, with the names of all that was on its screens."""
    session, bot = start.new_crawl(ruleset_info, seed, quick=True), ruleset_info.bot()
    file, session.file = session.file, None  # Saving after every move would be slow.
    seen = {"Foes": set(), "Relics": set(), "Stories": set()}
    while not session.over:
        seen["Foes"] |= {session.crawl.book.foes[foe.kind].name for foe in session.game.state.foes}
        if session.stage is Stage.RELIC:
            seen["Relics"] |= {session.caption(action).label for action in session.pending.actions[:-1]}
        if session.room.story:
            seen["Stories"].add(session.room.name)
        session.choose(bot.choose(session.crawl, session.game, session.pending, may_flee=True))
    session.file = file
    session.save()
    session.close()
    records.record_crawl(session)
    return session, seen


def names_met(ruleset_info):
    return {page.heading: {entry.name for entry in page.met} for page in codex.pages(ruleset_info, stored.read())}


def test_the_codex_and_the_report_hold_what_was_on_the_screen(shipped_ruleset_info):
    session, seen = watched_crawl(shipped_ruleset_info, "a")
    assert names_met(shipped_ruleset_info) == seen
    held, shown = [relic.name for relic in session.board.relics], report(session)
    assert held[0] in shown.tale[0]
    assert all(name in shown.share for name in held)
    assert all(len(line) <= tale.LINE for line in shown.tale)
    assert shown.tale[2].startswith(shown.summary)
    taken = next(line for line in codex_lines() if f" {held[0]}: " in line)
    assert taken.endswith(f"Taken in 1 crawl, and won with in {1 if shown.won else 'none'}.")


def test_a_record_from_before_the_codex_gives_the_foes_in_its_save(home):
    _, seen = watched_crawl(CRAWLER, "a")
    stored.update(lambda runs: (evolve(runs[0], first_met=None, relics=()),))
    assert names_met(CRAWLER) == {"Foes": seen["Foes"], "Relics": set(), "Stories": set()}
    shutil.rmtree(home / "finished")
    assert names_met(CRAWLER)["Foes"] == set()


def test_the_first_format_s_records_and_saves_feed_the_codex(home):
    shutil.copytree(FIXTURES / "format-1-home", home)
    (home / "finished").mkdir()
    shutil.copy(FIXTURES / "format-1" / "crawler.toml", home / "finished" / "one.toml")
    old = loading.load_crawl(home / "finished" / "one.toml")
    assert names_met(CRAWLER)["Foes"] >= {old.crawl.book.foes[foe.kind].name for foe in old.game.state.foes} != set()


def test_a_record_lists_only_what_is_new():
    for _ in range(2):
        records.record_crawl(play_until(start.new_crawl(FIVE_MINUTE, "a", quick=True), lambda _: False))
    first, second = stored.read()
    assert (bool(first.first_met), second.first_met) == (True, ())


def test_no_sentence_of_the_tale_gives_a_verdict_or_has_a_stray_blank():
    for words in (one for line in tale.sentences().values() for ways in line.values() for one in ways):
        assert Template(words).is_valid()
        assert "victory" not in words.lower()
        assert "defeat" not in words.lower()


@pytest.fixture
def wiped_by_a_trap():
    walk = Walk("five-minute", party("thief", potions=0), Role.HAZARD, danger=3)
    session = walk.session()
    session.switch_dice()
    while not session.over:
        if session.roll:
            session.throw(" ".join("6" * session.roll.dice.count))
        else:
            session.choose(session.pending.default)
    assert session.pending.cause == "a trap"
    return session


def test_a_wipe_by_a_trap_is_the_worst_luck(wiped_by_a_trap, monkeypatch):
    monkeypatch.setattr(review_jobs, "in_parallel", lambda jobs: (job() for job in jobs))
    review = CrawlReview(wiped_by_a_trap)
    for results in review.work():
        assert not review.done
        review.take(results)
    assert review.done
    assert review.worst_luck().startswith("Room 1, crawl ")
    assert " to 0%: " in review.worst_luck()
    assert "[6]" in review.worst_luck()


def test_crawls_without_a_seed_avoid_the_last_two_themes_and_bosses(shipped_ruleset_info):
    random.seed(1)
    sessions = [start.daily_crawl(shipped_ruleset_info)]
    sessions += [start.new_crawl(shipped_ruleset_info, quick=True, saves_later=True) for _ in range(9)]
    themes = [session.crawl.dungeon.theme for session in sessions]
    bosses = [seeds.boss_name(session.crawl, session.game.state.house) for session in sessions]
    assert set(bosses) <= {foe.name for foe in sessions[0].crawl.book.foes.values()}
    for names in (themes, bosses):
        assert all(len(set(names[at : at + 3])) == 3 for at in range(8))


def test_a_damaged_note_of_recent_crawls_is_replaced(home):
    home.mkdir()
    (home / "recent.txt").write_bytes(b"\xff\x00")
    session = start.new_crawl(FIVE_MINUTE, quick=True)
    assert session.crawl.dungeon.name in (home / "recent.txt").read_text("utf-8")
