"""Which trials a player has earned. Each is earned by winning the one before, and the first by winning on normal."""

from collections.abc import Iterable

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.user import records
from dungeon_tui.storage.user.records import RunRecord


def earns_next(run: RunRecord) -> bool:
    return run.won and not run.practice and not run.adventure and run.difficulty != "easy"


def highest_earned(runs: Iterable[RunRecord], ruleset: str) -> int:
    """It is 0 before the first win, and one more than there are once the last has been won."""
    return max((run.trial + 1 for run in runs if run.ruleset == ruleset and earns_next(run)), default=0)


def earned() -> dict[str, int]:
    """The highest for each ruleset. Records that cannot be read earn none, and the report says what is wrong."""
    try:
        runs = records.read()
    except RefusedError:
        runs = ()
    return {ruleset_info.id: highest_earned(runs, ruleset_info.id) for ruleset_info in RULESETS}
