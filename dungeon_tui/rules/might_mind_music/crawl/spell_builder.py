"""M18, MA7: learning a spell in the builder, or making one of your own."""

from collections.abc import Iterator
from typing import Any, get_args

from attrs import evolve, frozen

from dungeon_tui.rules.core.names import name_objections
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.might_mind_music.book import STATS, Book, Spell, SpellKind, Stat
from dungeon_tui.rules.might_mind_music.crawl.sheet_setting import SheetSetting
from dungeon_tui.rules.might_mind_music.state import Action, Context, Hero, State, TextAction
from dungeon_tui.rules.might_mind_music.written.spells import (
    KINDS_CAST_ON_FOE,
    KINDS_CAST_ON_HERO,
    KINDS_WITH_SIZE,
    effect_text,
)

OWN_SPELL = "own"  # stands in for a spell's id
_CASTING_STATS: tuple[Stat, ...] = ("mind", "music")  # M16
# A spell's name labels its line of a fight's menu, so it must differ from the labels of the other lines.
_RESERVED_NAMES = ("Attack", "Press", "Feint", "Talk", "Sneak", "Flee")


def spell_options(book: Book, state: State, index: int) -> Iterator[Action]:
    """Each spell that the hero knows has a line, and there is an empty line while they could know more."""
    hero = state.heroes[index]
    most_spells = book.party.slots // book.party.spell_slots
    for place in range(min(len(hero.spells) + 1, most_spells)):
        others = hero.spells[:place] + hero.spells[place + 1 :]
        yield Learn(index, place, "")
        for spell_id, spell in book.spells.items():
            if spell not in others:
                yield Learn(index, place, spell_id)
        if not any(spell.made for spell in others):
            yield Learn(index, place, OWN_SPELL)
    if own := _own_spell(hero):
        yield from _own_spell_options(book, index, own)


def _own_spell_options(book: Book, hero: int, spell: Spell) -> Iterator[Action]:
    yield NameSpell(hero, text=spell.name)
    yield from (SetPower(hero, stat) for stat in _CASTING_STATS)
    for kind in get_args(SpellKind):
        if kind == "raise":
            yield from (SetKind(hero, kind, stat) for stat in STATS)
        elif kind != "story":  # A story spell needs a game master to say what it does.
            yield SetKind(hero, kind)
    if spell.kind in KINDS_WITH_SIZE:
        yield from (SetSize(hero, size) for size in range(1, book.party.largest_spell + 1))


def _own_spell(hero: Hero) -> Spell | None:
    return next((spell for spell in hero.spells if spell.made), None)


def _with_own_spell_changed(hero: Hero, **changes: Any) -> Hero:
    return evolve(hero, spells=tuple(evolve(spell, **changes) if spell.made else spell for spell in hero.spells))


def _description(spell: Spell) -> str:
    if spell.kind in KINDS_CAST_ON_HERO:
        whom = "On a hero"
    elif spell.kind in KINDS_CAST_ON_FOE:
        whom = "On a foe"
    else:
        whom = "For the party"
    return f"{whom}: {effect_text(spell)}. Throws {spell.stat.title()}; a failure backfires."


@frozen
class Learn(SheetSetting):
    place: int
    spell: str  # an id from the book, OWN_SPELL, or empty for none

    def spell_learned(self, book: Book, hero: Hero) -> Spell | None:
        if self.spell != OWN_SPELL:
            return book.spells.get(self.spell)
        best_stat = max(_CASTING_STATS, key=lambda stat: hero.full[stat])
        return _own_spell(hero) or evolve(book.party.first_spell, stat=best_stat)

    def applied_to(self, book: Book, hero: Hero) -> Hero:
        spells = (*hero.spells[: self.place], self.spell_learned(book, hero), *hero.spells[self.place + 1 :])
        return evolve(hero, spells=tuple(spell for spell in spells if spell))

    def caption(self, book: Book, state: State) -> Caption:
        label = f"Spell {self.place + 1}"
        spell = self.spell_learned(book, state.heroes[self.hero])
        if spell is None:
            detail = f"A spell takes {book.party.spell_slots} slots."
            return self._caption(book, state, label=label, variant="none", detail=detail)
        if spell.made:
            detail = "Set its name, stat, kind and size below."
            return self._caption(book, state, label=label, variant="your own", detail=detail)
        detail = _description(spell)
        return self._caption(book, state, label=label, variant=spell.name, note=effect_text(spell), detail=detail)


@frozen
class NameSpell(TextAction):
    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return name_objections(self.text, (*(spell.name for spell in book.spells.values()), *_RESERVED_NAMES))

    def run(self, context: Context) -> None:
        hero = _with_own_spell_changed(context.state.heroes[self.hero], name=self.text)
        context.state = context.state.replace_hero(self.hero, hero)

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Its name", variant=self.text, detail="Enter types a new name.", page=hero_card(self.hero))


class OwnSpellSetting(SheetSetting):
    def _spell_caption(self, book: Book, state: State, label: str, variant: str) -> Caption:
        spell = _own_spell(self.applied_to(book, state.heroes[self.hero]))
        assert spell is not None
        detail = _description(spell)
        return self._caption(book, state, label=label, variant=variant, note=effect_text(spell), detail=detail)


@frozen
class SetPower(OwnSpellSetting):
    """Choose the stat that the spell is cast with."""

    stat: Stat

    def applied_to(self, book: Book, hero: Hero) -> Hero:
        return _with_own_spell_changed(hero, stat=self.stat)

    def caption(self, book: Book, state: State) -> Caption:
        return evolve(self._spell_caption(book, state, "Its stat", self.stat.title()), note="")


@frozen
class SetKind(OwnSpellSetting):
    kind: SpellKind
    raises: Stat = "might"

    def applied_to(self, book: Book, hero: Hero) -> Hero:
        return _with_own_spell_changed(hero, kind=self.kind, raises=self.raises)

    def caption(self, book: Book, state: State) -> Caption:
        variant = f"raise {self.raises.title()}" if self.kind == "raise" else self.kind
        return self._spell_caption(book, state, "Its kind", variant)


@frozen
class SetSize(OwnSpellSetting):
    size: int

    def applied_to(self, book: Book, hero: Hero) -> Hero:
        return _with_own_spell_changed(hero, size=self.size)

    def caption(self, book: Book, state: State) -> Caption:
        price = f"Each casting burns {book.wax.large_spell} candle." if self.size > 1 else "It burns no more candle."
        return evolve(self._spell_caption(book, state, "Its size", str(self.size)), detail=price)
