"""Setting out with a company, a trial or relics, and earning trials."""

import shlex

import pytest

from dungeon_tui import Game, RefusedError
from dungeon_tui.cli.arguments import read_arguments
from dungeon_tui.cli.crawl import start_crawl
from dungeon_tui.plain import title
from dungeon_tui.play.crawl import again, daily, loading, records, start
from dungeon_tui.play.crawl.crawl_setup import Setup
from dungeon_tui.play.crawl.report import report
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.shipped.listings import listing
from dungeon_tui.storage.user import records as stored
from dungeon_tui.storage.user.records import RunRecord
from tests.bench import CRAWLER, FIVE_MINUTE, play_until


def play(*words):
    options = read_arguments(["play", *words])
    return start_crawl(options, Preferences(), ContentSet(options.difficulty), full_screen=True)


def finished(session):
    play_until(session, lambda _: False).close()
    return session


def on_record(**fields):
    usual = {"save": "s", "date": "2027-01-01", "ruleset": "five-minute", "seed": "s", "won": True}
    stored.update(lambda runs: (*runs, RunRecord(**usual | fields, room=7, seconds=1, decisions=1)))


def last_id(table):
    return list(table)[-1]


def test_the_title_lists_what_the_book_holds(ruleset_info):
    for table in ("companies", "trials"):
        entries = getattr(content.book(ruleset_info), table)
        assert listing(ruleset_info.id, table) == [(key, one.name, one.text) for key, one in entries.items()]


def test_a_name_in_any_case_finds_its_ruleset_and_a_starting_relic_is_practice():
    book = content.book(CRAWLER)
    relic, company = last_id(book.relics), last_id(book.companies)
    spaced = f" {book.relics[relic].name.upper().replace(' ', '  ')} "
    session = play("--quick", "--relic", spaced, "--relic", relic, "--company", book.companies[company].name.lower())
    assert (session.ruleset_info, session.setup, session.is_practice) == (CRAWLER, (company, 0, (relic,)), True)
    assert session.game.state.carried.relics == (relic,)


def test_a_bad_set_up_is_refused_with_its_cause_and_starts_nothing(home):
    relic = last_id(content.book(CRAWLER).relics)
    causes = {
        ("--relic", f"{relic}x"): "unknown relic .*; did you mean",
        ("--rules", "crawler", "--company", ""): "unknown crawler company",
        ("--relic", relic, "--house", "relics=off"): "relics=off",
        ("--company", "a", "--party", "b"): "--company and --party",
        ("--trial", "11"): "trials 1 to 10",
        ("--daily", "--trial", "1"): "leave out --trial",
    }
    for words, cause in causes.items():
        with pytest.raises(RefusedError, match=cause):
            play(*words)
    assert not home.exists()


@pytest.mark.parametrize("way_in", [["--quick"], []], ids=["quick", "built"])
def test_every_way_of_going_on_keeps_the_set_up_and_drops_what_was_found(shipped_ruleset_info, way_in):
    book = content.book(shipped_ruleset_info)
    setup = Setup(last_id(book.companies), 1, (last_id(book.relics),))
    rules = "--rules", shipped_ruleset_info.id
    flags = "--trial", "1", "--relic", *setup.relics
    first = play(*rules, *way_in, "--seed", "a", "--company", setup.company, *flags)
    at_the_door = play_until(first, lambda session: session.at_fork).game.state
    finished(first)
    later = [again.play_again(first, None), again.play_again(first, "a")]
    later.append(play(*shlex.split(report(first).command)[2:]))
    if not way_in:
        start.keep_party(first, "Kept")
        later.append(play(*rules, "--party", "kept", *flags))
    for session in later:
        assert (session.setup, session.is_practice) == (setup, True)
        assert play_until(session, lambda session: session.at_fork).game.state == at_the_door
    assert loading.load_crawl(first.file.path).setup == setup


@pytest.mark.parametrize(
    ("run", "highest"),
    [
        ({}, 1),
        ({"difficulty": "hard"}, 1),
        ({"trial": 2}, 3),
        ({"difficulty": "easy"}, 0),
        ({"practice": True}, 0),
        ({"won": False}, 0),
        ({"ruleset": "crawler"}, 0),
    ],
)
def test_a_trial_counts_only_once_it_is_earned(run, highest):
    on_record(**run)
    assert [play("--trial", str(trial)).is_practice for trial in (highest, highest + 1)] == [False, True]


def test_the_companies_take_the_daily_in_turn_however_it_is_started(monkeypatch):
    companies = content.book(FIVE_MINUTE).companies
    taken = []
    for date in ("2027-01-30", "2027-01-31", "2027-02-01", "2027-02-02"):
        monkeypatch.setattr(daily, "today", lambda date=date: date)
        session = play("--quick", "--seed", f"daily-{date}")
        taken.append(session.company)
        assert (session.daily, daily.todays_company_name(FIVE_MINUTE)) == (date, companies[session.company].name)
        heroes = [(hero.name, hero.title) for hero in session.board.heroes]
        assert [(hero.name, hero.title) for hero in Game(seed=session.seed).view.heroes] == heroes
        other = next(company for company in companies if company != session.company)
        assert not play("--quick", "--seed", session.seed, "--company", other).daily
        session.close()
        assert play("--daily").file.path == session.file.path
    assert sorted(taken) == sorted(companies)


def test_the_api_starts_with_a_set_up():
    book = content.book(CRAWLER)
    game = Game("crawler", 1, relics=[last_id(book.relics)], company=last_id(book.companies), trial=10)
    assert game.view.relics == (last_id(book.relics),)
    assert game.view.heroes != Game("crawler", 1).view.heroes
    with pytest.raises(TypeError, match="a list"):
        Game("crawler", relics=last_id(book.relics))


def test_line_mode_s_title_offers_companies_and_only_earned_trials(monkeypatch, capsys):
    on_record()
    labels = list(title._new_games(Preferences()))
    number = labels.index("Choose a company or a trial: Five-Minute Party (trial 1 earned)") + 1
    typed = iter([str(number), "2", "2", "1"])
    monkeypatch.setattr(title, "ask", lambda: next(typed))
    session, book = title.choose_game(Preferences()), content.book(FIVE_MINUTE)
    assert (session.setup, session.is_practice) == ((list(book.companies)[1], 1, ()), False)
    printed = capsys.readouterr().out
    assert [trial.name in printed for trial in book.trials.values()][:2] == [True, False]
    assert all(company.text in printed for company in book.companies.values())
    note = records.record_crawl(finished(session))
    assert (stored.read()[-1].trial, stored.read()[-1].company) == (1, book.companies[session.company].name)
    assert note.next_trial == (2 if session.pending.won else 0)
