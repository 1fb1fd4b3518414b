"""The bot: cast what saves most lives, revive whoever is needed next, and flee a fight that costs too much."""

from collections.abc import Iterator, Sequence
from math import copysign

from attrs import evolve

from dungeon_tui.rules.core.bot import Bot
from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.effects.vocabulary import NOBODY
from dungeon_tui.rules.core.known_map import MapRoom
from dungeon_tui.rules.core.relics import UseRelic
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.story_choices import StoryOutcome
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.bot.evaluation import (
    FIGHT_COSTS,
    Situation,
    estimate_fight,
    relic_value,
)
from dungeon_tui.rules.five_minute.bot.melee import melee_worth, relic_worth
from dungeon_tui.rules.five_minute.bot.reviving import score_potion, score_regenerate
from dungeon_tui.rules.five_minute.bot.saves import chance_of_wipeout, help_with_traps, score_save_action
from dungeon_tui.rules.five_minute.bot.spells import score_flee, score_smoke, score_spell
from dungeon_tui.rules.five_minute.bot.weights import (
    PLAIN_PRIORITY,
    POINTS_PER_LIFE,
    RELIC_PRIORITY,
    SECRET_VALUE,
    TOKEN_VALUE,
    WIPEOUT_COST,
    WORTH_A_USE,
)
from dungeon_tui.rules.five_minute.crawl.loot import loot_for
from dungeon_tui.rules.five_minute.crawl.options import room_choice
from dungeon_tui.rules.five_minute.crawl.plain_moves import FIGHT_ON, plain_attack
from dungeon_tui.rules.five_minute.crawl.room_actions import BuyPotion, SaveAction, Scout
from dungeon_tui.rules.five_minute.crawl.story_terms import lives_in
from dungeon_tui.rules.five_minute.moments import (
    HERO_WOULD_FALL,
)
from dungeon_tui.rules.five_minute.state import Action, State
from dungeon_tui.rules.five_minute.written.attack import Melee
from dungeon_tui.rules.five_minute.written.casting import CastAtFoe
from dungeon_tui.rules.five_minute.written.fleeing import Flee
from dungeon_tui.rules.five_minute.written.potions import Potion, can_revive
from dungeon_tui.rules.five_minute.written.saves import HeroSave
from dungeon_tui.rules.five_minute.written.spells import CloudOfSmoke, Regenerate


class FiveMinuteBot(Bot[Book, State]):
    def best_of(self, situation: Situation, actions: Sequence[Action]) -> Action | None:
        """In a fight the sorts of action are weighed in order of priority, and only until one is wanted."""
        if not situation.state.living_foes:
            return super().best_of(situation, actions)
        for sort in _sorts_worth_weighing(situation):
            if best := super().best_of(situation, [one for one in actions if isinstance(one, sort)]):
                return best
        return None

    def choose(
        self, crawl: Crawl[Book, State], game: CrawlState[State], choice: Choice, *, may_flee: bool = True
    ) -> Action:
        """Like a player, it leaves a fight to Fight on once there is nothing but melee to think about."""
        action = super().choose(crawl, game, choice, may_flee=may_flee)
        return FIGHT_ON if isinstance(action, Melee) and _is_routine(crawl.book, game.state, choice, action) else action

    def book_at_table(self, book: Book) -> Book:
        return evolve(book, rooms=evolve(book.rooms, brisk=False))

    def move_at_table(self, situation: Situation) -> Action | None:
        return self.best_of(situation, room_choice(situation.book, situation.state, situation.room).actions)

    def score(self, situation: Situation, action: Action) -> float:
        match action:
            case Melee():
                return _score_melee(situation, action)
            case Flee():
                return score_flee(situation, action)
            case CastAtFoe():
                return score_spell(situation, action)
            case Potion():
                return score_potion(situation, action)
            case Regenerate():
                return score_regenerate(situation, action)
            case CloudOfSmoke():
                return score_smoke(situation, action)
            case UseRelic():
                return _score_relic_use(situation, action)
            case SaveAction():
                return score_save_action(situation, action)
            case Scout() | BuyPotion():
                return 1
        return 0

    def score_room(self, book: Book, state: State, room: MapRoom) -> float:
        """The lives that the party can expect to gain there."""
        match room.role:
            case Role.FIGHT:
                gain = -FIGHT_COSTS[room.danger - 1]
            case Role.HAZARD:
                gain = (-1.1 if room.danger == 3 else -0.6) + help_with_traps(book, state)
                gain -= WIPEOUT_COST * chance_of_wipeout(book, state, room.danger)
            case Role.CACHE:
                gain = 0.4 + help_with_traps(book, state)
            case Role.STORY:
                gain = 0.4
            case Role.PEDLAR if any(hero.reserve >= book.rooms.potion_price for hero in state.heroes):
                gain = 0.5
            case Role.SHRINE if state.fallen:
                gain = 0.6
            case Role.CAMP:
                gain = 0.3
            case _:
                gain = 0
        if room.prize:
            gain += loot_for(book, state, room.role, room.danger)
        if room.relic:
            gain += relic_value(room.depth)
        return gain

    def score_outcome(self, situation: Situation, outcome: StoryOutcome, hero: int) -> float:
        state = situation.state
        lives: float = lives_in(state, "heal", outcome.heal)
        if outcome.supplies:
            lives += copysign(lives_in(state, "supplies", outcome.supplies), outcome.supplies)
        if outcome.harm:
            victim = state.heroes[hero]
            lives -= lives_in(state, "harm", outcome.harm) + (victim.fight + 3 * victim.regenerate) / 50
            if HERO_WOULD_FALL.granted_by(situation.book, state, HeroSave(hero, "stories").at):
                lives += 1
            elif len(state.standing) == 1 and not lives_in(state, "heal", outcome.heal):
                lives -= 10
        if outcome.fight:
            lives -= FIGHT_COSTS[outcome.fight - 1]
        if outcome.relic:
            lives += relic_value(situation.room.depth)
        if outcome.boss:
            lives += -SECRET_VALUE if outcome.boss == "roused" else SECRET_VALUE
        elif outcome.gives or outcome.scout:
            lives += TOKEN_VALUE
        return POINTS_PER_LIFE * lives


def _is_routine(book: Book, state: State, choice: Choice, attack: Melee) -> bool:
    """The menu ends with Fight on unless there are relics to use."""
    if not book.rooms.brisk or choice.actions[-1] is not FIGHT_ON or (state.fallen and can_revive(state)):
        return False
    if any(state.heroes[hero].mp > 1 for hero in state.standing):
        return False
    return attack == plain_attack(book, state) and not FIGHT_ON.objection(book, state)


def _sorts_worth_weighing(situation: Situation) -> Iterator[type[Action]]:
    state = situation.state
    may_run = situation.way_round and estimate_fight(situation).gain_by_fleeing > 0
    if may_run:
        yield CloudOfSmoke
    if state.fallen:
        yield Regenerate
        if state.potions:
            yield Potion
    yield CastAtFoe
    if may_run:
        yield Flee
    if state.carried.relics:
        yield UseRelic
    yield Melee


def _score_melee(situation: Situation, attack: Melee) -> float:
    fight = estimate_fight(situation)
    if attack.foe != fight.target or attack.hero not in fight.fighters:
        return 0
    return PLAIN_PRIORITY + (melee_worth(fight, attack.hero) if len(fight.fighters) > 1 else 0)


def _score_relic_use(situation: Situation, use: UseRelic[Book, State]) -> float:
    if not situation.state.living_foes or use.objection(situation.book, situation.state):
        return 0
    if use.occasion.foe not in (NOBODY, situation.state.living_foes[0]):
        return 0
    worth = relic_worth(situation, use)
    return RELIC_PRIORITY + worth if worth > WORTH_A_USE else 0
