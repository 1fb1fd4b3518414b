"""The commands that open a crawl, a table or side by side, in full screen or in line mode."""

import argparse
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.rules.registry import RULESETS, RulesetInfo, find_ruleset
from dungeon_tui.storage.packs.content_set import SHIPPED, ContentSet
from dungeon_tui.storage.user import save_files

if TYPE_CHECKING:
    from dungeon_tui.play.compare.comparison import Comparison
    from dungeon_tui.play.table.table import Table


def run(options: argparse.Namespace) -> int:
    full_screen = not options.plain and _has_terminal()
    if options.command == "table" and options.json:
        return _json_table(options)
    if options.command == "compare":
        return _compare(options, full_screen)
    preferences = Preferences()
    game = _open(options, preferences, full_screen)
    return _full_screen(game, preferences) if full_screen else _line_mode(game, preferences)


def _has_terminal() -> bool:
    if os.environ.get(save_files.VISITOR):  # the browser is the terminal
        return True
    # Textual reads standard input and paints to standard error.
    streams = sys.stdin, sys.stdout, sys.stderr
    return all(stream and stream.isatty() for stream in streams) and os.environ.get("TERM") != "dumb"


def _rules(options: argparse.Namespace) -> RulesetInfo:
    return RULESETS[0] if options.rules is None else find_ruleset(options.rules)


def _open(options: argparse.Namespace, preferences: Preferences, full_screen: bool) -> "Session | Table | None":
    match options.command:
        case "play":
            return _new_crawl(options, options.dice == "typed" if options.dice else preferences.typed_dice, full_screen)
        case "lesson":
            from dungeon_tui.play.crawl.lesson import Lesson

            return Lesson(_rules(options))
        case "table":
            return _open_table(options)
        case "resume":
            from dungeon_tui.play.resume import resume

            return resume(options.file)
    return None


def _new_crawl(options: argparse.Namespace, typed_dice: bool, full_screen: bool) -> Session:
    if options.daily:
        return start.daily_crawl(_rules(options), typed_dice=typed_dice)
    return start.new_crawl(
        _rules(options),
        options.seed,
        options.house,
        quick=options.quick,
        typed_dice=typed_dice,
        content_set=ContentSet(options.difficulty).with_packs(options.pack),
        party=options.party,
        saves_later=full_screen,
    )


def _open_table(options: argparse.Namespace) -> "Table":
    from dungeon_tui.play.table.opening import open_table

    rules = None if options.rules is None else find_ruleset(options.rules)
    typed, content_set = options.dice and options.dice == "typed", SHIPPED.with_packs(options.pack)
    return open_table(rules, options.name, options.house, typed_dice=typed, content_set=content_set)


def _json_table(options: argparse.Namespace) -> int:
    from dungeon_tui.plain.table import run_json

    table = _open_table(options)
    try:
        run_json(table)
    finally:
        table.close()
    return 0


def _compare(options: argparse.Namespace, full_screen: bool) -> int:
    from dungeon_tui.play.compare.comparison import read_comparison

    comparison = read_comparison(options.seed, options.house, options.pack, difficulty=options.difficulty)
    if full_screen:
        return _full_screen(None, Preferences(), comparison)
    from dungeon_tui.plain.compare import print_comparison

    print_comparison(comparison)
    return 0


def _full_screen(
    game: "Session | Table | None", preferences: Preferences, comparison: "Comparison | None" = None
) -> int:
    from dungeon_tui.ui.app import DungeonApp
    from dungeon_tui.ui.terminal_input import tolerate_stray_bytes

    app = DungeonApp(game, comparison, preferences)
    tolerate_stray_bytes(app)
    app.run()
    # Textual sets no code when one of its own threads has crashed, or when a browser has closed.
    status = int(not app.is_web) if app.return_code is None else app.return_code
    preferences.keep_tips()
    with suppress(OSError):  # the window may have been closed
        _part(app.table or app.session)
        if app.session and app.session.over and not status:
            from dungeon_tui.play.crawl.report import report

            print(report(app.session).share)  # where any terminal can copy it
    return status


def _line_mode(game: "Session | Table | None", preferences: Preferences) -> int:
    from dungeon_tui.plain.crawl import LineCrawl
    from dungeon_tui.plain.table import LineTable
    from dungeon_tui.plain.title import begin, choose_game
    from dungeon_tui.play.crawl.lesson import Lesson

    if preferences.trouble:
        print(preferences.trouble, file=sys.stderr)
    try:
        game = game or choose_game(preferences)
        if isinstance(game, Lesson):
            LineCrawl(game).learn(game)
            game = begin(preferences, game.ruleset_info, quick=True)
        (LineCrawl(game, preferences.tips) if isinstance(game, Session) else LineTable(game)).run()
    except EOFError:
        print()
    finally:
        preferences.keep_tips()
        _part(game)
        if workers := sys.modules.get("dungeon_tui.analysis.workers"):  # it is imported only for a hint
            workers.stop_workers()
    return 0


def _part(game: "Session | Table | None") -> None:
    from dungeon_tui.play.common.shell_commands import command_line

    if game is None:
        return
    game.close()
    if game.save_error:
        print(game.save_error, file=sys.stderr)
    elif game.file and save_files.is_file(game.file.path) and not game.over:
        which = [] if game.file.is_latest else [str(game.file.path)]
        print(f"Saved. To go on: {command_line('resume', *which)}")
