"""MA4: Fight on, which repeats the party's attacks until something changes."""

from attrs import evolve

from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.might_mind_music import foe_traits
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.crawl.attempts import attack_attempts
from dungeon_tui.rules.might_mind_music.state import Action, Context, Repeat, State, Step


class FightOn(Action):
    def run(self, context: Context) -> None:
        until = context.state.round + context.book.rooms.repeat_rounds
        context.state = evolve(context.state, repeat=Repeat(_watched_values(context.book, context.state), until))

    def caption(self, book: Book, state: State) -> Caption:
        names = [state.foes[repeat_target(state, hero)].name for hero in state.standing]
        return Caption(
            label="Fight on",
            variant=", ".join(dict.fromkeys(names)) if len(state.living_foes) > 1 else "",
            detail="All attack their last target, or else the first foe, until something changes.",
            shortcut="r",
        )


class StopRepeating(Step):
    def run(self, context: Context) -> None:
        context.state = evolve(context.state, repeat=None)


def should_stop_repeating(book: Book, state: State) -> bool:
    if state.repeat is None:
        return False
    if state.living_foes and not state.yet_to_act:
        return False  # The player has nothing to decide until the NPCs have had their turn.
    return state.round >= state.repeat.until or state.repeat.seen != _watched_values(book, state)


def _watched_values(book: Book, state: State) -> tuple[int, ...]:
    """Everything that a player would want to react to. Saves hold it, so its order must stay."""
    values: list[int] = []
    for hero in state.heroes:
        values += [hero.rung, hero.left.might]
    for foe in state.foes:
        values.append(foe.rung)
    return *values, int(state.dark), int(state.candle <= book.wax.low)


def repeat_target(state: State, hero: int) -> int:
    """The NPC that a hero last attacked, or else the first that they can."""
    last = state.heroes[hero].quarry
    attackable = foe_traits.attackable_foes(state)
    return last if last in attackable else attackable[0]


def repeated_attack(book: Book, state: State, hero: int, kin: str) -> Step:
    """The hero's unpaid attack, with any coin that an item or the ground gives it."""
    foes = (repeat_target(state, hero),)
    unpaid, _ = attack_attempts(book, hero, foes, kin, False, state.heroes[hero].resources, state.ground)
    return unpaid[0].check
