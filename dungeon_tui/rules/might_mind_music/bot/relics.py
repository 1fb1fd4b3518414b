"""What the bot makes of effects. It reads their outcomes, so a pack's relic needs nothing here."""

from collections.abc import Iterable

from attrs import evolve

from dungeon_tui.rules.core.base_book import Phrase
from dungeon_tui.rules.core.carried import HeldStatus
from dungeon_tui.rules.core.effects.moments import Moment
from dungeon_tui.rules.core.effects.vocabulary import NOBODY, Occasion
from dungeon_tui.rules.core.relics import UseRelic
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book, Point
from dungeon_tui.rules.might_mind_music.bot.evaluation import (
    mights_of,
    silence_gain,
    wounds_in_a_round,
)
from dungeon_tui.rules.might_mind_music.bot.outlook import Outlook, awaited_by_relics
from dungeon_tui.rules.might_mind_music.bot.prices import (
    MAGIC_PRIORITY,
    RUNG_PRICES,
    point_price,
    wax_price,
    with_priority,
)
from dungeon_tui.rules.might_mind_music.state import LAST_RUNG, State
from dungeon_tui.rules.might_mind_music.written.npcs import with_openings
from dungeon_tui.rules.might_mind_music.written.points import Purpose, rungs_healed_by_regaining, spending
from dungeon_tui.rules.might_mind_music.written.rounds import blows_in_a_round
from dungeon_tui.rules.might_mind_music.written.spells import KINDS_CAST_ON_FOE

_REGAINED_POINT = 0.9
_DEEPER_WOUNDS = 2  # what a rung more on each of a hero's wounds is worth


def moment_gain(outlook: Outlook, moment: Moment[Book, State], at: Occasion) -> float:
    """What the party's relics would gain it, or cost it, if this happened."""
    state = outlook.state
    if moment.name not in outlook.awaited:
        return 0
    ready = moment.ready(outlook.book, state, at)
    return sum(
        [_gain(outlook, one.effect.outcomes, seen) for one, seen in ready if one.source.id in state.carried.relics]
    )


def spending_price(outlook: Outlook, hero: int, point: Point, purpose: Purpose) -> float:
    """The price of a point, less whatever spending it sets off."""
    price = outlook.point_prices.get((hero, point, purpose))
    if price is None:
        price = point_price(outlook.state.heroes[hero], point)
        if moments.POINT_SPENT.name in outlook.awaited:
            outlook.point_prices[hero, point, purpose] = price  # A pack's relic may spend a point in its turn.
            price -= moment_gain(outlook, moments.POINT_SPENT, spending(hero, point, purpose))
        outlook.point_prices[hero, point, purpose] = price
    return price


def dropping_price(outlook: Outlook, hero: int, rungs: int) -> float:
    """The price of the rungs, less the gain if a relic makes a hurt hero harder to block, or their wounds deeper."""
    book, state = outlook.book, outlook.state
    rung = state.heroes[hero].rung
    price = sum(RUNG_PRICES[rung : rung + rungs])
    if not state.living_foes or rung + rungs >= LAST_RUNG:
        return price
    for moment, usual, worth in (moments.FOE_DEFENCE_COINS, 2, -1), (moments.WOUND_RUNGS, 1, _DEEPER_WOUNDS):
        if moment.name in outlook.awaited:
            at, hurt = Occasion(hero, state.living_foes[0]), state.with_hero(hero, rung=rung + rungs)
            price -= worth * (moment.value(book, hurt, usual, at) - moment.value(book, state, usual, at))
    return price


def is_better_hurt(outlook: Outlook, hero: int) -> bool:
    """Whether healing would switch off a relic that works for the hurt."""
    book, state = outlook.book, outlook.state
    effects = (effect for relic in state.carried.relics for effect in book.relics[relic].effects)
    effects = (effect for effect in effects if effect.moment != moments.REGAINED.name)
    conditions = (phrase for effect in effects for phrase in effect.conditions)
    at = Occasion(hero)
    return any(
        one.word == "hurt" and not one.negated and moments.VOCABULARY.holds(one, book, state, at) for one in conditions
    )


def gain_if_slain(outlook: Outlook, at: Occasion) -> float:
    """What a kill would set off, for a hero who has just given up a point of Might to make it."""
    if moments.FOE_SLAIN.name not in outlook.awaited:
        return 0
    after = outlook.after_losing(at.hero, "might")
    return moment_gain(after, moments.FOE_SLAIN, at) - moment_gain(outlook, moments.FOE_SLAIN, at)


def fit_for_party(book: Book, state: State, relic: str) -> float:
    """How much of its usual worth a relic has for this party. The usual party has 4 Might, 5 Music and a hex."""
    effects = book.relics[relic].effects
    words = {phrase.word for effect in effects for phrase in effect.conditions}
    words |= {str(phrase.argument) for effect in effects for phrase in effect.conditions}
    heroes = [state.heroes[hero] for hero in state.standing]
    waits_for = awaited_by_relics(book, (relic,))
    if waits_for & {moments.SPELL_SPREADS.name, moments.SPELL_LANDS.name}:
        hexes = sum(spell.kind in KINDS_CAST_ON_FOE for hero in heroes for spell in hero.spells)
        return 0.3 + 0.7 * hexes
    if waits_for & {moments.SCROLL_READ.name, moments.SCROLL_CRUMBLES.name}:
        return 0.7 + 0.3 * len(state.scrolls)
    if "music" in words:
        return sum(hero.full.music for hero in heroes) / 5
    if words & {"might", "pressed"}:
        return 0.5 + sum(hero.full.might for hero in heroes) / 8
    return 1


def score_relic_use(outlook: Outlook, use: UseRelic[Book, State]) -> float:
    """Half a hit is asked of it, as there may be a better time."""
    if use.objection(outlook.book, outlook.state):
        return 0
    gain = 0 if outlook.at_boss else -0.5
    for phrase in use.listener.effect.outcomes:
        gain += _gain(outlook, [phrase], use.occasion)
        outlook = _after(outlook, phrase, use.occasion)
    return with_priority(MAGIC_PRIORITY, gain)


def _after(outlook: Outlook, phrase: Phrase, at: Occasion) -> Outlook:
    """An opening or a lost rung can change what another relic makes of the next outcome."""
    state, size = outlook.state, phrase.argument if isinstance(phrase.argument, int) else 1
    if phrase.word == "open-foe" and moments.POINT_SPENT.name in outlook.awaited:
        return Outlook(outlook.situation, with_openings(state, at.foe, size))
    if phrase.word == "harm-hero" and moments.REGAINED.name in outlook.awaited:
        rung = min(state.heroes[at.hero].rung + size, LAST_RUNG - 1)
        return Outlook(outlook.situation, state.with_hero(at.hero, rung=rung))
    return outlook


def gain_by_regaining(outlook: Outlook, hero: int) -> float:
    """The rungs that a relic would heal, if this hero got their points back."""
    rung = outlook.state.heroes[hero].rung
    if moments.REGAINED.name not in outlook.awaited or not outlook.state.heroes[hero].points_spent:
        return 0
    return sum(RUNG_PRICES[rung - rungs_healed_by_regaining(outlook.book, outlook.state, hero) : rung])


def _gain(outlook: Outlook, outcomes: Iterable[Phrase], at: Occasion) -> float:
    gain = 0.0
    for phrase in outcomes:
        size = phrase.argument if isinstance(phrase.argument, int) else 1
        if phrase.word.endswith("-candle"):
            gain += wax_price(outlook, size) * (1 if phrase.word == "gain-candle" else -1)
        elif phrase.word.endswith("-foe"):
            gain += _gain_on_foe(outlook, phrase, size, at) if at.foe in outlook.state.living_foes else 0
        elif at.hero != NOBODY:
            gain += _gain_on_hero(outlook, phrase, size, at)
    return gain


def _gain_on_foe(outlook: Outlook, phrase: Phrase, size: int, at: Occasion) -> float:
    book, state = outlook.book, outlook.state
    fight = outlook.fight
    foe, openings = fight.foes[at.foe], state.foes[at.foe].openings
    match phrase.word:
        case "wound-foe":
            # A wound that kills also spares the party the blows that were coming.
            spared = foe.hits_per_round / 2 if size >= foe.numbers.wounds_to_kill else 0
            return min(size, foe.numbers.wounds_to_kill) * fight.wound_worth(at.foe) + spared
        case "attack-foe":
            return fight.wound_worth(at.foe) / 3
        case "open-foe" if at.foe == outlook.target:
            mights, left = mights_of(state, state.yet_to_act), foe.numbers.wounds_to_kill
            before = wounds_in_a_round(fight.pace, mights, foe.guard, openings, left)
            after = wounds_in_a_round(fight.pace, mights, foe.guard, openings + size, left)
            return (after - before) * fight.wound_worth(at.foe)
        case "silence-foe":
            return silence_gain(book, state, fight, at.foe)
        case "make-foe" if book.statuses[str(phrase.argument)].good:
            return foe.hits_per_blow * _blows_spared(outlook, at.foe, str(phrase.argument))
    return 0


def _blows_spared(outlook: Outlook, foe: int, status: str) -> int:
    book, state = outlook.book, outlook.state
    held = HeldStatus(status, "foe", state.foes[foe].name)
    if held in state.carried.statuses:
        return 0
    after = state.with_carried(evolve(state.carried, statuses=(*state.carried.statuses, held)))
    struck = state.foes[foe].blows
    return max(outlook.fight.foes[foe].numbers.blows - max(blows_in_a_round(book, after, foe), struck), 0)


def _gain_on_hero(outlook: Outlook, phrase: Phrase, size: int, at: Occasion) -> float:
    hero = outlook.state.heroes[at.hero]
    match phrase.word, phrase.argument:
        case "regain", _:
            points = min(size, hero.points_spent) * _REGAINED_POINT + (hero.left.might < hero.full.might)
            return points + gain_by_regaining(outlook, at.hero)
        case "restore", _:
            return point_price(hero, "might")
        case "heal-hero", _:
            return sum(RUNG_PRICES[max(hero.rung - size, 0) : hero.rung])
        case "harm-hero", _:
            return -dropping_price(outlook, at.hero, size)
        case "spend-point", ("might" | "mind" | "music" | "armour") as point:
            return -spending_price(outlook, at.hero, point, "effect")
        case "lose-point", _:
            return -_REGAINED_POINT
        case "take-turn", _ if outlook.state.living_foes:
            return -outlook.turn_price
        case "act-again", _ if outlook.state.living_foes:
            return outlook.turn_price
    return 0
