"""Side by side, for a reader with no screen: the five moments, and one dungeon played by the bots."""

from collections.abc import Iterator

from dungeon_tui.analysis.odds import percent
from dungeon_tui.play.compare import moments
from dungeon_tui.play.compare.race import Race, standing
from dungeon_tui.play.compare.terms import Terms
from dungeon_tui.rules.core.chart import signs


def tell(terms: Terms) -> None:
    print(f"Side by side, at {terms.stock.difficulty} difficulty.")
    for title in moments.titles():
        print(f"\n{title}.")
        for listing in terms.houses:
            moment = moments.moment(terms, listing, title)
            print(f"{listing.title}: {moment.how} Rule {moment.rule.id}. Odds: {', '.join(_odds(moment))}.")
    race = Race(terms, terms.seed)
    print(f"\n{race.dungeon.name}, seed {race.seed}.")
    while race.alive:
        playing = race.alive
        race.take_door(race.likeliest_door())
        while race.alive and not race.doors:
            race.step()
        print(f"Room {race.room.depth}: {race.room.name} ({signs(race.room)})")
        for column in playing:
            heroes = column.board.heroes
            up = f"{sum(not hero.down for hero in heroes)} of {len(heroes)} standing"
            print(f"  {column.listing.title}: {standing(column) if column.over else up}")
    print("\nFor win rates and house rules: dungeon-tui simulate")


def _odds(moment: moments.Moment) -> Iterator[str]:
    for stake, chance in moment.odds:
        if stake.mean_of:
            yield f"{float(chance):.1f} {stake.label} on average, {moments.MEAN_NOTE}"
        else:
            yield f"{percent(chance)} {stake.label}"
