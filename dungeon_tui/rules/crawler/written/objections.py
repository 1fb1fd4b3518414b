"""The objections that many actions share. Each yields its reason if the action is not allowed."""

from collections.abc import Iterator

from dungeon_tui.rules.core.errors import NO_FIGHT
from dungeon_tui.rules.crawler.state import Hero, State

FOES_FIRST = "the foes strike first"


def must_stand(hero: Hero) -> Iterator[str]:
    if not hero.standing:
        yield f"{hero.name} is down"


def must_have_action(hero: Hero) -> Iterator[str]:
    """C8: a hero has one action a turn."""
    yield from must_stand(hero)
    if hero.acted:
        yield FOES_FIRST if hero.outpaced else f"{hero.name} has acted this round"


def must_have_turn(hero: Hero) -> Iterator[str]:
    """Like `must_have_action`, but it also allows the second attack of an Action Surge."""
    if not hero.has_turn:
        yield from must_have_action(hero)


def must_be_healable(state: State, hero: int) -> Iterator[str]:
    """C22: healing revives a hero who is down, but not one who is dead."""
    if not state.heroes[hero].standing and state.house.zero_hp == "dead":
        yield f"{state.heroes[hero].name} is dead"


def must_be_fighting(state: State) -> Iterator[str]:
    if not state.living_foes:
        yield NO_FIGHT


def must_be_alive(state: State, foe: int) -> Iterator[str]:
    if state.foes[foe].hp <= 0:
        yield f"{state.foes[foe].name} is dead"
