"""Which faces of a die are rolled again, and which count as successes or failures."""

from typing import Literal

from attrs import frozen

from dungeon_tui.rules.core.errors import RefusedError

# To reroll until a face stands, one face in this many must stand.
RAREST_STANDING = 20
MOST_REROLLS = 1_000  # of one die; fair dice never come near it


@frozen
class Target:
    """A number, alone or with all those above or below it."""

    sign: Literal["=", "≤", "≥"]
    number: int

    def __str__(self) -> str:
        return str(self.number) if self.sign == "=" else f"{self.sign}{self.number}"

    def __contains__(self, value: int) -> bool:
        if self.sign == "=":
            return value == self.number
        return value <= self.number if self.sign == "≤" else value >= self.number

    @property
    def words(self) -> str:
        return str(self.number) + {"=": "", "≤": " or less", "≥": " or more"}[self.sign]

    def faces(self, sides: int) -> set[int]:
        found = {face for face in range(1, sides + 1) if face in self}
        if not found:
            raise RefusedError(f"a d{sides} never shows {self.words}; <= and >= include the number")
        return found


@frozen
class Reroll:
    targets: tuple[Target, ...]
    once: bool

    def __str__(self) -> str:
        return "".join(f"{'ro' if self.once else 'rr'}{target}" for target in self.targets)

    def __contains__(self, face: int) -> bool:
        return any(face in target for target in self.targets)

    @property
    def note(self) -> str:
        faces = " and ".join(target.words for target in self.targets)
        return f"rerolling {faces} {'once' if self.once else 'as often as it takes'}"

    def check(self, sides: int) -> None:
        standing = sides - len(set[int]().union(*(target.faces(sides) for target in self.targets)))
        if not self.once and not standing:
            raise RefusedError(f"d{sides}{self} rerolls every face, and would never end")
        if not self.once and standing * RAREST_STANDING < sides:
            raise RefusedError(f"a reroll that goes on must let at least one face in {RAREST_STANDING} stand")


@frozen
class Successes:
    """Each success counts 1, and each failure takes 1 away."""

    success: Target
    failure: Target | None = None

    def __str__(self) -> str:
        success = f"={self.success}" if self.success.sign == "=" else str(self.success)
        return f"{success}f{self.failure}" if self.failure else success

    def note(self, counted: str) -> str:
        note = f"counting {counted} of {self.success.words}"
        return f"{note}, less one for each {self.failure.words}" if self.failure else note

    def score(self, value: int) -> int:
        return (value in self.success) - bool(self.failure and value in self.failure)

    def mark(self, value: int) -> str:
        """What follows a face or a total when it is shown."""
        return {1: " hit", 0: "", -1: " fail"}[self.score(value)]

    def lowered(self, by: int) -> "Successes":
        failure = self.failure and Target(self.failure.sign, self.failure.number - by)
        return Successes(Target(self.success.sign, self.success.number - by), failure)

    def check(self) -> None:
        if self.failure and (self.failure.number in self.success or self.success.number in self.failure):
            raise RefusedError(f"successes of {self.success.words} and failures of {self.failure.words} overlap")
