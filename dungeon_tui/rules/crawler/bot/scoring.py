"""What an action in a fight is worth, in hit points. The `_scores` modules beside this one know each kind."""

from collections.abc import Callable, Sequence
from functools import cache, singledispatch

from dungeon_tui.rules.crawler import moments
from dungeon_tui.rules.crawler.bot.evaluation import (
    FightEstimate,
)
from dungeon_tui.rules.crawler.state import Action
from dungeon_tui.rules.crawler.written.powers import Special, UsePower

FREE_ACTION = 100  # added to whatever costs no action, so that it is done first
BLOOD_PRICE = 2.5  # what it costs to pay for a point in HP


def best_action(fight: FightEstimate, actions: Sequence[Action]) -> Action | None:
    """The legal action that scores most, if any scores above 0. Objections are slow, so only the best are asked."""
    scores = [score_action(fight, action) for action in actions]
    while (best_score := max(scores)) > 0:
        index = scores.index(best_score)
        if not actions[index].objection(fight.book, fight.state):
            return actions[index]
        scores[index] = 0
    return None


def score_action(fight: FightEstimate, action: Action) -> float:
    """What the action brings, less the price of its mana or adrenaline."""
    scorer = _scorer_for(type(action))
    if not isinstance(action, UsePower):
        return scorer(action, fight)
    hero = fight.state.heroes[action.hero]
    is_bent = moments.COST.name in fight.heeded
    cost = action.cost(fight.book, fight.state) if is_bent else action.written_cost(fight.book, fight.state)
    hp_cost = 0
    if cost > getattr(hero, action.pool):
        hp_cost = action.hp_cost(fight.book, fight.state) if moments.PAY_IN_BLOOD.name in fight.heeded else 0
        if not hp_cost:
            return 0
    gain = scorer(action, fight)
    if gain <= 0:
        return 0
    net = gain - fight.price(hero, action.pool, cost - hp_cost) - BLOOD_PRICE * hp_cost
    is_free = isinstance(action, Special)
    if action.moment.name in fight.heeded:
        if fight.sets_off(action.moment, action.occasion, "regain-action"):
            is_free = True
        else:
            net += fight.score_moment(action.moment, action.occasion)
    return net + FREE_ACTION if net > 0 and is_free else net


@singledispatch
def score_gain(action: Action, fight: FightEstimate) -> float:
    """What the action brings, whatever it costs. One with no function registered here is never chosen."""
    return 0


# A crawl has hundreds of options to score, and this is quicker than calling `score_gain` itself.
_scorer_for: Callable[[type], Callable[..., float]] = cache(score_gain.dispatch)
