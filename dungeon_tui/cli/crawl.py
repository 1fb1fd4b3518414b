"""The `play` command."""

from argparse import Namespace

from dungeon_tui.cli.arguments import chosen_ruleset
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.storage.packs.content_set import ContentSet


def start_crawl(options: Namespace, preferences: Preferences, content_set: ContentSet, *, full_screen: bool) -> Session:
    typed_dice = options.dice == "typed" if options.dice else preferences.typed_dice
    if options.daily:
        return start.daily_crawl(chosen_ruleset(options), typed_dice=typed_dice)
    return start.new_crawl(
        chosen_ruleset(options),
        options.seed,
        options.house,
        quick=options.quick,
        typed_dice=typed_dice,
        content_set=content_set,
        party=options.party,
        saves_later=full_screen,
    )
