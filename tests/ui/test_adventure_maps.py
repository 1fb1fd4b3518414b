"""An adventure's map and forks, on the screen and in line mode."""

import io
from itertools import pairwise

import pytest
from attrs import evolve

from dungeon_tui.glyphs import in_ascii
from dungeon_tui.plain.crawl import LineCrawl
from dungeon_tui.plain.map import map_lines
from dungeon_tui.play.crawl import start
from dungeon_tui.play.maps.explored import Explored
from dungeon_tui.play.maps.grid import door_routes, room_places
from dungeon_tui.play.maps.shapes import shapes_of
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.ui.maps.charts import adventure_chart
from dungeon_tui.ui.maps.floor_plan import FloorPlan
from dungeon_tui.ui.widgets.dungeon_map import DungeonMap, MapLook
from dungeon_tui.ui.widgets.scene import RoomScene
from tests.bench import FIVE_MINUTE
from tests.exports import generated_export, written
from tests.test_launch_imports import imported_by
from tests.ui.driving import playing

DARK, ASCII = MapLook("torchlight", ascii=False), MapLook("parchment", ascii=True)

HOUSE = """
format = 1
[adventure]
title = "The [b]House"
author = "Nobody"
intro = "It rains."
water = [[1, 1]]
[rooms.hall]
name = "Hall"
text = "Coats."
rect = [0, 0, 3, 3]
exits = [
    { to = "den", door = "East door" },
    { to = "vault", door = "Iron door", needs = "tin key" },
    { to = "loft", door = "West chute", one_way = true },
    HIDDEN
]
[rooms.den]
name = "Den"
text = "A key on a nail."
gives = ["tin key"]
rect = [4, 0, 3, 3]
[rooms.vault]
kind = "boss"
rect = [0, 4, 3, 3]
[rooms.loft]
rect = [-4, 0, 3, 3]
exits = [{ to = "vault", one_way = true }]
"""
CLOSET = '[rooms.closet]\nrect = [0, -4, 3, 3]\nexits = [{ to = "den", one_way = true }]\n'
TO_CLOSET = '{ to = "closet", door = "Loose panel", hidden = true }'


def crawl_of(path):
    content_set = with_adventure(SHIPPED, str(path))
    return start.unsaved_crawl(FIVE_MINUTE, "a", content_set, FIVE_MINUTE.ruleset().house_type(), quick=True)


def adventure(folder, text):
    path = folder / "adventure.toml"
    path.write_text(text, encoding="utf-8")
    return crawl_of(path)


def house(folder, *, closet=True, shapes=True):
    text = HOUSE.replace("HIDDEN", TO_CLOSET if closet else "") + (CLOSET if closet else "")
    kept = (line for line in text.splitlines() if shapes or not line.startswith(("rect", "water")))
    return adventure(folder, "\n".join(kept))


def take(session, *labels):
    for label in labels:
        session.choose(next(one for one in session.pending.legal if session.caption(one).label == label))
    return session


def drawn(session, look=DARK, target="", size=(40, 14)):
    return [strip.text for strip in adventure_chart(session).pane(*size, look, target)]


def test_a_plan_shows_walls_water_each_kind_of_door_and_only_the_signs_of_what_is_beyond(tmp_path):
    rows = [in_ascii(row).strip() for row in drawn(house(tmp_path), ASCII) if row.strip()]
    assert rows == [
        "########",
        "###. . . ###",
        "o <<. @~. []o",
        "###. . . ###",
        "###xx###",
        "#B #",
    ]


@pytest.mark.parametrize("shapes", [True, False])
def test_a_hidden_room_changes_nothing_until_it_is_found(tmp_path, shapes):
    with_closet, without = (house(tmp_path, closet=closet, shapes=shapes) for closet in (True, False))
    assert adventure_chart(with_closet).pane(60, 20, DARK, "den") == adventure_chart(without).pane(60, 20, DARK, "den")
    assert list(map_lines(with_closet)) == list(map_lines(without))
    assert "S" not in "".join(drawn(with_closet))
    assert "S" in "".join(drawn(take(with_closet, "Search")))


def test_the_light_falls_off_with_distance_and_shrinks_as_it_runs_out(tmp_path):
    explored = Explored.of(take(house(tmp_path), "East door"))

    def reds(light):
        chart = FloorPlan(evolve(explored, light=light))
        sheet = chart.sheet(chart.extent(2), 2, DARK, "")
        return [sheet.rows[1 - sheet.window.y][2 * x - sheet.window.x][2] >> 16 for x in (4, 2, 0)]

    near, middle, far = reds(1)
    assert near > middle > far > reds(0)[2] == reds(0)[1]


def test_the_way_to_a_far_door_is_traced_and_a_lock_goes_once_the_key_is_held(tmp_path):
    session = take(house(tmp_path), "East door")
    assert Explored.of(session).way_to("vault") == ["den", "hall", "vault"]
    assert "•" not in "".join(drawn(session))
    traced = "".join(drawn(session, target="vault"))
    assert (traced.count("•"), "×" in traced) == (3, False)


def test_a_graphs_rooms_keep_their_places_and_its_lines_avoid_them(tmp_path):
    dungeon = crawl_of(written(tmp_path, generated_export(2, 30))).crawl.dungeon
    hidden = [door.id for door in dungeon.passages if door.hidden]
    before, after = room_places(dungeon, ()), room_places(dungeon, hidden)
    assert before.items() < after.items()
    assert len(set(after.values())) == len(dungeon.rooms)
    ends = [tuple(dungeon.rooms[end].map_id for end in door.ends) for door in dungeon.passages]
    for (here, beyond), route in door_routes(after, ends).items():
        assert (route[0], route[-1]) == (after[here], after[beyond])
        assert not set(route[1:-1]) & set(after.values())
        assert all(abs(x - next_x) + abs(y - next_y) == 1 for (x, y), (next_x, next_y) in pairwise(route))


def test_a_room_without_a_shape_is_given_one_that_is_clear_of_the_rest(tmp_path):
    session = adventure(tmp_path, HOUSE.replace("HIDDEN", "").replace("rect = [4, 0, 3, 3]", ""))
    rects = dict(shapes_of(session.crawl.dungeon).rects)
    den = rects.pop("den")
    assert not any(den.grown(1).meets(other) for other in rects.values())
    assert "@" in "".join(drawn(take(session, "East door")))


def test_the_small_pane_keeps_the_party_in_view_all_through_a_large_import(tmp_path):
    session = crawl_of(written(tmp_path, generated_export(1, 70)))
    while not session.over:
        if session.at_fork:
            doors = [one.action.room.map_id for one in session.pending.options if isinstance(one.action, Door)]
            rows = drawn(session, target=doors[-1] if doors else "", size=(31, 6))
            assert ("".join(rows).count("@"), {len(row) for row in rows}, len(rows)) == (1, {31}, 6)
            assert len(list(map_lines(session))) <= len(doors) + 10
        session.choose(FIVE_MINUTE.bot().choose(session.crawl, session.game, session.pending))
    assert len(session.game.progress.route) > 10


async def test_a_fork_shows_the_doors_on_offer_and_m_shows_the_whole_map(tmp_path):
    async with playing(house(tmp_path)) as player:
        scene = player.app.screen.query_one(RoomScene)
        assert (scene.contents.name, scene.contents.text) == ("The [b]House, by Nobody", "It rains. Coats.")
        assert [door.name for door in scene.contents.doors] == ["East door", "West chute", "Iron door"]
        assert scene.contents.plates == ("1", "2", "3×")
        assert ("× needs tin key" in player.text, "s search  m map" in player.text) == (True, True)
        await player.press("1")
        assert (scene.contents.text, scene.contents.doors) == ("A key on a nail.", ())
        assert ("room 1" in player.text, "of 7" in player.text, "empty, 1 back" in player.text) == (True, False, True)
        assert player.app.screen.query_one(DungeonMap).target == "vault"
        await player.press("m")
        assert ("The [b]House, by Nobody" in player.text, "B boss" in player.text) == (True, True)
        assert "more" not in player.text
        await player.press("m")
        assert player.on == "ExplorationScreen"


async def test_a_map_too_large_for_the_window_scrolls_as_far_as_its_edge(tmp_path):
    async with playing(adventure(tmp_path, HOUSE.replace("HIDDEN", "").replace("[4, 0, 3", "[4, 0, 200"))) as player:
        await player.press("1", "m")
        assert ("←→ more" in player.text, "□ door" in player.text) == (True, True)
        await player.press(*["right"] * 15)
        assert ("← more" in player.text, "←→ more" in player.text) == (True, False)


async def test_the_fifteenth_door_has_a_key_and_a_long_text_is_whole_in_the_log(tmp_path):
    exits = [f"r{number}" for number in range(1, 16)]
    text = f'format = 1\n[adventure]\ntitle = "Hub"\nintro = "{"It rains. " * 90}Snow."\n[rooms.hub]\nexits = {exits}\n'
    text += "".join(f"[rooms.{room}]\n" for room in exits) + 'kind = "boss"\n'
    async with playing(adventure(tmp_path, text)) as player:
        assert ("press l for the rest" in player.text, "Snow." in player.text) == (True, False)
        await player.press("l")
        assert "Snow." in player.text
        await player.press("l", player.app.screen_stack[-2].menu.lines[14].key)
        assert player.session.room.key == "r15"


def test_line_mode_tells_the_intro_the_walk_and_the_map(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("m\n1\nm\n1\n"))
    with pytest.raises(EOFError):
        LineCrawl(house(tmp_path)).run()
    said = capsys.readouterr().out
    in_order = (
        "The [b]House, by Nobody",
        "It rains.",
        "Iron door, here: boss. Locked: needs tin key.",
        "== Den (room 1) ==\nA key on a nail.",
        "Carried: tin key",
        "West chute, in Hall: empty. One way.",
        "Den (room 1) leads to Hall.",
        "The way opens: you have tin key.\n== vault (room 2) ==",
    )
    places = [said.index(words) for words in in_order]
    assert places == sorted(places)


def test_a_generated_dungeon_starts_without_an_adventures_map():
    assert [name for name in imported_by("ui.app", "ui.crawl.exploration") if ".maps" in name] == []


async def test_the_plan_is_drawn_afresh_when_the_glyphs_change(tmp_path):
    async with playing(house(tmp_path)) as player:
        await player.press("escape", "s")
        player.app.change_settings(glyphs="ascii")
        await player.press("escape")
        assert "########" in player.text
