"""Faces as real dice show them."""

import pytest

from dungeon_tui.play.common.typed_faces import FaceQueue, is_whole_face
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.errors import RefusedError
from tests.seats import refused, say, seated, sheet, skirmish


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("d10: 0", 10),
        ("3d10: 0 10 4", 24),
        ("d%: 00", 100),
        ("d%: 00 0", 100),
        ("d%: 00 7", 7),
        ("d%: 40 7", 47),
        ("d100: 7, 40", 47),
        ("d%: 4 7", 47),
        ("d%: 40 0", 40),
        ("d%: 07", 7),
        ("2d%: 40 7 00 3", 50),
        ("d% + d10: 40 7 0", 57),
        ("2d% * 2: 40 7", 94),
        ("d% - d8: 40 7", 33),
    ],
)
def test_zeros_and_percentile_dice_are_read_as_they_lie(line, total):
    assert say(seated("crawler"), f"roll {line}").endswith(f"= {total}")


@pytest.mark.parametrize("line", ["d6: 0", "d20: 0", "d10: 00", "d%: 0", "d%: 45 7", "d%: 40 10", "d%: 40 7 1"])
def test_a_face_that_no_such_die_has_is_refused(line):
    refused(seated("crawler"), f"roll {line}")


@pytest.mark.parametrize(("damage", "faces", "dealt"), [("d10", "0", 10), ("d100", "40 7", 47), ("d100", "00 0", 100)])
def test_an_action_takes_them_too(damage, faces, dealt):
    table = skirmish("set Bram hp=200", f"set Grok damage={damage}", f"Grok attack Bram: 6 6 {faces}")
    assert sheet(table, "Bram")["hp"] == 200 - dealt


def test_a_face_after_a_d100_goes_to_the_next_die_if_it_can():
    table = skirmish("set Bram hp=200 armour=heavy", "set Grok damage=d100", "Grok attack Bram: 6 6 40 3")
    assert sheet(table, "Bram")["hp"] == 200 - (40 - (3 + 2))  # heavy armour stops d8+2


def test_a_single_roll_in_a_crawl_takes_them():
    assert FaceQueue.parse("0 3", coins=False).fill(Dice(2, 10), ()).faces == (10, 3)
    assert FaceQueue.parse("40 7", coins=False).fill(Dice(1, 100), ()).faces == (47,)
    assert FaceQueue.parse("40 7", coins=False).fill(Dice(2, 100), ()).faces == (40, 7)
    with pytest.raises(RefusedError, match="a d8 cannot show 0"):
        FaceQueue.parse("0", coins=False).fill(Dice(1, 8), ())


@pytest.mark.parametrize(("damage", "whole"), [("d10", "023456789"), ("d6", "123456"), ("d100", "")])
def test_the_keys_that_settle_a_die(damage, whole):
    roll = skirmish(f"set Grok damage={damage}", "Grok attack Bram: 6 6").asking
    assert "".join(key for key in "0123456789" if is_whole_face(key, roll, coins=False)) == whole
