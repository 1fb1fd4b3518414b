"""Relics and stories in side by side, the simulation, the rulebook and a damaged save."""

import json
from collections import Counter

import pytest
from attrs import evolve

from dungeon_tui.analysis.simulation import play_out
from dungeon_tui.cli import main
from dungeon_tui.plain.compare import print_comparison
from dungeon_tui.play import resume
from dungeon_tui.play.common.rulebook import look_up
from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.play.compare.decisions import at_a_story, relic_options, story_lines
from dungeon_tui.play.compare.race import Race
from dungeon_tui.rules.core.base_book import Relic
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.relics import TakeRelic
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.storage.shipped import content
from dungeon_tui.ui.compare import house
from tests.bench import CRAWLER, FIVE_MINUTE, SHIPPED_RULESETS
from tests.ui.driving import playing


def race_until(is_there):
    """The first race that comes to such a point, taking the doors to relics and stories."""
    for seed in "abcdefgh":
        race = Race(read_comparison(seed), seed)
        while race.alive and not is_there(race):
            if ways := race.ways:
                race.take(max(ways, key=lambda way: bool(way.room.relic or way.room.story)))
            else:
                race.step()
        if race.alive:
            return race
    raise AssertionError("no race came to it")


def all_three_pick(race):
    return len(race.picking) == len(SHIPPED_RULESETS)


def test_the_race_waits_until_every_party_has_its_offer_and_one_step_lets_the_bots_pick():
    race = race_until(lambda race: any(map(relic_options, race.alive)))
    first = next(filter(relic_options, race.alive))
    waiting = first.game
    while not race.picking:
        race.step()
    assert (first.game, race.ways) == (waiting, [])
    assert all(column.stage is not Stage.ROOM for column in race.alive)
    race.step()
    assert not any(map(relic_options, race.alive))


def test_a_column_played_by_hand_makes_its_own_pick():
    race = race_until(all_three_pick)
    race.player_columns.add(mine := race.columns[0])
    race.step()
    assert (race.waiting_for_player, race.picking, race.ways) == (mine, [mine], [])
    while mine.can_undo:
        mine.undo()
    assert mine.stage is not Stage.FORK


async def test_the_player_picks_for_one_party_and_leaves_the_rest_to_the_bots():
    async with playing(comparison=read_comparison("a")) as player:
        view = player.app.screen.view
        view.race = race = race_until(all_three_pick)
        await player.press("d")
        offers = [[column.caption(option) for option in relic_options(column)] for column in race.columns[:3]]
        assert all(caption.label[:12] in player.text for offer in offers for caption in offer)
        await player.press("right", "3")
        assert race.columns[1].game.state.carried.relics[-1] == offers[1][2].relic
        assert race.picking == [race.columns[0], race.columns[2]]
        await player.press("b")
        assert not race.picking
        assert race.columns[1].board.relics[-1].emblem in player.text.splitlines()[1]


def test_a_story_lists_each_choice_once_and_marks_the_one_that_the_bot_makes():
    race = race_until(lambda race: all(map(at_a_story, race.alive[:3])))
    shown = {column: story_lines(column) for column in race.alive[:3]}
    race.step()
    for column, lines in shown.items():
        assert [(line.label, line.chance is None) for line in lines] == [
            (choice.label, not choice.test or bool(line.barred))
            for choice, line in zip(race.room.choices, lines, strict=True)
        ]
        (chosen,) = (line for line in lines if line.is_bots)
        assert any(chosen.label in entry.text for entry in column.latest)


def test_line_mode_tells_each_partys_picks(capsys):
    print_comparison(read_comparison("a"))
    said = capsys.readouterr().out
    assert all(words in said for words in ("    Takes ", "    Leaves ", "    Relics held: "))


async def test_house_rules_measures_a_relic_and_turns_relics_off_for_all(monkeypatch):
    measured = []
    monkeypatch.setattr(house, "differences", lambda pairs, *_: measured.append(pairs) or (batch for batch in ()))
    async with playing(comparison=read_comparison("a")) as player:
        await player.press("shift+tab")
        while "A relic for the party of Five" not in player.text:
            await player.press("down")
        await player.press("right")
        await player.wait(lambda: measured)
        ((before, after),) = measured.pop()
        assert after == evolve(before, relics=(next(iter(content.book(FIVE_MINUTE).relics)),))
        await player.press("up", "right")
        await player.wait(lambda: measured)
        assert [(after.house.relics, after.relics) for _, after in measured.pop()] == [("off", ())] * 3


def test_a_run_counts_what_its_player_saw(shipped_ruleset_info):
    spec = read_comparison("sim").simulation_spec(shipped_ruleset_info)
    for run in range(3):
        offered, taken, stories = set(), set(), set()

        def choose(crawl, game, choice):
            action = shipped_ruleset_info.bot().choose(crawl, game, choice)
            offered.update(option.relic for option in choice.actions if isinstance(option, TakeRelic))  # noqa: B023
            taken.update([action.relic] if isinstance(action, TakeRelic) else [])  # noqa: B023
            stories.update([action.room.story] if isinstance(action, Door) and action.room.story else [])  # noqa: B023
            return action

        counts = play_out(spec, run, choose)
        assert (counts.offered, counts.taken, counts.stories) == (Counter(offered), Counter(taken), Counter(stories))
        assert counts.relics_median == (len(taken) if counts.wins else None)


def test_simulate_plays_the_rulesets_that_have_the_relic(capsys):
    everyone_elses = {relic for info in SHIPPED_RULESETS[:2] for relic in content.book(info).relics}
    relics = content.book(CRAWLER).relics
    relic = next(relic for relic in relics if relic not in everyone_elses and "-" in relic)
    main(["simulate", "--runs", "2", "--json", "--relic", relic])
    ((name, figures),) = json.loads(capsys.readouterr().out).items()
    assert (name, list(figures["relics"])) == ("crawler", list(relics))
    assert figures["relics"][relic] == {"offered": 0, "taken": 0}
    assert list(figures["stories"]) == list(content.atlas().stories)


def test_the_rulebook_has_everything_in_the_book_as_an_addition(shipped_ruleset_info):
    book = content.book(shipped_ruleset_info)
    book = evolve(book, relics={**book.relics, "gong": Relic(name="Gong", text="It booms.", price="It is heavy.")})
    listed = " ".join(rule.addition for rule in look_up(shipped_ruleset_info, "", book).rules)
    tables = book.relics, book.statuses, book.trials, book.companies
    assert all(thing.text in listed for thing in (book.vigil, *(one for table in tables for one in table.values())))
    found = look_up(shipped_ruleset_info, "gong", book).rules[0]
    assert found.parts == [("Addition", "It booms. Price: It is heavy.")]
    assert found in look_up(shipped_ruleset_info, "relics", book).rules


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('when = "', 'when = "un', "unknown moment"), ("[book.relics.", "[book.relics.x", "unknown relic")],
)
def test_an_unknown_word_in_a_saved_crawl_is_refused_on_opening(tmp_path, old, new, cause):
    column = race_until(lambda race: race.columns[0].board.relics).columns[0]
    (tmp_path / "crawl.toml").write_text(column.text().replace(old, new), encoding="utf-8")
    with pytest.raises(RefusedError, match=cause):
        resume.load(tmp_path / "crawl.toml")
