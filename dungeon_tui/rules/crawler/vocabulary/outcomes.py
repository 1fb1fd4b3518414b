"""What an effect's `then` can do. Nothing is done to a hero who is down or a foe that is gone, unless it says so."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from attrs import frozen

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.effects.vocabulary import DICE, NOBODY, NUMBER, SHIFT, Occasion
from dungeon_tui.rules.core.views import Stake
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.moments import VOCABULARY
from dungeon_tui.rules.crawler.state import Context, State
from dungeon_tui.rules.crawler.written.attack import HIT_STAKE, PlainAttack
from dungeon_tui.rules.crawler.written.harm import DAMAGE_STAKE, Harm, announce_any_win, heal, kill_stake, wound
from dungeon_tui.rules.crawler.written.light import put_out_torch
from dungeon_tui.rules.crawler.written.objections import must_be_healable
from dungeon_tui.rules.crawler.written.rounds import spend_action
from dungeon_tui.rules.crawler.written.rows import foes_in_reach
from dungeon_tui.rules.crawler.written.stat_checks import DiceCall, LoggedRoll, Sum
from dungeon_tui.rules.crawler.written.visits import regain, sap

Outcome = Callable[[Context, Occasion, Any], None]
RULE = "D7"
outcome = VOCABULARY.outcome


@frozen
class EffectRoll(LoggedRoll):
    dice: Dice
    at: Occasion
    then: Outcome

    def dice_call(self, book: Book, state: State) -> DiceCall:
        return DiceCall("effect-roll", RULE, self.dice, Sum(), self.at.source)

    def apply(self, context: Context, value: int) -> None:
        self.then(context, self.at, value)


def _rolled(then: Outcome) -> Outcome:
    """Let an outcome that takes a number take dice."""

    def roll(context: Context, at: Occasion, dice: Dice) -> None:
        if dice.count:
            context.enqueue(EffectRoll(dice, at, then))
        elif dice.bonus:
            then(context, at, dice.bonus)

    return roll


def _if_hero_stands(then: Outcome) -> Outcome:
    @wraps(then)
    def guarded(context: Context, at: Occasion, argument: Any) -> None:
        if at.hero in context.state.standing:
            then(context, at, argument)

    return guarded


def _if_foe_stands(then: Outcome) -> Outcome:
    @wraps(then)
    def guarded(context: Context, at: Occasion, argument: Any) -> None:
        if at.foe in context.state.living_foes:
            then(context, at, argument)

    return guarded


# What is done to foes.


def weakest_of(state: State, foes: list[int]) -> int:
    return min(foes, key=lambda foe: state.foes[foe].hp, default=NOBODY)


def weakest_in_front(state: State) -> int:
    """A back row steps up only when the action is over, so until then it stands in for an empty front row."""
    return weakest_of(state, state.foes_in("front") or state.living_foes)


def _wound_stakes(book: Book, state: State, at: Occasion) -> tuple[Stake, ...]:
    return (DAMAGE_STAKE,) if at.foe == NOBODY else (kill_stake(state, at.foe), DAMAGE_STAKE)


@outcome("wound-foe", "deals $N damage to the foe, whatever its armour", DICE, "foe", _wound_stakes)
@_if_foe_stands
@_rolled
def _wound_foe(context: Context, at: Occasion, damage: int) -> None:
    wound(context, Occasion(at.hero, at.foe), damage)


@outcome("burn-foe", "does the same with fire", DICE, "foe", _wound_stakes)
@_if_foe_stands
@_rolled
def _burn_foe(context: Context, at: Occasion, damage: int) -> None:
    wound(context, Occasion(at.hero, at.foe, facts=("fire",)), damage)


@outcome("wound-weakest", "deals $N damage to the foe with fewest HP in their front row", DICE, stakes=_wound_stakes)
def _wound_weakest(context: Context, at: Occasion, dice: Dice) -> None:
    _wound_foe(context, at._replace(foe=weakest_in_front(context.state)), dice)


@outcome("stun-foe", "takes away the foe's blow for this round", needs="foe")
@_if_foe_stands
def _stun_foe(context: Context, at: Occasion, _: str) -> None:
    foe = context.state.foes[at.foe]
    if not foe.acted:
        context.state = context.state.with_foe(at.foe, acted=True)
        context.emit(Noted("foe-stunned", RULE, foe.name))


@outcome("stun-foes", "takes away every foe's blow for this round")
def _stun_foes(context: Context, at: Occasion, _: str) -> None:
    context.state = context.state.with_foes(context.state.living_foes, acted=True)
    context.emit(Noted("foes-stunned", RULE))


@outcome("rout-foe", "makes the foe leave the fight", needs="foe")
@_if_foe_stands
def _rout_foe(context: Context, at: Occasion, _: str) -> None:
    context.state = context.state.with_foe(at.foe, hp=0, fled=True)
    context.emit(Noted("routed", "CA8", context.state.foes[at.foe].name))
    announce_any_win(context)


def _restore_foe(context: Context, index: int, amount: int, cue: str, by: int) -> None:
    foe = context.state.foes[index]
    if gained := min(amount, foe.full_hp - foe.hp):
        context.state = context.state.with_foe(index, hp=foe.hp + gained)
        context.emit(Noted(cue, "CA8", context.state.foes[by].name, foe.name, gained))


@outcome("heal-foe", "heals the foe by $N", NUMBER, "foe")
@_if_foe_stands
def _heal_foe(context: Context, at: Occasion, amount: int) -> None:
    _restore_foe(context, at.foe, amount, "foe-healed", by=at.foe)


@outcome("mend-foe", "has the foe heal the worst hurt of the others by $N", NUMBER, "foe")
@_if_foe_stands
def _mend_foe(context: Context, at: Occasion, amount: int) -> None:
    foes = context.state.foes
    if others := [other for other in context.state.living_foes if other != at.foe]:
        worst_hurt = max(others, key=lambda other: foes[other].full_hp - foes[other].hp)
        _restore_foe(context, worst_hurt, amount, "mended", by=at.foe)


@outcome("raise-foe", "has the foe raise one of the slain with $N HP, or rise if it is slain itself", NUMBER, "foe")
def _raise_foe(context: Context, at: Occasion, hp: int) -> None:
    slain = [index for index, foe in enumerate(context.state.foes) if not foe.hp and not foe.fled]
    if slain:
        raised = at.foe if at.foe in slain else slain[0]
        context.state = context.state.without_weak_spot(raised)
        _restore_foe(context, raised, hp, "foe-rose" if raised == at.foe else "raised", by=at.foe)


@outcome("toughen-foe", "adds $N to the foe's HP and to its full HP", NUMBER, "foe")
@_if_foe_stands
def _toughen_foe(context: Context, at: Occasion, hp: int) -> None:
    foe = context.state.foes[at.foe]
    context.state = context.state.with_foe(at.foe, hp=foe.hp + hp, full_hp=foe.full_hp + hp)


# What is done to heroes, and by them.


@outcome("harm-hero", "deals $N damage to the hero, whatever their armour", DICE, "hero")
@_if_hero_stands
@_rolled
def _harm_hero(context: Context, at: Occasion, damage: int) -> None:
    cause = at.source
    if at.foe != NOBODY:
        foe = context.state.foes[at.foe]
        cause = context.book.foes[foe.kind].name if foe.kind else foe.name
    context.enqueue(Harm(at.hero, damage, cause, pierces=True))


@outcome("heal-hero", "heals the hero by $N, even one who is down", DICE, "hero")
@_rolled
def _heal_hero(context: Context, at: Occasion, amount: int) -> None:
    if at.hero != NOBODY and not any(must_be_healable(context.state, at.hero)):
        heal(context, at.hero, amount, at.hero)


@outcome("sap-hero", "takes $N mana or adrenaline from the hero, even one who is down", NUMBER, "hero")
def _sap_hero(context: Context, at: Occasion, points: int) -> None:
    if at.hero != NOBODY:
        sap(context, at.hero, context.book.classes[context.state.heroes[at.hero].calling].power, points, "CA8")


@outcome("stun-hero", "takes away the hero's next turn", needs="hero")
@_if_hero_stands
def _stun_hero(context: Context, at: Occasion, _: str) -> None:
    if context.state.round:
        context.state = context.state.with_hero(at.hero, stunned_in=context.state.round + 1)


@outcome("shield-hero", "gives the hero Resistance for this round", needs="hero")
@_if_hero_stands
def _shield_hero(context: Context, at: Occasion, _: str) -> None:
    context.state = context.state.with_hero(at.hero, resisting=True)


@outcome("spend-action", "uses up the hero's action", needs="hero")
@_if_hero_stands
def _spend_action(context: Context, at: Occasion, _: str) -> None:
    context.state = spend_action(context.state, at.hero)


@outcome("regain-action", "gives the hero their action back", needs="hero")
@_if_hero_stands
def _regain_action(context: Context, at: Occasion, _: str) -> None:
    context.state = context.state.with_hero(at.hero, acted=False)


@outcome("regain-special", "lets the hero use another special this turn", needs="hero")
@_if_hero_stands
def _regain_special(context: Context, at: Occasion, _: str) -> None:
    context.state = context.state.with_hero(at.hero, used_special=False)


def free_attack(book: Book, state: State, at: Occasion) -> PlainAttack | None:
    """The attack that `strike` would make, if the hero can make one."""
    if at.hero not in state.standing:
        return None
    reach = foes_in_reach(state, state.heroes[at.hero].row)
    attack = PlainAttack(at.hero, at.foe if at.foe in reach else weakest_of(state, reach))
    return None if not reach or any(attack.own_objections(book, state)) else attack


@outcome(
    "strike",
    "has the hero attack the foe, or else the one in reach with fewest HP, using no action and no special",
    needs="hero",
    stakes=lambda book, state, at: (HIT_STAKE, DAMAGE_STAKE) if state.living_foes else (),
)
def _strike(context: Context, at: Occasion, _: str) -> None:
    if attack := free_attack(context.book, context.state, at):
        attack.swing(context)


# What the party gains. Nothing can be farmed, so it gains nothing in a room that it has run from before.


@outcome("gain-points", "gives the hero back $N mana or adrenaline", NUMBER, "hero")
@_if_hero_stands
def _gain_points(context: Context, at: Occasion, points: int) -> None:
    if not context.state.visit.again:
        regain(context, at.hero, context.book.classes[context.state.heroes[at.hero].calling].power, points, RULE)


def _gain_supply(supply: str, context: Context, at: Occasion, amount: int) -> None:
    held = getattr(context.state, supply)
    change = max(amount, -held)
    if change < 0 or (change and not context.state.visit.again):
        changes: dict[str, Any] = {supply: held + change}
        context.state = context.state.with_changes(**changes)
        context.emit(Noted(f"{supply}-changed", RULE, whom=f"{change:+}"))


outcome("gain-gold", "adds $N to the party's gold", SHIFT)(partial(_gain_supply, "gold"))
outcome("gain-potions", "adds $N to the party's potions", SHIFT)(partial(_gain_supply, "potions"))


@outcome("light-torch", "lights a new torch")
def _light_torch(context: Context, at: Occasion, _: str) -> None:
    if not context.state.visit.again:
        context.state = context.state.with_changes(torches=(*context.state.torches, context.book.dark.torch_rooms))
        context.emit(Noted("torch-lit", RULE))


@outcome("douse-torch", "puts out the torch that is nearest its end")
def _douse_torch(context: Context, at: Occasion, _: str) -> None:
    put_out_torch(context, "doused", "CA5" if at.foe == NOBODY else "CA8")


# Changes to a number.


@VOCABULARY.number_change("add-per-kin", "adds $N for each other foe of the foe's kind", SHIFT, "number foe")
def _add_per_kin(book: Book, state: State, at: Occasion, each: int, number: int) -> int:
    kind = state.foes[at.foe].kind
    return number + each * len(
        [other for other in state.living_foes if other != at.foe and state.foes[other].kind == kind]
    )


@VOCABULARY.number_change("spare-half", "lowers damage so that the foe keeps half its HP", needs="number foe")
def _spare_half(book: Book, state: State, at: Occasion, _: str, damage: int) -> int:
    foe = state.foes[at.foe]
    return min(damage, max(foe.hp - (foe.full_hp + 1) // 2, 0))
