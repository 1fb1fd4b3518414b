"""A one-minute lesson: a short crawl under the real rules, whose moves and dice come from a script."""

from attrs import frozen

from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.dice import Faces
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.protocols import BookLike, StateLike
from dungeon_tui.rules.core.steps import Action, Choice, Roll
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.shipped import lessons
from dungeon_tui.storage.user.crawl_format import Checkpoint, SavedCrawl


@frozen
class SetOut(Action):
    plain = True

    def caption(self, book: BookLike, state: StateLike) -> Caption:
        return Caption(label="Start a real crawl", detail="Seven rooms and a boss, with honest dice.")


class Lesson(Session):
    """It is never saved, and has no undo or hints. Once `passed`, the player has asked for a real crawl."""

    is_lesson = True
    can_undo = False
    can_hint = False

    def __init__(self, ruleset_info: RulesetInfo) -> None:
        self._script, book = lessons.read(ruleset_info)
        self._step = 0
        self._faces: list[int] = []  # What the dice of the step in progress are still to show.
        crawl = Crawl(ruleset_info.ruleset(), book, self._script.dungeon)
        game = crawl.start(crawl.ruleset.house_type(), quick=True)
        first = Checkpoint(progress=game.progress, state=game.state)
        super().__init__(crawl, SavedCrawl(ruleset=ruleset_info.id, seed="lesson", edition="", checkpoints=(first,)))

    @property
    def _steps_done(self) -> bool:
        return self._step == len(self._script.steps)

    @property
    def lesson_text(self) -> str:
        return self._script.closing if self._steps_done else self._script.steps[self._step].say

    @property
    def location_text(self) -> str:
        steps = len(self._script.steps)
        return "lesson over" if self._steps_done else f"step {self._step + 1} of {steps}"

    def choose(self, action: Action) -> None:
        assert self.suggested
        if action.key != self.suggested.key:
            wanted = self.caption(self.suggested)
            raise RefusedError(f"the lesson goes on with {wanted.label} {wanted.variant}".strip())
        if self._steps_done:
            self.passed = True
            return
        self._faces = list(self._script.steps[self._step].dice)
        self._step += 1
        super().choose(action)
        assert not self._faces, f"step {self._step} has faces to spare"

    def switch_dice(self) -> None:
        raise RefusedError("a lesson's dice are fixed")

    def _roll_for_player(self, roll: Roll) -> Faces:
        faces, self._faces = self._faces[: roll.dice.count], self._faces[roll.dice.count :]
        return tuple(faces)

    def _roll_until_choice(self) -> None:
        super()._roll_until_choice()
        if self._steps_done:
            self.pending = Choice("That is the lesson", (SetOut(),), None, None)
        assert isinstance(self.pending, Choice)
        words = "set-out" if self._steps_done else self._script.steps[self._step].take
        legal = self.pending.legal
        self.suggested = next((action for action in legal if f"{action.key} ".startswith(f"{words} ")), None)
        assert self.suggested, f"step {self._step + 1} takes {words!r}, not among {[action.key for action in legal]}"
