"""How long a condition lasts, read from the ways that people say it."""

import re
from typing import Literal

from attrs import frozen

from dungeon_tui.rules.core.names import DASHES

_NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_NUMBER = f"(?:[1-9][0-9]{{0,2}}|{'|'.join(_NUMBER_WORDS)})"
_ROUND = "(?:round|turn|rnd|rd)"
_SPAN = f"(?:{_ROUND}|(?P<fight>fight|combat|battle|encounter)|(?P<room>room|scene))"
_WHOSE = r"(?:(?:the|this|his|her|its|their|my|your|our) )?(?:\S+['’]s )?(?:current )?"
_UNTIL = "(?:untill?|['’]?till?|up to)"
_EDGE = "(?:the )?(?:(?P<end>end of|after)|start of|beginning of) "
_FOR = "(?:for|lasts(?: for)?|lasting(?: for)?)"

# Each of these says a duration wherever it stands.
_PHRASES = (
    rf"{_UNTIL} (?:{_EDGE})?{_ROUND} (?P<numbered>{_NUMBER})(?P<over> ends| is over)?",
    rf"{_UNTIL} (?:{_EDGE})?{_WHOSE}(?P<next>next )?{_SPAN}(?:(?P<over>(?:['’]s)? ends?| is over)| starts| begins)?",
    rf"{_UNTIL} (?:we|they|he|she|it|the party) leaves? (?:the |this )?(?P<room>room)",
    rf"{_FOR} (?:(?:the )?next |another )?(?P<count>{_NUMBER}|a couple(?: of)?) ?(?:more |full )?{_ROUND}s?",
    rf"{_FOR} (?:the (?:rest|remainder|duration) of )?(?:an? |one |another |{_WHOSE})(?:next |whole |full )?{_SPAN}",
)
# These say one only at the end of the text, and not after a word that gives them another sense: `dies in 2 rounds`.
_BARE_PHRASES = (
    rf"(?P<count>{_NUMBER}) ?(?:more )?{_ROUND}s?(?: left)?",
    rf"(?:this|(?:the )?(?:rest|end) of(?: the| this)?) {_SPAN}(?: only)?",
)
_OTHER_SENSE = (
    r"\bfor\b|\+$|\b(?:in|within|after|at|by|of|or|to|than|per|every|each|next)$"
    r"|\b(?:loses?|skips?|takes?|gains?|needs?|miss|misses)$"
)
_PUNCTUATION = f" ,;:([{DASHES}"

# An ability or a spell often tells how long its own effect lasts, so only these few words put an end to one.
_STRICT = r" (?:until (?:the |next |the next )?(?:round|(?P<fight>fight)|(?P<room>room))(?: ends)?"
_STRICT += r"|for (?P<count>[1-9][0-9]?) rounds?)$"


@frozen
class Duration:
    """It is false if nothing but `clear` ends it."""

    rounds: int = 0
    until: Literal["", "fight", "room"] = ""

    def __bool__(self) -> bool:
        return bool(self.rounds or self.until)


def read_condition(text: str, present_round: int) -> tuple[str, Duration]:
    """The text less a duration at its end, and the duration. One in the middle counts too, and stays in the text."""
    for phrase in (*_PHRASES, *_BARE_PHRASES):
        found = re.search(rf"(?<=[ ,;:(\[]){phrase}(?P<closer>[)\]]?)[.!,;:]*$", text, re.IGNORECASE)
        if not found:
            continue
        before, duration = text[: found.start()].rstrip(_PUNCTUATION), _duration(found, present_round)
        if phrase in _BARE_PHRASES and re.search(_OTHER_SENSE, before, re.IGNORECASE):
            continue
        if before and duration:
            still_open = before.count("(") + before.count("[") > before.count(")") + before.count("]")
            return (before + found["closer"] if still_open else before), duration
    for phrase in _PHRASES:
        if found := re.search(rf"\b{phrase}\b(?! ?[0-9])", text, re.IGNORECASE):
            return text, _duration(found, present_round)
    return text, Duration()


def read_ability(text: str) -> tuple[str, Duration]:
    found = re.search(_STRICT, text, re.IGNORECASE)
    return (text[: found.start()], _duration(found, 0)) if found else (text, Duration())


def mentions_a_duration(text: str) -> bool:
    return bool(re.search(rf"\b({_UNTIL}|for\b.*\b({_ROUND}|fight|room|minute|hour|day)s?)\b", text, re.IGNORECASE))


def _duration(found: re.Match[str], present_round: int) -> Duration:
    groups = found.groupdict()
    if groups.get("fight") or groups.get("room"):
        return Duration(until="fight" if groups.get("fight") else "room")
    to_its_end = groups.get("end") or groups.get("over")
    if groups.get("numbered"):
        last = _number(groups["numbered"]) if to_its_end else _number(groups["numbered"]) - 1
        return Duration(rounds=max(last - max(present_round, 1) + 1, 0))
    if groups.get("count"):
        return Duration(rounds=_number(groups["count"]))
    return Duration(rounds=2 if groups.get("next") and to_its_end else 1)


def _number(groups: str) -> int:
    word = groups.casefold()
    if word in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(word) + 1
    return int(word) if word.isdigit() else 2  # The only other words that the patterns allow are "a couple".
