"""MA8: what a party comes by in a crawl, and the scrolls that it carries."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.progress import RoomLeft
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.coins import must_have_turn, take_turn
from dungeon_tui.rules.might_mind_music.exits import LeaveRoom
from dungeon_tui.rules.might_mind_music.magic import TakeEffect, aimed, effect_of, must_suit
from dungeon_tui.rules.might_mind_music.state import Action, Now, State, Step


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


@frozen
class SecretLearned(Event):
    rule = "MA9"


def scroll_in(book: Book, room: Room) -> str:
    return room.draw(book.rooms.scrolls, turn=2)


def item_in(book: Book, room: Room) -> str:
    return room.draw(book.rooms.wares, turn=3)


@frozen
class Leave(Action):
    plain = True

    def run(self, context: Now) -> None:
        context.state = evolve(context.state, entered=())
        context.emit(RoomLeft())
        context.enqueue(LeaveRoom())

    def caption(self, book: Book, state: State) -> Caption:
        return Caption(label="Move on", detail="On to the next doors.")


@frozen
class FindScroll(Step):
    spell: str

    def run(self, context: Now) -> None:
        spell = context.book.spells[self.spell]
        context.state = evolve(context.state, scrolls=(*context.state.scrolls, self.spell))
        context.emit(ScrollFound(spell.name, effect_of(spell)))


@frozen
class LearnSecret(Step):
    def run(self, context: Now) -> None:
        context.state = evolve(context.state, knows_secret=True)
        context.emit(SecretLearned())


@frozen
class Part(Step):
    """A hero parts with an item."""

    hero: int
    item: str

    def run(self, context: Now) -> None:
        hero = context.state.heroes[self.hero]
        context.state = context.state.replacing(self.hero, hero.dropping(context.book, self.item))
        context.emit(ItemLeft(hero.name, context.book.items[self.item].name))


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
        after = hero.carrying(book, (*hero.dropping(book, self.old).items, self.item))
        if after.free_slots(book) < 0:
            yield "no slot free"
        if after.full.armour > max(item.armour for item in book.items.values()):
            yield "too much armour"

    def run(self, context: Now) -> None:
        if self.old:
            Part(self.hero, self.old).run(context)
        hero = context.state.heroes[self.hero]
        context.state = context.state.replacing(self.hero, hero.carrying(context.book, (*hero.items, self.item)))
        context.emit(ItemTaken(hero.name, context.book.items[self.item].name))
        context.enqueue(Leave())

    def caption(self, book: Book, state: State) -> Caption:
        item, old = book.items[self.item], book.items.get(self.old)
        return Caption(
            label=item.name.capitalize(),
            variant=f"for {old.name}" if old else "in a free slot",
            detail=item.text + (f" The {old.name} goes: {old.text}" if old else ""),
            page=hero_card(self.hero),
            actor=hero_card(self.hero),
        )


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
        yield from must_suit(state, book.spells[self.spell], self.target)

    def run(self, context: Now) -> None:
        take_turn(context, self.hero)
        spell, scrolls = context.book.spells[self.spell], list(context.state.scrolls)
        scrolls.remove(self.spell)
        context.state = evolve(context.state, scrolls=tuple(scrolls))
        context.emit(ScrollRead(context.state.heroes[self.hero].name, spell.name))
        context.enqueue(TakeEffect(self.hero, spell, self.target))

    def caption(self, book: Book, state: State) -> Caption:
        spell = book.spells[self.spell]
        caption = Caption(
            label=f"Read {spell.name}",
            cost="scroll",
            detail=f"{spell.name}: {effect_of(spell)}. It cannot fail, and is used up.",
            page=hero_card(self.hero) if state.round else "",
            actor=hero_card(self.hero),
        )
        return aimed(caption, state, spell, self.target)
