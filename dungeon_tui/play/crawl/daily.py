"""The daily dungeon's seed, and what has become of the day's try. It needs no network, as the seed is the date."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.files import toml
from dungeon_tui.storage.shipped.listings import listing
from dungeon_tui.storage.user import save_files

SPENDING_THE_TRY = "That makes your one try at this daily dungeon practice, and no later try will count."


class DailyStatus(StrEnum):
    """Each value is the words that a title screen shows."""

    NOT_STARTED = ""
    UNDER_WAY = "under way"
    PRACTICE = "practice"  # It is under way, but a hint or an undo has stopped it counting.
    PLAYED = "played"


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def seed(date: str) -> str:
    return f"daily-{date}"


def company_for_seed(seed: str, companies: Sequence[str]) -> str:
    """The companies take the dailies in turn. Any other seed has no company of its own."""
    if not companies or not re.fullmatch(r"daily-\d{4}-\d\d-\d\d", seed):
        return ""
    try:
        day = datetime.fromisoformat(seed.removeprefix("daily-")).toordinal()
    except ValueError:
        return ""
    return companies[day % len(companies)]


def todays_company_name(ruleset_info: RulesetInfo) -> str:
    """It is empty for a ruleset that has no companies."""
    names = {company.id: company.name for company in listing(ruleset_info.id, "companies")}
    return names.get(company_for_seed(seed(today()), list(names)), "")


def save_path(ruleset_info: RulesetInfo, date: str) -> Path:
    """Every copy of the game begins the try that counts in this one file, so that only one of them can."""
    return save_files.home() / "saves" / f"{seed(date)}-{ruleset_info.id}.toml"


def _saves(folder: str, ruleset_info: RulesetInfo, date: str) -> list[Path]:
    """They are found by the start of their names, since a try that was recovered from damage has a longer one."""
    return save_files.files(folder, save_path(ruleset_info, date).stem)


def is_finished(ruleset_info: RulesetInfo, date: str) -> bool:
    return bool(_saves("finished", ruleset_info, date))


def unfinished_save(ruleset_info: RulesetInfo, date: str) -> Path | None:
    return next(iter(_saves("saves", ruleset_info, date)), None)


def status(ruleset_info: RulesetInfo, date: str) -> DailyStatus:
    if is_finished(ruleset_info, date):
        return DailyStatus.PLAYED
    path = unfinished_save(ruleset_info, date)
    if path is None:
        return DailyStatus.NOT_STARTED
    with suppress(RefusedError):  # A damaged save is explained when it is opened.
        if toml.read(path).get("practice"):
            return DailyStatus.PRACTICE
    return DailyStatus.UNDER_WAY
