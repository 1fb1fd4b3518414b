"""Finished crawls, listed so that their reports can be opened again."""

from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from dungeon_tui.play.common.opening_saves import DamagedSaveError
from dungeon_tui.play.crawl.clock import minutes
from dungeon_tui.play.crawl.loading import load_crawl
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.user import save_files
from dungeon_tui.storage.user.records import RunRecord


@frozen
class PastCrawl:
    path: Path
    # A crawl has no record if its report was never shown, or if the records could not be written.
    run: RunRecord | None

    @property
    def heading(self) -> tuple[str, ...]:
        """When, under which rules, and how it ended."""
        if self.run is None:
            return (printable(self.path.stem),)
        titles = {ruleset_info.id: ruleset_info.title for ruleset_info in RULESETS}
        outcome = "won" if self.run.won else f"lost in room {self.run.room}"
        return printable(self.run.date), printable(titles.get(self.run.ruleset, self.run.ruleset)), outcome

    @property
    def facts(self) -> list[str]:
        if self.run is None:
            return ["not on record"]
        facts = [printable(self.run.adventure)] if self.run.adventure else []
        if self.run.practice:
            facts.append("practice")
        if self.run.difficulty != "normal":
            facts.append(self.run.difficulty)
        if self.run.trial:
            facts.append(f"trial {self.run.trial}")
        facts += [printable(self.run.seed), minutes(self.run.seconds)]
        return [*facts, self.run.company] if self.run.company else facts

    @property
    def is_missing(self) -> bool:
        return not save_files.is_file(self.path)

    def check(self) -> None:
        """Refuse, with the cause, unless its file still holds this finished crawl."""
        if self.is_missing:
            raise RefusedError(f"{self.path.name} has been moved or deleted")
        try:
            session = load_crawl(self.path)
        except DamagedSaveError as damage:
            raise RefusedError(damage.cause.replace(str(self.path), self.path.name)) from damage
        if session is None or not session.over or (self.run and self.run.seed != session.seed):
            raise RefusedError(f"{self.path.name} no longer holds this finished crawl")


def newest_first(runs: Sequence[RunRecord]) -> list[PastCrawl]:
    """The crawls that are on record, and then any other files in the folder of finished ones."""
    recorded = {run.save for run in runs}
    others = [PastCrawl(path, None) for path in save_files.files("finished") if path.stem not in recorded]
    return [*reversed(on_record(runs)), *others]


def on_record(runs: Sequence[RunRecord]) -> list[PastCrawl]:
    finished = save_files.home() / "finished"
    # A save that could not be moved to that folder is still among the unfinished ones.
    unmoved = {path.stem: path for path in save_files.recent() if not save_files.is_file(finished / path.name)}

    def path_of(run: RunRecord) -> Path:
        return Path(run.file) if run.file else unmoved.get(run.save) or finished / f"{run.save}.toml"

    return [PastCrawl(path_of(run), run) for run in runs]
