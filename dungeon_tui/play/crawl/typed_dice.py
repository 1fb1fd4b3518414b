"""A crawl played with real dice: each roll is put to the player as a choice."""

from attrs import frozen

from dungeon_tui.rules.core.protocols import BookLike, StateLike
from dungeon_tui.rules.core.steps import Action, Choice, TextAction
from dungeon_tui.rules.core.views import Caption


@frozen
class AppRolls(Action):
    plain = True

    coins: bool

    def caption(self, book: BookLike, state: StateLike) -> Caption:
        detail = f"Or throw it yourself, and press {'h or t for each coin' if self.coins else 'the face of each die'}."
        return Caption(label="Let the app roll", detail=detail, shortcut="r")


@frozen
class TypedFaces(TextAction):
    coins: bool

    def caption(self, book: BookLike, state: StateLike) -> Caption:
        detail = "Such as hht." if self.coins else "Such as 5 4, or =9 for the total. A face of 10 or more goes here."
        return Caption(label="Type the throw", detail=detail, shortcut="e")


def roll_choice(prompt: str, *, coins: bool) -> Choice:
    return Choice(prompt, (AppRolls(coins), TypedFaces(coins, text="")), None, None)
