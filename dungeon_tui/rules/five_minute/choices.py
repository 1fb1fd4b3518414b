"""Which options a crawl puts to the player, and in what order. The likeliest hero comes first."""

from collections.abc import Iterator

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.fight import Flee, Melee
from dungeon_tui.rules.five_minute.harm import Potion
from dungeon_tui.rules.five_minute.magic import CloudOfSmoke, MagicMissile, Regenerate, TurnUndead, Weakness, mages
from dungeon_tui.rules.five_minute.rooms import BuyPotion, Leave, OpenCache, Parley, Pray, Scout, Trap, favour
from dungeon_tui.rules.five_minute.state import Action, State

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
    yield from (Potion(state.standing[0], patient) for patient in _patients(state))
    for priest in _casters(book, state, "regenerate"):
        yield from (Regenerate(priest, patient) for patient in _patients(state))


def _in_fight(book: Book, state: State) -> Iterator[Action]:
    foes = state.living_foes
    blows = [Melee(hero, foe) for hero in state.standing for foe in foes]
    yield from sorted(blows, key=lambda blow: -blow.number(book, state).value)
    yield from (MagicMissile(mage, foe) for mage in _casters(book, state, "magic-missile") for foe in foes)
    yield from (Weakness(mage, foe) for mage in _casters(book, state, "weakness") for foe in foes)
    yield from (TurnUndead(priest, foe) for priest in _casters(book, state, "turn-undead") for foe in foes)
    yield from (CloudOfSmoke(mage) for mage in _casters(book, state, "cloud-of-smoke"))
    yield from _revivals(book, state)
    yield from map(Flee, _by_save(state))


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
            yield from (Pray(hero, room, patient) for patient in _patients(state) for hero in _by_save(state))
        case Role.CAMP:
            yield Scout()
        case Role.PEDLAR:
            yield from map(BuyPotion, mages(book, state) or state.order[:1])


def _by_save(state: State) -> list[int]:
    return sorted(state.standing, key=lambda hero: -state.heroes[hero].save)


def _patients(state: State) -> list[int]:
    """The fallen, best fighter first. With none, a standing hero, so that the option shows why it is barred."""
    return sorted(state.fallen, key=lambda hero: -state.heroes[hero].fight) or state.standing[:1]


def _casters(book: Book, state: State, spell: str) -> list[int]:
    return [hero for hero in state.order if spell in book.classes[state.heroes[hero].calling].spells]
