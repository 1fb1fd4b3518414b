"""CA12: a whole purse spent at the pedlar's, as one option."""

from collections import Counter
from itertools import product
from math import prod

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.crawl.combined import Combined
from dungeon_tui.rules.crawler.crawl.loot import Buy
from dungeon_tui.rules.crawler.crawl.rooms import LEAVE
from dungeon_tui.rules.crawler.state import Action, State

FULL_LIGHT = 3
MOST_BASKETS = 64  # A pack's pedlar may have too many wares for every basket to be weighed.


class StockUp(Combined):
    """It buys a basket of wares, and moves on."""

    counted_as = "buy"

    @property
    def wares(self) -> list[str]:
        return [move.ware for move in self.moves if isinstance(move, Buy)]

    @property
    def key(self) -> str:
        return " ".join([self.verb, *self.wares])

    def caption(self, book: Book, state: State) -> Caption:
        basket = ", ".join(ware if count == 1 else f"{ware} x{count}" for ware, count in Counter(self.wares).items())
        return Caption(
            label="Stock up",
            variant=basket,
            cost=f"{sum([book.wares[ware].price for ware in self.wares])} gold",
            detail=f"Buy {basket}, and move on.",
            shortcut="t",
            comes_early=True,
        )


def torches_wanted(state: State, room: Room) -> int:
    """How many more it would take to have full light in the last room."""
    return max(FULL_LIGHT - len([rooms for rooms in state.lights if rooms > room.rooms_left]), 0)


def stock_up_options(book: Book, state: State, room: Room) -> list[Action]:
    """Each basket of two wares or more to which nothing useful could be added, from the dearest wares down."""
    most: dict[Buy, int] = {}
    for name, ware in sorted(book.wares.items(), key=lambda item: -item[1].price):
        buy = Buy(name)
        if not buy.objection(book, state):
            left = buy.stock_left(book, state)
            most[buy] = min(left, torches_wanted(state, room)) if ware.loot.torches and not ware.loot.mana else left
    if prod(count + 1 for count in most.values()) > MOST_BASKETS:
        return []
    prices = [book.wares[buy.ware].price for buy in most]
    options: list[Action] = []
    for counts in product(*(range(count, -1, -1) for count in most.values())):
        change = state.gold - sum([price * count for price, count in zip(prices, counts, strict=True)])
        untaken = [price for price, count, limit in zip(prices, counts, most.values(), strict=True) if count < limit]
        if sum(counts) > 1 and 0 <= change < min(untaken, default=change + 1):
            buys = [buy for buy, count in zip(most, counts, strict=True) for _ in range(count)]
            options.append(StockUp((*buys, LEAVE)))
    return options
