"""Typed dice notation: how it is read, rolled and charted."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dungeon_tui.analysis.dice_notation import parse
from dungeon_tui.analysis.histogram import histogram, mean
from dungeon_tui.rules.core.errors import RefusedError


def scripted(*faces):
    left = list(faces)
    return lambda sides, coin: left.pop(0)


@pytest.mark.parametrize(
    ("typed", "average"),
    [
        ("2 d6", "7"),
        ("2d6x10", "70"),
        ("1d4 x 3", "15/2"),
        ("1+2*d4", "6"),
        ("10-d4-1", "13/2"),
        ("-d4", "-5/2"),
        ("d20 + -2", "17/2"),
        ("d6/2", "3/2"),
        ("2d20KH", "553/40"),
        ("2d20dh1", "287/40"),
        ("coin", "1/2"),
        ("0 coins", "0"),
        ("d666", "777/2"),
        ("d6 ≥ 5", "1/3"),
        ("d6 = d6", "1/6"),
        ("d20+4 to hit", "29/2"),
        ("d6 # with adv, +2", "7/2"),
        ("!r d8", "9/2"),
        ("d4—1", "3/2"),
        ("3d6 x10", "105"),
        ("3d6x10gp", "105"),
        ("d6 * 10 ft.", "35"),
        ("d6 XP", "7/2"),
        ("d6 gold coins", "7/2"),
        ("d6 cold-iron", "7/2"),
        ("d1,000 + -1,000", "-999/2"),
        ("1,000,000", "1000000"),
        ("d20 [adv]", "21/2"),
        ("d20 [+2] [x #2] + 1", "23/2"),
        ("d6\u00a0+\t1", "9/2"),
    ],
)
def test_more_ways_to_type_it(typed, average):
    assert mean(parse(typed).odds()) == Fraction(average)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "d",
        "d6d",
        "2d6 2d6",
        "2d6 3",
        "d6²",
        "1.5d6",
        "1,00",
        "1,0000",
        "0,100",
        "2(d6)",
        "(d6",
        "d6)",
        "d6++",
        "2d6 - L",
        "d6/0",
        "d20 advantage",
        "d20 with disadvantage",
        "4d6 drop lowest",
        "d20 re-roll",
        "d20 [fire",
        "3d6 coins",
        "8d6 half",
        "d6 plus two",
        "d20 vs 15",
        "2d6 twice",
        "6x4d6",
        "3d6x6",
        "3d6 x6",
        "3d6x 6",
        "4d6kh3 X6",
        "3d6!!",
        "3d6!>5",
        "3d6!=10",
        "4d6r",
        "4d6kh5",
        "4d6dl4",
        "d88",
        "2d6fire",
        "1<d6<5",
        "d6/d6",
        "4d6kh3!",
        "4dF!",
        "٢d6",
        "2d6 kh",
        "5dFoo",
    ],
)
def test_what_could_be_misread_is_refused(typed):
    with pytest.raises(RefusedError):
        parse(typed)


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("101d6", "100 dice"),
        ("60d6+60d6", "100 dice"),
        ("d1001", "1,000"),
        ("1000001", "1,000,000"),
        ("(" * 11 + "1" + ")" * 11, "10 deep"),
        ("1+" * 101, "200 characters"),
        ("100d1000", "too many outcomes"),
        ("50d20kh25", "too many outcomes"),
        ("d1000*d1000", "too many outcomes"),
    ],
)
def test_limits_are_named(typed, limit):
    with pytest.raises(RefusedError, match=limit):
        parse(typed).odds()


@pytest.mark.parametrize(
    ("typed", "faces", "read_as", "shown"),
    [
        ("1D20+4 Perception", [11], '1d20 + 4 (labelled "Perception")', "[11] + 4 = 15"),
        ("4d6dl1", [3, 1, 6, 5], "4d6kh3 (keeping the highest 3)", "[3][1 dropped][6][5] = 14"),
        ("2d6!", [6, 6, 1, 2], "2d6! (a 6 adds another roll, up to 20 times)", "[6+6+1][2] = 15"),
        ("d66", [3, 5], "1d66 (a d6 for each digit)", "[35] = 35"),
        ("3 coins", [2, 1, 2], "3 coins (counting heads)", "(H)(T)(H) = 2"),
        ("2d6+1>=7", [2, 4], "2d6 + 1 ≥ 7 (comparing the total)", "[2][4] + 1 ≥ 7: yes"),
    ],
)
def test_a_roll_echoes_its_reading_and_shows_each_die(typed, faces, read_as, shown):
    assert (parse(typed).read_as, parse(typed).roll(scripted(*faces))) == (read_as, shown)


@pytest.mark.parametrize(
    ("typed", "sides"),
    [("3d4kl2*2-d3", [4, 4, 4, 3]), ("(2dF+d66)/3", [3, 3, 6, 6]), ("2 coins>d2", [2, 2, 2]), ("4d3dh1", [3] * 4)],
)
def test_the_odds_are_those_of_rolling_every_throw(typed, sides):
    throws = list(product(*(range(1, size + 1) for size in sides)))
    rolled = Counter(parse(typed).expression.roll(scripted(*faces))[0] for faces in throws)
    assert parse(typed).odds() == {value: Fraction(ways, len(throws)) for value, ways in rolled.items()}


def test_a_label_in_brackets_stays_as_typed():
    assert parse("d6 [1/2 – fire*]").labels == ("1/2 – fire*",)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("(1, 2)", "cannot read ', 2\\)' after 1"), ("(d6>3)", "cannot read '>3"), ("((d6)+1", "a bracket is not closed")],
)
def test_only_an_open_bracket_is_called_open(typed, reason):
    with pytest.raises(RefusedError, match=reason):
        parse(typed)


def test_the_chart():
    assert histogram(parse("2d2"), "#") == [
        "2d2: mean 3.00, from 2 to 4",
        f"2  25.0% {'#' * 20}",
        f"3  50.0% {'#' * 40}",
        f"4  25.0% {'#' * 20}",
    ]
    assert histogram(parse("d6>6"), "#")[1:] == [f" no 100.0% {'#' * 40}", "yes   0.0%"]
    assert len(histogram(parse("3d6!"))) <= 41


PIECES = [*"0123456789d+-*/()<>=![]%x #", "kh", "dl", "f", "d6", "d66", " coins", " fire", "−"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=12))
def test_nothing_typed_raises_and_what_is_read_reads_back_the_same(typed):
    try:
        notation = parse(typed)
        odds = notation.odds()
    except RefusedError:
        return
    assert sum(odds.values()) == 1
    assert notation.expression.roll(lambda sides, coin: 1)[0] in odds
    assert parse(str(notation.expression)).odds() == odds
    assert histogram(notation)
