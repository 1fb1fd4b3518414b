"""What a comparison or a simulation is run under: a seed, and each ruleset's book and house rules."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

from dungeon_tui.analysis.simulation import Policy, Trial, play_run
from dungeon_tui.play import start
from dungeon_tui.rules.core.house import read_house, switches
from dungeon_tui.rules.core.refusal import RefusedError, unknown
from dungeon_tui.rules.registry import RULESETS, Listing
from dungeon_tui.storage.content import Difficulty
from dungeon_tui.storage.packs import Stock

TRIAL_RUNS = 3


@frozen
class Terms:
    seed: str
    stock: Stock
    houses: dict[Listing, Any]

    def trial(self, listing: Listing, policy: Policy = "sensible") -> Trial:
        book, house = self.stock.book(listing), self.houses[listing]
        return Trial(listing=listing, book=book, atlas=self.stock.atlas, house=house, policy=policy, seed=self.seed)

    def with_packs(self, paths: Sequence[Path]) -> "Terms":
        """A few crawls are played at once, which finds most packs that name something that is not there."""
        terms = Terms(self.seed, self.stock.with_packs(paths), self.houses)
        for listing in terms.changed_from(self):
            for run in range(TRIAL_RUNS):
                try:
                    play_run(terms.trial(listing), run)
                except RefusedError as refusal:
                    raise RefusedError(f"{', '.join(map(str, paths))}: {refusal}") from None
        return terms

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
        switch = setting.partition("=")[0].strip().lower()
        if switch not in owners:
            raise unknown("house switch", switch, owners)
        theirs[owners[switch]].append(setting)
    houses = {one: read_house(one.ruleset().house_type, theirs[one]) for one in listings}
    return Terms(start.read_seed(seed), Stock(difficulty), houses).with_packs(pack)
