"""The keys of a crawl's options. An option is given its key when it is first listed, and keeps it from then on."""

import re
from collections.abc import Container, Iterable, Sequence
from itertools import count, takewhile
from string import ascii_lowercase

DIGITS = "1234567890"
# The other letters are the screen's own, or are shortcuts that a ruleset's options are likely to ask for later.
SPARE_LETTERS = "acdegjmnvxy"

# Each of these names a group of options that must all have different keys.
FIGHT = "fight"
CARRIED = "carried"  # These are what the party can do anywhere outside a fight, beside each room's own options.
_TYPED = "typed"
_ROOM = "room: "


def room_group(room: int, prompt: str) -> str:
    """The group of a room's own options, such as its doors or its wares. Only the latest such group is kept."""
    return f"{_ROOM}{room} {prompt}"


class OptionKeys:
    """The keys given so far, by group and then by label. They are saved with the crawl."""

    def __init__(self, saved: dict[str, dict[str, str]]) -> None:
        self._given = _copied(saved)

    def to_save(self) -> dict[str, dict[str, str]]:
        return _copied(self._given)

    def note(self, group: str, label: str, key: str) -> None:
        """An option has asked for this key, so no other will be given it, even while that option is away."""
        self._group(group)[label] = key

    def key(self, group: str, label: str, asked_for: Container[str], reserved: Container[str]) -> str:
        """A single key, which is none of those that other options have `asked_for`. It is empty if none is left."""
        given = self._group(group)
        key = given.get(label, "")
        if key and key not in asked_for and key not in reserved:
            return key
        # Where a ruleset hands out digits itself, more of them may be asked for later.
        digits = "" if group == CARRIED else takewhile(lambda digit: digit == "1" or digit not in asked_for, DIGITS)
        letters = [letter for letter in label.lower() + SPARE_LETTERS if letter in SPARE_LETTERS]
        taken = set(given.values())
        free = (key for key in (*digits, *letters) if key not in taken and key not in asked_for and key not in reserved)
        given[label] = next(free, "")
        return given[label]

    def typed_key(self, label: str, beside: Sequence[str], commands: Container[str]) -> str:
        """For line mode, whose numbers go by position: two letters or more, such as `mm` for Magic Missile.

        Initials that another label `beside` it shares would be easy to mistake, so its last word is used instead.
        """
        given = self._group(_TYPED)
        name = _name(label)
        if name not in given:
            initials = _initials(name)
            shared = any(_initials(other) == initials for other in map(_name, beside) if other != name)
            taken = set(given.values())
            keys = _typed_keys(name, "" if shared else initials)
            given[name] = next(key for key in keys if len(key) > 1 and key not in taken and key not in commands)
        return given[name]

    def _group(self, group: str) -> dict[str, str]:
        if group.startswith(_ROOM) and group not in self._given:
            self._given = {name: keys for name, keys in self._given.items() if not name.startswith(_ROOM)}
        return self._given.setdefault(group, {})


def _copied(given: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    return {group: dict(keys) for group, keys in given.items()}


def _name(label: str) -> str:
    """The label without a number at its end, so that `Loose 4` and `Loose 6` are one option."""
    return re.sub(r" \d+$", "", label)


def _words(name: str) -> list[str]:
    return re.findall("[a-z]+", name.lower().replace("'", "")) or ["option"]


def _initials(name: str) -> str:
    words = [word for word in _words(name) if word not in ("a", "an", "of", "the")] or _words(name)
    return words[0][:2] if len(words) == 1 else "".join(word[0] for word in words[:3])


def _typed_keys(name: str, initials: str) -> Iterable[str]:
    """The keys to try, best first. They never run out."""
    words = _words(name)
    yield from (initials, words[-1], "".join(words))
    for length in count(1):
        yield from ("".join(words) + letter * length for letter in ascii_lowercase)
