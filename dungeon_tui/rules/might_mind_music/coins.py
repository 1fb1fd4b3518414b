"""M4: the throw of coins that decides everything."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import ClassVar, Literal

from attrs import astuple, field, frozen

from dungeon_tui.rules.core.dice import Dice, Faces, RollReading, WeightedThrows
from dungeon_tui.rules.core.events import Event, Rolled
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.might_mind_music.book import STATS, Book, Stat
from dungeon_tui.rules.might_mind_music.state import Action, Hero, Now, RollStep, Shifts, State, Step

TAILS, HEADS = 1, 2
_NAMES = {stat: stat.title() for stat in STATS}


@frozen
class AnyHead(RollReading):
    """True if some group of coins is all heads. A group is one coin, or for fists a pair (M8)."""

    group: int = 1

    def read(self, dice: Dice, faces: Faces) -> bool:
        if self.group == 1:
            return HEADS in faces
        return any(TAILS not in faces[at : at + self.group] for at in range(0, len(faces), self.group))

    def ways(self, dice: Dice) -> WeightedThrows:
        failures = (2**self.group - 1) ** (dice.count // self.group)
        return ((TAILS,) * dice.count, failures), ((HEADS,) * dice.count, 2**dice.count - failures)


@frozen(slots=False)
class Handful:
    """The coins for a throw, with their sum: `Handful("Might", 2, (("Kahreyn", -1),))`."""

    stat: str
    score: int
    shifts: Shifts = ()
    unarmed: Literal["", "each-coin", "one-pair"] = ""

    def shifted(self, reason: str, coins: int) -> "Handful":
        if not coins:
            return self
        return shared_handful(self.stat, self.score, (*self.shifts, (reason or "modifier", coins)), self.unarmed)

    @cached_property
    def count(self) -> int:
        return max(self.score + sum(coins for _, coins in self.shifts), 0)

    def roll(self, who: str) -> Roll:
        return _roll(who, self.stat, 1 if self.unarmed == "one-pair" else self.count, 2 if self.unarmed else 1)

    def __str__(self) -> str:
        shifts = (f" {coins:+} {reason}" for reason, coins in self.shifts)
        return f"{self.stat} {self.score}{''.join(shifts)}{', in pairs' if self.unarmed else ''}"


# Most throws are of the same few handfuls.
shared_handful = lru_cache(maxsize=1024)(Handful)


@lru_cache(maxsize=1024)
def _roll(who: str, stat: str, groups: int, group: int) -> Roll:
    return Roll(Dice(groups * group, 2), f"{who}'s {stat}", AnyHead(group))


def handful(hero: Hero, stat: Stat) -> Handful:
    return shared_handful(_NAMES[stat], getattr(hero.left, stat), hero.shifts[stat], "")


@frozen(kw_only=True)
class Toss(RollStep):
    """Throw the coins, then go on with `success` or `failure`. With no coins it fails."""

    occasion: str
    rule: str
    who: str
    against: str = ""
    coins: Handful
    success: tuple[Step, ...] = ()
    failure: tuple[Step, ...] = ()

    def roll(self, book: Book, state: State) -> Roll:
        return self.coins.roll(self.who)

    def resolve(self, context: Now, faces: Faces, value: int) -> None:
        context.emit(Thrown(self.occasion, self.rule, self.who, self.against, self.coins, bool(value), faces=faces))
        context.enqueue(*(self.success if value else self.failure))


@frozen
class Thrown(Rolled):
    occasion: str
    under: str
    who: str
    against: str
    coins: Handful
    passed: bool

    @property
    def cue(self) -> str:
        return f"{self.occasion}-{'passed' if self.passed else 'failed'}"

    @property
    def rules(self) -> tuple[str, ...]:
        return *self.under.split(), "M4", *["M8"] * bool(self.coins.unarmed)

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

    @property
    def cue(self) -> str:
        return "success-bought" if self.bought else "success-granted"

    @property
    def rules(self) -> tuple[str, ...]:
        return ("M5" if self.bought else "M18",)


def throw(context: Now, index: int, stat: Stat, toss: Toss) -> None:
    """M5, M18: a success that a hero has bought or been granted takes the place of the toss."""
    hero = context.state.heroes[index]
    if not hero.is_sure_of(stat):
        context.enqueue(toss)
        return
    if stat in hero.bought:
        at = hero.bought.index(stat)
        context.state = context.state.with_hero(index, bought=hero.bought[:at] + hero.bought[at + 1 :])
    else:
        context.state = context.state.with_hero(index, granted=hero.granted - 1)
    context.emit(Assured(hero.name, stat.title(), stat in hero.bought))
    context.enqueue(*toss.success)


def must_stand(hero: Hero) -> Iterator[str]:
    if not hero.standing:
        yield f"{hero.name} is dead"


def must_have_turn(state: State, hero: int) -> Iterator[str]:
    """M6: each hero acts once a round."""
    yield from must_stand(state.heroes[hero])
    if state.heroes[hero].acted:
        yield f"{state.heroes[hero].name} has acted this round"


def take_turn(context: Now, hero: int) -> None:
    """Outside a fight there are no turns."""
    context.state = context.state.with_hero(hero, acted=context.state.round > 0)


@frozen
class Feat(Action):
    """A hero's action that hangs on one throw. `modifier` is a one-off number of coins (M19), and `edge` its reason."""

    rule: ClassVar[str]
    occasion: ClassVar[str]

    hero: int
    modifier: int = field(default=0, kw_only=True)
    edge: str = field(default="", kw_only=True)

    @property
    def key(self) -> str:
        """The modifier is left out: it follows from the rest, and from the room."""
        parts = astuple(self, recurse=False, filter=lambda one, part: not one.kw_only and isinstance(part, int | str))
        return " ".join([self.verb, *map(str, parts)])

    def stat(self, state: State) -> Stat:
        raise NotImplementedError

    def success(self, book: Book, state: State) -> tuple[Step, ...]:
        return ()

    def failure(self, book: Book, state: State) -> tuple[Step, ...]:
        return ()

    def risk(self, book: Book) -> str:
        """What a failure costs, for the menu."""
        return ""

    def against(self, state: State) -> str:
        return ""

    def coins(self, book: Book, state: State) -> Handful:
        return handful(state.heroes[self.hero], self.stat(state)).shifted(self.edge, self.modifier)

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_have_turn(state, self.hero)

    def run(self, context: Now) -> None:
        take_turn(context, self.hero)
        book, state = context.book, context.state
        toss = Toss(
            occasion=self.occasion,
            rule=f"{self.rule} M19" if self.modifier else self.rule,
            who=state.heroes[self.hero].name,
            against=self.against(state),
            coins=self.coins(book, state),
            success=self.success(book, state),
            failure=self.failure(book, state),
        )
        throw(context, self.hero, self.stat(state), toss)

    def _caption(self, label: str, detail: str, *stakes: Stake) -> Caption:
        return Caption(label=label, stakes=stakes, detail=detail, actor=hero_card(self.hero))


@frozen
class Throw(Feat):
    """A bare throw of a stat, for whatever the game master has in mind. It is not the hero's action for the round."""

    rule = "M1"
    occasion = "throw"

    of: Stat

    def stat(self, state: State) -> Stat:
        return self.of

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_stand(state.heroes[self.hero])

    def run(self, context: Now) -> None:
        acted = context.state.heroes[self.hero].acted
        super().run(context)
        context.state = context.state.with_hero(self.hero, acted=acted)

    def caption(self, book: Book, state: State) -> Caption:
        return self._caption(f"Throw {self.of.title()}", "", Stake("pass", Thrown, {"passed": True}))
