"""The bot's rough sums on a fight. Their unit is the hit: a blow that gets through, and must be paid for."""

from typing import NamedTuple

from dungeon_tui.rules.core.memo import cache_last_call, cache_per_book
from dungeon_tui.rules.might_mind_music import abilities
from dungeon_tui.rules.might_mind_music.book import Ability, Book, Kind
from dungeon_tui.rules.might_mind_music.state import State

# How much worse each ability makes an NPC's turn.
_MENACE: dict[Ability, float] = {
    "frenzy": 2, "sweep": 3, "heavy": 1.5, "savage": 1.6, "crushing": 1.7, "piercing": 1.15, "bully": 1.1,
    "drain": 1.2, "snuffer": 2, "thief": 1.8, "dirge": 3, "brood": 4, "pack": 1.2,
}  # fmt: skip
_UNDEFENDED = 0.42  # the share of blows that a usual party fails to stop
_FRESH_PACE = 1.75  # successful attacks a round
_HEXED = 0.35  # the share of a strong NPC's coins that are left to count, once a hex is allowed for


class Rival(NamedTuple):
    do: int
    threat: float  # hits a round
    work: float  # successful attacks that it will take to kill


class Forecast(NamedTuple):
    rivals: dict[int, Rival]
    target: int  # the one that repays an attack best
    rounds: float
    hits: float
    size: float  # the hits that it would cost a fresh party


def any_head(coins: int) -> float:
    return 1 - 0.5**coins


def can_cast(state: State, kind: Kind) -> bool:
    for hero in state.standing:
        for spell in state.heroes[hero].spells:
            if spell.kind == kind and state.heroes[hero].left[spell.stat]:
                return True
    return False


@cache_per_book
def _rival(book: Book, special: tuple[Ability, ...], do: int, wounds: int, hexable: bool) -> Rival:
    coins = 1 + (do - 1) * _HEXED if hexable else do
    threat = (1 - 0.5**coins) * _UNDEFENDED
    for ability in special:
        threat *= _MENACE.get(ability, 1)
    stubborn = ("plated" in special) + ("entitled" in special) + ("regrow" in special or "bursts" in special) / 2
    return Rival(do, threat, wounds * 2 ** (coins + stubborn))


@cache_last_call
def forecast(book: Book, state: State) -> Forecast:
    """The NPCs are killed one by one, each doing harm until then, and more of it as tempers rise."""
    hexable, rivals = can_cast(state, "lower"), {}
    for index in state.living_foes:
        foe = state.foes[index]
        do = abilities.do(book, state, foe).count
        rivals[index] = _rival(book, foe.abilities, do, foe.states - 1 - foe.rung, hexable)
    pace = sum([any_head(state.heroes[hero].might) for hero in state.standing]) or 0.1
    unguarded = state.unguarded
    turns = sorted([(index not in unguarded, one.work / (one.threat or 0.1), index) for index, one in rivals.items()])
    single_file = state.ground and book.grounds[state.ground].single_file
    rounds = hits = size = 0.0
    for _, _, index in turns:
        rounds += rivals[index].work / pace
        hits += rivals[index].threat * rounds * (1 + state.temper + max(rounds / book.rooms.patience - 1, 0) / 2)
        size += rivals[index].threat * rounds * pace / _FRESH_PACE
    share = 0.7 if single_file else 1
    return Forecast(rivals, turns[0][2], rounds, hits * share, size * share)
