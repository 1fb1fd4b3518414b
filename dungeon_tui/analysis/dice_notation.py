"""Parsing dice notation as people type it. Whatever could mean two things is refused, and never guessed at."""

import re
from fractions import Fraction

from attrs import frozen

from dungeon_tui.analysis.dice_expression import (
    COMPARISONS,
    Bracketed,
    Constant,
    DicePool,
    DieRoller,
    Expression,
    Kind,
    Operation,
)
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import DASHES, printable

MOST_CHARACTERS = 200
MOST_DICE = 100
MOST_SIDES = 1_000
LARGEST_NUMBER = 1_000_000
DEEPEST_BRACKETS = 10

# Other ways to type an operator, and the sign that the parser knows it by.
_SIGNS = dict.fromkeys(DASHES, "-") | {"*": "×", "/": "÷", "<=": "≤", ">=": "≥", "==": "="}
_NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"  # with or without commas between thousands
_NEGATIVE_NUMBER = rf"-{_NUMBER}(?! ?[0-9dc])"  # but not a count of dice or coins
_DICE = rf"(?:([0-9]+) ?)?d({_NUMBER}|%|f(?![a-jl-z]))"  # The only letter that may follow dF is the k of keep.
_COINS = r"(?:([0-9]+) ?)?coins?\b"
_KEEP = r"(kh|kl|dh|dl|k|d)([0-9]*)"  # keep or drop, the highest or lowest
_LABEL = r"[^\W\d_]+(?:[- '’][^\W\d_]+)*"  # words made only of letters
_BRACKETED_LABEL = r"\[[^\[\]]*\]"
_UNIT = r"(?:[gscpexhm]p|ft|yd|mi|[ck]m|lb|kg|oz|hr)s?"
_MEASURE = re.compile(rf"\b(?:{_UNIT}|m|(?:gold|silver|copper|platinum) coins?)\b")
# Other dice rollers act on words like these. Taking one as a mere label would silently give the wrong roll.
_ROLL_WORD = re.compile(
    r"(adv|disadv|re-?roll|explod|drop|keep|crit|halv|doubl|tripl|success|penetrat|compound|repeat|averag|maximi)\w*"
    r"|(?!to$|of$|at$|on$|my$|hp$|ac$)[a-z]{1,2}|dis|half|twice|thrice|times|plus|minus|less|mod|modifier|bonus|max|min"
    r"|best|worst|high(est|er)?|low(est|er)?|each|ace|aces|wild|open|boon|bane|edge|avg|over|under|above|below|versus"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|coins?|dice|die"
)


@frozen
class Notation:
    """A roll that was typed, with any labels that name it, as in `d20+4 Perception`."""

    expression: Expression
    labels: tuple[str, ...]

    @property
    def is_comparison(self) -> bool:
        return isinstance(self.expression, Operation) and self.expression.sign in COMPARISONS

    @property
    def read_as(self) -> str:
        """The roll in a standard spelling, so that the user can see how it was understood."""
        notes = [*dict.fromkeys(self.expression.notes()), *(f'labelled "{label}"' for label in self.labels)]
        return f"{self.expression} ({'; '.join(notes)})" if notes else str(self.expression)

    def roll(self, throw: DieRoller) -> str:
        value, shown = self.expression.roll(throw)
        if self.is_comparison:
            return f"{shown}: yes" if value else f"{shown}: no"
        return f"{shown} = {value}"

    def odds(self) -> dict[int, Fraction]:
        """The chance of each result. A comparison always has both 0 for no and 1 for yes."""
        die = self.expression.odds()
        odds = {value: Fraction(ways, die.denominator()) for value, ways in die.items()}
        if self.is_comparison:
            return {0: Fraction(0), 1: Fraction(0)} | odds
        return odds


def parse(typed: str) -> Notation:
    if len(typed) > MOST_CHARACTERS:
        raise RefusedError(f"dice notation has at most {MOST_CHARACTERS} characters")
    text, comment = cut_outside_labels(printable(typed), " #")
    text = re.sub(r"(?i)^[/!]?r(oll)? ", "", text)  # A chat bot's command, such as /roll, may come first.
    parser = _Parser(_with_standard_signs(text))
    expression = parser.parse()
    labels = [*parser.labels, comment.strip()]
    return Notation(expression, tuple(label for label in labels if label))


def _with_standard_signs(text: str) -> str:
    """Respell the operators, but leave whatever is inside square brackets as it was typed."""
    signs = "|".join(map(re.escape, _SIGNS))
    return re.sub(f"{_BRACKETED_LABEL}|{signs}", lambda found: _SIGNS.get(found[0], found[0]), text)


def cut_outside_labels(text: str, mark: str) -> tuple[str, str]:
    """What comes before and after the first `mark` that is not inside square brackets."""
    for found in re.finditer(f"{_BRACKETED_LABEL}|({re.escape(mark)})", text):
        if found[1]:
            return text[: found.start()], text[found.end() :]
    return text, ""


class _Parser:
    """A recursive descent parser. A sum is made of products, and a product of terms. `depth` counts open brackets."""

    def __init__(self, text: str) -> None:
        self._rest = text
        self._dice_so_far = 0
        self.labels: list[str] = []

    def parse(self) -> Expression:
        expression = self._sum(0)
        if sign := self._take(f" ?([{COMPARISONS}])"):
            expression = Operation(expression, sign[1], self._sum(0))
        if label := self._take(rf" ({_LABEL})\.?$") or self._take(rf"({_UNIT})\.?$"):
            self._add_bare_label(label[1])
        if self._rest:
            raise self._unreadable(expression)
        return expression

    def _unreadable(self, after: Expression) -> RefusedError:
        return RefusedError(f"cannot read {self._rest.strip()[:40]!r} after {after}")

    def _take(self, pattern: str) -> re.Match[str] | None:
        """Consume the pattern if the text that is left starts with it."""
        found = re.match(pattern, self._rest, re.IGNORECASE)
        if found:
            self._rest = self._rest[found.end() :]
        return found

    def _sum(self, depth: int) -> Expression:
        leading_sign = self._take(" ?([+-])")
        total = self._product(depth)
        if leading_sign and leading_sign[1] == "-":
            total = Operation(Constant(0), "-", total)
        while sign := self._take(" ?([+-])"):
            total = Operation(total, sign[1], self._product(depth))
        return total

    def _product(self, depth: int) -> Expression:
        product = self._term(depth)
        while found := self._take(r"( ?)([×÷]|x(?= ?[0-9(]))"):
            space_before, sign = found.groups()
            spaced = bool(space_before) and self._rest.startswith(" ")
            factor = self._term(depth)
            if sign == "÷" and not (isinstance(factor, Constant) and factor.value):
                raise RefusedError("only a plain number above 0 can divide")
            if sign in ("x", "X") and not _x_clearly_multiplies(product, factor, spaced=spaced):
                raise RefusedError("x means different things to different people here; write * to multiply")
            product = Operation(product, "÷" if sign == "÷" else "×", factor)
        return product

    def _term(self, depth: int) -> Expression:
        self._take(" ")
        term: Expression
        if coins := self._take(_COINS):
            term = DicePool(count=self._count_dice(coins[1]), sides=2, kind="coin")
        elif dice := self._take(_DICE):
            term = self._dice_pool(self._count_dice(dice[1]), dice[2].lower())
        elif number := self._take(_NUMBER) or self._take(_NEGATIVE_NUMBER):
            term = Constant(_number_within(number[0], LARGEST_NUMBER, "a number"))
        elif self._take(r"\("):
            term = self._rest_of_brackets(depth)
        elif self._rest:
            raise RefusedError(f"{self._rest[:40]!r} is not a number or dice, such as 2d6+1")
        else:
            raise RefusedError("it ends before a number or dice, such as 2d6+1")
        while label := self._take(f" ?({_BRACKETED_LABEL})"):
            self.labels.append(label[1][1:-1].strip())
        return term

    def _rest_of_brackets(self, depth: int) -> Bracketed:
        if depth == DEEPEST_BRACKETS:
            raise RefusedError(f"brackets nest at most {DEEPEST_BRACKETS} deep")
        inner = self._sum(depth + 1)
        if self._take(r" ?\)"):
            return Bracketed(inner)
        if ")" in self._rest:
            raise self._unreadable(inner)
        raise RefusedError("a bracket is not closed")

    def _count_dice(self, digits: str | None) -> int:
        count = int(digits or 1)
        self._dice_so_far += count
        if self._dice_so_far > MOST_DICE:
            raise RefusedError(f"a roll has at most {MOST_DICE} dice")
        return count

    def _dice_pool(self, count: int, size: str) -> DicePool:
        """`size` is what followed the d."""
        sides, kind = _read_die(size)
        keep = self._keep(count)
        explodes = bool(self._take("!"))
        if explodes and (sides == 1 or kind != "plain" or keep):
            raise RefusedError("only plain dice of two or more sides can explode")
        if explodes and self._rest.startswith(tuple(COMPARISONS)):
            raise RefusedError(f"!{self._rest[0]} can set where dice explode; to compare their total, add a space")
        return DicePool(count=count, sides=sides, kind=kind, keep=keep, explodes=explodes)

    def _keep(self, count: int) -> int:
        """Read a suffix such as kh3 or dl1, if there is one, as the value of `DicePool.keep`."""
        suffix = self._take(_KEEP)
        if not suffix:
            return 0
        word, digits = suffix[1].lower(), suffix[2]
        number = int(digits or 1)
        kept = number if word.startswith("k") else count - number
        if not 0 < kept <= count or (word == "d" and not digits):
            raise RefusedError(f"{count} dice cannot be kept or dropped by {suffix[0][:20]}")
        return -kept if word in ("kl", "dh") else kept

    def _add_bare_label(self, label: str) -> None:
        """Add a label that has no square brackets, unless a word of it may have been meant to change the roll."""
        for word in _MEASURE.sub("", label.lower()).replace("-", " ").split():
            if _ROLL_WORD.fullmatch(word):
                raise RefusedError(
                    f"{word!r} looks like part of the roll; write it as notation (2d20kh1), or after a #"
                )
        self.labels.append(label)


def _read_die(size: str) -> tuple[int, Kind]:
    if size == "%":
        return 100, "plain"
    if size == "f":
        return 3, "fate"
    if size in ("66", "666"):
        return int(size), "digits"
    if size in ("44", "88"):
        raise RefusedError(f"d{size} can be one die or two; for two, write d{size[0]}*10+d{size[0]}")
    sides = _number_within(size, MOST_SIDES, "a die's number of sides")
    if not sides:
        raise RefusedError("a die needs at least one side")
    return sides, "plain"


def _x_clearly_multiplies(left: Expression, right: Expression, *, spaced: bool) -> bool:
    """To some people 6x4d6 means six rolls, and to others 3d6x6 or 3d6 x6 means that a 6 explodes."""
    if not isinstance(right, Constant):
        return False
    if isinstance(left, DicePool) and not spaced:
        return right.value > left.sides
    return right.value > 0


def _number_within(digits: str, limit: int, what: str) -> int:
    number = int(digits.replace(",", ""))
    if abs(number) > limit:
        raise RefusedError(f"{what} is at most {limit:,}")
    return number
