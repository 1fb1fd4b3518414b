"""What a Save is worth in a room with no fight."""

from math import prod

from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.bot.evaluation import (
    FIGHT_COSTS,
    Situation,
    expected_falls,
)
from dungeon_tui.rules.five_minute.bot.weights import (
    PLAIN_PRIORITY,
    SECRET_VALUE,
    WIPEOUT_COST,
)
from dungeon_tui.rules.five_minute.crawl.room_actions import Bait, Parley, Pray, SaveAction, Spy, Trap
from dungeon_tui.rules.five_minute.moments import (
    HERO_FALLS,
    HERO_WOULD_FALL,
    SAVE_PASSED,
)
from dungeon_tui.rules.five_minute.state import State
from dungeon_tui.rules.five_minute.written.saves import HeroSave
from dungeon_tui.rules.five_minute.written.stat_checks import success_chance

NEXT_TRIES = 0.8  # the lives that a trap goes on to take, once it has felled a hero


def score_save_action(situation: Situation, action: SaveAction) -> float:
    state = situation.state
    hero = state.heroes[action.hero]
    if isinstance(action, Bait) and hero.save < max([state.heroes[other].save for other in state.standing]):
        return 0
    chance = success_chance(action.number(situation.book, state).value)
    prize = 1.0
    match action:
        case Trap():
            # Someone must go. Of two with the same Save, it is the one who would be missed less.
            worth = _worth_of_try(situation, action, chance)
            return PLAIN_PRIORITY + worth - (hero.fight + hero.reserve + 3 * hero.regenerate) / 100
        case Parley():
            return chance - (1 - chance) * FIGHT_COSTS[situation.room.danger - 1]
        case Spy():
            prize = SECRET_VALUE
        case Pray(patient=patient):
            prize += (state.heroes[patient].fight - hero.fight) / 10
    save = action.save(situation.book, state)
    prize += _potions(situation.book, state, SAVE_PASSED, save, "gain-potions")
    cost = cost_of_failing(situation.book, state, save)
    # The rest gamble a life for the prize, which the last hero standing never does.
    return chance * prize - (1 - chance) * cost if len(state.standing) > 1 or cost < 1 else 0


def _worth_of_try(situation: Situation, trap: Trap, chance: float) -> float:
    """The lives that a try at a trap gains. A failure leaves it still to pass, by fewer heroes."""
    book, state = situation.book, situation.state
    cost = cost_of_failing(book, state, trap.save(book, state))
    if cost < 1:  # Nobody falls, so the party can try until it has the bait.
        return isinstance(trap, Bait) + chance
    lives = len(state.standing) + (_potions_kept(state, cost) if len(state.standing) > 1 else 0)
    failure = cost + NEXT_TRIES + WIPEOUT_COST * 0.5 ** (lives - 1)
    return chance * isinstance(trap, Bait) - (1 - chance) * failure


def help_with_traps(book: Book, state: State) -> float:
    """What effects add to the worth of a trap, for the hero who is best at them."""
    if not state.carried.relics:
        return 0
    hero = max(state.standing, key=lambda one: state.heroes[one].save)
    save = HeroSave(hero, "traps")
    cost = expected_falls(save.number(book, state).value) * cost_of_failing(book, state, save)
    return expected_falls(state.heroes[hero].save) - cost + _potions(book, state, SAVE_PASSED, save, "gain-potions")


def chance_of_wipeout(book: Book, state: State, danger: int) -> float:
    """That a trap takes every life that the party has. The revived are those who are best at traps."""
    cost = cost_of_failing(book, state, HeroSave(state.standing[0], "traps"))
    if cost < 1:
        return 0
    saves = [HeroSave(hero, "traps").number(book, state).value for hero in state.standing]
    saves += [max(saves)] * (
        _potions_kept(state, cost) + sum([state.heroes[hero].regenerate for hero in state.standing])
    )
    return prod([1 - success_chance(save - book.rooms.trap_penalty[danger - 1]) for save in saves])


def _potions_kept(state: State, cost_of_a_fall: float) -> int:
    """Those that are left to revive with, if a fall breaks any."""
    return state.potions + 1 - round(cost_of_a_fall)


def cost_of_failing(book: Book, state: State, save: HeroSave) -> float:
    if HERO_WOULD_FALL.granted_by(book, state, save.at):
        return 0.1
    return 1 + min(_potions(book, state, HERO_FALLS, save, "lose-potions"), state.potions)


def _potions(book: Book, state: State, moment: Moment[Book, State], save: HeroSave, word: str) -> int:
    outcomes = [one for listener, _ in moment.ready(book, state, save.at) for one in listener.effect.outcomes]
    return sum([one.argument for one in outcomes if one.word == word and isinstance(one.argument, int)])
