"""What the sensible bot thinks each move in a fight is worth."""

from collections.abc import Callable, Sequence
from functools import cache, singledispatch

from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.crawler import aid_spells as aid
from dungeon_tui.rules.crawler.attack import Aim, Attack, Reload, Smite
from dungeon_tui.rules.crawler.battle_spells import Blast, BurningHands, DivineSmite, FireBall, TrollTheDead
from dungeon_tui.rules.crawler.foes import blows_coming
from dungeon_tui.rules.crawler.gear import in_hand, usable
from dungeon_tui.rules.crawler.harm import Potion
from dungeon_tui.rules.crawler.jobs import each
from dungeon_tui.rules.crawler.magic_missile import Extra, MagicMissile
from dungeon_tui.rules.crawler.passage import Flee, gets_away
from dungeon_tui.rules.crawler.powers import Feat
from dungeon_tui.rules.crawler.reckoning import FALL, USUAL_DC, Reckoning, mean, outcome, reaches
from dungeon_tui.rules.crawler.specials import ActionSurge, Persevere, SecondWind, WeakSpot
from dungeon_tui.rules.crawler.state import Action, Hero
from dungeon_tui.rules.crawler.turns import Swap, foes_in_reach

FREE = 100  # what costs no action is done before what does
HOPELESS = 4  # the peril at which running is worth the risk of being caught
NOT_WORTH_IT = 1.6  # the same, when running is sure to work
A_TURN = 9  # what a hero who is got up again is worth in each round
OWN_ROW = 2  # what a hero's usual row is worth to them in a turn, for the better weapon
GOING_FORWARD = 12  # the least that Burning Hands must bring for a caster to leave the back row
LAST_POTION = 3  # what is lost by having one fewer in the next fight


def best(fight: Reckoning, actions: Sequence[Action]) -> Action | None:
    """The legal move that is worth most, if any is worth anything."""
    gains = [worth(fight, action) for action in actions]
    while (most := max(gains)) > 0:
        at = gains.index(most)
        if not actions[at].objection(fight.book, fight.state):
            return actions[at]
        gains[at] = 0
    return None


def worth(fight: Reckoning, action: Action) -> float:
    case = _case_for(type(action))
    if not isinstance(action, Feat):
        return case(action, fight)
    hero, cost = fight.state.heroes[action.hero], action.cost(fight.book, fight.state)
    if cost > getattr(hero, action.pool) or (gain := case(action, fight)) <= 0:
        return 0
    net = gain - fight.price(hero, action.pool, cost)
    return net + FREE if net > 0 and action.pool == "adrenaline" else net


@singledispatch
def _gain(action: Action, fight: Reckoning) -> float:
    """What it brings, before the price of any mana or adrenaline."""
    return 0


# There are hundreds of options to weigh in a crawl, so each goes straight to its own case.
_case_for: Callable[[type], Callable[..., float]] = cache(_gain.dispatch)


def _best_swing(fight: Reckoning, hero: int, more: int = 0) -> float:
    return max([fight.swing(hero, foe, more=more) for foe in foes_in_reach(fight.state, fight.state.heroes[hero].row)])


@_gain.register
def _attack(attack: Attack, fight: Reckoning) -> float:
    return max(fight.swing(attack.hero, attack.foe, attack.weapon), 0.01)


@_gain.register
def _reload(reload: Reload, fight: Reckoning) -> float:
    return _best_swing(fight, reload.hero) / 2 * (fight.rounds > 1)


def _mending(fight: Reckoning, index: int, amount: float) -> float:
    """The turns that healing wins back, or the fall that it puts off."""
    if not fight.state.heroes[index].standing:
        return A_TURN * min(fight.rounds, 2.5) * min(amount / 5, 1)
    harm = fight.coming(index)
    return harm and max(harm - fight.harm(index, healed=round(amount)), 0)


@_gain.register
def _potion(potion: Potion, fight: Reckoning) -> float:
    hero, amount = fight.state.heroes[potion.target], mean(fight.book.basics.potion)
    healed = min(amount, hero.full_hp - hero.hp)
    return _mending(fight, potion.target, healed) + (healed / 2 if fight.at_boss else healed - amount - LAST_POTION)


@_gain.register
def _healing(spell: aid.Healing, fight: Reckoning) -> float:
    hero = fight.state.heroes[spell.target]
    amount = min(mean(spell.written(fight.book).dice), hero.full_hp - hero.hp)
    return _mending(fight, spell.target, amount) + amount * 0.7


@_gain.register
def _second_wind(special: SecondWind, fight: Reckoning) -> float:
    amount = mean(special.written(fight.book).dice)
    return _mending(fight, special.hero, amount) + amount * 0.7


@cache_last_call
def _fan(fight: Reckoning, index: int) -> float:
    """How much better than their other spells it would be for this hero to go forward for Burning Hands."""
    if (fire := worth(fight, each(BurningHands, index, None)[0])) <= GOING_FORWARD:
        return 0
    missiles = each(MagicMissile, index, *[(foe,) for foe in fight.state.living_foes])
    return max(fire - max([worth(fight, other) for other in (*each(FireBall, index, "back"), *missiles)]), 0)


@_gain.register
def _swap(swap: Swap, fight: Reckoning) -> float:
    """It is the same sum either way round, so that no swap is ever worth undoing at once."""
    state, fanners = fight.state, fight.book.spells["burning-hands"].classes
    front, back = (swap.hero, swap.other) if state.heroes[swap.hero].row == "front" else (swap.other, swap.hero)
    leaves, takes = state.heroes[front], state.heroes[back]
    if leaves.calling in fanners and not leaves.acted and _fan(fight, front):
        return 0
    # One who has yet to act can change places again before any blow falls.
    if takes.calling in fanners and not takes.acted and not leaves.acted and (fan := _fan(fight, back)):
        return FREE + fan
    gain = _longing(leaves) + _longing(takes)
    if gain <= 0 and takes.hp <= leaves.hp:
        return 0
    if facing := [
        foe for foe in state.foes_in("front") if state.foes[foe].mark == front and not state.foes[foe].turned
    ]:
        gain += fight.harm(front, facing) - fight.harm(back, facing)
    return FREE + gain if gain > 0.5 else 0


def _longing(hero: Hero) -> float:
    """What changing rows is worth to a hero whose best weapon is for their usual one."""
    return (hero.has_turn + 0.5) * OWN_ROW * (1 if hero.row != (hero.post or hero.row) else -1)


def _should_run(fight: Reckoning, *, sure: bool) -> bool:
    return fight.way_round and fight.peril > (NOT_WORTH_IT if sure else HOPELESS)


@_gain.register
def _flee(flee: Flee, fight: Reckoning) -> float:
    return 3 * FREE * (fight.peril > NOT_WORTH_IT and _should_run(fight, sure=gets_away(fight.state)))


@_gain.register
def _hold_portal(spell: aid.HoldPortal, fight: Reckoning) -> float:
    state = fight.state
    if spell.door == "behind":
        return 4 * FREE * (_should_run(fight, sure=False) and not gets_away(state))
    rounds_left = fight.book.fights.reinforcements_round - state.round
    if rounds_left > 1 or fight.rounds < rounds_left:
        return 0
    return sum([foe.hp + mean(foe.damage) for foe in state.visit.coming])


def _smite_in_hand(fight: Reckoning, index: int) -> int:
    """What the hero could add to a hit this turn."""
    hero, smite = fight.state.heroes[index], fight.book.specials["smite"]
    return smite.amount * (hero.calling in smite.classes and hero.adrenaline >= smite.cost and not hero.used_special)


@_gain.register
def _surge(special: ActionSurge, fight: Reckoning) -> float:
    """It is the turn's one special, so it forgoes Smite. That matters if there is adrenaline to spare for one."""
    hero = fight.state.heroes[special.hero]
    if hero.used_special or hero.vampiric or fight.rounds < 0.4:
        return 0
    second = _best_swing(fight, special.hero)
    if (smite := _smite_in_hand(fight, special.hero)) and hero.adrenaline > fight.rounds * 0.7:
        return (
            second if 2 * second > _best_swing(fight, special.hero, smite) - fight.price(hero, "adrenaline", 1) else 0
        )
    return second


@_gain.register
def _weak_spot(special: WeakSpot, fight: Reckoning) -> float:
    foe = fight.state.foes[special.foe]
    if foe.armour < 3 or special.foe not in foes_in_reach(fight.state, fight.state.heroes[special.hero].row):
        return 0
    gain = fight.swing(special.hero, special.foe, more=foe.armour) - fight.swing(special.hero, special.foe)
    return gain * min(foe.hp / 7, 4)


@_gain.register
def _persevere(special: Persevere, fight: Reckoning) -> float:
    return fight.coming(special.hero) * 0.85


@_gain.register
def _smite(special: Smite, fight: Reckoning) -> float:
    blow, amount = special.blow, special.written(fight.book).amount
    more = fight.landed(blow.hero, blow.foe, blow.weapon, amount) - fight.landed(blow.hero, blow.foe, blow.weapon)
    return more + amount * blow.drains


@_gain.register
def _aim(special: Aim, fight: Reckoning) -> float:
    return fight.landed(special.hero, special.blow.foe, special.blow.weapon)


@_gain.register
def _divine_smite(spell: DivineSmite, fight: Reckoning) -> float:
    return fight.swing(spell.hero, spell.foe, spell.weapon, int(mean(spell.written(fight.book).dice)))


def _volley(fight: Reckoning, spell: MagicMissile, missiles: float) -> float:
    dice, gain = spell.written(fight.book).dice, 0.0
    for index in spell.order(fight.state):
        foe = fight.state.foes[index]
        apiece = outcome(dice, -foe.against_spells, 99)[0]
        needed = foe.hp / apiece + 0.4 if apiece else 99
        gain += fight.dealt(index, min(missiles * apiece, foe.hp), min(max((missiles - needed) / 2 + 0.7, 0), 1))
        if (missiles := missiles - needed) <= 0:
            break
    return gain


@_gain.register
def _missiles(spell: MagicMissile, fight: Reckoning) -> float:
    return _volley(fight, spell, mean(spell.written(fight.book).count))


@_gain.register
def _extra(extra: Extra, fight: Reckoning) -> float:
    """Mana that would pay for a whole new casting next round is better kept for that."""
    if extra.missiles > 4:
        return 0
    volley, book = extra.volley, fight.book
    hero, cost = fight.state.heroes[volley.spell.hero], extra.cost(book)
    gain = _volley(fight, volley.spell, volley.missiles + extra.missiles) - _volley(
        fight, volley.spell, volley.missiles
    )
    casting = volley.spell.cost(book, fight.state) or 1
    wanted = int(fight.rounds)
    forgone = min(hero.mana // casting, wanted) - min((hero.mana - cost) // casting, wanted)
    return gain - fight.price(hero, "mana", cost) - forgone * 15


@_gain.register
def _blast(spell: Blast, fight: Reckoning) -> float:
    state, book, dice = fight.state, fight.book, spell.written(fight.book).dice
    gain = 0.0
    for index in spell.foes(state):
        foe = state.foes[index]
        gain += fight.blasted(index, dice) + (0 if foe.scorched else foe.knacks.regrows * (fight.rounds - 1))
    allies = spell.allies(state)
    none_left = float(len(allies) == len(state.standing))
    for hero in [state.heroes[ally] for ally in allies]:
        lost, falls = (0, 0) if hero.persevering else outcome(dice, 0, hero.hp, book.armours[hero.armour].soak)
        gain -= 1.5 * (lost + FALL * falls)
        none_left *= falls
    return gain if none_left < 0.7 else 0


@_gain.register
def _troll(spell: TrollTheDead, fight: Reckoning) -> float:
    dice = spell.written(fight.book).dice
    return sum([fight.blasted(foe, dice) for foe in spell.foes(fight.state)])


@_gain.register
def _resistance(spell: aid.Resistance, fight: Reckoning) -> float:
    return fight.coming(spell.target) * 0.35


@_gain.register
def _turn_undead(spell: aid.TurnUndead, fight: Reckoning) -> float:
    turned, spared = spell.foes(fight.state), 0.0
    for hero, foes in blows_coming(fight.state).items():
        spared += fight.coming(hero) - fight.harm(hero, [foe for foe in foes if foe not in turned])
    return spared


@_gain.register
def _fog(spell: aid.FogCloud, fight: Reckoning) -> float:
    state = fight.state
    lasts = fight.rounds / 2 if state.house.fog == "room" else 1
    shift, spared = spell.written(fight.book).amount, 0.0
    for index, menace in fight.menace.items():
        needs = USUAL_DC - state.foes[index].hit
        spared += menace * (1 - reaches(needs - shift) / (reaches(needs) or 1))
    return spared * lasts


@_gain.register
def _guide(spell: aid.Guide, fight: Reckoning) -> float:
    state, book, gain = fight.state, fight.book, 0.0
    foe = state.foes_in("front")[0]
    if state.foes[foe].dexterity < 8 and len(state.lights) > 1:
        return 0
    for index in state.standing:
        if index != spell.hero and (hero := state.heroes[index]).has_turn:
            weapon = in_hand(book, hero)
            surer = fight.chance(index, foe, weapon, spell.written(book).amount) - fight.chance(index, foe, weapon)
            gain += surer * fight.landed(index, foe, weapon, _smite_in_hand(fight, index) or 3)
    return gain


@_gain.register
def _light(spell: aid.Light, fight: Reckoning) -> float:
    return 3 * min(fight.rounds, 3) * (len(fight.state.lights) < 2)


@_gain.register
def _vampirism(spell: aid.Vampirism, fight: Reckoning) -> float:
    state, book, hero = fight.state, fight.book, fight.state.heroes[spell.target]
    if spell.target == spell.hero or not hero.has_turn or not usable(book, hero):
        return 0
    weapon, foe = in_hand(book, hero), state.foes_in("front")[0]
    more = (
        book.basics.modifier(hero.strength)
        + (_smite_in_hand(fight, spell.target) or min(hero.mana, 1) * 4)
        - state.foes[foe].armour
    )
    healed = min(outcome(book.weapons[weapon].damage, more, state.foes[foe].hp)[0], hero.full_hp - hero.hp)
    return fight.chance(spell.target, foe, weapon) * (healed * 1.5 + _mending(fight, spell.target, healed))
