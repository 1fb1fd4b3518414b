"""Building the party (M1, MA1), and the order in which the stone goes round."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.names import name_objections
from dungeon_tui.rules.core.party_actions import Rename
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.might_mind_music.book import STATS, Book, Stat
from dungeon_tui.rules.might_mind_music.kit import Setting, needs, packing
from dungeon_tui.rules.might_mind_music.spellcraft import spellcraft
from dungeon_tui.rules.might_mind_music.state import Action, Hero, House, Now, State

_USES: dict[Stat, str] = {
    "might": "to attack and to defend",
    "mind": "to sneak, flee, open and cast",
    "music": "to talk, and for some spells",
}


def ready_party(book: Book, house: House) -> State:
    heroes = tuple(Hero.of(book, recruit) for recruit in book.party.ready.values())
    wax = book.wax.full
    return State(house=house, heroes=heroes, order=tuple(range(len(heroes))), candle=wax, full_candle=wax)


def building(book: Book, state: State) -> Iterator[Action]:
    for index, hero in enumerate(state.heroes):
        yield Rename(index, text=hero.name)
        yield from (SetStat(index, stat, score) for stat in STATS for score in range(book.party.points + 1))
        yield from packing(book, state, index)
        yield from spellcraft(book, state, index)
        yield Dismiss(index)
    yield Recruit()


def formation(state: State) -> Iterator[Action]:
    if len(state.standing) > 1:
        # Last to first, as the line is drawn.
        yield from (March(hero, place) for hero in state.standing for place in reversed(range(len(state.order))))


def place_name(place: int) -> str:
    return ("first", "second", "third")[place]


def _scoring(hero: Hero, stat: Stat, score: int) -> Hero:
    return evolve(hero, full=hero.full.at(stat, score), left=hero.left.at(stat, score))


@frozen
class SetStat(Setting):
    """M1. The points always add up: the difference falls on the last other stat that the hero's kit can spare."""

    stat: Stat
    score: int

    def changed(self, book: Book, hero: Hero) -> Hero:
        needed = needs(book, hero)
        hero = _scoring(hero, self.stat, self.score)
        last, other = (stat for stat in reversed(STATS) if stat != self.stat)
        rest = book.party.points - self.score
        kept = min(hero.full[other], max(rest - (last in needed), 0))
        hero = _scoring(hero, other, kept)
        return _scoring(hero, last, rest - kept)

    def caption(self, book: Book, state: State) -> Caption:
        hero = self.changed(book, state.heroes[self.hero])
        scores = " ".join(f"{stat.title()} {hero.full[stat]}" for stat in STATS)
        detail = f"Coins thrown {_USES[self.stat]}. A hero has {book.party.points} points in all."
        return self._caption(book, state, self.stat.title(), str(self.score), scores, detail)


@frozen
class Dismiss(Action):
    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if len(state.heroes) < 2:
            yield "someone has to go"

    def run(self, context: Now) -> None:
        context.state = context.state.with_party(
            context.state.heroes[: self.hero] + context.state.heroes[self.hero + 1 :]
        )

    def caption(self, book: Book, state: State) -> Caption:
        detail = "Fewer heroes face the same dungeon, by the same candle."
        return Caption(label="Leave behind", detail=detail, page=hero_card(self.hero))


@frozen
class Recruit(Action):
    def objections(self, book: Book, state: State) -> Iterator[str]:
        if len(state.heroes) >= len(book.party.ready):
            yield "the party is full"

    def run(self, context: Now) -> None:
        heroes = context.state.heroes
        names = [hero.name for hero in heroes]
        recruit = next(one for one in context.book.party.ready.values() if not any(name_objections(one.name, names)))
        context.state = context.state.with_party((*heroes, Hero.of(context.book, recruit)))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Add a hero", detail=f"Up to {len(book.party.ready)} share the stone.")


@frozen
class March(Action):
    """Trade places with whoever stands there."""

    hero: int
    place: int

    def run(self, context: Now) -> None:
        order = list(context.state.order)
        order[order.index(self.hero)], order[self.place] = order[self.place], self.hero
        context.state = evolve(context.state, order=tuple(order))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label=state.heroes[self.hero].name,
            variant=place_name(self.place),
            note="holds the stone; meets lone foes" if self.place == 0 else f"meets a {place_name(self.place)} foe",
            detail="The stone goes round in this order unless you pass it, and foes pick their targets in it.",
            actor=hero_card(self.hero),
            in_force=state.order[self.place] == self.hero,
        )
