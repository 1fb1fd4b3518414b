"""The grammar of one roll, from text whose operators have their standard signs."""

import re

from attrs import evolve

from dungeon_tui.analysis.dice_expression import COMPARISONS, Bracketed, Constant, CountedGroup, Expression, Operation
from dungeon_tui.analysis.dice_faces import Successes
from dungeon_tui.analysis.dice_pool import DicePool, Kind
from dungeon_tui.analysis.dice_suffixes import SuffixReader
from dungeon_tui.rules.core.errors import RefusedError

MOST_DICE = 100
MOST_SIDES = 1_000
LARGEST_NUMBER = 1_000_000
DEEPEST_BRACKETS = 10

_NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"  # with or without commas between thousands
_NEGATIVE_NUMBER = rf"-{_NUMBER}(?! ?[0-9dc])"  # but not a count of dice or coins
DICE = rf"(?:([0-9]+) ?)?d({_NUMBER}|%|f(?![a-jl-z]))"  # The only letter that may follow dF is the k of keep.
COINS = r"(?:([0-9]+) ?)?coins?\b"
_KEEP = r"(kh|kl|dh|dl|k|d)([0-9]*)"  # keep or drop, the highest or lowest
_LABEL = r"[^\W\d_]+(?:[- '’][^\W\d_]+)*"  # words made only of letters
BRACKETED_LABEL = r"\[[^\[\]]*\]"
_UNIT = r"(?:[gscpexhm]p|ft|yd|mi|[ck]m|lb|kg|oz|hr)s?"
_MEASURE = re.compile(rf"\b(?:{_UNIT}|m|(?:gold|silver|copper|platinum) coins?)\b")
# Other dice rollers act on words like these. Taking one as a mere label would silently give the wrong roll.
_ROLL_WORD = re.compile(
    r"(adv|disadv|re-?roll|explod|drop|keep|crit|halv|doubl|tripl|success|penetrat|compound|repeat|averag|maximi)\w*"
    r"|(?!to$|of$|at$|on$|my$|hp$|ac$)[a-z]{1,2}|dis|half|twice|thrice|times|plus|minus|less|mod|modifier|bonus|max|min"
    r"|best|worst|high(est|er)?|low(est|er)?|each|ace|aces|wild|open|boon|bane|edge|avg|over|under|above|below|versus"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|coins?|dice|die"
)


class Parser:
    """A recursive descent parser. A sum is made of products, and a product of terms. `depth` counts open brackets."""

    def __init__(self, text: str) -> None:
        self._rest = text
        self.dice = 0
        self.labels: list[str] = []
        self.suffixes = SuffixReader(self._take)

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
        while found := self._take(r"( ?)([×÷]|x(?= ?(?:[0-9(]|d[0-9])))"):
            space_before, sign = found.groups()
            spaced = bool(space_before) and self._rest.startswith(" ")
            factor = self._term(depth)
            if sign == "÷" and not (isinstance(factor, Constant) and factor.value):
                raise RefusedError("only a plain number above 0 can divide")
            if sign in ("x", "X") and not _x_clearly_multiplies(product, factor, spaced=spaced):
                raise RefusedError("x could mean several things here; write * to multiply, or 6#4d6 to repeat")
            product = Operation(product, "÷" if sign == "÷" else "×", factor)
        return product

    def _term(self, depth: int) -> Expression:
        self._take(" ")
        term: Expression
        if coins := self._take(COINS):
            term = DicePool(count=self._count_dice(coins[1]), sides=2, kind="coin")
        elif dice := self._take(DICE):
            term = self._dice_pool(self._count_dice(dice[1]), dice[2].lower())
        elif number := self._take(_NUMBER) or self._take(_NEGATIVE_NUMBER):
            term = Constant(_number_within(number[0], LARGEST_NUMBER, "a number"))
        elif self._take(r"\("):
            term = self._rest_of_brackets(depth)
        elif self._take(r"\{"):
            term = self._rest_of_group(depth)
        elif self._rest:
            raise RefusedError(f"{self._rest[:40]!r} is not a number or dice, such as 2d6+1")
        else:
            raise RefusedError("it ends before a number or dice, such as 2d6+1")
        while label := self._take(f" ?({BRACKETED_LABEL})"):
            self.labels.append(label[1][1:-1].strip())
        return term

    def _rest_of_brackets(self, depth: int) -> Bracketed:
        inner = self._sum(_deeper(depth))
        if self._take(r" ?\)"):
            return Bracketed(inner)
        if ")" in self._rest:
            raise self._unreadable(inner)
        raise RefusedError("a bracket is not closed")

    def _rest_of_group(self, depth: int) -> Expression:
        """Roll20's braces. They count the totals of several rolls, or the dice of a single one."""
        parts = [self._sum(_deeper(depth))]
        while self._take(" ?,"):
            parts.append(self._sum(_deeper(depth)))
        if not self._take(r" ?\}"):
            raise self._unreadable(parts[-1]) if "}" in self._rest else RefusedError("a brace is not closed")
        successes = self._take(f" ?(?=[{COMPARISONS}])") and self.suffixes.count(as_roll20=True)
        if not successes:
            raise RefusedError("braces count successes, as in {5d10}>7 or {d20+5, d20+2}>15")
        return CountedGroup(tuple(parts), successes) if parts[1:] else self._each_die_counted(parts[0], successes)

    def _each_die_counted(self, roll: Expression, successes: Successes) -> DicePool:
        """In `{3d20+5}>21`, the 5 goes on each die, which is the same as taking it off the target."""
        if isinstance(roll, Operation) and roll.sign in "+-" and isinstance(roll.right, Constant):
            bonus = roll.right.value if roll.sign == "+" else -roll.right.value
            self.suffixes.notes.append(f"the {bonus:+} goes on each die")
            return self._each_die_counted(roll.left, successes.lowered(bonus))
        if not isinstance(roll, DicePool) or roll.successes:
            raise RefusedError("one roll in braces is dice of one kind and any bonus, as in {3d20+5}>21")
        return _counted(roll, successes)

    def _count_dice(self, digits: str | None) -> int:
        count = int(digits or 1)
        self.dice += count
        if self.dice > MOST_DICE:
            raise RefusedError(f"a roll has at most {MOST_DICE} dice")
        return count

    def _dice_pool(self, count: int, size: str) -> DicePool:
        """`size` is what followed the d."""
        sides, kind = _read_die(size)
        reroll = self.suffixes.reroll(sides) if kind == "plain" else None
        keep = self._keep(count)
        explodes = bool(self._take("!"))
        late_reroll = self._take(f"r[or]?[0-9{COMPARISONS}]")
        if late_reroll and kind != "plain":
            raise RefusedError("only plain dice can be rerolled")
        if explodes and (reroll or late_reroll):
            raise RefusedError("rollers differ on dice that both explode and are rerolled; choose one")
        if late_reroll:
            raise RefusedError("rollers differ on a reroll after keeping; put it first, as in 4d6ro1kh3")
        if explodes and (sides == 1 or kind != "plain" or keep):
            raise RefusedError("only plain dice of two or more sides can explode")
        if explodes and self._rest.startswith(tuple(COMPARISONS)):
            raise RefusedError(f"!{self._rest[0]} can set where dice explode; to compare their total, add a space")
        pool = DicePool(count=count, sides=sides, kind=kind, keep=keep, explodes=explodes, reroll=reroll)
        successes = self.suffixes.successes(of_one_die=(abs(keep) or count) == 1)
        return _counted(pool, successes) if successes else pool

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


def _deeper(depth: int) -> int:
    if depth == DEEPEST_BRACKETS:
        raise RefusedError(f"brackets nest at most {DEEPEST_BRACKETS} deep")
    return depth + 1


def _counted(pool: DicePool, successes: Successes) -> DicePool:
    if pool.kind != "plain":
        raise RefusedError("only plain dice can be counted as successes")
    for target in filter(None, (successes.success, successes.failure)):
        target.faces(pool.sides)
    return evolve(pool, successes=successes)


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
