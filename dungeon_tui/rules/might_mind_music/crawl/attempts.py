"""The ways that a crawl offers to make a stat check: unpaid, bought outright (M5), or with a coin paid for (M19).

Items and grounds name the throws that they suit by tags, such as `talk` or `talk-beast`. The part after the hyphen is
the qualifier, which is the kin of the NPCs or the stat of a hazard.

A simulation builds the same menus over and over, so the functions that list attempts are cached. That is why they take
a hero's `Resources` and not the whole state.
"""

from collections.abc import Callable, Iterator
from typing import ClassVar

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.memo import cache_per_book
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.rules.might_mind_music.book import KEEPSAKE, Book, Ground, Item, Opener, Point, Spell, Stat
from dungeon_tui.rules.might_mind_music.crawl.darkness import BurnCandle, darkness_warning
from dungeon_tui.rules.might_mind_music.state import Action, Context, Resources, State
from dungeon_tui.rules.might_mind_music.written.attack import Attack
from dungeon_tui.rules.might_mind_music.written.fleeing import Evasion
from dungeon_tui.rules.might_mind_music.written.npcs import with_openings
from dungeon_tui.rules.might_mind_music.written.points import (
    Sacrifice,
    last_might_warning,
    must_have_point,
    spend_point,
)
from dungeon_tui.rules.might_mind_music.written.spells import KINDS_WITH_SIZE, Cast
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck
from dungeon_tui.rules.might_mind_music.written.talk import Talk

MakeCheck = Callable[[int], StatCheck]  # given a hero, that hero's check


@frozen
class GivenUp(Event):
    rule = "M19"
    hero: str
    item: str


@frozen
class Attempt(Action):
    """A stat check with nothing paid for it, on its hero's page of the menu. Its subclasses pay."""

    payment: ClassVar[str] = ""  # the name under which a simulation counts this way of paying
    opener: ClassVar[Opener | None] = None  # what it pays with, if that can make an opening

    check: StatCheck
    # The menu's default, on whose hero's page it opens. It is the same move either way.
    plain: bool = field(default=False, kw_only=True, eq=False)  # type: ignore[misc]

    @property
    def verb(self) -> str:
        return self.check.verb

    @property
    def counted_as(self) -> str:
        """Talking, sneaking and fleeing count as themselves, however they are paid for."""
        if self.payment and not isinstance(self.check, Talk | Evasion):
            return self.payment
        return self.check.spell.name.casefold() if isinstance(self.check, Cast) else self.verb

    @property
    def key(self) -> str:
        return self.check.key

    def check_as_paid(self, book: Book) -> StatCheck:
        """The check, with any coin that was paid for."""
        return self.check

    def openings(self, book: Book) -> int:
        """MA13: paying for an attack leaves its NPC open before any coin is thrown."""
        if self.opener and isinstance(self.check, Attack):
            return book.coins.openings.get(self.opener, 0)
        return 0

    def state_as_paid(self, book: Book, state: State) -> State:
        if isinstance(self.check, Attack) and self.opener:
            return with_openings(state, self.check.foe, self.openings(book))
        return state

    def has_a_chance(self, book: Book, state: State) -> bool:
        return self.check_as_paid(book).has_a_chance(book, self.state_as_paid(book, state))

    def chance(self, book: Book, state: State) -> float:
        """That of its own throw, for a bot. The menu's odds come from running the rules."""
        check = self.check_as_paid(book)
        if self.opener == "success" or state.heroes[check.hero].is_sure_of(check.stat(state)):
            return 1
        return check.coins(book, self.state_as_paid(book, state)).chance

    def wax_cost(self, book: Book, state: State) -> int:
        """MA2, MA7: a spell burns the candle outside a fight, and a large one of a player's making always does."""
        if not isinstance(self.check, Cast):
            return 0
        spell = self.check.spell
        wax = 0 if state.round else book.wax.spell
        if spell.made and spell.kind in KINDS_WITH_SIZE and spell.size > 1:
            wax += book.wax.large_spell
        return wax

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return self.check.objections(book, state)

    def run(self, context: Context) -> None:
        context.state = self.state_as_paid(context.book, context.state)
        context.enqueue(self.check_as_paid(context.book))
        if wax := self.wax_cost(context.book, context.state):
            context.enqueue(BurnCandle(wax))

    def caption(self, book: Book, state: State) -> Caption:
        check, state = self.check_as_paid(book), self.state_as_paid(book, state)
        caption = _explained_caption(book, state, check)
        variant = caption.variant
        if state.heroes[check.hero].is_sure_of(check.stat(state)):
            detail = f"Sure to succeed. {caption.detail}"
        elif self._is_hopeless(book, state):
            variant = joined(", ", variant, "hopeless")
            detail = f"{check.coins(book, state)}: no coins. {_what_would_help(book, state, check)}"
        else:
            detail = joined(" ", f"{check.coins(book, state)}.", caption.detail, check.risk_text(book))
            if not (variant or self.payment or isinstance(check, Attack) or self.objection(book, state)):
                variant = "throw"  # Naming this variant shows that its line has others, which are the ways to pay.
        wax = self.wax_cost(book, state)
        return evolve(
            caption,
            variant=variant,
            cost=f"{wax} candle" if wax else caption.cost,
            detail=detail,
            warning=caption.warning or darkness_warning(book, state, wax),
            page=hero_card(check.hero),
        )

    def _is_hopeless(self, book: Book, state: State) -> bool:
        """An attack's variant is its target, and an opening may yet give it coins, so it is not marked."""
        if self.opener == "success" or isinstance(self.check, Attack) or self.objection(book, state):
            return False
        return not self.has_a_chance(book, state)

    def _paid_caption(
        self, caption: Caption, *, variant: str, cost: str, attack_label: str, attack_shortcut: str = ""
    ) -> Caption:
        """A way of paying is a variant of its check's line in the menu.

        An attack's variants are its targets, so each way of paying for one has a line of its own. Those that cost a
        point have a letter as their shortcut, so that a digit pressed from habit does not spend one.
        """
        caption = evolve(caption, cost=joined(", ", cost, caption.cost))
        if isinstance(self.check, Attack):
            return evolve(caption, label=attack_label, shortcut=attack_shortcut)
        return evolve(caption, variant=joined(", ", caption.variant, variant))


def _explained_caption(book: Book, state: State, check: StatCheck) -> Caption:
    """A spell that changes a stat also says what that stat is for."""
    caption = check.caption(book, state)
    if isinstance(check, Cast) and check.spell.kind == "lower":
        return evolve(caption, detail=f"{caption.detail} It throws fewer coins.")
    if isinstance(check, Cast) and check.spell.kind == "raise" and check.spell.raises == "might":
        return evolve(caption, detail=f"{caption.detail} More coins to hit and block.")
    return caption


def _what_would_help(book: Book, state: State, check: StatCheck) -> str:
    stat = check.stat(state)
    others = [] if isinstance(check, Cast) else state.yet_to_act if state.round else state.standing
    for hero in sorted(others, key=lambda hero: -state.heroes[hero].left[stat]):
        if evolve(check, hero=hero, modifier=0).has_a_chance(book, state):
            return f"{state.heroes[hero].name} has a chance."
    if state.heroes[check.hero].left[stat]:
        return f"A point of {stat.title()} would buy it."
    return f"It needs more {stat.title()}."


class BoughtAttempt(Attempt):
    """M5: a point of the stat is sacrificed, and no coins are thrown."""

    payment = "sacrifice"
    opener = "success"

    @property
    def key(self) -> str:
        return f"{self.check.key} sure"

    def sacrifice(self, state: State) -> Sacrifice:
        return Sacrifice(self.check.hero, self.check.stat(state))

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        yield from self.sacrifice(state).objections(book, state)

    def run(self, context: Context) -> None:
        context.enqueue(self.sacrifice(context.state))
        super().run(context)

    def caption(self, book: Book, state: State) -> Caption:
        cost = self.sacrifice(state).caption(book, state).cost
        unpaid = super().caption(book, state)
        caption = self._paid_caption(unpaid, variant="sure", cost=cost, attack_label="Press", attack_shortcut="p")
        detail = _explained_caption(book, self.state_as_paid(book, state), self.check).detail
        warning = caption.warning
        if isinstance(self.check, Cast):
            # A bought spell cannot backfire, so it loses any warning of that.
            warning = darkness_warning(book, state, self.wax_cost(book, state))
        return evolve(
            caption,
            stakes=tuple(stake for stake in caption.stakes if not stake.bad),
            detail=f"A point buys the throw. {detail}",
            warning=warning or last_might_warning(state, self.check.hero, self.check.stat(state)),
        )


class ExtraCoinAttempt(Attempt):
    """M19: giving up something that fits the throw buys one more coin."""

    payment = "extra-coin"

    def check_as_paid(self, book: Book) -> StatCheck:
        reason = joined(" and ", self.check.modifier_reason, "paid")
        return evolve(self.check, modifier=self.check.modifier + book.coins.bought, modifier_reason=reason)


@frozen
class CoinForPoint(ExtraCoinAttempt):
    opener = "point"

    point: Point

    @property
    def key(self) -> str:
        return f"{self.check.key} for {self.point}"

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        yield from must_have_point(state.heroes[self.check.hero], self.point)

    def run(self, context: Context) -> None:
        spend_point(context, self.check.hero, self.point, purpose="coin", rule="M19")
        super().run(context)

    def caption(self, book: Book, state: State) -> Caption:
        unpaid = super().caption(book, state)
        cost = f"1 {self.point.title()}"
        return self._paid_caption(unpaid, variant="+1 coin", cost=cost, attack_label="Feint", attack_shortcut="e")


@frozen
class CoinForItem(ExtraCoinAttempt):
    opener = "item"

    item: str

    @property
    def key(self) -> str:
        return f"{self.check.key} for {self.item}"

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.check.hero]
        context.state = context.state.replace_hero(self.check.hero, hero.without_item(context.book, self.item))
        context.emit(GivenUp(hero.name, hero.item_name(context.book, self.item)))
        super().run(context)

    def caption(self, book: Book, state: State) -> Caption:
        unpaid = super().caption(book, state)
        name = state.heroes[self.check.hero].item_name(book, self.item)
        # A name of the player's choosing could be that of another line.
        label = f"Use {name}" if self.item == KEEPSAKE else name.capitalize()
        return self._paid_caption(unpaid, variant=name, cost="lose it", attack_label=label)


def attempts_at(book: Book, state: State, check: StatCheck, qualifier: str) -> tuple[Attempt, ...]:
    """The unpaid attempt first, and then those that are paid for."""
    resources = state.heroes[check.hero].resources
    return _attempts(book, check, check.stat(state), qualifier, resources, state.ground)


@cache_per_book
def attack_attempts(
    book: Book, hero: int, foes: tuple[int, ...], kin: str, resources: Resources, ground: str
) -> tuple[list[Attempt], list[Attempt]]:
    """A hero's unpaid attack on each of these NPCs, and then the attacks that are paid for."""
    unpaid: list[Attempt] = []
    paid: list[Attempt] = []
    for foe in foes:
        attempts = _attempts(book, Attack(hero, foe), "might", kin, resources, ground)
        unpaid.append(attempts[0])
        paid += attempts[1:]
    return unpaid, paid


@cache_per_book
def cast_attempts(
    book: Book, hero: int, spell: Spell, targets: tuple[int, ...], resources: Resources, ground: str
) -> list[Attempt]:
    attempts: list[Attempt] = []
    for target in targets:
        attempts += _attempts(book, Cast(hero, spell, target), spell.stat, "", resources, ground)
    return attempts


@cache_per_book
def party_attempts(
    book: Book,
    make_check: MakeCheck,
    stat: Stat,
    qualifier: str,
    heroes: tuple[tuple[int, Resources], ...],
    ground: str,
    include_paid: bool,
) -> list[Attempt]:
    """The attempts of each of these heroes at the same check."""
    attempts: list[Attempt] = []
    for hero, resources in heroes:
        own = _attempts(book, make_check(hero), stat, qualifier, resources, ground)
        attempts += own if include_paid else own[:1]
    return attempts


@cache_per_book
def _attempts(
    book: Book, check: StatCheck, stat: Stat, qualifier: str, resources: Resources, ground: str
) -> tuple[Attempt, ...]:
    check = with_advantage(book, check, qualifier, resources.items, ground)
    attempts = [Attempt(check)]
    if isinstance(check, Attack):
        check = evolve(check, paid=True)
    if stat not in resources.sure_stats:
        if stat in resources.points_when_rested:
            attempts.append(BoughtAttempt(evolve(check, pressed=True) if isinstance(check, Attack) else check))
        point = book.coins.fitting.get(check.occasion)
        if point and point in resources.points_left:
            attempts.append(CoinForPoint(check, point))
        for item in resources.items:
            if _tags_fit(book.items[item].buys, check.occasion, qualifier):
                attempts.append(CoinForItem(check, item))
    return tuple(attempts)


def with_advantage(book: Book, check: StatCheck, qualifier: str, items: tuple[str, ...], ground: str) -> StatCheck:
    """M19, MA5: the check gains one coin if an item or the ground helps it, however many of them do."""
    helpers: list[Item | Ground] = [book.items[item] for item in items]
    if ground:
        helpers.append(book.grounds[ground])
    for helper in helpers:
        if _tags_fit(helper.helps, check.occasion, qualifier):
            return evolve(check, modifier=book.coins.advantage, modifier_reason=helper.name)
    return check


def _tags_fit(tags: tuple[str, ...], occasion: str, qualifier: str) -> bool:
    return occasion in tags or f"{occasion}-{qualifier}" in tags
