"""Lone Blade: one hero and a d20. L1 to L3 are the entries of its rulebook."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.base_book import BaseBook
from dungeon_tui.rules.core.base_state import BaseState
from dungeon_tui.rules.core.carried import NOTHING_CARRIED, Carried
from dungeon_tui.rules.core.dice import Dice, Faces
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.events import Event, Rolled
from dungeon_tui.rules.core.house_rules import NoHouseRules
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import Action, Choice, Roll, RollStep, Step, StepContext
from dungeon_tui.rules.core.travel import Leave
from dungeon_tui.rules.core.views import Board, Caption, Card, Gauge, Health, Row, Stake, Stat, foe_card, hero_card


@frozen(kw_only=True, slots=False)
class Fighter:
    name: str
    text: str
    art: str
    hp: int
    full_hp: int
    armour: int = 0
    danger: int = 0  # A foe is met in rooms of this danger, and the boss has none.


@frozen
class Book(BaseBook):
    hero: Fighter
    potions: int
    foes: dict[str, Fighter]
    grounds: dict[str, Any] = field(factory=dict)


@frozen(slots=False)
class State(BaseState):
    house: NoHouseRules
    heroes: tuple[Fighter, ...]
    potions: int
    foes: tuple[Fighter, ...] = ()
    round: int = 0
    carried: Carried = NOTHING_CARRIED  # It holds the tokens that open an adventure's doors.

    @property
    def standing(self) -> list[int]:
        return [index for index, hero in enumerate(self.heroes) if hero.hp > 0]

    @property
    def living_foes(self) -> list[int]:
        return list(range(len(self.foes)))


@frozen
class Swung(Rolled):
    rule = "L1"
    armour: int
    hit: bool

    @property
    def cue(self) -> str:
        return "hit" if self.hit else "missed"

    @property
    def working(self) -> str:
        return f"vs {self.armour}"


class Drank(Event):
    rule = "L2"


class Swing(RollStep[Book, State]):
    """L1: a d20 at or over the foe's armour takes 1 HP from it. Anything less takes 1 HP from the hero."""

    def roll(self, book: Book, state: State) -> Roll:
        return Roll(Dice(1, 20), f"{state.heroes[0].name}'s attack")

    def resolve(self, context: StepContext[Book, State], faces: Faces, value: int) -> None:
        state = context.state
        hero, foe = state.heroes[0], state.foes[0]
        hit = value >= foe.armour
        state = state.with_foe(0, hp=foe.hp - 1) if hit else state.with_hero(0, hp=hero.hp - 1)
        context.state = evolve(state, round=state.round + 1) if state.foes[0].hp else evolve(state, foes=(), round=0)
        context.emit(Swung(foe.armour, hit, faces=faces))


class Attack(Action[Book, State]):
    plain = True

    def run(self, context: StepContext[Book, State]) -> None:
        context.enqueue(Swing())

    def caption(self, book: Book, state: State) -> Caption:
        stakes = Stake("hit", Swung, {"hit": True}), Stake("hurt", Swung, {"hit": False}, bad=True)
        return Caption(label="Attack", stakes=stakes, actor=hero_card(0), target=foe_card(0))


class Drink(Action[Book, State]):
    """L2: a potion restores all of the hero's HP."""

    def objections(self, book: Book, state: State) -> Iterator[str]:
        if not state.potions:
            yield "no potions left"

    def run(self, context: StepContext[Book, State]) -> None:
        state = context.state
        context.state = evolve(state.with_hero(0, hp=state.heroes[0].full_hp), potions=state.potions - 1)
        context.emit(Drank())


@frozen
class Enter(Step[Book, State]):
    """L3: a fight or a boss's room holds one foe, and every other room is empty."""

    room: Room

    def run(self, context: StepContext[Book, State]) -> None:
        if self.room.role in (Role.FIGHT, Role.BOSS):
            danger = self.room.danger if self.room.role is Role.FIGHT else 0
            foe = self.room.draw([foe for foe in context.book.foes.values() if foe.danger == danger])
            context.state = evolve(context.state, foes=(foe,), round=1)


def _card(card_id: str, one: Fighter, *stats: Stat) -> Card:
    lines: tuple[tuple[Gauge, ...], ...] = ((Health(one.hp, one.full_hp), *stats),)
    return Card(card_id, one.name, title="", lines=lines, life=one.hp, down=one.hp == 0, art=one.art, text=one.text)


class LoneBlade(Ruleset[Book, State]):
    book_type = Book
    state_type = State

    def ready_party(self, book: Book, house: NoHouseRules) -> State:
        return State(house, (book.hero,), book.potions)

    def board(self, book: Book, state: State, stage: Stage | None) -> Board:
        party = Row("", (_card(hero_card(0), state.heroes[0]),))
        foes = tuple(Row("", (_card(foe_card(0), foe, Stat("Armour", foe.armour)),)) for foe in state.foes)
        return Board(party=(party,), foes=foes, supplies=(Stat("Potions", state.potions),), round=state.round)

    def enter(self, room: Room) -> Step[Book, State]:
        return Enter(room)

    def room_choice(self, book: Book, state: State, room: Room) -> Choice:
        if state.foes:
            return Choice.among("Your move", [Attack(), Drink()], book, state)
        return Choice.among("All is quiet", [Leave[Book, State](), Drink()], book, state)


RULESET = LoneBlade()
