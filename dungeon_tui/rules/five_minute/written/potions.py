"""F14: a potion revives a hero."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Action, Context, State
from dungeon_tui.rules.five_minute.written.harm import REVIVE_STAKE, Revive, must_have_fallen, must_stand


@frozen
class Potion(Action):
    """Any standing hero can give one to a fallen `patient`, and it takes no action."""

    hero: int
    patient: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if not state.potions:
            yield "none left"
        yield from must_stand(state.heroes[self.hero])
        yield from must_have_fallen(state, self.patient)

    def run(self, context: Context) -> None:
        # A game master can force a barred action, so there may be no potion to take.
        context.state = context.state.with_fields(potions=max(context.state.potions - 1, 0))
        context.enqueue(Revive(self.patient, helper=self.hero, means="potion", rule="F14"))

    def caption(self, book: Book, state: State) -> Caption:
        patient = state.heroes[self.patient]
        return Caption(
            label="Potion",
            variant="" if patient.standing else patient.name,
            cost=f"1 of {state.potions}",
            stakes=(REVIVE_STAKE,),
            detail="Revives a fallen hero, who may fight at once.",
            shortcut="p",
            target="" if patient.standing else hero_card(self.patient),
        )


def can_revive(state: State) -> bool:
    """Whether the party has a potion, or a standing hero with Regenerate left."""
    return state.potions > 0 or any(state.heroes[hero].regenerate for hero in state.standing)
