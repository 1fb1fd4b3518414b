"""D8: the move that Enter takes, and the one that Fight on repeats."""

from collections.abc import Sequence

from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Action, State
from dungeon_tui.rules.five_minute.written.attack import Melee, doomed, kept_back, melee_numbers

MOST_ROUNDS = 5
FIGHT_ON: Action = FightOn(MOST_ROUNDS, "Melee, with no spells, until a hero falls or the odds change.")


@cache_last_call
def plain_attack(book: Book, state: State) -> Melee:
    """The hero likeliest to hit fights, unless that would doom another who could have fought instead."""
    foe = state.living_foes[0]
    numbers, kept = melee_numbers(book, state, foe), kept_back(book, state, foe)
    fighters = [hero for hero in state.standing if hero not in kept]
    best = max(fighters, key=numbers.__getitem__)
    return Melee(next((hero for hero in doomed(book, state, best) if hero in fighters), best), foe)


def rescue(book: Book, state: State, revivals: Sequence[Action]) -> Action | None:
    """The last hero standing revives another before risking the whole crawl. Regenerate comes before a potion."""
    if len(state.standing) > 1:
        return None
    legal = [revival for revival in revivals if not revival.objection(book, state)]
    return min(legal, key=lambda revival: revival.verb == "potion", default=None)


def watched(book: Book, state: State) -> tuple[int, ...]:
    if not state.living_foes or not state.standing:
        return ()
    attack = plain_attack(book, state)
    return len(state.standing), state.potions, melee_numbers(book, state, attack.foe)[attack.hero]
