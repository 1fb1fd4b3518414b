"""The bot's rough estimate of a fight. Its unit is the hit: a blow that gets through, and must be paid for."""

from functools import lru_cache
from typing import NamedTuple

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Ability, Book
from dungeon_tui.rules.might_mind_music.state import State
from dungeon_tui.rules.might_mind_music.written.npcs import npc_pool
from dungeon_tui.rules.might_mind_music.written.rounds import blows_in_a_round, is_single_file

# How many times worse each ability makes an NPC's blow.
_THREAT_FACTORS: dict[Ability, float] = {
    "sweep": 3, "heavy": 1.5, "savage": 1.3, "crushing": 1.9, "piercing": 1.1, "bully": 1.2, "drain": 1.2, "snuffer": 3,
    "thief": 1.8, "dirge": 3, "brood": 4, "pack": 1.2, "seizes": 3, "numbs": 3, "venom": 3,
}  # fmt: skip
# The coins that each ability adds to an NPC's defence, or is as bad as.
_GUARD_COINS: dict[Ability, int] = {"plated": 1, "entitled": 1}
_UNDEFENDED_SHARE = 0.42  # the share of blows that a usual party fails to stop
_FRESH_MIGHTS = (2, 1, 1)
_SINGLE_FILE_SHARE = 0.7  # the share of the hits that land when only one NPC can strike
_ROUND_PRICE = 0.5  # for the candle that it burns
_INSTEAD_OF_ZERO = 0.1  # keeps a pace or a threat of nothing from being divided by


class Pace(NamedTuple):
    """The book's numbers that decide how fast a fight goes."""

    openings: int  # made by each attack
    open_coins: int
    patience: int


class FoeNumbers(NamedTuple):
    place: int  # its index among the foes
    abilities: tuple[Ability, ...]
    do: int
    wounds_to_kill: int
    blows: int

    @property
    def guard(self) -> int:
        return self.do + sum([_GUARD_COINS.get(ability, 0) for ability in self.abilities])


class FoeEstimate(NamedTuple):
    numbers: FoeNumbers
    guard: int  # the coins of its defence
    hits_per_blow: float
    hits_per_round: float
    rounds_per_wound: float
    rounds_to_kill: float


class FightEstimate(NamedTuple):
    pace: Pace
    mights: tuple[int, ...]  # of the heroes who stand
    foes: dict[int, FoeEstimate]
    order: list[int]  # the best order to kill them in
    rounds: float
    hits: float
    round_price: float  # what it would cost if the party fell a round behind

    def wound_worth(self, foe: int) -> float:
        """A wound saves the time that it would have taken, and less on an NPC that was to be left until later."""
        return min(self.foes[foe].rounds_per_wound, 2) * self.round_price / (1 + self.order.index(foe) / 2)


@lru_cache
def success_chance(coins: float) -> float:
    all_tails: float = 0.5 ** max(coins, 0)
    return 1 - all_tails


def _pace_of(book: Book) -> Pace:
    return Pace(book.coins.openings.get("attack", 0), book.coins.open, book.rooms.patience)


@lru_cache(maxsize=4096)
def wounds_in_a_round(pace: Pace, mights: tuple[int, ...], guard: int, openings: int, wounds_to_kill: int) -> float:
    """The wounds that these heroes can expect from one unpaid attack each, all on the same NPC."""
    if not mights:
        return 0
    coins = mights[0] + (pace.open_coins if openings else 0)
    if coins < 1:
        return wounds_in_a_round(pace, mights[1:], guard, openings, wounds_to_kill)
    chance = success_chance(coins) * (1 - success_chance(guard - openings))
    return wounds_after(pace, chance, mights[1:], guard, openings, wounds_to_kill)


@lru_cache(maxsize=4096)
def wounds_after(
    pace: Pace, chance: float, mights: tuple[int, ...], guard: int, openings: int, wounds_to_kill: int, rungs: int = 1
) -> float:
    """The same, if an attack with this chance comes first. When the NPC dies, the rest turn to another like it."""
    openings += pace.openings
    if wounds_to_kill > rungs:
        if_wounded = rungs + wounds_in_a_round(pace, mights, guard, openings, wounds_to_kill - rungs)
    else:
        if_wounded = wounds_to_kill + wounds_in_a_round(pace, mights, guard, 0, 2)
    return chance * if_wounded + (1 - chance) * wounds_in_a_round(pace, mights, guard, openings, wounds_to_kill)


@lru_cache(maxsize=4096)
def _estimate_foe(pace: Pace, foe: FoeNumbers, mights: tuple[int, ...], can_hex: bool) -> FoeEstimate:
    hits_per_blow = success_chance(foe.do) * _UNDEFENDED_SHARE
    for ability in foe.abilities:
        hits_per_blow *= _THREAT_FACTORS.get(ability, 1)
    # A party can get round a strong guard, by a hex or by paying, so the pace is taken to be between the two.
    lowered = max(foe.guard - (foe.do - 1 if can_hex else 1), 0)
    wounds = sum([wounds_in_a_round(pace, mights, guard, 0, 2) for guard in (foe.guard, lowered)]) / 2
    rounds = 1 / max(wounds, _INSTEAD_OF_ZERO)
    return FoeEstimate(foe, foe.guard, hits_per_blow, hits_per_blow * foe.blows, rounds, rounds * foe.wounds_to_kill)


def _kill_priority(foe: FoeEstimate) -> tuple[bool, float]:
    """Guarded NPCs come last. Otherwise the first is the one whose threat takes least time to remove."""
    return "guarded" in foe.numbers.abilities, foe.rounds_to_kill / (foe.hits_per_round or _INSTEAD_OF_ZERO)


@lru_cache(maxsize=4096)
def _estimate(
    pace: Pace, numbers: tuple[FoeNumbers, ...], mights: tuple[int, ...], can_hex: bool, single_file: bool
) -> FightEstimate:
    """The NPCs are killed one by one. Each does harm until then, and more of it as tempers rise."""
    foes = sorted([_estimate_foe(pace, foe, mights, can_hex) for foe in numbers], key=_kill_priority)
    rounds = hits = hits_a_round_later = 0.0
    for foe in foes:
        rounds += foe.rounds_to_kill
        turns = max(rounds - 0.5, rounds / 3)  # The heroes act first, so its last round may cost nothing.
        extra_blows = max(turns / pace.patience - 0.5, 0)  # by the time that it dies
        hits += turns * foe.hits_per_blow * (foe.numbers.blows + extra_blows / 2)
        hits_a_round_later += foe.hits_per_blow * (foe.numbers.blows + extra_blows)
    share = _SINGLE_FILE_SHARE if single_file else 1
    by_index = {foe.numbers.place: foe for foe in foes}
    round_price = hits_a_round_later * share + _ROUND_PRICE
    return FightEstimate(pace, mights, by_index, list(by_index), rounds, hits * share, round_price)


def _can_hex(state: State) -> bool:
    for index in state.standing:
        hero = state.heroes[index]
        for spell in hero.spells:
            if spell.kind == "lower" and hero.left[spell.stat]:
                return True
    return False


def _foe_numbers(book: Book, state: State) -> tuple[FoeNumbers, ...]:
    numbers = []
    for index in state.living_foes:
        foe, do = state.foes[index], npc_pool(book, state, index).count
        wounds = foe.wounds_to_kill
        if moments.FOE_WOULD_FALL.granted_by(book, state, Occasion(foe=index)):
            wounds += 1
        numbers.append(FoeNumbers(index, foe.abilities, do, wounds, blows_in_a_round(book, state, index)))
    return tuple(numbers)


def mights_of(state: State, heroes: list[int]) -> tuple[int, ...]:
    return tuple([state.heroes[hero].might_with_spells for hero in heroes])


def estimate_fight(book: Book, state: State) -> FightEstimate:
    mights = mights_of(state, state.standing)
    return _estimate(_pace_of(book), _foe_numbers(book, state), mights, _can_hex(state), is_single_file(book, state))


def hits_if_fresh(book: Book, state: State, fight: FightEstimate) -> float:
    """What the fight would cost a fresh party."""
    numbers = tuple([fight.foes[foe].numbers for foe in state.living_foes])
    return _estimate(fight.pace, numbers, _FRESH_MIGHTS, True, is_single_file(book, state)).hits


def silence_gain(book: Book, state: State, fight: FightEstimate, foe: int) -> float:
    """The hits that the party would be spared if this NPC had no abilities."""
    return fight.hits - estimate_fight(book, state.with_foe(foe, abilities=())).hits
