"""Which options a crawl puts to the player, and in what order. The likeliest hero comes first."""

from collections.abc import Iterator, Sequence

from dungeon_tui.rules.core.dungeon import DEPTH, Role, Room
from dungeon_tui.rules.core.memo import cache_per_book
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.fight import Flee, Melee, melee_scores
from dungeon_tui.rules.five_minute.harm import Potion
from dungeon_tui.rules.five_minute.magic import casting, spells_like
from dungeon_tui.rules.five_minute.pool import mages
from dungeon_tui.rules.five_minute.rooms import Leave
from dungeon_tui.rules.five_minute.state import Action, State
from dungeon_tui.rules.five_minute.ventures import BuyPotion, OpenCache, Parley, Pray, Scout, Spy, Trap, favour

_PROMPTS = {
    Role.HAZARD: "Who goes first?",
    Role.CAMP: "A quiet moment",
    Role.PEDLAR: "Will you buy?",
    Role.SHRINE: "Will anyone pray?",
    Role.CACHE: "It is trapped",
}


def in_room(book: Book, state: State, room: Room) -> Choice:
    if state.living_foes:
        return Choice.among("Spells, then one hero fights", _in_fight(book, state), book, state)
    if state.foes:
        return Choice.among("The room is yours", [Leave(), *revivals(book, state)], book, state)
    prompt = f"On offer: {favour(book, room)[1]}" if room.role is Role.PARLEY else _PROMPTS[room.role]
    return Choice.among(prompt, [*_business(book, state, room), *revivals(book, state)], book, state)


def revivals(book: Book, state: State) -> Iterator[Action]:
    """Only while someone is down: out of a fight, two barred lines would crowd out the doors."""
    if state.fallen:
        yield from _revivals(book, state)


def _revivals(book: Book, state: State) -> Iterator[Action]:
    patients = _patients(state)
    yield from (Potion(state.standing[0], patient) for patient in patients)
    yield from _casts(book, state, "regenerate", patients)


def _in_fight(book: Book, state: State) -> list[Action]:
    foes = state.living_foes
    blows = [Melee(hero, foe) for hero in state.standing for foe in foes]
    return [
        *sorted(blows, key=lambda blow: -melee_scores(book, state, blow.foe)[blow.hero]),
        *_casts(book, state, "magic-missile", foes),
        *_casts(book, state, "weakness", foes),
        *_casts(book, state, "turn-undead", foes),
        *_casts(book, state, "cloud-of-smoke", [None]),
        *_revivals(book, state),
        *map(Flee, _by_save(state)),
    ]


def _casts(book: Book, state: State, kind: str, targets: Sequence[int | None]) -> list[Action]:
    """Of two mages, the one with the fuller pool comes first, to spare the other's reserve."""
    callings = sorted(state.callings, key=lambda calling: -state.heroes[calling[0]].pool)
    return _known_casts(book, tuple(callings), kind, tuple(targets))


@cache_per_book
def _known_casts(
    book: Book, callings: tuple[tuple[int, str], ...], kind: str, targets: tuple[int | None, ...]
) -> list[Action]:
    return [
        casting(kind, spell, hero, target)
        for spell in spells_like(book)[kind]
        for hero, calling in callings
        if spell in book.classes[calling].spells
        for target in targets
    ]


def _business(book: Book, state: State, room: Room) -> Iterator[Action]:
    if room.role is not Role.HAZARD:
        yield Leave()
    match room.role:
        case Role.HAZARD:
            yield from (Trap(hero, room) for hero in _by_save(state))
        case Role.CACHE:
            yield from (OpenCache(hero, room) for hero in _by_save(state))
        case Role.PARLEY:
            yield Parley(state.standing[0], room)
        case Role.SHRINE:
            prayers = [Pray(hero, room, patient) for patient in _patients(state) for hero in state.standing]
            yield from sorted(prayers, key=lambda prayer: -prayer.number(book, state).value)
        case Role.CAMP if book.rooms.spying and room.depth == DEPTH - 1:
            yield from (Spy(hero, room) for hero in _by_save(state))
        case Role.CAMP:
            yield Scout()
        case Role.PEDLAR:
            yield from map(BuyPotion, mages(book, state) or state.order[:1])


def _by_save(state: State) -> list[int]:
    return sorted(state.standing, key=lambda hero: -state.heroes[hero].save)


def _patients(state: State) -> list[int]:
    """The fallen, best fighter first. With none, a standing hero, so that the option shows why it is barred."""
    return sorted(state.fallen, key=lambda hero: -state.heroes[hero].fight) or state.standing[:1]
