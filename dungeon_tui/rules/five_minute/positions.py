"""What the solver may leave out of a fight and still be exact."""

from attrs import evolve

from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.fight import Flee
from dungeon_tui.rules.five_minute.magic import CloudOfSmoke, Weakness
from dungeon_tui.rules.five_minute.state import Action, Hero, House, State
from dungeon_tui.rules.five_minute.traits import trait_of

_USUAL = House()  # under which a priest who has cast this round cannot turn in any case


def position(book: Book, state: State) -> State:
    ground = book.grounds.get(state.ground)
    for index, hero in enumerate(state.heroes):
        if (hero.has_cast or hero.pool or hero.reserve) and _is_spent(book, state, hero):
            state = state.with_hero(index, pool=0, reserve=0, has_cast=False)
        elif hero.has_turned and hero.has_cast and state.house == _USUAL:
            state = state.with_hero(index, has_turned=False)
    remembers = any(trait_of(book, foe).repeat_penalty for foe in state.foes)
    return evolve(
        state,
        round=min(state.round, ground.rounds + 1 if ground else 1),
        last_fighter=state.last_fighter if remembers else None,
        felled_by="",
    )


def _is_spent(book: Book, state: State, hero: Hero) -> bool:
    """A caster with nothing left to cast in this fight is the same hero however they came to it."""
    for name in book.classes[hero.calling].spells:
        spell = book.spells[name]
        kind = spell.works_as or name
        idle = (kind == "regenerate" and not hero.regenerate) or (
            kind == "turn-undead" and not any(foe.undead for foe in state.foes)
        )
        if not idle and spell.cost <= hero.pool + hero.reserve:
            return False
    return True


def contenders(book: Book, state: State, legal: list[Action]) -> list[Action]:
    """Running away wins nothing, and nor does weakening a foe with no Defense. But either may fell a hero, and that
    can be worth doing where one hero stands in another's way."""
    ground = book.grounds.get(state.ground)
    in_the_way = (ground and (ground.only or ground.bars)) or any(
        trait_of(book, foe).picks_on_weakest for foe in state.foes
    )

    def idle(action: Action) -> bool:
        return isinstance(action, Flee) or (isinstance(action, Weakness) and not state.foes[action.foe].defense)

    return [action for action in legal if not isinstance(action, CloudOfSmoke) and (in_the_way or not idle(action))]
