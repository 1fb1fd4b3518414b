"""What an action will lead to, so that the menu can say so before it is chosen."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.rules.core.effects.sources import Listener
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.memo import cache_last_call, cache_per_book
from dungeon_tui.rules.core.steps import StepContext
from dungeon_tui.rules.core.views import Caption, Stake
from dungeon_tui.rules.core.wording import joined, listed
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.moments import ROUND_ENDS, ROUND_STARTS
from dungeon_tui.rules.five_minute.state import Action, Context, State, Step
from dungeon_tui.rules.five_minute.written.harm import Fell, Wounded, kill_stake
from dungeon_tui.rules.five_minute.written.stat_checks import Tested

_HARMS = "harm-hero", "threaten-hero"


def at_risk(book: Book, state: State, fighter: int) -> dict[int, bool]:
    """The other heroes whom an effect could fell at the end of this round, if this one were to fight in it.

    With each goes whether they would get a Save.
    """
    victims = _victims_whoever_fights(book, state)
    if victims is None:
        victims = _victims(book, state.with_fields(last_fighter=fighter))
    if fighter not in victims:
        return victims
    return {hero: has_save for hero, has_save in victims.items() if hero != fighter}


@cache_last_call
def _victims_whoever_fights(book: Book, state: State) -> dict[int, bool] | None:
    """None if it depends on who fights. Otherwise nobody need be the fighter, as only the others are asked about."""
    if _line_decides_harm(book):
        return None
    return _victims(book, state if state.last_fighter is None else state.with_fields(last_fighter=None))


@cache_per_book
def _line_decides_harm(book: Book) -> bool:
    """Whether any effect in the book picks its victim at the end of a round by their place in the line."""
    bearers = *book.traits.values(), *book.grounds.values(), book.lair, book.vigil
    tables = book.relics, book.statuses, book.trials, book.house_rules, book.boss_changes
    named = [*filter(None, bearers), *(one for table in tables for one in table.values())]
    effects = [effect for one in named for effect in one.effects if effect.moment == ROUND_ENDS.name]
    return any(phrase.word == "next-in-line" for effect in effects for phrase in effect.conditions)


def _victims(book: Book, state: State) -> dict[int, bool]:
    victims: dict[int, bool] = {}
    for listener, at in ROUND_ENDS.ready(book, state, Occasion()):
        for phrase in listener.effect.outcomes:
            if phrase.word in _HARMS:
                victims[at.hero] = phrase.word == "threaten-hero" and victims.get(at.hero, True)
    return victims


def harms(listener: Listener) -> bool:
    return any(phrase.word in _HARMS for phrase in listener.effect.outcomes)


def next_round_text(book: Book, state: State, melee: Step, fighter: int, highest_hit: int) -> str:
    """Such as `After a hit, Mira is marked.` It tells of a miss instead if a hit would end the fight."""
    if not ROUND_STARTS.is_awaited(book, state):
        return ""
    result, after = "hit", _after_roll(book, state, melee, highest_hit).state
    if not after.living_foes:
        result, after = "miss", _after_roll(book, state, melee, highest_hit + 1).state
    of_heroes = [held for held in after.carried.statuses if held.side == "hero"]
    new = [held for held in of_heroes if book.statuses[held.status].lasts == "round"]
    if not new or not after.living_foes:
        return ""
    bearers = list(dict.fromkeys(held.bearer for held in new if held.status == new[0].status))
    who = f"{listed(bearers)} {'is' if len(bearers) == 1 else 'are'}"
    proviso = ", if up" if any(state.heroes[hero].name in bearers for hero in at_risk(book, state, fighter)) else ""
    if len(bearers) == len(after.standing) > 1:
        who, proviso = "everyone is", ""
    return f"After a {result}, {who} {book.statuses[new[0].status].name}{proviso}."


def with_any_melee(caption: Caption, book: Book, state: State, action: Action) -> Caption:
    """A spell's caption, with the melee that would follow it unasked, and the odds of both."""
    if not state.living_foes or action.objection(book, state):
        return caption
    worked, resisted = (_after_roll(book, state, action, face) for face in (6, 1))
    fighters = [*_fighters_in(worked), *_fighters_in(resisted)]
    if not fighters:
        return caption
    name = fighters[0]
    is_sure = all(list(_fighters_in(one)) == [name] or not one.state.living_foes for one in (worked, resisted))
    kill = kill_stake(state, state.living_foes[0])
    hopes = [stake for stake in caption.stakes if not stake.bad and stake.label != kill.label]
    # A spell's hit is told from the blow's by the Save that the foe failed.
    hopes = [_SPELL_HIT if stake.event is Wounded else stake for stake in hopes]
    risks = [stake for stake in caption.stakes if stake.bad]
    detail = f"{caption.detail} Then {name} {'fights' if is_sure else 'may fight'}."
    return evolve(
        caption,
        variant=joined(", ", caption.variant, "then melee" if is_sure else "maybe melee"),
        stakes=(*hopes, kill, *(risks or [Stake(f"{name} falls", Fell, {"hero": name}, bad=True)])),
        # A warning beside a risk would have the player asked if they are sure, and the blow is the plain move.
        warning=caption.warning if risks else "",
        detail=detail if risks else joined(" ", detail, caption.warning),
    )


_SPELL_HIT = Stake("hit", Tested, {"occasion": "foe-save", "passed": False})


def _fighters_in(context: Context) -> Iterator[str]:
    return (event.who for event in context.events if isinstance(event, Tested) and event.occasion == "melee")


def _after_roll(book: Book, state: State, step: Step, face: int) -> Context:
    """The first die shows this face. Any later one shows a 1, which passes every test."""
    faces = iter([face])
    context = StepContext(book, state, throw=lambda dice: (next(faces, 1),))
    context.run_steps(step)
    return context
