"""The bot takes one option for a whole intention wherever a player would, so that it counts a player's decisions."""

from collections.abc import Sequence

from dungeon_tui.rules.crawler.bot.evaluation import FightEstimate
from dungeon_tui.rules.crawler.bot.scoring import best_action
from dungeon_tui.rules.crawler.crawl.averages import hit_outcome
from dungeon_tui.rules.crawler.crawl.routine_turns import FIGHT_ON
from dungeon_tui.rules.crawler.crawl.whole_turns import SurgeAt, and_flee, surge_weapon
from dungeon_tui.rules.crawler.state import Action
from dungeon_tui.rules.crawler.written.attack import Attack, armour_against
from dungeon_tui.rules.crawler.written.gear import usable_weapons
from dungeon_tui.rules.crawler.written.powers import Special
from dungeon_tui.rules.crawler.written.rows import foes_in_reach
from dungeon_tui.rules.crawler.written.specials import ActionSurge
from dungeon_tui.rules.crawler.written.spells.aid import HoldPortal

SLIGHT_DOUBT = 0.15  # the most chance of the last foe outliving the round with which it is left to Fight on


def in_one_go(fight: FightEstimate, best: Action, actions: Sequence[Action]) -> Action:
    """The option that makes the best move together with those that would follow it, or else that move itself."""
    book, state = fight.book, fight.state
    if isinstance(best, Attack) and _is_routine(fight):
        return FIGHT_ON
    if isinstance(best, ActionSurge) and (weapon := surge_weapon(book, state, best.hero)):
        # The surge takes the whole turn, so a swap must come before it, and a potion cannot come after.
        other = best_action(fight, [one for one in actions if not isinstance(one, Special)])
        if other and not isinstance(other, Attack):
            return other
        reach = foes_in_reach(state, state.heroes[best.hero].row)
        foe = max(reach, key=lambda foe: fight.score_attack(best.hero, foe, weapon))
        return SurgeAt.of(book, Attack(best.hero, foe, weapon))
    if isinstance(best, HoldPortal) and best.door == "behind":
        return and_flee(best)
    return best


def _is_routine(fight: FightEstimate) -> bool:
    """Whether plain attacks are all but sure to kill the last foe this round."""
    book, state = fight.book, fight.state
    if len(state.living_foes) > 1 or fight.at_boss:
        return False
    index = state.living_foes[0]
    foe, survives = state.foes[index], 1.0
    for hero, attacker in enumerate(state.heroes):
        if attacker.has_turn and not attacker.unloaded and (weapons := usable_weapons(book, attacker)):
            weapon = book.weapons[weapons[0]]
            shift = book.basics.modifier(attacker.strength) - armour_against(attacker, weapon, foe)
            survives *= 1 - fight.hit_chance(hero, index, weapons[0]) * hit_outcome(weapon.damage, shift, foe.hp)[1]
    return survives <= SLIGHT_DOUBT
