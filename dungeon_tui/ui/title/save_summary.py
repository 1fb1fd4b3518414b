"""What the title's Continue line says about a save. Reading the save loads its ruleset."""

from pathlib import Path

from attrs import frozen
from textual.content import Content

from dungeon_tui.play import resume

BRIEF_WIDTH = 37  # the cells that the Continue line has for a description


@frozen(kw_only=True)
class SaveSummary:
    path: Path | None  # This is the file to resume. For a damaged save it is the one before, if that can be read.
    label: str = "Continue"
    brief: str = ""
    description: str = ""
    damage: str = ""


def summarise(path: Path) -> SaveSummary:
    try:
        game = resume.load(path)
    except resume.DamagedSaveError as error:
        without_folder = error.cause.removeprefix(str(path.parent))[1:]
        return SaveSummary(path=error.previous, damage=without_folder)
    descriptions = resume.descriptions(game)
    for brief in descriptions:
        if Content(brief).cell_length <= BRIEF_WIDTH:
            return SaveSummary(path=path, brief=brief, description=descriptions[0])
    # A shorter label leaves room for the longest name that a table can have.
    return SaveSummary(path=path, label="Go on", brief=descriptions[-1], description=descriptions[0])
