"""M12: an NPC's arrival, and the coins that it throws."""

from functools import lru_cache

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.might_mind_music import foe_traits
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.state import Context, Effect, Foe, Modifiers, State, Step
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
        context.state = evolve(state, foes=(*state.foes, foe), round=state.round or 1)
        entries = tuple(foe_traits.rulebook_entry(ability) for ability in foe.abilities)
        context.emit(FoeAppeared(foe.name, _description(context.book, state, foe), entries))


def _description(book: Book, state: State, newcomer: Foe) -> str:
    """Only the first of a kind is described. The others are just named."""
    if newcomer.kind not in book.foes or any(other.kind == newcomer.kind for other in state.foes):
        return ""
    ability_texts = (book.abilities[ability].text for ability in newcomer.abilities)
    return " ".join([book.foes[newcomer.kind].text, *ability_texts]).strip()


def npc_pool(book: Book, state: State, foe: Foe) -> CoinPool:
    """Its Do, as its abilities and the spells on it leave it."""
    return _npc_pool(foe.do, foe_traits.do_modifiers(book, state, foe), foe.effects)


@lru_cache(maxsize=1024)
def _npc_pool(do: int, from_abilities: Modifiers, effects: tuple[Effect, ...]) -> CoinPool:
    """M13: a pack is counted before a hex. M18: a hex never takes Do below 1."""
    coins = CoinPool("Do", do, from_abilities)
    for effect in effects:
        spare = max(coins.count - 1, 0)
        coins = coins.modified(effect.source, max(effect.size, -spare))
    return coins


def npc_defence_pool(book: Book, state: State, foe: Foe) -> CoinPool:
    return npc_pool(book, state, foe).modified(*foe_traits.npc_defence_modifier(book, foe))
