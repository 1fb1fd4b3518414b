"""Which options a fight puts to the player, and in what order."""

from collections.abc import Callable
from functools import cache, cached_property, partial

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.relics import relic_uses
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.crawl.attempts import (
    Attempt,
    MakeCheck,
    attack_attempts,
    party_attempts,
)
from dungeon_tui.rules.might_mind_music.crawl.avoiding_fights import (
    AvoidFight,
    SneakBy,
    TalkDown,
    Unnerve,
    is_first_move,
)
from dungeon_tui.rules.might_mind_music.crawl.bracing import Brace, can_brace
from dungeon_tui.rules.might_mind_music.crawl.fight_on import fight_on, repeat_target
from dungeon_tui.rules.might_mind_music.crawl.leading import can_lead, free_kill, lead
from dungeon_tui.rules.might_mind_music.crawl.relevant_options import useful_casts, useful_scrolls
from dungeon_tui.rules.might_mind_music.crawl.tempers import tempers_text
from dungeon_tui.rules.might_mind_music.moments import WORDS
from dungeon_tui.rules.might_mind_music.state import BOSS, Action, State
from dungeon_tui.rules.might_mind_music.written.fleeing import Flee
from dungeon_tui.rules.might_mind_music.written.rounds import Wait
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck


@frozen
class FightChoice(Choice):
    """Its options are listed only when they are first read, as the bot wants few of them."""

    room: Room

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        return tuple(_fight_options(self._book, self._state, self.room))


def fight_choice(book: Book, state: State, room: Room) -> Choice:
    return FightChoice(_fight_prompt(book, state, room), (), book, state, room)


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
    """The everyday moves come first, as a short menu shows few lines. New kinds come last, to keep the numbers."""
    foes = tuple(state.living_foes)
    options: list[Action] = []
    paid_attacks: list[Attempt] = []
    plain = None
    for index in state.yet_to_act:
        unpaid, paid = attack_attempts(book, index, foes, room.kin, state.heroes[index].resources, state.ground)
        plain = plain or _plain_attack(book, state, unpaid)
        options += unpaid
        paid_attacks += paid
        options += useful_casts(book, state, index)
    for way in ways_round(state, room):
        options += attempts_by_anyone(book, state, room, way)
    options.append(fight_on(book, state, room.kin))
    options += useful_scrolls(book, state, state.yet_to_act)
    options += paid_attacks
    options += attempts_by_anyone(book, state, room, Flee)
    options += relic_uses(WORDS, book, state, state.yet_to_act, paged=True)
    options += [lead(attempt, room.kin) for attempt in paid_attacks if can_lead(book, state, attempt)]
    if can_brace(book, state):
        options.append(Brace(state.yet_to_act[0], plain=plain is None))
    elif plain is None:
        options.append(PassTheStone(state.yet_to_act[0]))
        plain = _cheapest_with_a_chance(book, state, paid_attacks) if book.rooms.brisk else None
    plain = free_kill(book, state, repeat_target(state, state.yet_to_act[0]), room.kin) or plain
    return [evolve(plain, plain=True) if plain and option == plain else option for option in options]


def _cheapest_with_a_chance(book: Book, state: State, attacks: list[Attempt]) -> Attempt | None:
    """A feint comes before an item, and Might is spent last."""
    live = [attack for attack in attacks if not attack.objection(book, state) and attack.has_a_chance(book, state)]
    return min(live, key=lambda attack: ("point", "item", "success").index(attack.opener), default=None)


def ways_round(state: State, room: Room) -> tuple[type[StatCheck], ...]:
    """The kinds of talking and sneaking that are still on offer."""
    if room.role is Role.BOSS:
        return (Unnerve,) if not state.talked and state.foes[BOSS].alive else ()
    return (TalkDown, SneakBy) if is_first_move(state) else ()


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
def _avoiding(way: Callable[..., StatCheck], relic: bool, decisive: bool) -> MakeCheck:
    """It is the same object each time, as the lists of attempts are cached by it."""
    return partial(way, relic=relic, decisive=decisive)


def attempts_by_anyone(book: Book, state: State, room: Room, way: type[StatCheck]) -> list[Attempt]:
    """Such a check is barred to all the heroes or to none. If it is barred, the ways to pay for it are left out."""
    make_check: MakeCheck = way
    if issubclass(way, AvoidFight):
        make_check = _avoiding(make_check, bool(room.relic), room.decisive)
    example = make_check(state.yet_to_act[0])
    include_paid = not example.objection(book, state)
    heroes = tuple([(hero, state.heroes[hero].resources) for hero in state.yet_to_act])
    qualifier = "" if way is Flee else room.kin
    return party_attempts(book, make_check, example.stat(state), qualifier, heroes, state.ground, include_paid)
