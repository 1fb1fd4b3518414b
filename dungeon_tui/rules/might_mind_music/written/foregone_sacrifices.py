"""MA16: the sacrifices that a crawl makes without asking, since no other answer to the blow is sensible."""

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book, Point
from dungeon_tui.rules.might_mind_music.state import LAST_RUNG, State
from dungeon_tui.rules.might_mind_music.written.harm import would_kill
from dungeon_tui.rules.might_mind_music.written.points import spending

_ORDERED_FIRST: tuple[Point, ...] = "music", "mind"
_REWARDS_FOR_LOSSES = "hurt", "missing"  # A relic with such a condition can make a rung or a stat the better loss.


def foregone_sacrifice(book: Book, state: State, at: Occasion, rungs: int, points: list[Point]) -> Point | None:
    """`points` are those that could stop this blow, which would cost so many `rungs`."""
    hero = state.heroes[at.hero]
    is_fatal = would_kill(book, state, at.hero, rungs)
    if is_fatal and len(points) == 1:
        return points[0]
    ordered = next((point for point in state.standing_order if point in points), None)
    spare = [point for point in points if point != "might" or hero.left.might > 1]
    point: Point
    if "armour" in points and not _could_keep_armour(state, at, rungs, is_fatal=is_fatal):
        point = "armour"
    elif is_fatal and len(spare) == 1:
        point = spare[0]
    else:
        return ordered
    return ordered if _a_relic_has_a_say(book, state, at, points) else point


def point_to_order(state: State, points: list[Point]) -> Point | None:
    """The point that a standing order could name, if the party would have any left to give."""
    for point in _ORDERED_FIRST:
        if point in points:
            return point if sum([state.heroes[hero].left[point] for hero in state.standing]) > 1 else None
    return None


def _could_keep_armour(state: State, at: Occasion, rungs: int, *, is_fatal: bool) -> bool:
    """It may be kept for a heavy foe, which Mind and Music cannot stop, or for a worse blow if those are gone."""
    hero = state.heroes[at.hero]
    if hero.left.mind or hero.left.music:
        is_kept = "heavy" not in state.foes[at.foe].abilities and bool(state.foes_with("heavy"))
    else:
        is_kept = rungs == 1 and not is_fatal
    costs_nothing = rungs == 0 or (hero.rung_after_drop(rungs) == LAST_RUNG and not is_fatal)
    return is_kept or costs_nothing


def _a_relic_has_a_say(book: Book, state: State, at: Occasion, points: list[Point]) -> bool:
    """Whether the answer could set one off, now or later."""
    for relic in state.carried.relics:
        for effect in book.relics[relic].effects:
            if any(phrase.word in _REWARDS_FOR_LOSSES and not phrase.negated for phrase in effect.conditions):
                return True
    ready = moments.BLOW_TAKEN.ready(book, state, at)
    for point in points:
        ready += moments.SACRIFICED.ready(book, state, at._replace(facts=(point,)))
        ready += moments.POINT_SPENT.ready(book, state, spending(at.hero, point, "defence"))
    return any(listener.source.id in state.carried.relics for listener, _ in ready)
