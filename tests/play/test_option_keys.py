"""An option keeps its key from prompt to prompt, and Enter starts on the rules' plain move."""

import re
from collections import defaultdict

import pytest
from attrs import evolve

from dungeon_tui.plain import crawl as plain
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.option_keys import FIGHT, OptionKeys
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.might_mind_music.state import LAST_RUNG
from dungeon_tui.rules.might_mind_music.written.defence import DefenceOffer, TakeBlow
from tests.bench import FIVE_MINUTE, MMM, SHIPPED_RULESETS, play_until, unsaved
from tests.rules.crawler import parties as crawler
from tests.rules.might_mind_music import parties as coins


def first_fight(rules, seed="a"):
    return play_until(unsaved(rules, seed), lambda session: session.board.round)


def reopened(session):
    return Session(session.crawl, session.saved())


@pytest.mark.parametrize("rules", SHIPPED_RULESETS, ids=lambda rules: rules.id)
def test_a_fights_options_keep_their_keys_through_a_crawl_that_is_resumed_at_every_move(rules):
    session = unsaved(rules, 1)
    keys = defaultdict(set)
    while not session.over:
        menu = Menu(session)
        assert menu.line.selected.action == session.pending.default
        for page in menu.pages or [""]:
            menu.open_page(page)
            assert len({line.key for line in menu.lines} - {""}) == len(menu.lines)
            for line in menu.lines:
                if session.board.round and not line.selected.action.plain:
                    keys[line.label].add(line.key)
        session.choose(rules.bot().choose(session.crawl, session.game, session.pending))
        session = reopened(session)
    assert len(keys) > 4
    assert {label: found for label, found in keys.items() if len(found) > 1} == {}


def test_a_newcomer_does_not_take_the_key_of_an_option_that_is_away():
    keys = OptionKeys({})
    assert [keys.key(FIGHT, label, {"1"}, ()) for label in ("Hex", "Anthem")] == ["2", "3"]
    resumed = OptionKeys(keys.to_save())
    assert [resumed.key(FIGHT, label, {"1"}, ()) for label in ("Read Mend", "Anthem")] == ["4", "3"]


def test_a_key_that_the_player_gives_to_a_command_is_given_up():
    keys = OptionKeys({FIGHT: {"Net": "n"}})
    assert keys.key(FIGHT, "Net", set("123"), {"n"}) == "e"


def test_typed_keys_are_never_alike_nor_a_command():
    keys = OptionKeys({})
    labels = "Magic Missile", "Sacrifice Mind", "Sacrifice Might", "Mail a Page", "Make Any Path", "火", "水"
    found = [keys.typed_key(label, labels[:3], plain.COMMANDS) for label in labels]
    assert found[:5] == ["mm", "mind", "might", "mp", "path"]
    assert len(set(found)) == len(labels)


def test_in_line_mode_a_key_takes_what_its_number_takes(monkeypatch, capsys):
    def after(line):
        session = first_fight(FIVE_MINUTE)
        lines = iter([line, "q"])
        monkeypatch.setattr(plain, "read_line", lambda prompt: next(lines))
        with pytest.raises(EOFError):
            plain.LineCrawl(session).run()
        return session.game

    untouched = after("s")
    listed = capsys.readouterr().out
    assert re.search(r"^ 2\. Magic Missile.* \[mm\]$", listed, re.MULTILINE)
    assert after("mm") == after("2") != untouched
    assert after("ME B") == after("1b") != after("1")
    assert after("f") != untouched


def test_the_highlight_follows_the_rules_default_to_any_line(monkeypatch):
    session = first_fight(FIVE_MINUTE)
    flee = [action for action in session.pending.legal if action.verb == "flee"][-1]
    monkeypatch.setattr(type(session.pending), "default", flee)
    assert Menu(session).line.selected.action == flee


@pytest.mark.parametrize(("changes", "kept"), [({}, True), ({"dexterity": 30}, False), ({"armour": 30}, False)])
def test_a_chosen_target_holds_only_while_it_can_be_hurt(changes, kept):
    game = crawler.walk(crawler.party(crawler.hero("paladin")), Role.FIGHT).enter()
    foe = evolve(game.state.foes[0], row="front")
    game.state = evolve(game.state, foes=(evolve(foe, name="Near"), evolve(foe, name="Far", **changes)))
    session = game.session()
    before = Menu(session)
    before.select_variant(before.line, next(one for one in before.line.variants if one.caption.variant == "Far"))
    assert Menu(session, before).line.selected.caption.variant == ("Far" if kept else "Near")


def test_a_sacrifice_keeps_its_key_when_it_becomes_the_plain_move():
    def menu_for(session, *, fatal):
        game = coins.fight([coins.hero(1, 2, 2)], coins.grok())
        if fatal:
            game.state = game.state.with_hero(0, rung=LAST_RUNG - 1)
        session.pending = DefenceOffer(TakeBlow(0, 0)).choice(game.book, game.state)
        session.game = evolve(session.game, state=game.state, steps=(DefenceOffer(TakeBlow(0, 0)),))
        menu = Menu(session)
        return menu.line.label, {line.label: line.key for line in menu.lines}

    session = first_fight(MMM)
    (mild_default, mild), (fatal_default, fatal) = menu_for(session, fatal=False), menu_for(session, fatal=True)
    assert (mild_default, fatal_default.split()[0]) == ("Take the blow", "Sacrifice")
    assert fatal == mild
