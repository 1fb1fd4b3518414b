import pytest

from dungeon_tui.play.table.menus.card_menu import menu_items, offered_card
from dungeon_tui.play.table.preview import preview
from tests.seats import say, seated, sheet, skirmish


def entry(table, name, *labels):
    found = menu_items(table, table.snapshot.everyone.get(name))
    for label in labels:
        (item,) = (item for item in found if item.label == label)
        found = item.more
    return item


def leaves(found):
    for item in found:
        yield from leaves(item.more) if item.more else [item]


def fight(rules):
    table = seated(rules, "ready", "room", "foe Grok x2", typed=False)
    table.typed_dice = True
    return table


def test_every_barred_entry_is_refused_as_it_stands_and_accepted_once_overruled(shipped_ruleset_info):
    table = fight(shipped_ruleset_info.id)
    first, second, *_ = table.snapshot.everyone
    say(
        table,
        f"set {second} {table.snapshot.table_rules.vital}-=99",
        f"set Grok2 {table.snapshot.table_rules.vital}-=99",
    )
    barred = [
        item for name in (first, second, "Grok1") for item in leaves(menu_items(table, table.snapshot.everyone[name]))
    ]
    barred = [item for item in barred if item.barred]
    assert len(barred) > 5
    for item in barred:
        assert item.barred in preview(table, item.line).refusal
        assert f"Overruled: {item.barred}" in say(table, item.overruled().line)
        say(table, "undo")


def test_no_two_entries_of_a_menu_share_a_key(shipped_ruleset_info):
    def check(found):
        keys = [item.key for item in found if item.key]
        assert len(keys) == len(set(keys))
        for item in found:
            check(item.more)

    table = fight(shipped_ruleset_info.id)
    say(table, "condition Grok1 dazed")
    for who in table.snapshot.everyone.values():
        check(menu_items(table, who))


def test_a_weapon_is_chosen_among_those_that_the_hero_has():
    table = skirmish("set Bram weapons=long-sword,dagger,shortbow")
    weapons = entry(table, "Bram", "Attack with…").more
    assert [(item.label, item.barred) for item in weapons] == [
        ("Long sword Grok", ""),
        ("Dagger Grok", ""),
        ("Unarmed Grok", ""),
        ("Shortbow", "back row only"),
    ]
    say(table, weapons[1].line, "6 6", "pass")
    assert table.asking.dice == table.book.weapons["dagger"].damage


@pytest.mark.parametrize("rules", ["five-minute", "mmm"])
def test_no_weapon_is_offered_where_it_would_change_nothing(rules):
    table = fight(rules)
    assert not [
        item for who in table.snapshot.everyone.values() for item in menu_items(table, who) if "with" in item.label
    ]


def test_a_barred_target_stays_in_view_after_the_legal_ones():
    table = skirmish("foe Imp x2", "set Grok hp=0")
    targets = entry(table, "Bram", "Attack…").more
    assert [(item.key, item.label, bool(item.barred)) for item in targets] == [
        ("1", "Imp1", False),
        ("2", "Imp2", False),
        ("3", "Grok", True),
    ]


def test_missiles_can_be_sent_at_several_foes_in_order():
    table = skirmish("foe Imp x2 hp=1 armour=0")
    say(table, entry(table, "Ilse", "Magic missile…", "Several, in order…").line + "Imp2 Grok: 2", "pass: 4 4")
    assert (sheet(table, "Imp2")["hp"], sheet(table, "Imp1")["hp"], sheet(table, "Grok")["hp"] < 30) == (0, 1, True)


def test_a_condition_can_be_cleared_from_its_card():
    table = skirmish("condition Grok very dazed", "condition Grok wet")
    say(table, entry(table, "Grok", "Clear…", "very dazed").line)
    assert [note.text for note in table.snapshot.notes] == ["wet"]


def test_a_total_is_offered_only_for_several_dice_of_which_none_is_given():
    def offered(table):
        return "Type the total…" in [item.label for item in menu_items(table, None)]

    coins = fight("mmm")
    say(coins, "Barrius attack Grok1")
    assert offered(skirmish("Bram attack"))
    assert not offered(skirmish("Bram attack: 3"))
    assert not offered(coins)


def test_an_offer_belongs_to_the_hero_who_must_answer_it():
    defence = fight("mmm")
    say(defence, "Grok1 attack Odo: h t")
    for table, name in (defence, "Odo"), (skirmish("Ilse cast magic-missile: 2"), "Ilse"):
        assert [card.name for card in table.snapshot.board.cards if card.id == offered_card(table)] == [name]


def test_a_missing_pool_can_be_rolled_from_any_card():
    table = seated("five-minute", "ready", "foe Grok")
    say(table, entry(table, "Bram", "Roll the missing pool").line, "4")
    assert sheet(table, "Mira")["pool"] == 4
    assert "pool" not in [item.line for item in menu_items(table, table.snapshot.everyone["Bram"])]
