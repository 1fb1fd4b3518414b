"""M3: filling a hero's slots in the builder."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.might_mind_music.book import Book, Item, Stat
from dungeon_tui.rules.might_mind_music.state import Action, Hero, Now, State


def needs(book: Book, hero: Hero) -> dict[Stat, str]:
    """A thing suits a hero who has a point in its stat. These are the stats that the kit calls for, and why."""
    items = (book.items[item] for item in hero.items)
    return {item.suits: item.name for item in items if item.suits} | {spell.stat: spell.name for spell in hero.spells}


def packing(book: Book, state: State, index: int) -> Iterator[Action]:
    hero = state.heroes[index]
    for shelf in ("Weapon", "Armour", "Item"):
        stock = [key for key, item in book.items.items() if _shelf(item) == shelf]
        held = [item for item in hero.items if item in stock]
        room = hero.free_slots(book) > 0 if shelf == "Item" else False
        for place, old in enumerate([*held, *[""] * (room or not held)], start=1):
            label = f"Item {place}" if shelf == "Item" else shelf
            yield from (Pack(index, label, old, new) for new in ("", *stock) if new == old or new not in held)


def _shelf(item: Item) -> str:
    return "Weapon" if item.weapon else "Armour" if item.armour else "Item"


@frozen
class Setting(Action):
    """One value on one line of a hero's sheet. No setting may leave the sheet against M3."""

    hero: int

    def changed(self, book: Book, hero: Hero) -> Hero:
        raise NotImplementedError

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero = self.changed(book, state.heroes[self.hero])
        if (short := -hero.free_slots(book)) > 0:
            yield f"free {short} slot{'s' * (short > 1)} first"
        yield from (f"{why} needs {stat.title()}" for stat, why in needs(book, hero).items() if not hero.full[stat])

    def run(self, context: Now) -> None:
        context.state = context.state.replacing(self.hero, self.changed(context.book, context.state.heroes[self.hero]))

    def _caption(self, book: Book, state: State, label: str, variant: str, note: str, detail: str) -> Caption:
        hero = state.heroes[self.hero]
        caption = Caption(label=label, variant=variant, note=note, detail=detail, page=hero_card(self.hero))
        return evolve(caption, in_force=self.changed(book, hero) == hero)


@frozen
class Pack(Setting):
    label: str
    old: str
    new: str

    @property
    def key(self) -> str:
        return f"pack {self.hero} {self.old or self.label.lower()} {self.new or 'none'}"

    def changed(self, book: Book, hero: Hero) -> Hero:
        items = [self.new if item == self.old else item for item in hero.items] if self.old else [*hero.items, self.new]
        return hero.carrying(book, filter(None, items))

    def caption(self, book: Book, state: State) -> Caption:
        if not self.new:
            detail = "Unarmed, each coin of an attack becomes a pair, and both must be heads."
            detail = detail if self.label == "Weapon" else f"Leaves room for more, of the {book.party.slots} slots."
            return self._caption(book, state, self.label, "none", "", detail)
        item = book.items[self.new]
        note = f"{item.armour} slot{'s' * (item.armour > 1)}" if item.armour else _uses(item)
        return self._caption(book, state, self.label, item.name, note, item.text)


def _uses(item: Item) -> str:
    helps = (f"+1 {throw}{f' ({sort})' * bool(sort)}" for throw, _, sort in (tag.partition("-") for tag in item.helps))
    return ", ".join(helps) or ("a coin, once" if item.buys else f"suits {item.suits.title()}" if item.suits else "")
