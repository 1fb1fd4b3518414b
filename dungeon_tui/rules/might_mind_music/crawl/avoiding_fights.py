"""MA3, MA9: what the written talking and sneaking cost and gain in a crawl."""

from attrs import evolve, frozen

from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.crawl.darkness import BurnCandle, darkness_warning
from dungeon_tui.rules.might_mind_music.crawl.encounters import (
    BOSS,
    BossWeakened,
    GainFollower,
    LoseFirstBlow,
    WeakenBoss,
)
from dungeon_tui.rules.might_mind_music.crawl.rooms import LEAVE
from dungeon_tui.rules.might_mind_music.state import Foe, State, Step
from dungeon_tui.rules.might_mind_music.written.fleeing import Sneak
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck
from dungeon_tui.rules.might_mind_music.written.talk import Talk


def is_first_move(state: State) -> bool:
    """Whether no hero has acted in this fight yet, which is the only time that it can be avoided."""
    return state.round == 1 and state.yet_to_act == state.standing


class AvoidFight(StatCheck):
    """A try at passing a fight by, which gives the NPCs the first blow if it fails."""

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        return (LoseFirstBlow(),)

    def risk_text(self, book: Book) -> str:
        return "Fail, and they go first."


@frozen
class TalkDown(AvoidFight, Talk):
    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return *super().success(book, state), BurnCandle(book.wax.talk), LEAVE

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(
            super().caption(book, state),
            cost=f"{book.wax.talk} candle",
            detail="Slow, and no loot.",
            warning=darkness_warning(book, state, book.wax.talk),
            shortcut="t",
        )


@frozen
class SneakBy(AvoidFight, Sneak):
    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return *super().success(book, state), GainFollower(state.foes[0].kind), LEAVE

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(super().caption(book, state), detail="No loot; one joins the boss.", shortcut="s")


class Unnerve(Talk):
    """MA9: a boss cannot be avoided, so talk only weakens it."""

    def audience(self, state: State) -> list[Foe]:
        return [state.foes[BOSS]]

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return (WeakenBoss("shaken", book.rooms.shaken),)

    def caption(self, book: Book, state: State) -> Caption:
        detail = f"One try: {state.foes[BOSS].name} is shaken, for Do -{book.rooms.shaken}."
        return evolve(self._caption("Talk", detail, Stake("shake", BossWeakened)), shortcut="t")
