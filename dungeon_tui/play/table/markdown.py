"""A table's log as Markdown."""

import re

from dungeon_tui.play.common.narration import entry_text
from dungeon_tui.play.table import sheet_text
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.table_rules import PARTY
from dungeon_tui.rules.core.tones import Tone


def _literal(text: str) -> str:
    """Names and notes must stay text, so anything that Markdown or HTML could act on is escaped."""
    text = re.sub(r"([\\`*_\[\]<>&#|~$@]|:(?! |$)|(?<=www)\.)", r"\\\1", text, flags=re.IGNORECASE)
    return re.sub(r"^([0-9]*)([-+=.)])", r"\1\\\2", text)


def markdown(table: Table) -> str:
    lines = [f"# {_literal(table.name)}", "", f"{table.ruleset_info.title}.", ""]
    for entry in (entry for record in table.beats for entry in record.entries):
        text = _literal(entry_text(entry))
        if entry.tone is Tone.HEADING:
            lines += ["", f"## {text}", ""]
        elif entry.cue == "note":
            lines.append(f"- **Note:** {text}")
        else:
            lines.append(f"- {text}")
    lines += ["", "## Sheets", ""]
    snapshot = table.snapshot
    for who in (PARTY, *snapshot.everyone.values()):
        lines.append("- " + _literal(f"{sheet_text.heading(snapshot, who)}: {sheet_text.figures(snapshot, who)}"))
        lines += (f"  - {_literal(note)}" for note in sheet_text.note_lines(snapshot, who))
    if effects := sheet_text.effects(snapshot):
        lines += ["", "## Lasting effects", "", *(f"- {_literal(effect)}" for effect in effects)]
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)) + "\n"
