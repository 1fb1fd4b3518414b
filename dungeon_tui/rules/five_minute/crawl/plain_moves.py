"""D8: the move that Enter takes, and the one that Fight on repeats."""

from collections.abc import Iterator
from typing import Any

from dungeon_tui.rules.core import fight_on, steps
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Action, State
from dungeon_tui.rules.five_minute.written.attack import Melee, melee_numbers
from dungeon_tui.rules.five_minute.written.foresight import doomed
from dungeon_tui.rules.five_minute.written.potions import Potion, can_revive
from dungeon_tui.rules.five_minute.written.spells import Regenerate, WoundingSpell

MOST_ROUNDS = 5


class CarefulChoice(Choice):
    """If one bad roll could lose the crawl, Enter first does whatever might help and risks nobody."""

    @property
    def default(self) -> steps.Action[Any, Any]:
        book, state = self._book, self._state
        if is_last_stand(book, state):
            for means in Regenerate, Potion, WoundingSpell:
                for action in self.legal:
                    if isinstance(action, means) and not _risks_the_caster(book, state, action):
                        return action
        return super().default


def _risks_the_caster(book: Book, state: State, action: Action) -> bool:
    return isinstance(action, WoundingSpell) and action.may_fell_caster(book, state)


class FightOn(fight_on.FightOn[Book, State]):
    def objections(self, book: Book, state: State) -> Iterator[str]:
        if doomed(book, state, plain_attack(book, state).hero):
            yield "marked heroes would fall"
        elif is_last_stand(book, state) and state.fallen and can_revive(state):
            yield "revive someone first"


FIGHT_ON: Action = FightOn(MOST_ROUNDS, "Melee, with no spells, until someone falls or the odds change.")


def attacks_in_order(book: Book, state: State) -> list[Melee]:
    """First come the heroes whose turn would doom the fewest others, and of those, the likeliest to hit."""
    attacks = [Melee(hero, foe) for hero in state.standing for foe in state.living_foes]
    numbers = {foe: melee_numbers(book, state, foe) for foe in state.living_foes}
    return sorted(attacks, key=lambda one: (len(doomed(book, state, one.hero)), -numbers[one.foe][one.hero]))


@cache_last_call
def plain_attack(book: Book, state: State) -> Melee:
    return next(attack for attack in attacks_in_order(book, state) if not attack.objection(book, state))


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
