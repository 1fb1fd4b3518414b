"""What the exact solver, `analysis/solver.py`, may leave out of a fight and still be exact."""

from attrs import evolve

from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.foe_traits import trait_of
from dungeon_tui.rules.five_minute.state import Action, Hero, House, State
from dungeon_tui.rules.five_minute.written.fleeing import Flee
from dungeon_tui.rules.five_minute.written.spells import CloudOfSmoke, Weakness, written_id

_DEFAULT_HOUSE = House()


def position(book: Book, state: State) -> State:
    """The state with every detail that cannot affect the fight reset, so that like positions are solved once."""
    for index, hero in enumerate(state.heroes):
        if (hero.has_cast or hero.mp) and not _has_spell_left(book, state, hero):
            state = state.with_hero(index, pool=0, reserve=0, has_cast=False)
        elif hero.has_turned and hero.has_cast and state.house == _DEFAULT_HOUSE:
            # Under the default rules, having cast already stops a second Turn Undead until both flags are cleared.
            state = state.with_hero(index, has_turned=False)
    # The round's number matters only while a ground's opening rounds last.
    ground = book.grounds.get(state.ground)
    last_distinct_round = ground.rounds + 1 if ground else 1
    last_fighter_matters = any(trait_of(book, foe).repeat_penalty for foe in state.foes)
    return evolve(
        state,
        round=min(state.round, last_distinct_round),
        last_fighter=state.last_fighter if last_fighter_matters else None,
        felled_by="",
    )


def _has_spell_left(book: Book, state: State, hero: Hero) -> bool:
    """Whether the hero can cast anything more in this fight, in this round or a later one."""
    for spell_id in book.classes[hero.calling].spells:
        written = written_id(book, spell_id)
        if written == "regenerate" and not hero.regenerate:
            continue
        if written == "turn-undead" and not any(foe.undead for foe in state.foes):
            continue
        if book.spells[spell_id].cost <= hero.mp:
            return True
    return False


def candidate_actions(book: Book, state: State, legal: list[Action]) -> list[Action]:
    """The legal actions, less those that cannot help to win.

    Running away wins nothing, and nor does weakening a foe with no Defense. But a failed Flee or a rebounding spell
    fells a hero, and that can pay when the hero is keeping a better fighter out of melee.
    """
    candidates = [action for action in legal if not isinstance(action, CloudOfSmoke)]
    if _heroes_can_be_kept_back(book, state):
        return candidates
    return [action for action in candidates if not _gains_nothing(state, action)]


def _heroes_can_be_kept_back(book: Book, state: State) -> bool:
    ground = book.grounds.get(state.ground)
    if ground and (ground.only or ground.bars):
        return True
    return any(trait_of(book, foe).picks_on_weakest for foe in state.foes)


def _gains_nothing(state: State, action: Action) -> bool:
    if isinstance(action, Weakness):
        return state.foes[action.foe].defense == 0
    return isinstance(action, Flee)
