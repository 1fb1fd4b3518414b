"""A table's log as Markdown."""

import re

from dungeon_tui.play.common.markdown_text import literal
from dungeon_tui.play.common.narration import entry_text
from dungeon_tui.play.table.public.log import log_rules
from dungeon_tui.play.table.sheets import sheet_text
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.table_rules import PARTY
from dungeon_tui.rules.core.tones import Tone


def markdown(table: Table) -> str:
    lines = [f"# {literal(table.name)}", "", f"{table.ruleset_info.title}.", ""]
    public_cues = log_rules(table.ruleset_info)
    # The numbered offers are prompts, listed again after each choice. What was chosen has an entry of its own.
    for entry in (entry for record in table.beats for entry in record.entries if entry.cue != "secret-offer"):
        text = literal(entry_text(entry))
        if entry.tone is Tone.HEADING:
            lines += ["", f"## {text}", ""]
        elif entry.cue in ("note", "open-note"):
            lines.append(f"- **Note:** {text}")
        elif entry.cue.startswith("secret-") and entry.cue not in public_cues:
            lines.append(f"- **Secret:** {text.removeprefix('Secret: ')}")
        else:
            lines.append(f"- {text}")
    lines += ["", "## Sheets", ""]
    snapshot = table.snapshot
    for who in (PARTY, *snapshot.everyone.values()):
        lines.append("- " + literal(f"{sheet_text.heading(snapshot, who)}: {sheet_text.figures(snapshot, who)}"))
        lines += (f"  - {literal(note)}" for note in sheet_text.note_lines(snapshot, who))
    if effects := sheet_text.effects(snapshot):
        lines += ["", "## Lasting effects", "", *(f"- {literal(effect)}" for effect in effects)]
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)) + "\n"
