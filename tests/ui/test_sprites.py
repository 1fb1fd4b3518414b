from collections import Counter
from itertools import chain

import pytest

from dungeon_tui.rules.core.dungeon import THEME_ROLES, Role
from dungeon_tui.rules.core.views import STRANGER
from dungeon_tui.storage.files import toml
from dungeon_tui.storage.shipped import art, content
from dungeon_tui.ui.art.pixels import Picture, doubled, sprite, unpack_rgb

ART = art.art()
DARK, LIGHT = 0x15120F, 0xF6EFE0


def cast(ruleset_info):
    """The pictures of those who must be told apart (heroes and bosses), and of the lesser foes."""
    book = content.book(ruleset_info)
    if ruleset_info.id == "crawler":
        heroes = [calling.art for calling in book.classes.values()]
        bosses = {kind for kind, foe in book.foes.items() if foe.weakness}
    elif ruleset_info.id == "five-minute":
        heroes = list(book.classes)
        bosses = {kind for kind, foe in book.foes.items() if foe.boss}
    else:
        heroes = [recruit.art for recruit in book.party.ready.values()]
        bosses = {band.foes[0] for band in book.bands if band.boss}
    assert min(len(heroes), len(bosses)) >= 3
    lesser = [foe.art for kind, foe in book.foes.items() if kind not in bosses]
    return heroes + [book.foes[kind].art for kind in bosses], lesser


def test_everyone_has_a_picture_and_no_hero_or_boss_shares_one(shipped_ruleset_info):
    leads, lesser = cast(shipped_ruleset_info)
    assert {*leads, *lesser} - set(ART.sprites) == set()
    assert [name for name, count in Counter(leads + lesser).items() if count > 1 and name in leads] == []


def test_strangers_and_rooms_without_foes_have_pictures():
    assert {STRANGER, Role.STORY, *THEME_ROLES} - set(ART.sprites) == {Role.ENTRANCE, Role.FIGHT, Role.BOSS}


def test_no_sprite_is_named_twice_or_is_a_copy_of_another():
    named = [name for path in art.FOLDER.glob("*.toml") for name in toml.read(path).get("sprites", ())]
    assert len(named) == len(set(ART.sprites.values()))


def test_sprites_are_twelve_pixels_square_in_known_inks():
    inks = {".", *art.inks()}
    for name, rows in ART.sprites.items():
        assert (name, [len(row) for row in rows], set("".join(rows)) - inks) == (name, [12] * 12, set())


def contrast(*colours):
    """The ratio that WCAG defines."""

    def luminance(colour):
        linear = [
            v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in (p / 255 for p in unpack_rgb(colour))
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("background", [DARK, LIGHT])
def test_a_sprites_outline_shows_against_a_card(background):
    for name in ART.sprites:
        rows = [[colour for colour in row if colour is not None] for row in sprite(name)]
        edge = [colour for row in rows if row for colour in (row[0], row[-1])]
        assert sum(contrast(colour, background) < 1.5 for colour in edge) <= len(edge) // 8, name


def drawings(value):
    if isinstance(value, tuple) and value and all(isinstance(row, str) for row in value):
        return [value]
    return list(chain(*map(drawings, value))) if isinstance(value, tuple) else []


@pytest.mark.parametrize("theme", ART.looks)
def test_a_looks_drawings_are_rectangles_in_its_own_inks(theme):
    look = ART.looks[theme]
    assert len(drawings(look)) > 40
    for drawing in drawings(look):
        assert len(set(map(len, drawing))) == 1, drawing
        assert set("".join(drawing)) <= {".", *look.inks, *look.glows}, drawing
    assert "." not in "".join(look.wall + look.floor)


def test_two_pixels_make_a_cell_and_a_clear_one_takes_no_colour():
    red, blue = 0xFF0000, 0x0000FF
    picture = Picture([[red, red, red, None, 0], [red, blue, None, blue, 0]])
    (line,), (strip,) = picture.lines(), picture.strips()
    expected = [
        (" ", None, "#ff0000"),
        ("▄", "#0000ff", "#ff0000"),
        ("▀", "#ff0000", None),
        ("▄", "#0000ff", None),
        (" ", None, "#000000"),
    ]
    for segments in (line.render_segments(), strip):
        cells = [(text, *(ink and ink.name for ink in (style.color, style.bgcolor))) for text, style, _ in segments]
        assert cells == expected


def test_doubling_rounds_a_shapes_edge_and_leaves_its_inside_alone():
    assert doubled([[1, 1], [1, 2]]) == [[None, 1, 1, None], [1, 1, 1, 1], [1, 1, 2, 2], [None, 1, 2, None]]
