"""M4: the throw of coins that decides everything."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Literal

from attrs import frozen

from dungeon_tui.rules.core.dice import Dice, Faces, RollReading, WeightedThrows
from dungeon_tui.rules.core.events import Event, Rolled
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.might_mind_music.book import Book, Stat
from dungeon_tui.rules.might_mind_music.state import Context, Hero, Modifier, Modifiers, RollStep, State, Step

TAILS, HEADS = 1, 2


@frozen
class AnyHead(RollReading):
    """True if some group of coins is all heads. A group is one coin, or a pair in an unarmed attack (M8)."""

    group_size: int = 1

    def read(self, dice: Dice, faces: Faces) -> bool:
        size = self.group_size
        if size == 1:
            return HEADS in faces
        return any(TAILS not in faces[start : start + size] for start in range(0, len(faces), size))

    def ways(self, dice: Dice) -> WeightedThrows:
        groups = dice.count // self.group_size
        failures = (2**self.group_size - 1) ** groups
        successes = 2**dice.count - failures
        return ((TAILS,) * dice.count, failures), ((HEADS,) * dice.count, successes)


@frozen(cache_hash=True)
class CoinPool:
    """The coins for a throw, and how their number was reached: `CoinPool("Might", 2, (("Kahreyn", -1),))`."""

    stat: str
    score: int
    modifiers: Modifiers = ()
    unarmed: Literal["", "each-coin", "one-pair"] = ""

    def modified(self, reason: str, coins: int) -> "CoinPool":
        if not coins:
            return self
        return cached_pool(self.stat, self.score, (*self.modifiers, (reason or "modifier", coins)), self.unarmed)

    def changed_by(self, changes: Iterable[Modifier]) -> "CoinPool":
        pool = self
        for reason, coins in changes:
            pool = pool.modified(reason, coins)
        return pool

    @cached_property
    def count(self) -> int:
        return max(self.score + sum(coins for _, coins in self.modifiers), 0)

    @cached_property
    def chance(self) -> float:
        if self.unarmed == "one-pair":
            return 0.25
        all_fail: float = (0.75 if self.unarmed else 0.5) ** self.count
        return 1 - all_fail

    def __str__(self) -> str:
        text = f"{self.stat} {self.score}"
        for reason, coins in self.modifiers:
            text += f" {coins:+} {reason}"
        return f"{text}, in pairs" if self.unarmed else text


# Most throws are of the same few pools, so a simulation gains by making each one only once.
cached_pool = lru_cache(maxsize=1024)(CoinPool)


def hero_pool(hero: Hero, stat: Stat) -> CoinPool:
    return cached_pool(stat.title(), hero.left[stat], hero.modifiers(stat), "")


# Might and Do serve both to hit and to block, so whoever is asked for the coins is told which.
_AIMS = {"attack": " to hit {}", "npc-attack": " to hit {}", "defence": " to block", "npc-defence": " to block"}


@lru_cache(maxsize=1024)
def _roll(who: str, coins: CoinPool, occasion: str, against: str) -> Roll:
    """M8: unarmed, each coin becomes a pair. Under a house rule there is one pair, whatever the stat."""
    groups = 1 if coins.unarmed == "one-pair" else coins.count
    group_size = 2 if coins.unarmed else 1
    aim = _AIMS.get(occasion, "").format(against)
    return Roll(Dice(groups * group_size, 2), f"{who}'s {coins.stat}{aim}", AnyHead(group_size))


@frozen(kw_only=True)
class Toss(RollStep):
    """Throw the coins, then go on with `success` or `failure`. With no coins it fails."""

    occasion: str  # what the throw is for, such as `attack`
    rule: str
    who: str
    against: str = ""
    coins: CoinPool
    success: tuple[Step, ...] = ()
    failure: tuple[Step, ...] = ()

    def roll(self, book: Book, state: State) -> Roll:
        return _roll(self.who, self.coins, self.occasion, self.against)

    def resolve(self, context: Context, faces: Faces, value: int) -> None:
        context.emit(Thrown(self.occasion, self.rule, self.who, self.against, self.coins, bool(value), faces=faces))
        context.enqueue(*(self.success if value else self.failure))


@frozen
class Thrown(Rolled):
    occasion: str
    under: str  # the rulebook entries that called for the throw
    who: str
    against: str
    coins: CoinPool
    passed: bool

    @property
    def cue(self) -> str:
        return f"{self.occasion}-{'passed' if self.passed else 'failed'}"

    @property
    def rules(self) -> tuple[str, ...]:
        rules = (*self.under.split(), "M4")
        return (*rules, "M8") if self.coins.unarmed else rules

    @property
    def shown(self) -> tuple[str, ...]:
        return tuple("H" if face == HEADS else "T" for face in self.faces)

    @property
    def working(self) -> str:
        return str(self.coins) if self.faces else f"no coins: {self.coins}"


@frozen
class Assured(Event):
    """A success for which no coins were thrown."""

    who: str
    stat: str
    bought: bool
    occasion: str
    against: str

    @property
    def cue(self) -> str:
        if self.occasion in ("attack", "cast"):
            return f"{self.occasion}-sure"
        return "success-bought" if self.bought else "success-granted"

    @property
    def rules(self) -> tuple[str, ...]:
        return ("M5" if self.bought else "M18",)


def toss_unless_sure(context: Context, index: int, stat: Stat, toss: Toss) -> None:
    """M5, M18: a success that a hero has bought or been granted takes the place of the toss."""
    hero = context.state.heroes[index]
    if not hero.is_sure_of(stat):
        context.enqueue(toss)
        return
    if stat in hero.bought:
        unused = list(hero.bought)
        unused.remove(stat)
        context.state = context.state.with_hero(index, bought=tuple(unused))
    else:
        context.state = context.state.with_hero(index, granted=hero.granted - 1)
    context.emit(Assured(hero.name, stat.title(), stat in hero.bought, toss.occasion, toss.against))
    context.enqueue(*toss.success)
