"""The shipped books, prose, rulebooks and tips, as classes. Each is read once, when first needed."""

from functools import cache
from hashlib import sha256

from attrs import field, frozen

from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped.parts import load_part, read_part

SHARED = "dungeon"


@frozen(kw_only=True)
class Wording:
    """The log's words for an event. With nothing to say, it leaves no entry.

    `why` and the table give what it `says`, with dice and sums. A crawl's log gives that with the dice alone, unless
    one of the keys after `tone` is set.
    """

    says: str = ""
    tone: Tone = Tone.PLAIN
    starts: str = ""  # It begins an action's line: `$who hits $whom`.
    adds: str | None = None  # It adds a result to that line: `$left left`. If this is empty, it adds only its dice.
    aside: str = ""  # It explains whatever comes next, and follows that in brackets: `$name`.
    about: str = ""  # The field that names whom it befalls. The line names them, unless it has just done so.
    counts: str = ""  # The field whose number goes before what it adds.
    gathers: bool = False  # Lines in a row that start alike become one, with their dice and counts together.
    tallies: bool = False  # What it adds ends in a running total, so a line keeps only the latest of each.
    flavour: tuple[str, ...] = ()  # One of these follows the result. They are for kills and falls.
    once: str = ""  # The field whose sentences are each shown only the first time in a crawl.
    hidden: bool = False  # It is bookkeeping, and only `why` shows it.
    sums: bool = False  # It is shown in full, with its sums.


@frozen(kw_only=True)
class Rule:
    id: str
    title: str
    written: str = ""
    ruling: str = ""
    addition: str = ""
    switches: dict[str, str] = field(factory=dict)

    @property
    def parts(self) -> list[tuple[str, str]]:
        """Its paragraphs, each with the kind of statement that it is."""
        parts = [("Written", self.written), ("Ruling", self.ruling), ("Addition", self.addition)]
        parts += [("House rule", f"`{switch}`: {text}") for switch, text in self.switches.items()]
        return [(kind, text) for kind, text in parts if text]


@frozen(kw_only=True)
class TraitWords:
    """What to say of a foe when one of its values is set. Values are named from `foe` or `book`, as in `foe.undead`."""

    when: str
    equals: str = ""  # Without this, any value but zero, false or nothing will do.
    says: str = ""
    explained_in: str = ""  # The value names entries in this table of the book, and they have their own words.


@frozen(kw_only=True)
class FoeWords:
    """How a rulebook describes the foes of a book."""

    numbers: str = ""
    traits: tuple[TraitWords, ...] = ()
    written: dict[str, str] = field(factory=dict)  # These foes come from the source, each under the rule given.


@frozen(kw_only=True)
class Rulebook:
    title: str
    intro: str
    source: str = ""
    primer: tuple[str, ...] = ()  # the game in a few short points, for the builder and the help
    entries: tuple[Rule, ...]
    foes: FoeWords = field(factory=FoeWords)


@frozen
class Tips:
    """Keyed by a prose cue, by something on the screen, and by an option's name."""

    events: dict[str, str] = field(factory=dict)
    screen: dict[str, str] = field(factory=dict)
    options: dict[str, str] = field(factory=dict)


@cache
def atlas() -> Atlas:
    return load_part(SHARED, "atlas", Atlas)


def book(ruleset_info: RulesetInfo, difficulty: Difficulty = "normal") -> BookLike:
    """The same object however it is asked for, as the rules cache by its identity."""
    return _book(ruleset_info, difficulty)


@cache
def _book(ruleset_info: RulesetInfo, difficulty: Difficulty) -> BookLike:
    changes = read_part(ruleset_info.id, f"difficulty/{difficulty}")
    return load_part(ruleset_info.id, "book", ruleset_info.ruleset().book_type, changes)


@cache
def prose(ruleset_info: RulesetInfo) -> dict[str, Wording]:
    return load_part(SHARED, "prose", dict[str, Wording]) | load_part(ruleset_info.id, "prose", dict[str, Wording])


@cache
def rulebook(owner: str) -> Rulebook:
    return load_part(owner, "rulebook", Rulebook)


@cache
def tips(owner: str) -> Tips:
    return load_part(owner, "tips", Tips)


def edition(of_atlas: Atlas, of_book: BookLike, *more: object) -> str:
    """A short name for the content that gives a seed its meaning. Copies with the same edition play a seed alike."""
    return sha256(repr((of_atlas, of_book, *more)).encode()).hexdigest()[:6]
