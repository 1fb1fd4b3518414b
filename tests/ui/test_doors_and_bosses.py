from itertools import chain, product

import pytest

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.storage.files import toml
from dungeon_tui.storage.shipped import art, content
from dungeon_tui.ui.art.doors import door_drawing
from dungeon_tui.ui.art.pixels import doubled, sprite
from dungeon_tui.ui.art.rooms import RoomSpec, room

THEMES = content.atlas().themes
PARTS = toml.read(art.DOORS)
WORDS = [
    word
    for table in ("shapes", "leaves", "paints", "marks")
    for part in PARTS[table].values()
    for word in part["words"]
]
BOSSES = list(toml.read(art.FOLDER / "bosses.toml")["sprites"])


def drawn(name, theme="crypt", large=False, to_boss=False):
    look = art.look(theme)
    return door_drawing(name, look.large if large else look.small, large=large, to_boss=to_boss)


@pytest.mark.parametrize(("theme", "large"), list(product(THEMES, (False, True))))
def test_doors_look_like_their_names(theme, large):
    def door(name):
        return drawn(name, theme, large)

    def inks(name):
        return set("".join(door(name)))

    plain = door("The plain door")
    assert len(door("The knee-high hatch")) <= len(plain) * 0.6
    assert len(door("The thin door")[0]) < len(plain[0])
    swollen = [len(row.strip(".")) for row in door("The swollen door")]
    assert swollen[0] < swollen[len(swollen) // 2] > swollen[-1]
    assert "r" in inks("The red door") - inks("The green door")
    assert "!" in inks("THE GROWLING DOOR") - inks("The plain door")
    names = (
        "An arch",
        "A grate",
        "A curtain",
        "The stair",
        "The ladder",
        "A trapdoor",
        "The round grate",
        "A round door",
    )
    assert len({plain, *map(door, names)}) == len(names) + 1


def test_only_whole_words_count():
    assert "r" not in "".join(drawn("The hundred door"))


@pytest.mark.parametrize("name", ["", "Дверь", "The [door]", "The quite unheard-of door"])
def test_a_name_with_no_known_word_gets_an_ordinary_door_of_its_theme(name):
    for theme in THEMES:
        pieces = art.look(theme).small
        door = drawn(name, theme)
        assert (door[0], len(door)) in [(frame[0], len(frame)) for frame in (pieces.door, pieces.doorway)]
        assert door != pieces.doorway


def test_every_word_makes_a_rectangle_in_inks_that_every_theme_has():
    known = set.intersection(*({".", *look.inks, *look.glows} for look in map(art.look, THEMES)))
    for word, large in product(WORDS, (False, True)):
        door = drawn(word, "vault", large, to_boss=len(word) % 2 == 0)
        assert len(set(map(len, door))) == 1, word
        assert set("".join(door)) - known <= set("".join(art.look("vault").large.door + art.look("vault").small.door))


@pytest.mark.parametrize("height", [14, 16, 18, 22, 24, 25, 26, 40])
def test_every_pixel_of_a_boss_is_in_the_picture(height):
    for boss, feature in zip(BOSSES, ["", "water", "low", "narrow", "shadows", "ambush"] * 9, strict=False):
        picture = room(RoomSpec("crypt", 31, height, role=Role.BOSS, feature=feature), boss)
        figure = doubled(sprite(boss)) if height > 24 else sprite(boss)
        left = picture.width // 2 - len(figure[0]) // 2
        windows = (
            [row[left : left + len(figure[0])] for row in picture.pixels[top : top + len(figure)]]
            for top in range(height - len(figure) + 1)
        )
        assert any(
            all(wanted in (None, shown) for wanted, shown in zip(chain(*figure), chain(*window), strict=True))
            for window in windows
        ), boss
