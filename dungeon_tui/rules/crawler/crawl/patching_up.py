"""CA12: the routine healing and relighting at a fork, as one option."""

from collections import Counter
from functools import partial

from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.core.wording import counted, joined
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.crawl.averages import mean
from dungeon_tui.rules.crawler.crawl.combined import Combined
from dungeon_tui.rules.crawler.state import Action, State
from dungeon_tui.rules.crawler.written.harm import Potion
from dungeon_tui.rules.crawler.written.powers import Spell
from dungeon_tui.rules.crawler.written.spells.aid import Healing, HealingHands, HealingWord, Light

ENOUGH_LIGHTS = 2
MOST_MOVES = 6  # No more can be described under the menu.
_IN_ORDER = Potion, HealingHands, Light, HealingWord


def is_routine(book: Book, state: State, move: Action) -> bool:
    """Whether little of this healing would be wasted or its patient is nearly down, or this Light is badly needed."""
    if isinstance(move, Light):
        return len(state.lights) < ENOUGH_LIGHTS
    if not isinstance(move, (Potion, Healing)):
        return False
    patient = state.heroes[move.target]
    lacks = patient.full_hp - patient.hp
    if isinstance(move, Potion):
        return lacks >= 7 or (lacks > 0 and patient.hp < 3)
    if isinstance(move, HealingHands):
        return lacks >= 5 and state.heroes[move.hero].mana > move.cost(book, state)
    return lacks > 0 and patient.hp < 4


class PatchUp(Combined):
    """Its cost is the most that it spends, as it leaves out any move that good dice have made needless."""

    @property
    def key(self) -> str:
        return self.verb

    def next_move(self, book: Book, state: State) -> Action | None:
        return super().next_move(book, state) if is_routine(book, state, self.moves[0]) else None

    def caption(self, book: Book, state: State) -> Caption:
        potions = len([move for move in self.moves if isinstance(move, Potion)])
        mana = sum([move.cost(book, state) for move in self.moves if isinstance(move, Spell)])
        whose: dict[str, list[str]] = {}
        for move, times in Counter(self.moves).items():
            own = move.caption(book, state)
            whose.setdefault(own.label, []).append(own.variant if times == 1 else f"{own.variant} x{times}")
        return Caption(
            label="Patch up",
            cost=joined(", ", counted(potions, "potion") if potions else "", f"{mana} mana" if mana else ""),
            note="at most",
            detail=" ".join(f"{label}: {', '.join(variants)}." for label, variants in whose.items()),
            shortcut="t",
            comes_early=True,
        )


def patch_up_options(book: Book, state: State, options: list[Action]) -> list[Action]:
    """Those of the fork's options that are routine, if that comes to two moves or more on average dice."""
    routine = [move for move in options if isinstance(move, _IN_ORDER) and is_routine(book, state, move)]
    if not routine:
        return []
    moves: list[Action] = []
    for kind in _IN_ORDER:
        of_kind = [move for move in routine if isinstance(move, kind)]
        while of_kind and len(moves) < MOST_MOVES:
            move = min(of_kind, key=partial(_place_in_queue, book, state))
            if is_routine(book, state, move) and not move.objection(book, state):
                moves.append(move)
                state = _on_average(book, state, move)
            else:
                of_kind.remove(move)
    return [PatchUp(tuple(moves))] if len(moves) > 1 else []


def _place_in_queue(book: Book, state: State, move: Potion | Healing | Light) -> float:
    """The worst hurt is healed first. A mage has better uses for mana, so makes the light only if no other can."""
    if isinstance(move, Light):
        return state.heroes[move.hero].calling in book.spells["magic-missile"].classes
    return state.heroes[move.target].hp / state.heroes[move.target].full_hp


def _on_average(book: Book, state: State, move: Potion | Healing | Light) -> State:
    if isinstance(move, Potion):
        state, dice = state.with_changes(potions=state.potions - 1), book.basics.potion
    else:
        state = state.with_hero(move.hero, mana=state.heroes[move.hero].mana - move.cost(book, state))
        dice = move.power(book).dice
    if isinstance(move, Light):
        return state.with_changes(glows=(*state.glows, move.power(book).amount))
    patient = state.heroes[move.target]
    return state.with_hero(move.target, hp=min(patient.hp + int(mean(dice)), patient.full_hp))
