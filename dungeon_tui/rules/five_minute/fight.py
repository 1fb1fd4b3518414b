"""Rounds, melee and running away."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.harm import FALLS, Fall, Wound, must_live, must_stand, wounds
from dungeon_tui.rules.five_minute.state import Action, FledRoom, Foe, Now, State, Step
from dungeon_tui.rules.five_minute.testing import Number, StatTest
from dungeon_tui.rules.five_minute.traits import NO_TRAIT, Profit, TraitNoticed, fight_shift, shift_defenses, trait_of


@frozen
class FoeAppeared(Event):
    rule = "F5"
    foe: str
    text: str


ESCAPE = Stake("escape", RoomFled)


def must_be_fighting(state: State) -> Iterator[str]:
    if not state.living_foes:
        yield "there is no fight"


def out_of_room(state: State) -> State:
    """F7: the pool is lost on leaving, with all else that belongs to a room."""
    state = state.with_every_hero(rolled=0, pool=0, has_cast=False, has_turned=False)
    return evolve(state, foes=(), round=0, last_fighter=None, room=0, ground="", looted=False)


def settle(context: Now) -> None:
    state = context.state
    if state.living_foes and not state.round:
        context.state = evolve(state, round=1)
    elif state.round and not state.living_foes:
        context.state = evolve(_fresh_round(state), round=0, last_fighter=None)


def _fresh_round(state: State) -> State:
    if state.house.turn_undead == "each-round":
        return state.with_every_hero(has_cast=False, has_turned=False)
    return state.with_every_hero(has_cast=False)


@frozen
class Appear(Step):
    foe: Foe

    def run(self, context: Now) -> None:
        context.state = evolve(context.state, foes=(*context.state.foes, self.foe), round=context.state.round or 1)
        if self.foe.kind:
            context.emit(FoeAppeared(self.foe.name, context.book.foes[self.foe.kind].text))
        if (trait := trait_of(context.book, self.foe)) is not NO_TRAIT:
            context.emit(TraitNoticed(trait.name.capitalize(), trait.text))


@frozen
class EndRound(Step):
    fighter: int | None = None

    def run(self, context: Now) -> None:
        context.state = evolve(_fresh_round(context.state), round=context.state.round + 1, last_fighter=self.fighter)
        if context.state.standing:
            shift_defenses(context)


def advantages(book: Book, state: State, hero: int, foe: int) -> tuple[tuple[str, int], ...]:
    """What the ground and the monster's trait add to a hero's Fight."""
    ground, trait = book.grounds.get(state.ground), trait_of(book, state.foes[foe])
    found = ((ground.name, ground.bonus),) if ground and ground.favours == state.heroes[hero].calling else ()
    return found if trait is NO_TRAIT else (*found, (trait.name, fight_shift(trait, state, hero, state.foes[foe])))


def melee_number(book: Book, state: State, hero: int, foe: int) -> Number:
    shifts = ("Defense", -state.foes[foe].defense), *advantages(book, state, hero, foe)
    return Number("Fight", state.heroes[hero].fight, shifts)


@cache_last_call
def melee_scores(book: Book, state: State, foe: int) -> list[int]:
    """Each hero's number against a foe."""
    return [melee_number(book, state, hero, foe).value for hero in range(len(state.heroes))]


def kept_back(book: Book, state: State, hero: int, foe: int) -> str:
    """What keeps a standing hero out of melee, if anything does. Someone can always fight."""
    reach, ground, trait = state.standing, book.grounds.get(state.ground), trait_of(book, state.foes[foe])
    if ground:
        if ground.only and (not ground.rounds or state.round <= ground.rounds):
            reach = reach[:1] if ground.only == "leader" else reach[-1:]
        else:
            reach = [one for one in reach if state.heroes[one].calling != ground.bars] or reach
        if hero not in reach:
            return ground.name
    if trait.picks_on_weakest and any(state.heroes[one].fight < state.heroes[hero].fight for one in reach):
        return trait.name
    return ""


@frozen
class Melee(Action):
    """F6: one hero tests Fight less Defense. Success wounds the monster, failure fells the hero, and the round ends."""

    plain = True

    hero: int
    foe: int
    modifier: int = 0

    def number(self, book: Book, state: State) -> Number:
        return melee_number(book, state, self.hero, self.foe).modified(self.modifier)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_stand(state.heroes[self.hero])
        yield from must_live(state, self.foe)
        if hindrance := kept_back(book, state, self.hero, self.foe):
            yield f"kept back: {hindrance}"

    def run(self, context: Now) -> None:
        hero, foe = context.state.heroes[self.hero], context.state.foes[self.foe]
        blow = StatTest(
            occasion="melee",
            rule="F6",
            who=hero.name,
            against=foe.name,
            number=self.number(context.book, context.state),
            success=(Wound(self.foe, by=self.hero),),
            failure=(Fall(self.hero, foe.name), Profit(self.foe)),
        )
        context.enqueue(blow, EndRound(self.hero))

    def caption(self, book: Book, state: State) -> Caption:
        hero, foe = state.heroes[self.hero], state.foes[self.foe]
        return Caption(
            label="Melee",
            variant=hero.name if len(state.living_foes) == 1 else f"{hero.name} at {foe.name}",
            stakes=(wounds(state, self.foe), FALLS),
            detail=f"{self.number(book, state)}. Ends the round, so cast first.",
            actor=hero_card(self.hero),
            target=foe_card(self.foe),
        )


@frozen
class Escape(Step):
    def run(self, context: Now) -> None:
        state = context.state
        left = FledRoom(state.room, tuple((hero.rolled, hero.pool) for hero in state.heroes))
        others = (fled for fled in state.fled if fled.room != state.room)
        context.state = evolve(out_of_room(state), fled=(*others, left))
        context.emit(RoomFled())


@frozen
class Flee(Action):
    """F11: one hero tests Save for the party. A failure fells them and leaves the fight on."""

    hero: int
    modifier: int = 0

    def number(self, book: Book, state: State) -> Number:
        traits = (trait_of(book, state.foes[foe]) for foe in state.living_foes)
        worst = max(traits, key=lambda trait: trait.flee_penalty, default=NO_TRAIT)
        return Number("Save", state.heroes[self.hero].save, ((worst.name, -worst.flee_penalty),)).modified(
            self.modifier
        )

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_stand(state.heroes[self.hero])
        yield from must_be_fighting(state)

    def run(self, context: Now) -> None:
        state = context.state
        chaser = next((foe.name for foe in state.foes if foe.hp), "a stumble")
        context.enqueue(
            StatTest(
                occasion="flee",
                rule="F11",
                who=state.heroes[self.hero].name,
                number=self.number(context.book, state),
                success=(Escape(),),
                failure=(Fall(self.hero, chaser),),
            )
        )

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label="Flee",
            variant=state.heroes[self.hero].name,
            stakes=(ESCAPE, FALLS),
            detail=f"{self.number(book, state)}. Back to the last fork; the foes recover.",
            shortcut="f",
            actor=hero_card(self.hero),
        )
