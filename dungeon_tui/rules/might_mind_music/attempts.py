"""The ways that a crawl offers to make one throw: as it stands, bought outright (M5), or with a coin paid for (M19)."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from attrs import evolve, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.memo import cache_per_book
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.might_mind_music.book import Book, Ground, Item, Point, Spell, Stat
from dungeon_tui.rules.might_mind_music.candle import Burn, warning_of
from dungeon_tui.rules.might_mind_music.coins import Feat
from dungeon_tui.rules.might_mind_music.exits import Footwork, Talk
from dungeon_tui.rules.might_mind_music.fight import Attack
from dungeon_tui.rules.might_mind_music.magic import SIZED, Cast
from dungeon_tui.rules.might_mind_music.points import Sacrifice, must_have, spend, warning_of_last
from dungeon_tui.rules.might_mind_music.state import Action, Means, Now, State


@frozen
class GivenUp(Event):
    rule = "M19"
    hero: str
    item: str


def _fits(tags: tuple[str, ...], occasion: str, sort: str) -> bool:
    return occasion in tags or f"{occasion}-{sort}" in tags


def _helped(book: Book, feat: Feat, sort: str, items: tuple[str, ...], ground: str) -> Feat:
    """M19, MA5: one coin if an item or the ground fits the throw, however many do."""
    helpers: list[Item | Ground] = [book.items[item] for item in items]
    for helper in [*helpers, book.grounds[ground]] if ground else helpers:
        if _fits(helper.helps, feat.occasion, sort):
            return evolve(feat, modifier=book.coins.advantage, edge=helper.name)
    return feat


def ways_to(book: Book, state: State, feat: Feat, sort: str = "", *, plain: bool = False) -> tuple["Attempt", ...]:
    """The bare throw first, then those that are paid for. `sort` narrows the throw's tag."""
    return _ways(book, feat, feat.stat(state), sort, plain, state.heroes[feat.hero].means, state.ground)


@cache_per_book
def attacks(
    book: Book, hero: int, foes: tuple[int, ...], kin: str, plain: bool, means: Means, ground: str
) -> tuple[list["Attempt"], list["Attempt"]]:
    """A hero's bare attack on each of these NPCs, and then the attacks that are paid for."""
    ways = [_ways(book, Attack(hero, foe), "might", kin, plain, means, ground) for foe in foes]
    return [bare for bare, *_ in ways], [way for _, *paid in ways for way in paid]


@cache_per_book
def castings(book: Book, hero: int, spell: Spell, targets: tuple[int, ...], means: Means, ground: str) -> list[Action]:
    return [way for at in targets for way in _ways(book, Cast(hero, spell, at), spell.stat, "", False, means, ground)]


@cache_per_book
def ways_for_all(
    book: Book,
    feat: Callable[[int], Feat],
    stat: Stat,
    sort: str,
    heroes: tuple[tuple[int, Means], ...],
    ground: str,
    paying: bool,
) -> list[Action]:
    ways = (_ways(book, feat(hero), stat, sort, False, means, ground) for hero, means in heroes)
    return [way for own in ways for way in (own if paying else own[:1])]


@cache_per_book
def _ways(
    book: Book, feat: Feat, stat: Stat, sort: str, plain: bool, means: Means, ground: str
) -> tuple["Attempt", ...]:
    feat = _helped(book, feat, sort, means.items, ground)
    ways = [PlainAttempt(feat) if plain else Attempt(feat)]
    if stat not in means.sure:
        if stat in means.had:
            ways.append(Bought(feat))
        if (point := book.coins.fitting.get(feat.occasion)) and point in means.left:
            ways.append(CoinForPoint(feat, point))
        ways += (CoinForItem(feat, item) for item in means.items if _fits(book.items[item].buys, feat.occasion, sort))
    return tuple(ways)


@frozen
class Attempt(Action):
    """A feat as it stands, on its hero's page."""

    payment: ClassVar[str] = ""

    feat: Feat

    @property
    def verb(self) -> str:
        return self.feat.verb

    @property
    def counted_as(self) -> str:
        """A way out of a fight counts as itself, however it is paid for."""
        if self.payment and not isinstance(self.feat, Talk | Footwork):
            return self.payment
        return self.feat.spell.name.casefold() if isinstance(self.feat, Cast) else self.verb

    @property
    def key(self) -> str:
        return f"{self.feat.key} {self.way}".strip()

    @property
    def way(self) -> str:
        return ""

    def made(self, book: Book) -> Feat:
        return self.feat

    def wax(self, book: Book, state: State) -> int:
        """MA2, MA7: a spell takes time outside a fight, and a large one of a player's making burns more."""
        if not isinstance(self.feat, Cast):
            return 0
        spell = self.feat.spell
        large = spell.made and spell.kind in SIZED and spell.size > 1
        return book.wax.large_spell * large + book.wax.spell * (not state.round)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return self.feat.objections(book, state)

    def run(self, context: Now) -> None:
        context.enqueue(self.made(context.book))
        if wax := self.wax(context.book, context.state):
            context.enqueue(Burn(wax))

    def caption(self, book: Book, state: State) -> Caption:
        feat, wax = self.made(book), self.wax(book, state)
        caption = feat.caption(book, state)
        sure = state.heroes[feat.hero].is_sure_of(feat.stat(state))
        thrown = " ".join(filter(None, (f"{feat.coins(book, state)}.", caption.detail, feat.risk(book))))
        # A named variant shows that the line has others: the ways to pay.
        bare = not self.way and not isinstance(feat, Attack) and not sure and not self.objection(book, state)
        return evolve(
            caption,
            variant=caption.variant or "throw" * bare,
            cost=f"{wax} candle" if wax else caption.cost,
            detail=f"Sure to succeed. {caption.detail}" if sure else thrown,
            warning=caption.warning or warning_of(book, state, wax),
            page=hero_card(feat.hero),
        )

    def _paid(self, caption: Caption, way: str, cost: str, line: str, shortcut: str = "") -> Caption:
        """Attacks already vary by target, so each way of paying for one has a `line` of its own.

        Those that cost a point have a letter, so that a digit pressed from habit does not spend one.
        """
        caption = evolve(caption, cost=", ".join(filter(None, (cost, caption.cost))))
        if isinstance(self.feat, Attack):
            return evolve(caption, label=line, shortcut=shortcut)
        return evolve(caption, variant=", ".join(filter(None, (caption.variant, way))))


@frozen
class PlainAttempt(Attempt):
    """The stone's holder has the plain move, so the menu opens on their page."""

    plain = True


@frozen
class Bought(Attempt):
    payment = "sacrifice"

    @property
    def way(self) -> str:
        return "sure"

    def sacrifice(self, state: State) -> Sacrifice:
        return Sacrifice(self.feat.hero, self.feat.stat(state))

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        yield from self.sacrifice(state).objections(book, state)

    def run(self, context: Now) -> None:
        context.enqueue(self.sacrifice(context.state))
        super().run(context)

    def caption(self, book: Book, state: State) -> Caption:
        cost = self.sacrifice(state).caption(book, state).cost
        caption = self._paid(super().caption(book, state), "sure", cost, "Press", "p")
        stakes = tuple(stake for stake in caption.stakes if not stake.bad)
        detail = f"A point buys the throw. {self.feat.caption(book, state).detail}"
        warning = "" if isinstance(self.feat, Cast) else caption.warning  # a bought spell cannot backfire
        last = warning_of_last(state.heroes[self.feat.hero], self.feat.stat(state))
        warning = warning or warning_of(book, state, self.wax(book, state)) or last
        return evolve(caption, stakes=stakes, detail=detail, warning=warning)


@frozen
class CoinFor(Attempt):
    """M19: one more coin, for something that fits."""

    payment = "extra-coin"

    def made(self, book: Book) -> Feat:
        edge = " and ".join(filter(None, (self.feat.edge, "paid")))
        return evolve(self.feat, modifier=self.feat.modifier + book.coins.bought, edge=edge)


@frozen
class CoinForPoint(CoinFor):
    point: Point

    @property
    def way(self) -> str:
        return f"for {self.point}"

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        yield from must_have(state.heroes[self.feat.hero], self.point)

    def run(self, context: Now) -> None:
        spend(context, self.feat.hero, self.point, "coin", "M19")
        super().run(context)

    def caption(self, book: Book, state: State) -> Caption:
        return self._paid(super().caption(book, state), "+1 coin", f"1 {self.point.title()}", "Feint", "e")


@frozen
class CoinForItem(CoinFor):
    item: str

    @property
    def way(self) -> str:
        return f"for {self.item}"

    def run(self, context: Now) -> None:
        hero = context.state.heroes[self.feat.hero]
        context.state = context.state.replacing(self.feat.hero, hero.dropping(context.book, self.item))
        context.emit(GivenUp(hero.name, context.book.items[self.item].name))
        super().run(context)

    def caption(self, book: Book, state: State) -> Caption:
        name = book.items[self.item].name
        return self._paid(super().caption(book, state), name, "lose it", name.capitalize())
