"""C11: darkness, and the torches that keep it off."""

from attrs import evolve

from dungeon_tui.rules.crawler.book import Book, RowName
from dungeon_tui.rules.crawler.events import Noted
from dungeon_tui.rules.crawler.state import Context, State


def darkness(book: Book, state: State, row: RowName) -> int:
    """The shift to Proficiency for an attack from this row. Light never makes it a bonus."""
    lights = len(state.lights)
    if ground := book.grounds.get(state.visit.ground):
        lights = max(lights - ground.swallows, 0)
    penalty = book.dark.melee if row == "front" else book.dark.ranged
    return min(penalty + book.dark.per_light * lights, 0)


def burn_down_lights(context: Context) -> None:
    state = context.state
    context.state = evolve(state, torches=_one_room_later(state.torches), glows=_one_room_later(state.glows))
    if len(context.state.lights) < len(state.lights):
        context.emit(Noted("light-failed" if context.state.lights else "last-light-failed", "C11"))


def _one_room_later(lights: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(rooms - 1 for rooms in lights if rooms > 1)
