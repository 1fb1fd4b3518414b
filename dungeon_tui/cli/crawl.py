"""The `play` command."""

from argparse import Namespace

from dungeon_tui.cli.arguments import chosen_ruleset
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.crawl_setup import read_setup, rulesets_having
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.packs.content_set import ContentSet


def start_crawl(options: Namespace, preferences: Preferences, content_set: ContentSet, *, full_screen: bool) -> Session:
    typed_dice = options.dice == "typed" if options.dice else preferences.typed_dice
    if options.daily:
        return start.daily_crawl(chosen_ruleset(options), typed_dice=typed_dice)
    if options.rules is None:
        ruleset_info = rulesets_having(RULESETS, content_set, company=options.company, relics=options.relic)[0]
    else:
        ruleset_info = chosen_ruleset(options)
    setup = read_setup(
        ruleset_info,
        content_set.book(ruleset_info),
        content_set.house_with(ruleset_info, options.house),
        company=options.company,
        trial=options.trial,
        relics=options.relic,
    )
    return start.new_crawl(
        ruleset_info,
        options.seed,
        options.house,
        quick=options.quick,
        typed_dice=typed_dice,
        content_set=content_set,
        party=options.party,
        setup=setup,
        saves_later=full_screen,
    )
