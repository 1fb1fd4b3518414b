"""What the bot makes of a spell or a scroll. It goes by the kind, so an added spell needs nothing here."""

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.might_mind_music.attempts import Attempt
from dungeon_tui.rules.might_mind_music.book import Spell
from dungeon_tui.rules.might_mind_music.bot_prices import (
    MAGIC,
    RUNG,
    SCROLL,
    TURN,
    WAY_OUT,
    View,
    fight_of,
    hazard_stakes,
    ranked,
    saved_by_running,
    worth_of_throw,
)
from dungeon_tui.rules.might_mind_music.finds import ReadScroll
from dungeon_tui.rules.might_mind_music.forecast import any_head
from dungeon_tui.rules.might_mind_music.magic import Cast, jobs
from dungeon_tui.rules.might_mind_music.rooms import hazard_stat


@cache_last_call
def _gains(view: View) -> dict[tuple[str, int], float]:
    return {}


def _gain(view: View, spell: Spell, target: int) -> float:
    """What a spell that works is worth, whoever casts or reads it."""
    known, aim = _gains(view), (spell.name, target)
    if aim not in known:
        known[aim] = _reckon_gain(view, spell, target)
    return known[aim]


def _reckon_gain(view: View, spell: Spell, target: int) -> float:
    state = view.state
    if spell.kind == "mend":
        hero = state.heroes[target]
        return min(hero.spent, spell.size) * 0.8 + 1.5 * (hero.left.might < hero.full.might)
    if not state.round:
        return _gain_outside_a_fight(view, spell, target)
    fight = fight_of(view)
    match spell.kind:
        case "lower":
            rival = fight.rivals[target]
            share = 1 if target == fight.target else 0.6
            return min(rival.do - 1, spell.size) * share * (fight.hits * rival.work / fight.rounds / 4 + 0.5)
        case "raise" if spell.raises == "might":
            return fight.hits * 0.5 ** (state.heroes[target].might + 1) * (1 - 1 / max(fight.rounds, 1))
        case "silence":
            return fight.rivals[target].threat * fight.rounds / 2
        case "success":
            # A hero with no coins left can still land a blow that is sure.
            return 2.0 * (not state.heroes[target].might and not state.heroes[target].acted)
        case "escape":
            return WAY_OUT * min(saved_by_running(view), 1)
    return 0


def _gain_outside_a_fight(view: View, spell: Spell, target: int) -> float:
    state = view.state
    if spell.kind == "success" and view.room.role is Role.HAZARD and not any(one.granted for one in state.heroes):
        best = max(state.heroes[hero].left[hazard_stat(view.room)] for hero in state.standing)
        return SCROLL + 0.5**best * hazard_stakes(view)
    return 2.0 * (spell.kind == "scout")


def has_spells_to_cast(view: View) -> bool:
    """Whether the next round is wanted for magic, which repeated orders would run through."""
    for hero in view.state.heroes:
        for spell in hero.spells if hero.acted and hero.standing else ():
            if hero.left[spell.stat] > 1:
                for target in jobs(view.book, view.state, spell):
                    if _gain(view, spell, target) > 3 * TURN:
                        return True
    return False


def casting(view: View, attempt: Attempt, cast: Cast) -> float:
    if attempt.payment and view.state.heroes[cast.hero].left[cast.spell.stat] > 2:
        return 0
    gain = _gain(view, cast.spell, cast.target)
    if gain <= TURN:
        return 0
    worth = worth_of_throw(view, attempt, gain, RUNG[view.state.heroes[cast.hero].rung]) - TURN
    return ranked(MAGIC, worth - attempt.wax(view.book, view.state) / 2)


def reading(view: View, scroll: ReadScroll) -> float:
    state, spell = view.state, view.book.spells[scroll.spell]
    if not (gain := _gain(view, spell, scroll.target)):
        return 0
    kept = 0 if view.at_boss or state.foes_with("thief") else SCROLL
    turn = TURN * (0.5 + any_head(state.heroes[scroll.hero].might)) * bool(state.round)
    return ranked(MAGIC, gain - kept - turn)
