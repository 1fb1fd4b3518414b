"""Which options a room or a fork puts to the player, and in what order. The best hero for each job comes first."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from attrs import evolve

from dungeon_tui.rules.core import steps
from dungeon_tui.rules.core.base_book import Effect
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.effects.sources import party_listeners
from dungeon_tui.rules.core.memo import cache_per_book
from dungeon_tui.rules.core.relics import relic_uses
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.crawl.plain_moves import FIGHT_ON, CarefulChoice, attacks_in_order, obvious_attack
from dungeon_tui.rules.five_minute.crawl.room_actions import (
    Bait,
    BuyPotion,
    OpenCache,
    Parley,
    Pray,
    Scout,
    Spy,
    Trap,
    favour_in,
)
from dungeon_tui.rules.five_minute.crawl.rooms import LEAVE
from dungeon_tui.rules.five_minute.moments import VOCABULARY, WORDS
from dungeon_tui.rules.five_minute.state import Action, Context, State, Step
from dungeon_tui.rules.five_minute.written.casting import Cast
from dungeon_tui.rules.five_minute.written.fleeing import Flee
from dungeon_tui.rules.five_minute.written.harm import best_fighter_first
from dungeon_tui.rules.five_minute.written.pools import mages
from dungeon_tui.rules.five_minute.written.potions import Potion
from dungeon_tui.rules.five_minute.written.spells import make_cast, spells_like

_PROMPTS = {
    Role.HAZARD: "Who goes first?",
    Role.CAMP: "A quiet moment",
    Role.PEDLAR: "Will you buy?",
    Role.SHRINE: "Will anyone pray?",
    Role.CACHE: "It is trapped",
}

_USED = {WORDS.used.name, WORDS.used_on_foe.name, WORDS.used_on_ally.name}

_Casters = tuple[tuple[int, str], ...]  # each hero's index and class


class CampChoice(Choice):
    """Scouting costs nothing and moves the party on, so Enter takes it, and a brisk crawl does not ask."""

    @property
    def default(self) -> steps.Action[Any, Any]:
        return self._scout or super().default

    def foregone(self, anywhere: Container[steps.Action[Any, Any]]) -> Action | None:
        return self._scout

    @property
    def _scout(self) -> Action | None:
        return next((action for action in self.actions if isinstance(action, Scout)), None)


def room_choice(book: Book, state: State, room: Room) -> Choice:
    if state.living_foes:
        return CarefulChoice.among("Spells, then one hero fights", _fight_options(book, state), book, state)
    anywhere = fork_options(book, state)
    if state.foes:
        return Choice.among("The room is yours", [LEAVE, *anywhere], book, state)
    prompt = f"On offer: {favour_in(book, room).text}" if room.role is Role.PARLEY else _PROMPTS[room.role]
    kind = {Role.HAZARD: CarefulChoice, Role.CAMP: CampChoice}.get(room.role, Choice)
    # The bait comes last, so that line mode's older numbers stay where they were.
    has_bait = room.role is Role.HAZARD and book.rooms.bait_penalty
    baits = [Bait(hero, room) for hero in _best_save_first(state)] if has_bait else []
    return kind.among(prompt, [*_quiet_room_options(book, state, room), *anywhere, *baits], book, state)


def fork_options(book: Book, state: State) -> list[Action]:
    """The ways to revive a hero or use a relic, which the party has wherever there is no fight.

    Those that are of no use now are left out, because barred lines would crowd out the doors.
    """
    revivals = _revivals(book, state, _casters(state)) if state.fallen else []
    return [*revivals, *[use for use in _relic_uses(book, state) if not use.objection(book, state)]]


def _relic_uses(book: Book, state: State) -> list[Action]:
    """If it makes no difference who uses a relic, the leader does."""
    if _USED.isdisjoint(party_listeners(book, state.carried)):
        return []
    uses: list[Action] = []
    for use in relic_uses(WORDS, book, state, state.standing):
        if _asks_who(use.listener.effect):
            uses.append(use)
        elif use.occasion.hero == state.standing[0]:
            uses.append(evolve(use, by_anyone=True))
    return uses


def _asks_who(effect: Effect) -> bool:
    words = [VOCABULARY.conditions[phrase.word] for phrase in effect.conditions]
    words += [VOCABULARY.outcomes[phrase.word] for phrase in effect.outcomes]
    return any("hero" in word.needs for word in words)


class ObviousMelee(Step):
    """FA10: it follows a spell, if the round then has nothing left to weigh."""

    def run(self, context: Context) -> None:
        book, state = context.book, context.state
        if attack := obvious_attack(book, state):
            others = *_spells(book, _casters(state), tuple(state.living_foes), ()), *_relic_uses(book, state)
            if all(other.objection(book, state) for other in others):
                context.enqueue(attack)


def _fight_options(book: Book, state: State) -> list[Action]:
    casters = _casters(state)
    with_melee: tuple[str, ...] = ()
    if book.rooms.brisk and (attack := obvious_attack(book, state)):
        with_melee = "magic-missile", "turn-undead", *(["weakness"] if state.foes[attack.foe].defense else [])
    return [
        *attacks_in_order(book, state),
        *_spells(book, casters, tuple(state.living_foes), with_melee),
        *_revivals(book, state, casters),
        *[Flee(hero) for hero in _best_save_first(state)],
        FIGHT_ON,
        *_relic_uses(book, state),
    ]


def _quiet_room_options(book: Book, state: State, room: Room) -> Iterator[Action]:
    if room.role is not Role.HAZARD:
        yield LEAVE
    match room.role:
        case Role.HAZARD:
            yield from (Trap(hero, room) for hero in _best_save_first(state))
        case Role.CACHE:
            yield from (OpenCache(hero, room) for hero in _best_save_first(state))
        case Role.PARLEY:
            yield Parley(state.standing[0], room)
        case Role.SHRINE:
            prayers = [Pray(hero, room, patient) for patient in _patients(state) for hero in state.standing]
            yield from sorted(prayers, key=lambda prayer: prayer.number(book, state).value, reverse=True)
        case Role.CAMP if book.rooms.spying and room.rooms_left == 1:
            yield from (Spy(hero, room) for hero in _best_save_first(state))
        case Role.CAMP:
            yield Scout()
        case Role.PEDLAR:
            # With no mage, the leader is listed so that the option can show why it is barred.
            yield from (BuyPotion(hero) for hero in mages(book, state) or state.order[:1])


def _revivals(book: Book, state: State, casters: _Casters) -> list[Action]:
    patients = tuple(_patients(state))
    return _ways_to_revive(book, casters, state.standing[0], patients)


# A simulation asks for the same few lists again and again, so these two take only what they need of the state.


@cache_per_book
def _ways_to_revive(book: Book, casters: _Casters, leader: int, patients: tuple[int, ...]) -> list[Action]:
    potions = [Potion(leader, patient) for patient in patients]
    return [*potions, *_casts(book, "regenerate", casters, patients)]


@cache_per_book
def _spells(book: Book, casters: _Casters, foes: tuple[int, ...], with_melee: tuple[str, ...]) -> list[Action]:
    """`with_melee` names the written spells that an obvious blow would follow."""
    casts = []
    for written in "magic-missile", "weakness", "turn-undead":
        then = (ObviousMelee(),) if written in with_melee else ()
        casts += [evolve(cast, then=then) for cast in _casts(book, written, casters, foes)]
    return [*casts, *_casts(book, "cloud-of-smoke", casters, (None,))]


def _casts(book: Book, written: str, casters: _Casters, targets: Sequence[int | None]) -> list[Cast]:
    """Every way to cast a written spell, or one that works as it does."""
    return [
        make_cast(book, spell_id, hero, target)
        for spell_id in spells_like(book, written)
        for hero, calling in casters
        if spell_id in book.classes[calling].spells
        for target in targets
    ]


def _casters(state: State) -> _Casters:
    """Of two mages, the one with the fuller pool comes first, to spare the other's reserve."""
    fullest_pool_first = sorted(state.order, key=lambda hero: state.heroes[hero].pool, reverse=True)
    return tuple([(hero, state.heroes[hero].calling) for hero in fullest_pool_first])


def _best_save_first(state: State) -> list[int]:
    return sorted(state.standing, key=lambda hero: state.heroes[hero].save, reverse=True)


def _patients(state: State) -> list[int]:
    """The fallen, best fighter first. With none, it is the leader, so that an option can show why it is barred."""
    if not state.fallen:
        return state.standing[:1]
    return best_fighter_first(state, state.fallen)
