"""Playing a crawl, a lesson or a table in line mode, from the title if no game is given."""

import sys

from dungeon_tui.analysis.workers import stop_workers
from dungeon_tui.cli.closing import close_game
from dungeon_tui.plain.crawl import LineCrawl
from dungeon_tui.plain.table import LineTable
from dungeon_tui.plain.title import choose_game, start_with_settings
from dungeon_tui.play.crawl.lesson import Lesson
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.play.table.table import Table


def run_line_mode(game: Session | Table | None, preferences: Preferences) -> None:
    if preferences.trouble:
        print(preferences.trouble, file=sys.stderr)
    try:
        game = game or choose_game(preferences)
        if isinstance(game, Lesson):
            LineCrawl(game).learn(game)
            game = start_with_settings(preferences, game.ruleset_info, quick=True)
        if isinstance(game, Session):
            LineCrawl(game, preferences.seen_tips if preferences.settings.tips else None).run()
        else:
            LineTable(game).run()
    except EOFError:
        print()
    finally:
        preferences.save_seen_tips()
        if game:
            close_game(game)
        stop_workers()
