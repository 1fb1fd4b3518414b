from typing import Literal

import pytest
from attrs import frozen

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import house_settings, read_house
from dungeon_tui.rules.core.names import printable


@frozen
class House:
    fire_ball: Literal["everyone", "foes-only"] = "everyone"
    floor: Literal[0, 1] = 0


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Bob [/", "Bob [/"),
        ("Zoe\u0308 龍", "Zoë 龍"),
        ("  two \t words\n", "two words"),
        ("\x1b[31mred\x07", "[31mred"),
        ("a\u202eb\x9bc\udcff", "abc"),
        ("a \x07 b", "a b"),
    ],
)
def test_text_is_kept_as_typed_less_its_controls(typed, kept):
    assert printable(typed) == kept == printable(kept)


def test_switches_are_read_as_people_type_them_and_written_back():
    house = read_house(House, [" Fire-Ball = FOES-ONLY ", "floor=1"])
    assert house == House("foes-only", 1)
    assert (house_settings(house), house_settings(House())) == (["fire-ball=foes-only", "floor=1"], [])


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("fireball=everyone", "unknown house switch 'fireball'; did you mean fire-ball?"),
        ("floor=2", "unknown floor value '2'; choose from 0, 1"),
        ("floor", "floor needs a value: floor=0 or floor=1"),
    ],
)
def test_a_bad_switch_is_named(setting, message):
    with pytest.raises(RefusedError) as refusal:
        read_house(House, [setting])
    assert str(refusal.value) == message
