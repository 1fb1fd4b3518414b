"""Dice notation as people type it. Whatever could mean two things is refused, and never guessed at."""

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

LONGEST = 200
MOST_DICE = 100
MOST_SIDES = 1_000
LARGEST_NUMBER = 1_000_000
DEEPEST = 10

_SIGNS = dict.fromkeys(DASHES, "-") | {"*": "×", "/": "÷", "<=": "≤", ">=": "≥", "==": "="}
_NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"
_DICE = rf"(?:([0-9]+) ?)?d({_NUMBER}|%|f(?![a-jl-z]))"
_COINS = r"(?:([0-9]+) ?)?coins?\b"
_KEEP = r"(kh|kl|dh|dl|k|d)([0-9]*)"
_LABEL = r"[^\W\d_]+(?:[- '’][^\W\d_]+)*"
_BRACKETED_LABEL = r"\[[^\[\]]*\]"
_UNIT = r"(?:[gscpexhm]p|ft|yd|mi|[ck]m|lb|kg|oz|hr)s?"
_MEASURE = re.compile(rf"\b(?:{_UNIT}|m|(?:gold|silver|copper|platinum) coins?)\b")
# Other rollers act on these words, so as a label without brackets they would give a different roll without a word said.
_LOADED = re.compile(
    r"(adv|disadv|re-?roll|explod|drop|keep|crit|halv|doubl|tripl|success|penetrat|compound|repeat|averag|maximi)\w*"
    r"|(?!to$|of$|at$|on$|my$|hp$|ac$)[a-z]{1,2}|dis|half|twice|thrice|times|plus|minus|less|mod|modifier|bonus|max|min"
    r"|best|worst|high(est|er)?|low(est|er)?|each|ace|aces|wild|open|boon|bane|edge|avg|over|under|above|below|versus"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|coins?|dice|die"
)


@frozen
class Notation:
    expression: Expression
    labels: tuple[str, ...]

    @property
    def is_comparison(self) -> bool:
        return isinstance(self.expression, Operation) and self.expression.sign in COMPARISONS

    @property
    def read_as(self) -> str:
        notes = [*dict.fromkeys(self.expression.notes()), *(f'labelled "{label}"' for label in self.labels)]
        return f"{self.expression} ({'; '.join(notes)})" if notes else str(self.expression)

    def roll(self, throw: DieRoller) -> str:
        value, shown = self.expression.roll(throw)
        return f"{shown}: {'yes' if value else 'no'}" if self.is_comparison else f"{shown} = {value}"

    def odds(self) -> dict[int, Fraction]:
        die = self.expression.odds()
        odds = {value: Fraction(ways, die.denominator()) for value, ways in die.items()}
        return {0: Fraction(0), 1: Fraction(0)} | odds if self.is_comparison else odds


def parse(typed: str) -> Notation:
    if len(typed) > LONGEST:
        raise RefusedError(f"dice notation has at most {LONGEST} characters")
    text, comment = cut_outside_labels(printable(typed), " #")
    text = re.sub(r"(?i)^[/!]?r(oll)? ", "", text)
    signs = "|".join(map(re.escape, _SIGNS))
    parser = _Parser(re.sub(f"({_BRACKETED_LABEL})|{signs}", lambda found: found[1] or _SIGNS[found[0]], text))
    expression = parser.whole()
    return Notation(expression, tuple(filter(None, (*parser.labels, comment.strip()))))


def cut_outside_labels(text: str, mark: str) -> tuple[str, str]:
    """What comes before and after the first `mark` that is not inside square brackets."""
    for found in re.finditer(f"{_BRACKETED_LABEL}|({re.escape(mark)})", text):
        if found[1]:
            return text[: found.start()], text[found.end() :]
    return text, ""


class _Parser:
    def __init__(self, text: str) -> None:
        self._rest = text
        self._dice = 0
        self.labels: list[str] = []

    def whole(self) -> Expression:
        expression = self._sum(0)
        if sign := self._take(f" ?([{COMPARISONS}])"):
            expression = Operation(expression, sign[1], self._sum(0))
        if label := self._take(rf" ({_LABEL})\.?$") or self._take(rf"({_UNIT})\.?$"):
            self._bare_label(label[1])
        if self._rest:
            raise self._unreadable(expression)
        return expression

    def _unreadable(self, after: Expression) -> RefusedError:
        return RefusedError(f"cannot read {self._rest.strip()[:40]!r} after {after}")

    def _take(self, pattern: str) -> re.Match[str] | None:
        found = re.match(pattern, self._rest, re.IGNORECASE)
        if found:
            self._rest = self._rest[found.end() :]
        return found

    def _sum(self, depth: int) -> Expression:
        lead = self._take(" ?([+-])")
        total = self._product(depth)
        if lead and lead[1] == "-":
            total = Operation(Constant(0), "-", total)
        while sign := self._take(" ?([+-])"):
            total = Operation(total, sign[1], self._product(depth))
        return total

    def _product(self, depth: int) -> Expression:
        product = self._term(depth)
        while sign := self._take(r"( ?)([×÷]|x(?= ?[0-9(]))"):
            spaced = sign[1] and self._rest.startswith(" ")
            factor = self._term(depth)
            if sign[2] == "÷" and not (isinstance(factor, Constant) and factor.value):
                raise RefusedError("only a plain number above 0 can divide")
            if sign[2] in "xX":
                # 6x4d6 is six rolls to some, and 3d6x6 or 3d6 x6 explodes on a 6 for others.
                faces = product.sides if isinstance(product, DicePool) and not spaced else 0
                if not isinstance(factor, Constant) or factor.value <= faces:
                    raise RefusedError("x means different things to different people here; write * to multiply")
            product = Operation(product, "÷" if sign[2] == "÷" else "×", factor)
        return product

    def _term(self, depth: int) -> Expression:
        self._take(" ")
        term: Expression
        if coins := self._take(_COINS):
            term = DicePool(count=self._count(coins[1]), sides=2, kind="coin")
        elif dice := self._take(_DICE):
            term = self._handful(self._count(dice[1]), dice[2].lower())
        elif number := self._take(_NUMBER if not self._rest.startswith("-") else f"-{_NUMBER}(?! ?[0-9dc])"):
            term = Constant(_within(number[0], LARGEST_NUMBER, "a number"))
        elif self._take(r"\("):
            if depth == DEEPEST:
                raise RefusedError(f"brackets nest at most {DEEPEST} deep")
            term = Bracketed(inner := self._sum(depth + 1))
            if not self._take(r" ?\)"):
                raise self._unreadable(inner) if ")" in self._rest else RefusedError("a bracket is not closed")
        else:
            found = f"{self._rest[:40]!r} is not" if self._rest else "it ends before"
            raise RefusedError(f"{found} a number or dice, such as 2d6+1")
        while label := self._take(f" ?({_BRACKETED_LABEL})"):
            self.labels.append(label[1][1:-1].strip())
        return term

    def _count(self, digits: str | None) -> int:
        count = int(digits or 1)
        self._dice += count
        if self._dice > MOST_DICE:
            raise RefusedError(f"a roll has at most {MOST_DICE} dice")
        return count

    def _handful(self, count: int, size: str) -> DicePool:
        sides = {"%": 100, "f": 3}.get(size) or _within(size, MOST_SIDES, "a die's number of sides")
        kind: Kind = "fate" if size == "f" else "digits" if size in ("66", "666") else "plain"
        if not sides:
            raise RefusedError("a die needs at least one side")
        if size in ("44", "88"):
            raise RefusedError(f"d{size} can be one die or two; for two, write d{size[0]}*10+d{size[0]}")
        keep = None
        if rule := self._take(_KEEP):
            word, some = rule[1].lower(), int(rule[2] or 1)
            kept = some if word.startswith("k") else count - some
            if not 0 < kept <= count or (word == "d" and not rule[2]):
                raise RefusedError(f"{count} dice cannot be kept or dropped by {rule[0][:20]}")
            keep = -kept if word in ("kl", "dh") else kept
        explodes = bool(self._take("!"))
        if explodes and (sides == 1 or kind != "plain" or keep):
            raise RefusedError("only plain dice of two or more sides can explode")
        if explodes and self._rest[:1] and self._rest[0] in COMPARISONS:
            raise RefusedError(f"!{self._rest[0]} can set where dice explode; to compare their total, add a space")
        return DicePool(count=count, sides=sides, kind=kind, keep=keep, explodes=explodes)

    def _bare_label(self, label: str) -> None:
        words = _MEASURE.sub("", label.lower()).replace("-", " ").split()
        if loaded := next(filter(_LOADED.fullmatch, words), None):
            raise RefusedError(f"{loaded!r} looks like part of the roll; write it as notation (2d20kh1), or after a #")
        self.labels.append(label)


def _within(digits: str, limit: int, what: str) -> int:
    number = int(digits.replace(",", ""))
    if abs(number) > limit:
        raise RefusedError(f"{what} is at most {limit:,}")
    return number
