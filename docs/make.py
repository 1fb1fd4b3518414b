"""Write the rules pages from the rulebooks in content/, which the game shows too: python docs/make.py"""

from pathlib import Path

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
            for rule in book.entries
            for switch in rule.switches
        ]
        play = f"Play it with `dungeon-tui play --rules {ruleset_info.id}`"
        if rows:
            table = "\n".join(["| Switch | Values, the default first | Rule |", "|---|---|---|", *rows])
            parts += [f"{play}, and set a house rule with `--house SWITCH=VALUE`.", table]
        else:
            parts.append(f"{play}.")
    for rule in book.entries:
        parts += [f"## {rule.id} {rule.title}", *(f"**{kind}.** {text}" for kind, text in rule.parts)]
    return "\n\n".join(parts) + "\n"


def pages() -> dict[Path, str]:
    made = {FOLDER / f"{ruleset_info.id}.md": page(ruleset_info.id, ruleset_info) for ruleset_info in RULESETS}
    return made | {FOLDER / f"{content.SHARED}.md": page(content.SHARED)}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
