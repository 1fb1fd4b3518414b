"""M3: choosing a hero's weapon, armour and items in the builder."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.rules.core.names import name_objections
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.core.wording import counted
from dungeon_tui.rules.might_mind_music.book import KEEPSAKE, Book, Item
from dungeon_tui.rules.might_mind_music.crawl.sheet_setting import SheetSetting
from dungeon_tui.rules.might_mind_music.state import Action, Context, Hero, State, TextAction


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
                if new == old or new not in (*carried, KEEPSAKE):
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
            name = state.heroes[self.hero].item_name(book, self.new)
            return self._caption(book, state, label=self.label, variant=name, note=_note(item), detail=item.text)
        if self.label == "Weapon":
            detail = "Unarmed, each coin of an attack becomes a pair, and both must be heads."
        else:
            detail = f"Leaves room for more, of the {book.party.slots} slots."
        return self._caption(book, state, label=self.label, variant="none", detail=detail)


def item_letters(name: str) -> str:
    """A table knows an item by these, however it is spaced: `chain mail` is `chainmail`."""
    return "".join(filter(str.isalnum, name.casefold()))


@frozen
class NameItem(TextAction):
    """The hero packs an item of the player's own naming, or renames the one that they have."""

    hero: int

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero = state.heroes[self.hero]
        if KEEPSAKE not in hero.items and hero.free_slots(book) < 1:
            yield "free 1 slot first"
        if not self.text:
            return  # The option is offered with no text, and giving none leaves the hero without the item.
        yield from name_objections(self.text, ())
        # A table lists a hero's items by name with commas between, and would take these for something else.
        if "," in self.text:
            yield "an item's name cannot have a comma"
        if item_letters(self.text) == "none":
            yield "leave the name empty for no item"
        for item_id, item in book.items.items():
            if item_id != KEEPSAKE and item_letters(self.text) in (item_letters(item_id), item_letters(item.name)):
                yield f"{item.name} is among the usual items"

    def run(self, context: Context) -> None:
        hero = context.state.heroes[self.hero]
        if not self.text:
            hero = hero.without_item(context.book, KEEPSAKE)
        elif KEEPSAKE not in hero.items:
            hero = hero.with_items(context.book, (*hero.items, KEEPSAKE))
        context.state = context.state.replace_hero(self.hero, evolve(hero, keepsake=self.text))

    def caption(self, book: Book, state: State) -> Caption:
        detail = f"Enter types its name. {book.items[KEEPSAKE].text}"
        return Caption(label="Own item", variant=self.text or "none", detail=detail, page=hero_card(self.hero))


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
