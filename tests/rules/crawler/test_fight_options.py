"""Each spell and special, in a fight with a shipped band where it gives the best chance of winning."""

import pytest

from tests.rules.crawler.parties import BOOK, HIT, MISS
from tests.rules.crawler.playouts import last_stand, lead

CLEAR_MARGIN = 0.15

# A band, the HP left to each of its foes, and for each hero who stands, their HP and mana or adrenaline.
STANDS = {
    "smite": lambda: last_stand("nest", (10, 0, 0, 0), Bram=(1, 2)).take("attack", *HIT),
    "aim": lambda: last_stand("board", (0, 4), round=2, Wren=(1, 1)).take("attack", *MISS),
    "action-surge": lambda: last_stand("heavies", (9, 0, 0), Wren=(1, 1)),
    "persevere": lambda: last_stand(
        "last-stand", (4, 4, 0, 0), acted="Oda Wren", forward="Wren", Bram=(2, 5), Oda=(1, 0), Wren=(1, 0)
    ),
    "weak-spot": lambda: last_stand("nest", (15, 0, 0, 0), acted="Bram", Bram=(14, 0), Wren=(6, 3)),
    "turn-undead": lambda: last_stand("feast", (4, 9, 0, 0), acted="Bram", Bram=(1, 4), Oda=(6, 3)),
    "divine-smite": lambda: last_stand("den", (10, 0, 0, 0), Oda=(10, 1)),
    "healing-word": lambda: last_stand("engine", (12,), round=2, Bram=(0, 2), Oda=(1, 2)),
    "healing-hands": lambda: last_stand("patrol", (8, 0, 6, 6), Bram=(0, 5), Oda=(1, 5)),
    "magic-missile": lambda: last_stand("workshop", (0, 5, 2, 0), Ilse=(7, 4)),
    "extra": lambda: last_stand("congregation", (8, 5, 0, 0), Ilse=(7, 5)).take("magic-missile", 1),
    "burning-hands": lambda: last_stand("nest", (3, 3, 0, 0), Ilse=(2, 4)),
    "fire-ball": lambda: last_stand("board", (0, 24), round=2, acted="Oda", Oda=(6, 0), Ilse=(5, 6)),
    "vampirism": lambda: last_stand("engine", (22,), round=2, forward="Ilse", Bram=(2, 4), Ilse=(1, 7)),
    "troll-the-dead": lambda: last_stand("footpads", (3, 0, 3, 1), round=2, acted="Wren", Oda=(9, 5), Wren=(7, 0)),
    "guide": lambda: last_stand("court", (8, 0, 0), round=2, Bram=(3, 4), Ilse=(4, 3)),
    "fog-cloud": lambda: last_stand("roost", (6, 6, 0, 0), acted="Wren", Wren=(10, 0), Ilse=(1, 2)),
    "resistance": lambda: last_stand("last-stand", (12, 0, 0, 0), acted="Bram", Bram=(9, 2), Oda=(1, 0)),
    "light": lambda: last_stand(
        "court", (1, 0, 0), round=3, torches=(), forward="Ilse", Bram=(1, 0), Oda=(1, 0), Ilse=(1, 2)
    ),
    "hold-portal": lambda: last_stand("honour-guard", (8, 0, 0, 0), round=2, acted="Bram", Bram=(16, 2), Ilse=(7, 3)),
    "potion": lambda: last_stand("engine", (12,), round=2, potions=1, Bram=(0, 2), Ilse=(1, 0)),
    "swap": lambda: last_stand("nest", (3, 3, 0, 0), acted="Oda", Oda=(1, 0), Ilse=(1, 4)),
}
OUT_OF_A_FIGHT = {"alarm", "detect-magic", "speak-with-dead", "second-wind"}  # in test_room_options.py


def test_no_spell_or_special_is_left_out():
    assert {*BOOK.spells, *BOOK.specials} - set(STANDS) == OUT_OF_A_FIGHT


@pytest.mark.long
@pytest.mark.parametrize("option", STANDS)
def test_it_wins_more_often_than_any_other_move(option):
    assert lead(STANDS[option](), option) > CLEAR_MARGIN
