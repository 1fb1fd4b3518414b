"""CA8: the knacks that bear on more than one foe, or on whom a blow is for. The others are effects."""

from collections.abc import Iterator

from attrs import asdict

from dungeon_tui.rules.crawler.book import Book, Knacks
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import Context, State


def trait_names(book: Book, knacks: Knacks, traits: tuple[str, ...]) -> Iterator[str]:
    """Each trait under its name in the rulebook, with its number if it has one."""
    for name, amount in asdict(knacks).items():
        if amount is True:
            yield name
        elif amount:
            yield f"{name} {amount}"
    for trait in traits:
        yield book.traits[trait].name


def leader_bonus(state: State, index: int) -> int:
    """What the best leader among the other foes adds to this one's roll to hit."""
    return max([state.foes[other].knacks.leads for other in state.living_foes if other != index], default=0)


def heroes_struck(state: State, index: int, hero: int) -> list[int]:
    """A blow that sweeps is rolled against the hero's whole row. A foe with a heavy blow sweeps only with that."""
    foe = state.foes[index]
    if foe.knacks.sweeps and not foe.gathering:
        return state.heroes_in(state.heroes[hero].row)
    return [hero]


def all_foes_are_slow(state: State) -> bool:
    return all(state.foes[foe].knacks.slow for foe in state.living_foes)


def scorch(context: Context, index: int) -> None:
    """Fire stops a foe from regrowing."""
    foe = context.state.foes[index]
    if foe.knacks.regrows and foe.hp and not foe.scorched:
        context.state = context.state.with_foe(index, scorched=True)
        context.emit(Noted("scorched", "CA8", foe.name))
