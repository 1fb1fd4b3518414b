"""The `Bot`: which hero acts next in a fight, and which rooms the party likes."""

from collections.abc import Sequence
from math import inf
from typing import Any

from dungeon_tui.rules.core import steps
from dungeon_tui.rules.core.base_book import Phrase
from dungeon_tui.rules.core.bot import Bot, Situation, untried_rooms
from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.dungeon import Dungeon, Role
from dungeon_tui.rules.core.known_map import MapRoom
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.progress import Progress
from dungeon_tui.rules.core.relics import UseRelic
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.story_choices import StoryOutcome
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.bot.evaluation import FightEstimate, estimate_fight
from dungeon_tui.rules.crawler.bot.fewer_keys import in_one_go
from dungeon_tui.rules.crawler.bot.room_scores import rest_value, score_between_fights, score_story_outcome
from dungeon_tui.rules.crawler.bot.scoring import best_action, score_action
from dungeon_tui.rules.crawler.crawl.averages import mean
from dungeon_tui.rules.crawler.crawl.options import FLEE, FightChoice
from dungeon_tui.rules.crawler.crawl.whole_turns import WholeTurn, from_the_back
from dungeon_tui.rules.crawler.state import Action, Hero, State
from dungeon_tui.rules.crawler.written.rounds import Wait
from dungeon_tui.rules.crawler.written.spells.aid import Resistance
from dungeon_tui.rules.crawler.written.spells.damage import Blast, BurningHands

RELIC_LIKING = 3  # for the first; a later one will be carried less far
FURTHER_USER = 3  # what a relic gains for each further hero who can use it
_DREAD = {Role.FIGHT: 2, Role.HAZARD: 0.6}  # what each step of a room's danger counts against it
# The mage's spells change what the others should do, and the cleric's are best once it is known who still lives.
_TURN_ORDER = {"mage": 0, "ranger": 1, "cleric": 3}
_OTHER_CLASSES_TURN = 2
_IDLE_SCORE = 0.1  # A move that scores less, such as an attack that cannot hit, is as good as waiting.
_IDLE_DAMAGE_VALUE = 20  # A hero with no better move pays almost any price to do damage.
_WIDEST_DAMAGE = 200  # dice times sides


class CrawlerBot(Bot[Book, State]):
    def choose(
        self, crawl: Crawl[Book, State], game: CrawlState[State], choice: Choice, *, may_flee: bool = True
    ) -> steps.Action[Any, Any]:
        book, state = crawl.book, game.state
        if not state.round:
            return super().choose(crawl, game, choice, may_flee=may_flee)
        room = crawl.room(game)
        way_round = may_flee and not room.decisive and _has_no_worse_door(crawl.dungeon, game.progress)
        fight = estimate_fight(book, state, room, way_round)
        actions = choice.actions if game.steps else _next_hero_options(fight, choice)
        best = best_action(fight, actions) or choice.default
        if game.steps or not state.visit.brisk:
            return best
        whole = in_one_go(fight, best, actions)
        return whole if isinstance(choice, FightChoice) or whole in choice.actions else best

    def move_at_table(self, situation: Situation[Book, State]) -> Action | None:
        book, state = situation.book, situation.state
        if not (waiting := _in_turn_order(state)):
            return None
        options = FightChoice("", (), book, state).actions_of(waiting[0])
        actions = [one for one in options if not _is_unwise_at_table(book, state, one)]
        fight = _estimate_at_table(situation)
        if (best := best_action(fight, actions)) and score_action(fight, best) > _IDLE_SCORE:
            return best
        return best_action(_estimate_at_table(situation, _IDLE_DAMAGE_VALUE), actions) or Wait(waiting[0])

    def answer_at_table(self, situation: Situation[Book, State], offer: Choice) -> Action | None:
        return best_action(_estimate_at_table(situation), offer.actions)

    def score(self, situation: Situation[Book, State], action: Action) -> float:
        return score_between_fights(situation, action)

    def score_room(self, book: Book, state: State, room: MapRoom) -> float:
        role = room.role or Role.BOSS
        score = _room_likings(book, state).get(role, 0) - _DREAD.get(role, 0) * room.danger
        if room.relic:
            score += RELIC_LIKING / (1 + len(state.carried.relics) / 2)
        return score + 1 if room.prize else score

    def score_relic(self, book: Book, state: State, relic_id: str) -> float:
        """The book's figures are for the ready party. Another may have more heroes who can use the relic, or fewer."""
        score = super().score_relic(book, state, relic_id)
        powers = book.spells | book.specials
        for need in map(Phrase.parse, book.relics[relic_id].suits):
            if need.word in ("party-casts", "party-uses"):
                classes = powers[str(need.argument)].classes
                users = len([hero for hero in state.heroes if hero.calling in classes])
                score += FURTHER_USER * (users - len(classes))
        return score

    def score_outcome(self, situation: Situation[Book, State], outcome: StoryOutcome, hero: int) -> float:
        return score_story_outcome(situation, outcome, hero)


@cache_last_call
def _room_likings(book: Book, state: State) -> dict[Role, float]:
    return {
        Role.CAMP: rest_value(book, state) / 5,
        Role.PEDLAR: state.gold / 4,
        Role.SHRINE: 2,
        Role.CACHE: 1.5,
        Role.PARLEY: 1,
        Role.STORY: 1.5,
    }


@cache_last_call
def _has_no_worse_door(dungeon: Dungeon, progress: Progress) -> bool:
    """Whether fleeing would lead to a room that is no more dangerous than this one."""
    return any(room.danger <= dungeon.rooms[progress.room].danger for room in untried_rooms(dungeon, progress))


def _place_in_turn(hero: Hero) -> float:
    # One who gave up the front row to a caster goes straight after the mage, so as to take it back.
    if hero.post == "front" and hero.row == "back":
        return 0.5
    return _TURN_ORDER.get(hero.calling, _OTHER_CLASSES_TURN)


def _is_unwise_at_table(book: Book, state: State, action: Action) -> bool:
    """Falls from friendly fire would count as the foes' doing. A last hero who only resists puts off losing."""
    if isinstance(action, Blast):
        return bool(action.allies(book, state))
    return isinstance(action, Resistance) and len(state.standing) == 1


def _estimate_at_table(situation: Situation[Book, State], least_damage_value: float = 1) -> FightEstimate:
    """A made-up foe may throw more dice than can be weighed throw by throw. Those count as their average."""
    state = situation.state
    for index, foe in enumerate(state.foes):
        if foe.damage.count * foe.damage.sides > _WIDEST_DAMAGE:
            state = state.with_foe(index, damage=Dice(0, 1, round(mean(foe.damage))))
    fight = estimate_fight(situation.book, state, situation.room, way_round=False)
    # Even a harmless foe must be slain, so damage is always worth paying for.
    fight.damage_value = max(fight.damage_value, least_damage_value)
    return fight


def _in_turn_order(state: State) -> list[int]:
    waiting = sorted([(_place_in_turn(hero), index) for index, hero in enumerate(state.heroes) if hero.has_turn])
    return [index for _, index in waiting]


def _affordable_options(fight: FightEstimate, choice: FightChoice, index: int) -> list[Action]:
    state, hero = fight.state, fight.state.heroes[index]
    costs_may_change = moments.COST.name in fight.heeded or moments.PAY_IN_BLOOD.name in fight.heeded
    options = choice.actions_of(index, inf if costs_may_change else hero.mana + hero.adrenaline)
    if not (hero.full_mana and hero.row == "back" and state.visit.brisk):
        return options
    return [from_the_back(state, one) if isinstance(one, BurningHands) else one for one in options]


def _hero_of(action: Action) -> int | None:
    if isinstance(action, WholeTurn):
        action = action.power
    return action.occasion.hero if isinstance(action, UseRelic) else getattr(action, "hero", None)


def _next_hero_options(fight: FightEstimate, choice: Choice) -> Sequence[Action]:
    """The options of one hero, and fleeing. Scoring everyone's at every turn is slow, and gains little."""
    for hero in _in_turn_order(fight.state):
        if isinstance(choice, FightChoice):
            return _affordable_options(fight, choice, hero)
        if own := [action for action in choice.actions if _hero_of(action) == hero]:
            return [*own, FLEE] if FLEE in choice.actions else own
    return choice.actions
