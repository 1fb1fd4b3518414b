"""Parsing dice notation as people type it. Whatever could mean two things is refused, and never guessed at."""

import re
from fractions import Fraction

from attrs import frozen

from dungeon_tui.analysis.dice_expression import COMPARISONS, DieRoller, Expression, Operation
from dungeon_tui.analysis.dice_parser import BRACKETED_LABEL, COINS, DICE, Parser
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import DASHES, printable

MOST_CHARACTERS = 200
MOST_REPEATS = 100
MOST_REPEATED_DICE = 1_000

# Other ways to type an operator, and the sign that the parser knows it by.
_SIGNS = dict.fromkeys(DASHES, "-") | {"*": "×", "/": "÷", "<=": "≤", ">=": "≥", "==": "="}
# Avrae's `!rr 6 4d6`, and `6#4d6` or `6x4d6`. Before a plain number, as in `6x4`, an x multiplies.
_REPEATS = re.compile(rf"[/!]?(?:rr|multiroll) ([0-9]+) |([0-9]+)# ?|([0-9]+)x ?(?={DICE}|{COINS}|\{{)", re.IGNORECASE)


@frozen
class Notation:
    """A roll that was typed, with any labels that name it, as in `d20+4 Perception`."""

    expression: Expression
    labels: tuple[str, ...]
    repeats: int = 1  # `roll` and `odds` are for one of them.
    settled: tuple[str, ...] = ()  # how anything was read that rollers read differently

    @property
    def is_comparison(self) -> bool:
        return isinstance(self.expression, Operation) and self.expression.sign in COMPARISONS

    @property
    def read_as(self) -> str:
        """The roll in a standard spelling, so that the user can see how it was understood."""
        notes = [*dict.fromkeys([*self.expression.notes(), *self.settled])]
        notes += (f'labelled "{label}"' for label in self.labels)
        roll = f"each of {self.repeats} separate rolls of {self.expression}" if self.repeats > 1 else self.expression
        return f"{roll} ({'; '.join(notes)})" if notes else str(roll)

    def roll(self, throw: DieRoller) -> str:
        return self._result_and_working(throw)[1]

    def rolls(self, throw: DieRoller) -> list[tuple[str, str]]:
        """For each repeat, its result alone, and in full as `roll` gives it."""
        return [self._result_and_working(throw) for _ in range(self.repeats)]

    def _result_and_working(self, throw: DieRoller) -> tuple[str, str]:
        value, shown = self.expression.roll(throw)
        if self.is_comparison:
            answer = "yes" if value else "no"
            return answer, f"{shown}: {answer}"
        return str(value), f"{shown} = {value}"

    def odds(self) -> dict[int, Fraction]:
        """The chance of each result. A comparison always has both 0 for no and 1 for yes."""
        die = self.expression.odds()
        odds = {value: Fraction(ways, die.denominator()) for value, ways in die.items()}
        if self.is_comparison:
            return {0: Fraction(0), 1: Fraction(0)} | odds
        return odds


def parse(typed: str, *, may_repeat: bool = False) -> Notation:
    """Repeats are refused, unless the caller has a use for several results."""
    if len(typed) > MOST_CHARACTERS:
        raise RefusedError(f"dice notation has at most {MOST_CHARACTERS} characters")
    text, comment = cut_outside_labels(printable(typed), " #")
    text = re.sub(r"(?i)^[/!]?r(oll)? ", "", text)  # A chat bot's command, such as /roll, may come first.
    repeats = 1
    if found := _REPEATS.match(text):
        repeats, text = int(found[1] or found[2] or found[3]), text[found.end() :]
        if not may_repeat:
            raise RefusedError("one roll is needed here, and not several; write * to multiply")
    elif re.match(r"(?i)[/!]?(rrr?|multiroll|iterroll)\b", text):
        raise RefusedError("to repeat a roll, write rr 6 4d6kh3, or with a target rr 6 d20+5>=15")
    parser = Parser(_with_standard_signs(text))
    expression = parser.parse()
    if not 0 < repeats <= MOST_REPEATS or repeats * parser.dice > MOST_REPEATED_DICE:
        raise RefusedError(f"a roll is made 1 to {MOST_REPEATS} times, with at most {MOST_REPEATED_DICE:,} dice in all")
    labels = [*parser.labels, comment.strip()]
    return Notation(expression, tuple(label for label in labels if label), repeats, tuple(parser.suffixes.notes))


def _with_standard_signs(text: str) -> str:
    """Respell the operators, but leave whatever is inside square brackets as it was typed."""
    signs = "|".join(map(re.escape, _SIGNS))
    return re.sub(f"{BRACKETED_LABEL}|{signs}", lambda found: _SIGNS.get(found[0], found[0]), text)


def cut_outside_labels(text: str, mark: str) -> tuple[str, str]:
    """What comes before and after the first `mark` that is not inside square brackets."""
    for found in re.finditer(f"{BRACKETED_LABEL}|({re.escape(mark)})", text):
        if found[1]:
            return text[: found.start()], text[found.end() :]
    return text, ""
