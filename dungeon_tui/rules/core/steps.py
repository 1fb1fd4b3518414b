"""Steps, actions and questions. The rules ask for dice and decisions, and never roll or decide.

An action in progress is a queue of small frozen steps, so play can stop at any die or offer and go on from there.
`B` is a ruleset's book and `S` its state.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, Generic, Self

from attrs import evolve, field, fields, frozen

from dungeon_tui.rules.core.dice import Dice, Faces, RollReading
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.events import Event, kebab_case
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.protocols import B, S
from dungeon_tui.rules.core.views import Caption

NOT_IN_KEY = {"in_key": False}  # the metadata of an action's field that does not tell it from other options


@frozen
class Roll:
    """Dice that the rules are waiting for."""

    dice: Dice
    purpose: str
    reading: RollReading = field(factory=RollReading)


@frozen
class ChoiceOption:
    action: "Action[Any, Any]"
    barred: str = ""  # why it cannot be taken, if it cannot


@frozen
class Choice:
    """A decision that the rules are waiting for. Objections are worked out on demand, as a bot needs few of them."""

    prompt: str
    _actions: tuple["Action[Any, Any]", ...]
    _book: Any = field(eq=False, repr=False)
    _state: Any = field(repr=False)

    @classmethod
    def among(cls, prompt: str, actions: Iterable["Action[B, S]"], book: B, state: S) -> Self:
        return cls(prompt, tuple(actions), book, state)

    @property
    def actions(self) -> tuple["Action[Any, Any]", ...]:
        """A subclass with a long list may put off making it until now."""
        return self._actions

    @cached_property
    def options(self) -> tuple[ChoiceOption, ...]:
        return tuple(ChoiceOption(action, action.objection(self._book, self._state)) for action in self.actions)

    @property
    def legal(self) -> list["Action[Any, Any]"]:
        return self.first_legal(len(self.actions))

    def first_legal(self, most: int) -> list["Action[Any, Any]"]:
        book, state = self._book, self._state
        return list(islice((action for action in self.actions if not action.objection(book, state)), most))

    @property
    def default(self) -> "Action[Any, Any]":
        """The plain move, which is not always the best one."""
        plain = (action for action in self.actions if action.plain and not action.objection(self._book, self._state))
        return next(plain, None) or self.first_legal(1)[0]

    @property
    def first_page(self) -> str:
        """The page that its menu opens on if the plain move is on every page, or nothing for the first hero's."""
        return ""

    def foregone(self, anywhere: Container["Action[Any, Any]"]) -> "Action[Any, Any] | None":
        """D8: a room's one sensible answer, if it has only one. `anywhere` is what can also be done at its doors."""
        return None


@frozen
class Ending:
    won: bool
    cause: str = ""
    text: str = ""  # what an adventure says of it


@frozen
class Step(Generic[B, S]):
    """A piece of a rule that needs no dice and no decision."""

    waits: ClassVar[bool] = False  # whether play stops here for an answer

    def run(self, context: "StepContext[B, S]") -> None:
        raise NotImplementedError

    @property
    def work(self) -> int:
        """Roughly how many rolls it leads to. The odds follow the longest branches first, so that equal ones merge."""
        return 1

    @property
    def touches_only(self) -> str:
        """The id of the one card that this step affects, if it affects only one. Other cards' odds skip the step."""
        return ""


class RollStep(Step[B, S]):
    """A step that waits for dice."""

    waits = True

    def roll(self, book: B, state: S) -> Roll:
        raise NotImplementedError

    def resolve(self, context: "StepContext[B, S]", faces: Faces, value: int) -> None:
        """Go on from `value`, the roll's reading. The faces are for the log alone."""
        raise NotImplementedError


class Offer(Step[B, S]):
    """A decision in the middle of an action. It is declined unasked if nothing else is legal."""

    waits = True

    def choice(self, book: B, state: S) -> Choice:
        raise NotImplementedError

    def declined(self, book: B, state: S) -> "Action[B, S]":
        """The answer that turns it down, as the odds and a table's `pass` do. Enter may have a safer one."""
        return self.choice(book, state).default


class Action(Step[B, S]):
    """A step that a player chooses. What forbids it is kept apart from what it does."""

    plain: ClassVar[bool] = False  # whether it is an ordinary move, such as attacking, that Enter alone may take

    def objections(self, book: B, state: S) -> Iterator[str]:
        """Each reason that it cannot be taken. A game master can overrule them, so `run` must be safe without."""
        return iter(())

    def objection(self, book: B, state: S) -> str:
        return next(self.objections(book, state), "")

    def could_be_unbarred(self, book: B, state: S) -> bool:
        """Whether something else that the party can do in this room would lift its objections."""
        return False

    def caption(self, book: B, state: S) -> Caption:
        """How the menu shows it."""
        return Caption(label=self.verb.replace("-", " ").capitalize())

    @property
    def verb(self) -> str:
        return kebab_case(type(self).__name__)

    @property
    def counted_as(self) -> str:
        """Its name in a simulation's count of the options that were used."""
        return self.verb

    @property
    def key(self) -> str:
        """Tells it from the other options of its Choice, in a form that a save can hold.

        It is the class's name and then its fields. Saves and scripts hold it, so never rename or reorder those.
        """
        parts = (getattr(self, one.name) for one in fields(type(self)) if one.metadata != NOT_IN_KEY)
        return " ".join([self.verb, *(str(part) for part in parts if isinstance(part, int | str))])


@frozen
class TextAction(Action[B, S]):
    """An action that needs a line of text, such as a name. It is offered holding the present text, which is
    no part of its key."""

    text: str = field(kw_only=True, metadata=NOT_IN_KEY)

    def with_text(self, text: str) -> Self:
        return evolve(self, text=text)


Answer = Faces | Action[Any, Any]
Thrower = Callable[[Dice], Faces]


# The same question is needed three times running: to stop at it, to show it, and to take its answer.
@cache_last_call
def _cached_roll(step: RollStep[Any, Any], book: Any, state: Any) -> Roll:
    return step.roll(book, state)


@cache_last_call
def _cached_choice(step: Offer[Any, Any], book: Any, state: Any) -> Choice:
    return step.choice(book, state)


def question_of(step: Step[B, S], book: B, state: S) -> Roll | Choice:
    """What the step at the head of a stopped queue waits for."""
    if isinstance(step, RollStep):
        return _cached_roll(step, book, state)
    assert isinstance(step, Offer)
    return _cached_choice(step, book, state)


class StepContext(Generic[B, S]):
    """What steps work on while one answer is handled. They replace `state`, `emit` events and `enqueue` more steps.

    With a `throw`, it takes its dice from that instead of stopping for them.
    """

    __slots__ = ("_queued", "book", "events", "state", "steps", "throw")

    def __init__(self, book: B, state: S, steps: tuple[Step[B, S], ...] = (), throw: Thrower | None = None) -> None:
        self.book = book
        self.state = state
        self.steps = steps
        self.throw = throw
        self.events: list[Event] = []
        self._queued: tuple[Step[B, S], ...] = ()

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def enqueue(self, *steps: Step[B, S]) -> None:
        """Queue steps to follow the running one, ahead of whatever was already waiting."""
        self._queued += steps

    def asking(self) -> Roll | Choice | None:
        """What the action in progress waits for, or None between actions."""
        return question_of(self.steps[0], self.book, self.state) if self.steps else None

    def answer(self, answer: Answer) -> None:
        """Take an action or a throw, and run on until the rules need something more."""
        step = self.steps[0] if self.steps else None
        if isinstance(step, RollStep):
            roll = _cached_roll(step, self.book, self.state)
            if isinstance(answer, Action) or not roll.dice.can_show(answer):
                raise RefusedError(f"{roll.purpose} needs the faces of {roll.dice}")
            self.steps = self.steps[1:]
            step.resolve(self, answer, roll.reading.read(roll.dice, answer))
            self.run_steps()
        elif not isinstance(answer, Action):
            raise RefusedError("no dice are called for")
        elif objection := answer.objection(self.book, self.state):
            raise RefusedError(objection)
        else:
            self.steps = self.steps[1:]
            self.run_steps(answer)

    def run_steps(self, *steps: Step[B, S]) -> None:
        """Run `steps` and the queue behind them, as far as the first real question."""
        queue = self._queued + steps + self.steps
        self._queued = ()
        while queue:
            step = queue[0]
            if not step.waits:
                step.run(self)
            elif isinstance(step, RollStep):
                roll = step.roll(self.book, self.state) if self.throw else _cached_roll(step, self.book, self.state)
                faces: Faces = ()
                if roll.dice.count:
                    if not self.throw:
                        break
                    faces = self.throw(roll.dice)
                step.resolve(self, faces, roll.reading.read(roll.dice, faces))
            else:
                assert isinstance(step, Offer)
                legal = _cached_choice(step, self.book, self.state).first_legal(2)
                if len(legal) > 1:
                    break
                self.enqueue(*legal)
            queue = self._queued + queue[1:]
            self._queued = ()
        self.steps = queue
