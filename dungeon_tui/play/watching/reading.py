"""Reading a table's save again and again. Only the parts that have changed are parsed."""

import re
from pathlib import Path
from typing import Any

import tomli
from attrs import evolve

from dungeon_tui.play.players.view import Line, PlayersView
from dungeon_tui.play.table.opening import table_from_document
from dungeon_tui.play.table.public.log import Rule, log_rules, public_lines
from dungeon_tui.play.table.public.making import view_with_log
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.files.serialization import structure
from dungeon_tui.storage.user import crawl_format, table_format
from dungeon_tui.storage.user.table_format import LogRecord


def _cut_out(data: bytes, name: str) -> tuple[bytes, list[bytes]]:
    """The file less its array of tables called `name`, and each item's body. A save's strings hold no line ends."""
    before, *items = data.split(f"\n[[{name}]]\n".encode())
    if items and (after := re.search(rf"^\[(?!\[?{name}\.)".encode(), items[-1], re.MULTILINE)):
        before += b"\n" + items[-1][after.start() :]
        items[-1] = items[-1][: after.start()].removesuffix(b"\n")
    return before, items


class SaveReader:
    seed = ""

    def __init__(self) -> None:
        self._unchanging: tuple[bytes, crawl_format.SaveDocument] | None = None
        self._lines: dict[bytes, tuple[Line, ...]] = {}  # by the TOML of their record

    def view(self, path: Path, data: bytes) -> PlayersView:
        rest, beats = _cut_out(data.replace(b"\r\n", b"\n"), "beats")
        rest, checkpoints = _cut_out(rest, "checkpoints")
        rest, unfinished = _cut_out(rest, "unfinished")
        document = self._document(path, rest)
        cut = {"checkpoints": checkpoints[-1:], "unfinished": unfinished}
        present = {name: [_item(path, name, item) for item in items] for name, items in cut.items() if items}
        table = table_from_document(path, evolve(document, rest=document.rest | present))
        rules, known = log_rules(table.ruleset_info), self._lines
        finished = [known[beat] if beat in known else _lines_of(path, beat, rules) for beat in beats]
        self._lines, self.seed = dict(zip(beats, finished, strict=True)), table.seed
        # The table has records of its own only if the file was laid out by hand.
        return view_with_log(table, [*(public_lines(rules, record.entries) for record in table.beats), *finished])

    def _document(self, path: Path, rest: bytes) -> crawl_format.SaveDocument:
        """The header, the book and the dungeons."""
        rest = re.sub(b"\n\n+", b"\n", rest)
        if self._unchanging is None or self._unchanging[0] != rest:
            document = crawl_format.document_of(path, _parsed(path, rest))
            if document.kind != table_format.KIND:
                raise RefusedError(f"{path}: a saved {document.kind[:20]}, and not a table")
            self._unchanging, self._lines = (rest, document), self._lines_kept_for(document)
        return self._unchanging[1]

    def _lines_kept_for(self, document: crawl_format.SaveDocument) -> dict[bytes, tuple[Line, ...]]:
        return self._lines if document.rest.get("seed") == self.seed else {}


def _parsed(path: Path, data: bytes) -> dict[str, Any]:
    try:
        return tomli.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise RefusedError(f"{path}: not a whole save, as it is not valid TOML") from error


def _item(path: Path, name: str, body: bytes) -> Any:
    return _parsed(path, f"[[{name}]]\n".encode() + body)[name][0]


def _lines_of(path: Path, beat: bytes, rules: dict[str, Rule]) -> tuple[Line, ...]:
    return public_lines(rules, structure(_item(path, "beats", beat), LogRecord, path).entries)
