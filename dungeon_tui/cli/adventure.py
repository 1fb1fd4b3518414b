"""The `adventure new` command: a dungeon as a file for an author to edit."""

import shlex
from pathlib import Path

from dungeon_tui.play.crawl.start import read_seed
from dungeon_tui.random_stream import RandomStream, dungeon_for_seed
from dungeon_tui.rules.core.adventures.generated import as_adventure
from dungeon_tui.rules.core.adventures.limits import MOST_FOES
from dungeon_tui.rules.core.adventures.model import Adventure, dungeon_of
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.pack_checks import may_hold_foes
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.adventures import listing, names, writing
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED


def write_new(out: Path, typed_seed: str | None, source: str | None) -> None:
    if listing.is_export(out):
        raise RefusedError(f"{out}: an adventure is written as TOML; name it {out.with_suffix('.toml')}")
    seed = read_seed(typed_seed)
    imported = None if source is None else with_adventure(SHIPPED, source).adventure_for(seed)
    adventure = imported or as_adventure(dungeon_for_seed(SHIPPED.atlas, seed))
    path = None if source is None else names.find(source).path
    if path and not listing.is_export(path):
        if typed_seed is not None:
            raise RefusedError(f"{source} is the same for every seed; leave out --seed")
        text, origin = writing.copied_text(path), f"a copy of {source}"
    else:
        text, origin = writing.adventure_text(adventure, _drawn_foes(adventure, seed)), f"from --seed {seed}"
    writing.write_new_file(out, text)
    print(printable(f"Wrote {out}: {adventure.title}, {origin}."))
    name = printable(shlex.quote(str(out)))
    print("Edit it, and then:", f"  dungeon-tui check {name}", f"  dungeon-tui play --adventure {name}", sep="\n")


def _drawn_foes(adventure: Adventure, seed: str) -> dict[str, dict[str, list[str]]]:
    """Foes that each ruleset might draw for each fight, which shows an author some ids to start from."""
    drawn: dict[str, dict[str, list[str]]] = {}
    for ruleset_info in RULESETS:
        met_in, book = ruleset_info.pack_checks().met_in, SHIPPED.book(ruleset_info)
        for room in dungeon_of(adventure, ruleset_info.id, RandomStream(seed, "map").below).rooms:
            if may_hold_foes(room) and not room.foes and (foes := list(met_in(book, room))):
                drawn.setdefault(room.key, {})[ruleset_info.id] = foes[:MOST_FOES]
    return drawn
