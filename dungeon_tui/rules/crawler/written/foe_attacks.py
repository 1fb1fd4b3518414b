"""C8, C9: the foes' turns and their blows."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.foe_traits import heroes_struck, leader_bonus
from dungeon_tui.rules.crawler.state import Action, Context, State, Step
from dungeon_tui.rules.crawler.written.gear import hit_dc
from dungeon_tui.rules.crawler.written.harm import Harm, fall_stake
from dungeon_tui.rules.crawler.written.objections import must_be_alive, must_stand
from dungeon_tui.rules.crawler.written.rows import heroes_in_reach
from dungeon_tui.rules.crawler.written.stat_checks import Check, DiceCall, LoggedRoll, Shifts, Sum, Thrown


@frozen(kw_only=True)
class StrikeRoll(LoggedRoll):
    """C9: a monster or a hazard hits on the hero's Dexterity or more."""

    what: str
    rule: str
    who: str
    cause: str  # what the report blames if this finishes the party
    hero: int
    to_hit: Shifts
    damage: Dice
    to_damage: Shifts = ()
    pierces: bool = False
    blow: Occasion | None = None  # A hazard has none.

    def dice_call(self, book: Book, state: State) -> DiceCall:
        hero = state.heroes[self.hero]
        check = Check(self.to_hit, against=hit_dc(book, state, hero))
        return DiceCall(self.what, self.rule, book.basics.roll, check, self.who, hero.name)

    def apply(self, context: Context, value: int) -> None:
        if self.blow:
            moments.FOE_TO_HIT.apply(context, 0, self.blow)
        if not value:
            if self.blow:
                moments.FOE_MISSES.happen(context, self.blow)
            return
        if context.state.heroes[self.hero].persevering:
            context.enqueue(Harm(self.hero, 0, self.cause))  # C13: no damage is rolled against them.
        else:
            context.enqueue(StrikeDamage(self))


@frozen
class StrikeDamage(LoggedRoll):
    strike: StrikeRoll

    def dice_call(self, book: Book, state: State) -> DiceCall:
        return DiceCall("damage", self.strike.rule, self.strike.damage, Sum(self.strike.to_damage), self.strike.who)

    def apply(self, context: Context, value: int) -> None:
        strike = self.strike
        if strike.blow:
            moments.FOE_DAMAGE.apply(context, 0, strike.blow)
        context.enqueue(Harm(strike.hero, value, strike.cause, strike.pierces, strike.blow))


def fog_shift(book: Book, state: State) -> int:
    """C19: what Fog Cloud does to every foe's roll to hit."""
    return book.spell(state.visit.fog_spell).amount if state.visit.fog else 0


@frozen
class FoeAttack(Action):
    foe: int
    hero: int
    modifier: int = 0

    def strike(self, book: Book, state: State) -> StrikeRoll:
        foe = state.foes[self.foe]
        blow = Occasion(self.hero, self.foe, facts=("melee",) if foe.row == "front" else ())
        return StrikeRoll(
            what="blow",
            rule="C9",
            who=foe.name,
            cause=book.foes[foe.kind].name if foe.kind else foe.name,
            hero=self.hero,
            to_hit=(
                ("", foe.hit),
                ("fog", fog_shift(book, state)),
                ("fury", state.visit.fury),
                ("led", leader_bonus(state, self.foe)),
                *moments.FOE_TO_HIT.changes(book, state, 0, blow),
                ("", self.modifier),
            ),
            damage=foe.damage,
            to_damage=(
                ("fury", state.visit.fury),
                ("difficulty", state.visit.edge),
                *moments.FOE_DAMAGE.changes(book, state, 0, blow),
            ),
            pierces=foe.knacks.pierces,
            blow=blow,
        )

    def objections(self, book: Book, state: State) -> Iterator[str]:
        foe, hero = state.foes[self.foe], state.heroes[self.hero]
        yield from must_be_alive(state, self.foe)
        if foe.acted:
            yield f"{foe.name} has acted this round"
        if foe.turned:
            yield f"{foe.name} is turned"
        yield from must_stand(hero)
        if self.hero not in heroes_in_reach(state, foe.row):
            yield f"{hero.name} is out of reach"

    def run(self, context: Context) -> None:
        state = context.state
        for hero in heroes_struck(state, self.foe, self.hero):
            attack = self if hero == self.hero else evolve(self, hero=hero)
            context.enqueue(attack.strike(context.book, state))
        context.state = state.with_foe(self.foe, acted=True)

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(
            label=state.foes[self.foe].name,
            variant=state.heroes[self.hero].name,
            stakes=(Stake("hit", Thrown, {"what": "blow", "value": True}, bad=True), fall_stake(state, self.hero)),
            actor=foe_card(self.foe),
            target=hero_card(self.hero),
        )


def foe_target(state: State, index: int) -> int | None:
    """A foe strikes the hero that it has marked, or else the first that it can reach."""
    foe = state.foes[index]
    reach = heroes_in_reach(state, foe.row)
    if not reach or foe.turned:
        return None
    return foe.mark if foe.mark in reach else reach[0]


def next_attack(state: State, index: int) -> FoeAttack | None:
    hero = foe_target(state, index)
    return None if hero is None else FoeAttack(index, hero)


def foes_yet_to_act(state: State) -> list[int]:
    return [foe for foe in state.living_foes if not state.foes[foe].acted] if state.standing else []


class NextFoeActs(Step):
    """C8: one foe takes its turn. The caller settles the state before the next, as a blow can change the rows."""

    def run(self, context: Context) -> None:
        waiting = foes_yet_to_act(context.state)
        if not waiting:
            return
        foe = waiting[0]
        if attack := next_attack(context.state, foe):
            context.enqueue(attack)
        else:
            context.state = context.state.with_foe(foe, acted=True)
            context.emit(Noted("cowered", "C15", context.state.foes[foe].name))
