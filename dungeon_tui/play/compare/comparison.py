"""What a comparison or a simulation is run under: a seed, and each ruleset's book and house rules."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from dungeon_tui.analysis.simulation import Policy, SimulationSpec
from dungeon_tui.play.crawl import start
from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.rules.core.errors import unknown_name
from dungeon_tui.rules.core.house_rules import house_settings, read_house, relics_are_on, switches
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.packs.loading import add_packs


@frozen
class Comparison:
    seed: str
    content_set: ContentSet
    houses: dict[RulesetInfo, Any]  # Each ruleset has its own class of house rules.
    fixed_switches: frozenset[str] = frozenset()  # No pack overrules these switches, set on the command line.
    held: dict[RulesetInfo, str] = field(factory=dict)  # a relic that the ruleset's party starts with

    def simulation_spec(self, ruleset_info: RulesetInfo, policy: Policy = "sensible") -> SimulationSpec:
        return SimulationSpec(
            ruleset_info=ruleset_info,
            book=self.content_set.book(ruleset_info),
            atlas=self.content_set.atlas,
            adventure=self.content_set.adventure,
            house=self.houses[ruleset_info],
            policy=policy,
            seed=self.seed,
            relics=(relic,) if (relic := self.relic_held(ruleset_info)) else (),
        )

    def relic_held(self, ruleset_info: RulesetInfo) -> str:
        relic = self.held.get(ruleset_info, "")
        is_known = relic in self.content_set.book(ruleset_info).relics
        return relic if is_known and relics_are_on(self.houses[ruleset_info]) else ""

    def with_packs(self, paths: Sequence[Path], adventure: str | None = None) -> "Comparison":
        content_set = add_packs(self.content_set, paths)
        if adventure is not None:
            content_set = with_adventure(content_set, adventure)
        start.check_tables(content_set)

        def house(ruleset_info: RulesetInfo) -> Any:
            added = content_set.house(ruleset_info)[len(self.content_set.house(ruleset_info)) :]
            allowed = (setting for setting in added if _switch_name(setting) not in self.fixed_switches)
            return read_house(ruleset_info.ruleset().house_type, (*house_settings(self.houses[ruleset_info]), *allowed))

        return evolve(self, content_set=content_set, houses={info: house(info) for info in self.houses})

    def changed_from(self, other: "Comparison") -> list[RulesetInfo]:
        return [info for info in self.houses if self.simulation_spec(info) != other.simulation_spec(info)]


def read_comparison(
    seed: str | None = None,
    house: Iterable[str] = (),
    pack: Sequence[Path] = (),
    ruleset_infos: Sequence[RulesetInfo] = RULESETS,
    difficulty: Difficulty = "normal",
    adventure: str | None = None,
) -> Comparison:
    """Each house setting goes to every ruleset that has its switch."""
    owners = switch_owners(ruleset_infos)
    settings_by_ruleset: dict[RulesetInfo, list[str]] = {info: [] for info in ruleset_infos}
    for setting in house:
        if (switch := _switch_name(setting)) not in owners:
            raise unknown_name("house switch", switch, owners)
        for info in owners[switch]:
            settings_by_ruleset[info].append(setting)
    houses = {info: read_house(info.ruleset().house_type, settings_by_ruleset[info]) for info in ruleset_infos}
    fixed_switches = frozenset(
        _switch_name(setting) for settings in settings_by_ruleset.values() for setting in settings
    )
    return Comparison(start.read_seed(seed), ContentSet(difficulty), houses, fixed_switches).with_packs(pack, adventure)


def switch_owners(ruleset_infos: Iterable[RulesetInfo]) -> dict[str, list[RulesetInfo]]:
    owners: dict[str, list[RulesetInfo]] = {}
    for info in ruleset_infos:
        for switch in switches(info.ruleset().house_type):
            owners.setdefault(switch, []).append(info)
    return owners


def _switch_name(setting: str) -> str:
    return setting.partition("=")[0].strip().lower()
