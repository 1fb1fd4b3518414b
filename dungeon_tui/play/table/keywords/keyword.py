"""What a word that starts a line is made of."""

from collections.abc import Callable, Iterable, Mapping

from attrs import frozen

from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import matches, quoted
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.rules.core.table_rules import SheetField


@frozen
class Arguments:
    """What follows the keyword on a line."""

    text: str  # as it was typed
    words: tuple[str, ...] = ()  # the same in words, less any faces; free text is not split
    forced: bool = False
    drawing: bool = True  # Without it, a reply is only words and figures.
    works_on: bool = False  # Whether the front end will finish a reply's `forecast` itself.


@frozen
class Keyword:
    """One that can `read` makes an action, which can be undone. One that can `answer` leaves the game as it is.

    One that can do both answers when nothing follows it.
    """

    usage: str
    does: str
    read: Callable[[TableSnapshot, Arguments], Command] | None = None
    answer: Callable[[Table, Arguments], Reply] | None = None
    # Given the finished words that follow it and the one begun, this lists what that one could be.
    complete: Callable[[TableSnapshot, list[str], str], Iterable[str]] | None = None
    # How the text is understood, for the preview of a line that is answered.
    reading: Callable[[Table, str], str] | None = None
    # Whether it has any use at this table. If not, `help` leaves it out.
    applies: Callable[[TableSnapshot], bool] = lambda snapshot: True
    free_text: bool = False  # Quotes and colons are a part of what it reads, so it takes no faces.
    opens_a_file: bool = False  # The preview does not read such a line.

    @property
    def name(self) -> str:
        return self.usage.partition(" ")[0]


def names(snapshot: TableSnapshot) -> list[str]:
    return [quoted(name) for name in snapshot.everyone]


def complete_one_name(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    return [] if words else names(snapshot)


def complete_setting(fields: Mapping[str, SheetField], begun: str) -> list[str]:
    name, equals, _ = begun.partition("=")
    if not equals:
        return [f"{name}=" for name, field in fields.items() if field.kind != "read-only"]
    so_far = begun[: max(begun.rfind("="), begun.rfind(",")) + 1]
    return [so_far + value for found in matches(name.rstrip("+-"), fields) for value in _values(fields[found])]


def _values(field: SheetField) -> Iterable[str]:
    return ("true", "false") if field.kind == "flag" else field.choices
