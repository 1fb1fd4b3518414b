"""The adventures that a title screen offers, and starting one."""

from collections.abc import Iterable
from typing import NamedTuple

from dungeon_tui.play.crawl.records import RecordSummary
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.storage.adventures import listing, names
from dungeon_tui.storage.adventures.listing import KnownAdventure
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.user import records, save_files
from dungeon_tui.storage.user.records import RunRecord


class Blurb(NamedTuple):
    """What a list says of an adventure, or else why it cannot be played."""

    text: str = ""
    trouble: str = ""


def name_to_play(known: KnownAdventure) -> str:
    """Its short name, unless that would find another file."""
    found = names.look_up(known.name)
    return known.name if found and found.path == known.path else str(known.path)


def blurb(known: KnownAdventure) -> Blurb:
    """This loads and checks the whole file."""
    try:
        adventure = with_adventure(SHIPPED, known.path).adventure_for("")
    except RefusedError as refusal:
        return Blurb(trouble=printable(str(refusal).replace(str(known.path), known.path.name)))
    assert adventure
    return Blurb(printable(joined(" ", adventure.intro, f"By {adventure.author}." if adventure.author else "")))


def folder_text() -> str:
    """A visitor in a browser has no folder to put files in."""
    if save_files.is_visitor():
        return ""
    return printable(f"Your own, and One Page Dungeon exports, go in {listing.players_folder()}")


def finished_runs() -> tuple[RunRecord, ...]:
    try:
        return records.read()
    except RefusedError:
        return ()  # The Records screen says what is wrong.


def results_text(known: KnownAdventure, runs: Iterable[RunRecord]) -> str:
    title = known.title.casefold()  # A crawl may have given a word of it a small letter.
    summary = RecordSummary.of(run for run in runs if run.adventure.casefold() == title and not run.practice)
    return f"won {summary.won} of {summary.played}" if summary.played else ""
