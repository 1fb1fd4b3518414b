import random
from math import inf

import pytest
from textual.events import Key

from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.report import report
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.views import Pool
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.ui.base_screens import FullScreen
from dungeon_tui.ui.widgets.card import CardWidget
from dungeon_tui.ui.widgets.log import LogTail
from dungeon_tui.ui.widgets.magic_pool import MagicPool
from tests.bench import FIVE_MINUTE, MMM, play_until, unsaved
from tests.rules.five_minute.parties import first_fight, party, walk
from tests.seats import seated
from tests.ui.driving import LARGE, SMALL, playing


def line_with(player, words):
    return next(line for line in player.text.splitlines() if words in line)


async def test_each_option_shows_its_cost_and_chance_or_why_it_is_barred():
    async with playing(first_fight()) as player:
        assert "67% kill  33% falls" in line_with(player, "▶ 1 Melee ‹Bram›")
        assert "3 MP  83% kill" in line_with(player, "Magic Missile")
        assert "× nobody has fallen" in line_with(player, "Potion ")
        assert "d6 ≤ 4 (Fight 5 - Defense 1)" in player.text
        await player.press("right")
        assert "33% kill  67% falls" in line_with(player, "Melee ‹Mira›")
        assert "┏ Mira" in player.text
        await player.press("p")
        assert (player.session.decisions, "Barred: nobody has fallen." in player.text) == (1, True)


async def test_cards_and_the_log_follow_a_blow_and_its_undo():
    async with playing(first_fight()) as player:
        await player.press("enter")
        assert ("[5]: Bram" in player.text, "Fight 5 - Defense 1)" in line_with(player, "[5]")) == (True, False)
        assert "♡  fallen" in player.text
        await player.press("w")
        assert "[5] > 4 (Fight 5 - Defense 1)" in player.text
        await player.press("escape", "u")
        assert "♡" not in player.text
        assert "[5]" not in player.text


async def test_the_pool_widget_shows_what_a_spell_spent():
    async with playing(first_fight()) as player:
        assert "pool [4] ◆ ◆ ◆ ◆  reserve ■ ■ ■  7 MP" in player.text
        await player.press("3")
        assert "pool [4] ◆ ◆ ◇ ◇  reserve ■ ■ ■  5 MP" in player.text
        widget = player.app.screen.query_one(MagicPool)
        widget.pools = (Pool("Mira", rolled=2, pool=0, reserve=1, full_reserve=3),) * 4
        await player.press()
        assert player.text.count("Mira ◇◇ ■□□") == 4


async def test_a_blow_flashes_and_tumbles_without_holding_up_the_next_key():
    async with playing(first_fight()) as player:
        player.app.animation_level = "full"
        screen = player.app.screen
        await screen.action_take()
        card = screen.query_one("#hero-0", CardWidget)
        assert (card.change, bool(card.frame), bool(screen.query_one(LogTail).frame)) == (-1, True, True)
        await screen.action_take()
        assert player.session.decisions == 3
        while screen.query_one(LogTail).frame or card.frame:
            await player.pilot.pause(0.1)
        assert "[5]" in player.text


async def test_a_bad_name_is_refused_in_its_box_and_escape_keeps_the_old_one():
    async with playing(unsaved(FIVE_MINUTE, "a", quick=False)) as player:
        await player.press("2", *"tam", "enter")
        assert "there is already a tam" in player.text
        await player.press("escape")
        assert (player.on, player.session.board.heroes[0].name) == ("PartyScreen", "Bram")


async def test_help_does_not_stack():
    async with playing(first_fight()) as player:
        assert "Your party is on the left" in (await player.press("question_mark")).text
        await player.press("question_mark", "escape", "escape")
        assert (player.on, len(player.app.screen_stack)) == ("CombatScreen", 2)


async def test_the_rulebook_is_searched_by_typing_even_the_letter_q():
    async with playing(first_fight()) as player:
        assert "F1  Tests" in (await player.press("b")).text
        await player.press(*"squad")
        await player.pilot.pause()
        assert "F5  Monsters" in player.text
        assert "F1  Tests" not in player.text


async def test_the_mouse_picks_a_hero_and_takes_an_option():
    async with playing(first_fight()) as player:
        await player.pilot.click("#hero-3")
        assert "Melee ‹Tam›" in (await player.press()).text
        await player.pilot.click("#menu", offset=(8, 1))
        await player.press()
        assert "Tam" in player.session.latest[0].text


async def test_the_title_names_a_damaged_save_and_leaves_it(home):
    (home / "saves").mkdir(parents=True)
    (home / "saves" / "bad.toml").write_text("")
    async with playing() as player:
        await player.press("c")
        assert "bad.toml: the file is empty" in player.text
        assert player.session is None


async def test_a_fighting_letter_pressed_once_too_often_does_not_skip_the_report(monkeypatch):
    monkeypatch.setattr("dungeon_tui.ui.base_app.REPEAT_SECONDS", inf)
    async with playing(unsaved(FIVE_MINUTE, "a")) as player:
        await player.press("t")
        play_until(player.session, lambda _: False)
        await player.app.show_session()
        assert (await player.press("t", "t")).on == "ReportScreen"
        assert (await player.press("down", "t")).on == "TitleScreen"


@pytest.mark.long
@pytest.mark.parametrize("size", [SMALL, (120, 38), LARGE, (200, 50)])
async def test_no_figure_on_a_hero_s_card_is_cut_short(table_ruleset_info, size):
    fight = play_until(unsaved(table_ruleset_info, "a"), lambda session: session.board.round)
    for game in (
        unsaved(table_ruleset_info, "a", quick=False),
        fight,
        seated(table_ruleset_info.id, "ready", "foe Grok", typed=False),
    ):
        async with playing(game, size) as player:
            for card in player.app.screen.query(CardWidget):
                if card.id.startswith("hero"):
                    assert "…" not in "".join(line.plain for line in card.draw(*card.size))


async def test_crawls_in_a_row_are_in_different_dungeons():
    random.seed(1)
    async with playing(start.new_crawl(FIVE_MINUTE, "a", quick=True)) as player:
        names = [player.session.crawl.dungeon.name]
        for _ in range(8):
            await player.app.play_again(None)
            names.append(player.session.crawl.dungeon.name)
    assert all(len(set(names[at : at + 3])) == 3 for at in range(7))


async def test_the_report_s_command_is_whole_however_long():
    session = start.new_crawl(MMM, "a-long-seed-" * 3, quick=True, content_set=ContentSet("easy"))
    async with playing(play_until(session, lambda _: False)) as player:
        assert report(session).command in " ".join(player.text.split())


async def test_help_tells_what_a_foe_does_and_hints_do_not_blame_an_escape():
    async with playing(first_fight()) as player:
        assert "Cold Spot  Strong arms are no help here." in (await player.press("?")).text
        await player.press("escape", "h")
        assert "wins" in line_with(player, "Melee")
        assert "100% escape" in line_with(player, "Cloud of Smoke")


async def test_a_door_s_signs_outlast_its_name():
    game = walk(party("thief"), Role.FIGHT, door="The very long and winding door", danger=3, prize=True, feature="low")
    async with playing(game.session()) as player:
        assert "1 Very long and w… hard fight, loot, low roof" in player.text


SLIVERS = [(1, 1), (2, 2), (9, 3), (20, 6), (200, 1), (3, 60), (26, 40)]


@pytest.mark.parametrize(
    ("moment", "keys", "screen"),
    [
        ("title", "", "TitleScreen"),
        ("title", "s", "SettingsDialog"),
        ("title", "b", "RulebookDialog"),
        ("party", "", "PartyScreen"),
        ("fork", "", "ExplorationScreen"),
        ("fight", "", "CombatScreen"),
        ("fight", "?", "TextDialog"),
        ("fight", "escape", "ActionMenu"),
        ("report", "", "ReportScreen"),
        ("table", "", "TableScreen"),
        *(("compare", "tab " * view, "CompareScreen") for view in range(4)),
    ],
)
@pytest.mark.long
async def test_a_window_dragged_down_to_a_sliver_and_back_keeps_its_screen(moment, keys, screen, monkeypatch):
    # A frame can be painted between the resize and the page's being hidden. Here every frame is such a one.
    monkeypatch.setattr(FullScreen, "_check_size", lambda _: None)
    games = {
        "party": lambda: unsaved(FIVE_MINUTE, "a", quick=False),
        "fork": lambda: unsaved(FIVE_MINUTE, "a"),
        "fight": first_fight,
        "report": lambda: play_until(unsaved(FIVE_MINUTE, "a"), lambda _: False),
        "table": lambda: seated("crawler", "ready", "foe Grok", typed=False),
    }
    game = games[moment]() if moment in games else None
    async with playing(game, comparison=read_comparison() if moment == "compare" else None) as player:
        await player.press(*keys.split())
        frames = []
        for size in (SMALL, *SLIVERS, SMALL):
            await player.pilot.resize_terminal(*size)
            await player.pilot.pause(0.02)
            frames.append(player.text.splitlines())
        still = 0 if moment == "compare" else -1  # side by side plays on unasked, and its key bar follows
        assert (player.on, len(frames[-1]), frames[-1][still]) == (screen, SMALL[1], frames[0][still])


async def test_keys_that_arrive_behind_quit_do_nothing():
    session = unsaved(FIVE_MINUTE, "a")
    async with playing(session) as player:
        for key in ("q", "enter", "enter"):
            player.app.post_message(Key(key, None).set_sender(player.app))
    assert (player.app.return_code, session.decisions) == (0, 0)
