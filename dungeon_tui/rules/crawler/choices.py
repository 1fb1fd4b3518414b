"""Which options a crawl puts to the player. What has no job just now is left out; what costs too much stays."""

from collections.abc import Iterator
from functools import cached_property
from typing import Self

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.crawler import aid_spells as aid
from dungeon_tui.rules.crawler.attack import Attack, Reload
from dungeon_tui.rules.crawler.book import UNARMED, Book
from dungeon_tui.rules.crawler.gear import usable
from dungeon_tui.rules.crawler.harm import Potion, patients
from dungeon_tui.rules.crawler.jobs import between_fights, casts, each, in_a_fight
from dungeon_tui.rules.crawler.loot import Buy, TakeWeapon
from dungeon_tui.rules.crawler.passage import Flee
from dungeon_tui.rules.crawler.rooms import Leave
from dungeon_tui.rules.crawler.state import Action, State
from dungeon_tui.rules.crawler.turns import Swap, Wait, foes_in_reach
from dungeon_tui.rules.crawler.ventures import Bargain, Bribe, Cross, PickFight, Pray, Rest

_FLEE = Flee()
_PROMPTS = {
    Role.HAZARD: "Who goes first?",
    Role.PARLEY: "They have something you could use",
    Role.CAMP: "Will you rest?",
    Role.PEDLAR: "Will you buy?",
    Role.SHRINE: "Will you pray?",
    Role.CACHE: "Anything else here?",
}


class Turns(Choice):
    """A fight's options: each hero's who has a turn, then fleeing. The bot wants one hero's, so the rest can wait."""

    @classmethod
    def unlisted(cls, prompt: str, book: Book, state: State) -> Self:
        turns = cls(prompt, (), book, state)
        del vars(turns)["actions"]
        return turns

    @property
    def listed(self) -> bool:
        return "actions" in vars(self)

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        heroes = [hero for hero in self._state.standing if self._state.heroes[hero].has_turn]
        return *(option for hero in heroes for option in _turn(self._book, self._state, hero)), _FLEE


def options_of(choice: Choice, book: Book, state: State, hero: int) -> list[Action]:
    """Those of a fight's options that are this hero's, or everyone's."""
    if isinstance(choice, Turns) and not choice.listed:
        return [*_turn(book, state, hero), _FLEE]
    return [action for action in choice.actions if getattr(action, "hero", hero) == hero]


def in_room(book: Book, state: State, room: Room) -> Choice:
    if state.living_foes:
        return Turns.unlisted(_fight_prompt(book, state), book, state)
    business = _aftermath(book, state) if state.foes else _business(book, state, room)
    actions = [*business, *_takers(book, state), *at_ease(book, state)]
    return Choice.among("The room is yours" if state.foes else _PROMPTS[room.role], actions, book, state)


def at_ease(book: Book, state: State) -> Iterator[Action]:
    """What can be done whenever there is no fight."""
    for patient in patients(state) if state.potions else ():
        yield from each(Potion, patient if state.heroes[patient].standing else state.standing[0], patient)
    yield from between_fights(book, state)


def _fight_prompt(book: Book, state: State) -> str:
    if state.visit.coming and "ahead" not in state.visit.held:
        return f"Your move: {len(state.visit.coming)} more due in round {book.fights.reinforcements_round}"
    return "Your move"


def _turn(book: Book, state: State, index: int) -> list[Action]:
    hero = state.heroes[index]
    options: list[Action] = []
    reach, weapons = foes_in_reach(state, hero.row), usable(book, hero)
    # A hero with nothing to use from the back row sees why.
    for weapon in weapons or hero.weapons[:1] or [UNARMED]:
        options += each(Attack, index, *reach, weapon=weapon)
    if not hero.acted:
        if hero.unloaded and any(book.weapons[weapon].loads for weapon in weapons):
            options += each(Reload, index, None)
        options += in_a_fight(book, state, index)
        if state.potions:
            options += each(Potion, index, *patients(state))
        options += each(Swap, index, *state.heroes_in("back" if hero.row == "front" else "front"))
    options += each(Wait, index, None)
    return options


def _aftermath(book: Book, state: State) -> Iterator[Action]:
    yield Leave()
    if not state.knows_weakness:
        yield from casts(book, state, aid.SpeakWithDead)


def _takers(book: Book, state: State) -> list[Action]:
    """Those who could use the weapon that lies here; with none, one who shows why not."""
    takers: list[Action] = [TakeWeapon(hero) for hero in state.standing if state.visit.weapon]
    return [taker for taker in takers if not taker.objection(book, state)] or takers[:1]


def _business(book: Book, state: State, room: Room) -> Iterator[Action]:
    heroes = state.heroes
    if room.role is not Role.HAZARD:
        yield Leave()
    match room.role:
        case Role.HAZARD:
            sturdiest = sorted(state.standing, key=lambda hero: -heroes[hero].hp)
            yield from [Cross(hero, room) for hero in sturdiest]
        case Role.PARLEY:
            yield Bribe(room)
            yield from [Bargain(hero, room) for hero in sorted(state.standing, key=lambda at: -heroes[at].intelligence)]
            yield PickFight(room)
        case Role.CAMP:
            yield Rest(room)
            if patients(state) and not state.visit.alarm:
                yield from casts(book, state, aid.Alarm)
        case Role.PEDLAR:
            yield from map(Buy, book.wares)
        case Role.SHRINE:
            yield Pray(room)
    if room.role in (Role.SHRINE, Role.CACHE) and not state.visit.detected:
        yield from casts(book, state, aid.DetectMagic)
