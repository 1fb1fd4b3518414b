"""The format of a party file: each hero by the fields of the table language, so that it can be written by hand."""

from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import tomli_w
from attrs import NOTHING, field, frozen

from dungeon_tui.rules.core.checks import LimitsByClass, Span
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.storage import handwritten, shelf, toml
from dungeon_tui.storage.overlay import Overlay, TooManyProblemsError, spelt, tidy
from dungeon_tui.storage.tables import Mark

FORMAT = 1


@frozen(kw_only=True)
class Member:
    name: str
    kind: str = ""
    marks: tuple[Mark, ...] = ()
    sheet: dict[str, Any] = field(factory=dict)  # at full strength
    now: dict[str, Any] = field(factory=dict)  # whatever is not


@frozen(kw_only=True)
class Party:
    format: int
    ruleset: str
    supplies: dict[str, Any] = field(factory=dict)
    heroes: tuple[Member, ...]


_LIMITS: LimitsByClass = {Party: {"format": Span(1, FORMAT)}, Mark: {"text": Span(1, 60)}}
_MOST_TOLD = 5


def read(path: Path) -> Party:
    data, overlay = handwritten.read(path, FORMAT), Overlay(_LIMITS)
    if not get_close_matches("heroes", [tidy(key[:20]) for key in data]):
        raise RefusedError(f"{path}: not a party file, as it has no [[heroes]]")
    with suppress(TooManyProblemsError):
        party: Party = overlay.lay(Party, NOTHING, data)
    if overlay.problems:
        told = [f"{spelt(one.key) or 'the file'}: {one.text}" for one in overlay.problems[:_MOST_TOLD]]
        raise RefusedError(
            f"{path}: {'. '.join(told)}".replace("?.", "?") + " (and more)" * (len(overlay.problems) > _MOST_TOLD)
        )
    return party


def write(path: Path, party: Party) -> None:
    shelf.write_whole(path, tomli_w.dumps(toml.unstructure(party)))
