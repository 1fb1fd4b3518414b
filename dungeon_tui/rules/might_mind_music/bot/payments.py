"""What a stat check is expected to gain, once it has been paid for."""

from dungeon_tui.rules.might_mind_music.bot.prices import ITEM_PRICE, Situation
from dungeon_tui.rules.might_mind_music.bot.relics import spending_price
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt, BoughtAttempt, CoinForItem, CoinForPoint


def payment_price(situation: Situation, attempt: Attempt) -> float:
    hero = attempt.check.hero
    if isinstance(attempt, BoughtAttempt):
        return spending_price(situation, hero, attempt.check.stat(situation.state), "success")
    if isinstance(attempt, CoinForPoint):
        return spending_price(situation, hero, attempt.point, "coin")
    if isinstance(attempt, CoinForItem):
        return 0 if situation.at_boss else ITEM_PRICE
    return 0


def expected_gain(situation: Situation, attempt: Attempt, *, gain: float, loss: float) -> float:
    """The average of what a success gains and a failure loses, less whatever is paid for the attempt."""
    chance = attempt.chance(situation.book, situation.state)
    return chance * gain - (1 - chance) * loss - payment_price(situation, attempt)
