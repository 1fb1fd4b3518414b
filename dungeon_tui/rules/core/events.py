"""Events say what happened and under which rule. The words for them live in the content."""

import re
from functools import cache
from typing import ClassVar

from attrs import field, frozen

from dungeon_tui.rules.core.dice import Faces


@cache
def kebab_case(class_name: str) -> str:
    """`MagicMissile` is known to content and saves as `magic-missile`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", class_name).lower()


@frozen
class Deed:
    """Something for the report to add up: `Deed("Bram", "hits")`."""

    hero: str
    what: str
    amount: int = 1


@frozen
class Event:
    """Its fields fill the `$blanks` of the prose filed under its `cue`."""

    rule: ClassVar[str] = ""  # the ids of the rulebook entries behind it, with spaces between

    @property
    def cue(self) -> str:
        return kebab_case(type(self).__name__)

    @property
    def rules(self) -> tuple[str, ...]:
        """The rulebook entries that explain it."""
        return tuple(self.rule.split())

    @property
    def source(self) -> str:
        """The id of the relic, or the like, whose doing it is."""
        return ""

    @property
    def deed(self) -> Deed | None:
        return None


@frozen
class Rolled(Event):
    """An event that shows its dice. Every roll must emit one."""

    faces: Faces = field(kw_only=True)

    @property
    def shown(self) -> tuple[str, ...]:
        return tuple(map(str, self.faces))

    @property
    def working(self) -> str:
        """The arithmetic that follows the faces: `+1 = 8 vs 7: hit`. By default it is only their total."""
        return f"= {sum(self.faces)}"
