"""What a table says and prints is what happens."""

import pytest

from dungeon_tui.plain.table_news import CardNews
from dungeon_tui.play.players.recap import recap
from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.play.table.handout.page import handout_page
from dungeon_tui.play.table.public.making import players_view
from tests.play.table.test_dungeon import gatehouse, table_in
from tests.play.table.test_five_minute_evening import ambry
from tests.seats import refused, say, seated, sheet


@pytest.mark.parametrize("room", ["story", "camp"])
def test_a_pool_lasts_until_the_party_walks_out(room):
    table = ambry("go kitchen: 5", "choose 1") if room != "camp" else ambry("!go bedroom: 5", "choose scout")
    while table.asking:
        say(table, "1")
    assert Position(table.snapshot).visit(Position(table.snapshot).room).cleared
    assert sheet(table, "Mira")["pool"] == 5
    say(table, "!go hall")
    assert sheet(table, "Mira")["pool"] == 0


def test_a_story_burns_its_room_of_light_once_and_only_on_the_way_out():
    table = gatehouse("!go loft")
    (light,) = sheet(table, "party")["torches"][:1]
    say(table, "choose climb Bram: 6 6")
    assert sheet(table, "party")["torches"][0] == light
    say(table, "!go yard")
    assert sheet(table, "party")["torches"][0] == light - 1


def test_the_handout_has_no_spent_boxes_for_a_pool_that_is_not_rolled():
    table = ambry()
    assert handout_page(table.snapshot, "").count('box spent"') == 0
    say(table, "go kitchen: 4")
    assert handout_page(table.snapshot, "").count('box spent"') == 6 - 4


def test_a_mage_who_has_cast_is_still_to_act():
    table = ambry("go kitchen: 6", "foe Grim hp=9", "Mira cast magic-missile", typed=False)
    view = players_view(table)
    assert table.snapshot.state.heroes[table.snapshot.everyone["Mira"].index].has_cast
    assert "Mira" in view.turn.names
    assert not any(hero.acted for hero in view.heroes)


def test_scouting_says_what_to_tell_the_players():
    table = ambry("!go bedroom: 5")
    reply = say(table, "choose scout")
    assert "on your map" not in reply
    assert "Tell them the kind of each room ahead" in reply
    assert Position(table.snapshot).progress.scouted
    assert players_view(table).log[-1].text == "You learn what lies ahead."


def test_a_choice_with_no_stakes_names_what_the_room_holds():
    table = ambry()
    assert "the party can take a clove-scented cord" in say(table, "look landing")
    arrival = say(table, "!go landing: 1").lower()
    assert "the party can take a clove-scented cord" in arrival
    assert "nothing." not in say(table, "!go kitchen: 1").lower().partition("choose 1")[2]


@pytest.mark.parametrize(("lines", "temper"), [(["!go winch"], 2), (["go guardroom"], 0), (["stage lurcher"], 0)])
def test_the_speaking_trumpet_angers_foes_in_any_room_but_an_easy_one(lines, temper):
    table = table_in("mmm", "ready", "set party relics+=speaking-trumpet", *lines, "fight")
    assert table.snapshot.state.temper == temper


def test_the_recap_and_the_handout_lead_with_the_adventures_title():
    table = gatehouse()
    assert recap(players_view(table)).startswith("# The Gatehouse: the story so far\n\n> Nobody has raised")
    assert "<title>The Gatehouse:" in handout_page(table.snapshot, table.name)


def test_the_recap_tells_of_an_opened_door_under_the_room_behind_it():
    story = recap(players_view(gatehouse("token +the iron key", "go winch")))
    assert "## The Winch Room\n\nThe way opens" in story


def test_line_mode_names_the_scrolls():
    table = table_in("mmm", "ready")
    spell = next(iter(table.book.spells))
    say(table, f"set party scrolls={spell}")
    assert f"Scrolls: {spell.title()}" in CardNews().lines(table.snapshot)


def test_look_marks_off_the_words_to_read_aloud():
    assert say(gatehouse(), "look").splitlines()[1:3] == [
        'Read aloud: "Weeds, and a cart."',
        "Secret: The cart is bait.",
    ]


@pytest.mark.parametrize("name", ["Cell 3: west", "Psalm: 4"])
def test_a_refusal_says_that_a_name_with_a_colon_needs_quotes(name):
    table = gatehouse(f'room "{name}"', "go back")
    assert refused(table, f"go {name}").endswith(f'goes in quotes: "{name}"')
    assert refused(table, "room Attic: north").endswith('goes in quotes: "Attic: north"')
    assert say(table, f'go "{name}"').startswith(name)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("hurt Hurt x", "ends with a number"),
        ("hurt Bramm 1", "did you mean Bram"),
        ("hurt Zed 1", "no hero or foe 'Zed'"),
        ("Hurt atack", "did you mean attack"),
        ("Hurt dance", "no verb 'dance'"),
    ],
)
def test_a_hero_named_like_a_keyword_gets_the_refusal_that_fits(line, reason):
    table = seated("crawler", "hero Hurt", "hero Bram", typed=False)
    assert reason in refused(table, line)
    assert say(table, "hurt Hurt 1").startswith("Hurt takes 1")


def test_a_table_roll_says_when_the_app_threw_a_typed_die():
    table = seated("crawler")
    say(table, "foe Ogre hp=2d8")
    assert say(table, "roll on crypt sounds").endswith("An action is waiting, so the app rolled the rest.")
    assert "app rolled" not in say(table, "roll on crypt sounds: 1")
    assert "app rolled" not in say(table, "dice app", "roll on crypt sounds")
