"""What a comparison or a simulation is run under: a seed, and each ruleset's book and house rules."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from dungeon_tui.analysis.simulation import Policy, Trial
from dungeon_tui.play import start
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.house import departures, read_house, switches
from dungeon_tui.rules.core.refusal import unknown
from dungeon_tui.rules.registry import RULESETS, Listing
from dungeon_tui.storage.content import Difficulty
from dungeon_tui.storage.packs import Stock


@frozen
class Terms:
    seed: str
    stock: Stock
    houses: dict[Listing, Any]
    insisted: frozenset[str] = frozenset()  # the switches set on the command line, which no pack overrules

    def trial(self, listing: Listing, policy: Policy = "sensible") -> Trial:
        book, house = self.stock.book(listing), self.houses[listing]
        return Trial(listing=listing, book=book, atlas=self.stock.atlas, house=house, policy=policy, seed=self.seed)

    def with_packs(self, paths: Sequence[Path]) -> "Terms":
        stock = self.stock.with_packs(paths)

        def house(listing: Listing) -> Any:
            added = stock.house(listing)[len(self.stock.house(listing)) :]
            allowed = (setting for setting in added if _switch(setting) not in self.insisted)
            return read_house(listing.ruleset().house_type, (*departures(self.houses[listing]), *allowed))

        return evolve(self, stock=stock, houses={one: house(one) for one in self.houses})

    def changed_from(self, other: "Terms") -> list[Listing]:
        return [one for one in self.houses if self.trial(one) != other.trial(one)]


def read_terms(
    seed: str | None = None,
    house: Iterable[str] = (),
    pack: Sequence[Path] = (),
    listings: Sequence[Listing] = RULESETS,
    difficulty: Difficulty = "normal",
) -> Terms:
    """Each house setting goes to the ruleset that has its switch."""
    owners = {switch: one for one in listings for switch in switches(one.ruleset().house_type)}
    theirs: dict[Listing, list[str]] = {one: [] for one in listings}
    for setting in house:
        if (switch := _switch(setting)) not in owners:
            raise unknown("house switch", switch, owners)
        theirs[owners[switch]].append(setting)
    houses = {one: read_house(one.ruleset().house_type, theirs[one]) for one in listings}
    insisted = frozenset(_switch(setting) for settings in theirs.values() for setting in settings)
    return Terms(start.read_seed(seed), Stock(difficulty), houses, insisted).with_packs(pack)


def _switch(setting: str) -> str:
    return setting.partition("=")[0].strip().lower()
