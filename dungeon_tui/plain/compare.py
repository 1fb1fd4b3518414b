"""Side by side, for a reader with no screen: the five moments, and one dungeon played by the bots."""

from dungeon_tui.analysis.odds import chance_tags
from dungeon_tui.play.compare import moments
from dungeon_tui.play.compare.race import Race, standing
from dungeon_tui.play.compare.terms import Terms
from dungeon_tui.rules.core.chart import signs


def tell(terms: Terms) -> None:
    for title in moments.titles():
        print(f"== {title} ==")
        for listing in terms.houses:
            moment = moments.moment(terms, listing, title)
            stakes, chances = zip(*moment.odds, strict=True)
            print(f"{listing.title}: {moment.how} {', '.join(tag.text for tag in chance_tags(stakes, list(chances)))}.")
    race = Race(terms, terms.seed)
    print(f"== {race.dungeon.name}, seed {race.seed} ==")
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
    print("For win rates and house rules: dungeon-tui simulate")
