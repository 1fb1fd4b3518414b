"""MA15: the last hero of a round, whose attack can open the way for nobody, may have the party brace instead."""

from collections.abc import Iterator

from attrs import field, frozen

from dungeon_tui.rules.core.steps import NOT_IN_KEY
from dungeon_tui.rules.core.views import Caption, hero_card
from dungeon_tui.rules.core.wording import counted
from dungeon_tui.rules.might_mind_music.book import Book
from dungeon_tui.rules.might_mind_music.state import Action, Context, HeroEvent, State
from dungeon_tui.rules.might_mind_music.written.rounds import blows_in_a_round, must_have_turn, take_turn, within_reach


class Braced(HeroEvent):
    rule = "MA15"


def can_brace(book: Book, state: State) -> bool:
    """A lone hero would only put the fight off."""
    return book.coins.brace > 0 and len(state.yet_to_act) == 1 < len(state.standing)


@frozen
class Brace(Action):
    hero: int
    plain: bool = field(default=False, eq=False, metadata=NOT_IN_KEY)  # type: ignore[misc]

    def objections(self, book: Book, state: State) -> Iterator[str]:
        return must_have_turn(state, self.hero)

    def run(self, context: Context) -> None:
        take_turn(context, self.hero)
        context.state = context.state.changed(braced=True)
        context.emit(Braced(context.state.heroes[self.hero].name))

    def caption(self, book: Book, state: State) -> Caption:
        blows = sum(max(blows_in_a_round(book, state, foe), 0) for foe in within_reach(book, state))
        return Caption(
            label="Brace",
            note=f"{counted(blows, 'blow')} to come",
            detail=f"No attack, but every hero defends with {counted(book.coins.brace, 'coin')} more this round.",
            page=hero_card(self.hero),
            actor=hero_card(self.hero),
            comes_early=True,
        )
