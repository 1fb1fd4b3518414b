"""CA6: things found and things bought."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.crawler.book import Book, Loot
from dungeon_tui.rules.crawler.gear import must_suit_class
from dungeon_tui.rules.crawler.passage import regain
from dungeon_tui.rules.crawler.state import Action, Hero, Now, State, Step
from dungeon_tui.rules.crawler.throws import Noted


def must_afford(state: State, price: int) -> Iterator[str]:
    if state.gold < price:
        yield f"needs {price} gold, has {state.gold}"


def pay(state: State, price: int) -> State:
    return evolve(state, gold=max(state.gold - price, 0))


@frozen
class Gain(Step):
    loot: Loot
    how: str = "found"

    def run(self, context: Now) -> None:
        state, loot = context.state, self.loot
        torches = state.torches + (context.book.dark.torch_rooms,) * loot.torches
        state = evolve(state, gold=state.gold + loot.gold, potions=state.potions + loot.potions, torches=torches)
        context.state = state.with_visit(weapon=loot.weapon or state.visit.weapon)
        context.emit(Noted(self.how, "CA6", whom=loot.name))
        for hero in state.standing:
            regain(context, hero, "mana", loot.mana, "CA6")


@frozen
class Buy(Action):
    ware: str

    def left(self, book: Book, state: State) -> int:
        return book.wares[self.ware].stock - state.visit.done.count(self.key)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        ware = book.wares[self.ware]
        if self.left(book, state) < 1:
            yield "sold out"
        if ware.loot.mana and all(state.heroes[at].mana >= state.heroes[at].full_mana for at in state.standing):
            yield "nobody needs it"
        yield from must_afford(state, ware.price)

    def run(self, context: Now) -> None:
        ware = context.book.wares[self.ware]
        context.state = pay(context.state, ware.price).having_done(self.key)
        context.enqueue(Gain(ware.loot, "bought"))

    def caption(self, book: Book, state: State) -> Caption:
        ware, note = book.wares[self.ware], f"{self.left(book, state)} left"
        return Caption(label=f"Buy {ware.loot.name}", cost=f"{ware.price} gold", note=note, detail=ware.text)


@frozen
class TakeWeapon(Action):
    """A hero with no hand free leaves a weapon in its place: one for the same row, if they have one."""

    hero: int

    def dropped(self, book: Book, state: State) -> str:
        carried, row = state.heroes[self.hero].weapons, book.weapons[state.visit.weapon].row
        if len(carried) < book.basics.picks:
            return ""
        return min(carried, key=lambda weapon: book.weapons[weapon].row != row)

    def armed(self, book: Book, state: State) -> Hero:
        hero, dropped = state.heroes[self.hero], self.dropped(book, state)
        return evolve(hero, weapons=(state.visit.weapon, *(weapon for weapon in hero.weapons if weapon != dropped)))

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if state.visit.weapon in state.heroes[self.hero].weapons:
            yield "has one already"
        yield from must_suit_class(book, self.armed(book, state))

    def run(self, context: Now) -> None:
        book, state = context.book, context.state
        hero = self.armed(book, state)
        context.state = state.with_hero(self.hero, weapons=hero.weapons, used=()).with_visit(weapon="")
        context.emit(Noted("took-weapon", "CA6", hero.name, book.weapons[state.visit.weapon].name.lower()))

    def caption(self, book: Book, state: State) -> Caption:
        weapon, dropped = book.weapons[state.visit.weapon], book.weapons.get(self.dropped(book, state))
        return Caption(
            label=f"Take the {weapon.name.lower()}",
            variant=state.heroes[self.hero].name,
            note=str(weapon.damage),
            detail=f"In place of the {dropped.name.lower()} ({dropped.damage})." if dropped else "A hand is free.",
            actor=hero_card(self.hero),
        )
