"""What a report says, opening it again, and going again from it."""

import random
import shlex
import shutil
from pathlib import Path

import pytest
from attrs import evolve

from dungeon_tui.cli import main
from dungeon_tui.plain import text
from dungeon_tui.plain.map import map_lines
from dungeon_tui.play import resume
from dungeon_tui.play.crawl import daily, past_crawls, records, start
from dungeon_tui.play.crawl.again import play_again
from dungeon_tui.play.crawl.records import RecordNote
from dungeon_tui.play.crawl.report import report
from dungeon_tui.play.crawl.review import CrawlReview
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.progress import Progress, Stage
from dungeon_tui.rules.core.steps import TextAction
from dungeon_tui.rules.core.table_rules import Side, Who
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.packs.loading import add_packs
from dungeon_tui.storage.user import records as stored
from tests.bench import CRAWLER, FIVE_MINUTE, MMM, Walk, play_until, unsaved
from tests.rules.might_mind_music import parties as coins


def finished(session):
    play_until(session, lambda _: False).close()
    records.record_crawl(session)
    return session


def take(session, key):
    session.choose(next(action for action in session.pending.legal if action.key.startswith(key)))


def hand_built(ruleset_info, content_set=SHIPPED):
    """At the first door, after some changes to both the party and its formation."""
    session, chance = start.new_crawl(ruleset_info, "a", quick=False, content_set=content_set), random.Random(1)
    ready = session.game.state
    for stage, changes in ((Stage.PARTY, 12), (Stage.FORMATION, 3)):
        for _ in range(changes):
            options = [one for one in session.pending.legal if not (one.plain or isinstance(one, TextAction))]
            session.choose(
                chance.choice([one for one in options if not one.key.startswith("to ")] or session.pending.legal)
            )
        play_until(session, lambda now, stage=stage: now.stage is not stage)
    assert (session.stage, session.set_out) == (Stage.FORK, False)
    assert session.game.state.heroes != ready.heroes
    return session


def test_going_again_keeps_a_hand_built_party_and_it_can_become_a_favourite(shipped_ruleset_info):
    first = hand_built(shipped_ruleset_info)
    at_the_door = evolve(first.game, progress=Progress(Stage.FORK))  # These crawls have no builder to go back to.
    reopened = resume.load(finished(first).file.path)
    same, new = play_again(reopened, first.seed), play_again(reopened, None)
    assert (same.game, same.crawl, same.practice, same.decisions) == (at_the_door, first.crawl, True, 0)
    assert (new.game, new.practice) == (at_the_door, False)
    assert new.seed != first.seed
    assert finished(same).game == first.game  # The same moves meet the same dice.
    assert play_again(finished(new), None).game == at_the_door
    start.keep_party(reopened, "The Few")
    assert start.new_crawl(shipped_ruleset_info, quick=False, party="The Few").game == at_the_door


def test_the_shared_result_owns_up_to_a_party_that_its_command_does_not_bring():
    built, quick = finished(hand_built(FIVE_MINUTE)), finished(unsaved(FIVE_MINUTE, "a"))
    assert ("own party" in report(built).share, "own party" in report(quick).share) == (True, False)
    assert "does not bring this party" in list(text.report_lines(built, RecordNote()))[-1]
    assert list(text.report_lines(quick, RecordNote()))[-1].endswith("--quick")


def test_the_same_dungeon_needs_no_pack_and_a_new_one_refuses_a_party_that_no_longer_fits():
    pack = Path("pack.toml")
    knights = 'party.ready = [{ name = "Kay", calling = "knight" }]\nclasses.knight = { like = "thief" }'
    pack.write_text(f"format = 1\n[five-minute]\n{knights}", encoding="utf-8")
    first = finished(start.new_crawl(FIVE_MINUTE, "a", quick=False, content_set=add_packs(SHIPPED, [pack])))
    pack.write_text("format = 1\n[five-minute.party]\npotions = 3", encoding="utf-8")
    with pytest.raises(RefusedError, match=r"this party cannot set out.*knight"):
        play_again(first, None)
    pack.unlink()
    assert play_again(first, "a").crawl == first.crawl


def test_a_room_that_was_fled_stays_on_the_route_and_the_map():
    walk = Walk("five-minute", unsaved(FIVE_MINUTE, "a").game.state, Role.FIGHT)
    session = walk.session()
    take(session, "door 1")
    take(session, "cloud-of-smoke")
    assert list(map_lines(session)) == [
        "Room 1a: easy fight; leads to 2",
        "Room 1b: easy fight (fled); leads to 2",
        "Room 2: boss",
    ]
    take(session, "door 2")
    assert next(map_lines(session)) == "Room 1a: easy fight (here); leads to 2"
    assert report(finished(session)).route[:2] == ("fight (fled)", "fight")


def test_the_dark_between_rooms_marks_the_room_that_the_party_was_leaving():
    # Talking takes longer than the candle lasts, so the last hero falls as the party leaves the first room.
    walk = coins.inside(state=coins.party(coins.hero(1, 1, 1, rung=3), candle=coins.WAX.door))
    session = walk.take("talk-down 0", coins.H).session()
    assert session.stage is Stage.FORK
    summary = report(session)
    assert summary.share.splitlines()[1].startswith("×□□□□□□ Defeat · the dark")
    assert summary.summary == "Finished by the dark on the way out of fight, room 1 of 7."


@pytest.mark.parametrize("ruleset_info", [MMM, CRAWLER], ids=["coins", "crawler"])
def test_a_move_is_named_with_its_hero(ruleset_info):
    session = play_until(unsaved(ruleset_info, "a"), lambda now: now.decisions > 8)
    review, names = CrawlReview(session), tuple(f"{card.name}'s " for card in session.board.heroes)
    assert review.decisions
    for decision in review.decisions:
        assert review._move_name(decision, decision.action).startswith(names)


def test_opening_a_report_again_changes_neither_the_records_nor_its_standing(home, monkeypatch):
    for day in ("2027-01-01", "2027-01-02"):
        monkeypatch.setattr(daily, "today", lambda day=day: day)
        session = finished(start.daily_crawl(FIVE_MINUTE))
    standing = records.record_crawl(session)
    assert standing.text.endswith("2 dailies running.")
    monkeypatch.setattr(daily, "today", lambda: "2027-03-01")
    finished(start.new_crawl(FIVE_MINUTE, "later", quick=True))
    written = (home / "records.toml").read_text("utf-8") + "# mine\n"
    (home / "records.toml").write_text(written, encoding="utf-8")
    for path in (session.file.path, Path(shutil.copy(session.file.path, "a copy.toml"))):
        assert records.record_crawl(resume.resume(path)) == standing
    assert (home / "records.toml").read_text("utf-8") == written


def test_every_finished_crawl_is_listed_wherever_it_is_and_a_bad_file_is_named(tmp_path):
    gone, damaged = (finished(start.new_crawl(FIVE_MINUTE, seed, quick=True)).file.path for seed in "ab")
    unrecorded = play_until(start.new_crawl(FIVE_MINUTE, "c", quick=True), lambda _: False).file.path
    (mine := tmp_path / "mine.toml").write_text(unsaved(FIVE_MINUTE, "d").text(), encoding="utf-8")
    finished(resume.resume(mine))
    gone.unlink()
    damaged.write_bytes(b"")
    crawls = past_crawls.newest_first(stored.read())
    assert [crawl.path for crawl in crawls] == [mine, damaged, gone, unrecorded]
    crawls[0].check()
    crawls[3].check()
    mine.write_text(unsaved(FIVE_MINUTE, "e").text(), encoding="utf-8")
    for crawl, cause in zip(crawls, ("no longer holds", "the file is empty", "moved or deleted"), strict=False):
        with pytest.raises(RefusedError, match=f"^{crawl.path.name}.*{cause}"):
            crawl.check()


def test_line_mode_gives_the_command_that_shows_a_report_again(capsys):
    session = finished(start.new_crawl(FIVE_MINUTE, "a", quick=True))
    assert main(["records"]) == 0
    assert main(shlex.split(capsys.readouterr().out.splitlines()[-1])[1:]) == 0
    summary = capsys.readouterr().out
    assert report(session).summary in summary
    assert not set(summary) & set("■□×·█›")
    assert len(stored.read()) == 1


@pytest.mark.parametrize("ruleset_info", [MMM, CRAWLER], ids=["coins", "crawler"])
def test_what_was_spent_at_the_entrance_is_not_held_against_the_party(ruleset_info):
    session = hand_built(ruleset_info)
    fresh, table_rules, book = session.game.state, ruleset_info.table_rules(), session.crawl.book
    spent = table_rules.edit(
        book, fresh, Who(Side.HERO), dict.fromkeys(table_rules.hero_maxima(book, fresh, 0).keys() - {"hp"}, 0)
    )
    assert spent != fresh
    saved = session.saved()
    tired = Session(session.crawl, evolve(saved, checkpoints=(evolve(saved.checkpoints[-1], state=spent),)))
    assert play_again(finished(tired), "a").game.state == fresh
