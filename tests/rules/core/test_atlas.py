from collections import Counter

import pytest

from dungeon_tui.rules.core.dungeon import THEME_ROLES, Role
from dungeon_tui.storage.shipped import content

THEMES = content.atlas().themes


@pytest.fixture(params=sorted(THEMES))
def places(request):
    return THEMES[request.param].places


def test_every_place_has_words_of_its_own():
    places = [place for theme in THEMES.values() for place in theme.places]
    for words in ([place.name for place in places], [place.text for place in places]):
        assert [text for text, count in Counter(words).items() if count > 1] == []


def test_every_room_has_a_door_of_its_own_and_a_hint(places):
    rooms = [place for place in places if place.role is not Role.ENTRANCE]
    assert all(room.door and room.hint for room in rooms)
    assert [door for door, count in Counter(room.door for room in rooms).items() if count > 1] == []


def test_no_role_has_so_few_places_that_every_map_shows_the_same_ones(places):
    written = Counter(place.role for place in places)
    assert min(written[role] for role in THEME_ROLES) >= 4
    assert written[Role.FIGHT] >= 16


def test_door_names_leave_room_for_their_signs(places):
    assert [place.door for place in places if len(place.door) > 21] == []
