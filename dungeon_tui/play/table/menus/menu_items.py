"""What the card menus are made of."""

from collections.abc import Iterable

from attrs import evolve, frozen


@frozen
class CardMenuItem:
    """An entry in a menu. It enters its `line`, or opens the list of `more` if it has no line.

    One with a `prompt` leaves its line to be finished by hand. One with both a line and `more` has at most one
    legal target, and keeps the whole list for a game master who overrules.
    """

    key: str
    label: str
    line: str = ""
    more: tuple["CardMenuItem", ...] = ()
    barred: str = ""
    prompt: str = ""
    leaves: bool = False  # It goes to the title screen, for which the language has no line.

    @property
    def can_be_overruled(self) -> bool:
        return bool(self.barred and self.line) or any(item.can_be_overruled for item in self.more)

    def overruled(self) -> "CardMenuItem":
        """The same entry with nothing barred."""
        if self.more:
            more = tuple(item.overruled() for item in self.more)
            return evolve(self, line="", barred="", more=more)
        return evolve(self, line=f"!{self.line}", barred="") if self.can_be_overruled else self


def numbered(unkeyed: Iterable[CardMenuItem]) -> tuple[CardMenuItem, ...]:
    digits = iter("1234567890")
    return tuple(item if item.key else evolve(item, key=next(digits, "")) for item in unkeyed)
