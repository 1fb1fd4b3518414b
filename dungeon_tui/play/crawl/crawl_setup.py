"""What a crawl sets out with: its company, its trial and any relics, read from what a player or a script typed."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from attrs import AttrsInstance

from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.house_rules import relics_are_on
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.protocols import BookLike, Named
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.packs.content_set import ContentSet


class Setup(NamedTuple):
    """The ids are the book's. With no `company`, the usual one goes."""

    company: str = ""
    trial: int = 0
    relics: tuple[str, ...] = ()


USUAL = Setup()


def read_setup(
    ruleset_info: RulesetInfo,
    book: BookLike,
    house: AttrsInstance,
    *,
    company: str | None = None,
    trial: int = 0,
    relics: Iterable[str] = (),
) -> Setup:
    """A company or a relic may be given by its id or by its name."""
    company_id = "" if company is None else _read_id(f"{ruleset_info.id} company", company, book.companies)
    relic_ids = tuple(dict.fromkeys(_read_id(f"{ruleset_info.id} relic", typed, book.relics) for typed in relics))
    if relic_ids and not relics_are_on(house):
        raise RefusedError("a party cannot start with a relic under the house rule relics=off")
    if trial and not book.trials:
        raise RefusedError(f"{ruleset_info.title} has no trials")
    if not 0 <= trial <= len(book.trials):
        raise RefusedError(f"{ruleset_info.title} has trials 1 to {len(book.trials)}, and no trial {trial}")
    return Setup(company_id, trial, relic_ids)


def rulesets_having(
    among: Sequence[RulesetInfo], content_set: ContentSet, *, company: str | None, relics: Iterable[str]
) -> list[RulesetInfo]:
    """Those that have this company and all of these relics, for when no ruleset was named. None at all is refused."""
    wanted = [("relic", typed) for typed in relics]
    if company is not None:
        wanted.append(("company", company))
    found = list(among)
    for kind, typed in wanted:
        books = {info: content_set.book(info) for info in among}
        tables = {info: book.relics if kind == "relic" else book.companies for info, book in books.items()}
        owners = [info for info in among if _find_id(typed, tables[info])]
        if not owners:
            raise _unknown(kind, typed, *tables.values())
        if not set(owners) & set(found):
            raise RefusedError(
                f"the {kind} {printable(typed)!r} belongs to {owners[0].id}, and the rest to {found[0].id}"
            )
        found = [info for info in found if info in owners]
    return found


def _read_id(kind: str, typed: str, table: Mapping[str, Named]) -> str:
    if found := _find_id(typed, table):
        return found
    raise _unknown(kind, typed, table)


def _find_id(typed: str, table: Mapping[str, Named]) -> str:
    """An exact id wins, then an id that is spelt otherwise, and then a name."""
    if typed in table:
        return typed
    by_name = {_letters(entry.name): entry_id for entry_id, entry in table.items()}
    by_id = {_letters(entry_id): entry_id for entry_id in table}
    return (by_name | by_id).get(_letters(typed), "")


def _letters(name: str) -> str:
    """A name without its case, its spaces, its punctuation or a leading `the`."""
    return "".join(filter(str.isalnum, printable(name).casefold().replace("-", " ").removeprefix("the ")))


def _unknown(kind: str, typed: str, *tables: Mapping[str, Named]) -> RefusedError:
    ids = [entry_id for table in tables for entry_id in table]
    names = [
        entry.name for table in tables for entry in table.values() if _letters(entry.name) not in map(_letters, ids)
    ]
    return unknown_name(kind, printable(typed), [*ids, *names])
