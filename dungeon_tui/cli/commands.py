"""Loading and running the command that was asked for.

This is the command line's only file with imports inside functions. They let each command start without the others'
code, so that the title screen loads no rules, and a quick crawl loads no table.
"""

import gc
import os
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from dungeon_tui.cli.arguments import chosen_ruleset

if TYPE_CHECKING:
    from dungeon_tui.play.compare.comparison import Comparison
    from dungeon_tui.play.crawl.session import Session
    from dungeon_tui.play.preferences import Preferences
    from dungeon_tui.play.table.table import Table
    from dungeon_tui.storage.packs.content_set import ContentSet

# Python looks for garbage after every 700 new objects. Importing makes far more than that, and few are garbage.
GC_THRESHOLD = 200_000


def run_command(options: Namespace) -> int:
    """Return the exit status."""
    gc.set_threshold(GC_THRESHOLD)
    match options.command:
        case "roll":
            from dungeon_tui.cli.dice import roll

            print(roll(" ".join(options.notation)))
        case "odds":
            from dungeon_tui.cli.dice import odds

            print(odds(" ".join(options.notation), as_json=options.json))
        case "simulate":
            from dungeon_tui.cli.simulate import simulate

            simulate(options)
        case "check":
            from dungeon_tui.cli.check import check

            return check(options.pack)
        case "adventure" if options.action == "new":
            from dungeon_tui.cli.adventure import write_new

            write_new(options.out, options.seed, options.source)
        case "adventure":
            from dungeon_tui.cli.adventure_print import write_page

            write_page(options.adventure, chosen_ruleset(options), options.seed, options.out)
        case "serve":
            from dungeon_tui.web import serve

            serve(options.host, options.port)
        case "records":
            from dungeon_tui.plain.records import codex_lines, record_lines

            print(*(codex_lines() if options.codex else record_lines()), sep="\n")
        case "table" if options.json:
            from dungeon_tui.cli.table import run_json_table

            run_json_table(options)
        case "watch" if options.web:
            from dungeon_tui.web import serve_players

            serve_players(options.name, options.host, options.port)
        case "watch":
            return _watch(options)
        case "compare":
            return _compare(options)
        case _:
            return _play(options)
    return 0


def _watch(options: Namespace) -> int:
    from dungeon_tui.plain.watch import follow_in_lines, print_json
    from dungeon_tui.play.watching.follower import Follower

    follower = Follower(options.name)
    if options.json:
        print_json(follower.view)
    elif _uses_full_screen(options):
        from dungeon_tui.ui.watch.app import run

        return run(follower)
    else:
        follow_in_lines(follower)
    return 0


def _compare(options: Namespace) -> int:
    from dungeon_tui.play.compare.comparison import read_comparison
    from dungeon_tui.play.preferences import Preferences

    comparison = read_comparison(
        options.seed, options.house, options.pack, difficulty=options.difficulty, adventure=options.adventure
    )
    if _uses_full_screen(options):
        return _run_full_screen(None, comparison, Preferences())
    from dungeon_tui.plain.compare import print_comparison

    print_comparison(comparison)
    return 0


def _play(options: Namespace) -> int:
    from dungeon_tui.play.preferences import Preferences

    preferences = Preferences()
    game = _open_game(options, preferences)
    if _uses_full_screen(options):
        return _run_full_screen(game, None, preferences)
    from dungeon_tui.cli.line_mode import run_line_mode

    run_line_mode(game, preferences)
    return 0


def _open_game(options: Namespace, preferences: "Preferences") -> "Session | Table | None":
    """With no command there is no game yet, and the title screen offers one."""
    match options.command:
        case "play":
            from dungeon_tui.cli.crawl import start_crawl

            return start_crawl(options, preferences, _content_set(options), full_screen=_uses_full_screen(options))
        case "lesson":
            from dungeon_tui.play.crawl.lesson import Lesson

            return Lesson(chosen_ruleset(options))
        case "table":
            from dungeon_tui.cli.table import start_table

            return start_table(options)
        case "resume":
            from dungeon_tui.play.resume import resume

            return resume(options.file)
    return None


def _content_set(options: Namespace) -> "ContentSet":
    from dungeon_tui.storage.packs.content_set import ContentSet

    content_set = ContentSet(options.difficulty)
    if options.pack:
        from dungeon_tui.storage.packs.loading import add_packs

        content_set = add_packs(content_set, options.pack)
    if options.adventure is not None:
        from dungeon_tui.storage.adventures.loading import with_adventure

        content_set = with_adventure(content_set, options.adventure)
    return content_set


def _run_full_screen(
    game: "Session | Table | None", comparison: "Comparison | None", preferences: "Preferences"
) -> int:
    from dungeon_tui.ui import launch

    finished = launch.run(game, comparison, preferences)
    if finished.game:
        from dungeon_tui.cli.closing import close_after_full_screen

        close_after_full_screen(finished.game, finished.status)
    return finished.status


def _uses_full_screen(options: Namespace) -> bool:
    from dungeon_tui.storage.user.save_files import is_visitor

    if options.plain:
        return False
    if is_visitor():  # The browser is the terminal.
        return True
    # Textual reads standard input and paints to standard error.
    streams = sys.stdin, sys.stdout, sys.stderr
    return all(stream and stream.isatty() for stream in streams) and os.environ.get("TERM") != "dumb"
