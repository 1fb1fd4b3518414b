"""Handing the player something to keep: a result for the clipboard, or a file."""

from pathlib import Path

from textual.app import App

from dungeon_tui.ui.screens import sheets


async def copy_result(app: App[None], share: str) -> None:
    app.copy_to_clipboard(share)
    note = "Sent to the clipboard. Some terminals ignore that, so it is printed again if you quit from here."
    await app.push_screen(sheets.note("Your result", share, note))


def hand_over(app: App[None], path: Path) -> None:
    """In a browser the file is on another computer, so it is sent as a download."""
    if app.is_web:
        app.deliver_binary(path)
