"""Colours. Widgets name a tone or a theme variable, never a colour, so a theme can change them all."""

from functools import lru_cache

from textual.content import Content
from textual.theme import Theme

from dungeon_tui.rules.core.tones import Tone

TORCHLIGHT = Theme(
    name="torchlight",
    dark=True,
    background="#15120f",
    surface="#15120f",
    panel="#29221b",
    foreground="#e8dfcd",
    primary="#f0a848",
    secondary="#ab9cf5",
    accent="#86d7e4",
    success="#97c973",
    warning="#f0c550",
    error="#ef7264",
    variables={"faint": "#9b9080", "edge": "#5a4e41"},
)
PARCHMENT = Theme(
    name="parchment",
    dark=False,
    background="#f6efe0",
    surface="#f6efe0",
    panel="#eadfc8",
    foreground="#2b241c",
    primary="#9a4608",
    secondary="#5b45b8",
    accent="#0a6574",
    success="#2b681c",
    warning="#7a5a00",
    error="#ad271c",
    variables={"faint": "#6a5f50", "edge": "#ad9e84"},
)
THEMES = {"dark": TORCHLIGHT, "light": PARCHMENT}

FAINT = "$faint"
EDGE = "$edge"
RELIC = "$secondary"
FOCUS = "bold $primary"
TONES = {
    Tone.PLAIN: "$foreground",
    Tone.FAINT: FAINT,
    Tone.GOOD: "$success",
    Tone.BAD: "$error",
    Tone.MAGIC: "$secondary",
    Tone.FIRE: "$primary",
    Tone.HEADING: "bold $foreground",
}


@lru_cache(2048)
def styled(text: str, style: str = "") -> Content:
    """The text is never parsed. A bare `str` would be read as markup, and names may hold brackets."""
    return Content.styled(text, style) if style else Content(text)
