"""Naming a hero, which is the one thing that every party builder does alike."""

from collections.abc import Iterator
from typing import Any

from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.names import name_objections
from dungeon_tui.rules.core.steps import Now, TextAction
from dungeon_tui.rules.core.views import Caption, hero_card


@frozen
class Rename(TextAction[Any, Any]):
    """For a state with `heroes` and `with_hero`. `reserved` are names in use outside the party."""

    hero: int
    reserved: tuple[str, ...] = ()

    def objections(self, book: Any, state: Any) -> Iterator[str]:
        others = (hero.name for at, hero in enumerate(state.heroes) if at != self.hero)
        return name_objections(self.text, (*others, *self.reserved))

    def run(self, now: Now[Any, Any]) -> None:
        now.state = now.state.with_hero(self.hero, name=self.text)

    def caption(self, book: Any, state: Any) -> Caption:
        return Caption(label="Name", variant=self.text, detail="Enter types a new name.", page=hero_card(self.hero))
