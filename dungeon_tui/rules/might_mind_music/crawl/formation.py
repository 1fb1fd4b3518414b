"""The marching order, which is the order in which the speaking stone goes round."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.state import Action, Context, State

PLACE_NAMES = ("first", "second", "third")


def formation_options(state: State) -> Iterator[Action]:
    if len(state.standing) > 1:
        for hero in state.standing:
            # The places run from last to first, as they are drawn.
            for place in reversed(range(len(state.order))):
                yield March(hero, place)


@frozen
class March(Action):
    """A hero trades places with whoever stands in `place`."""

    hero: int
    place: int

    def run(self, context: Context) -> None:
        order = list(context.state.order)
        old_place = order.index(self.hero)
        order[old_place], order[self.place] = order[self.place], order[old_place]
        context.state = context.state.changed(order=tuple(order))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label=state.heroes[self.hero].name,
            variant=PLACE_NAMES[self.place],
            note="holds the stone; meets lone foes" if self.place == 0 else f"meets a {PLACE_NAMES[self.place]} foe",
            detail="The stone goes round in this order unless you pass it, and foes pick their targets in it.",
            actor=hero_card(self.hero),
            in_force=state.order[self.place] == self.hero,
        )
