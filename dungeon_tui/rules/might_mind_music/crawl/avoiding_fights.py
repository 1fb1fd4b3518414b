"""MA3, MA9: what the written talking and sneaking cost and gain in a crawl."""

from collections.abc import Iterator

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.progress import RelicForgone
from dungeon_tui.rules.core.steps import NOT_IN_KEY
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.crawl.darkness import BurnCandle, darkness_warning
from dungeon_tui.rules.might_mind_music.crawl.encounters import (
    BossWeakened,
    GainFollower,
    LoseFirstBlow,
    WeakenBoss,
)
from dungeon_tui.rules.might_mind_music.crawl.rooms import LEAVE
from dungeon_tui.rules.might_mind_music.state import BOSS, Context, Foe, State, Step
from dungeon_tui.rules.might_mind_music.written.fleeing import Sneak
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck
from dungeon_tui.rules.might_mind_music.written.talk import Talk


def is_first_move(state: State) -> bool:
    """Whether no hero has acted in this fight yet, which is the only time that it can be avoided."""
    return state.round == 1 and state.yet_to_act == state.standing and not any(foe.rung for foe in state.foes)


@frozen
class AvoidFight(StatCheck):
    """A try at passing a fight by, which gives the NPCs the first blow if it fails."""

    relic: bool = field(default=False, kw_only=True, metadata=NOT_IN_KEY)  # whether the room holds one
    decisive: bool = field(default=False, kw_only=True, metadata=NOT_IN_KEY)  # whether the fight has an ending

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        return (LoseFirstBlow(),)

    def risk_text(self, book: Book) -> str:
        return "Fail, and they go first."


def peace_wax(book: Book, state: State) -> int:
    return max(moments.PEACE_WAX.value(book, state, book.wax.talk), 0)


class TakeTime(Step):
    """Peace is slow."""

    def run(self, context: Context) -> None:
        wax = peace_wax(context.book, context.state)
        moments.PEACE_WAX.apply(context, context.book.wax.talk)
        context.enqueue(BurnCandle(wax))


class TalkDown(AvoidFight, Talk):
    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return *super().success(book, state), TakeTime(), LEAVE

    def caption(self, book: Book, state: State) -> Caption:
        wax = peace_wax(book, state)
        return evolve(
            super().caption(book, state),
            cost=f"{wax} candle",
            detail="The relic, but no other loot." if self.relic else "Slow, and no loot.",
            warning=darkness_warning(book, state, wax),
            shortcut="t",
        )


class SneakBy(AvoidFight, Sneak):
    def objections(self, book: Book, state: State) -> Iterator[str]:
        if self.decisive:
            yield "this must be settled"
        yield from super().objections(book, state)

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return *super().success(book, state), GetAway(state.foes[0].kind), LEAVE

    def caption(self, book: Book, state: State) -> Caption:
        if moments.CLEAN_GETAWAY.granted_by(book, state):
            detail = "The relic, but no other loot." if self.relic else "No loot, and nobody follows."
        else:
            detail = "No loot or relic; one joins the boss." if self.relic else "No loot; one joins the boss."
        return evolve(super().caption(book, state), detail=detail, shortcut="s")


@frozen
class GetAway(Step):
    """A party that sneaks past cannot stop for a relic, and one NPC follows it."""

    follower: str

    def run(self, context: Context) -> None:
        if not moments.CLEAN_GETAWAY.grant(context):
            context.emit(RelicForgone())
            context.enqueue(GainFollower(self.follower))


class Unnerve(Talk):
    """MA9: a boss cannot be avoided, so talk only weakens it."""

    def audience(self, state: State) -> list[Foe]:
        return [state.foes[BOSS]]

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return (WeakenBoss("shaken", book.rooms.shaken),)

    def caption(self, book: Book, state: State) -> Caption:
        detail = f"One try to shake it: Do -{book.rooms.shaken}, so fewer coins to hit and block."
        return evolve(self._caption("Talk", detail, Stake("shake", BossWeakened)), shortcut="t")
