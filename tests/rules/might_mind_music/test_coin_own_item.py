"""MA5: an item of the player's own naming."""

from fractions import Fraction

import pytest

from dungeon_tui.play import resume
from dungeon_tui.play.crawl import favourites
from dungeon_tui.play.table.builder import open_builder, seat_built
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.table_rules import Side, Who
from dungeon_tui.storage.user.favourites import find
from tests.bench import MMM, unsaved
from tests.rules.might_mind_music.parties import BOOK, READY, H, chance, inside
from tests.seats import seated

NAME = "Nan's [b]Big $poon"


def take(session, key, text=None):
    action = next(option.action for option in session.pending.options if option.action.key == key)
    session.choose(action if text is None else action.with_text(text))
    return session


def packed(session=None, name=NAME):
    session = session or unsaved(MMM, 1, quick=False)
    return take(take(session, "pack 0 chain none"), "name-item 0", name)


def test_it_takes_a_slot_and_comes_after_the_older_options():
    session = unsaved(MMM, 1, quick=False)
    last = [(option.action.key, option.barred) for option in session.pending.options[-3:]]
    assert last == [(f"name-item {hero}", "free 1 slot first") for hero in range(3)]
    assert packed(session).game.state.heroes[0].free_slots(BOOK) == 0


def test_it_can_be_renamed_dropped_and_swapped():
    assert take(packed(), "name-item 0", "ladle").game.state.heroes[0].keepsake == "ladle"
    for session in (take(packed(), "name-item 0", ""), take(packed(), "pack 0 keepsake none")):
        barrius = session.game.state.heroes[0]
        assert (barrius.keepsake, barrius.free_slots(BOOK)) == ("", 1)


@pytest.mark.parametrize("name", ["Chain Mail", "jacket", "bits, bobs", "None", "x" * 25])
def test_a_name_that_a_table_would_misread_is_refused(name):
    session = packed()
    action = next(action for action in session.pending.actions if action.key == "name-item 0")
    assert session.objection(action.with_text(name))


def test_it_is_given_up_for_a_coin_under_its_own_name():
    walk = inside(Role.CACHE, packed().game.state)
    key = "open-cache 0 for keepsake"
    assert (walk.option(key).action.caption(BOOK, walk.state).variant, chance(walk, key)) == (NAME, Fraction(7, 8))
    assert f"Barrius gives up the {NAME} for a coin." in walk.take(key, H, H, H).log
    assert walk.state.heroes[0].free_slots(BOOK) == 1


def test_its_line_in_a_fight_cannot_take_another_s_label():
    walk = inside(state=packed(name="attack").game.state)
    assert walk.option("attack 0 0 for keepsake").action.caption(BOOK, walk.state).label == "Use attack"


def test_it_survives_a_save_and_a_favourite(tmp_path):
    session, path = packed(), tmp_path / "save.toml"
    path.write_text(session.text(), encoding="utf-8")
    assert resume.load(path).game.state == session.game.state
    favourites.keep(session, "Cooks", session.game.state)
    assert favourites.with_favourite(MMM, find(MMM, "Cooks"), BOOK, READY).heroes[0].keepsake == NAME


def test_it_is_seated_at_a_table_by_its_name():
    table = seated("mmm")
    session = take(take(packed(open_builder(table)), f"to {Stage.FORMATION}"), f"to {Stage.FORK}")
    assert seat_built(table, session.game.state).ok
    assert table.snapshot.sheet(Who(Side.HERO, 0))["items"] == ("sword", "chainmail", "leather-jacket", NAME)
