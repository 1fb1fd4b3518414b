"""The only place that names the rulesets. Each is imported when first played, which keeps start-up short."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, cast

from attrs import frozen

from dungeon_tui.rules.core.errors import RefusedError, unknown_name

if TYPE_CHECKING:  # The title screen lists the rulesets, and needs none of their code.
    from dungeon_tui.rules.core.bot import Bot
    from dungeon_tui.rules.core.pack_checks import PackChecks
    from dungeon_tui.rules.core.ruleset import Ruleset
    from dungeon_tui.rules.core.table_rules import TableRules
    from dungeon_tui.rules.core.table_traits import TableTraits

Part = Literal["bot", "pack_checks", "table"]
EVERY_PART: tuple[Part, ...] = "bot", "pack_checks", "table"


@frozen
class RulesetInfo:
    id: str  # It also names the ruleset's code in `rules/`, with `_` for `-`, and its content in `content/`.
    title: str
    pitch: str
    aliases: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()  # which of the optional parts it has

    @property
    def has_table(self) -> bool:
        return "table" in self.parts

    def ruleset(self) -> "Ruleset":
        return cast("Ruleset", import_module(self._module).RULESET)

    def bot(self) -> "Bot":
        return cast("Bot", self._import_part("bot").BOT)

    def pack_checks(self) -> "PackChecks[Any]":
        return cast("PackChecks[Any]", self._import_part("pack_checks").PACK_CHECKS)

    def table_rules(self) -> "TableRules":
        if not self.has_table:
            raise RefusedError(f"{self.title} has no table")
        return cast("TableRules", self._import_part("table").TABLE_RULES)

    def table_traits(self) -> "TableTraits":
        return cast("TableTraits", self._import_part("table").TABLE_TRAITS)

    def _import_part(self, part: Part) -> Any:
        """A package has each part in a module of that name, a single file has them all, and `core` has defaults."""
        if part not in self.parts:
            return import_module(f"dungeon_tui.rules.core.{part}")
        module = import_module(self._module)
        return import_module(f"{self._module}.{part}") if hasattr(module, "__path__") else module

    @property
    def _module(self) -> str:
        return f"dungeon_tui.rules.{self.id.replace('-', '_')}"


RULESETS = (
    RulesetInfo("five-minute", "Five-Minute Party", "One d6, one hit point each, and fickle magic", parts=EVERY_PART),
    RulesetInfo(
        "might-mind-music", "Might, Mind & Music", "Coins, sacrifices, and a candle burning down", ("mmm",), EVERY_PART
    ),
    RulesetInfo("crawler", "Simple Dungeon Crawler", "2d6, two rows, seventeen spells and the dark", parts=EVERY_PART),
)


def find_ruleset(name: str) -> RulesetInfo:
    known = {alias: found for found in RULESETS for alias in (found.id, *found.aliases)}
    try:
        return known[name.strip().lower()]
    except KeyError:
        raise unknown_name("ruleset", name, known) from None
