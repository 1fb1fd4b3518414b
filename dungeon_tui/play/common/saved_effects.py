"""Checking a save's effects and relics as it is opened, since play would come to a wrong word only much later."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import fields_dict

from dungeon_tui.rules.core.base_book import BaseBook
from dungeon_tui.rules.core.carried import Carried
from dungeon_tui.rules.core.effects.checks import effect_problems
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.storage.files.serialization import key_path_text


def check_effects(path: Path, ruleset: Ruleset, book: BookLike, every_carried: Iterable[Carried]) -> None:
    if fault := next(_faults(ruleset, book, every_carried), ""):
        raise RefusedError(f"{path}: the save is damaged ({fault})")


def _faults(ruleset: Ruleset, book: BookLike, every_carried: Iterable[Carried]) -> Iterator[str]:
    if ruleset.words:
        # Apart from the ground's, the effects in a ruleset's own tables belong to foes.
        foe_tables = fields_dict(type(book)).keys() - fields_dict(BaseBook).keys() - {"grounds"}
        for problem in effect_problems(ruleset.words.vocabulary, book, foe_tables):
            yield f"{key_path_text(('book', *problem.key))}: {problem.text}"
    for carried in every_carried:
        for relic in carried.relics:
            if relic not in book.relics:
                yield str(unknown_name("relic", relic, book.relics))
        for held in carried.statuses:
            if held.status not in book.statuses:
                yield str(unknown_name("status", held.status, book.statuses))
        if not 0 <= carried.trial <= len(book.trials):
            yield f"its book has no trial {carried.trial}"
