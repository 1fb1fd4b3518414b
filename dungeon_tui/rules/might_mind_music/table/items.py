"""Items at a table, where they may be typed in any words."""

from dungeon_tui.rules.might_mind_music.book import Book, Item
from dungeon_tui.rules.might_mind_music.crawl.equipment import item_letters


def known_items(book: Book, items: tuple[str, ...]) -> list[Item]:
    """The book's entries for these items, however they are spaced: `chain mail` is `chainmail`."""
    by_letters = {item_letters(name): item for name, item in book.items.items()}
    found = (book.items.get(name) or by_letters.get(item_letters(name)) for name in items)
    return [item for item in found if item]
