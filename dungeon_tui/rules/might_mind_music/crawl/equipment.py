"""M3: choosing a hero's weapon, armour and items in the builder."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.core.wording import counted
from dungeon_tui.rules.might_mind_music.book import Book, Item
from dungeon_tui.rules.might_mind_music.crawl.sheet_setting import SheetSetting
from dungeon_tui.rules.might_mind_music.state import Action, Hero, State


def equipment_options(book: Book, state: State, index: int) -> Iterator[Action]:
    """Each thing that the hero carries has a line, on which it can be dropped or changed for another."""
    hero = state.heroes[index]
    for category in ("Weapon", "Armour", "Item"):
        available = [item_id for item_id, item in book.items.items() if _category(item) == category]
        carried = [item for item in hero.items if item in available]
        lines = list(carried)
        if not carried or (category == "Item" and hero.free_slots(book) > 0):
            lines.append("")  # An empty line lets the hero take up something more.
        for number, old in enumerate(lines, start=1):
            label = f"Item {number}" if category == "Item" else category
            for new in ("", *available):
                if new == old or new not in carried:
                    yield Pack(index, label, old, new)


def _category(item: Item) -> str:
    if item.weapon:
        return "Weapon"
    return "Armour" if item.armour else "Item"


@frozen
class Pack(SheetSetting):
    """The hero packs the `new` item in place of the `old` one. Either may be empty."""

    label: str
    old: str
    new: str

    @property
    def key(self) -> str:
        return f"pack {self.hero} {self.old or self.label.lower()} {self.new or 'none'}"

    def applied_to(self, book: Book, hero: Hero) -> Hero:
        items = [self.new if item == self.old else item for item in hero.items]
        if not self.old:
            items.append(self.new)
        return hero.with_items(book, (item for item in items if item))

    def caption(self, book: Book, state: State) -> Caption:
        if self.new:
            item = book.items[self.new]
            return self._caption(book, state, label=self.label, variant=item.name, note=_note(item), detail=item.text)
        if self.label == "Weapon":
            detail = "Unarmed, each coin of an attack becomes a pair, and both must be heads."
        else:
            detail = f"Leaves room for more, of the {book.party.slots} slots."
        return self._caption(book, state, label=self.label, variant="none", detail=detail)


def _note(item: Item) -> str:
    if item.armour:
        return counted(item.armour, "slot")
    if item.helps:
        return ", ".join(_advantage_text(tag) for tag in item.helps)
    if item.buys:
        return "a coin, once"
    return f"suits {item.suits.title()}" if item.suits else ""


def _advantage_text(tag: str) -> str:
    """`+1 talk (beast)` for the tag `talk-beast`."""
    throw, _, qualifier = tag.partition("-")
    return f"+1 {throw} ({qualifier})" if qualifier else f"+1 {throw}"
