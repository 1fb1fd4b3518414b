"""MA4: the party's orders, repeated until something changes."""

from attrs import evolve, frozen

from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.might_mind_music.attempts import attacks
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.state import Action, Now, Repeat, State, Step


def has_news(book: Book, state: State) -> bool:
    """Whether repeated orders must stop. It cannot matter until the NPCs have had their turn."""
    repeat = state.repeat
    if repeat is None or (state.living_foes and not state.yet_to_act):
        return False
    return state.round >= repeat.until or repeat.seen != _seen(book, state)


def _seen(book: Book, state: State) -> tuple[int, ...]:
    """Everything that a player would want to react to."""
    seen: list[int] = []
    for hero in state.heroes:
        seen += hero.rung, hero.left.might
    for foe in state.foes:
        seen.append(foe.rung)
    return *seen, int(state.dark), int(state.candle <= book.wax.low)


def quarry(state: State, hero: int) -> int:
    """The NPC that a hero last attacked, or else the first that they can."""
    last = state.heroes[hero].quarry
    open_to_attack = state.unguarded
    return last if last in open_to_attack else open_to_attack[0]


def repeated(book: Book, state: State, hero: int, kin: str) -> Step:
    bare, _ = attacks(book, hero, (quarry(state, hero),), kin, False, state.heroes[hero].means, state.ground)
    return bare[0].feat


@frozen
class StopRepeating(Step):
    def run(self, context: Now) -> None:
        context.state = evolve(context.state, repeat=None)


@frozen
class FightOn(Action):
    """Each hero attacks the NPC that they last did, or else the first that they can, until something changes."""

    def run(self, context: Now) -> None:
        until = context.state.round + context.book.rooms.repeat_rounds
        context.state = evolve(context.state, repeat=Repeat(_seen(context.book, context.state), until))

    def caption(self, book: Book, state: State) -> Caption:
        targets = dict.fromkeys(state.foes[quarry(state, hero)].name for hero in state.standing)
        return Caption(
            label="Fight on",
            variant=", ".join(targets) if len(state.living_foes) > 1 else "",
            detail="All attack their last target, or else the first foe, until something changes.",
            shortcut="r",
        )
