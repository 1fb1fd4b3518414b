"""The dialog that opens a table on a dungeon: a generated one, or any of the adventures."""

from pathlib import Path
from typing import Protocol

from dungeon_tui.play.crawl import adventures, seeds
from dungeon_tui.play.crawl.adventures import Blurb
from dungeon_tui.play.crawl.start import read_seed
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.adventures.listing import KnownAdventure
from dungeon_tui.ui.dialogs.text_prompt import TextPrompt
from dungeon_tui.ui.title.adventures import AdventureList

_GENERATED = KnownAdventure("", Path(), "A generated dungeon…")


class OpenTable(Protocol):
    async def __call__(self, ruleset_info: RulesetInfo, *, adventure: str | None, seed: str | None) -> None: ...


def _seed_objection(typed: str) -> str:
    try:
        read_seed(typed)
    except RefusedError as refusal:
        return str(refusal)
    return ""


class TableDungeonsDialog(AdventureList):
    TITLE_TEXT = "A dungeon at the table"

    def __init__(self, ruleset_info: RulesetInfo, open_table: OpenTable) -> None:
        super().__init__(ruleset_info, [info for info in RULESETS if info.has_table])
        self._open_table = open_table
        self.known.append(_GENERATED)
        self.blurbs[_GENERATED] = Blurb("The dungeon of any seed, as a solo crawl would have it.")

    def start_hints(self) -> str:
        return "enter open"

    def facts(self, known: KnownAdventure) -> tuple[str, ...]:
        return () if known.is_shipped or known is _GENERATED else ("yours",)

    async def start(self, known: KnownAdventure, *, quick: bool) -> None:
        if known is not _GENERATED:
            await self._open_table(self.ruleset_info, adventure=adventures.name_to_play(known), seed=None)
            return

        async def open_with(seed: str) -> None:
            await self._open_table(self.ruleset_info, adventure=None, seed=seed)

        await self.app.push_screen(
            TextPrompt("Seed", seeds.random_seed(), _seed_objection, open_with, select_text=True)
        )
