"""CA1: who stands in which row as the party goes into a room."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.crawler.book import Book, RowName
from dungeon_tui.rules.crawler.state import Action, Context, Hero, State
from dungeon_tui.rules.crawler.written.gear import usable_weapons


def formation_options(state: State) -> Iterator[Action]:
    if len(state.heroes) > 1:
        for hero in range(len(state.heroes)):
            yield Stand(hero, "back")
            yield Stand(hero, "front")


def reach_text(book: Book, hero: Hero) -> str:
    """Whom the hero can attack from their row."""
    if usable_weapons(book, hero):
        return "hits their front" if hero.row == "front" else "hits any foe"
    return "spells only" if book.classes[hero.calling].power == "mana" else "hits nobody"


@frozen
class Stand(Action):
    """C7: the row in which a hero starts each room."""

    hero: int
    row: RowName

    def objections(self, book: Book, state: State) -> Iterator[str]:
        in_front = [index for index, hero in enumerate(state.heroes) if hero.post == "front"]
        if self.row == "back" and in_front == [self.hero]:
            yield "someone must be in front"

    def run(self, context: Context) -> None:
        context.state = context.state.with_hero(self.hero, row=self.row, post=self.row)

    def caption(self, book: Book, state: State) -> Caption:
        hero = state.heroes[self.hero]
        placed = evolve(hero, row=self.row)
        weapons = usable_weapons(book, placed)
        held = book.weapons[weapons[0]].name if weapons else "No ranged weapon"
        exposure = "any foe can strike here" if self.row == "front" else "only their back row can strike here"
        return Caption(
            label=hero.name,
            variant=self.row,
            note=reach_text(book, placed),
            detail=f"{held}; {exposure}.",
            actor=hero_card(self.hero),
            in_force=hero.post == self.row,
        )
