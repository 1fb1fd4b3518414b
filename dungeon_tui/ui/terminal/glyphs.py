"""Drawing the screen in the ASCII glyph set."""

import os
import sys

from rich.segment import Segment
from textual.app import App
from textual.color import Color
from textual.filter import LineFilter

from dungeon_tui.glyphs import in_ascii
from dungeon_tui.storage.user.save_files import is_visitor


def terminal_draws_unicode() -> bool:
    """The Linux console's font lacks most of the glyphs, and so does an encoding such as Latin-1."""
    if is_visitor():  # A browser draws Unicode, whatever the server's locale.
        return True
    encoding = sys.__stderr__.encoding if sys.__stderr__ else "utf-8"
    return os.environ.get("TERM") != "linux" and encoding.lower().startswith("utf")


def draws_ascii(app: App[object]) -> bool:
    return any(isinstance(line_filter, AsciiGlyphs) for line_filter in app.get_line_filters())


class AsciiGlyphs(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(in_ascii(text), style, control) for text, style, control in segments]
