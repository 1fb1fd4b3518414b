from itertools import chain, product

import pytest
from attrs import evolve
from textual.app import App

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.storage.shipped import art, content
from dungeon_tui.ui.art import banners
from dungeon_tui.ui.art.backdrop import EYES
from dungeon_tui.ui.art.pixels import brightness, sprite
from dungeon_tui.ui.art.rooms import CHOSEN, DoorSpec, RoomSpec, fork, room
from dungeon_tui.ui.widgets.scene import RoomScene, SceneContents

THEMES = content.atlas().themes
FEATURES = sorted({place.feature for theme in THEMES.values() for place in theme.places} - {""})
SMALL, LARGE = (27, 16), (91, 24)
DOORS = DoorSpec("The plain door"), DoorSpec("The grate"), DoorSpec("The hatch")
PARTY = [("mage", False), ("thief", True), ("priest", False)]


def colours(picture):
    return list(chain(*picture.pixels))


def columns(picture, *wanted):
    return sorted({x for row in picture.pixels for x, colour in enumerate(row) if colour in wanted})


def unlike(one, other):
    """The share of pixels that differ."""
    return sum(a != b for a, b in zip(colours(one), colours(other), strict=True)) / (one.width * one.height)


@pytest.fixture(params=product(THEMES, (SMALL, LARGE)), ids=str)
def spec(request):
    theme, size = request.param
    return RoomSpec(theme, *size)


def test_each_theme_has_walls_pillars_and_doors_of_its_own():
    looks = [art.look(theme) for theme in THEMES]
    parts = [
        part for look in looks for size in (look.small, look.large) for part in (size.pillar, size.door, size.doorway)
    ]
    parts += [look.wall for look in looks]
    assert len(set(parts)) == len(parts)


def test_a_save_from_a_theme_with_no_look_still_has_a_room():
    assert room(RoomSpec("gone", *SMALL), "rat").pixels == room(RoomSpec("crypt", *SMALL), "rat").pixels


def test_rooms_vary_with_their_lot(spec):
    assert len({tuple(colours(fork(evolve(spec, lot=lot), DOORS, 0)[0])) for lot in range(6)}) >= 5


def test_every_feature_shows(spec):
    plain = room(spec, "goblin")
    assert [name for name in FEATURES if unlike(plain, room(evolve(spec, feature=name), "goblin")) < 0.1] == []


def test_the_room_darkens_with_the_light_and_then_has_eyes(spec):
    pictures = [fork(evolve(spec, light=light), DOORS, -1)[0] for light in (1, 0.75, 0.5, 0.25, 0)]
    totals = [sum(map(brightness, colours(picture))) for picture in pictures[:-1]]
    assert totals == sorted(set(totals), reverse=True)
    assert [bool(columns(picture, *EYES)) for picture in pictures] == [False] * 4 + [True]


def test_the_lamps_go_out_one_by_one():
    def flames(light):
        lit = columns(room(RoomSpec("palace", *LARGE, light), ""), *map(art.look("palace").glows.get, "Ffe"))
        return sum(x - 1 not in lit for x in lit)

    assert [flames(light) for light in (1, 0.75, 0.5, 0.25, 0)] == [4, 3, 2, 1, 0]


def test_only_the_chosen_door_has_a_rim(spec):
    for chosen in range(3):
        picture, doors = fork(spec, DOORS, chosen)
        rim = columns(picture, CHOSEN)
        assert [rim[0] < door.middle < rim[-1] for door in doors] == [at == chosen for at in range(3)]
    assert not columns(fork(spec, DOORS, -1)[0], CHOSEN)


def test_a_boss_is_drawn_twice_as_wide_where_it_fits():
    def width(role):
        skin = columns(room(RoomSpec("mine", 91, 26, role=role), "colossus"), *set(chain(*sprite("colossus"))))
        return skin[-1] - skin[0] + 1

    assert (width(Role.FIGHT), width(Role.BOSS)) == (12, 24)


@pytest.mark.parametrize("size", [(1, 2), (5, 4), (20, 14), (33, 26), (80, 8), (80, 18), (140, 22), (130, 48)])
def test_pictures_fill_any_size(size):
    spec = RoomSpec("vault", *size, 0.0)
    pictures = [fork(spec, DOORS[:door_count], 0)[0] for door_count in (1, 2, 3)]
    pictures += [room(evolve(spec, feature=feature, role=Role.BOSS), "lich") for feature in FEATURES]
    pictures += [banners.ending("mine", *size, won, "Defeat", PARTY) for won in (True, False)]
    for picture in [*pictures, banners.title(*size, ["mage", "thief"])]:
        assert (picture.width, picture.height, None in colours(picture)) == (*size, False)


@pytest.mark.parametrize("size", [(80, 8), (140, 16), (140, 22)])
def test_the_sun_rises_on_a_win_and_the_banner_tells_who_fell(size):
    won, lost = (banners.ending("crypt", *size, won, "Victory", PARTY) for won in (True, False))
    assert (banners.SUN in colours(won), banners.SUN in colours(lost)) == (True, False)
    assert unlike(won, banners.ending("crypt", *size, True, "Victory", [(hero, False) for hero, _ in PARTY]))


class Stage(App):
    CSS = "RoomScene { height: 1fr; text-wrap: nowrap; }"

    def compose(self):
        yield RoomScene()

    def shows(self, contents):
        scene = self.query_one(RoomScene)
        scene.contents = contents
        return [strip.text for strip in scene.render_lines(scene.size.region)]


@pytest.mark.parametrize("size", [(47, 8), (91, 8), (91, 15), (171, 30)])
async def test_a_scene_numbers_its_doors_beside_or_above_its_words(size):
    contents = SceneContents(
        theme="mine", name="The Adit", text="A square hole.", light=1.0, doors=DOORS, chosen_door=1
    )
    async with (stage := Stage()).run_test(size=size):
        lines = stage.shows(contents)
    assert [len(line) for line in lines] == [size[0]] * size[1]
    assert [mark for mark in "".join(lines) if mark.isdigit()] == ["1", "2", "3"]
    assert "".join(lines).translate(str.maketrans("▄123", "    ")).split() == ["The", "Adit", "A", "square", "hole."]


async def test_every_places_words_fit_the_smallest_scene():
    contents = SceneContents(theme="mine", name="", text="", light=1.0)
    async with (stage := Stage()).run_test(size=(47, 8)):
        for place in chain(*(theme.places for theme in THEMES.values())):
            shown = stage.shows(evolve(contents, name=place.name, text=place.text))
            assert " ".join(shown).replace("▄", " ").split() == f"{place.name} {place.text}".split()
