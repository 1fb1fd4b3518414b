"""What the spells that harm or hinder foes, or help heroes to fight, are worth to the bot."""

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.bot.attack_scores import smite_damage_available
from dungeon_tui.rules.crawler.bot.evaluation import (
    ANY_HP,
    FALL_COST,
    USUAL_DC,
    FightEstimate,
)
from dungeon_tui.rules.crawler.bot.party_scores import score_rescue
from dungeon_tui.rules.crawler.bot.scoring import score_gain
from dungeon_tui.rules.crawler.crawl.averages import chance_to_roll, hit_outcome, mean
from dungeon_tui.rules.crawler.crawl.encounters import blows_coming
from dungeon_tui.rules.crawler.written.gear import usable_weapons, weapon_in_hand
from dungeon_tui.rules.crawler.written.spells import aid
from dungeon_tui.rules.crawler.written.spells.damage import (
    Blast,
    DivineSmite,
    TrollTheDead,
    spell_occasion,
)
from dungeon_tui.rules.crawler.written.spells.magic_missile import Extra, MagicMissile

# Spells that do damage.


@score_gain.register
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


@score_gain.register
def _score_magic_missile(spell: MagicMissile, fight: FightEstimate) -> float:
    return _score_volley(fight, spell, mean(spell.power(fight.book).count))


@score_gain.register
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


@score_gain.register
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


@score_gain.register
def _score_troll_the_dead(spell: TrollTheDead, fight: FightEstimate) -> float:
    dice = spell.power(fight.book).dice
    return sum([fight.score_spell_damage(spell_occasion(spell, foe), dice) for foe in spell.foes(fight.state)])


# Spells that help the party, or hinder the foes.


@score_gain.register
def _score_resistance(spell: aid.Resistance, fight: FightEstimate) -> float:
    return fight.harm_coming(spell.target) * 0.35


@score_gain.register
def _score_turn_undead(spell: aid.TurnUndead, fight: FightEstimate) -> float:
    turned = spell.foes(fight.book, fight.state)
    spared = 0.0
    for hero, foes in blows_coming(fight.state).items():
        spared += fight.harm_coming(hero) - fight.harm_from(hero, [foe for foe in foes if foe not in turned])
    return spared


@score_gain.register
def _score_fog_cloud(spell: aid.FogCloud, fight: FightEstimate) -> float:
    """It does nothing until the foes strike, so if it takes a turn, that is the last caster's, which is worth least."""
    others = [hero for index, hero in enumerate(fight.state.heroes) if index != spell.hero and hero.has_turn]
    can_wait = any(hero.mana >= max(spell.cost(fight.book, fight.state), 1) for hero in others)
    if can_wait and not fight.sets_off(spell.moment, spell.occasion, "regain-action"):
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


@score_gain.register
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
            gain += added_chance * fight.score_hit(index, foe, weapon, smite_damage_available(fight, index) or 3)
    return gain


@score_gain.register
def _score_light(spell: aid.Light, fight: FightEstimate) -> float:
    return 3 * min(fight.rounds, 3) if len(fight.state.lights) < 2 else 0


@score_gain.register
def _score_vampirism(spell: aid.Vampirism, fight: FightEstimate) -> float:
    book, state = fight.book, fight.state
    hero = state.heroes[spell.target]
    if spell.target == spell.hero or not hero.has_turn or not usable_weapons(book, hero):
        return 0
    weapon = weapon_in_hand(book, hero)
    foe = state.foes_in("front")[0]
    extra_damage = smite_damage_available(fight, spell.target)
    if not extra_damage and hero.mana:
        extra_damage = 4  # They could cast Divine Smite.
    shift = book.basics.modifier(hero.strength) + extra_damage - state.foes[foe].armour
    damage, _ = hit_outcome(book.weapons[weapon].damage, shift, state.foes[foe].hp)
    healed = min(damage, hero.full_hp - hero.hp)
    return fight.hit_chance(spell.target, foe, weapon) * (healed * 1.5 + score_rescue(fight, spell.target, healed))
