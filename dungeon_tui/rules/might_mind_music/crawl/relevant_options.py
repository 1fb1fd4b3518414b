"""Which spells and scrolls are worth offering. One that would change nothing is left off the menu."""

from functools import lru_cache

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book, Spell, Stat
from dungeon_tui.rules.might_mind_music.crawl.attempts import cast_attempts
from dungeon_tui.rules.might_mind_music.crawl.loot import ReadScroll
from dungeon_tui.rules.might_mind_music.state import Action, Foe, Hero, State
from dungeon_tui.rules.might_mind_music.written.npcs import npc_pool
from dungeon_tui.rules.might_mind_music.written.spells import NO_TARGET


def useful_targets(book: Book, state: State, spell: Spell, next_throw: Stat | None = None) -> tuple[int, ...]:
    """The targets for which the spell would change anything. `next_throw` is the stat that the room calls for."""
    fighting = bool(state.living_foes)
    heroes, foes = state.heroes, state.foes
    match spell.kind:
        case "success" if fighting or next_throw:
            targets = [hero for hero in state.standing if heroes[hero].granted < spell.size]
        case "raise" if fighting or next_throw == spell.raises:
            targets = [hero for hero in state.standing if not _is_under(heroes[hero], spell)]
        case "lower":
            targets = [
                foe
                for foe in state.living_foes
                if not _is_under(foes[foe], spell)
                and (npc_pool(book, state, foe).count > 1 or _lands_on(book, state, foe))
            ]
        case "mend":
            targets = [hero for hero in state.standing if heroes[hero].points_spent]
        case "silence":
            targets = [foe for foe in state.living_foes if foes[foe].abilities]
        case "escape" if fighting:
            targets = [NO_TARGET]
        case "scout" if not fighting and not state.knows_map:
            targets = [NO_TARGET]
        case _:
            targets = []
    return tuple(targets)


def _lands_on(book: Book, state: State, foe: int) -> bool:
    """Whether any spell on this foe would set off an effect."""
    return any(moments.SPELL_LANDS.ready(book, state, Occasion(hero, foe)) for hero in state.yet_to_act)


def _is_under(target: Hero | Foe, spell: Spell) -> bool:
    return spell.name in [effect.source for effect in target.effects]


def useful_casts(book: Book, state: State, hero: int, next_throw: Stat | None = None) -> list[Action]:
    options: list[Action] = []
    for spell in state.heroes[hero].spells:
        if targets := useful_targets(book, state, spell, next_throw):
            options += cast_attempts(book, hero, spell, targets, state.heroes[hero].resources, state.ground)
    return options


def useful_scrolls(book: Book, state: State, readers: list[int], next_throw: Stat | None = None) -> list[Action]:
    """Two scrolls of the same spell are offered once."""
    options: list[Action] = []
    for scroll in dict.fromkeys(state.scrolls):
        options += _readings(tuple(readers), scroll, useful_targets(book, state, book.spells[scroll], next_throw))
    return options


@lru_cache(maxsize=1024)
def _readings(readers: tuple[int, ...], scroll: str, targets: tuple[int, ...]) -> list[Action]:
    return [ReadScroll(hero, scroll, target) for hero in readers for target in targets]
