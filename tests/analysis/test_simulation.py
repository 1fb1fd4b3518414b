"""Simulations, their statistics, and the `simulate` command."""

import json
import os
import re
import signal
import sys
from collections import Counter
from math import sqrt

import pytest
from attrs import evolve

from dungeon_tui.analysis.odds import Odds
from dungeon_tui.analysis.simulation import RunCounts, SimulationSpec, batches, play_run
from dungeon_tui.cli import main
from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Roll, StepContext
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.shipped import content
from tests.bench import play_until, unsaved
from tests.terminal import Terminal


def spec(ruleset_info, policy="sensible"):
    house = ruleset_info.ruleset().house_type()
    return SimulationSpec(
        ruleset_info=ruleset_info,
        book=content.book(ruleset_info),
        atlas=content.atlas(),
        house=house,
        policy=policy,
        seed="t",
    )


def total(parts):
    whole = RunCounts()
    for counts in parts:
        whole.add(counts)
    return whole


def sensibly(session):
    return session.ruleset_info.bot().choose(session.crawl, session.game, session.pending)


@pytest.mark.long
def test_the_result_does_not_depend_on_the_number_of_cores(ruleset_info):
    alone = total(play_run(spec(ruleset_info), run) for run in range(1, 26))
    for workers in (1, 3):
        assert total(counts for _, counts in batches([spec(ruleset_info)], 25, workers)) == alone


def test_a_run_is_the_crawl_that_its_seed_gives_a_player(ruleset_info):
    session = unsaved(ruleset_info, "t-7")
    while not session.over:
        session.choose(sensibly(session))
    counts = play_run(spec(ruleset_info), 7)
    assert (counts.wins, counts.decisions) == (session.pending.won, {session.decisions: 1})


def test_sensible_play_beats_random_play_by_far(shipped_ruleset_info):
    sensible, random = (
        total(play_run(spec(shipped_ruleset_info, policy), run) for run in range(30))
        for policy in ("sensible", "random")
    )
    assert sensible.interval[0] > random.interval[1]


@pytest.mark.parametrize("seed", range(4))
def test_the_bot_cannot_see_hidden_rooms_or_what_a_door_conceals(ruleset_info, seed):
    """It is given no dice at all, so those cannot sway it either."""
    session = unsaved(ruleset_info, seed)
    while not session.over:
        crawl, game = session.crawl, session.game

        def disguised(room, on_map, here=game.progress.room):
            unseen = {} if on_map.role else {"role": Role.CACHE, "danger": 1, "prize": True, "feature": "narrow"}
            return room if room.id == here else evolve(room, lot=room.lot + 1, kin="construct", **unseen)

        other = evolve(
            crawl, dungeon=evolve(crawl.dungeon, rooms=tuple(map(disguised, crawl.dungeon.rooms, session.map_rooms)))
        )
        action = sensibly(session)
        # The entrance's lot deals the relics, and those on offer are in plain view.
        asked = session.pending if session.stage is Stage.RELIC else other.pending(game)
        assert ruleset_info.bot().choose(other, game, asked).key == action.key
        session.choose(action)


def test_simulated_frequencies_agree_with_the_exact_odds(ruleset_info):
    session = play_until(unsaved(ruleset_info, "a"), lambda session: session.board.round)
    book, state, action, throws = session.crawl.book, session.game.state, session.pending.default, 2000
    stakes = tuple(stake for stake in action.caption(book, state).stakes if not stake.mean_of)
    dice, met = RandomStream("a", "test"), Counter()
    for _ in range(throws):
        context = StepContext(book, state, session.game.steps)
        context.answer(action)
        while asked := context.asking():
            context.answer(dice.roll(asked.dice) if isinstance(asked, Roll) else asked.default)
        met.update(index for index, stake in enumerate(stakes) if any(map(stake.met_by, context.events)))
    chances = Odds(session.crawl.ruleset, StepContext(book, state, session.game.steps), action, stakes).chances()
    assert any(0 < chance < 1 for chance in chances)
    for index, chance in enumerate(chances):
        assert abs(met[index] / throws - chance) <= 4 * sqrt(chance * (1 - chance) / throws)


@pytest.mark.parametrize(
    ("wins", "runs", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))]
)
def test_the_interval_is_wilson_s(wins, runs, interval):
    assert RunCounts(runs=runs, wins=wins).interval == pytest.approx(interval, abs=1e-4)


def test_lengths_and_survival():
    counts = RunCounts(runs=20, decisions=Counter({10: 10, 30: 9, 99: 1}), lost_in_room=Counter({2: 5, 7: 5}), depth=7)
    assert (counts.length(0.5), counts.length(0.95), counts.length(1)) == (10, 30, 99)
    assert counts.survival() == [1, 0.75, 0.75, 0.75, 0.75, 0.75, 0.5]


def test_the_command_prints_json_for_every_ruleset_and_takes_each_one_s_switches(capsys):
    assert main(["simulate", "--runs", "10", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert list(figures) == ["five-minute", "might-mind-music", "crawler", *(info.id for info in RULESETS[3:])]
    for result in figures.values():
        assert list(result) == [
            "runs",
            "win_rate",
            "win_rate_ci",
            "decisions_median",
            "decisions_p95",
            "words_median",
            "losses",
            "used",
            "relics",
            "relics_median",
            "stories",
            "rooms",
        ]
        assert (round(10 * result["win_rate"]) + sum(result["losses"].values()), result["used"]["door"]) == (10, 1)
    assert main(["simulate", "--runs", "10", "--json", "--house", "missiles=rolled"]) == 0
    with_house_rule = json.loads(capsys.readouterr().out)
    assert [rules for rules in figures if with_house_rule[rules] != figures[rules]] == ["crawler"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")
def test_ctrl_c_stops_a_long_simulation_and_all_its_workers():
    with Terminal("simulate", "--runs", "100000000") as terminal:
        terminal.wait(lambda: re.search(rb"[1-9]0+/100000000", terminal.raw))
        os.killpg(terminal.process.pid, signal.SIGINT)  # as a terminal does
        assert terminal.exit_status() == 130
        assert b"Traceback" not in terminal.raw
        terminal.wait(terminal.all_gone)


def test_a_simulation_that_goes_on_plays_each_run_once(ruleset_info):
    first = total(counts for _, counts in batches([spec(ruleset_info)], 10))
    rest = total(counts for _, counts in batches([spec(ruleset_info)], 15, played={ruleset_info: 10}))
    assert total([first, rest]) == total(play_run(spec(ruleset_info), run) for run in range(1, 16))


def test_piped_output_is_sentences(capsys):
    assert main(["simulate", "--rules", "five-minute", "--runs", "1", "--seed", "a:bat:", "--difficulty", "easy"]) == 0
    heading, won, *_ = lines = capsys.readouterr().out.splitlines()
    assert heading == "1 crawl each, sensible play, easy difficulty, seed a:bat:"
    assert won.startswith("Five-Minute Party: won ")
    assert "".join(lines).isascii()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")
def test_the_table_shows_the_seed_as_typed():
    with Terminal("simulate", "--runs", "1", "--seed", "[b]:bat:") as terminal:
        assert terminal.exit_status() == 0
        assert b"seed [b]:bat:" in terminal.raw
        assert "│ Won " in terminal.text
