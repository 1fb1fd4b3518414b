"""The bot's rough estimate of a fight. Its unit is the hit: a blow that gets through, and must be paid for."""

from functools import lru_cache
from typing import NamedTuple

from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.might_mind_music import foe_traits
from dungeon_tui.rules.might_mind_music.book import Ability, Book
from dungeon_tui.rules.might_mind_music.crawl.encounters import is_single_file
from dungeon_tui.rules.might_mind_music.state import State
from dungeon_tui.rules.might_mind_music.written.npcs import npc_pool

# How many times worse each ability makes an NPC's turn.
_THREAT_FACTORS: dict[Ability, float] = {
    "frenzy": 2, "sweep": 3, "heavy": 1.5, "savage": 1.6, "crushing": 1.7, "piercing": 1.15, "bully": 1.1,
    "drain": 1.2, "snuffer": 2, "thief": 1.8, "dirge": 3, "brood": 4, "pack": 1.2,
}  # fmt: skip
_UNDEFENDED_SHARE = 0.42  # the share of blows that a usual party fails to stop
_FRESH_PACE = 1.75  # the successful attacks that a fresh party makes in a round
_HEXED_SHARE = 0.35  # the share of an NPC's coins, past the first, that still count if the party can hex it
_SINGLE_FILE_SHARE = 0.7  # the share of the hits that land when only one NPC can strike
_INSTEAD_OF_ZERO = 0.1  # keeps a pace or a threat of nothing from being divided by


class FoeEstimate(NamedTuple):
    do: int
    hits_per_round: float
    attacks_to_kill: float  # counting only those whose throw succeeds


class FightEstimate(NamedTuple):
    foes: dict[int, FoeEstimate]
    best_target: int
    rounds: float
    hits: float
    hits_if_fresh: float  # what it would cost a fresh party


def success_chance(coins: float) -> float:
    all_tails: float = 0.5**coins
    return 1 - all_tails


def _can_hex(state: State) -> bool:
    for index in state.standing:
        hero = state.heroes[index]
        for spell in hero.spells:
            if spell.kind == "lower" and hero.left[spell.stat]:
                return True
    return False


@lru_cache(maxsize=1024)
def _estimate_foe(abilities: tuple[Ability, ...], do: int, wounds_to_kill: int, can_hex: bool) -> FoeEstimate:
    coins = 1 + (do - 1) * _HEXED_SHARE if can_hex else do
    hits_per_round = success_chance(coins) * _UNDEFENDED_SHARE
    for ability in abilities:
        hits_per_round *= _THREAT_FACTORS.get(ability, 1)
    # Abilities that make it harder or more costly to kill count as extra coins in its defence.
    extra_coins = 0.0
    if "plated" in abilities:
        extra_coins += 1
    if "entitled" in abilities:
        extra_coins += 1
    if "regrow" in abilities or "bursts" in abilities:
        extra_coins += 0.5
    return FoeEstimate(do, hits_per_round, wounds_to_kill * 2 ** (coins + extra_coins))


def _kill_order(state: State, foes: dict[int, FoeEstimate]) -> list[int]:
    """Guarded NPCs come last. Otherwise the first is the one whose threat takes fewest attacks to remove."""
    if len(foes) == 1:
        return list(foes)
    attackable = foe_traits.attackable_foes(state)

    def priority(index: int) -> tuple[bool, float]:
        foe = foes[index]
        return index not in attackable, foe.attacks_to_kill / (foe.hits_per_round or _INSTEAD_OF_ZERO)

    return sorted(foes, key=priority)


@cache_last_call
def estimate_fight(book: Book, state: State) -> FightEstimate:
    """The NPCs are killed one by one. Each does harm until then, and more of it as tempers rise."""
    can_hex = _can_hex(state)
    foes: dict[int, FoeEstimate] = {}
    for index in state.living_foes:
        foe = state.foes[index]
        foes[index] = _estimate_foe(foe.abilities, npc_pool(book, state, foe).count, foe.wounds_to_kill, can_hex)
    pace = sum([success_chance(state.heroes[hero].might_with_spells) for hero in state.standing]) or _INSTEAD_OF_ZERO
    order = _kill_order(state, foes)
    rounds = hits = hits_if_fresh = 0.0
    for index in order:
        rounds += foes[index].attacks_to_kill / pace
        hits_while_calm = foes[index].hits_per_round * rounds
        rises_of_temper = max(rounds / book.rooms.patience - 1, 0)
        hits += hits_while_calm * (1 + state.temper + rises_of_temper / 2)
        hits_if_fresh += hits_while_calm * pace / _FRESH_PACE
    share = _SINGLE_FILE_SHARE if is_single_file(book, state) else 1
    return FightEstimate(foes, order[0], rounds, hits * share, hits_if_fresh * share)
