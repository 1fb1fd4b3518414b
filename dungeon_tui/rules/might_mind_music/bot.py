"""Sensible play: hex the strong, kill the weak first, pay in armour before blood, and keep candle for the boss."""

from dungeon_tui.rules.core.bot import Bot, Outlook
from dungeon_tui.rules.core.chart import Spot
from dungeon_tui.rules.core.dungeon import DEPTH, Role
from dungeon_tui.rules.core.thrift import keep_last
from dungeon_tui.rules.might_mind_music import abilities
from dungeon_tui.rules.might_mind_music.attempts import Attempt, Bought, CoinFor, CoinForItem
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.coins import Feat
from dungeon_tui.rules.might_mind_music.defence import SacrificeToDefend, TakeBlow
from dungeon_tui.rules.might_mind_music.encounters import SneakBy, TalkDown, Unnerve
from dungeon_tui.rules.might_mind_music.exits import Flee
from dungeon_tui.rules.might_mind_music.fight import Attack
from dungeon_tui.rules.might_mind_music.finds import ReadScroll, Take
from dungeon_tui.rules.might_mind_music.magic import Cast
from dungeon_tui.rules.might_mind_music.orders import FightOn
from dungeon_tui.rules.might_mind_music.rooms import Brave, BuyScroll, Camp, OpenCache, Parley, Pray, RestByCandle
from dungeon_tui.rules.might_mind_music.state import RUNGS, Action, Foe, State

View = Outlook[Book, State]

_DEADLY = {"heavy", "crushing", "frenzy", "savage", "entitled"}
_PAID = Bought, CoinFor
SAFE_ENOUGH = 0.7
GRIM_FIGHT = 12
_DREAD = {Role.FIGHT: 2, Role.HAZARD: 0.5}  # for each step of danger


@keep_last
def _dos(view: View) -> list[int]:
    return [abilities.do(view.book, view.state, foe).count for foe in view.state.foes]


def _do(view: View, foe: int) -> int:
    return _dos(view)[foe]


def _menace(foe: Foe) -> int:
    return len(_DEADLY.intersection(foe.abilities))


@keep_last
def _work_left(view: View) -> int:
    foes = view.state.foes
    return sum(
        (foes[foe].states - 1 - foes[foe].rung) * _do(view, foe) * (1 + _menace(foes[foe]))
        for foe in view.state.living_foes
    )


def _spent(state: State) -> int:
    return sum(state.heroes[hero].spent for hero in state.standing)


@keep_last
def _losing(view: View) -> bool:
    rungs = sum(len(RUNGS) - 1 - hero.rung for hero in view.state.heroes)
    return view.way_round and rungs < _work_left(view) / 2


@keep_last
def _softest(view: View) -> int:
    state = view.state

    def hardness(at: int) -> tuple[bool, int, int, int]:
        foe = state.foes[at]
        guarded = any(abilities.must_be_unguarded(state, at))
        return guarded, _do(view, at) + ("entitled" in foe.abilities), foe.states - foe.rung, -_menace(foe)

    return min(state.living_foes, key=hardness)


def _should_rest(view: View) -> bool:
    state = view.state
    need = _spent(state) + sum(state.heroes[at].full.might - state.heroes[at].left.might for at in state.standing)
    candle = state.candle - view.book.wax.rest
    if view.room.depth == DEPTH - 1:
        return need >= 3 and candle >= (3 if _spent(state) > 6 else 7)
    return need >= 6 and candle >= 14


def _is_pointless(view: View, feat: Feat) -> bool:
    """Whether the party would not want it even if it were sure to succeed, which spares counting the coins."""
    match feat:
        case Flee():
            return not _losing(view)
        case Cast():
            return not (feat.spell.kind == "lower" or (feat.spell.kind == "raise" and view.at_boss))
        case Unnerve():
            return _do(view, 0) <= 1
        case TalkDown():
            return _work_left(view) < GRIM_FIGHT or view.state.candle - view.book.wax.talk < 8
        case SneakBy():
            return _work_left(view) < 2 * GRIM_FIGHT and not _losing(view)
    return False


def _attacking(view: View, attempt: Attempt, attack: Attack) -> float:
    if isinstance(attempt, _PAID):
        return 2 * (isinstance(attempt, CoinForItem) and view.at_boss and _do(view, attack.foe) == 1)
    if attack.foe != _softest(view):
        return 0
    quarry, living = view.state.heroes[attack.hero].quarry, view.state.living_foes
    return 1.5 * (attack.foe != (quarry if quarry in living else living[0]))


def _attempting(view: View, attempt: Attempt) -> float:
    book, state, feat = view.book, view.state, attempt.feat
    if isinstance(feat, Attack):
        return _attacking(view, attempt, feat)
    if _is_pointless(view, feat):
        return 0
    hero = state.heroes[feat.hero]
    price = 0.1 if isinstance(attempt, CoinForItem) else 0.2 * isinstance(attempt, _PAID)
    chance = 1 if isinstance(attempt, Bought) else 1 - 0.5 ** attempt.made(book).coins(book, state).count
    merit, safe = chance - price, chance > SAFE_ENOUGH
    match feat:
        case Brave():
            return 1 + merit + price / 2 * (view.room.danger == 3)
        case Parley() | OpenCache():
            return merit - 0.6
        case Unnerve():
            return (5 + merit) * safe
        case TalkDown():
            return (21 + merit) * safe
        case SneakBy():
            return (20 + merit) * safe
        case Flee():
            return 19 + merit
        case Cast(spell=spell, target=target) if safe and spell.kind == "lower":
            foe = state.foes[target]
            worthy = (_do(view, target) > 2 or foe.states > 2 or hero.left.might < 2) and "pack" not in foe.abilities
            return (4 + _do(view, target) + merit) * worthy
        case Cast(spell=spell, target=target) if safe and spell.kind == "raise":
            return (3 + merit) * (state.heroes[target].left.might >= 2)
    return 0


def _reading(view: View, scroll: ReadScroll) -> float:
    state = view.state
    match view.book.spells[scroll.spell].kind:
        case "mend":
            return 3 * (state.heroes[scroll.target].spent > 1 and (view.at_boss or not state.round))
        case "escape":
            return 25 * _losing(view)
        case "lower":
            return (6 + _do(view, scroll.target)) * view.at_boss
        case "raise":
            return 3 * view.at_boss
    return 0


@keep_last
def _likings(state: State) -> dict[Role, float]:
    return {
        Role.CAMP: 0.7 * _spent(state),
        Role.SHRINE: 1.5 * any(state.heroes[hero].rung for hero in state.standing),
        Role.PARLEY: 1.5,
        Role.PEDLAR: 1.4,
        Role.CACHE: 1.2,
    }


class MightMindMusicBot(Bot[Book, State]):
    def worth(self, outlook: View, action: Action) -> float:
        book, state = outlook.book, outlook.state
        match action:
            case Attempt():
                return _attempting(outlook, action)
            case FightOn():
                return 1
            case ReadScroll():
                return _reading(outlook, action)
            case TakeBlow(hero=hero, foe=foe):
                rung = state.heroes[hero].rung + ("savage" in state.foes[foe].abilities)
                return (2, 1, 0.5, 0, 0)[rung]
            case SacrificeToDefend(hero=hero, point=point):
                one = state.heroes[hero]
                casts_with_it = any(spell.stat == point for spell in one.spells) and one.left[point] <= 2
                return 5 if point == "armour" else 0.1 if point == "might" else 1.5 if casts_with_it else 3
            case Camp():
                return 5
            case RestByCandle():
                return _should_rest(outlook)
            case Pray(hero=hero):
                return state.heroes[hero].rung * (state.candle > book.wax.rest)
            case BuyScroll(item=item):
                return 2 * book.items[item].ordinary
            case Take(item=item, old=old):
                return 3 * (book.items[item].armour > 0 and (not old or book.items[old].ordinary))
        return 0

    def prospect(self, book: Book, state: State, spot: Spot) -> float:
        role = spot.role or Role.BOSS
        return _likings(state).get(role, 0) - _DREAD.get(role, 0) * spot.danger + spot.prize


BOT = MightMindMusicBot()
