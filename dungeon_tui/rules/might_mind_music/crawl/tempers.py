"""MA11: the NPCs' tempers rise as a fight drags on, which turns it against the party."""

from attrs import frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.wording import counted
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.state import Context, State


@frozen
class TempersRose(Event):
    rule = "MA11"
    effect: str


def tempers_text(book: Book, state: State) -> str:
    """What tempers have come to: `2 more blows, 2 rungs harder`."""
    text = counted(state.temper, "more blow")
    if rungs := state.temper * book.rooms.temper_rungs:
        text += f", {counted(rungs, 'rung')} harder"
    return text


def raise_tempers(context: Context) -> None:
    if not moments.TEMPERS_RISE.grant(context):
        context.state = context.state.changed(temper=context.state.temper + 1)
        context.emit(TempersRose(tempers_text(context.book, context.state)))
