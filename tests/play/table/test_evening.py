"""What a game master meets in a whole evening: things left behind, ambushes, late foes and lines half remembered."""

import pytest

from dungeon_tui.analysis.danger import Danger
from dungeon_tui.play.players.recap import recap
from dungeon_tui.play.table.foes.forecast import FightForecast
from dungeon_tui.play.table.public.making import players_view
from tests.bench import SHIPPED_RULESETS
from tests.play.table.game_master import party, win_the_fight
from tests.play.table.test_dungeon import gatehouse, table_in
from tests.seats import BRAM, ILSE, refused, say, seated, sheet, skirmish

CUSTOMS = "nothing-to-declare"
SUPPLIES = "gold", "potions", "scrolls"


def supplies(table):
    return [party(table).get(field) for field in SUPPLIES]


def public_text(table):
    return "\n".join(line.text for line in players_view(table).log)


def lair(folder, setting, pack=""):
    """Bram, in a room where a goblin waits."""
    (path := folder / "lair.toml").write_text(
        'format = 1\n[adventure]\ntitle = "Lair"\n[rooms.door]\nexits = ["bend"]\n[rooms.den]\nkind = "boss"\n'
        f'[rooms.bend]\nfoes = {{ crawler = ["goblin"] }}\nkind = "fight"\nexits = ["den"]\n{setting}\n{pack}'
    )
    return table_in("crawler", BRAM, "go bend", adventure=path, typed=True)


@pytest.mark.parametrize("rules", [one.id for one in SHIPPED_RULESETS])
def test_loot_waits_for_the_party_to_come_back_and_is_had_once(rules):
    table = table_in(rules, "ready", "go lodge", adventure=CUSTOMS)
    win_the_fight(table)
    before = supplies(table)
    say(table, "choose take the loot")
    taken_at_once = supplies(table)
    assert taken_at_once != before
    assert "[lodge] (seen, holds loot)" in say(table, "undo", "go hall")
    say(table, "go lodge", "choose take the loot")
    assert supplies(table) == taken_at_once
    assert "loot" not in say(table, "look") + say(table, "go hall") + say(table, "go lodge")


def test_a_weapon_among_loot_that_waited_can_be_taken(tmp_path):
    prizes = '[crawler.rooms]\nprizes = [{ name = "a spear", weapon = "spear" }]\n'
    table = lair(tmp_path, "loot = true", prizes)
    win_the_fight(table)
    say(table, "go door", "go bend", "choose take the loot", "choose take the spear")
    assert "spear" in sheet(table, "Bram")["weapons"]


@pytest.mark.parametrize("away", [["go door"], ["foe rat dex=0", "Bram flee"]])
def test_a_weapon_that_is_left_lying_waits_for_the_party_and_is_had_once(tmp_path, away):
    table = lair(tmp_path, "loot = true", '[crawler.rooms]\nprizes = [{ name = "a spear", weapon = "spear" }]\n')
    win_the_fight(table)
    say(table, "choose take the loot", *away)
    while table.asking:
        say(table, "1")
    assert (party(table)["room"], "Take the spear" in say(table, "look")) == ("door", False)
    assert "holds a weapon" in say(table, "map")
    say(table, "go bend")
    win_the_fight(table)
    say(table, "choose take the spear")
    assert sheet(table, "Bram")["weapons"] == ("spear", "long-sword")
    assert "Take the spear" not in say(table, "look") + say(table, "go door") + say(table, "go bend")
    assert "a weapon" not in say(table, "map")


def test_an_exit_says_that_foes_still_wait_there():
    assert "[guardroom] (seen, foes wait)" in say(gatehouse(), "go guardroom", "go yard")


def test_a_room_s_foes_read_well_and_are_typed_with_or_without_the_space():
    table = gatehouse("go guardroom", "fight porter 2")
    assert table.snapshot.staged_names == ["porter 1"]
    say(table, "undo", "fight porter", "hurt porter1 2", "hurt porter 2 3", "porter 1 attack Bram: 1 1")
    assert [sheet(table, f"porter {number}")["hp"] for number in (1, 2)] == [7, 6]
    assert "porter 1 misses Bram" in public_text(table)
    assert "You face two porters." in recap(players_view(table))
    say(table, "foe rat x2")
    assert [foe.name for foe in players_view(table).foes] == ["porter 1", "porter 2", "rat1", "rat2"]


def test_an_ending_on_offer_speaks_of_the_adventure():
    assert "Go home. The adventure is lost." in say(gatehouse(), "!go loft")


def test_an_ambush_is_hidden_until_the_fight_and_then_costs_the_first_round(tmp_path):
    table = lair(tmp_path, 'feature = "ambush"')
    assert "ambush" in say(table, "look")
    assert "ambush" not in public_text(table)
    say(table, "fight")
    assert "An ambush" in public_text(table)
    assert players_view(table).turn.side == "foes"
    say(table, "foes: 1 1", "foe Rex")
    assert (table.snapshot.round, players_view(table).turn.side) == (2, "heroes")


def test_the_game_master_is_told_which_foes_come_late():
    table = table_in("crawler", "ready", adventure=None)
    table_rules, book = table.snapshot.table_rules, table.book
    room = next(
        one
        for one in table.snapshot.dungeon.rooms
        if table_rules.dungeon.reinforcements(book, one) and one.role.value == "fight"
    )
    advice = next(line for line in say(table, f"!go {room.map_id}").splitlines() if line.startswith("Hold back"))
    late, _, line = advice.removesuffix(" now, and fight then.").partition(" until round 3: ")
    say(table, line)
    assert table.snapshot.staged_names
    assert all(name in late for name in table.snapshot.staged_names)
    assert not any(name in public_text(table) for name in table.snapshot.staged_names)


def test_danger_never_burns_the_party():
    mage = ILSE.replace("mana=15", "mana=60")
    table = seated("crawler", BRAM, mage, "foe Ogre x4 hp=28 dex=12 hit=-20 damage=1 armour=0 row=front")
    danger = Danger(table.ruleset_info, table.book, table.snapshot.state, ())
    for _ in danger.working(1):
        pass
    assert (danger.tally.wins, danger.tally.falls, danger.tally.used["fire-ball"]) == (1, {}, 0)


def test_danger_says_when_attacks_alone_would_lose():
    forecast = FightForecast(seated("crawler", ILSE, "foe Wisp hp=1 dex=30 hit=20 damage=2 armour=0").snapshot)
    while "It matters" not in (said := " ".join(forecast.lines())) and forecast.figures()["fights"] < 12:
        forecast.work_for(0)
    assert "with attacks alone they won 0 of the first 10." in said


def test_a_verb_with_no_name_and_go_in_a_fight_say_what_to_type():
    table = gatehouse("go guardroom", "fight")
    assert refused(table, "flee").endswith("as in: Bram flee")
    assert refused(table, "attack porter1").endswith("as in: Bram attack porter1")
    assert refused(table, "go yard").endswith("type Bram flee")


def test_give_hands_over_what_the_first_name_has_and_else_keeps_the_words():
    table = skirmish("give Bram a bell rope", "give Bram bell rope to Ilse", "give Bram a letter to Ilse")
    assert [list(sheet(table, name)["belongings"]) for name in ("Bram", "Ilse")] == [
        ["a letter to Ilse"],
        ["a bell rope"],
    ]


def test_a_fight_names_the_traits_switch_only_if_it_would_help():
    assert "house traits=table" in say(seated("crawler", BRAM), "foe golem")
    assert "house traits" not in say(seated("crawler", BRAM), "foe Zog")
    assert "house traits" not in say(seated("crawler", BRAM, "house traits=table"), "foe golem")
