"""Repeats, rerolls and counts of successes."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from dungeon_tui.analysis.dice_notation import parse
from dungeon_tui.cli import dice as commands
from dungeon_tui.rules.core.errors import RefusedError
from tests.seats import refused, say, seated, sheet


def once(sides, *faces):
    """Every pair of a first throw and a second, as the face that stands."""
    return [second if first in faces else first for first, second in product(range(1, sides + 1), repeat=2)]


D6, D10 = range(1, 7), range(1, 11)


@pytest.mark.parametrize(
    ("typed", "dice", "result"),
    [
        ("2d6ro<3", [once(6, 1, 2)] * 2, sum),
        ("2d6RO<=2+3", [once(6, 1, 2)] * 2, lambda faces: sum(faces) + 3),
        ("2d6ro1ro6", [once(6, 1, 6)] * 2, sum),
        ("2d6ro>4", [once(6, 5, 6)] * 2, sum),
        ("3d4ro1kh2", [once(4, 1)] * 3, lambda faces: sum(sorted(faces)[1:])),
        ("4d6rr1", [range(2, 7)] * 4, sum),
        ("2d8r<2", [range(3, 9)] * 2, sum),
        ("2d8rr<2", [range(2, 9)] * 2, sum),
        ("3d6r1r2d1", [range(3, 7)] * 3, lambda faces: sum(sorted(faces)[1:])),
        ("2d6r1>=8", [range(2, 7)] * 2, lambda faces: sum(faces) >= 8),
        ("3d6>=10", [D6] * 3, lambda faces: sum(faces) >= 10),
        ("3d10cs>=7", [D10] * 3, lambda faces: sum(face >= 7 for face in faces)),
        ("3d10cs>7", [D10] * 3, lambda faces: sum(face > 7 for face in faces)),
        ("3d6cs=6+1", [D6] * 3, lambda faces: faces.count(6) + 1),
        ("3d6cs<=2>=2", [D6] * 3, lambda faces: sum(face <= 2 for face in faces) >= 2),
        ("3d10>7f1", [D10] * 3, lambda faces: sum(face >= 7 for face in faces) - faces.count(1)),
        ("3d6<2f>5", [D6] * 3, lambda faces: sum((face <= 2) - (face >= 5) for face in faces)),
        ("{3d10}>7", [D10] * 3, lambda faces: sum(face >= 7 for face in faces)),
        ("{3d6+2}>7f<3", [D6] * 3, lambda faces: sum((face + 2 >= 7) - (face + 2 <= 3) for face in faces)),
        ("{2d6, d10+1}>7", [D6, D6, D10], lambda faces: (faces[0] + faces[1] >= 7) + (faces[2] + 1 >= 7)),
        ("4d6kl2cs>=3f1", [D6] * 4, lambda faces: sum((face >= 3) - (face == 1) for face in sorted(faces)[:2])),
        ("2d6ro1cs>=5", [once(6, 1)] * 2, lambda faces: sum(face >= 5 for face in faces)),
    ],
)
def test_odds_match_enumeration_and_rolls_match_odds(typed, dice, result):
    ways = Counter(int(result(faces)) for faces in product(*dice))
    notation = parse(typed)
    odds = notation.odds()
    assert odds == {value: Fraction(count, ways.total()) for value, count in ways.items()}
    assert parse(str(notation.expression)).expression == notation.expression
    stream = random.Random(typed)
    rolled = Counter(notation.expression.roll(lambda sides, coin: stream.randint(1, sides))[0] for _ in range(1000))
    assert rolled.keys() <= odds.keys()
    assert all(abs(rolled[value] / 1000 - chance) < 0.06 for value, chance in odds.items())


def test_each_roll_that_a_die_adds_is_counted():
    odds = parse("d6!cs>=5").odds()
    # Two hits are a 6 and a 5, or two 6s and a miss.
    assert (odds[0], odds[2], odds[21]) == (Fraction(4, 6), Fraction(1, 36) + Fraction(4, 216), Fraction(2, 6**21))


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        (
            "2d6ro<3: 2 1 5",
            "2d6ro≤2 (rerolling 2 or less once; <3 leaves out the 3, unlike <=3): [2 rerolled 1][5] = 6",
        ),
        (
            "d8r<2: 2 1 5",
            "1d8rr≤2 (rerolling 2 or less as often as it takes; <2 includes the 2, as in Roll20): "
            "[2 rerolled 1 rerolled 5] = 5",
        ),
        (
            "3d10cs>=7f1: 7 1 0",
            "3d10cs≥7f1 (counting dice of 7 or more, less one for each 1): [7 hit][1 fail][10 hit] = 1",
        ),
        *(
            (f"{repeat}2d6: 1 2 3 4", "each of 2 separate rolls of 2d6: 3, 7 ([1][2] = 3; [3][4] = 7)")
            for repeat in ("2x", "2X ", "2#", "!rr 2 ", "rr 2 ", "/r 2x")
        ),
        ("2x3+d6: 1", "2 × 3 + 1d6: 2 × 3 + [1] = 7"),
        ("2x3 coinsurers", '2 × 3 (labelled "coinsurers"): 2 × 3 = 6'),
        ("2 #2d6", '2 (labelled "2d6"): 2 = 2'),
    ],
)
def test_typed_faces_at_a_table(line, reply):
    assert say(seated("crawler"), f"roll {line}") == reply


def test_the_commands_repeat():
    assert commands.roll("3x2d1").splitlines() == ["each of 3 separate rolls of 2d1:", *["[1][1] = 2"] * 3]
    assert commands.odds("3#d2", as_json=True) == (
        '{"read_as": "each of 3 separate rolls of 1d2", "mean": 1.5, "outcomes": {"1": "1/2", "2": "1/2"}}'
    )


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("roll d6rr<7", "never end"),
        ("roll d2r1r2", "never end"),
        ("roll d1000rr<1000", "one face in 20"),
        ("roll d20ro<1", "never shows 0 or less"),
        ("roll 5d6cs>=7", "never shows 7 or more"),
        ("roll 4d6kh3ro1", "put it first"),
        ("roll 4d6r1!", "rollers differ"),
        ("roll 4d6!r1", "rollers differ"),
        ("roll 4d6ro1rr2", "not both"),
        ("roll 4d6rol1", "names its faces"),
        ("roll d66r11", "only plain dice"),
        ("roll d20cs>19+5", "colours a critical"),
        ("roll 5d10>7f>9", "overlap"),
        ("roll {d6, d8}kh1", "braces count successes"),
        ("roll {2d6+d8}>4", "dice of one kind"),
        ("roll {2d6", "not closed"),
        ("roll " + "{" * 11, "10 deep"),
        ("roll 101xd6", "1 to 100 times"),
        ("roll 0#d6", "1 to 100 times"),
        ("roll 11x100d6", "1,000 dice"),
        ("roll !rrr 3 d20 15", "to repeat a roll"),
        ("roll 2 x d6", "write * to multiply"),
        ("roll d6ro1: 2 3", "left over"),
        ("odds 21d6!cs>=5", "too many outcomes"),
    ],
)
def test_refusals_say_why(line, reason):
    assert reason in refused(seated("crawler"), line)


def test_a_die_that_always_falls_the_same_way_is_not_rerolled_for_ever():
    with pytest.raises(RefusedError, match="at most 1,000 times"):
        parse("d6r1").roll(lambda sides, coin: 1)


def test_rerolls_wait_for_typed_faces_in_a_numbers_place():
    table = seated("crawler", "foe Ogre hp=2d6r1: 1 4")
    assert table.asking
    say(table, "1", "5")
    assert sheet(table, "Ogre")["hp"] == 9
