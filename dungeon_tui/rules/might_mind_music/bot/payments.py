"""What a stat check is expected to gain, once it has been paid for."""

from dungeon_tui.rules.might_mind_music.bot.outlook import Outlook
from dungeon_tui.rules.might_mind_music.bot.prices import ITEM_PRICE
from dungeon_tui.rules.might_mind_music.bot.relics import spending_price
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt, BoughtAttempt, CoinForItem, CoinForPoint


def payment_price(outlook: Outlook, attempt: Attempt) -> float:
    hero = attempt.check.hero
    if isinstance(attempt, BoughtAttempt):
        return spending_price(outlook, hero, attempt.check.stat(outlook.state), "success")
    if isinstance(attempt, CoinForPoint):
        return spending_price(outlook, hero, attempt.point, "coin")
    if isinstance(attempt, CoinForItem):
        return 0 if outlook.at_boss else ITEM_PRICE
    return 0


def expected_gain(outlook: Outlook, attempt: Attempt, *, gain: float, loss: float) -> float:
    """The average of what a success gains and a failure loses, less whatever is paid for the attempt."""
    chance = attempt.chance(outlook.book, outlook.state)
    return chance * gain - (1 - chance) * loss - payment_price(outlook, attempt)
