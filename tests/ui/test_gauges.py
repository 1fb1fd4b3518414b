"""The signature widgets, as text alone: none may depend on colour."""

from itertools import chain

import pytest
from attrs import evolve

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import Adrenaline, Candle, Health, Ladder, Mana, Pips, Torches
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.ui.art import pixels, rooms
from dungeon_tui.ui.widgets.gauges import gauge_line
from dungeon_tui.ui.widgets.menu import MenuContents, MenuItem, MenuPanel
from tests.bench import unsaved
from tests.rules.crawler.parties import crawler_fight
from tests.rules.five_minute.parties import first_fight
from tests.ui.driving import playing

RUNGS = "Whole", "Scratches", "Wounds", "Bleeding", "Dead"


@pytest.mark.parametrize(
    ("gauge", "width", "drawn"),
    [
        (Ladder(RUNGS, 2), 38, "Whole Scratches [Wounds] Bleeding Dead"),
        (Ladder(RUNGS, 2), 18, "□□■□□ Wounds"),
        (Health(6, 12), 17, "HP ████░░░░  6/12"),
        (Health(1, 99), 17, "HP █░░░░░░░  1/99"),
        (Health(98, 99), 17, "HP ███████░ 98/99"),
        (Mana(3, 6), 15, "Mana ━━━╌╌╌ 3/6"),
        (Adrenaline(1, 3), 18, "Adrenaline ▲△△"),
        (Adrenaline(20, 30), 18, "Adrenaline ▲20/30"),
        (Pips("Armour", 1, 2, short="Arm"), 6, "Arm●○"),
        (Torches((5, 1), "ranged -1"), 30, "Light █5 ▁1 ranged -1"),
        (Torches((), "hit -2/-5"), 30, "Light none hit -2/-5"),
        (Candle(10, 20), 30, "Candle ▬▬▬▬◗···· 10"),
        (Candle(0, 20), 30, "Candle out"),
    ],
)
def test_a_gauge(gauge, width, drawn):
    assert gauge_line([gauge], width).plain == drawn


def test_the_room_dims_as_the_light_fails():
    crawl = (session := unsaved(find_ruleset("crawler"), "a")).crawl

    def brightness(torches):
        light = crawl.ruleset.board(crawl.book, evolve(session.game.state, torches=torches), session.stage).light
        return sum(map(pixels.brightness, chain(*rooms.room(rooms.RoomSpec("crypt", 27, 16, light), "").pixels)))

    assert brightness((5, 5, 5)) > brightness((5, 5)) > brightness((5,)) > brightness(())


@pytest.mark.parametrize("behind", [0, 1, 2, 4])
async def test_four_heroes_against_five_foes_fit_at_80_by_24(behind):
    async with playing(session := crawler_fight(*["front"] * (5 - behind), *["back"] * behind)) as player:
        cards = "\n".join(player.text.splitlines()[:12])
        for at in range(5):
            assert f"Goblin {at}" in cards
            assert f"{20 + at}/30" in cards
        assert cards.count(" at ") == 5
        assert all(hero.name in cards for hero in session.board.heroes)


async def test_a_spell_that_would_burn_an_ally_says_so_first_and_long_odds_arrive_after_the_key():
    async with playing(session := crawler_fight("front", "front", "front")) as player:
        await player.app.screen.run_action("page(-1)")
        assert not all(line.selected.odds.done for line in player.app.screen.menu.lines)
        await player.app.workers.wait_for_complete()
        assert all(line.selected.odds.done for line in player.app.screen.menu.lines)
        key = next(line.key for line in player.app.screen.menu.lines if line.label == "Fire Ball")
        await player.press(key)
        assert (session.decisions, "Burns Bram and Oda too!" in player.text) == (0, True)
        await player.press(key)
        assert session.decisions == 1


def test_a_power_keeps_its_key_as_other_options_come_and_go():
    def keys(session):
        menu, found = Menu(session), {}
        for page in menu.pages:
            menu.open_page(page)
            assert len({line.key for line in menu.lines}) == len(menu.lines)
            found |= {(page, line.label): line.key for line in menu.lines}
        return found

    fresh, hurt = keys(crawler_fight("front")), keys(crawler_fight("front", "back", hp=1))
    assert len(hurt) > len(fresh)
    assert {line: hurt[line] for line in fresh} == fresh


@pytest.mark.parametrize(
    ("variant", "shown"), [("Skeleton 2", "‹Ske… 2›"), ("Ilse on Bram", "‹…Bram›"), ("Whirligig", "‹Whirl…›")]
)
async def test_a_target_that_does_not_fit_keeps_what_tells_it_apart(variant, shown):
    item = MenuItem("3", "Magic Missile", variant, cycles=True, facts=(Tag("3 mana"), Tag("100% kill", Tone.GOOD)))
    async with playing(first_fight()) as player:
        player.app.screen.query_one(MenuPanel).contents = MenuContents((item,))
        assert f"Magic Missile {shown} " in (await player.press()).text
        assert "3 mana 100% kill" in player.text
