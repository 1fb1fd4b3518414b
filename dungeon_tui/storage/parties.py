"""The format of a party file: each hero by the fields of the table language, so that it can be written by hand."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w
from attrs import NOTHING, field

from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.storage import shelf, toml
from dungeon_tui.storage.shapes import spelt
from dungeon_tui.storage.tables import Mark

FORMAT = 1
MOST_TOLD = 5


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


def read(path: Path) -> Party:
    # Line mode imports the table, and a crawl should not wait for these.
    from difflib import get_close_matches

    from dungeon_tui.rules.core.checks import Span
    from dungeon_tui.storage import handwritten, overlay, scalars

    data = handwritten.read(path, FORMAT)
    if not get_close_matches("heroes", [scalars.tidy(key[:20]) for key in data]):
        raise RefusedError(f"{path}: not a party file, as it has no [[heroes]]")
    reader = overlay.Overlay({Party: {"format": Span(1, FORMAT)}, Mark: {"text": Span(1, 60)}})
    with suppress(overlay.TooManyProblemsError):
        party: Party = reader.lay(Party, NOTHING, data)
    if told := [f"{spelt(one.key) or 'the file'}: {one.text}" for one in reader.problems]:
        more = " (and more)" * (len(told) > MOST_TOLD)
        raise RefusedError(f"{path}: {'. '.join(told[:MOST_TOLD]).replace('?.', '?')}{more}")
    return party


def write(path: Path, party: Party) -> None:
    shelf.write_whole(path, tomli_w.dumps(toml.unstructure(party)))
