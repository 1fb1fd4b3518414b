"""The table for scripts: each line in is answered by one line of JSON."""

import json
import sys

from dungeon_tui.plain.lines import EncodingError, read_line
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.parser import is_skipped
from dungeon_tui.play.table.syntax import field_values
from dungeon_tui.play.table.table import FrontEndRequest, Reply, Table
from dungeon_tui.rules.core.steps import Roll


def as_json(table: Table, reply: Reply) -> str:
    sheets = {
        name: {field: field_values.to_stored(value) for field, value in sheet.items()}
        for name, sheet in table.snapshot.sheets().items()
    }
    danger = {"danger": reply.forecast.figures()} if reply.forecast else {}
    return json.dumps({"ok": reply.ok, "waiting": _waiting_for(table), "text": reply.text, "sheets": sheets, **danger})


def _waiting_for(table: Table) -> str | None:
    if table.asking is None:
        return None
    return "roll" if isinstance(table.asking, Roll) else "offer"


def run_json(table: Table) -> None:
    warned = False
    while True:
        try:
            line = read_line()
        except EOFError:
            return
        except EncodingError as error:
            print(as_json(table, Reply((str(error),), ok=False)), flush=True)
            raise
        if is_skipped(line):
            continue
        reply = run_line(table, line, drawing=False)
        if reply.wants is FrontEndRequest.BUILD:
            reply = Reply(("the builder needs a person; use ready, load or hero",), ok=False)
        print(as_json(table, reply), flush=True)
        if table.save_error and not warned:
            warned = True
            print(table.save_error, file=sys.stderr)
        if reply.wants is FrontEndRequest.QUIT:
            return
