"""Side by side, for a reader with no screen: the Moments, and one dungeon played by the bots."""

from collections.abc import Iterator

from dungeon_tui.analysis.odds import percent
from dungeon_tui.play.compare import moments
from dungeon_tui.play.compare.comparison import Comparison
from dungeon_tui.play.compare.race import Race, status_text
from dungeon_tui.play.crawl.report import standing_text
from dungeon_tui.rules.core.known_map import door_signs
from dungeon_tui.storage.shipped.moments import moment_scripts


def print_comparison(comparison: Comparison) -> None:
    print(f"Side by side, at {comparison.content_set.difficulty} difficulty.")
    for title in moments.titles():
        print(f"\n{title}.")
        for ruleset_info in comparison.houses:
            if title not in moment_scripts(ruleset_info):
                continue
            moment = moments.moment(comparison, ruleset_info, title)
            print(f"{ruleset_info.title}: {moment.how} Rule {moment.rule.id}. Odds: {', '.join(_odds(moment))}.")
    _print_race(Race(comparison, comparison.seed))
    print("\nFor win rates and house rules: dungeon-tui simulate")


def _print_race(race: Race) -> None:
    print(f"\n{race.dungeon.name}, seed {race.seed}.")
    while race.alive:
        playing = race.alive
        race.take_door(race.likeliest_door())
        while race.alive and not race.doors:
            race.step()
        print(f"Room {race.room.depth}: {race.room.name} ({door_signs(race.room)})")
        for column in playing:
            status = status_text(column) if column.over else standing_text(column.board.heroes)
            print(f"  {column.ruleset_info.title}: {status}")


def _odds(moment: moments.Moment) -> Iterator[str]:
    for stake, chance in moment.odds:
        if stake.mean_of:
            yield f"{float(chance):.1f} {stake.label} on average, {moments.MEAN_NOTE}"
        else:
            yield f"{percent(chance)} {stake.label}"
