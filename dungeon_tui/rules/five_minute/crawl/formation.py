"""FA2: the marching order."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Action, Context, State

_DUTIES = {"leader": "talks; fights if narrow", "rearguard": "meets an ambush"}


def formation_options(state: State) -> Iterator[Action]:
    party_size = len(state.heroes)
    if party_size > 1:
        for hero in range(party_size):
            # The places go from rear to front, as they are drawn.
            for place in reversed(range(party_size)):
                yield March(hero, place)


def place_name(place: int, party_size: int) -> str:
    if place == 0:
        return "leader"
    if place == party_size - 1:
        return "rearguard"
    return "second" if place == 1 else "third"


@frozen
class March(Action):
    """Move a hero to a place in the line. The others keep their order."""

    hero: int
    place: int

    def run(self, context: Context) -> None:
        order = [hero for hero in context.state.order if hero != self.hero]
        order.insert(self.place, self.hero)
        context.state = evolve(context.state, order=tuple(order))

    def caption(self, book: Book, state: State) -> Caption:
        place = place_name(self.place, len(state.heroes))
        return Caption(
            label=state.heroes[self.hero].name,
            variant=place,
            note=_DUTIES.get(place, ""),
            detail="The leader does the talking, and fights alone in a narrow place. An ambush falls on the rearguard. "
            "When either is down, the next in line steps in.",
            actor=hero_card(self.hero),
            in_force=state.order[self.place] == self.hero,
        )
