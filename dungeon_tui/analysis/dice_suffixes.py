"""Reading the rerolls and counts that follow dice.

Avrae's < and > leave the number out, and Roll20's include it. A form that only Roll20 has is read in its way, and any
other in Avrae's. Either way a note says so.
"""

import re
from collections.abc import Callable
from typing import Literal

from attrs import define, field

from dungeon_tui.analysis.dice_faces import Reroll, Successes, Target
from dungeon_tui.rules.core.errors import RefusedError

_SIGN = "[<≤=≥>]"
_TARGET = rf"({_SIGN}?)([0-9]{{1,7}})(?![0-9])"
_INCLUSIVE: dict[str, Literal["=", "≤", "≥"]] = {"": "=", "=": "=", "<": "≤", "≤": "≤", ">": "≥", "≥": "≥"}


@define
class SuffixReader:
    take: Callable[[str], re.Match[str] | None]  # consumes a pattern, if the text that is left starts with it
    notes: list[str] = field(factory=list)

    def reroll(self, sides: int) -> Reroll | None:
        targets, once = [], set()
        while found := self.take(f"(ro|rr|r){_TARGET}"):
            word = found[1].lower()
            targets.append(self._target(found[2], found[3], as_roll20=word == "r"))
            once.add(word == "ro")
        if self.take(r"(ro|rr|r)(?![a-z])|r[or][hl][0-9]|ra[0-9<>]"):
            raise RefusedError("a reroll names its faces: ro1 rerolls a 1 once, and rr<=2 until it is above 2")
        if len(once) > 1:
            raise RefusedError("dice are rerolled once (ro) or as often as it takes (rr), but not both")
        if not targets:
            return None
        reroll = Reroll(tuple(dict.fromkeys(targets)), once.pop())
        reroll.check(sides)
        return reroll

    def successes(self, *, of_one_die: bool) -> Successes | None:
        """`cs>=7`, or `>7f1`. With no failures, `>7` is left to compare the total."""
        if self.take("(?=cf[0-9<≤=≥>])") or (of_one_die and self.take("(?=cs[0-9<>])")):
            raise RefusedError("in Roll20 that only colours a critical; leave it out, or count successes with cs>=7")
        if self.take(f"cs(?={_TARGET})"):
            return self.count(as_roll20=False)
        return self.count(as_roll20=True) if self.take(f" ?(?={_SIGN}[0-9]+f{_TARGET})") else None

    def count(self, *, as_roll20: bool) -> Successes | None:
        """A target, and any failures after it."""
        if not (found := self.take(_TARGET)):
            return None
        success = self._target(found[1], found[2], as_roll20=as_roll20)
        found = self.take(f"d?f{_TARGET}")
        successes = Successes(success, self._target(found[1], found[2], as_roll20=as_roll20) if found else None)
        successes.check()
        return successes

    def _target(self, sign: str, digits: str, *, as_roll20: bool) -> Target:
        number = int(digits)
        if sign in ("<", ">") and as_roll20:
            self.notes.append(f"{sign}{number} includes the {number}, as in Roll20")
        elif sign in ("<", ">"):
            self.notes.append(f"{sign}{number} leaves out the {number}, unlike {sign}={number}")
            number += 1 if sign == ">" else -1
        return Target(_INCLUSIVE[sign], number)
