"""Write the list of the words that effects are made of, from the vocabularies: python docs/effect_words.py"""

from collections.abc import Iterator
from pathlib import Path

from dungeon_tui.rules.core.effects.shared_words import SharedWords
from dungeon_tui.rules.core.effects.vocabulary import DICE, NOTHING, NUMBER, SHIFT, Vocabulary, Word
from dungeon_tui.rules.registry import RULESETS

PAGE = Path(__file__).parent / "effect-words.md"
INTRO = (
    "[Effects](effects.md) says how to use these. A condition or an outcome can be used at any moment that has what it "
    "needs. `N` is a number, `±N` may have a sign, and `DICE` is a number or dice."
)
_ARGUMENTS = {NOTHING: "", NUMBER: "N", SHIFT: "±N", DICE: "DICE"}


def _word_row(name: str, word: Word) -> str:
    if isinstance(word.takes, tuple):
        argument, note = "NAME", f" (one of {', '.join(f'`{choice}`' for choice in word.takes)})"
    elif word.takes in _ARGUMENTS:
        argument, note = _ARGUMENTS[word.takes], ""
    else:
        argument, note = "ID", f" (one of the book's `{word.takes}`)"
    usage = f"{name} {argument}".strip()
    return f"| `{usage}` | {word.text.replace('$N', argument)}{note} | {', '.join(word.needs)} |"


def _section(title: str, vocabulary: Vocabulary, leave_out: Vocabulary) -> Iterator[str]:
    yield f"## {title}"
    rows = ["| Moment | When it comes | Has |", "|---|---|---|"]
    for name, moment in vocabulary.moments.items():
        if name not in leave_out.moments:
            has = moment.has if moment.kind == "happening" else (f"**{moment.kind}**", *moment.has)
            rows.append(f"| `{name}` | {moment.text} | {', '.join(has)} |")
    yield "\n".join(rows)
    tables = {
        "| Condition | It holds if | Needs |": (vocabulary.conditions, leave_out.conditions),
        "| Outcome | It | Needs |": (
            vocabulary.outcomes | vocabulary.number_changes,
            leave_out.outcomes | leave_out.number_changes,
        ),
    }
    for heading, (words, known) in tables.items():
        rows = [_word_row(name, word) for name, word in words.items() if name not in known]
        yield "\n".join([heading, "|---|---|---|", *rows])


def _empty() -> Vocabulary:
    return Vocabulary(lambda *_: (), lambda *_: None, "", "")


def page() -> str:
    shared = SharedWords(_empty()).vocabulary
    parts = ["<!-- Made by docs/effect_words.py. -->", "# The words of effects", INTRO]
    parts += _section("Every ruleset", shared, _empty())
    for ruleset_info in RULESETS:
        if words := ruleset_info.ruleset().words:
            parts += _section(ruleset_info.id, words.vocabulary, shared)
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
