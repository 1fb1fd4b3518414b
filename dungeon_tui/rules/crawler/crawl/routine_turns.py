"""CA12: the routine part of a fight, which Fight on plays, and whose last attacks are made unasked."""

from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.core.wording import listed
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import NO_DICE, Book
from dungeon_tui.rules.crawler.crawl.averages import hit_outcome, mean
from dungeon_tui.rules.crawler.crawl.encounters import blows_coming, is_winding_up
from dungeon_tui.rules.crawler.crawl.plain_moves import is_worth_making
from dungeon_tui.rules.crawler.state import Action, Context, State
from dungeon_tui.rules.crawler.written.attack import Attack, PlainAttack, Reload, ToHit
from dungeon_tui.rules.crawler.written.foe_attacks import FoeAttack
from dungeon_tui.rules.crawler.written.gear import usable_weapons
from dungeon_tui.rules.crawler.written.rounds import Wait
from dungeon_tui.rules.crawler.written.rows import foes_in_reach

FIGHT_ON_ROUNDS = 3
SLIGHT_CHANCE = 0.1  # A blow that is less likely to hit puts nobody in danger.


def endangered(book: Book, state: State) -> list[int]:
    """The heroes whom this round's announced blows could fell, on the worst dice."""
    found = []
    for index, foes in blows_coming(state).items():
        hero, worst = state.heroes[index], 0
        for foe in foes:
            strike = FoeAttack(foe, index).strike(book, state)
            if strike.dice_call(book, state).share < SLIGHT_CHANCE:
                continue
            soak = NO_DICE if strike.pierces else book.armours[hero.armour].soak
            most = strike.damage.count * strike.damage.sides + strike.damage.bonus - soak.count - soak.bonus
            worst += max(most + sum([shift for _, shift in strike.to_damage]), 0)
        if worst >= hero.hp and not hero.persevering:
            found.append(index)
    return found


def _promise(book: Book, state: State, attack: Attack) -> float:
    """The share of a foe's life that the attack takes on average, a kill counting double, by how hard the foe hits."""
    blow, foe = attack.blow(book, state), state.foes[attack.foe]
    shift = sum([shift for _, shift in blow.damage(book, state).shifts])
    lost, kill_chance = hit_outcome(book.weapons[blow.weapon].damage, shift, foe.hp)
    return ToHit(blow).dice_call(book, state).share * (lost / foe.hp + kill_chance) * mean(foe.damage)


def routine_move(book: Book, state: State) -> Action:
    """The first hero who can do any good makes their most promising attack, or loads a crossbow. The rest wait."""
    waiting = [index for index, hero in enumerate(state.heroes) if hero.has_turn]
    for index in waiting:
        hero = state.heroes[index]
        weapons = usable_weapons(book, hero)
        attacks = [PlainAttack(index, foe, weapon) for foe in foes_in_reach(state, hero.row) for weapon in weapons]
        if len(attacks) > 1:
            attacks.sort(key=lambda attack: -_promise(book, state, attack))
        for attack in attacks:
            if not attack.objection(book, state) and is_worth_making(book, state, attack):
                return attack
        if any(book.weapons[weapon].loads for weapon in weapons) and not Reload(index).objection(book, state):
            return Reload(index)
    return Wait(waiting[0])


def _is_new_round(state: State) -> bool:
    """A hero who is stunned has lost their turn, and not taken it."""
    return all(hero.has_turn or hero.stunned_in == state.round for hero in state.heroes if hero.hp)


def repeated_attack(book: Book, state: State) -> Action | None:
    """Fight on goes into a new round only if it puts nobody in danger."""
    return None if _is_new_round(state) and endangered(book, state) else routine_move(book, state)


def watched(book: Book, state: State) -> tuple[int, ...]:
    """Which heroes are up, and down to half their HP, how many foes have come, and whether a heavy blow is coming."""
    heroes = [int(fact) for hero in state.heroes for fact in (hero.hp > 0, 2 * hero.hp > hero.full_hp)]
    return *heroes, len(state.foes), int(any(is_winding_up(book, state.foes[foe]) for foe in state.living_foes))


def is_mopping_up(book: Book, state: State) -> bool:
    """Whether one foe is left, the round is under way, and no potion, swap or flight could be called for."""
    if len(state.living_foes) != 1 or state.visit.coming or len(state.standing) < len(state.heroes):
        return False
    if any(hero.has_turn and (hero.full_mana or hero.surge or hero.row != hero.post) for hero in state.heroes):
        return False
    if _is_new_round(state) or moments.ROWS_SWAPPED.is_awaited(book, state):
        return False
    in_danger = endangered(book, state)
    if not in_danger:
        return True
    sturdiest_behind = max([state.heroes[hero].hp for hero in state.heroes_in("back")], default=0)
    is_well_placed = len(in_danger) == 1 and state.heroes[in_danger[0]].hp >= sturdiest_behind
    can_spare_one = len(state.heroes) > 2  # A smaller party might well run.
    return is_well_placed and can_spare_one and not state.potions


class CarefulFightOn(FightOn[Book, State]):
    """It makes the first move itself, as `repeated_attack` would not begin a dangerous round."""

    verb = "fight-on"

    def run(self, context: Context) -> None:
        context.enqueue(routine_move(context.book, context.state))

    def caption(self, book: Book, state: State) -> Caption:
        waiting = [hero.name for hero in state.heroes if hero.has_turn]
        who = "Everyone" if len(waiting) > 2 and len(waiting) == len(state.standing) else listed(waiting)
        move = routine_move(book, state)
        first = f", {state.foes[move.foe].name} first" if isinstance(move, Attack) else ""
        in_danger = [state.heroes[hero].name for hero in endangered(book, state)]
        return Caption(
            label="Fight on",
            note=who,
            detail=f"Plain attacks{first}. {self.detail}",
            warning=f"{listed(in_danger)} could fall this round." if in_danger else "",
            shortcut="r",
        )


FIGHT_ON = CarefulFightOn(FIGHT_ON_ROUNDS, "Stops before any later round that could fell a hero.")
