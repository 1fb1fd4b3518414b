"""Real dice and coins, as a person types them: `5 4 7`, `hht`, or a total such as `=9`."""

import re

from attrs import define, field

from dungeon_tui.play.narration import shown
from dungeon_tui.rules.core.dice import Dice, Faces
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.steps import Roll

_FACE = r"=\s*-?[0-9]{1,5}(?![0-9])|[0-9]{1,5}(?![0-9])|heads?|tails?|[ht]"
_COINS = "th"  # a coin is a die of two sides, tails first


def are_faces(text: str) -> bool:
    return bool(text.strip()) and not re.sub(f"{_FACE}|[\\s,]", "", text.lower())


@frozen
class Thrown:
    faces: Faces
    as_total: bool = False  # if so, the faces are only one way to make it


@define
class Hand:
    """The faces on a line, handed out as the rules ask for them."""

    coins: bool
    left: list[str] = field(factory=list)

    @classmethod
    def of(cls, text: str, *, coins: bool) -> "Hand":
        if text.strip() and not are_faces(text):
            example = "h or t for each coin" if coins else "a number for each die, or =9 for a total"
            raise RefusedError(f"cannot read {text.strip()[:40]!r} as faces; type {example}")
        return cls(coins, re.findall(_FACE, text.lower()))

    def fill(self, dice: Dice, held: Faces) -> Thrown:
        """Add to the faces already `held`, as far as the line goes."""
        while self.left and len(held) < dice.count:
            typed = self.left.pop(0)
            if typed.startswith("=") and not self.coins:
                return Thrown(_making(dice, int(typed[1:]), held), as_total=True)
            held += (face_of(typed, dice.sides, coin=self.coins),)
        return Thrown(held)

    def must_be_empty(self) -> None:
        if self.left:
            raise RefusedError(f"faces left over: {' '.join(self.left)[:40]}")


def face_of(typed: str, sides: int, *, coin: bool) -> int:
    if coin and typed[0] in _COINS:
        return _COINS.index(typed[0]) + 1
    if coin or not typed.isdigit() or not 1 <= int(typed) <= sides:
        raise RefusedError(f"a {'coin' if coin else f'd{sides}'} cannot show {typed}")
    return int(typed)


def _making(dice: Dice, total: int, held: Faces) -> Faces:
    if not dice.count <= total <= dice.count * dice.sides:
        raise RefusedError(f"{Dice(dice.count, dice.sides)} cannot total {total}")
    if held:
        raise RefusedError("give a roll as faces or as a total, but not as both")
    return dice.making(total)


def is_whole_face(key: str, roll: Roll, *, coins: bool) -> bool:
    """Whether one key settles a die. On a d12, a 1 might be the start of 12."""
    if coins:
        return key in tuple(_COINS)
    return key in tuple("123456789") and int(key) <= roll.dice.sides < 10 * int(key)


def asking_for(roll: Roll, held: Faces, *, coins: bool) -> str:
    """`Bram's attack: 2d6 [5], die 2 of 2`"""
    count = roll.dice.count
    what = f"{count} coin{'s' * (count != 1)}" if coins else str(Dice(count, roll.dice.sides))
    so_far = "".join(shown(_COINS[face - 1].upper() if coins else str(face)) for face in held)
    place = f" {so_far}, {'coin' if coins else 'die'} {len(held) + 1} of {count}" if held else ""
    return f"{roll.purpose[:1].upper()}{roll.purpose[1:]}: {what}{place}"
