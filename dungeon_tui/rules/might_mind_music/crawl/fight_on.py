"""MA4: what the shared Fight on repeats in this game, and what stops it."""

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.fight_on import FightOn
from dungeon_tui.rules.core.steps import NOT_IN_KEY
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.might_mind_music import foe_traits
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.crawl.attempts import Attempt, attack_attempts
from dungeon_tui.rules.might_mind_music.crawl.bracing import Brace, can_brace
from dungeon_tui.rules.might_mind_music.crawl.leading import free_kill
from dungeon_tui.rules.might_mind_music.state import Action, Context, State, Step
from dungeon_tui.rules.might_mind_music.written.attack import Attack
from dungeon_tui.rules.might_mind_music.written.harm import Wounded, would_slay
from dungeon_tui.rules.might_mind_music.written.stat_checks import StatCheck


def fight_on(book: Book, state: State, kin: str) -> Action:
    if book.rooms.brisk:
        return BriskFightOn(book.rooms.repeat_rounds, "", kin=kin)
    whom = "an open foe, or their last target" if book.coins.openings else "their last target, or else the first foe"
    targets = dict.fromkeys([state.foes[repeat_target(state, hero)].name for hero in state.standing])
    detail = f"All attack {whom}, until something changes."
    return FightOn(book.rooms.repeat_rounds, detail, ", ".join(targets) if len(state.living_foes) > 1 else "")


@frozen
class BriskFightOn(FightOn[Book, State]):
    """It makes this round's attacks itself, so that the menu has their odds. The crawl repeats it from there."""

    verb = "fight-on"

    kin: str = field(kw_only=True, metadata=NOT_IN_KEY)

    def run(self, context: Context) -> None:
        attack = NextAttack(self.kin, watched(context.book, context.state))
        context.enqueue(*[attack for _ in context.state.yet_to_act])

    def caption(self, book: Book, state: State) -> Caption:
        if len(state.living_foes) > 1:
            detail = "All attack until a foe dies, a hero is hurt or tempers rise. Odds: this round."
        else:
            detail = "All attack, round after round, until it dies or a hero is hurt. Odds: this round."
        kill = Stake("kill", Wounded, {"alive": False})
        stakes: tuple[Stake, ...] = (kill,)
        first = repeated_attack(book, state, self.kin)  # It leaves its foe open, so the others follow.
        target = first.foe if isinstance(first, Attack) else repeat_target(state, state.yet_to_act[0])
        if not would_slay(book, state, target, 1):
            stakes = Stake("wound", Wounded), kill
        variant = state.foes[target].name if len(state.living_foes) > 1 else ""
        warning = foe_traits.burst_warning(state, target)
        if isinstance(first, Attempt):
            stakes, detail = (
                (kill,),
                f"{state.heroes[first.check.hero].name} presses: a sure kill, at no real cost.",
            )
        elif not (isinstance(first, Attack) and first.has_a_chance(book, state)):
            warning = "Nobody has a coin to attack with."
        return evolve(super().caption(book, state), variant=variant, detail=detail, stakes=stakes, warning=warning)


@frozen
class NextAttack(Step):
    kin: str
    watched: tuple[int, ...]

    def run(self, context: Context) -> None:
        if context.state.yet_to_act and watched(context.book, context.state) == self.watched:
            context.enqueue(repeated_attack(context.book, context.state, self.kin))


def watched(book: Book, state: State) -> tuple[int, ...]:
    if not book.rooms.brisk:
        return _watched_closely(book, state)
    foes = len(state.living_foes)
    values = [int(state.dark), state.arrived, foes, state.temper if foes > 1 else 0]
    for hero in state.heroes:
        values += [hero.rung, hero.left.might, hero.left.mind, hero.left.music]
    values.append(len([held for held in state.carried.statuses if held.side == "hero"]))
    return tuple(values)


def _watched_closely(book: Book, state: State) -> tuple[int, ...]:
    """In an older save, it stops for every wound and every rise of tempers too."""
    values = [int(state.dark), int(state.candle <= book.wax.low), state.arrived, len(state.carried.statuses)]
    for hero in state.heroes:
        values += [hero.rung, hero.left.might]
    for foe in state.foes:
        values.append(foe.rung)
    if book.coins.openings:
        values.append(state.temper)  # Angrier foes are a reason to pay for an opening, where there are any to buy.
    return tuple(values)


def repeat_target(state: State, hero: int) -> int:
    """The NPC that is most open, or else the one that the hero last attacked, or else the first that they can."""
    last = state.heroes[hero].quarry
    return max(foe_traits.attackable_foes(state), key=lambda foe: (state.foes[foe].openings, foe == last))


def repeated_attack(book: Book, state: State, kin: str) -> Step:
    """The next hero's unpaid attack. In a brisk fight a hero with no coins waits for an opening, or else braces."""
    if book.rooms.brisk:
        if press := free_kill(book, state, repeat_target(state, state.yet_to_act[0]), kin):
            return press
        for hero in state.yet_to_act:
            attack = _attack_by(book, state, hero, kin)
            if attack.has_a_chance(book, state):
                return attack
        if can_brace(book, state):
            return Brace(state.yet_to_act[0])
    return _attack_by(book, state, state.yet_to_act[0], kin)


def _attack_by(book: Book, state: State, hero: int, kin: str) -> StatCheck:
    """It has any coin that an item or the ground gives it."""
    target = repeat_target(state, hero)
    unpaid, _ = attack_attempts(book, hero, (target,), kin, state.heroes[hero].resources, state.ground)
    return unpaid[0].check
