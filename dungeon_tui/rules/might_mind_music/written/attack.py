"""M7, M8: the attacks of heroes and of NPCs."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.steps import NOT_IN_KEY
from dungeon_tui.rules.core.views import Caption, Stake, foe_card, hero_card
from dungeon_tui.rules.might_mind_music import foe_traits, moments
from dungeon_tui.rules.might_mind_music.book import Book, Stat
from dungeon_tui.rules.might_mind_music.state import Action, Context, State, Step
from dungeon_tui.rules.might_mind_music.written.coins import CoinPool, Toss
from dungeon_tui.rules.might_mind_music.written.defence import Defend
from dungeon_tui.rules.might_mind_music.written.harm import Dropped, Wound, Wounded, would_slay
from dungeon_tui.rules.might_mind_music.written.npcs import less_openings, npc_defence_pool, npc_pool, with_openings
from dungeon_tui.rules.might_mind_music.written.rounds import (
    has_a_blow_left,
    must_be_alive,
    must_stand,
    next_to_strike,
    within_reach,
)
from dungeon_tui.rules.might_mind_music.written.stat_checks import CoinMoments, StatCheck


@frozen
class Attack(StatCheck):
    """A hero throws Might. On a success the NPC throws Do, and drops a rung if that fails."""

    rule = "M7"
    occasion = "attack"
    fails_without_coins = False

    foe: int
    paid: bool = field(default=False, kw_only=True, metadata=NOT_IN_KEY)  # whether a point or an item went on it
    pressed: bool = field(default=False, kw_only=True, metadata=NOT_IN_KEY)  # whether that buys its success

    def stat(self, state: State) -> Stat:
        return "might"

    def against(self, state: State) -> str:
        return state.foes[self.foe].name

    def at(self, state: State) -> Occasion:
        if self.pressed or "might" in state.heroes[self.hero].bought:
            return Occasion(self.hero, self.foe, facts=("paid", "pressed"))
        return Occasion(self.hero, self.foe, facts=("paid",) if self.paid else ())

    def coin_moments(self, state: State) -> CoinMoments:
        return ((moments.ATTACK_COINS, self.at(state)),)

    def coins_before_effects(self, book: Book, state: State) -> CoinPool:
        coins = super().coins_before_effects(book, state)
        return coins.modified("open", book.coins.open) if state.foes[self.foe].openings else coins

    def coins_after_effects(self, book: Book, state: State, coins: CoinPool) -> CoinPool:
        coins = coins.modified(*foe_traits.hero_attack_modifier(book, state, state.foes[self.foe], coins.count))
        return coins if state.heroes[self.hero].armed else evolve(coins, unarmed=state.house.unarmed)

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return (Hit(self.at(state)),)

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        return (Miss(self.at(state)),)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from super().objections(book, state)
        yield from must_be_alive(state.foes[self.foe])
        yield from foe_traits.must_be_unguarded(state, self.foe)

    def run(self, context: Context) -> None:
        if context.state.heroes[self.hero].quarry != self.foe:
            context.state = context.state.with_hero(self.hero, quarry=self.foe)
        super().run(context)

    def caption(self, book: Book, state: State) -> Caption:
        foe, at = state.foes[self.foe], self.at(state)
        kills = would_slay(book, state, self.foe, moments.WOUND_RUNGS.value(book, state, 1, at))
        stake = Stake("kill" if kills else "wound", Wounded, {"foe": foe.name})
        detail = f"It defends with {npc_defence_pool(book, state, at)}."
        if (
            state.in_a_crawl
            and book.coins.openings.get("attack")
            and not foe.openings
            and self.has_a_chance(book, state)
        ):
            detail += " Hit or miss, it is left open."
        warning = foe_traits.burst_warning(state, self.foe) if kills else ""
        if state.in_a_crawl and not self.pressed and not self.has_a_chance(book, state):
            warning = "No coins to throw."
        return evolve(
            self._caption("Attack", detail, stake),
            variant=foe.name if len(state.living_foes) > 1 else "",
            warning=warning,
            target=foe_card(self.foe),
        )


class FreeAttack(Attack):
    """An attack that an effect grants. It is not the hero's action for the round."""

    def run(self, context: Context) -> None:
        self._throw(context)


def _leave_open(context: Context, foe: int) -> None:
    """MA13: in a crawl, every attack leaves its NPC open to the next."""
    if context.state.in_a_crawl:
        context.state = with_openings(context.state, foe, context.book.coins.openings.get("attack", 0))


@frozen
class AttackStep(Step):
    """A later part of a hero's attack."""

    at: Occasion


class Miss(AttackStep):
    def run(self, context: Context) -> None:
        _leave_open(context, self.at.foe)
        moments.HERO_MISSES.happen(context, self.at)


class Hit(AttackStep):
    def run(self, context: Context) -> None:
        moments.HERO_HITS.happen(context, self.at)
        context.enqueue(NpcDefends(self.at, was_alive=context.state.foes[self.at.foe].alive))


@frozen
class NpcDefends(AttackStep):
    was_alive: bool  # An effect of the hit may have slain it since.

    def run(self, context: Context) -> None:
        book, state, at = context.book, context.state, self.at
        if self.was_alive and not state.foes[at.foe].alive:
            return
        coins = npc_pool(book, state, at.foe)
        coins = less_openings(
            state, at.foe, coins.changed_by(moments.FOE_DEFENCE_COINS.apply(context, coins.count, at))
        )
        _leave_open(context, at.foe)
        context.enqueue(_npc_defence_toss(at, state.foes[at.foe].name, coins))


@lru_cache(maxsize=1024)
def _npc_defence_toss(at: Occasion, who: str, coins: CoinPool) -> Toss:
    blocked = moments.FOE_BLOCKS.step(at)
    return Toss(occasion="npc-defence", rule="M7", who=who, coins=coins, success=(blocked,), failure=(Unblocked(at),))


class Unblocked(AttackStep):
    def run(self, context: Context) -> None:
        changes = moments.WOUND_RUNGS.apply(context, 1, self.at)
        Wound(self.at, 1 + sum(change.amount for change in changes)).run(context)


@frozen
class Strike(Action):
    """An NPC attacks with Do, and counts as armed. On a success the hero defends."""

    foe: int
    hero: int
    modifier: int = field(default=0, kw_only=True)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        foe = state.foes[self.foe]
        yield from must_be_alive(foe)
        if not has_a_blow_left(book, state, self.foe):
            yield f"{foe.name} has acted this round"
        if self.foe not in within_reach(book, state):
            yield "only the first foe can strike here"
        yield from must_stand(state.heroes[self.hero])

    def run(self, context: Context) -> None:
        book, state, at = context.book, context.state, Occasion(self.hero, self.foe)
        foe = state.foes[self.foe]
        dark = book.coins.dark if state.dark else 0  # MA2
        coins = npc_pool(book, state, self.foe).modified("dark", dark).modified("", self.modifier)
        struck = foe_traits.heroes_struck(state, foe, self.hero)
        against = "everyone" if len(struck) > 1 else state.heroes[struck[0]].name
        # MA13: its openings close as its turn begins.
        context.state = state.with_foe(self.foe, blows=foe.blows + 1, openings=foe.openings if foe.blows else 0)
        coins = coins.changed_by(moments.FOE_ATTACK_COINS.apply(context, coins.count, at))
        context.enqueue(_npc_attack_toss(at, struck, foe.name, against, coins))

    def caption(self, book: Book, state: State) -> Caption:
        stakes = (Stake("hurt", Dropped, bad=True),)
        return Caption(label="Attack", stakes=stakes, actor=foe_card(self.foe), target=hero_card(self.hero))


@lru_cache(maxsize=1024)
def _npc_attack_toss(at: Occasion, struck: tuple[int, ...], who: str, against: str, coins: CoinPool) -> Toss:
    return Toss(
        occasion="npc-attack",
        rule="M7",
        who=who,
        against=against,
        coins=coins,
        success=(moments.FOE_HITS.step(at), *(Defend(hero, at.foe) for hero in struck)),
        failure=(moments.FOE_MISSES.step(at),),
    )


class NpcTurn(Step):
    """M6: the next NPC that has yet to act strikes the first standing hero.

    It is a single blow, so that the fight can settle before the next. Repeat it while one is `next_to_strike`.
    """

    def run(self, context: Context) -> None:
        foe = next_to_strike(context.book, context.state)
        if foe is not None and context.state.standing:
            context.enqueue(Strike(foe, context.state.standing[0]))
