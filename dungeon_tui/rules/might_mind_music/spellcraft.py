"""M18, MA7: learning a spell in the builder, or making one."""

from collections.abc import Iterator
from typing import Any, get_args

from attrs import evolve, frozen

from dungeon_tui.rules.core.names import name_objections
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.might_mind_music.book import STATS, Book, Kind, Spell, Stat
from dungeon_tui.rules.might_mind_music.kit import Setting
from dungeon_tui.rules.might_mind_music.magic import ON_A_FOE, ON_A_HERO, SIZED, effect_of
from dungeon_tui.rules.might_mind_music.state import Action, Hero, Now, State, TextAction

OWN = "own"
_POWERS: tuple[Stat, ...] = ("mind", "music")  # M16
_MENU_WORDS = ("Attack", "Press", "Feint", "Talk", "Sneak", "Flee")  # a spell's name is its line of the menu


def spellcraft(book: Book, state: State, index: int) -> Iterator[Action]:
    hero = state.heroes[index]
    for place in range(min(len(hero.spells) + 1, book.party.slots // book.party.spell_slots)):
        others = hero.spells[:place] + hero.spells[place + 1 :]
        known = [key for key, spell in book.spells.items() if spell not in others]
        own = [] if any(spell.made for spell in others) else [OWN]
        yield from (Learn(index, place, spell) for spell in ("", *known, *own))
    if made := _made(hero):
        yield NameSpell(index, text=made.name)
        yield from (SetPower(index, stat) for stat in _POWERS)
        for kind in (kind for kind in get_args(Kind) if kind != "story"):  # a crawl has nobody to tell a story
            yield from (SetKind(index, kind, raises) for raises in (STATS if kind == "raise" else STATS[:1]))
        if made.kind in SIZED:
            yield from (SetSize(index, size + 1) for size in range(book.party.largest_spell))


def _made(hero: Hero) -> Spell | None:
    return next((spell for spell in hero.spells if spell.made), None)


def _remade(hero: Hero, **changes: Any) -> Hero:
    return evolve(hero, spells=tuple(evolve(spell, **changes) if spell.made else spell for spell in hero.spells))


def _about(spell: Spell) -> str:
    whom = "On a hero" if spell.kind in ON_A_HERO else "On a foe" if spell.kind in ON_A_FOE else "For the party"
    return f"{whom}: {effect_of(spell)}. Throws {spell.stat.title()}; a failure backfires."


@frozen
class Learn(Setting):
    place: int
    spell: str

    def learned(self, book: Book, hero: Hero) -> Spell | None:
        if self.spell != OWN:
            return book.spells.get(self.spell)
        return _made(hero) or evolve(book.party.first_spell, stat=max(_POWERS, key=hero.full.__getitem__))

    def changed(self, book: Book, hero: Hero) -> Hero:
        spells = (*hero.spells[: self.place], self.learned(book, hero), *hero.spells[self.place + 1 :])
        return evolve(hero, spells=tuple(spell for spell in spells if spell))

    def caption(self, book: Book, state: State) -> Caption:
        label, spell = f"Spell {self.place + 1}", self.learned(book, state.heroes[self.hero])
        if spell is None:
            return self._caption(book, state, label, "none", "", f"A spell takes {book.party.spell_slots} slots.")
        if spell.made:
            return self._caption(book, state, label, "your own", "", "Set its name, stat, kind and size below.")
        return self._caption(book, state, label, spell.name, effect_of(spell), _about(spell))


@frozen
class NameSpell(TextAction):
    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return name_objections(self.text, (*(spell.name for spell in book.spells.values()), *_MENU_WORDS))

    def run(self, context: Now) -> None:
        context.state = context.state.replacing(self.hero, _remade(context.state.heroes[self.hero], name=self.text))

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Its name", variant=self.text, detail="Enter types a new name.", page=hero_card(self.hero))


@frozen
class Craft(Setting):
    """A setting of the hero's own spell."""

    def _crafted(self, book: Book, state: State, label: str, variant: str) -> Caption:
        spell = _made(self.changed(book, state.heroes[self.hero]))
        assert spell is not None
        return self._caption(book, state, label, variant, effect_of(spell), _about(spell))


@frozen
class SetPower(Craft):
    stat: Stat

    def changed(self, book: Book, hero: Hero) -> Hero:
        return _remade(hero, stat=self.stat)

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(self._crafted(book, state, "Its stat", self.stat.title()), note="")


@frozen
class SetKind(Craft):
    kind: Kind
    raises: Stat

    def changed(self, book: Book, hero: Hero) -> Hero:
        return _remade(hero, kind=self.kind, raises=self.raises)

    def caption(self, book: Book, state: State) -> Caption:
        variant = f"raise {self.raises.title()}" if self.kind == "raise" else self.kind
        return self._crafted(book, state, "Its kind", variant)


@frozen
class SetSize(Craft):
    size: int

    def changed(self, book: Book, hero: Hero) -> Hero:
        return _remade(hero, size=self.size)

    def caption(self, book: Book, state: State) -> Caption:
        caption = self._crafted(book, state, "Its size", str(self.size))
        price = f"Each casting burns {book.wax.large_spell} candle." if self.size > 1 else "It burns no more candle."
        return evolve(caption, detail=price)
