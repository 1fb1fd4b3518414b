"""C7: the front and back rows, whom each can reach, and moving between them."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import Book, RowName
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import Action, Context, State
from dungeon_tui.rules.crawler.written.objections import must_have_action, must_stand


def foes_in_reach(state: State, row: RowName) -> list[int]:
    """Melee reaches the other side's front row, and ranged attacks reach anyone who is not guarded (CA8)."""
    return state.foes_in("front") if row == "front" or state.guarded else state.living_foes


def heroes_in_reach(state: State, row: RowName) -> list[int]:
    return state.heroes_in("front") if row == "front" else state.standing


def fill_front_rows(context: Context) -> None:
    """When a front row has fallen, its back row steps up."""
    state = context.state
    if not state.heroes_in("front") and state.standing:
        context.state = state.with_heroes(state.standing, row="front")
        context.emit(Noted("party-steps-up", "C7"))
    if not state.foes_in("front"):
        context.state = context.state.with_foes(state.living_foes, row="front")
        if state.standing:
            context.emit(Noted("foes-step-up", "C7"))


@frozen
class Swap(Action):
    """Changing rows is free, but someone must take the place, and with it any melee blow that was coming."""

    hero: int
    other: int

    def front_and_back(self, state: State) -> tuple[int, int]:
        """The two heroes, in the order of their rows before the swap."""
        return (self.hero, self.other) if state.heroes[self.hero].row == "front" else (self.other, self.hero)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero, other = state.heroes[self.hero], state.heroes[self.other]
        yield from must_have_action(hero)
        yield from must_stand(other)
        if hero.row == other.row:
            yield f"both are in the {hero.row} row"

    def swapped(self, state: State) -> State:
        front, back = self.front_and_back(state)
        attackers = [foe for foe in state.foes_in("front") if state.foes[foe].mark == front]
        hero, other = state.heroes[self.hero], state.heroes[self.other]
        state = state.with_hero(self.hero, row=other.row).with_hero(self.other, row=hero.row)
        return state.with_foes(attackers, mark=back)

    def run(self, context: Context) -> None:
        hero, other = context.state.heroes[self.hero], context.state.heroes[self.other]
        front, back = self.front_and_back(context.state)
        context.state = self.swapped(context.state)
        context.emit(Noted("swapped", "C7", hero.name, other.name))
        moments.ROWS_SWAPPED.happen(context, Occasion(back, ally=front))

    def caption(self, book: Book, state: State) -> Caption:
        other = state.heroes[self.other]
        front, back = self.front_and_back(state)
        return Caption(
            label="Swap rows",
            variant=other.name,
            cost="free",
            stakes=moments.stakes_of(moments.ROWS_SWAPPED, book, state, Occasion(back, ally=front)),
            detail=f"Go to the {other.row} row, and still act. Melee blows fall on whoever is in front.",
            shortcut="s",
            page=hero_card(self.hero),
            target=hero_card(self.other),
        )
