"""Parts of the players' view in a few words, the same on every screen."""

from dungeon_tui.play.players.view import Entry, Turn
from dungeon_tui.rules.core.wording import listed


def entry_in_brief(entry: Entry) -> str:
    """`Strength 9 (+1)` or `Fire Ball (6 mana)`"""
    if not entry.figure:
        return entry.name
    is_a_score = "(" in entry.figure or not any(map(str.isalpha, entry.figure))
    return f"{entry.name} {entry.figure}" if is_a_score else f"{entry.name} ({entry.figure})"


def turn_text(turn: Turn) -> str:
    return f"Round {turn.round}: {listed(turn.names)} to act." if turn.names else f"Round {turn.round}: all have acted."
