import io
import re
import shlex
from fractions import Fraction
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dungeon_tui.analysis.coach import Estimate
from dungeon_tui.cli import main
from dungeon_tui.plain import hints
from dungeon_tui.play import resume
from dungeon_tui.play.common.narration import faces_text
from dungeon_tui.play.crawl import start
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.shipped import lessons
from dungeon_tui.storage.user import save_files
from tests.bench import play_until, unsaved
from tests.rules.crawler.parties import crawler_fight
from tests.rules.five_minute.parties import first_fight

QUICK = "play", "--seed", "a", "--quick"


@pytest.fixture
def typing(monkeypatch, capsys):
    def play(arguments, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main([*arguments, "--plain"]) == 0
        return capsys.readouterr().out

    return play


@pytest.fixture
def fight(home):
    (home / "saves").mkdir(parents=True)
    (home / "saves" / "fight.toml").write_text(first_fight().text(), encoding="utf-8")
    return ["resume"]


def saved():
    return resume.load(save_files.latest())


def test_empty_lines_play_a_whole_crawl_and_show_every_die(ruleset_info, typing):
    out = typing(["play", "--rules", ruleset_info.id, "--seed", "a"], *[""] * 2000)
    expected = play_until(unsaved(ruleset_info, "a", quick=False), lambda _: False)
    assert re.findall("Victory|Defeat", out) == ["Victory" if expected.pending.won else "Defeat"]
    assert "\x1b" not in out
    rest = out
    for entry in (entry for entry in expected.journal if entry.dice):
        rest = rest[rest.index(faces_text(entry.dice)) + len(faces_text(entry.dice)) :]


def test_options_show_cost_chance_and_reason(typing, fight):
    out = typing(fight)
    assert "Foe: Cold Spot: HP 1/1, Defense 1, Save 1, undead" in out
    assert " 1. Melee: Bram - 67% kill, 33% falls [me] [Enter]" in out
    assert " 2. Magic Missile - 3 MP, 83% kill" in out
    assert "Potion - barred: nobody has fallen" in out


def test_end_of_input_saves_and_resume_goes_on_to_the_same_end(typing):
    assert typing(QUICK, "", "").endswith("Saved. To go on: dungeon-tui resume\n")
    resumed, whole = typing(["resume"], *[""] * 200), typing(QUICK, *[""] * 200)
    # From the verdict to the last hero. The clock differs, and the second try of a seed is practice.
    assert resumed.rpartition("\n== ")[2].splitlines()[:7] == whole.rpartition("\n== ")[2].splitlines()[:7]


def test_a_letter_picks_another_hero(typing, fight):
    typing(fight, "1D")
    assert "Tam" in saved().latest[0].text


@pytest.mark.parametrize("line", ["0", "99", "1z", "6", "²", "attack!", "x" * 10_000])
def test_a_bad_line_says_why_and_changes_nothing(typing, fight, line):
    assert "No: " in typing(fight, line)
    assert saved().decisions == 1


def test_a_party_can_be_built(typing):
    typing(["play"], "2", "[P] Smite\x1b", "3", "c", "n", "4b", "n", "n", "6")
    heroes = [(hero.name, hero.calling, hero.fight) for hero in saved().game.state.heroes]
    assert heroes == [("[P] Smite", "mage", 3), ("Mira", "mage", 2), ("Oda", "priest", 4)]


def test_the_other_commands(typing, fight):
    out = typing(fight, "?", "m", "", "w", "rule smoke", "u", "q", "")
    for expected in ("save and quit", "Room 2: boss", "F6 Melee", "F11 Cloud of Smoke", "Undone"):
        assert expected in out
    assert (saved().decisions, saved().practice) == (1, True)


def test_the_title_starts_a_crawl_and_then_offers_to_continue_it(typing):
    assert "Which way?" in typing([], "nonsense", "")
    seed = saved().seed
    assert re.search(f" 1. Continue: Five-Minute Party.*seed {seed}", typing([], ""), re.DOTALL)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(max_size=4) | st.from_regex(r"[1-9][a-d]?|[nsmwu]?", fullmatch=True), max_size=30))
def test_no_line_raises(ruleset_info, typing, lines):
    assert "Who goes?" in typing(["play", "--rules", ruleset_info.id, "--seed", "a"], *lines)


@pytest.mark.parametrize(("answer", "decisions"), [("", 0), ("y", 1)])
def test_a_spell_that_would_burn_an_ally_asks_first(typing, home, answer, decisions):
    (home / "saves").mkdir(parents=True)
    (home / "saves" / "fight.toml").write_text(crawler_fight("front").text(), encoding="utf-8")
    assert "Burns Bram and Oda too! Sure?" in typing(["resume"], "n", "n", "n", "3", answer)
    assert saved().decisions == decisions


def test_the_coach_speaks_in_line_mode_too(typing, fight, monkeypatch):
    monkeypatch.setattr(hints, "monotonic", lambda: 0)  # The exact figures must come, however busy the machine is.
    assert "Cloud of Smoke: wins 0%, as an escape is no win" in typing(fight, "h")
    assert saved().practice


def test_the_coach_gives_what_it_has_when_its_time_is_up(typing, fight, monkeypatch):
    def never_done(session, menu):
        while True:
            yield {session.pending.default.key: Estimate(Fraction(1, 2), 100)}

    monkeypatch.setattr(hints, "ask_coach", never_done)
    monkeypatch.setattr(hints, "monotonic", count().__next__)
    out = typing(fight, "h")
    final = "Melee Bram: wins 50% ±10"
    assert out.index("First figures, with better to come: Melee Bram wins 50% ±10.") < out.index(final)
    assert "Cloud of Smoke: not weighed in time" in out


def test_a_lesson_takes_every_command_and_an_empty_line_still_leads_on(shipped_ruleset_info, typing, home):
    steps = len(lessons.read(shipped_ruleset_info)[0].steps)
    out = typing(
        ["lesson", "--rules", shipped_ruleset_info.id],
        *["d", "u", "h", "m", "s", "w", "keep us", "n", ""] * (steps + 1),
    )
    refusals = "a lesson's dice are fixed", "there is nothing to undo", "a lesson has no hints", "only in the builder"
    assert re.findall("No: (.*)[.]", out) == [*refusals] * (steps + 1)
    assert (saved().ruleset_info, saved().decisions) == (shipped_ruleset_info, 0)


def test_a_lesson_that_is_left_leaves_nothing(typing, home):
    assert "Saved" not in typing(["lesson"], "", "")
    assert not home.exists()


@pytest.mark.parametrize(("arguments", "lines"), [([], ["1"]), (["lesson"], [""] * 13)])
def test_the_crawl_after_the_title_or_a_lesson_follows_the_settings(typing, arguments, lines):
    Preferences().set(dice="typed", difficulty="hard")
    typing(arguments, *lines)
    assert (saved().typed_dice, saved().difficulty) == (True, "hard")


def test_a_kept_party_is_on_the_title_and_in_the_command_that_is_shown(typing):
    command = re.search("again: dungeon-tui (.*)", typing(["play"], "2", "Zed", 'keep "-The Few"'))[1]
    assert "Zed" in typing(shlex.split(command))
    number = re.search("([0-9]+). Favourite party: Five-Minute Party, -The Few", typing([]))[1]
    assert "Zed" in typing([], number)


def test_a_refusal_on_the_title_leaves_the_other_ways_open(typing):
    elsewhere = start.new_crawl(RULESETS[0], "a", quick=True)
    assert re.search("(?s)No: .* open in another copy.*Which way", typing([], "1", "2"))
    elsewhere.close()


@pytest.mark.parametrize("how", ["a file", "closed"])
@pytest.mark.parametrize("arguments", [[], ["play", "--daily"], ["lesson"]], ids=["title", "daily", "lesson"])
def test_a_home_that_cannot_be_used_warns_once_and_play_goes_on(typing, home, monkeypatch, how, arguments):
    if how == "a file":
        home.write_bytes(b"mine")
    else:  # no permission stops the superuser, but a name too long fails every call just as that would
        monkeypatch.setenv("DUNGEON_TUI_HOME", str(home.with_name("x" * 300)))
    out = typing(arguments, *[""] * 200)
    assert (out.count("Play goes on unsaved"), out.count("Not recorded: cannot write")) == (1, 1)
