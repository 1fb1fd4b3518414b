"""M12: an NPC's arrival, and the coins that it throws."""

from functools import lru_cache

from attrs import frozen

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.might_mind_music import foe_traits, moments
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.state import Context, Foe, Modifiers, StatChange, State, Step
from dungeon_tui.rules.might_mind_music.written.coins import CoinPool


@frozen
class FoeAppeared(Event):
    foe: str
    text: str
    under: tuple[str, ...]  # the rulebook entries of its abilities

    @property
    def cue(self) -> str:
        return "foe-appeared" if self.text else "foe-named"

    @property
    def rules(self) -> tuple[str, ...]:
        return "M12", *self.under


@frozen
class Appear(Step):
    foe: Foe

    def run(self, context: Context) -> None:
        foe, state = self.foe, context.state
        context.state = state.changed(foes=(*state.foes, foe), round=state.round or 1)
        entries = tuple(foe_traits.rulebook_entry(ability) for ability in foe.abilities)
        context.emit(FoeAppeared(foe.name, _description(context.book, state, foe), entries))


def _description(book: Book, state: State, newcomer: Foe) -> str:
    """Only the first of a kind is described. The others are just named."""
    if newcomer.kind not in book.foes or any(other.kind == newcomer.kind for other in state.foes):
        return ""
    ability_texts = (book.abilities[ability].text for ability in newcomer.abilities)
    return " ".join([book.foes[newcomer.kind].text, *ability_texts]).strip()


def npc_pool(book: Book, state: State, index: int) -> CoinPool:
    """Its Do, as its abilities and the spells on it leave it."""
    foe = state.foes[index]
    pack = foe_traits.pack_modifier(book, state, foe)
    changes = moments.DO.changes(book, state, foe.do + pack[1], Occasion(foe=index))
    return _npc_pool(foe.do, (pack, *changes), foe.effects)


@lru_cache(maxsize=1024)
def _npc_pool(do: int, from_abilities: Modifiers, effects: tuple[StatChange, ...]) -> CoinPool:
    """M13: a pack is counted before a hex. M18: a hex never takes Do below 1."""
    coins = CoinPool("Do", do).changed_by(from_abilities)
    for effect in effects:
        spare = max(coins.count - 1, 0)
        coins = coins.modified(effect.source, max(effect.size, -spare))
    return coins


def npc_defence_pool(book: Book, state: State, at: Occasion) -> CoinPool:
    coins = npc_pool(book, state, at.foe)
    return less_openings(
        state, at.foe, coins.changed_by(moments.FOE_DEFENCE_COINS.changes(book, state, coins.count, at))
    )


def less_openings(state: State, foe: int, defence: CoinPool) -> CoinPool:
    return defence.modified("open", -min(state.foes[foe].openings, defence.count))


def with_openings(state: State, foe: int, openings: int) -> State:
    return state.with_foe(foe, openings=state.foes[foe].openings + openings)
