"""M1, MA1: the party builder's options."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.party_actions import Dismiss, Recruit, Rename
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.might_mind_music.book import KEEPSAKE, STATS, Book, Stat
from dungeon_tui.rules.might_mind_music.crawl.equipment import NameItem, equipment_options
from dungeon_tui.rules.might_mind_music.crawl.sheet_setting import SheetSetting, required_stats
from dungeon_tui.rules.might_mind_music.crawl.spell_builder import spell_options
from dungeon_tui.rules.might_mind_music.state import Action, Hero, House, State

_STAT_USES: dict[Stat, str] = {
    "might": "to attack and to defend",
    "mind": "to sneak, flee, open and cast",
    "music": "to talk, and for some spells",
}


def ready_party(book: Book, house: House) -> State:
    return _setting_out(book, house, _ready_heroes(book))


def company_party(book: Book, house: House, company: str) -> State:
    heroes = tuple(Hero.from_recruit(book, recruit) for recruit in book.companies[company].heroes.values())
    return _setting_out(book, house, heroes or _ready_heroes(book))


def _setting_out(book: Book, house: House, heroes: tuple[Hero, ...]) -> State:
    wax = book.wax.full
    return State(house=house, heroes=heroes, order=tuple(range(len(heroes))), candle=wax, full_candle=wax)


def _ready_heroes(book: Book) -> tuple[Hero, ...]:
    return tuple(Hero.from_recruit(book, recruit) for recruit in book.party.ready.values())


def builder_options(book: Book, state: State) -> Iterator[Action]:
    for index, hero in enumerate(state.heroes):
        yield Rename(index, text=hero.name)
        for stat in STATS:
            yield from (SetStat(index, stat, score) for score in range(book.party.points + 1))
        yield from equipment_options(book, state, index)
        yield from spell_options(book, state, index)
        yield Dismiss(index, detail="Fewer heroes face the same dungeon, by the same candle.")
    yield Recruit(_ready_heroes(book), detail=f"Up to {len(book.party.ready)} share the stone.")
    if KEEPSAKE in book.items:
        yield from (NameItem(index, text=hero.keepsake) for index, hero in enumerate(state.heroes))


def _with_stat(hero: Hero, stat: Stat, score: int) -> Hero:
    return evolve(hero, full=hero.full.with_score(stat, score), left=hero.left.with_score(stat, score))


@frozen
class SetStat(SheetSetting):
    """M1: a hero's points must always add up, so setting one stat changes the other two.

    The later of those two takes the difference, but keeps one point if the hero's items or spells need it.
    """

    stat: Stat
    score: int

    def applied_to(self, book: Book, hero: Hero) -> Hero:
        earlier, later = (stat for stat in STATS if stat != self.stat)
        remaining = book.party.points - self.score
        reserved = 1 if later in required_stats(book, hero) else 0
        earlier_score = min(hero.full[earlier], max(remaining - reserved, 0))
        hero = _with_stat(hero, self.stat, self.score)
        hero = _with_stat(hero, earlier, earlier_score)
        return _with_stat(hero, later, remaining - earlier_score)

    def caption(self, book: Book, state: State) -> Caption:
        hero = self.applied_to(book, state.heroes[self.hero])
        scores = " ".join(f"{stat.title()} {hero.full[stat]}" for stat in STATS)
        detail = f"Coins thrown {_STAT_USES[self.stat]}. A hero has {book.party.points} points in all."
        return self._caption(book, state, label=self.stat.title(), variant=str(self.score), note=scores, detail=detail)
