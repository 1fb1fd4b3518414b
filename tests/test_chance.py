from collections import Counter
from hashlib import shake_128

from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.dice import Dice


def test_a_stream_follows_its_documented_recipe():
    digest = shake_128(b"dice/7/moss").digest(16)
    expected = tuple(int.from_bytes(digest[at : at + 8], "big") % 6 + 1 for at in (0, 8))
    assert RandomStream("moss", "dice", position=7).roll(Dice(2, 6)) == expected


def test_dice_are_fair():
    stream = RandomStream("fair", "dice")
    throws = Counter(stream.roll(Dice(2, 6)) for _ in range(36_000))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in throws.values())
    assert len(throws) == 36
    assert chi_squared < 66.6  # the 99.9th percentile at 35 degrees of freedom
