"""The two decisions that the parties face together, as each ruleset puts them: a pick of relics, and a story."""

from fractions import Fraction
from typing import NamedTuple

from dungeon_tui.analysis.odds import Odds
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.relics import TakeRelic
from dungeon_tui.rules.core.steps import Action, Choice, StepContext
from dungeon_tui.rules.core.stories import ChooseStory


class StoryLine(NamedTuple):
    """One of a story's choices, by the way of making it that is likeliest to work."""

    label: str
    detail: str
    chance: Fraction | None  # None if it has no test
    barred: str
    is_bots: bool


def bots_move(column: Session) -> Action:
    assert isinstance(column.pending, Choice)
    if column.roll:  # It was left on real dice, and a bot has no say in the middle of a roll.
        return column.pending.default
    return column.ruleset_info.bot().choose(column.crawl, column.game, column.pending, may_flee=False)


def relic_options(column: Session) -> tuple[Action, ...]:
    """Each relic on offer and then leaving them all, or nothing if the party is not at a pick."""
    actions = column.pending.actions if isinstance(column.pending, Choice) else ()
    return actions if any(isinstance(action, TakeRelic) for action in actions) else ()


def at_a_story(column: Session) -> bool:
    actions = column.pending.actions if isinstance(column.pending, Choice) else ()
    return any(isinstance(action, ChooseStory) for action in actions)


def story_lines(column: Session) -> list[StoryLine]:
    """For a party that is at a story. The choice that the bot will make is shown in the way that it will make it."""
    assert isinstance(column.pending, Choice)
    bots = bots_move(column)
    best: dict[int, StoryLine] = {}
    for action in column.pending.actions:
        if isinstance(action, ChooseStory):
            line = _story_line(column, action, is_bots=action.key == bots.key)
            best[action.index] = max(best.get(action.index, line), line, key=_standing)
    return list(best.values())


def _standing(line: StoryLine) -> tuple[bool, Fraction]:
    return line.is_bots, line.chance or Fraction(0)


def _story_line(column: Session, action: ChooseStory, *, is_bots: bool) -> StoryLine:
    caption, barred = column.caption(action), column.objection(action)
    chance = None
    if action.test and not barred:
        start = StepContext(column.crawl.book, column.game.state)
        (chance,) = Odds(column.crawl.ruleset, start, action, caption.stakes[:1]).chances()
    return StoryLine(caption.label, caption.detail, chance, barred, is_bots)
