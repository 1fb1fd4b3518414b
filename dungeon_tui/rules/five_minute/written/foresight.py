"""What effects will do as a round ends, so that the menu can say so before a fighter is chosen."""

from dungeon_tui.rules.core.effects.sources import Listener, listeners
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.rules.core.steps import StepContext
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.moments import ROUND_ENDS, ROUND_STARTS, VOCABULARY
from dungeon_tui.rules.five_minute.state import State, Step


def doomed(book: Book, state: State, fighter: int) -> list[int]:
    """The other heroes whom an effect would fell at the end of this round, if this one were to fight in it."""
    victims = _victims_whoever_fights(book, state)
    if victims is None:
        victims = _victims(book, state.with_fields(last_fighter=fighter))
    return [hero for hero in victims if hero != fighter]


@cache_last_call
def _victims_whoever_fights(book: Book, state: State) -> list[int] | None:
    """None if it depends on who fights. Otherwise nobody need be the fighter, as only the others are asked about."""
    waiting = listeners(VOCABULARY, ROUND_ENDS.name, book, state, Occasion())
    harmful = [listener.effect for listener, _ in waiting if harms(listener)]
    if any(phrase.word == "next-in-line" for effect in harmful for phrase in effect.conditions):
        return None
    return _victims(book, state.with_fields(last_fighter=None)) if harmful else []


def _victims(book: Book, state: State) -> list[int]:
    return [at.hero for listener, at in ROUND_ENDS.ready(book, state, Occasion()) if harms(listener)]


def harms(listener: Listener) -> bool:
    return any(phrase.word == "harm-hero" for phrase in listener.effect.outcomes)


def next_round_text(book: Book, state: State, melee: Step, highest_hit: int) -> str:
    """Such as `After a hit, Mira is marked.` It tells of a miss instead if a hit would end the fight."""
    if not ROUND_STARTS.is_awaited(book, state):
        return ""
    result, after = "hit", _after_roll(book, state, melee, highest_hit)
    if not after.living_foes:
        result, after = "miss", _after_roll(book, state, melee, highest_hit + 1)
    of_heroes = [held for held in after.carried.statuses if held.side == "hero"]
    new = [held for held in of_heroes if book.statuses[held.status].lasts == "round"]
    if not new or not after.living_foes:
        return ""
    bearers = list(dict.fromkeys(held.bearer for held in new if held.status == new[0].status))
    who = f"{' and '.join(bearers)} {'is' if len(bearers) == 1 else 'are'}"
    if len(bearers) == len(after.standing) > 1:
        who = "everyone is"
    return f"After a {result}, {who} {book.statuses[new[0].status].name}."


def _after_roll(book: Book, state: State, melee: Step, face: int) -> State:
    context = StepContext(book, state, throw=lambda dice: (face,))
    context.run_steps(melee)
    return context.state
