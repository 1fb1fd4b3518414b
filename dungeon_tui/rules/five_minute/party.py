"""Building the party, and its marching order."""

from collections.abc import Iterator
from typing import Literal

from attrs import evolve, frozen

from dungeon_tui.rules.core.names import name_key
from dungeon_tui.rules.core.party_actions import Rename
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Action, Hero, House, Now, State


def ready_party(book: Book, house: House) -> State:
    heroes = tuple(Hero.of(book, recruit.calling, recruit.name) for recruit in book.party.ready)
    return State(house=house, heroes=heroes, order=tuple(range(len(heroes))), potions=book.party.potions)


def building(book: Book, state: State) -> Iterator[Action]:
    scores = range(1, book.party.best_stat + 1)
    for index, hero in enumerate(state.heroes):
        yield Rename(index, text=hero.name)
        yield from (ChooseClass(index, calling) for calling in book.classes)
        yield from (SetStat(index, "fight", score) for score in scores)
        yield from (SetStat(index, "save", score) for score in scores)
        yield Dismiss(index)
    yield Recruit()


def formation(state: State) -> Iterator[Action]:
    places = range(len(state.heroes))
    if len(places) > 1:
        # Rear to front, as the line is drawn.
        yield from (March(hero, place) for hero in places for place in reversed(places))


def place_name(place: int, heroes: int) -> str:
    return "leader" if place == 0 else "rearguard" if place == heroes - 1 else "second" if place == 1 else "third"


@frozen
class ChooseClass(Action):
    hero: int
    calling: str

    def run(self, context: Now) -> None:
        heroes = list(context.state.heroes)
        heroes[self.hero] = Hero.of(context.book, self.calling, heroes[self.hero].name)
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

    def points(self, book: Book, state: State) -> int:
        calling = book.classes[state.heroes[self.hero].calling]
        return calling.fight + calling.save

    def changed(self, book: Book, state: State) -> State:
        other = "save" if self.stat == "fight" else "fight"
        left = min(book.party.best_stat, self.points(book, state) - self.score)
        return state.with_hero(self.hero, **{self.stat: self.score, other: left})

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if self.score >= self.points(book, state):
            yield f"only {self.points(book, state)} points in all"

    def run(self, context: Now) -> None:
        context.state = self.changed(context.book, context.state)

    def caption(self, book: Book, state: State) -> Caption:
        hero, points = self.changed(book, state).heroes[self.hero], self.points(book, state)
        spare = points - hero.fight - hero.save
        use = "melee, less the foe's Defense" if self.stat == "fight" else "traps, fleeing, talk and prayer"
        return Caption(
            label=self.stat.title(),
            variant=str(self.score),
            note=f"Fight {hero.fight}, Save {hero.save}" + (f", {spare} spare" if spare else ""),
            detail=f"Roll this or less on a d6 for {use}. This class has {points} points to share.",
            page=hero_card(self.hero),
            in_force=getattr(state.heroes[self.hero], self.stat) == self.score,
        )


@frozen
class Dismiss(Action):
    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if len(state.heroes) == 1:
            yield "someone has to go"

    def run(self, context: Now) -> None:
        context.state = context.state.with_party(
            context.state.heroes[: self.hero] + context.state.heroes[self.hero + 1 :]
        )

    def caption(self, book: Book, state: State) -> Caption:
        detail = "A smaller party makes a harder crawl: the dungeon does not shrink to fit."
        return Caption(label="Leave behind", detail=detail, page=hero_card(self.hero))


@frozen
class Recruit(Action):
    def objections(self, book: Book, state: State) -> Iterator[str]:
        if len(state.heroes) >= len(book.party.ready):
            yield "the party is full"

    def run(self, context: Now) -> None:
        taken = {name_key(hero.name) for hero in context.state.heroes}
        recruit = next(recruit for recruit in context.book.party.ready if name_key(recruit.name) not in taken)
        context.state = context.state.with_party(
            (*context.state.heroes, Hero.of(context.book, recruit.calling, recruit.name))
        )

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Add a hero", detail=f"Up to {len(book.party.ready)} go down together.")


@frozen
class March(Action):
    """Move a hero to a place in the line. The others keep their order."""

    hero: int
    place: int

    def run(self, context: Now) -> None:
        order = [hero for hero in context.state.order if hero != self.hero]
        order.insert(self.place, self.hero)
        context.state = evolve(context.state, order=tuple(order))

    def caption(self, book: Book, state: State) -> Caption:
        place = place_name(self.place, len(state.heroes))
        duties = {"leader": "talks; fights if narrow", "rearguard": "meets an ambush"}
        return Caption(
            label=state.heroes[self.hero].name,
            variant=place,
            note=duties.get(place, ""),
            detail="The leader does the talking, and fights alone in a narrow place. An ambush falls on the rearguard. "
            "When either is down, the next in line steps in.",
            actor=hero_card(self.hero),
            in_force=state.order[self.place] == self.hero,
        )
