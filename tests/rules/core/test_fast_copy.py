from functools import cached_property

import pytest
from attrs import frozen

from dungeon_tui.rules.core.fast_copy import evolve_items


@frozen(slots=False)
class Hero:
    name: str
    hp: int

    @cached_property
    def standing(self):
        return self.hp > 0


@frozen(slots=False)
class Party:
    heroes: tuple[Hero, ...]

    @cached_property
    def standing(self):
        return [hero.name for hero in self.heroes if hero.standing]


def test_only_the_chosen_items_change():
    party = Party((Hero("Bram", 3), Hero("Wren", 2)))
    assert evolve_items(party, "heroes", [1], {"hp": 0}) in {Party((Hero("Bram", 3), Hero("Wren", 0)))}
    assert evolve_items(party, "heroes", [1], {"hp": 2}) is party


def test_a_copy_never_keeps_a_cached_property():
    party = Party((Hero("Bram", 3), Hero("Wren", 2)))
    assert party.standing == ["Bram", "Wren"]
    assert evolve_items(party, "heroes", [1], {"hp": 0}).standing == ["Bram"]
    assert party.standing == ["Bram", "Wren"]


@pytest.mark.parametrize("name", ["mana", "standing"])
def test_what_is_no_field_is_refused(name):
    with pytest.raises(TypeError, match=f"Hero has no field {name}"):
        evolve_items(Party((Hero("Bram", 3),)), "heroes", [0], {"hp": 0, name: 1})
