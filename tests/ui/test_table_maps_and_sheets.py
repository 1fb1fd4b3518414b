"""What the game master's map, and the players' screen, hold in a small window."""

import pytest

from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.play.table.public.making import players_view
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.ui.table.chart import whole_chart
from dungeon_tui.ui.watch.text import brief_sheet, party_lines, whole_sheet
from tests.play.table.test_dungeon import table_in
from tests.seats import say, seated
from tests.ui.driving import playing

A_GRAPH_AND_A_PLAN = "the-late-lord-ambry", "nothing-to-declare"


def chart_at(table):
    return whole_chart(Position(table.snapshot))


@pytest.mark.parametrize("adventure", A_GRAPH_AND_A_PLAN)
def test_a_made_up_room_joins_the_map_and_moves_no_other(adventure):
    table = table_in("five-minute", "ready", adventure=adventure)
    before = chart_at(table)
    say(table, "room Shed", "room Loft")
    after, scale = chart_at(table), before.SCALES[0]
    places = {room: after.place(room, scale) for room in after.explored.rooms}
    assert after.explored.here == "Loft"
    assert len(set(places.values())) == len(before.explored.rooms) + 2
    assert all(places[room] == before.place(room, scale) for room in before.explored.rooms)


@pytest.mark.long
@pytest.mark.parametrize("adventure", A_GRAPH_AND_A_PLAN)
async def test_the_numbers_on_the_map_are_those_that_go_takes(adventure):
    table = table_in("five-minute", "ready", "go 1", adventure=adventure)
    async with playing(table) as player:
        shown = (await player.press("f3")).text
    for number in "1", "2":
        say(table, f"!go {number}")
        assert f"{number} {Position(table.snapshot).room.name}" in shown
        assert shown.split("numbers are exits")[1].count(number) == 2  # on the map, and in the list beside it
        say(table, "undo")


def test_a_player_sees_the_spells_first_and_nothing_twice():
    view = players_view(seated("five-minute", "ready", "give Mira a ham", "give party a rope"))
    mira = view.heroes[1]
    brief = [row.plain for row in brief_sheet(mira, 24, 3)]
    assert brief == [
        "Magic Missile (3 MP)",
        "Weakness (2 MP)",
        "s for the rest",
    ]
    whole = "\n".join(row.plain for row in whole_sheet(mira, 38))
    assert (whole.count("Fight 3"), whole.count("a ham")) == (1, 1)
    assert party_lines(view.party, 80)[0].plain.strip() == "The party carries a rope"


@pytest.mark.long
async def test_all_three_accusations_are_in_view_and_so_is_the_ending_of_a_party_that_falls():
    tokens = "token +the will", "token +a hair from a high beam", "token +a clove-scented cord"
    table = table_in("five-minute", "ready", "give Oda a ham", *tokens, "go kitchen", adventure=A_GRAPH_AND_A_PLAN[0])
    say(table, "set party relics+=tin-soldier", "go library")
    async with playing(table) as player:
        assert all(f"Against the {suspect}" in player.text for suspect in ("Cook", "Nephew", "Chaplain"))
    say(table, "foe rat-tide", "hurt Bram Mira Oda Tam 1")
    async with playing(table) as player:
        assert "Announce the defeat" in player.text


@pytest.mark.long
async def test_a_generated_map_numbers_the_exits_and_names_a_made_up_room():
    table = new_table(find_ruleset("five-minute"), "test", seed="5")
    say(table, "ready", "room Pantry", "go back")
    mapped = len(Position(table.snapshot).room.exits)
    async with playing(table) as player:
        shown = (await player.press("f3")).text.split("numbers are exits")[1]
    assert [shown.count(str(number)) for number in range(1, mapped + 2)] == [1] * (mapped + 1)
    assert f"{mapped + 1} Pantry" in shown
