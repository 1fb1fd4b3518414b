"""FA1: the ready-made party, and the options of the party builder."""

from collections.abc import Iterator
from typing import Literal

from attrs import evolve, frozen

from dungeon_tui.rules.core.party_actions import Dismiss, Recruit, Rename
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Action, Context, Hero, House, State


def ready_party(book: Book, house: House, company: str = "") -> State:
    heroes = _ready_heroes(book, company)
    return State(house=house, heroes=heroes, order=tuple(range(len(heroes))), potions=book.party.potions)


def _ready_heroes(book: Book, company: str = "") -> tuple[Hero, ...]:
    members = book.companies[company].heroes if company else ()
    return tuple(Hero.from_book(book, member.calling, member.name) for member in members or book.party.ready)


def builder_options(book: Book, state: State) -> Iterator[Action]:
    scores = range(1, book.party.best_stat + 1)
    for index, hero in enumerate(state.heroes):
        yield Rename(index, text=hero.name)
        yield from (ChooseClass(index, calling) for calling in book.classes)
        yield from (SetStat(index, "fight", score) for score in scores)
        yield from (SetStat(index, "save", score) for score in scores)
        yield Dismiss(index, detail="A smaller party makes a harder crawl: the dungeon does not shrink to fit.")
    yield Recruit(_ready_heroes(book), detail=f"Up to {len(book.party.ready)} go down together.")


@frozen
class ChooseClass(Action):
    """The hero keeps their name, and takes everything else from the class."""

    hero: int
    calling: str

    def run(self, context: Context) -> None:
        heroes = list(context.state.heroes)
        heroes[self.hero] = Hero.from_book(context.book, self.calling, heroes[self.hero].name)
        context.state = evolve(context.state, heroes=tuple(heroes))

    def caption(self, book: Book, state: State) -> Caption:
        calling = book.classes[self.calling]
        return Caption(
            label="Class",
            variant=calling.name,
            note=f"Fight {calling.fight}, Save {calling.save}",
            detail=calling.text,
            page=hero_card(self.hero),
            in_force=state.heroes[self.hero].calling == self.calling,
        )


@frozen
class SetStat(Action):
    """A hero may raise one stat above their class's at the other's expense. What is not spent goes to the other."""

    hero: int
    stat: Literal["fight", "save"]
    score: int

    def _other_score(self, book: Book, state: State) -> int:
        """The most that the other stat could then be."""
        calling = book.classes[state.heroes[self.hero].calling]
        own, other = (calling.fight, calling.save) if self.stat == "fight" else (calling.save, calling.fight)
        if self.score > own:
            return other - (self.score - own) * book.party.raise_cost
        return other + (own - self.score) // book.party.raise_cost

    def _state_after(self, book: Book, state: State) -> State:
        other_score = min(self._other_score(book, state), book.party.best_stat)
        if self.stat == "fight":
            return state.with_hero(self.hero, fight=self.score, save=other_score)
        return state.with_hero(self.hero, fight=other_score, save=self.score)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if self._other_score(book, state) < 1:
            yield f"would leave no {'Save' if self.stat == 'fight' else 'Fight'}"

    def run(self, context: Context) -> None:
        context.state = self._state_after(context.book, context.state)

    def caption(self, book: Book, state: State) -> Caption:
        after = self._state_after(book, state).heroes[self.hero]
        use = "melee, less the foe's Defense" if self.stat == "fight" else "traps, fleeing, talk and prayer"
        trade = f"Each point above the class's own costs {book.party.raise_cost} of the other stat."
        return Caption(
            label=self.stat.title(),
            variant=str(self.score),
            note=f"Fight {after.fight}, Save {after.save}",
            detail=f"Roll this or less on a d6 for {use}. {trade}",
            page=hero_card(self.hero),
            in_force=getattr(state.heroes[self.hero], self.stat) == self.score,
        )
