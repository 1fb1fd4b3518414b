"""FA3: how the ground of a room bars or favours a hero in melee.

Grounds are our addition. This file lies outside `crawl/` because the written rule for melee consults it.
"""

from dungeon_tui.rules.five_minute.book import Ground
from dungeon_tui.rules.five_minute.state import State


def heroes_in_reach(ground: Ground, state: State) -> list[int]:
    """The standing heroes who may fight on this ground in this round. While any hero stands, one of them may."""
    if ground.only and (ground.rounds == 0 or state.round <= ground.rounds):
        return state.standing[:1] if ground.only == "leader" else state.standing[-1:]
    not_barred = [hero for hero in state.standing if state.heroes[hero].calling != ground.bars]
    return not_barred or state.standing


def ground_bonus(ground: Ground, calling: str) -> int:
    """What the ground adds to the Fight of a hero of this class."""
    return ground.bonus if ground.favours == calling else 0
