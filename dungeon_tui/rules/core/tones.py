"""Tones say what a piece of text is about. They are apart from `views.py` so that the title need not import that."""

from enum import StrEnum

from attrs import frozen


class Tone(StrEnum):
    """What a piece of text is about. A front end may colour by it, but the text must stand without."""

    PLAIN = "plain"
    FAINT = "faint"
    GOOD = "good"
    BAD = "bad"
    MAGIC = "magic"
    FIRE = "fire"
    HEADING = "heading"


@frozen
class Tag:
    text: str
    tone: Tone = Tone.PLAIN
