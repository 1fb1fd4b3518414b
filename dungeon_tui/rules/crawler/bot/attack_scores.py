"""What attacks, adrenaline specials and the uses of relics are worth to the bot."""

from dungeon_tui.rules.core.relics import UseRelic, relic_uses
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.bot.evaluation import (
    FightEstimate,
)
from dungeon_tui.rules.crawler.bot.scoring import FREE_ACTION, score_gain
from dungeon_tui.rules.crawler.state import State
from dungeon_tui.rules.crawler.written.attack import Aim, Attack, Reload, Smite
from dungeon_tui.rules.crawler.written.rows import foes_in_reach
from dungeon_tui.rules.crawler.written.specials import ActionSurge, Persevere, WeakSpot

LAST_USE_PRICE = 45  # what it costs to spend, before the boss, a use of a relic that will not come back


def _score_best_attack(fight: FightEstimate, hero: int, extra_damage: int = 0) -> float:
    foes = foes_in_reach(fight.state, fight.state.heroes[hero].row)
    return max([fight.score_attack(hero, foe, extra_damage=extra_damage) for foe in foes])


def smite_damage_available(fight: FightEstimate, index: int) -> int:
    """What the hero could add to a hit this turn."""
    hero = fight.state.heroes[index]
    smite = fight.book.specials["smite"]
    can_smite = hero.calling in smite.classes and hero.adrenaline >= smite.cost and not hero.used_special
    return smite.amount if can_smite else 0


@score_gain.register
def _score_attack(attack: Attack, fight: FightEstimate) -> float:
    """Even a poor attack is better than waiting."""
    return max(fight.score_attack(attack.hero, attack.foe, attack.weapon), 0.01)


@score_gain.register
def _score_reload(reload: Reload, fight: FightEstimate) -> float:
    return _score_best_attack(fight, reload.hero) / 2 if fight.rounds > 1 else 0


@score_gain.register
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
    smite = smite_damage_available(fight, special.hero)
    forgoes_smite = smite and not fight.sets_off(special.moment, special.occasion, "regain-special")
    if forgoes_smite and hero.adrenaline > fight.rounds * 0.7:
        with_smite = _score_best_attack(fight, special.hero, smite) - fight.price(hero, "adrenaline", 1)
        if with_smite >= 2 * attack:
            return 0
    return attack


@score_gain.register
def _score_weak_spot(special: WeakSpot, fight: FightEstimate) -> float:
    foe = fight.state.foes[special.foe]
    if foe.armour < 3 or special.foe not in foes_in_reach(fight.state, fight.state.heroes[special.hero].row):
        return 0
    without_armour = fight.score_attack(special.hero, special.foe, extra_damage=foe.armour)
    attacks_to_come = min(foe.hp / 7, 4)
    return (without_armour - fight.score_attack(special.hero, special.foe)) * attacks_to_come


@score_gain.register
def _score_persevere(special: Persevere, fight: FightEstimate) -> float:
    return fight.harm_coming(special.hero) * 0.85


@score_gain.register
def _score_smite(special: Smite, fight: FightEstimate) -> float:
    blow = special.blow
    amount = special.power(fight.book).amount
    gain = fight.score_hit(blow.hero, blow.foe, blow.weapon, amount) - fight.score_hit(blow.hero, blow.foe, blow.weapon)
    return gain + amount if blow.drains else gain


@score_gain.register
def _score_aim(special: Aim, fight: FightEstimate) -> float:
    return fight.score_hit(special.hero, special.blow.foe, special.blow.weapon)


@score_gain.register(UseRelic)
def _score_relic_use(use: UseRelic[Book, State], fight: FightEstimate) -> float:
    effect = use.listener.effect
    score = fight.score_effect(use.listener, use.occasion)
    if effect.per == "crawl":
        score -= LAST_USE_PRICE / 3 if fight.at_boss else LAST_USE_PRICE
    takes_the_action = any(phrase.word == "spend-action" for phrase in effect.outcomes)
    return score if takes_the_action or score <= 0 else score + FREE_ACTION
