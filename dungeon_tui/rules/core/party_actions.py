"""What every party builder does alike: naming heroes, leaving them behind and adding them."""

from collections.abc import Iterator

from attrs import field, frozen

from dungeon_tui.rules.core.names import name_key, name_objections
from dungeon_tui.rules.core.protocols import B, Named, S
from dungeon_tui.rules.core.steps import NOT_IN_KEY, Action, Step, StepContext, TextAction
from dungeon_tui.rules.core.views import Caption, hero_card


def without_hero(state: S, index: int) -> S:
    return state.with_party((*state.heroes[:index], *state.heroes[index + 1 :]))


@frozen
class AddHero(Step[B, S]):
    """The hero joins the end of the party, in a builder or at a table."""

    hero: Named

    def run(self, context: StepContext[B, S]) -> None:
        context.state = context.state.with_party((*context.state.heroes, self.hero))


@frozen
class Rename(TextAction[B, S]):
    hero: int
    reserved: tuple[str, ...] = ()  # names that are in use outside the party

    def objections(self, book: B, state: S) -> Iterator[str]:
        others = (hero.name for index, hero in enumerate(state.heroes) if index != self.hero)
        return name_objections(self.text, (*others, *self.reserved))

    def run(self, context: StepContext[B, S]) -> None:
        context.state = context.state.with_hero(self.hero, name=self.text)

    def caption(self, book: B, state: S) -> Caption:
        return Caption(label="Name", variant=self.text, detail="Enter types a new name.", page=hero_card(self.hero))


@frozen
class Dismiss(Action[B, S]):
    hero: int
    detail: str = field(metadata=NOT_IN_KEY)
    then: tuple[Step[B, S], ...] = ()  # whatever else it means under these rules

    def objections(self, book: B, state: S) -> Iterator[str]:
        if len(state.heroes) == 1:
            yield "someone has to go"

    def run(self, context: StepContext[B, S]) -> None:
        context.state = without_hero(context.state, self.hero)
        context.enqueue(*self.then)

    def caption(self, book: B, state: S) -> Caption:
        return Caption(label="Leave behind", detail=self.detail, page=hero_card(self.hero))


@frozen
class Recruit(Action[B, S]):
    """The first hero of the `ready` party whose name is free joins, until the party is as large as that one."""

    ready: tuple[Named, ...]
    detail: str = field(metadata=NOT_IN_KEY)

    def objections(self, book: B, state: S) -> Iterator[str]:
        if len(state.heroes) >= len(self.ready):
            yield "the party is full"

    def run(self, context: StepContext[B, S]) -> None:
        taken = {name_key(hero.name) for hero in context.state.heroes}
        context.enqueue(AddHero(next(hero for hero in self.ready if name_key(hero.name) not in taken)))

    def caption(self, book: B, state: S) -> Caption:
        return Caption(label="Add a hero", detail=self.detail)
