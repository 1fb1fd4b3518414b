"""The daily dungeon. It needs no network: its seed is the date, in UTC."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from dungeon_tui.play.session import Session
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import shelf, toml
from dungeon_tui.storage.shelf import SaveFile

SPENDING_THE_TRY = "That makes your one try at this daily dungeon practice, and no later try will count."


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def seed(date: str) -> str:
    return f"daily-{date}"


def _first_save(listing: Listing, date: str) -> Path:
    """Every copy of the game begins the try that counts in this one file, so only one of them can."""
    return shelf.home() / "saves" / f"{seed(date)}-{listing.id}.toml"


def _saves(folder: str, listing: Listing, date: str) -> list[Path]:
    """A try that is recovered from a damaged save goes on under a longer name."""
    return shelf.files(folder, _first_save(listing, date).stem)


def finished(listing: Listing, date: str) -> bool:
    return bool(_saves("finished", listing, date))


def status(listing: Listing, date: str) -> str:
    """What has become of the day's try: `played`, `under way`, `practice`, or nothing if it is still to come."""
    if finished(listing, date):
        return "played"
    unfinished = _saves("saves", listing, date)
    if not unfinished:
        return ""
    with suppress(RefusedError):  # A damaged save is explained when it is opened.
        if toml.read(unfinished[0]).get("practice"):
            return "practice"
    return "under way"


def try_at(date: str, dealt: Session) -> Session:
    """The try that was left unfinished, or else the one just `dealt`, which is practice unless it is the first."""
    if finished(dealt.listing, date):
        dealt.practice, dealt.file = True, SaveFile.new(dealt.listing.id)
    elif unfinished := _saves("saves", dealt.listing, date):
        return _taken_up(unfinished[0])
    else:
        dealt.daily, dealt.file = date, SaveFile(_first_save(dealt.listing, date))
    return dealt


def _taken_up(path: Path) -> Session:
    from dungeon_tui.play.resume import DamagedSaveError, resume  # which imports this

    try:
        session = resume(path)
    except DamagedSaveError as damage:
        if damage.previous:
            raise
        raise RefusedError(f"{damage}. It is left as it is; remove it to start today's dungeon afresh") from damage
    if not isinstance(session, Session):
        session.close()
        raise RefusedError(f"{path}: a table, and not today's dungeon")
    return session
