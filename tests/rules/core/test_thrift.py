import pytest
from attrs import frozen

from dungeon_tui.rules.core.thrift import Record, derived, evolve, evolve_at, keep_for_book, keep_last


@frozen(slots=False, cache_hash=True)
class Hero(Record):
    name: str
    hp: int

    @derived("hp")
    def standing(self):
        return self.hp > 0


@frozen(slots=False)
class Party(Record):
    heroes: tuple[Hero, ...]


def test_a_copy_is_equal_to_a_fresh_record_and_hashes_alike():
    hale = Hero("Bram", 3)
    assert hale in {hale}
    assert hale.standing
    down = evolve(hale, hp=0)
    assert down in {Hero("Bram", 0)}
    assert (down.standing, hale.standing, hale.hp) == (False, True, 3)


def test_an_unknown_field_is_refused():
    with pytest.raises(TypeError, match="Hero has no field mana"):
        evolve(Hero("Bram", 3), mana=1)


def test_only_the_chosen_parts_change():
    party = Party((Hero("Bram", 3), Hero("Wren", 2)))
    assert evolve_at(party, "heroes", [1], {"hp": 0}) == Party((Hero("Bram", 3), Hero("Wren", 0)))
    assert evolve_at(party, "heroes", [1], {"hp": 2}) is party


def test_an_answer_is_kept_until_any_argument_changes():
    joined = keep_last(lambda first, second: [first, second])
    assert joined("a", "b") is joined("a", "b")
    assert [joined("a", "c"), joined("b", "c")] == [["a", "c"], ["b", "c"]]


def test_answers_are_kept_for_one_book_and_never_given_for_another():
    asked = []

    @keep_for_book
    def cost(book, spell):
        asked.append(spell)
        return book[spell]

    cheap, dear = {"hex": 1, "mend": 2}, {"hex": 5}
    assert [cost(cheap, "hex"), cost(cheap, "mend"), cost(cheap, "hex"), cost(dear, "hex")] == [1, 2, 1, 5]
    assert asked == ["hex", "mend", "hex"]
