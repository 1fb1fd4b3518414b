"""MA17: a paid attack and the other heroes' attacks through its openings, as one move. And the kill that is free."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.might_mind_music import foe_traits, moments
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt, BoughtAttempt, CoinForItem, attack_attempts
from dungeon_tui.rules.might_mind_music.state import BOSS, Action, Context, State, Step
from dungeon_tui.rules.might_mind_music.written.attack import Attack
from dungeon_tui.rules.might_mind_music.written.harm import Wounded, would_slay
from dungeon_tui.rules.might_mind_music.written.npcs import npc_defence_pool


def can_lead(book: Book, state: State, attempt: Attempt) -> bool:
    """It is offered for a press or a feint at a foe that would outlive the wound."""
    attack = attempt.check
    if not (book.rooms.brisk and isinstance(attack, Attack) and attempt.opener and len(state.yet_to_act) > 1):
        return False
    return not isinstance(attempt, CoinForItem) and not _would_slay(book, state, attack)


def _would_slay(book: Book, state: State, attack: Attack) -> bool:
    return would_slay(book, state, attack.foe, moments.WOUND_RUNGS.value(book, state, 1, attack.at(state)))


@frozen
class Lead(Action):
    attempt: Attempt
    foe: int
    kin: str

    @property
    def key(self) -> str:
        return f"{self.attempt.key} all"

    @property
    def counted_as(self) -> str:
        return self.attempt.counted_as

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return self.attempt.objections(book, state)

    def run(self, context: Context) -> None:
        context.enqueue(self.attempt, *[Follow(self.foe, self.kin) for _ in context.state.yet_to_act[1:]])

    def caption(self, book: Book, state: State) -> Caption:
        caption, foe = self.attempt.caption(book, state), state.foes[self.foe].name
        return evolve(
            caption,
            label=f"{caption.label} all in",
            shortcut="",
            stakes=(Stake("kill", Wounded, {"foe": foe, "alive": False}), Stake("wound", Wounded, {"foe": foe})),
            detail="Then the others attack it too, unpaid, unless it dies first.",
            warning=caption.warning or foe_traits.burst_warning(state, self.foe),
        )


def lead(attempt: Attempt, kin: str) -> Lead:
    assert isinstance(attempt.check, Attack)
    return Lead(attempt, attempt.check.foe, kin)


@frozen
class Follow(Step):
    """The next hero who has a chance attacks the foe, if it still lives."""

    foe: int
    kin: str

    def run(self, context: Context) -> None:
        book, state = context.book, context.state
        for hero in state.yet_to_act:
            (attack,), _ = attack_attempts(
                book, hero, (self.foe,), self.kin, state.heroes[hero].resources, state.ground
            )
            if not attack.objection(book, state) and attack.has_a_chance(book, state):
                context.enqueue(attack)
                return


def free_kill(book: Book, state: State, foe: int, kin: str) -> Attempt | None:
    """A press that is sure to slay this foe, if its point no longer matters or a relic would give it back."""
    is_last = state.living_foes == [foe] and state.foes[BOSS].boss and state.arrived == len(state.followers)
    if not book.rooms.brisk or state.foes[foe].wounds_to_kill > 2 or foe_traits.burst_warning(state, foe):
        return None
    if not is_last and not moments.FOE_SLAIN.is_awaited(book, state, condition="missing"):
        return None
    for hero in state.yet_to_act:
        _, paid = attack_attempts(book, hero, (foe,), kin, state.heroes[hero].resources, state.ground)
        for press in paid:
            if isinstance(press, BoughtAttempt) and _is_free_kill(book, state, press, is_last=is_last):
                return press
    return None


def _is_free_kill(book: Book, state: State, press: BoughtAttempt, *, is_last: bool) -> bool:
    attack = press.check
    assert isinstance(attack, Attack)
    if press.objection(book, state) or not _would_slay(book, state, attack):
        return False
    after, at = press.state_as_paid(book, state).with_point_lost(attack.hero, "might"), attack.at(state)
    effects = [listener.effect for listener, _ in moments.FOE_SLAIN.ready(book, after, at)]
    is_refunded = any(("restore", "might", False) in effect.outcomes and not effect.uses for effect in effects)
    return (is_last or is_refunded) and npc_defence_pool(book, after, at).count == 0
