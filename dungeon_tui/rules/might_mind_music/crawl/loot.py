"""MA8: the wax, items and scrolls that a party finds, and the reading of scrolls."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.might_mind_music import moments
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.candle import FindWax
from dungeon_tui.rules.might_mind_music.crawl.rooms import LEAVE
from dungeon_tui.rules.might_mind_music.state import Action, Context, State, Step
from dungeon_tui.rules.might_mind_music.written.rounds import must_have_turn, take_turn
from dungeon_tui.rules.might_mind_music.written.spells import (
    ApplySpell,
    caption_with_target,
    effect_text,
    must_be_valid_target,
    spreads,
)


@frozen
class ScrollFound(Event):
    rule = "MA8"
    spell: str
    effect: str


@frozen
class ScrollRead(Event):
    rule = "MA8"
    hero: str
    spell: str


@frozen
class ItemTaken(Event):
    rule = "MA8"
    hero: str
    item: str


@frozen
class ItemLeft(Event):
    rule = "MA8"
    hero: str
    item: str


class SecretLearned(Event):
    rule = "MA9"


def scroll_in(book: Book, room: Room) -> str:
    return room.draw(book.rooms.scrolls, turn=2)


def item_in(book: Book, room: Room) -> str:
    return room.draw(book.rooms.wares, turn=3)


@frozen
class Loot(Step):
    """A fight that is won yields some wax and a scroll."""

    room: Room

    def run(self, context: Context) -> None:
        book = context.book
        wax = book.wax.spoils
        if self.room.prize:
            wax += book.wax.prize
        context.state = context.state.changed(looted=True)
        context.enqueue(FindWax(wax), FindScroll(scroll_in(book, self.room)))


@frozen
class FindScroll(Step):
    spell: str

    def run(self, context: Context) -> None:
        spell = context.book.spells[self.spell]
        context.state = context.state.changed(scrolls=(*context.state.scrolls, self.spell))
        context.emit(ScrollFound(spell.name, effect_text(spell)))


class LearnSecret(Step):
    """MA9: the party learns the boss's weak spot."""

    def run(self, context: Context) -> None:
        context.state = context.state.changed(knows_secret=True)
        context.emit(SecretLearned())


@frozen
class GiveUpItem(Step):
    hero: int
    item: str

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.hero]
        context.state = context.state.replace_hero(self.hero, hero.without_item(context.book, self.item))
        context.emit(ItemLeft(hero.name, hero.item_name(context.book, self.item)))


@frozen
class Take(Action):
    """A hero takes an item, in place of `old` if there is one, and the party moves on."""

    hero: int
    item: str
    old: str = ""

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero = state.heroes[self.hero]
        if self.item in hero.items:
            yield "has one already"
        after = hero.with_items(book, (*hero.without_item(book, self.old).items, self.item))
        if after.free_slots(book) < 0:
            yield "no slot free"
        if after.full.armour > max(item.armour for item in book.items.values()):
            yield "too much armour"

    def run(self, context: Context) -> None:
        if self.old:
            GiveUpItem(self.hero, self.old).run(context)
        hero = context.state.heroes[self.hero]
        context.state = context.state.replace_hero(self.hero, hero.with_items(context.book, (*hero.items, self.item)))
        context.emit(ItemTaken(hero.name, context.book.items[self.item].name))
        context.enqueue(LEAVE)

    def caption(self, book: Book, state: State) -> Caption:
        item = book.items[self.item]
        old = book.items.get(self.old)
        old_name = state.heroes[self.hero].item_name(book, self.old) if old else ""
        return Caption(
            label=item.name.capitalize(),
            variant=f"for {old_name}" if old else "in a free slot",
            detail=f"{item.text} The {old_name} goes: {old.text}" if old else item.text,
            page=hero_card(self.hero),
            actor=hero_card(self.hero),
        )


class HandOver(Take):
    """The same move, on every hero's page of the menu."""

    def caption(self, book: Book, state: State) -> Caption:
        label = f"Give it to {state.heroes[self.hero].name}"
        return evolve(super().caption(book, state), label=label, variant="", page="")


@frozen
class ReadScroll(Action):
    """A scroll takes the action and no throw, and is used up."""

    hero: int
    spell: str
    target: int

    @property
    def counted_as(self) -> str:
        return f"read-{self.spell}"

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield from must_have_turn(state, self.hero)
        yield from must_be_valid_target(state, book.spells[self.spell], self.target)

    def run(self, context: Context) -> None:
        take_turn(context, self.hero)
        spell = context.book.spells[self.spell]
        context.emit(ScrollRead(context.state.heroes[self.hero].name, spell.name))
        if not moments.SCROLL_CRUMBLES.grant(context, Occasion(self.hero)):
            scrolls = list(context.state.scrolls)
            scrolls.remove(self.spell)
            context.state = context.state.changed(scrolls=tuple(scrolls))
        context.enqueue(ApplySpell(self.hero, spell, self.target), moments.SCROLL_READ.step(Occasion(self.hero)))

    def caption(self, book: Book, state: State) -> Caption:
        spell = book.spells[self.spell]
        saved_by = moments.SCROLL_CRUMBLES.granted_by(book, state, Occasion(self.hero))
        reach = ", for all of them" if spreads(book, state, self.hero, spell) else ""
        fate = f"the {saved_by} saves it" if saved_by else "is used up"
        caption = Caption(
            label=f"Read {spell.name}",
            cost="" if saved_by else "scroll",
            detail=f"{spell.name}: {effect_text(spell)}{reach}. It cannot fail, and {fate}.",
            page=hero_card(self.hero) if state.round else "",
            actor=hero_card(self.hero),
        )
        return caption_with_target(caption, state, spell, self.target)
