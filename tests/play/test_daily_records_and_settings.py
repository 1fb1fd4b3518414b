"""The daily dungeon, records, tips and settings."""

import os
import shlex
import shutil
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest
from attrs import evolve

from dungeon_tui.cli import main
from dungeon_tui.play import resume
from dungeon_tui.play.crawl import daily, records, start
from dungeon_tui.play.crawl.again import play_again
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.records import RecordSummary, days_running
from dungeon_tui.play.crawl.report import report
from dungeon_tui.play.crawl.tips import next_tip
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.packs.loading import add_packs
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.user import favourites, save_files, settings
from dungeon_tui.storage.user import records as stored
from dungeon_tui.storage.user.records import RunRecord
from dungeon_tui.storage.user.settings import Settings
from tests.bench import play_until, unsaved
from tests.terminal import run

FIVE_MINUTE = RULESETS[0]
FORMAT_1 = Path(__file__).parent.parent / "storage" / "format-1-home"
A_RUN = RunRecord(save="", date="2026-01-01", ruleset="crawler", seed="a", won=True, room=7, seconds=300, decisions=60)


def finish(session):
    play_until(session, lambda _: False).close()
    return records.record_crawl(session).text


@pytest.fixture
def today(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: "2027-01-01")


def test_the_day_turns_at_midnight_utc_wherever_the_player_is(monkeypatch):
    class EveningInHawaii(datetime):
        @classmethod
        def now(cls, zone=None):
            there = timezone(timedelta(hours=-10))
            return datetime(2027, 1, 2, 5, tzinfo=UTC).astimezone(zone or there)

    monkeypatch.setattr(daily, "datetime", EveningInHawaii)
    assert start.daily_crawl(FIVE_MINUTE).seed == "daily-2027-01-02"


def test_a_daily_dungeon_is_taken_up_where_it_was_left_and_only_its_first_try_counts(today):
    first = play_until(start.daily_crawl(FIVE_MINUTE), lambda session: session.decisions == 1)
    first.close()
    taken_up = start.daily_crawl(FIVE_MINUTE)
    assert taken_up.game == first.game
    finish(taken_up)
    assert "Practice" in finish(start.daily_crawl(FIVE_MINUTE))
    assert [(one.daily, one.practice) for one in stored.read()] == [("2027-01-01", False), ("", True)]


def test_a_friend_s_command_takes_up_the_daily_dungeon_that_is_under_way(today):
    first = play_until(start.daily_crawl(FIVE_MINUTE), lambda session: session.decisions == 1)
    with pytest.raises(RefusedError, match="open in another copy"):
        start.daily_crawl(FIVE_MINUTE)
    first.close()
    shared = start.new_crawl(FIVE_MINUTE, "Daily-2027-01-01", quick=True)
    assert (shared.game, shared.daily, save_files.recent()) == (first.game, "2027-01-01", [first.file.path])


def test_a_daily_dungeon_begun_on_the_stroke_of_midnight_counts_for_its_own_day(monkeypatch):
    days = iter(["2027-01-01"])
    monkeypatch.setattr(daily, "today", lambda: next(days, "2027-01-02"))
    finish(start.daily_crawl(FIVE_MINUTE))
    assert [(one.seed, one.daily, one.practice) for one in stored.read()] == [("daily-2027-01-01", "2027-01-01", False)]
    assert daily.status(FIVE_MINUTE, "2027-01-02") == ""


def test_a_damaged_daily_dungeon_goes_on_from_the_save_before_and_still_counts(today):
    first = play_until(start.daily_crawl(FIVE_MINUTE), lambda session: session.decisions == 2)
    first.close()
    first.file.path.write_bytes(b"format = 1")
    with pytest.raises(resume.DamagedSaveError) as damage:
        start.daily_crawl(FIVE_MINUTE)
    os.utime(first.file.path, (0, 0))  # a coarse clock could give it the next file's time
    resume.resume(damage.value.previous).close()
    finish(start.daily_crawl(FIVE_MINUTE))
    assert [(one.daily, one.practice) for one in stored.read()] == [("2027-01-01", False)]
    assert (start.daily_crawl(FIVE_MINUTE).practice, first.file.path.read_bytes()) == (True, b"format = 1")


def test_a_daily_dungeon_that_is_past_saving_says_how_to_start_afresh(today):
    first = start.daily_crawl(FIVE_MINUTE)
    first.file.close()
    first.file.path.write_bytes(b"")
    with pytest.raises(RefusedError, match=r"the file is empty.*remove it"):
        start.daily_crawl(FIVE_MINUTE)
    first.file.path.unlink()
    assert start.daily_crawl(FIVE_MINUTE).daily == "2027-01-01"


def test_the_shared_command_plays_the_same_dungeon(ruleset_info):
    session = play_until(
        start.new_crawl(ruleset_info, "-Moss 7", quick=True, content_set=ContentSet("hard")), lambda _: False
    )
    *_, command = report(session).share.splitlines()
    assert run(*shlex.split(command)[1:], typed="\n").returncode == 0
    friends = resume.load(save_files.latest())
    assert (friends.crawl, friends.journal[:2]) == (session.crawl, session.journal[:2])
    assert (friends.difficulty, friends.crawl.book) == ("hard", content.book(ruleset_info, "hard"))


def test_the_shared_text_has_a_mark_for_each_room_cleared_and_for_the_last_one():
    session = play_until(unsaved(FIVE_MINUTE, "a"), lambda _: False)
    depth, marks = session.room.depth, report(session).share.splitlines()[1].split()[0]
    assert marks == ("■" * 7 if session.pending.won else "■" * (depth - 1) + "×" + "□" * (7 - depth))


@pytest.mark.parametrize("flag", ["--seed=a", "--difficulty=easy", "--party=x", "--house=a=b", "--pack=x"])
def test_the_daily_dungeon_takes_no_changes(flag, capsys):
    assert main(["play", "--daily", flag]) == 2
    assert f"leave out {flag.split('=')[0]}" in capsys.readouterr().err


def test_streaks_and_bests():
    runs = [
        evolve(A_RUN, won=mark == "w", seconds=100 * at, decisions=50 - at)
        for at, mark in enumerate("lwwwlww", start=1)
    ]
    assert RecordSummary.of(runs) == RecordSummary(played=7, won=5, streak=2, best_streak=3, fastest=200, fewest=43)
    assert RecordSummary.of(runs[:5]).streak == RecordSummary.of([]).best_streak == 0


@pytest.mark.parametrize(("day", "days"), [("2027-01-01", 3), ("2027-01-02", 3), ("2027-01-03", 0), ("2026-12-29", 1)])
def test_dailies_run_until_a_whole_day_is_missed(day, days):
    runs = [evolve(A_RUN, daily=date) for date in ("2026-12-28", "2026-12-30", "2026-12-31", "2027-01-01")]
    runs += [evolve(A_RUN, daily="2026-12-29", practice=True), evolve(A_RUN, daily="2027-01-02", ruleset="other")]
    assert days_running(runs, "crawler", day) == days


def test_practice_is_kept_apart_and_no_crawl_counts_twice(capsys):
    honest = start.new_crawl(FIVE_MINUTE, "a", quick=True)
    finish(honest)
    records.record_crawl(resume.resume(honest.file.path))
    undone = play_until(start.new_crawl(FIVE_MINUTE, "b", quick=True), lambda session: session.can_undo)
    undone.undo()
    for session in (undone, start.new_crawl(FIVE_MINUTE, "c", ["spells-per-round=any"], quick=True)):
        finish(session)
    assert [(one.seed, one.practice) for one in stored.read()] == [("a", False), ("b", True), ("c", True)]
    assert main(["records"]) == 0
    assert f"normal: won {int(honest.pending.won)} of 1;" in capsys.readouterr().out


def test_two_saves_of_one_name_are_both_recorded(tmp_path):
    for seed in "ab":
        (tmp_path / "mine.toml").write_text(unsaved(FIVE_MINUTE, seed).text(), encoding="utf-8")
        finish(resume.resume(tmp_path / "mine.toml"))
    assert [one.seed for one in stored.read()] == ["a", "b"]


def test_a_crawl_from_an_older_save_is_recorded_shared_and_played_again(shipped_ruleset_info, tmp_path):
    session = resume.resume(
        Path(shutil.copy(FORMAT_1.with_name("format-1") / f"{shipped_ruleset_info.id}.toml", tmp_path))
    )
    finish(session)
    assert [(one.ruleset, one.difficulty) for one in stored.read()] == [(shipped_ruleset_info.id, "normal")]
    assert f"--rules {shipped_ruleset_info.id} --seed {session.seed}" in report(session).share
    assert play_again(session, session.seed).seed == session.seed


def test_each_tip_is_given_once_and_most_come_up_in_a_few_crawls(ruleset_info):
    tips, given, own = set(), [], content.tips(ruleset_info.id)
    for seed in range(6):
        session = unsaved(ruleset_info, seed)
        while not session.over:
            given += filter(None, [next_tip(session, Menu(session), tips, full_screen=True)])
            session.choose(ruleset_info.bot().choose(session.crawl, session.game, session.pending))
    written = [*own.events.values(), *own.options.values()]
    assert given[0] == content.tips(content.SHARED).screen["doors"] or given[0] in written
    assert len(set(given)) == len(given)
    assert len(set(given) & set(written)) >= 0.75 * len(written)
    assert set(own.events) <= set(content.prose(ruleset_info))
    assert max(map(len, given)) <= 77


def test_two_copies_keep_each_others_settings():
    one, other = Preferences(), Preferences()
    one.set(theme="light")
    one.seen_tips.add("doors")
    other.set(motion=False)
    one.save_seen_tips()
    assert settings.read() == Settings(theme="light", motion=False, tips_seen=("doors",))


def test_settings_as_people_type_them_work_like_clean_ones(home):
    home.mkdir()
    typed = 'Format = 1\ntheme = "Light"\nDICE = " typed "\n[Keys]\nUndo = "Z"\nhint = "Ctrl+G"\n'
    settings.path().write_text(typed, encoding="utf-8-sig", newline="\r\n")
    assert settings.read() == Settings(theme="light", dice="typed", keys={"undo": "Z", "hint": "ctrl+g"})


def test_settings_that_are_a_link_stay_one(home, tmp_path):
    home.mkdir()
    (tmp_path / "mine.toml").write_text("format = 1", encoding="utf-8")
    settings.path().symlink_to(tmp_path / "mine.toml")
    Preferences().set(theme="light")
    assert 'theme = "light"' in (tmp_path / "mine.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 1\nthem = 'light'", "did you mean theme?"),
        ("format = 1\ntheme = 'lihgt'", "did you mean light? at theme"),
        ("format = 1\nTheme = 'light'\ntheme = 'dark'", "unknown key 'Theme'"),
        ("format = 1\nmotion = 'off'", 'expected true or false, not "off" at motion'),
        pytest.param(f"format = 0x{'f' * 5000}", "format = 1", id="huge"),
        ("format = 2", "please upgrade"),
        ("", "format = 1"),
    ],
)
def test_settings_that_cannot_be_read_are_named_and_left_alone(home, text, cause):
    home.mkdir()
    settings.path().write_text(text, encoding="utf-8")
    preferences = Preferences()
    assert ("settings.toml" in preferences.trouble, cause in preferences.trouble) == (True, True)
    preferences.set(motion=False)
    assert (preferences.settings.motion, settings.path().read_text("utf-8")) == (False, text)


def test_records_that_cannot_be_read_are_named_and_left_alone(home):
    session = start.new_crawl(FIVE_MINUTE, "a", quick=True)
    (home / "records.toml").write_text("format = 1\n[[runs]", encoding="utf-8")
    assert "records.toml: not valid TOML" in finish(session)
    assert (home / "records.toml").read_text("utf-8") == "format = 1\n[[runs]"


def test_format_1_settings_records_and_favourites_open_whole(home, shipped_ruleset_info):
    shutil.copytree(FORMAT_1, home)
    assert settings.read() == Settings(
        theme="light",
        motion=False,
        glyphs="ascii",
        dice="typed",
        difficulty="hard",
        ruleset="crawler",
        tips=False,
        tips_seen=("doors", "odds"),
        keys={"undo": "z", "up": "k"},
    )
    assert stored.read() == (
        evolve(A_RUN, save="one", daily="2026-01-01"),
        evolve(A_RUN, save="two", difficulty="hard", practice=True, won=False, room=3),
    )
    (favourite,), problems = favourites.list_all(shipped_ruleset_info)
    session = start.new_crawl(shipped_ruleset_info, "a", quick=True, party=favourite.name)
    assert (favourite.name, problems, session.board.heroes[0].name) == ("Old Guard", [], "Zoë")
    assert play_until(session, lambda _: False).over


def test_going_again_keeps_a_switch_that_overruled_a_pack(tmp_path):
    (pack := tmp_path / "pack.toml").write_text("format = 1\n[five-minute.house]\nspells-per-round = 'any'", "utf-8")
    content_set = add_packs(ContentSet(), [pack])
    session = start.new_crawl(FIVE_MINUTE, "a", ["spells-per-round=one"], quick=True, content_set=content_set)
    assert "--house spells-per-round=one" in report(play_until(session, lambda _: False)).command
    assert play_again(session, None).game.state.house.spells_per_round == "one"
    with pytest.raises(RefusedError, match="nothing for crawler"):
        start.new_crawl(RULESETS[2], quick=True, content_set=content_set)
