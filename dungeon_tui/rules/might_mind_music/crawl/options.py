"""Which options a room or a fork puts to the player, and in what order."""

from collections.abc import Iterator
from functools import cache, partial

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.relics import relic_uses
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.might_mind_music.book import Book, Stat
from dungeon_tui.rules.might_mind_music.crawl.attempts import (
    Attempt,
    MakeCheck,
    PlainAttempt,
    attack_attempts,
    attempts_at,
    party_attempts,
)
from dungeon_tui.rules.might_mind_music.crawl.avoiding_fights import (
    AvoidFight,
    SneakBy,
    TalkDown,
    Unnerve,
    is_first_move,
)
from dungeon_tui.rules.might_mind_music.crawl.fight_on import fight_on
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
from dungeon_tui.rules.might_mind_music.crawl.tempers import tempers_text
from dungeon_tui.rules.might_mind_music.moments import WORDS
from dungeon_tui.rules.might_mind_music.state import BOSS, Action, Hero, State
from dungeon_tui.rules.might_mind_music.written.fleeing import Flee
from dungeon_tui.rules.might_mind_music.written.harm import would_kill
from dungeon_tui.rules.might_mind_music.written.rounds import Wait

_PROMPTS = {
    Role.CAMP: "A good place to rest",
    Role.PEDLAR: "Will you swap?",
    Role.SHRINE: "Will anyone pray?",
    Role.CACHE: "It is trapped",
}


def fork_options(book: Book, state: State) -> Iterator[Action]:
    if needs_rest(book, state):
        yield RestByCandle(book.wax.rest)
    for hero in state.standing:
        yield from useful_casts(book, state, hero)
    yield from useful_scrolls(book, state, state.standing[:1])
    yield from _relics_of_use(book, state)


def _relics_of_use(book: Book, state: State) -> list[Action]:
    """Outside a fight, a relic that cannot be used is left off the menu."""
    return [use for use in relic_uses(WORDS, book, state, state.standing) if not use.objection(book, state)]


def room_choice(book: Book, state: State, room: Room) -> Choice:
    if state.living_foes:
        return Choice.among(_fight_prompt(book, state, room), _fight_options(book, state, room), book, state)
    if state.foes:
        return Choice.among("The room is yours", [LEAVE], book, state)
    if state.looted:
        return _loot_choice(book, state, room)
    options = [*_options_without_a_fight(book, state, room), *_relics_of_use(book, state)]
    return Choice.among(_prompt_without_a_fight(book, state, room), options, book, state)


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


def _fight_prompt(book: Book, state: State, room: Room) -> str:
    if state.temper:
        return f"Angry foes: {tempers_text(book, state)}"
    if is_first_move(state) and room.role is not Role.BOSS:
        can_talk = not TalkDown(state.yet_to_act[0]).objection(book, state)
        if not SneakBy(state.yet_to_act[0], decisive=room.decisive).objection(book, state):
            return "Fight, talk or sneak?" if can_talk else "Fight or sneak?"
        return "Fight or talk?" if can_talk else "No talking or sneaking: who starts?"
    return "Who takes the stone?"


def _fight_options(book: Book, state: State, room: Room) -> list[Action]:
    """The everyday moves come first, as a short menu shows few lines."""
    foes = tuple(state.living_foes)
    options: list[Action] = []
    paid_attacks: list[Action] = []
    plain = None
    for index in state.yet_to_act:
        hero = state.heroes[index]
        unpaid, paid = attack_attempts(book, index, foes, room.kin, hero.resources, state.ground)
        plain = plain or _plain_attack(book, state, unpaid)
        options += [PlainAttempt(plain.check) if attempt is plain else attempt for attempt in unpaid]
        paid_attacks += paid
        if hero.spells:
            options += useful_casts(book, state, index)
    if room.role is Role.BOSS:
        if not state.talked and state.foes[BOSS].alive:
            options += _attempts_by_anyone(book, state, Unnerve, room.kin)
    elif is_first_move(state):
        for way in (TalkDown, SneakBy):
            options += _attempts_by_anyone(book, state, _avoiding(way, bool(room.relic), room.decisive), room.kin)
    options.append(fight_on(book, state))
    options += useful_scrolls(book, state, state.yet_to_act)
    options += paid_attacks
    options += _attempts_by_anyone(book, state, Flee, "")
    options += relic_uses(WORDS, book, state, state.yet_to_act, paged=True)
    if plain is None:
        options.append(PassTheStone(state.yet_to_act[0]))
    return options


def _plain_attack(book: Book, state: State, attacks: list[Attempt]) -> Attempt | None:
    """Of one hero's attacks on each living foe, the one on the most open that has a chance."""
    openings = [state.foes[foe].openings for foe in state.living_foes]
    for place in sorted(range(len(attacks)), key=openings.__getitem__, reverse=True):
        attack = attacks[place]
        if attack.has_a_chance(book, state) and not attack.objection(book, state):
            return attack
    return None


class PassTheStone(Wait):
    """It is offered only when no unpaid attack has a chance, so that Enter has something honest to do."""

    plain = True

    def caption(self, book: Book, state: State) -> Caption:
        detail = "An attack would have no coins to throw."
        return Caption(label="Pass the stone", detail=detail, page=hero_card(self.hero), actor=hero_card(self.hero))


@cache
def _avoiding(way: type[AvoidFight], relic: bool, decisive: bool) -> MakeCheck:
    """It is the same object each time, as the lists of attempts are cached by it."""
    return partial(way, relic=relic, decisive=decisive)


def _attempts_by_anyone(book: Book, state: State, make_check: MakeCheck, qualifier: str) -> list[Attempt]:
    """Such a check is barred to all the heroes or to none. If it is barred, the ways to pay for it are left out."""
    example = make_check(state.yet_to_act[0])
    include_paid = not example.objection(book, state)
    heroes = tuple([(hero, state.heroes[hero].resources) for hero in state.yet_to_act])
    return party_attempts(book, make_check, example.stat(state), qualifier, heroes, state.ground, include_paid)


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
        yield PlainAttempt(unpaid.check) if hero == safest else unpaid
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
