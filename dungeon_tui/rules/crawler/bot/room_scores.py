"""How much the bot wants each option outside a fight. It takes the highest score above 0, or else moves on."""

from dungeon_tui.rules.core.bot import Situation
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.story_choices import StoryOutcome
from dungeon_tui.rules.core.travel import ChangeStage, Door, Leave
from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.book import Book, Loot
from dungeon_tui.rules.crawler.bot.evaluation import POINT_PRICES, sees_in_the_dark
from dungeon_tui.rules.crawler.crawl.averages import hit_outcome, mean
from dungeon_tui.rules.crawler.crawl.loot import Buy, TakeWeapon
from dungeon_tui.rules.crawler.crawl.patching_up import PatchUp, is_routine
from dungeon_tui.rules.crawler.crawl.room_actions import Bargain, Bribe, Cross, PickFight, Pray, Rest
from dungeon_tui.rules.crawler.crawl.rooms import is_blessed
from dungeon_tui.rules.crawler.crawl.stocking_up import FULL_LIGHT, StockUp, torches_wanted
from dungeon_tui.rules.crawler.crawl.story_terms import harm_dice
from dungeon_tui.rules.crawler.crawl.whole_turns import AlarmAndRest
from dungeon_tui.rules.crawler.state import Action, Hero, State
from dungeon_tui.rules.crawler.written.gear import hit_dc
from dungeon_tui.rules.crawler.written.harm import Potion
from dungeon_tui.rules.crawler.written.powers import SpellOnHero, UsePower
from dungeon_tui.rules.crawler.written.specials import SecondWind
from dungeon_tui.rules.crawler.written.spells import aid

FRESH = 6  # A party that lacks fewer HP than this needs no rest, and can risk a quarrel.
FIGHT_COSTS = 0, 6, 18, 30  # in points of win rate, by the danger of a fight that a story starts
HOARD = 31  # the gold below which none is spent, if a relic has a use for it
TIE_BREAK = 99  # A number that is divided by this only decides between options of one sort.


def missing_hp(hero: Hero) -> int:
    return hero.full_hp - hero.hp


@cache_last_call
def party_missing_hp(state: State) -> int:
    return sum(map(missing_hp, state.heroes))


def rest_value(book: Book, state: State) -> float:
    """In HP."""
    mana = sum([min(hero.full_mana - hero.mana, book.rooms.rest_mana) for hero in state.heroes])
    return party_missing_hp(state) + mana * POINT_PRICES["mana"]


def _is_fresh(state: State) -> bool:
    return party_missing_hp(state) < FRESH


def score_between_fights(situation: Situation[Book, State], action: Action) -> float:
    if isinstance(action, (Door, Leave, ChangeStage)):
        return 0
    book, state, room = situation.book, situation.state, situation.room
    match action:
        case SpellOnHero() | aid.Light() | SecondWind() if _shrine_would_refund(situation, action):
            target = action.target if isinstance(action, SpellOnHero) else action.hero
            return 1.5 + missing_hp(state.heroes[target]) / TIE_BREAK
        case Potion() | aid.Healing():
            return _score_healing(situation, action)
        case aid.Light():
            needed = not state.visit.entered and is_routine(book, state, action)
            return 1 + state.heroes[action.hero].mana / TIE_BREAK if needed else 0
        case aid.SpeakWithDead() | aid.DetectMagic():
            return 9  # A tie goes to the cleric, who is listed first, and whose mana is worth less than the mage's.
        case Cross():
            hero = state.heroes[action.hero]
            toughness = mean(book.armours[hero.armour].soak) + hit_dc(book, state, hero) + hero.hp / 3
            return 0.5 + toughness / TIE_BREAK
        case AlarmAndRest() | aid.Alarm() if rest_value(book, state) >= FRESH:
            return 5
        case Rest() if rest_value(book, state) >= FRESH:
            return 4
        case Pray() if state.visit.detected and is_blessed(room):
            return 1
        case Bribe() | Buy() if _should_hoard(situation):
            return 0
        case Bribe():
            return 0.7
        case PickFight() if _is_fresh(state) and room.danger > 1:
            return 0.6
        case Bargain() if room.danger == 1:
            return 0.8 if _is_fresh(state) else 0.5
        case Buy():
            return _score_basket(situation, [action.ware])
        case StockUp() if not moments.is_asked(book, state.carried.relics, "gold-at-least"):
            return _score_basket(situation, action.wares)
        case PatchUp() if all(score_between_fights(situation, move) > 0 for move in action.moves):
            return 3.5
        case TakeWeapon() if _is_better_weapon(book, state, action):
            return 1
    return 0


def _should_hoard(situation: Situation[Book, State]) -> bool:
    """Whether a relic has a use for gold, and the party has too little to spare any."""
    state = situation.state
    return state.gold < HOARD and moments.is_asked(situation.book, state.carried.relics, "gold-at-least")


def _shrine_would_refund(situation: Situation[Book, State], action: UsePower) -> bool:
    """Whether a shrine that is known to be blessed would give back all that this costs."""
    book, state, room = situation.book, situation.state, situation.room
    if not (state.visit.detected and room.role is Role.SHRINE and is_blessed(room)):
        return False
    hero = state.heroes[action.hero]
    cost = action.cost(book, state)
    if action.pool == "mana":
        return hero.mana - cost + book.rooms.blessing.mana + book.basics.clean_room_mana >= hero.full_mana
    return hero.adrenaline - cost + book.rooms.blessing.adrenaline >= hero.full_adrenaline


def _score_healing(situation: Situation[Book, State], action: Potion | aid.Healing) -> float:
    state = situation.state
    if not is_routine(situation.book, state, action):
        return 0
    if situation.room.role is Role.CAMP and state.visit.entered and not state.foes:
        return 0  # A camp's rest is free, so it comes first.
    patient = state.heroes[action.target]
    if isinstance(action, Potion):
        if (
            patient.hp > 4
            and moments.POTION_USED.is_awaited(situation.book, state)
            and moments.HERO_HEALED.is_awaited(situation.book, state)
        ):
            return 0  # With relics that answer both, a potion does far more in a fight.
        return 3
    return 2 if isinstance(action, aid.HealingHands) else 1


def _score_purchase(situation: Situation[Book, State], loot: Loot, torches_bought: int) -> float:
    """Three lights come first, then mana, then potions, and then lights that will last to the boss."""
    if not loot.torches:
        return 8 if loot.mana else 7
    state = situation.state
    if sees_in_the_dark(situation.book, state):
        return 0
    if len(state.lights) + torches_bought < FULL_LIGHT:
        return 9
    return 6 if torches_wanted(state, situation.room) > torches_bought else 0


def _score_basket(situation: Situation[Book, State], wares: list[str]) -> float:
    """All of them must be wanted, and no number of lesser wares is worth a better one."""
    book = situation.book
    scores, torches = [], 0
    for ware in wares:
        scores.append(_score_purchase(situation, book.wares[ware].loot, torches))
        torches += book.wares[ware].loot.torches
    return sum([10**score for score in scores]) if all(scores) else 0


def _is_better_weapon(book: Book, state: State, action: TakeWeapon) -> bool:
    dropped = book.weapons.get(action.dropped(book, state))
    if dropped is None:
        return True
    found = book.weapons[state.visit.weapon]
    # A crossbow starts loaded, so reloading slows only a hero who spends the fight in its row.
    shots_a_turn = 0.5 if found.loads and state.heroes[action.hero].row == found.row else 1
    return dropped.row == found.row and mean(found.damage) * shots_a_turn > mean(dropped.damage)


def score_story_outcome(situation: Situation[Book, State], outcome: StoryOutcome, hero: int) -> float:
    """In points of win rate, which are worth about two of the party's HP each."""
    book, state = situation.book, situation.state
    rooms_left = situation.room.rooms_left
    healed = sum([min(missing_hp(one), outcome.heal * book.rooms.story_heal) for one in state.heroes])
    gold_value = 0.3 if rooms_left > 1 else 0  # Gold is no use after the last pedlar.
    if _should_hoard(situation):
        gold_value = 1
    score = healed / 2 + outcome.supplies * book.rooms.story_gold * gold_value - FIGHT_COSTS[outcome.fight]
    if outcome.harm:
        lost, fall_chance = hit_outcome(harm_dice(book, outcome.harm), 0, state.heroes[hero].hp)
        score -= lost / 2 + fall_chance * (100 if len(state.standing) == 1 else 3)
    if outcome.relic:
        score += 3 + min(rooms_left, 6)
    if outcome.scout and not state.knows_weakness:
        score += 1
    if outcome.boss:
        score += -5 if outcome.boss == "roused" else 4
    return score + len(outcome.gives)
