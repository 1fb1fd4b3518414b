"""The `table` command."""

from argparse import Namespace
from contextlib import closing

from dungeon_tui.plain.table_json import run_json
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.packs.loading import add_packs


def start_table(options: Namespace) -> Table:
    """A flag that is not given is passed on as None, so that a saved table stays as it was left."""
    ruleset_info = None if options.rules is None else find_ruleset(options.rules)
    typed_dice = None if options.dice is None else options.dice == "typed"
    content_set = add_packs(SHIPPED, options.pack)
    return open_table(
        ruleset_info,
        options.name,
        options.house,
        typed_dice=typed_dice,
        content_set=content_set,
        adventure=options.adventure,
        seed=options.seed,
    )


def run_json_table(options: Namespace) -> None:
    with closing(start_table(options)) as table:
        run_json(table)
