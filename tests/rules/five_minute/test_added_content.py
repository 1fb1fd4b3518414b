"""The monsters, spells and classes that a pack adds turn up in play."""

from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.table_rules import MoveArguments, Side, Who
from dungeon_tui.rules.five_minute.book import Calling, Monster, Spell
from dungeon_tui.rules.five_minute.bot import BOT
from dungeon_tui.rules.five_minute.crawl.encounters import foes_for
from dungeon_tui.rules.five_minute.crawl.party import builder_options
from dungeon_tui.rules.five_minute.table import TABLE_RULES
from dungeon_tui.storage.shipped.art import art
from tests.rules.five_minute.parties import BOOK, hero, only, party, room_of, walk


def test_a_monster_of_a_name_and_three_numbers_turns_up_among_any_kin():
    book = evolve(BOOK, foes=BOOK.foes | {"imp": Monster(name="Imp", defense=1, save=3, hp=2)})
    rooms = (
        room_of(Role.FIGHT, kin, danger=danger, lot=lot)
        for kin, danger, lot in product(("folk", "beast"), (1, 2, 3), range(6))
    )
    met = {(room.kin, room.danger) for room in rooms if foes_for(book, room) == ["imp"]}
    assert met == {("folk", 2), ("beast", 2)}


@pytest.fixture
def witch():
    """A new class with a new spell, facing a foe with 2 HP."""
    book = only("goblin-squad")
    bolt = Spell("Bolt", cost=4, works_as="magic-missile", amount=2)
    calling = Calling(name="Witch", fight=2, save=4, reserve=5, spells=("bolt",))
    book = evolve(book, spells=book.spells | {"bolt": bolt}, classes=book.classes | {"witch": calling})
    return walk(party(evolve(hero("thief", fight=2, reserve=5), calling="witch")), Role.FIGHT, book=book).enter()


def test_an_added_spell_is_in_the_menu_with_its_own_name_cost_and_strength(witch):
    caption = witch.option("bolt").action.caption(witch.book, witch.state)
    assert (caption.label, caption.cost, witch.option("magic-missile")) == ("Bolt", "4 MP", None)
    assert witch.odds(witch.option("bolt").action) == {"kill": Fraction(1, 2)}
    witch.take("bolt", 4)
    assert (witch.state.foes[0].hp, witch.state.heroes[0].reserve) == (0, 1)


def test_the_bot_casts_an_added_spell(witch):
    choice = BOT.choose(witch.crawl, CrawlState(witch.state, witch.progress), witch.asking, may_flee=False)
    assert choice.counted_as == "bolt"


def test_the_table_knows_an_added_spell(witch):
    moves = TABLE_RULES.moves(witch.book, witch.state, Who(Side.HERO))
    (cast,) = (move for move in moves if move.known and move.words.startswith("cast"))
    assert (cast.words, cast.make(MoveArguments(targets=(0,)))) == ("cast bolt", witch.option("bolt").action)


def test_an_added_class_is_in_the_builder_and_has_a_picture(witch):
    assert "choose-class 0 witch" in [action.key for action in builder_options(witch.book, witch.state)]
    assert witch.ruleset.board(witch.book, witch.state, None).heroes[0].art in art().sprites
