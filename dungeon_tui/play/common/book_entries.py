"""A book's relics, statuses, trials and the like, as entries of the rulebook. All of them are additions."""

from collections.abc import Iterable

from dungeon_tui.rules.core.base_book import Relic, Status
from dungeon_tui.rules.core.protocols import BookLike, Described
from dungeon_tui.rules.core.wording import joined, upper_first
from dungeon_tui.storage.shipped.content import Rule

_LASTS = {"round": "It ends with the round.", "room": "It ends as the party leaves the room.", "crawl": ""}


def sections(book: BookLike) -> dict[str, list[Rule]]:
    """By heading. A kind that the book has none of is left out."""
    by_heading = {
        "Relics": [relic_entry(relic) for relic in book.relics.values()],
        "The vigil": _entries("Vigil", [book.vigil] if book.vigil else []),
        "Statuses": [_status_entry(status) for status in book.statuses.values()],
        "What a story can do to the boss": _entries("Boss change", book.boss_changes.values()),
        "Companies": _entries("Company", book.companies.values()),
        "Trials": [
            Rule(id="Trial", title=f"{number}: {trial.name}", addition=trial.text)
            for number, trial in enumerate(book.trials.values(), start=1)
        ],
        "House rules": _entries("Pack rule", book.house_rules.values()),
    }
    return {heading: found for heading, found in by_heading.items() if found}


def entries(book: BookLike) -> list[Rule]:
    return [entry for section in sections(book).values() for entry in section]


def relic_entry(relic: Relic) -> Rule:
    return Rule(id="Relic", title=relic.name, addition=relic.text_with_price)


def _status_entry(status: Status) -> Rule:
    stacks = f"It stacks up to {status.stacks} times." if status.stacks > 1 else ""
    text = joined(" ", status.text, stacks, _LASTS[status.lasts])
    return Rule(id="Status", title=upper_first(status.name), addition=text)


def _entries(kind: str, things: Iterable[Described]) -> list[Rule]:
    return [Rule(id=kind, title=upper_first(thing.name), addition=thing.text) for thing in things]
