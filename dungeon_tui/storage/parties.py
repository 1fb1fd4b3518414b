"""The format of a party file: each hero by the fields of the table language, so that it can be written by hand."""

from pathlib import Path
from typing import Any

import tomli_w
from attrs import field, frozen

from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.storage import shelf, toml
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


def read(path: Path) -> Party:
    data = toml.read(path)
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        raise RefusedError(
            f"{path}: written in format {version}, and this release reads up to {FORMAT}; please upgrade"
        )
    if "heroes" not in data:
        raise RefusedError(f"{path}: not a party file, as it has no [[heroes]]")
    return toml.structure(data, Party, path)


def write(path: Path, party: Party) -> None:
    shelf.write_whole(path, tomli_w.dumps(toml.unstructure(party)))
