"""Real dice and coins, as a person types them: `5 4 7`, `hht`, or a total such as `=9`."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from attrs import define, field, frozen

from dungeon_tui.play.common.narration import face_text
from dungeon_tui.rules.core.dice import Dice, Faces
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.rules.core.wording import counted, upper_first

_FACE = r"=\s*-?[0-9]{1,5}(?![0-9])|[0-9]{1,5}(?![0-9])|heads?|tails?|[ht]"
_COINS = "th"  # A coin is a die of two sides, and tails is its 1.
_ZEROS = {10: "0", 100: "00"}  # Real dice of these sizes mark their highest face with zeros.

T = TypeVar("T")


def are_faces(text: str) -> bool:
    return bool(text.strip()) and not re.sub(f"{_FACE}|[\\s,]", "", text.lower())


@frozen
class TypedThrow:
    faces: Faces
    as_total: bool = False  # If only a total was typed, the faces are just one way to make it.


@define
class FaceQueue:
    """The faces on a line, handed out as the rules ask for them."""

    coins: bool
    left: list[str] = field(factory=list)
    pairs: bool = True  # Whether two faces may be the tens and the units of one d100.

    @classmethod
    def parse(cls, text: str, *, coins: bool) -> "FaceQueue":
        if text.strip() and not are_faces(text):
            example = "h or t for each coin" if coins else "a number for each die, or =9 for a total"
            raise RefusedError(f"cannot read {text.strip()[:40]!r} as faces; type {example}")
        return cls(coins, re.findall(_FACE, text.lower()))

    def fill(self, dice: Dice, held: Faces) -> TypedThrow:
        """Add to the faces already `held`, as far as the line goes."""
        while self.left and len(held) < dice.count:
            if self.left[0].startswith("=") and not self.coins:
                return TypedThrow(_faces_for_total(dice, int(self.left.pop(0)[1:]), held), as_total=True)
            held += (self.take(dice.sides, coin=self.coins, wanted=dice.count - len(held)),)
        return TypedThrow(held)

    def take(self, sides: int, *, coin: bool, wanted: int = 1) -> int:
        """The next face, of `wanted` still to come. A d100 takes two only if the line has faces to spare."""
        if self.pairs and sides == 100 and len(self.left) > wanted and (face := _percentile(*self.left[:2])):
            del self.left[:2]
            return face
        return _face_of(self.left.pop(0), sides, coin=coin)

    def must_be_empty(self) -> None:
        if self.left:
            raise RefusedError(f"faces left over: {' '.join(self.left)[:40]}")


def spend_faces(text: str, spend: Callable[[FaceQueue], T], *, coins: bool) -> T:
    """Give `spend` the faces of a line that may cover several rolls.

    One face for each die is tried first, so `40 7` is 47 on d% but stays 40 and 7 on d% + d8. As `spend` may be
    called twice, it must change nothing but the queue.
    """
    faces = FaceQueue.parse(text, coins=coins).left
    with suppress(RefusedError):
        return spend(FaceQueue(coins, list(faces), pairs=False))
    return spend(FaceQueue(coins, list(faces)))


def _percentile(first: str, second: str) -> int | None:
    """What two ten-sided dice make: `40 7`, `7 40` and `4 7` are all 47, and `00 0` is 100."""
    tens, units = (second, first) if len(second) > len(first) else (first, second)
    if not re.fullmatch("[0-9]0? [0-9]", f"{tens} {units}"):
        return None
    return int(tens[0] + units) or 100


def _face_of(typed: str, sides: int, *, coin: bool) -> int:
    if typed == _ZEROS.get(sides):
        return sides
    if coin and typed[0] in _COINS:
        return _COINS.index(typed[0]) + 1
    if coin or not typed.isdigit() or not 1 <= int(typed) <= sides:
        raise RefusedError(f"a {'coin' if coin else f'd{sides}'} cannot show {typed}")
    return int(typed)


def _faces_for_total(dice: Dice, total: int, held: Faces) -> Faces:
    if not dice.count <= total <= dice.count * dice.sides:
        raise RefusedError(f"{Dice(dice.count, dice.sides)} cannot total {total}")
    if held:
        raise RefusedError("give a roll as faces or as a total, but not as both")
    return dice.making(total)


def is_whole_face(key: str, roll: Roll, *, coins: bool) -> bool:
    """Whether one key settles a die. On a d12, a 1 might be the start of 12."""
    if coins:
        return key in tuple(_COINS)
    if key == _ZEROS.get(roll.dice.sides):
        return True
    return key in tuple("123456789") and int(key) <= roll.dice.sides < 10 * int(key)


def starts_a_face(key: str, roll: Roll) -> bool:
    """Whether more digits may follow. Percentile dice are the only ones whose faces begin with 0."""
    if key == "0":
        return roll.dice.sides == 100
    return key.isdigit() and 10 * int(key) <= roll.dice.sides


def roll_prompt(roll: Roll, held: Faces, *, coins: bool) -> str:
    """`Bram's attack: 2d6 [5], die 2 of 2`"""
    count = roll.dice.count
    dice = counted(count, "coin") if coins else str(Dice(count, roll.dice.sides))
    prompt = f"{upper_first(roll.purpose)}: {dice}"
    if not held:
        return prompt
    so_far = "".join(face_text(_COINS[face - 1].upper() if coins else str(face)) for face in held)
    return f"{prompt} {so_far}, {'coin' if coins else 'die'} {len(held) + 1} of {count}"
