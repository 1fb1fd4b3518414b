"""The format of a party file: each hero by the fields of the table language, so that it can be written by hand."""

from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import tomli_w
from attrs import NOTHING, field, frozen

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.pack_checks import Bounds
from dungeon_tui.storage.files.serialization import key_path_text, unstructure
from dungeon_tui.storage.packs import merging, source_files, values
from dungeon_tui.storage.user import save_files
from dungeon_tui.storage.user.table_format import SheetNote

FORMAT = 1
MOST_PROBLEMS_SHOWN = 5


@frozen(kw_only=True)
class PartyMember:
    name: str
    kind: str = ""
    marks: tuple[SheetNote, ...] = ()
    sheet: dict[str, Any] = field(factory=dict)  # at full strength
    now: dict[str, Any] = field(factory=dict)  # whatever is not
    belongings: tuple[str, ...] = ()


@frozen(kw_only=True)
class PartyFile:
    format: int
    ruleset: str
    supplies: dict[str, Any] = field(factory=dict)
    belongings: tuple[str, ...] = ()
    heroes: tuple[PartyMember, ...]


def read(path: Path) -> PartyFile:
    data = source_files.read(path, FORMAT)
    if not get_close_matches("heroes", [values.normal_id(key[:20]) for key in data]):
        raise RefusedError(f"{path}: not a party file, as it has no [[heroes]]")
    reader = merging.Merger({PartyFile: {"format": Bounds(1, FORMAT)}, SheetNote: {"text": Bounds(1, 60)}})
    with suppress(merging.TooManyProblemsError):
        party: PartyFile = reader.merge(PartyFile, NOTHING, data)
    if messages := [f"{key_path_text(problem.key) or 'the file'}: {problem.text}" for problem in reader.problems]:
        more = " (and more)" if len(messages) > MOST_PROBLEMS_SHOWN else ""
        raise RefusedError(f"{path}: {'. '.join(messages[:MOST_PROBLEMS_SHOWN]).replace('?.', '?')}{more}")
    return party


def write(path: Path, party: PartyFile) -> None:
    save_files.write_whole(path, tomli_w.dumps(unstructure(party)))
