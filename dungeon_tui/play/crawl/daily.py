"""The daily dungeon. It needs no network: its seed is the date, in UTC."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.files import toml
from dungeon_tui.storage.user import save_files
from dungeon_tui.storage.user.save_files import SaveFile

SPENDING_THE_TRY = "That makes your one try at this daily dungeon practice, and no later try will count."


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def seed(date: str) -> str:
    return f"daily-{date}"


def _first_save(ruleset_info: RulesetInfo, date: str) -> Path:
    """Every copy of the game begins the try that counts in this one file, so only one of them can."""
    return save_files.home() / "saves" / f"{seed(date)}-{ruleset_info.id}.toml"


def _saves(folder: str, ruleset_info: RulesetInfo, date: str) -> list[Path]:
    """A try that is recovered from a damaged save goes on under a longer name."""
    return save_files.files(folder, _first_save(ruleset_info, date).stem)


def finished(ruleset_info: RulesetInfo, date: str) -> bool:
    return bool(_saves("finished", ruleset_info, date))


def status(ruleset_info: RulesetInfo, date: str) -> str:
    """What has become of the day's try: `played`, `under way`, `practice`, or nothing if it is still to come."""
    if finished(ruleset_info, date):
        return "played"
    unfinished = _saves("saves", ruleset_info, date)
    if not unfinished:
        return ""
    with suppress(RefusedError):  # A damaged save is explained when it is opened.
        if toml.read(unfinished[0]).get("practice"):
            return "practice"
    return "under way"


def try_at(date: str, dealt: Session) -> Session:
    """The try that was left unfinished, or else the one just `dealt`, which is practice unless it is the first."""
    if finished(dealt.ruleset_info, date):
        dealt.practice, dealt.file = True, SaveFile.new(dealt.ruleset_info.id)
    elif unfinished := _saves("saves", dealt.ruleset_info, date):
        return _taken_up(unfinished[0])
    else:
        dealt.daily, dealt.file = date, SaveFile(_first_save(dealt.ruleset_info, date))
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
