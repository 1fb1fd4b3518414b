"""A foe as an entry of the rulebook. Its numbers come from the book in play, and its wording from `rulebook.toml`."""

from collections.abc import Iterator
from operator import attrgetter
from types import SimpleNamespace

from dungeon_tui.rules.core.protocols import BookLike, Described
from dungeon_tui.rules.core.wording import upper_first
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.shipped.content import FoeWords, Rule

HEADING = "Foe"


def entry(ruleset_info: RulesetInfo, book: BookLike, key: str) -> Rule:
    words = content.rulebook(ruleset_info.id).foes
    foe = book.foes[key]
    description = _description(words, book, key)
    # A foe from the source is no longer as written once a difficulty or a pack has changed it.
    if key in words.written and description == _description(words, content.book(ruleset_info), key):
        return Rule(id=HEADING, title=foe.name, written=f"{description} See {words.written[key]}.")
    return Rule(id=HEADING, title=foe.name, addition=f"{description} {foe.text}".strip())


def description(ruleset_info: RulesetInfo, book: BookLike, key: str) -> str:
    """Its numbers and traits, without its flavour."""
    return _description(content.rulebook(ruleset_info.id).foes, book, key)


def _description(words: FoeWords, book: BookLike, key: str) -> str:
    foe = book.foes[key]
    return " ".join([words.numbers.format(foe=foe), *_traits(words, book, foe)])


def _traits(words: FoeWords, book: BookLike, foe: Described) -> Iterator[str]:
    """A trait's `when` is a path such as `foe.armour`, and its sentence is given if the value there is set."""
    for trait in words.traits:
        value = attrgetter(trait.when)(SimpleNamespace(foe=foe, book=book))
        if not value or (trait.equals and value != trait.equals):
            continue
        if not trait.explained_in:
            yield trait.says.format(foe=foe, book=book)
            continue
        keys = [value] if isinstance(value, str) else value
        for key in keys:
            explained = getattr(book, trait.explained_in)[key]
            yield f"{upper_first(explained.name)}: {explained.text}"
