import pytest

from dungeon_tui.play.crawl.lesson import Lesson
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.shipped import lessons


@pytest.fixture
def lesson(shipped_ruleset_info):
    return Lesson(shipped_ruleset_info)


def test_enter_alone_plays_a_lesson_with_exactly_its_dice(lesson, home):
    script, said = lessons.read(lesson.ruleset_info)[0], []
    while not lesson.passed:
        said.append(lesson.lesson_text)
        lesson.choose(Menu(lesson).line.selected.action)
    assert said == [*(step.say for step in script.steps), script.closing]
    assert 8 <= len(script.steps) <= 12
    assert max(map(len, said)) <= 150
    assert sum(len(entry.dice) for entry in lesson.journal) >= sum(len(step.dice) for step in script.steps) > 0
    assert not home.exists()


def test_another_move_is_refused_with_the_one_that_is_wanted(lesson):
    while len(lesson.pending.legal) == 1:
        lesson.choose(lesson.suggested)
    before, wanted = lesson.game, Menu(lesson).line.label
    with pytest.raises(RefusedError, match=wanted):
        lesson.choose(next(action for action in lesson.pending.legal if action is not lesson.suggested))
    assert lesson.game is before
