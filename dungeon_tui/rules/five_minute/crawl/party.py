"""FA1: the ready-made party, and the options of the party builder."""

from collections.abc import Iterator
from typing import Literal

from attrs import evolve, frozen

from dungeon_tui.rules.core.party_actions import Dismiss, Recruit, Rename
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Action, Context, Hero, House, State


def ready_party(book: Book, house: House) -> State:
    heroes = _ready_heroes(book)
    return State(house=house, heroes=heroes, order=tuple(range(len(heroes))), potions=book.party.potions)


def _ready_heroes(book: Book) -> tuple[Hero, ...]:
    return tuple(Hero.from_book(book, member.calling, member.name) for member in book.party.ready)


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
    """A hero may share out their class's points differently. What one stat does not take goes to the other."""

    hero: int
    stat: Literal["fight", "save"]
    score: int

    def _points(self, book: Book, state: State) -> int:
        calling = book.classes[state.heroes[self.hero].calling]
        return calling.fight + calling.save

    def _state_after(self, book: Book, state: State) -> State:
        other_score = min(self._points(book, state) - self.score, book.party.best_stat)
        if self.stat == "fight":
            return state.with_hero(self.hero, fight=self.score, save=other_score)
        return state.with_hero(self.hero, fight=other_score, save=self.score)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        points = self._points(book, state)
        if self.score >= points:
            yield f"only {points} points in all"

    def run(self, context: Context) -> None:
        context.state = self._state_after(context.book, context.state)

    def caption(self, book: Book, state: State) -> Caption:
        points = self._points(book, state)
        after = self._state_after(book, state).heroes[self.hero]
        note = f"Fight {after.fight}, Save {after.save}"
        if spare := points - after.fight - after.save:
            note += f", {spare} spare"
        use = "melee, less the foe's Defense" if self.stat == "fight" else "traps, fleeing, talk and prayer"
        return Caption(
            label=self.stat.title(),
            variant=str(self.score),
            note=note,
            detail=f"Roll this or less on a d6 for {use}. This class has {points} points to share.",
            page=hero_card(self.hero),
            in_force=getattr(state.heroes[self.hero], self.stat) == self.score,
        )
