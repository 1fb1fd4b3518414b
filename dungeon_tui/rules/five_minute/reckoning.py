"""The sensible bot's rough sums. Its one currency is lives: a hero on their feet, a potion or a Regenerate."""

from dungeon_tui.rules.core.bot import Situation
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.fight import kept_back, melee_scores
from dungeon_tui.rules.five_minute.magic import spells_like
from dungeon_tui.rules.five_minute.rooms import loot
from dungeon_tui.rules.five_minute.state import State
from dungeon_tui.rules.five_minute.traits import trait_of

View = Situation[Book, State]

FIGHT_COSTS = 0.8, 1.9, 3.2  # by danger
RELUCTANCE = 0.3  # to run, as the next room may be no better
LAST_LIVES = 3  # with fewer, there is no later to save the reserve for


def chance(number: int) -> float:
    return (1 if number < 1 else 5 if number > 5 else number) / 6


def falls(number: int) -> float:
    """How many fall, on average, before a test at this number is passed."""
    return 1 / chance(number) - 1


class Reckoning:
    """How the fight with the first living foe stands."""

    def __init__(self, view: View) -> None:
        book, state = view.book, view.state
        at = state.living_foes[0]
        self.foe = foe = state.foes[at]
        self.trait = trait = trait_of(book, foe)
        self.numbers = melee_scores(book, state, at)
        self.best = max([self.numbers[hero] for hero in state.standing if not kept_back(book, state, hero, at)])
        self.revivals = state.potions + sum([hero.regenerate for hero in state.heroes])
        self.all_in = view.at_boss or len(state.standing) + self.revivals < LAST_LIVES
        self.will_ease = trait.drift(foe.defense) < 0 or (
            foe.hp >= foe.full_hp > 1 and (trait.unhurt_penalty > 0 or trait.feeds)
        )
        self.cost = self.cost_after()
        self._lands = 1 - chance(foe.save)
        turning = set(spells_like(book)["turn-undead"] if foe.undead else ())
        self._turns = [not turning.isdisjoint(book.classes[hero.calling].spells) for hero in state.heroes]
        # Roughly the wounds that each hero's magic would deal in the rounds to come.
        self.magic = [
            self._lands * (0.7 * min(foe.hp, 3) if turns else (hero.pool + hero.reserve * self.all_in) // 3)
            for hero, turns in zip(state.heroes, self._turns, strict=True)
        ]
        self.gain_by_leaving = self._gain_by_leaving(view) if view.way_round else -1

    def cost_after(self, wounds: int = 0, weakened: int = 0) -> float:
        """The falls that melee alone would take to finish the foe, after a spell had done this much."""
        foe, trait = self.foe, self.trait
        edge = self.best + foe.defense + trait.penalty_at(foe.hp, foe.full_hp)
        defense, total = max(foe.defense - weakened, 0), 0.0
        for hp in range(foe.hp - wounds, 0, -1):
            misses = falls(edge - defense - trait.penalty_at(hp, foe.full_hp))
            total += misses * (1 + trait.steals + 2 * misses * (trait.feeds and hp < foe.full_hp))
            defense += trait.drift(defense)
        return total

    def _gain_by_leaving(self, view: View) -> float:
        state, room = view.state, view.room
        missiles = sum([state.heroes[hero].pool + state.heroes[hero].reserve / 2 for hero in state.standing]) / 3
        turners = sum([self._turns[hero] for hero in state.standing])
        left_to_melee = max(1 - self._lands * missiles / self.foe.hp, 0.3) / (1 + 2 * turners * self._lands)
        elsewhere = FIGHT_COSTS[min(room.danger, 2) - 1] + RELUCTANCE
        return 0.9 * self.cost * left_to_melee - room.prize * loot(view.book, room.role, room.danger) - elsewhere


@cache_last_call
def reckon(view: View) -> Reckoning:
    return Reckoning(view)
