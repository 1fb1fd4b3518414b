"""What docs/adding-a-spell.md promises of a spell that is listed in `SPELLS`."""

from typing import get_args

import pytest
from attrs import evolve, frozen

from dungeon_tui.rules.core.table_rules import MoveArguments, Side
from dungeon_tui.rules.crawler.book import SpellId
from dungeon_tui.rules.crawler.crawl.relevant_options import every_target
from dungeon_tui.rules.crawler.table.moves import hero_moves, spell_move
from dungeon_tui.rules.crawler.written.powers import SpellOnFoe, SpellOnHero
from dungeon_tui.rules.crawler.written.spells import SPELLS
from tests.rules.crawler.parties import BOOK, fight, foe, hero, party


@frozen
class LongCurse(SpellOnFoe):
    pass


@frozen
class LongBlessing(SpellOnHero):
    pass


def test_each_spell_with_code_is_in_the_book_and_in_both_lists():
    in_book = {name for name, spell in BOOK.spells.items() if not spell.works_as}
    assert {spell.verb for spell in SPELLS} == in_book, "SPELLS in written/spells/__init__.py"
    assert set(get_args(SpellId)) - {""} == in_book, "SpellId in book.py"


@pytest.mark.parametrize(
    ("spell", "name", "side", "targets"),
    [(LongCurse, "long-curse", Side.FOE, [1, 2]), (LongBlessing, "long-blessing", Side.HERO, [0, 1])],
)
def test_a_spell_with_one_target_needs_no_code_for_the_menu_or_the_table(spell, name, side, targets):
    state = fight(party(hero("mage"), hero("cleric")), foe("A"), foe("B"), foe("C")).state.with_foe(0, hp=0)
    assert list(every_target(spell)(BOOK, state, 0)) == targets
    move = spell_move(BOOK, state, 0, spell)
    assert (move.words, move.at, move.make(MoveArguments(targets=(1,)))) == (name, side, spell(0, 1))


def test_a_table_whose_book_is_older_than_a_spell_goes_without_it():
    older = evolve(BOOK, spells={name: spell for name, spell in BOOK.spells.items() if name != "guide"})
    state = party(hero("mage"))
    words = [{move.words for move in hero_moves(book, state, 0)} for book in (BOOK, older)]
    assert words[0] - words[1] == {"cast guide"}
