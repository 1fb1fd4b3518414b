"""Which options a fork, or a room without a fight, puts to the player, and in what order."""

from collections.abc import Container, Iterator
from functools import partial

from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.relics import relic_uses
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import hero_card
from dungeon_tui.rules.might_mind_music.book import Book, Stat
from dungeon_tui.rules.might_mind_music.crawl.attempts import (
    Attempt,
    MakeCheck,
    attempts_at,
)
from dungeon_tui.rules.might_mind_music.crawl.fight_options import fight_choice
from dungeon_tui.rules.might_mind_music.crawl.loot import HandOver, Take, item_in
from dungeon_tui.rules.might_mind_music.crawl.relevant_options import useful_casts, useful_scrolls
from dungeon_tui.rules.might_mind_music.crawl.room_actions import (
    Brave,
    BuyScroll,
    Camp,
    OpenCache,
    Parley,
    Pray,
    RestByCandle,
    hazard_stat,
    needs_rest,
)
from dungeon_tui.rules.might_mind_music.crawl.rooms import LEAVE
from dungeon_tui.rules.might_mind_music.moments import WORDS
from dungeon_tui.rules.might_mind_music.state import Action, Hero, State
from dungeon_tui.rules.might_mind_music.written.harm import would_kill
from dungeon_tui.rules.might_mind_music.written.spells import Cast

_PROMPTS = {
    Role.CAMP: "A good place to rest",
    Role.PEDLAR: "Will you swap?",
    Role.SHRINE: "Will anyone pray?",
    Role.CACHE: "It is trapped",
}


def fork_options(book: Book, state: State) -> list[Action]:
    options: list[Action] = [RestByCandle(book.wax.rest)] if needs_rest(book, state) else []
    for hero in state.standing:
        options += useful_casts(book, state, hero)
    return options + useful_scrolls(book, state, state.standing[:1]) + _relics_of_use(book, state)


def _relics_of_use(book: Book, state: State) -> list[Action]:
    """Outside a fight, a relic that cannot be used is left off the menu."""
    return [use for use in relic_uses(WORDS, book, state, state.standing) if not use.objection(book, state)]


@cache_last_call  # A crawl looks at it before it asks, in case there is nothing to choose.
def room_choice(book: Book, state: State, room: Room) -> Choice:
    if state.living_foes:
        return fight_choice(book, state, room)
    if state.foes:
        return Choice.among("The room is yours", [LEAVE], book, state)
    if state.looted:
        return _loot_choice(book, state, room)
    options = [*_options_without_a_fight(book, state, room), *_relics_of_use(book, state)]
    return RoomChoice.among(_prompt_without_a_fight(book, state, room), options, book, state)


class RoomChoice(Choice):
    @property
    def first_page(self) -> str:
        """That of the hero who is likeliest to make the room's throw."""
        book, state = self._book, self._state
        unpaid = [throw for throw in self._throws() if not throw.payment] if book.rooms.brisk else []
        return hero_card(max(unpaid, key=lambda throw: throw.chance(book, state)).check.hero) if unpaid else ""

    def _throws(self) -> list[Attempt]:
        return [one for one in self.actions if isinstance(one, Attempt) and not isinstance(one.check, Cast)]

    def foregone(self, anywhere: Container[Action]) -> Action | None:
        """A hero who has just been blessed for the room's throw makes it."""
        blessed = [hero for hero in self._state.standing if self._state.heroes[hero].granted]
        return next((throw for throw in self._throws() if throw.check.hero in blessed), None) if blessed else None


class LootChoice(Choice):
    @property
    def default(self) -> Action:
        """Enter does not leave an item behind while someone has room for it."""
        takes = [action for action in self.legal if isinstance(action, Take) and not action.old]
        handed_over = [take for take in takes if isinstance(take, HandOver)]
        return min(handed_over or takes, key=lambda take: take.hero) if takes else LEAVE


def _loot_choice(book: Book, state: State, room: Room) -> Choice:
    """The menu opens on the first hero's page, so it gains a line if only another hero has room for the item."""
    item = item_in(book, room)
    options: list[Action] = [LEAVE, *_take_options(book, state, room)]
    with_room = [hero for hero in state.standing if not Take(hero, item).objection(book, state)]
    if with_room and min(state.standing) not in with_room:
        options.append(HandOver(with_room[0], item))
    return LootChoice.among(f"Who takes the {book.items[item].name}?", options, book, state)


def _prompt_without_a_fight(book: Book, state: State, room: Room) -> str:
    if room.role is Role.PARLEY:
        return f"On offer: {Parley(state.standing[0], room).favour(book, state).text}"
    return _PROMPTS.get(room.role) or f"It calls for {hazard_stat(room).title()}"


def _options_without_a_fight(book: Book, state: State, room: Room) -> Iterator[Action]:
    if room.role is not Role.HAZARD:
        yield LEAVE
    match room.role:
        case Role.HAZARD:
            stat = hazard_stat(room)
            yield from _check_options(book, state, partial(Brave, room=room), stat, qualifier=stat, plain=True)
        case Role.CACHE:
            yield from _check_options(book, state, partial(OpenCache, room=room), "mind")
        case Role.PARLEY:
            yield from _check_options(book, state, partial(Parley, room=room), "music", qualifier=room.kin)
        case Role.CAMP:
            yield Camp(book.wax.camp)
        case Role.SHRINE:
            worst_hurt_first = sorted(state.standing, key=lambda hero: -state.heroes[hero].rung)
            yield from (Pray(hero) for hero in worst_hurt_first)
        case Role.PEDLAR:
            # A pedlar only swaps, so nothing can be taken into a free slot.
            yield from (take for take in _take_options(book, state, room) if take.old)
            for hero in state.standing:
                yield from (BuyScroll(hero, item, room) for item in _items_to_give_up(book, state.heroes[hero]))


def _check_options(
    book: Book, state: State, make_check: MakeCheck, stat: Stat, *, qualifier: str = "", plain: bool = False
) -> Iterator[Action]:
    """Each hero's attempts at the room's one check, the likeliest hero first, and the magic that could help."""
    heroes = sorted(state.standing, key=lambda hero: -state.heroes[hero].left[stat])
    attempts = {hero: attempts_at(book, state, make_check(hero), qualifier) for hero in heroes}

    def is_hopeless_or_deadly(hero: int) -> tuple[bool, bool]:
        return not attempts[hero][0].has_a_chance(book, state), would_kill(book, state, hero, 1)

    safest = min(heroes, key=is_hopeless_or_deadly) if plain else None
    for hero in heroes:
        unpaid, *paid = attempts[hero]
        yield evolve(unpaid, plain=True) if hero == safest else unpaid
        yield from paid
        yield from useful_casts(book, state, hero, next_throw=stat)
    yield from useful_scrolls(book, state, heroes[:1], next_throw=stat)


def _take_options(book: Book, state: State, room: Room) -> Iterator[Take]:
    item = item_in(book, room)
    for hero in state.standing:
        yield Take(hero, item)
        for old in _items_to_give_up(book, state.heroes[hero]):
            yield Take(hero, item, old)


def _items_to_give_up(book: Book, hero: Hero) -> list[str]:
    """Weapons and armour come last, as they are the worst to lose."""
    ordinary = [item for item in hero.items if book.items[item].ordinary]
    return ordinary + [item for item in hero.items if item not in ordinary]
