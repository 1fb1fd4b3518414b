"""The only place that names the rulesets. Each is imported when first played, which keeps start-up short."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.refusal import unknown
from dungeon_tui.rules.core.ruleset import Ruleset

if TYPE_CHECKING:
    from dungeon_tui.rules.core.bot import Bot
    from dungeon_tui.rules.core.checks import Checks
    from dungeon_tui.rules.core.tabletop import Tabletop


@frozen
class Listing:
    id: str  # also names the ruleset's package and its folder of content
    title: str
    pitch: str
    aliases: tuple[str, ...] = ()

    def ruleset(self) -> Ruleset[Any, Any]:
        ruleset: Ruleset[Any, Any] = import_module(self._package).RULESET
        return ruleset

    def tabletop(self) -> "Tabletop[Any, Any]":
        tabletop: Tabletop[Any, Any] = import_module(f"{self._package}.table").TABLETOP
        return tabletop

    def bot(self) -> "Bot[Any, Any]":
        bot: Bot[Any, Any] = import_module(f"{self._package}.bot").BOT
        return bot

    def checks(self) -> "Checks[Any]":
        checks: Checks[Any] = import_module(f"{self._package}.problems").CHECKS
        return checks

    @property
    def _package(self) -> str:
        return f"dungeon_tui.rules.{self.id.replace('-', '_')}"


RULESETS = (
    Listing("five-minute", "Five-Minute Party", "One d6, one hit point each, and fickle magic"),
    Listing("might-mind-music", "Might, Mind & Music", "Coins, sacrifices, and a candle burning down", ("mmm",)),
    Listing("crawler", "Simple Dungeon Crawler", "2d6, two rows, seventeen spells and the dark"),
)


def listing(name: str) -> Listing:
    known = {alias: found for found in RULESETS for alias in (found.id, *found.aliases)}
    try:
        return known[name.strip().lower()]
    except KeyError:
        raise unknown("ruleset", name, known) from None
