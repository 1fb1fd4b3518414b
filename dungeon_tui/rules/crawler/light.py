"""C11: darkness, and the torches that keep it off."""

from attrs import evolve

from dungeon_tui.rules.crawler.book import Book, Rank
from dungeon_tui.rules.crawler.state import Now, State
from dungeon_tui.rules.crawler.throws import Noted


def darkness(book: Book, state: State, row: Rank) -> int:
    """The shift to Proficiency for an attack from this row. Light never makes it a bonus."""
    ground = book.grounds.get(state.visit.ground)
    lights = max(len(state.lights) - (ground.swallows if ground else 0), 0)
    return min((book.dark.melee if row == "front" else book.dark.ranged) + book.dark.per_light * lights, 0)


def burn_down(context: Now) -> None:
    state = context.state
    torches, glows = (tuple(left - 1 for left in lights if left > 1) for lights in (state.torches, state.glows))
    context.state = evolve(state, torches=torches, glows=glows)
    if len(context.state.lights) < len(state.lights):
        context.emit(Noted("light-failed" if context.state.lights else "last-light-failed", "C11"))


def douse(context: Now, cue: str, rule: str, who: str = "") -> None:
    """Water or a foe puts out the torch that is nearest its end. A Light spell minds neither."""
    if context.state.torches:
        context.state = evolve(context.state, torches=tuple(sorted(context.state.torches, reverse=True))[:-1])
        context.emit(Noted(cue, rule, who))
