"""Rounds, melee and running away."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.harm import FALLS, Fall, Wound, must_live, must_stand, wounds
from dungeon_tui.rules.five_minute.state import Action, FledRoom, Foe, Now, State, Step
from dungeon_tui.rules.five_minute.testing import Number, StatTest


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
    return evolve(state, foes=(), round=0, ground="", looted=False)


def settle(now: Now) -> None:
    state = now.state
    if state.living_foes and not state.round:
        now.state = evolve(state, round=1)
    elif state.round and not state.living_foes:
        now.state = evolve(_fresh_round(state), round=0)


def _fresh_round(state: State) -> State:
    if state.house.turn_undead == "each-round":
        return state.with_every_hero(has_cast=False, has_turned=False)
    return state.with_every_hero(has_cast=False)


@frozen
class Appear(Step):
    foe: Foe

    def run(self, now: Now) -> None:
        now.state = evolve(now.state, foes=(*now.state.foes, self.foe), round=now.state.round or 1)
        if self.foe.kind:
            now.tell(FoeAppeared(self.foe.name, now.book.foes[self.foe.kind].text))


@frozen
class EndRound(Step):
    def run(self, now: Now) -> None:
        now.state = evolve(_fresh_round(now.state), round=now.state.round + 1)


@frozen
class Melee(Action):
    """F6: one hero tests Fight less Defense. Success wounds the monster, failure fells the hero, and the round ends."""

    plain = True

    hero: int
    foe: int
    modifier: int = 0

    def number(self, book: Book, state: State) -> Number:
        hero, ground = state.heroes[self.hero], book.grounds.get(state.ground)
        favour = ((ground.name, ground.bonus),) if ground and ground.favours == hero.calling else ()
        return Number("Fight", hero.fight, (("Defense", -state.foes[self.foe].defense), *favour)).modified(
            self.modifier
        )

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_stand(state.heroes[self.hero])
        yield from must_live(state, self.foe)
        if self.hero not in within_reach(book, state):
            yield f"kept back: {book.grounds[state.ground].name}"

    def run(self, now: Now) -> None:
        hero, foe = now.state.heroes[self.hero], now.state.foes[self.foe]
        blow = StatTest(
            occasion="melee",
            rule="F6",
            who=hero.name,
            against=foe.name,
            number=self.number(now.book, now.state),
            success=(Wound(self.foe, by=self.hero),),
            failure=(Fall(self.hero, foe.name),),
        )
        now.then(blow, EndRound())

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


def within_reach(book: Book, state: State) -> list[int]:
    """Who the ground lets into melee. It never bars everyone."""
    standing, ground = state.standing, book.grounds.get(state.ground)
    if ground is None:
        return list(state.order)
    if ground.only and (not ground.rounds or state.round <= ground.rounds):
        return standing[:1] if ground.only == "leader" else standing[-1:]
    return [hero for hero in standing if state.heroes[hero].calling != ground.bars] or standing


@frozen
class Escape(Step):
    def run(self, now: Now) -> None:
        state = now.state
        left = FledRoom(state.room, tuple((hero.rolled, hero.pool) for hero in state.heroes))
        others = (fled for fled in state.fled if fled.room != state.room)
        now.state = evolve(out_of_room(state), fled=(*others, left))
        now.tell(RoomFled())


@frozen
class Flee(Action):
    """F11: one hero tests Save for the party. A failure fells them and leaves the fight on."""

    hero: int
    modifier: int = 0

    def number(self, state: State) -> Number:
        return Number("Save", state.heroes[self.hero].save).modified(self.modifier)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_stand(state.heroes[self.hero])
        yield from must_be_fighting(state)

    def run(self, now: Now) -> None:
        state = now.state
        chaser = next((foe.name for foe in state.foes if foe.hp), "a stumble")
        now.then(
            StatTest(
                occasion="flee",
                rule="F11",
                who=state.heroes[self.hero].name,
                number=self.number(state),
                success=(Escape(),),
                failure=(Fall(self.hero, chaser),),
            )
        )

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label="Flee",
            variant=state.heroes[self.hero].name,
            stakes=(ESCAPE, FALLS),
            detail=f"{self.number(state)}. Back to the last fork; the foes recover.",
            shortcut="f",
            actor=hero_card(self.hero),
        )
