"""What the bot thinks each action in a fight is worth, in hit points. One with no function here is never chosen."""

from collections.abc import Callable, Sequence
from functools import cache, singledispatch

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.relics import UseRelic, relic_uses
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.bot.evaluation import (
    ANY_HP,
    FALL_COST,
    USUAL_DC,
    FightEstimate,
)
from dungeon_tui.rules.crawler.crawl.averages import chance_to_roll, hit_outcome, mean
from dungeon_tui.rules.crawler.crawl.encounters import blows_coming
from dungeon_tui.rules.crawler.crawl.relevant_options import make_actions
from dungeon_tui.rules.crawler.state import Action, Hero, State
from dungeon_tui.rules.crawler.written.attack import Aim, Attack, Reload, Smite
from dungeon_tui.rules.crawler.written.fleeing import Flee, escape_is_sure
from dungeon_tui.rules.crawler.written.gear import usable_weapons, weapon_in_hand
from dungeon_tui.rules.crawler.written.harm import Potion
from dungeon_tui.rules.crawler.written.powers import Special, UsePower
from dungeon_tui.rules.crawler.written.rows import Swap, foes_in_reach
from dungeon_tui.rules.crawler.written.specials import ActionSurge, Persevere, SecondWind, WeakSpot
from dungeon_tui.rules.crawler.written.spells import aid
from dungeon_tui.rules.crawler.written.spells.damage import (
    Blast,
    BurningHands,
    DivineSmite,
    FireBall,
    TrollTheDead,
    spell_occasion,
)
from dungeon_tui.rules.crawler.written.spells.magic_missile import Extra, MagicMissile

FREE_ACTION = 100  # added to whatever costs no action, so that it is done first
HOPELESS_PERIL = 4  # the peril at which fleeing is worth the risk of being caught
HIGH_PERIL = 1.6  # the peril at which it is worth fleeing, if that is sure to work
TURN_VALUE = 9  # what a revived hero is worth in each round
OWN_ROW_VALUE = 2  # what a hero's usual row is worth to them in a turn, for the better weapon
LEAST_TO_GO_FORWARD = 12  # what Burning Hands must bring for a caster to leave the back row
LAST_USE_PRICE = 45  # what it costs to spend, before the boss, a use of a relic that will not come back
BLOOD_PRICE = 2.5  # what it costs to pay for a point in HP
SPARE_POTION_VALUE = 3  # what is lost by having one fewer in the next fight


def best_action(fight: FightEstimate, actions: Sequence[Action]) -> Action | None:
    """The legal action that scores most, if any scores above 0. Objections are slow, so only the best are asked."""
    scores = [score_action(fight, action) for action in actions]
    while (best_score := max(scores)) > 0:
        index = scores.index(best_score)
        if not actions[index].objection(fight.book, fight.state):
            return actions[index]
        scores[index] = 0
    return None


def score_action(fight: FightEstimate, action: Action) -> float:
    """What the action brings, less the price of its mana or adrenaline."""
    score_effect = _scorer_for(type(action))
    if not isinstance(action, UsePower):
        return score_effect(action, fight)
    hero = fight.state.heroes[action.hero]
    is_bent = moments.COST.name in fight.heeded
    cost = action.cost(fight.book, fight.state) if is_bent else action.written_cost(fight.book, fight.state)
    hp_cost = 0
    if cost > getattr(hero, action.pool):
        hp_cost = action.hp_cost(fight.book, fight.state) if moments.PAY_IN_BLOOD.name in fight.heeded else 0
        if not hp_cost:
            return 0
    gain = score_effect(action, fight)
    if gain <= 0:
        return 0
    net = gain - fight.price(hero, action.pool, cost - hp_cost) - BLOOD_PRICE * hp_cost
    is_free = isinstance(action, Special)
    if action.moment.name in fight.heeded:
        if fight.sets_off(action.moment, action.occasion, "regain-action"):
            is_free = True
        else:
            net += fight.score_moment(action.moment, action.occasion)
    return net + FREE_ACTION if net > 0 and is_free else net


@singledispatch
def _score_effect(action: Action, fight: FightEstimate) -> float:
    """What the action brings, whatever it costs. Each function below registers itself for one class of action."""
    return 0


# A crawl has hundreds of options to score, and this is quicker than calling `_score_effect` itself.
_scorer_for: Callable[[type], Callable[..., float]] = cache(_score_effect.dispatch)


# Attacks and specials.


def _score_best_attack(fight: FightEstimate, hero: int, extra_damage: int = 0) -> float:
    foes = foes_in_reach(fight.state, fight.state.heroes[hero].row)
    return max([fight.score_attack(hero, foe, extra_damage=extra_damage) for foe in foes])


def _smite_damage_available(fight: FightEstimate, index: int) -> int:
    """What the hero could add to a hit this turn."""
    hero = fight.state.heroes[index]
    smite = fight.book.specials["smite"]
    can_smite = hero.calling in smite.classes and hero.adrenaline >= smite.cost and not hero.used_special
    return smite.amount if can_smite else 0


@_score_effect.register
def _score_attack(attack: Attack, fight: FightEstimate) -> float:
    """Even a poor attack is better than waiting."""
    return max(fight.score_attack(attack.hero, attack.foe, attack.weapon), 0.01)


@_score_effect.register
def _score_reload(reload: Reload, fight: FightEstimate) -> float:
    return _score_best_attack(fight, reload.hero) / 2 if fight.rounds > 1 else 0


@_score_effect.register
def _score_action_surge(special: ActionSurge, fight: FightEstimate) -> float:
    """It is the turn's one special, so it forgoes Smite. That matters if there is adrenaline to spare for one."""
    hero = fight.state.heroes[special.hero]
    if hero.used_special or hero.surge or hero.vampiric or fight.rounds < 0.4:
        return 0
    attack = _score_best_attack(fight, special.hero)
    if moments.WORDS.used_on_foe.name in fight.heeded:
        uses = relic_uses(moments.WORDS, fight.book, fight.state, [special.hero])
        if any(
            2 * attack < _score_relic_use(use, fight) < FREE_ACTION and not use.objection(fight.book, fight.state)
            for use in uses
        ):
            return 0
    smite = _smite_damage_available(fight, special.hero)
    forgoes_smite = smite and not fight.sets_off(special.moment, special.occasion, "regain-special")
    if forgoes_smite and hero.adrenaline > fight.rounds * 0.7:
        with_smite = _score_best_attack(fight, special.hero, smite) - fight.price(hero, "adrenaline", 1)
        if with_smite >= 2 * attack:
            return 0
    return attack


@_score_effect.register
def _score_weak_spot(special: WeakSpot, fight: FightEstimate) -> float:
    foe = fight.state.foes[special.foe]
    if foe.armour < 3 or special.foe not in foes_in_reach(fight.state, fight.state.heroes[special.hero].row):
        return 0
    without_armour = fight.score_attack(special.hero, special.foe, extra_damage=foe.armour)
    attacks_to_come = min(foe.hp / 7, 4)
    return (without_armour - fight.score_attack(special.hero, special.foe)) * attacks_to_come


@_score_effect.register
def _score_persevere(special: Persevere, fight: FightEstimate) -> float:
    return fight.harm_coming(special.hero) * 0.85


@_score_effect.register
def _score_smite(special: Smite, fight: FightEstimate) -> float:
    blow = special.blow
    amount = special.power(fight.book).amount
    gain = fight.score_hit(blow.hero, blow.foe, blow.weapon, amount) - fight.score_hit(blow.hero, blow.foe, blow.weapon)
    return gain + amount if blow.drains else gain


@_score_effect.register
def _score_aim(special: Aim, fight: FightEstimate) -> float:
    return fight.score_hit(special.hero, special.blow.foe, special.blow.weapon)


# Healing.


def _score_rescue(fight: FightEstimate, hero: int, amount: float) -> float:
    """What healing brings besides the HP: the turns that it wins back, or the fall that it puts off."""
    set_off = fight.score_moment(moments.HERO_HEALED, Occasion(hero, ally=hero, amount=round(amount)))
    if not fight.state.heroes[hero].standing:
        return set_off + TURN_VALUE * min(fight.rounds, 2.5) * min(amount / 5, 1)
    harm = fight.harm_coming(hero)
    if not harm:
        return set_off
    return set_off + max(harm - fight.harm_from(hero, blows_coming(fight.state)[hero], healed=round(amount)), 0)


@_score_effect.register
def _score_potion(potion: Potion, fight: FightEstimate) -> float:
    hero = fight.state.heroes[potion.target]
    amount = mean(fight.book.basics.potion)
    healed = min(amount, hero.full_hp - hero.hp)
    rescue = _score_rescue(fight, potion.target, healed)
    wasted = amount - healed
    score = rescue + healed / 2 if fight.at_boss else rescue - (wasted + SPARE_POTION_VALUE)
    is_free = fight.sets_off(moments.POTION_USED, Occasion(potion.hero, ally=potion.target), "regain-action")
    return score + FREE_ACTION if is_free and score > 0 and wasted < 3 else score


@_score_effect.register
def _score_healing(spell: aid.Healing, fight: FightEstimate) -> float:
    hero = fight.state.heroes[spell.target]
    amount = min(mean(spell.power(fight.book).dice), hero.full_hp - hero.hp)
    return _score_rescue(fight, spell.target, amount) + amount * 0.7


@_score_effect.register
def _score_second_wind(special: SecondWind, fight: FightEstimate) -> float:
    amount = mean(special.power(fight.book).dice)
    return _score_rescue(fight, special.hero, amount) + amount * 0.7


# Changing rows, and fleeing.


@cache_last_call
def _score_going_forward(fight: FightEstimate, hero: int) -> float:
    """How much better Burning Hands would be for this hero than the spells that they can cast from the back."""
    burning_hands = score_action(fight, *make_actions(BurningHands, hero, None))
    if burning_hands <= LEAST_TO_GO_FORWARD:
        return 0
    targets = [(foe,) for foe in fight.state.living_foes]
    others = make_actions(FireBall, hero, "back") + make_actions(MagicMissile, hero, *targets)
    return max(burning_hands - max([score_action(fight, spell) for spell in others]), 0)


def _score_other_row(hero: Hero) -> float:
    """What changing rows is worth to a hero whose best weapon is for their usual one."""
    value = (1.5 if hero.has_turn else 0.5) * OWN_ROW_VALUE
    in_usual_row = hero.post in (None, hero.row)
    return -value if in_usual_row else value


@_score_effect.register
def _score_swap(swap: Swap, fight: FightEstimate) -> float:
    """Swapping back would score the opposite, so the bot never swaps to and fro."""
    state = fight.state
    front, back = swap.front_and_back(state)
    front_hero, back_hero = state.heroes[front], state.heroes[back]
    casters = fight.book.spells["burning-hands"].classes
    if not front_hero.acted:
        if front_hero.calling in casters and _score_going_forward(fight, front):
            return 0
        # The front hero has yet to act, so they can take their place back before any blow falls on the caster.
        if back_hero.calling in casters and not back_hero.acted and (gain := _score_going_forward(fight, back)):
            return FREE_ACTION + gain
    gain = _score_other_row(front_hero) + _score_other_row(back_hero)
    set_off = _score_what_a_swap_sets_off(fight, front, back)
    if gain <= 0 and back_hero.hp <= front_hero.hp and not set_off:
        return 0
    attackers = [foe for foe in state.foes_in("front") if state.foes[foe].mark == front and not state.foes[foe].turned]
    if attackers:
        gain += fight.harm_from(front, attackers) - fight.harm_from(back, attackers)
    return FREE_ACTION + gain + set_off if gain + set_off > 0.5 else 0


def _score_what_a_swap_sets_off(fight: FightEstimate, front: int, back: int) -> float:
    """Only an effect with few uses counts, or the bot would swap for ever."""
    if moments.ROWS_SWAPPED.name not in fight.heeded:
        return 0
    ready = moments.ROWS_SWAPPED.ready(fight.book, fight.state, Occasion(back, ally=front))
    limited = [(listener, at) for listener, at in ready if listener.effect.uses]
    if not limited:
        return 0
    after = fight.in_state(Swap(front, back).swapped(fight.state))
    return sum([after.score_effect(listener, at) for listener, at in limited])


@_score_effect.register(UseRelic)
def _score_relic_use(use: UseRelic[Book, State], fight: FightEstimate) -> float:
    effect = use.listener.effect
    score = fight.score_effect(use.listener, use.occasion)
    if effect.per == "crawl":
        score -= LAST_USE_PRICE / 3 if fight.at_boss else LAST_USE_PRICE
    takes_the_action = any(phrase.word == "spend-action" for phrase in effect.outcomes)
    return score if takes_the_action or score <= 0 else score + FREE_ACTION


@_score_effect.register
def _score_flee(flee: Flee, fight: FightEstimate) -> float:
    if not fight.way_round or fight.peril <= HIGH_PERIL:
        return 0
    return 3 * FREE_ACTION if fight.peril > HOPELESS_PERIL or escape_is_sure(fight.state) else 0


@_score_effect.register
def _score_hold_portal(spell: aid.HoldPortal, fight: FightEstimate) -> float:
    state = fight.state
    if spell.door == "behind":
        will_flee = fight.way_round and fight.peril > HOPELESS_PERIL
        # This beats fleeing, so that the door is sealed first.
        return 4 * FREE_ACTION if will_flee and not escape_is_sure(state) else 0
    rounds_until_arrival = fight.book.fights.reinforcements_round - state.round
    if rounds_until_arrival > 1 or fight.rounds < rounds_until_arrival:
        return 0
    return sum([foe.hp + mean(foe.damage) for foe in state.visit.coming])


# Spells that do damage.


@_score_effect.register
def _score_divine_smite(spell: DivineSmite, fight: FightEstimate) -> float:
    return fight.score_attack(spell.hero, spell.foe, spell.weapon, int(mean(spell.power(fight.book).dice)))


def _score_volley(fight: FightEstimate, spell: MagicMissile, missiles: float) -> float:
    dice = spell.power(fight.book).dice
    gain = 0.0
    for index in spell.foes(fight.state):
        foe = fight.state.foes[index]
        at = spell_occasion(spell, index)
        damage_each, _ = hit_outcome(dice, -fight.armour(at, foe.armour), ANY_HP)
        needed = foe.hp / damage_each + 0.4 if damage_each else ANY_HP
        kill_chance = min(max((missiles - needed) / 2 + 0.7, 0), 1)
        gain += fight.score_damage(at, min(missiles * damage_each, foe.hp), kill_chance)
        missiles -= needed
        if missiles <= 0:
            break
    return gain


@_score_effect.register
def _score_magic_missile(spell: MagicMissile, fight: FightEstimate) -> float:
    return _score_volley(fight, spell, mean(spell.power(fight.book).count))


@_score_effect.register
def _score_extra_missiles(extra: Extra, fight: FightEstimate) -> float:
    """Mana that would pay for a whole new casting in a later round is better kept for that."""
    if extra.missiles > 4:
        return 0
    spell, missiles = extra.volley.spell, extra.volley.missiles
    gain = _score_volley(fight, spell, missiles + extra.missiles) - _score_volley(fight, spell, missiles)
    hero = fight.state.heroes[spell.hero]
    cost = extra.cost(fight.book)
    casting_cost = spell.cost(fight.book, fight.state) or 1
    castings_before = min(hero.mana // casting_cost, int(fight.rounds))
    castings_after = min((hero.mana - cost) // casting_cost, int(fight.rounds))
    return gain - fight.price(hero, "mana", cost) - (castings_before - castings_after) * 15


@_score_effect.register
def _score_blast(spell: Blast, fight: FightEstimate) -> float:
    book, state = fight.book, fight.state
    dice = spell.power(book).dice
    gain = 0.0
    for index in spell.foes(state):
        gain += fight.score_spell_damage(spell_occasion(spell, index, "fire"), dice) + fight.regrowth(index)
    allies = [state.heroes[ally] for ally in spell.allies(book, state)]
    wipe_out_chance = 1.0 if len(allies) == len(state.standing) else 0.0
    for hero in allies:
        soak = book.armours[hero.armour].soak
        lost, fall_chance = (0, 0) if hero.persevering else hit_outcome(dice, 0, hero.hp, soak)
        gain -= 1.5 * (lost + FALL_COST * fall_chance)
        wipe_out_chance *= fall_chance
    return gain if wipe_out_chance < 0.7 else 0


@_score_effect.register
def _score_troll_the_dead(spell: TrollTheDead, fight: FightEstimate) -> float:
    dice = spell.power(fight.book).dice
    return sum([fight.score_spell_damage(spell_occasion(spell, foe), dice) for foe in spell.foes(fight.state)])


# Spells that help the party, or hinder the foes.


@_score_effect.register
def _score_resistance(spell: aid.Resistance, fight: FightEstimate) -> float:
    return fight.harm_coming(spell.target) * 0.35


@_score_effect.register
def _score_turn_undead(spell: aid.TurnUndead, fight: FightEstimate) -> float:
    turned = spell.foes(fight.book, fight.state)
    spared = 0.0
    for hero, foes in blows_coming(fight.state).items():
        spared += fight.harm_coming(hero) - fight.harm_from(hero, [foe for foe in foes if foe not in turned])
    return spared


@_score_effect.register
def _score_fog_cloud(spell: aid.FogCloud, fight: FightEstimate) -> float:
    """It does nothing until the foes strike, so it is left to the last caster, whose turn and mana are worth least."""
    others = [hero for index, hero in enumerate(fight.state.heroes) if index != spell.hero and hero.has_turn]
    if any(hero.mana >= max(spell.cost(fight.book, fight.state), 1) for hero in others):
        return 0
    shift = spell.power(fight.book).amount
    in_fog = fight.in_state(fight.state.with_visit(fog=True)) if moments.FOE_MISSES.name in fight.heeded else None
    spared_a_round = 0.0
    for index, menace in fight.menace.items():
        needs = USUAL_DC - fight.state.foes[index].hit - fight.foe_shifts[index][0]
        share_still_hitting = chance_to_roll(needs - shift) / (chance_to_roll(needs) or 1)
        spared_a_round += menace * (1 - share_still_hitting)
        if in_fog:
            miss = Occasion(fight.state.standing[0], index)
            miss_chance = 1 - chance_to_roll(needs - shift)
            spared_a_round += miss_chance * in_fog.score_moment(moments.FOE_MISSES, miss) / 2
    rounds = fight.rounds / 2 if fight.state.house.fog == "room" else 1
    return spared_a_round * rounds


@_score_effect.register
def _score_guide(spell: aid.Guide, fight: FightEstimate) -> float:
    book, state = fight.book, fight.state
    foe = state.foes_in("front")[0]
    if state.foes[foe].dexterity < 8 and len(state.lights) > 1:
        return 0
    bonus = spell.power(book).amount
    gain = 0.0
    for index, hero in enumerate(state.heroes):
        if index != spell.hero and hero.has_turn:
            weapon = weapon_in_hand(book, hero)
            added_chance = fight.hit_chance(index, foe, weapon, bonus) - fight.hit_chance(index, foe, weapon)
            gain += added_chance * fight.score_hit(index, foe, weapon, _smite_damage_available(fight, index) or 3)
    return gain


@_score_effect.register
def _score_light(spell: aid.Light, fight: FightEstimate) -> float:
    return 3 * min(fight.rounds, 3) if len(fight.state.lights) < 2 else 0


@_score_effect.register
def _score_vampirism(spell: aid.Vampirism, fight: FightEstimate) -> float:
    book, state = fight.book, fight.state
    hero = state.heroes[spell.target]
    if spell.target == spell.hero or not hero.has_turn or not usable_weapons(book, hero):
        return 0
    weapon = weapon_in_hand(book, hero)
    foe = state.foes_in("front")[0]
    extra_damage = _smite_damage_available(fight, spell.target)
    if not extra_damage and hero.mana:
        extra_damage = 4  # They could cast Divine Smite.
    shift = book.basics.modifier(hero.strength) + extra_damage - state.foes[foe].armour
    damage, _ = hit_outcome(book.weapons[weapon].damage, shift, state.foes[foe].hp)
    healed = min(damage, hero.full_hp - hero.hp)
    return fight.hit_chance(spell.target, foe, weapon) * (healed * 1.5 + _score_rescue(fight, spell.target, healed))
