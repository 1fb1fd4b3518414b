"""D5: playing a story room. One choice ends it, and each ruleset reads that choice in its own terms."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Generic, Literal

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.carried import Token
from dungeon_tui.rules.core.dungeon import Room, as_fight
from dungeon_tui.rules.core.effects.running import change_carried
from dungeon_tui.rules.core.effects.sources import STORY_RULE
from dungeon_tui.rules.core.effects.vocabulary import NOBODY
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.progress import CameToBlows, Concluded, Conclusion, RelicFound, Scouted
from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.steps import NOT_IN_KEY, Action, Choice, Step, StepContext
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome, Test
from dungeon_tui.rules.core.views import Caption, Stake, hero_card
from dungeon_tui.rules.core.wording import joined, upper_first

Amount = Literal["harm", "heal", "supplies"]
NO_STAKES = "nothing"
FIGHTS = {1: "an easy fight", 2: "a fight", 3: "a hard fight"}


class StoryTest(ABC, Generic[B, S]):
    """One way for one hero to throw a test. A subclass is frozen, so that equal ones are equal."""

    hero: int

    @property
    def way(self) -> str:
        """Tells it from the hero's other ways to throw the test, if there are others."""
        return ""

    @abstractmethod
    def step(self, book: B, state: S, success: Step[B, S], failure: Step[B, S]) -> Step[B, S]:
        """The throw, which goes on to one of the two steps."""

    @abstractmethod
    def caption(self, book: B, state: S) -> Caption:
        """Its `label` names what is thrown, such as `Save`. Its `variant` and `cost` go on the menu."""

    @abstractmethod
    def chance(self, book: B, state: S) -> float:
        """For the bot. The menu's odds come from running the step."""


@frozen
class StoryTerms(ABC, Generic[B, S]):
    """What a ruleset makes of a story's words."""

    @abstractmethod
    def tests(self, book: B, state: S, test: Test, room: Room) -> Iterable[StoryTest[B, S]]:
        """The legal ways to throw it, of which there is at least one. Enter takes the first."""

    @abstractmethod
    def step(self, what: Amount, size: int, hero: int, room: Room) -> Step[B, S]:
        """Harm is always to a hero. For the other two, `hero` may be `NOBODY`."""

    @abstractmethod
    def describe(self, book: B, state: S, what: Amount, size: int) -> str:
        """A few words that are true of this party now, such as `lose 1 potion`, or none for needless healing."""

    @abstractmethod
    def cannot_pay(self, book: B, state: S, supplies: int) -> str:
        """Why the party cannot give up so many supplies, or an empty string."""

    @abstractmethod
    def start_fight(self, room: Room) -> Step[B, S]:
        """`room` is the story's, made a fight of the right danger. The party has entered it already."""

    @abstractmethod
    def leave(self) -> Step[B, S]:
        """The ruleset's way of moving on from a room."""

    def sturdiest_first(self, book: B, state: S) -> Iterable[int]:
        """The heroes who may take a harm that has no test."""
        return state.standing

    def harm_stakes(self, book: B, state: S, hero: int) -> tuple[Stake, ...]:
        """The worst that harm can do, for the menu to give its odds."""
        return ()

    def is_deadly(self, book: B, state: S, hero: int, harm: int) -> bool:
        """Whether so much harm could bring the hero down."""
        return True


@frozen
class StoryChosen(Event):
    rule = STORY_RULE
    label: str


@frozen
class StoryTold(Event):
    rule = STORY_RULE
    text: str
    passed: bool


@frozen
class TokenGained(Event):
    rule = STORY_RULE
    token: str


def gain_tokens(context: StepContext[B, S], tokens: Iterable[Token]) -> None:
    for token in tokens:
        if not context.state.carried.has_token(token.name):
            change_carried(context, tokens=(*context.state.carried.tokens, token))
            context.emit(TokenGained(token.name))


def story_choice(terms: StoryTerms[B, S], book: B, state: S, room: Room, others: Iterable[Action[B, S]]) -> Choice:
    """`others` is what the party can do anywhere outside a fight."""
    options = [option for index in range(len(room.choices)) for option in _ways(terms, book, state, room, index)]
    legal = [option for option in options if not option.objection(book, state)]
    if not legal:  # The party must have some way out, so it pays what it can.
        options = [evolve(option, pays_what_it_can=True) for option in options]
        legal = [option for option in options if not option.objection(book, state)]
    # A game master can lead a party into a story that is shut to it, where no choice is legal.
    safest = min(legal, key=lambda option: option.risk(book, state), default=None)
    options = [evolve(option, plain=True) if option is safest else option for option in options]
    return Choice.among("What do you do?", [*options, *others], book, state)


def _ways(terms: StoryTerms[B, S], book: B, state: S, room: Room, index: int) -> list["ChooseStory[B, S]"]:
    choice = room.choices[index]
    if choice.test:
        return [
            ChooseStory(terms, room, index, test.hero, test) for test in terms.tests(book, state, choice.test, room)
        ]
    if choice.success.harm:
        return [ChooseStory(terms, room, index, hero) for hero in terms.sturdiest_first(book, state)]
    return [ChooseStory(terms, room, index)]


@frozen
class ChooseStory(Action[B, S]):
    terms: StoryTerms[B, S]
    room: Room
    index: int
    hero: int = NOBODY
    test: StoryTest[B, S] | None = None
    pays_what_it_can: bool = False
    plain: bool = field(default=False, metadata=NOT_IN_KEY)  # type: ignore[misc]
    # What the caption says of an outcome that does nothing itself.
    no_stakes: str = field(default=NO_STAKES, metadata=NOT_IN_KEY)

    @property
    def choice(self) -> StoryChoice:
        return self.room.choices[self.index]

    @property
    def verb(self) -> str:
        return "story"

    @property
    def key(self) -> str:
        hero = "" if self.hero == NOBODY else str(self.hero)
        return joined(" ", self.verb, str(self.index), hero, self.test.way if self.test else "")

    def objections(self, book: B, state: S) -> Iterator[str]:
        if self.choice.needs and not state.carried.has_token(self.choice.needs):
            yield f"needs {self.choice.needs}"
        price = -self.choice.success.supplies
        if price > 0 and not self.pays_what_it_can and (refusal := self.terms.cannot_pay(book, state, price)):
            yield refusal

    def _is_deadly(self, book: B, state: S, outcome: StoryOutcome) -> bool:
        return bool(outcome.harm) and self.terms.is_deadly(book, state, self.hero, outcome.harm)

    def risk(self, book: B, state: S) -> tuple[float, ...]:
        """Enter takes the first choice that is least likely to go badly."""
        outcomes = self.choice.outcomes
        passes = self.test.chance(book, state) if self.test else 1
        chances = zip(outcomes, (passes, 1 - passes), strict=False)
        deadly = sum(chance for outcome, chance in chances if self._is_deadly(book, state, outcome))
        loses = any(one.ending == "defeat" for one in outcomes)
        return loses, passes == 0, deadly, any(one.fight for one in outcomes), self.choice.success.boss == "roused"

    def run(self, context: StepContext[B, S]) -> None:
        context.emit(StoryChosen(self.choice.label))
        success = Befall(self.terms, self.room, self.hero, self.choice.success, passed=True)
        if self.test is None:
            context.enqueue(success)
            return
        failure = Befall(self.terms, self.room, self.hero, self.choice.failure or StoryOutcome(), passed=False)
        context.enqueue(self.test.step(context.book, context.state, success, failure))

    def caption(self, book: B, state: S) -> Caption:
        choice = self.choice
        gain = outcome_text(self.terms, book, state, self.room, choice.success, self.no_stakes)
        stakes: tuple[Stake, ...] = ()
        if any(self._is_deadly(book, state, outcome) for outcome in choice.outcomes):
            stakes = self.terms.harm_stakes(book, state, self.hero)
        actor = "" if self.hero == NOBODY else hero_card(self.hero)
        if self.test is None:
            variant = "" if self.hero == NOBODY else state.heroes[self.hero].name
            detail = f"{upper_first(gain)}."
            return Caption(label=choice.label, variant=variant, stakes=stakes, note=gain, detail=detail, actor=actor)
        throw = self.test.caption(book, state)
        loss = outcome_text(self.terms, book, state, self.room, choice.failure or StoryOutcome(), self.no_stakes)
        return Caption(
            label=choice.label,
            variant=throw.variant,
            cost=throw.cost,
            stakes=(Stake("works", StoryTold, {"passed": True}), *stakes),
            detail=f"{throw.label}. If it works: {gain}. If not: {loss}.",
            actor=actor,
        )


def outcome_text(
    terms: StoryTerms[B, S], book: B, state: S, room: Room, outcome: StoryOutcome, no_stakes: str = NO_STAKES
) -> str:
    """All that an outcome does, such as `a relic, lose 1 potion`."""
    parts = []
    if outcome.relic:
        parts.append("a relic")
    for token in tokens_given(outcome):
        change = book.boss_changes.get(token.boss) if token.boss else None
        if change:
            parts.append(f"{token.name} ({change.name})")
        elif room.story:  # A generated dungeon puts the token's sequel further on.
            parts.append(f"{token.name} (for later)")
        else:
            parts.append(token.name)
    if outcome.scout:
        parts.append("the map")
    parts += [terms.describe(book, state, what, size) for what, size in _amounts(outcome)]
    parts += [f"lose {token}" for token in outcome.takes]
    if outcome.fight:
        parts.append(FIGHTS[outcome.fight])
    if outcome.ending:  # Only a crawl's last screen may use the words for the two kinds of ending.
        ending = "the adventure is won" if outcome.ending == "victory" else "the adventure is lost"
        parts.append(f"then {ending}" if outcome.fight else ending)
    return joined(", ", *parts) or no_stakes


def tokens_given(outcome: StoryOutcome) -> list[Token]:
    return [Token(name, outcome.boss if place == 0 else None) for place, name in enumerate(outcome.gives)]


def _amounts(outcome: StoryOutcome) -> list[tuple[Amount, int]]:
    """Healing comes before harm, so that it cannot undo the price."""
    amounts: list[tuple[Amount, int]] = [("heal", outcome.heal), ("supplies", outcome.supplies), ("harm", outcome.harm)]
    return [(what, size) for what, size in amounts if size]


@frozen
class Befall(Step[B, S]):
    """An outcome happens to the party."""

    terms: StoryTerms[B, S]
    room: Room
    hero: int
    outcome: StoryOutcome
    passed: bool

    def run(self, context: StepContext[B, S]) -> None:
        outcome = self.outcome
        context.emit(StoryTold(outcome.text, self.passed))
        taken = {name.casefold() for name in outcome.takes}
        kept = (token for token in context.state.carried.tokens if token.name.casefold() not in taken)
        change_carried(context, tokens=tuple(kept))
        gain_tokens(context, tokens_given(outcome))
        if outcome.scout:
            context.emit(Scouted())
        if outcome.relic:
            context.emit(RelicFound(outcome.relic))
        context.enqueue(*[self.terms.step(what, size, self.hero, self.room) for what, size in _amounts(outcome)])
        context.enqueue(EndStory(self.terms, self.room, outcome))


@frozen
class EndStory(Step[B, S]):
    terms: StoryTerms[B, S]
    room: Room
    outcome: StoryOutcome

    def run(self, context: StepContext[B, S]) -> None:
        if not context.state.standing:
            return
        outcome = self.outcome
        conclusion = Conclusion(outcome.ending == "victory", outcome.text) if outcome.ending else None
        if outcome.fight:
            context.emit(CameToBlows(outcome.fight, conclusion))
            context.enqueue(self.terms.start_fight(as_fight(self.room, outcome.fight)))
        elif conclusion:
            context.emit(Concluded(conclusion))
        else:
            context.enqueue(self.terms.leave())
