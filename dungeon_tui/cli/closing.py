"""Closing the game that was open last, and telling the player how to go on with it."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from dungeon_tui.play.common.shell_commands import command_line, resume_command
from dungeon_tui.play.crawl.report import report
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.storage.user import save_files

if TYPE_CHECKING:  # Leaving a crawl does not need the table's code.
    from dungeon_tui.play.table.table import Table


def close_game(game: "Session | Table") -> None:
    game.close()
    if game.save_error:
        print(game.save_error, file=sys.stderr)
    elif game.file and save_files.is_file(game.file.path) and not game.over:
        command = command_line("resume") if game.file.is_latest else resume_command(game.file.path)
        print(f"Saved. To go on: {command}")


def close_after_full_screen(game: "Session | Table", status: int) -> None:
    """A finished crawl's result is printed too, since any terminal can copy it from there."""
    with suppress(OSError):  # The window may have been closed.
        close_game(game)
        if isinstance(game, Session) and game.over and status == 0:
            print(report(game).share)
