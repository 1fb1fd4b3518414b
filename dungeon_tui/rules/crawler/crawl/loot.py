"""CA6: things found and things bought."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.crawler.book import Book, Loot
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import Action, Context, Hero, State, Step
from dungeon_tui.rules.crawler.written.gear import must_suit_class
from dungeon_tui.rules.crawler.written.visits import regain


def must_afford(state: State, price: int) -> Iterator[str]:
    if state.gold < price:
        yield f"needs {price} gold, has {state.gold}"


def pay_gold(state: State, price: int) -> State:
    return state.with_changes(gold=max(state.gold - price, 0))


def anyone_needs_mana(state: State) -> bool:
    return any(hero.standing and hero.mana < hero.full_mana for hero in state.heroes)


@frozen
class GainLoot(Step):
    loot: Loot
    cue: str = "found"  # how the log tells of it

    def run(self, context: Context) -> None:
        state = context.state
        loot = self.loot
        torches = state.torches + tuple(context.book.dark.torch_rooms for _ in range(loot.torches))
        state = state.with_changes(gold=state.gold + loot.gold, potions=state.potions + loot.potions, torches=torches)
        context.state = state.with_visit(weapon=loot.weapon) if loot.weapon else state
        context.emit(Noted(self.cue, "CA6", whom=loot.name))
        if loot.mana:
            if not anyone_needs_mana(state):
                context.emit(Noted("mana-wasted", "CA6"))
            for hero in state.standing:
                regain(context, hero, "mana", loot.mana, "CA6")


@frozen
class Buy(Action):
    ware: str

    def stock_left(self, book: Book, state: State) -> int:
        return book.wares[self.ware].stock - state.visit.done.count(self.key)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        ware = book.wares[self.ware]
        if self.stock_left(book, state) < 1:
            yield "sold out"
        if ware.loot.mana and not anyone_needs_mana(state):
            yield "nobody needs it"
        yield from must_afford(state, ware.price)

    def run(self, context: Context) -> None:
        ware = context.book.wares[self.ware]
        context.state = pay_gold(context.state, ware.price).with_done(self.key)
        context.enqueue(GainLoot(ware.loot, "bought"))

    def caption(self, book: Book, state: State) -> Caption:
        ware = book.wares[self.ware]
        note = f"{self.stock_left(book, state)} left"
        return Caption(label=f"Buy {ware.loot.name}", cost=f"{ware.price} gold", note=note, detail=ware.text)


@frozen
class TakeWeapon(Action):
    """A hero takes the weapon that lies in the room."""

    hero: int

    def dropped(self, book: Book, state: State) -> str:
        """The weapon that they give up if they have no hand free: one for the same row, if they have one."""
        carried = state.heroes[self.hero].weapons
        if len(carried) < book.basics.picks:
            return ""
        row = book.weapons[state.visit.weapon].row
        return next((weapon for weapon in carried if book.weapons[weapon].row == row), carried[0])

    def hero_after(self, book: Book, state: State) -> Hero:
        hero = state.heroes[self.hero]
        dropped = self.dropped(book, state)
        return evolve(hero, weapons=(state.visit.weapon, *(weapon for weapon in hero.weapons if weapon != dropped)))

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if state.visit.weapon in state.heroes[self.hero].weapons:
            yield "has one already"
        yield from must_suit_class(book, self.hero_after(book, state))

    def run(self, context: Context) -> None:
        book, state = context.book, context.state
        hero = self.hero_after(book, state)
        context.state = state.with_hero(self.hero, weapons=hero.weapons, used=()).with_visit(weapon="")
        context.emit(Noted("took-weapon", "CA6", hero.name, book.weapons[state.visit.weapon].name.lower()))

    def caption(self, book: Book, state: State) -> Caption:
        weapon = book.weapons[state.visit.weapon]
        dropped = book.weapons.get(self.dropped(book, state))
        detail = f"In place of the {dropped.name.lower()} ({dropped.damage})." if dropped else "A hand is free."
        return Caption(
            label=f"Take the {weapon.name.lower()}",
            variant=state.heroes[self.hero].name,
            note=f"{weapon.damage}, a turn to load" if weapon.loads else str(weapon.damage),
            detail=f"{detail} Reloading takes a whole turn." if weapon.loads else detail,
            actor=hero_card(self.hero),
        )
