"""Side by side, for a reader with no screen: the Moments, and one dungeon played by the bots."""

from collections.abc import Iterator

from dungeon_tui.analysis.odds import percent
from dungeon_tui.plain.text import log_lines
from dungeon_tui.play.compare import moments
from dungeon_tui.play.compare.comparison import Comparison
from dungeon_tui.play.compare.decisions import at_a_story, bots_move, relic_options, story_lines
from dungeon_tui.play.compare.race import Race, status_text
from dungeon_tui.play.crawl.report import standing_text
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.steps import Ending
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
    if race.dungeon.plot and race.dungeon.plot.intro:
        print(race.dungeon.plot.intro)
    while race.alive:
        if not race.ways:  # A bot has something to do before the first door.
            _play_room(race)
            continue
        playing, way = race.alive, race.likeliest_way()
        race.take(way)
        print(f"Room {race.doors_taken}: {way.room.name} ({way.signs})" if way.room else f"{way.label}.")
        if way.room and way.room.choices:
            print(f"  {way.room.text}")
        found = {} if way.room else {column: list(log_lines(column.latest)) for column in way.moves}
        decided = _play_room(race)
        for column in playing:
            status = status_text(column) if column.over else standing_text(column.board.heroes)
            if column not in way.moves:
                status += "; they wait, as that is not open to them"
            print(f"  {column.ruleset_info.title}: {status}")
            for line in (*found.get(column, ()), *decided[column]):
                print(f"    {line}")
            if isinstance(column.pending, Ending) and column.pending.text:
                print(f"    {column.pending.text}")
            if column.board.relics and (column.over or decided[column]):
                print(f"    Relics held: {', '.join(relic.name for relic in column.board.relics)}.")


def _play_room(race: Race) -> dict[Session, list[str]]:
    """Let the bots play it, and say what each made of any story and any relics."""
    decided: dict[Session, list[str]] = {column: [] for column in race.columns}
    while race.alive and not race.ways:
        at_stories = [column for column in race.alive if at_a_story(column)]
        for column in at_stories:
            decided[column] += _story(column)
        for column in race.picking:
            decided[column] += _pick(column)
        race.step()
        for column in at_stories:
            decided[column] += log_lines(column.latest)
    return decided


def _story(column: Session) -> Iterator[str]:
    for choice in story_lines(column):
        odds = "" if choice.chance is None else f" ({percent(choice.chance)})"
        rest = f"Barred: {choice.barred}." if choice.barred else choice.detail
        yield f"{'Chooses' if choice.is_bots else 'Passes over'}: {choice.label}{odds}. {rest}"


def _pick(column: Session) -> Iterator[str]:
    bots = bots_move(column)
    for option in relic_options(column):
        if (caption := column.caption(option)).relic:
            yield f"{'Takes' if option.key == bots.key else 'Leaves'} {caption.label}: {caption.detail}"


def _odds(moment: moments.Moment) -> Iterator[str]:
    for stake, chance in moment.odds:
        if stake.mean_of:
            yield f"{float(chance):.1f} {stake.label} on average, {moments.MEAN_NOTE}"
        else:
            yield f"{percent(chance)} {stake.label}"
