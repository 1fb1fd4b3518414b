"""D8: the move that Enter takes, and the one that Fight on repeats."""

from typing import Any

from dungeon_tui.rules.core import steps
from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Action, State
from dungeon_tui.rules.five_minute.written.attack import Melee, kept_back, melee_numbers
from dungeon_tui.rules.five_minute.written.foresight import doomed
from dungeon_tui.rules.five_minute.written.potions import Potion
from dungeon_tui.rules.five_minute.written.spells import Regenerate

MOST_ROUNDS = 5
FIGHT_ON: Action = FightOn(MOST_ROUNDS, "Melee, with no spells, until someone falls or the odds change.")


class CarefulChoice(Choice):
    """For a fight or a trap. If one bad roll could lose the crawl, Enter first revives a hero."""

    @property
    def default(self) -> steps.Action[Any, Any]:
        book, state = self._book, self._state
        if is_last_stand(book, state):
            for means in Regenerate, Potion:
                if revival := next((action for action in self.legal if isinstance(action, means)), None):
                    return revival
        if state.living_foes:
            return self.actions[self.actions.index(plain_attack(book, state))]
        return super().default


@cache_last_call
def plain_attack(book: Book, state: State) -> Melee:
    """Of the heroes whose turn would doom the fewest others, the one likeliest to hit."""
    foe = state.living_foes[0]
    numbers, kept = melee_numbers(book, state, foe), kept_back(book, state, foe)
    fighters = [hero for hero in state.standing if hero not in kept]
    return Melee(min(fighters, key=lambda hero: (len(doomed(book, state, hero)), -numbers[hero])), foe)


def is_last_stand(book: Book, state: State) -> bool:
    """Whether the next failure would leave nobody standing."""
    others_lost = doomed(book, state, plain_attack(book, state).hero) if state.living_foes else []
    return len(state.standing) - len(others_lost) <= 1


def watched(book: Book, state: State) -> tuple[int, ...]:
    if not state.living_foes or not state.standing:
        return ()
    attack = plain_attack(book, state)
    number = melee_numbers(book, state, attack.foe)[attack.hero]
    return len(state.standing), len(state.living_foes), state.potions, number, len(doomed(book, state, attack.hero))
