"""Which options a room or a fork offers. One with no use just now is left out, but one that costs too much stays."""

from collections.abc import Iterator
from functools import cached_property
from math import inf

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.memo import cache_last_call, cache_per_book
from dungeon_tui.rules.core.relics import relic_uses
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.crawler.book import UNARMED, Book
from dungeon_tui.rules.crawler.crawl.loot import Buy, TakeWeapon
from dungeon_tui.rules.crawler.crawl.patching_up import patch_up_options
from dungeon_tui.rules.crawler.crawl.plain_moves import CarefulChoice
from dungeon_tui.rules.crawler.crawl.relevant_options import (
    castings_of,
    make_actions,
    powers_between_fights,
    powers_in_a_fight,
)
from dungeon_tui.rules.crawler.crawl.room_actions import Bargain, Bribe, Cross, PickFight, Pray, Rest
from dungeon_tui.rules.crawler.crawl.rooms import LEAVE
from dungeon_tui.rules.crawler.crawl.routine_turns import FIGHT_ON, is_mopping_up, routine_move
from dungeon_tui.rules.crawler.crawl.stocking_up import stock_up_options
from dungeon_tui.rules.crawler.crawl.whole_turns import AlarmAndRest, with_whole_turns
from dungeon_tui.rules.crawler.moments import WORDS
from dungeon_tui.rules.crawler.state import Action, State
from dungeon_tui.rules.crawler.written.attack import Attack, Reload
from dungeon_tui.rules.crawler.written.fleeing import Flee
from dungeon_tui.rules.crawler.written.gear import usable_weapons
from dungeon_tui.rules.crawler.written.harm import Potion, hurt_heroes
from dungeon_tui.rules.crawler.written.rounds import Wait
from dungeon_tui.rules.crawler.written.rows import Swap, foes_in_reach
from dungeon_tui.rules.crawler.written.spells import aid

FLEE = Flee()
_PROMPTS = {
    Role.HAZARD: "Who goes first?",
    Role.PARLEY: "They have something you could use",
    Role.CAMP: "Will you rest?",
    Role.PEDLAR: "Will you buy?",
    Role.SHRINE: "Will you pray?",
    Role.CACHE: "Anything else here?",
}


class FightChoice(CarefulChoice):
    """Its options are listed only when they are first read, as the bot asks for one hero's at a time."""

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """The options of every hero who has a turn, then fleeing, and then Fight on and the relics."""
        book, state = self._book, self._state
        heroes = [index for index, hero in enumerate(state.heroes) if hero.has_turn]
        own = [action for hero in heroes for action in _turn_options(book, state, hero)]
        if state.visit.brisk:
            own = list(with_whole_turns(book, state, own))
        return *own, FLEE, FIGHT_ON, *_relic_options(book, state, heroes)

    def actions_of(self, hero: int, budget: float = inf) -> list[Action]:
        """One hero's single moves, and fleeing. A bot may leave out the powers that cost more than a `budget`."""
        book, state = self._book, self._state
        return [*_turn_options(book, state, hero, budget), FLEE, *_relic_options(book, state, [hero])]


def room_choice(book: Book, state: State, room: Room) -> Choice:
    if state.living_foes:
        return FightChoice(_fight_prompt(book, state), (), book, state)
    if state.foes:
        prompt = "The room is yours"
        actions = _after_fight_options(book, state)
    else:
        prompt = _PROMPTS[room.role]
        actions = _quiet_room_options(book, state, room)
    options = [*actions, *weapon_options(book, state), *fork_options(book, state)]
    if room.role is Role.PEDLAR and book.fights.brisk and not state.foes:
        options += stock_up_options(book, state, room)
    return CarefulChoice.among(prompt, options, book, state)


@cache_last_call
def fork_options(book: Book, state: State) -> list[Action]:
    """What can be done whenever there is no fight, in a room as well as at a fork."""
    options: list[Action] = []
    if state.potions:
        for patient in hurt_heroes(state):
            giver = patient if state.heroes[patient].standing else state.standing[0]
            options += make_actions(Potion, giver, patient)
    return [*options, *powers_between_fights(book, state), *_relic_options(book, state, state.standing)]


def combined_fork_options(book: Book, state: State) -> list[Action]:
    return patch_up_options(book, state, fork_options(book, state)) if book.fights.brisk else []


@cache_per_book
def _holds_one_to_use(book: Book, relics: tuple[str, ...]) -> bool:
    return any(moment.startswith("used") for relic in relics for moment in book.relics[relic].by_moment)


def _relic_options(book: Book, state: State, heroes: list[int]) -> list[Action]:
    """The uses of relics that are allowed just now."""
    if not _holds_one_to_use(book, state.carried.relics):
        return []
    uses = relic_uses(WORDS, book, state, heroes, paged=state.round > 0)
    return [use for use in uses if not use.objection(book, state)]


def _turn_options(book: Book, state: State, index: int, budget: float = inf) -> list[Action]:
    """What this hero can do in a fight."""
    hero = state.heroes[index]
    weapons = usable_weapons(book, hero)
    # A hero with nothing to use from the back row is still offered an attack, so that they see why it is barred.
    offered_weapons = weapons or hero.weapons[:1] or [UNARMED]
    reach = foes_in_reach(state, hero.row)
    options: list[Action] = []
    for weapon in offered_weapons:
        options += make_actions(Attack, index, *reach, weapon=weapon)
    if not hero.acted:
        if hero.unloaded and any(book.weapons[weapon].loads for weapon in weapons):
            options.append(Reload(index))
        options += powers_in_a_fight(book, state, index, budget)
        if state.potions:
            options += make_actions(Potion, index, *hurt_heroes(state))
        options += make_actions(Swap, index, *state.heroes_in("back" if hero.row == "front" else "front"))
    options.append(Wait(index))
    return options


def only_sensible_attack(book: Book, state: State) -> Action | None:
    """CA12: an attack on the last foe, made unasked if those who end the round have nothing else worth doing."""
    if not (state.visit.brisk and is_mopping_up(book, state)):
        return None
    waiting = [index for index, hero in enumerate(state.heroes) if hero.has_turn]
    powers = (power for hero in waiting for power in powers_in_a_fight(book, state, hero))
    if any(not power.objection(book, state) for power in powers) or _relic_options(book, state, waiting):
        return None
    move = routine_move(book, state)
    return move if isinstance(move, Attack) and not move.blow(book, state).recoil(book, state) else None


def _fight_prompt(book: Book, state: State) -> str:
    if state.visit.coming and "ahead" not in state.visit.held:
        return f"Your move: {len(state.visit.coming)} more due in round {book.fights.reinforcements_round}"
    return "Your move"


def _after_fight_options(book: Book, state: State) -> Iterator[Action]:
    yield LEAVE
    if not state.knows_weakness:
        yield from castings_of(book, state, aid.SpeakWithDead)


def weapon_options(book: Book, state: State) -> list[Action]:
    """An option for each hero who could use the weapon that lies here. If none can, one barred option says why."""
    if not state.visit.weapon:
        return []
    options: list[Action] = [TakeWeapon(hero) for hero in state.standing]
    legal = [option for option in options if not option.objection(book, state)]
    return legal or options[:1]


def _quiet_room_options(book: Book, state: State, room: Room) -> Iterator[Action]:
    if room.role is not Role.HAZARD:
        yield LEAVE
    match room.role:
        case Role.HAZARD:
            sturdiest_first = sorted(state.standing, key=lambda hero: -state.heroes[hero].hp)
            yield from (Cross(hero, room) for hero in sturdiest_first)
        case Role.PARLEY:
            cleverest_first = sorted(state.standing, key=lambda hero: -state.heroes[hero].intelligence)
            yield Bribe(room)
            yield from (Bargain(hero, room) for hero in cleverest_first)
            yield PickFight(room)
        case Role.CAMP:
            yield Rest(room)
            if not state.visit.alarm and not Rest(room).objection(book, state):
                alarms = castings_of(book, state, aid.Alarm)
                if book.fights.brisk:
                    yield from (AlarmAndRest((alarm, Rest(room))) for alarm in alarms)
                yield from alarms
        case Role.PEDLAR:
            yield from (Buy(ware) for ware in book.wares)
        case Role.SHRINE:
            yield Pray(room)
    if room.role in (Role.SHRINE, Role.CACHE) and not state.visit.detected:
        yield from castings_of(book, state, aid.DetectMagic)
