"""Handing the player something to keep: a result for the clipboard, or a file."""

from pathlib import Path
from urllib.parse import quote

from textual.app import App

from dungeon_tui.ui.dialogs import text


async def copy_result(app: App[None], share: str) -> None:
    app.copy_to_clipboard(share)
    if app.is_web:
        note = "Sent to the clipboard. If your browser refuses, the page offers the text to copy by hand."
    else:
        note = "Sent to the clipboard. Some terminals ignore that, so it is printed again if you quit from here."
    await app.push_screen(text.note("Your result", share, note))


def hand_over(app: App[None], path: Path) -> None:
    """In a browser the file is on another computer, so the page is told to download it from the server.

    Textual's `deliver_binary` would pass it through the pipe that carries the screen, and textual-serve cuts such a
    download short, with no error, if the game is busy for four seconds.
    """
    if app.is_web:
        app.open_url(f"download/{quote(path.name)}")
