"""Reading One Page Dungeon exports."""

import json
import pickle

import pytest

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.adventures import one_page
from dungeon_tui.storage.adventures.one_page import read_export
from tests.exports import DOOR, SECRET, WAY_IN, door, export, note, rect, small_export, written


def test_an_export_keeps_its_words_and_its_plan(tmp_path):
    site = read_export(written(tmp_path, small_export()))
    assert (site.title, site.story) == ("Cellars of the Late Cook", "Bandits have the run of it now.")
    inside = [(-1, 1, 3, 3), (0, 5, 1, 2), (-1, 8, 5, 3), (-4, 8, 2, 2), (3, 1, 3, 6)]
    assert [area[:4] for area in site.areas] == [(0, -1, 1, 1), *inside, (7, 3, 1, 1)]
    assert site.areas[site.ending][:4] == (3, 1, 3, 6)
    assert {area.number: area.note for area in site.areas if area.note}["1"] == "A brass key on a nail."
    assert {one.at: (one.ends, one.kind, one.hidden) for one in site.doors} == {
        (0, 0): ((0, 1), "steps", False),
        (0, 4): ((1, 2), "opening", False),
        (0, 7): ((2, 3), "door", False),
        (-2, 8): ((3, 4), "door", True),
        (2, 2): ((1, 5), "double", False),
        (3, 7): ((3, 5), "portcullis", False),
        (6, 3): ((5, 6), "steps", False),
    }
    assert len(site.water) == 6
    assert site.columns == ((4, 3), (5, 4))
    assert pickle.loads(pickle.dumps(site)) == site


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_is_read_however_it_was_saved(tmp_path, encoding):
    data = small_export() | {"title": "Caf\u00e9 \x1b[31m", "seed": 7}
    path = tmp_path / "saved.json"
    path.write_text(json.dumps(data, indent=2, ensure_ascii=False), encoding=encoding, newline="\r\n")
    assert read_export(path).title == "Caf\u00e9 [31m"


def test_rects_and_doors_are_enough(tmp_path):
    data = {"rects": [rect(0, 1, 2, 2), rect(0, 4, 2.0, 2)], "doors": [door(0, 3, "south", 42), door(0, 0, "south")]}
    site = read_export(written(tmp_path, data, "cellar.json"))
    assert (site.title, site.areas[site.ending].y, site.doors[1].kind) == ("cellar", 4, "door")


def test_a_note_off_the_floor_goes_to_the_nearest_room_and_joins_its_note(tmp_path):
    data = small_export()
    data["notes"].append(note("A wet hat.", 9, 1.2, 12.7))
    room = read_export(written(tmp_path, data)).areas[3]
    assert (room.number, room.note) == ("1", "A brass key on a nail. A wet hat.")


def test_of_two_doors_between_the_same_rooms_the_open_one_is_kept(tmp_path):
    doors = [door(0, 0, "south", WAY_IN), door(0, 3, "south", SECRET), door(1, 3, "north", DOOR)]
    site = read_export(written(tmp_path, export([rect(0, 1, 2, 2), rect(0, 4, 2, 2)], doors)))
    assert [one.at for one in site.doors] == [(0, 0), (1, 3)]


def changed(key, index, **values):
    data = small_export()
    data[key][index] |= values
    return data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "expected an object in braces, not a list at the top"),
        ({"name": "a package"}, "not a One Page Dungeon export, as it has no rects"),
        (small_export() | {"doors": []}, "it has no doors"),
        (small_export() | {"notes": "none"}, 'expected a list, not "none" at notes'),
        (small_export() | {"title": ["A"]}, "expected text in quotes, not a list at title"),
        (small_export() | {"story": "a" * 1001}, "limit of 1000 characters at story"),
        (small_export() | {"rects": [rect(0, 1)] * 1801}, "more than the limit of 1800"),
        (changed("rects", 1, w=0), "expected a number from 1 to 400, not 0 at rects[1].w"),
        (changed("rects", 1, x=0.5), "expected a whole number, not 0.5 at rects[1].x"),
        (changed("rects", 1, x=10**30), "not a huge number at rects[1].x"),
        (changed("rects", 1, y=float("nan")), "not nan at rects[1].y"),
        (changed("rects", 1, y=True), "not true at rects[1].y"),
        (changed("rects", 1, w=400, h=400), "cells of floor are more than the limit of 20000"),
        (changed("rects", 3, x=-40), "no doors lead from the way in to the room at -40,8"),
        (changed("doors", 2, dir={"x": 1, "y": 1}), "expected one step along x or y at doors[2].dir"),
        (changed("doors", 2, x=90), "a door has no room on either side at doors[2]"),
        (changed("notes", 0, pos=None), "not nothing at notes[0].pos"),
        (export([rect(0, 1, 2, 2), rect(0, 4, 2, 2)], [door(0, 3, "south")]), "there is no way in"),
        (export([], [door(0, 0, "south")]), "there are no rooms"),
    ],
)
def test_anything_else_is_refused_with_the_file_and_the_cause(tmp_path, data, cause):
    path = written(tmp_path, data)
    with pytest.raises(RefusedError) as refusal:
        read_export(path)
    assert str(refusal.value).startswith(f"{path}: ")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "not valid JSON"),
        (b'{"rects": [', "not valid JSON: .* line 1"),
        (b'{"title": "caf\xe9"}', "not UTF-8 text"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (one_page.LARGEST_FILE + 1), "larger than the limit of 2 MB"),
    ],
    ids=["empty", "cut short", "Latin-1", "deep", "large"],
)
def test_what_is_not_json_is_refused(tmp_path, raw, cause):
    path = tmp_path / "map.json"
    path.write_bytes(raw)
    with pytest.raises(RefusedError, match=f"map.json: {cause}"):
        read_export(path)
