"""What all the builder's changes to a hero's stats, items and spells have in common."""

from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.core.wording import counted
from dungeon_tui.rules.might_mind_music.book import Book, Stat
from dungeon_tui.rules.might_mind_music.state import Action, Context, Hero, State


def required_stats(book: Book, hero: Hero) -> dict[Stat, str]:
    """M3: the stats in which the hero must have a point, each with the name of an item or spell that needs it."""
    required: dict[Stat, str] = {}
    for item in (book.items[item_id] for item_id in hero.items):
        if item.suits:
            required[item.suits] = item.name
    for spell in hero.spells:
        required[spell.stat] = spell.name
    return required


@frozen
class SheetSetting(Action):
    """One value on one line of a hero's sheet. It is barred if the sheet would then break M3."""

    hero: int

    def applied_to(self, book: Book, hero: Hero) -> Hero:
        raise NotImplementedError

    def objections(self, book: Book, state: State) -> Iterator[str]:
        hero = self.applied_to(book, state.heroes[self.hero])
        slots_short = -hero.free_slots(book)
        if slots_short > 0:
            yield f"free {counted(slots_short, 'slot')} first"
        for stat, needed_by in required_stats(book, hero).items():
            if not hero.full[stat]:
                yield f"{needed_by} needs {stat.title()}"

    def run(self, context: Context) -> None:
        hero = self.applied_to(context.book, context.state.heroes[self.hero])
        context.state = context.state.replace_hero(self.hero, hero)

    def _caption(self, book: Book, state: State, *, label: str, variant: str, detail: str, note: str = "") -> Caption:
        hero = state.heroes[self.hero]
        in_force = self.applied_to(book, hero) == hero
        return Caption(
            label=label, variant=variant, note=note, detail=detail, page=hero_card(self.hero), in_force=in_force
        )
