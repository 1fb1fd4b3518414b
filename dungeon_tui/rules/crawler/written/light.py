"""C11: darkness, and the torches that keep it off."""

from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.crawler.book import Book, RowName
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.moments import LIGHTS
from dungeon_tui.rules.crawler.state import Context, State


@cache_last_call
def _lights_that_count(book: Book, state: State) -> int:
    return max(LIGHTS.value(book, state, len(state.lights)), 0)


def darkness(book: Book, state: State, row: RowName) -> int:
    """The shift to Proficiency for an attack from this row. Light never makes it a bonus."""
    penalty = book.dark.melee if row == "front" else book.dark.ranged
    return min(penalty + book.dark.per_light * _lights_that_count(book, state), 0)


def put_out_torch(context: Context, cue: str, rule: str, who: str = "") -> None:
    """The torch that is nearest its end goes out, but never a Light spell."""
    if context.state.torches:
        longest_first = sorted(context.state.torches, reverse=True)
        context.state = context.state.with_changes(torches=tuple(longest_first[:-1]))
        context.emit(Noted(cue, rule, who))


def burn_down_lights(context: Context) -> None:
    state = context.state
    context.state = state.with_changes(torches=_one_room_later(state.torches), glows=_one_room_later(state.glows))
    if len(context.state.lights) < len(state.lights):
        context.emit(Noted("light-failed" if context.state.lights else "last-light-failed", "C11"))


def _one_room_later(lights: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(rooms - 1 for rooms in lights if rooms > 1)
