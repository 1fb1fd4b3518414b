"""MA4: what the shared Fight on repeats in this game, and what stops it."""

from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.might_mind_music import foe_traits
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.crawl.attempts import attack_attempts
from dungeon_tui.rules.might_mind_music.state import Action, State, Step


def fight_on(book: Book, state: State) -> Action:
    variant = ""
    if len(state.living_foes) > 1:
        variant = ", ".join(dict.fromkeys([state.foes[repeat_target(state, hero)].name for hero in state.standing]))
    whom = "an open foe, or their last target" if book.coins.openings else "their last target, or else the first foe"
    return FightOn(book.rooms.repeat_rounds, f"All attack {whom}, until something changes.", variant)


def watched(book: Book, state: State) -> tuple[int, ...]:
    values = [int(state.dark), int(state.candle <= book.wax.low), state.arrived, len(state.carried.statuses)]
    for hero in state.heroes:
        values += [hero.rung, hero.left.might]
    for foe in state.foes:
        values.append(foe.rung)
    if book.coins.openings:
        values.append(state.temper)  # Angrier foes are a reason to pay for an opening, where there are any to buy.
    return tuple(values)


def repeat_target(state: State, hero: int) -> int:
    """The NPC that is most open, or else the one that the hero last attacked, or else the first that they can."""
    last = state.heroes[hero].quarry
    return max(foe_traits.attackable_foes(state), key=lambda foe: (state.foes[foe].openings, foe == last))


def repeated_attack(book: Book, state: State, kin: str) -> Step:
    """The next hero's unpaid attack, with any coin that an item or the ground gives it."""
    hero = state.yet_to_act[0]
    unpaid, _ = attack_attempts(
        book, hero, (repeat_target(state, hero),), kin, state.heroes[hero].resources, state.ground
    )
    return unpaid[0].check
