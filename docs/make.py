"""Write the rules pages from the rulebooks in content/, which the game shows too: python docs/make.py"""

from collections.abc import Iterator
from pathlib import Path

from dungeon_tui.play.common import book_entries
from dungeon_tui.play.common.rulebook import rules_of
from dungeon_tui.rules.core.house_rules import switches
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.shipped import content

FOLDER = Path(__file__).parent
KINDS = (
    "**Written** is what the source says, in our words. A **ruling** is our reading where it is silent or unclear. "
    "An **addition** is ours, for play without a game master."
)


def page(folder: str, ruleset_info: RulesetInfo | None = None) -> str:
    book = content.rulebook(folder)
    parts = [f"<!-- Made by docs/make.py from content/{folder}/rulebook.toml. -->", f"# {book.title}", book.intro]
    if ruleset_info:
        parts.append(f"The rules come from *{book.source}*, by another author. {KINDS}" if book.source else KINDS)
        known = switches(ruleset_info.ruleset().house_type)
        rows = [
            f"| `{switch}` | {', '.join(f'`{value}`' for value in known[switch])} | {rule.id} |"
            for rule in rules_of(ruleset_info)
            for switch in rule.switches
            if switch in known
        ]
        play = f"Play it with `dungeon-tui play --rules {ruleset_info.id}`"
        if rows:
            table = "\n".join(["| Switch | Values, the default first | Rule |", "|---|---|---|", *rows])
            parts += [f"{play}, and set a house rule with `--house SWITCH=VALUE`.", table]
        else:
            parts.append(f"{play}.")
    for rule in book.entries:
        parts += [f"## {rule.id} {rule.title}", *(f"**{kind}.** {text}" for kind, text in rule.parts)]
    if ruleset_info:
        parts += additions(ruleset_info)
    return "\n\n".join(parts) + "\n"


def additions(ruleset_info: RulesetInfo) -> Iterator[str]:
    """A list for each kind of thing in the book that is written as effects, and for the companies."""
    for heading, entries in book_entries.sections(content.book(ruleset_info)).items():
        yield f"## {heading}"
        yield "**Addition.** These are ours." if len(entries) > 1 else "**Addition.** This is ours."
        yield "\n".join(f"- **{entry.title}.** {entry.addition}" for entry in entries)


def pages() -> dict[Path, str]:
    made = {FOLDER / f"{ruleset_info.id}.md": page(ruleset_info.id, ruleset_info) for ruleset_info in RULESETS}
    return made | {FOLDER / f"{content.SHARED}.md": page(content.SHARED)}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
