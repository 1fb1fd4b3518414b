"""The title screen's ways in, and the settings."""

import pytest
from textual.color import Color

from dungeon_tui.glyphs import in_ascii
from dungeon_tui.play.crawl import daily, start
from dungeon_tui.play.crawl.report import report
from dungeon_tui.storage.user import favourites, save_files, settings
from dungeon_tui.storage.user.settings import Settings
from dungeon_tui.ui.keys import KeyMap
from dungeon_tui.ui.theme import THEMES
from tests.bench import FIVE_MINUTE, MMM, play_until, unsaved
from tests.rules.five_minute.parties import first_fight
from tests.terminal import ROOT
from tests.ui.driving import LARGE, playing


def prefer(**changes):
    settings.update(lambda _: Settings(**changes))


def luminance(colour):
    parts = [
        part / 12.92 if part <= 0.03928 else ((part + 0.055) / 1.055) ** 2.4 for part in Color.parse(colour).normalized
    ]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_all_text_has_the_contrast_that_wcag_asks_for(theme):
    names = "foreground", "primary", "secondary", "accent", "success", "warning", "error"
    for ink in (*(getattr(theme, name) for name in names), theme.variables["faint"]):
        for paper in (theme.background, theme.panel):
            darker, lighter = sorted(map(luminance, (ink, paper)))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (ink, paper)


def test_every_glyph_that_the_game_draws_has_an_ascii_stand_in():
    files = [*(ROOT / "dungeon_tui" / "ui").rglob("*.py"), *(ROOT / "dungeon_tui" / "rules").rglob("*.py")]
    files += [*(ROOT / "dungeon_tui" / "play").glob("*.py"), *(ROOT / "content").rglob("*.toml")]
    left = {char for file in files for char in in_ascii(file.read_text("utf-8")) if not char.isascii()}
    assert {char for char in left if not char.isalpha()} == set()
    assert in_ascii("d6 ≤ 4, Zoë 龍 ♥♡") == "d6 <=4, Zoë 龍 *."


async def test_theme_and_glyphs_change_the_fight_beneath_and_are_kept():
    async with playing(first_fight()) as player:
        await player.press("escape", "s", "right", "down", "down", "left", "escape")
        assert player.text.isascii()
        assert "1 Melee <Bram>" in player.text
        card = player.strips[2].crop(0, 20)
        assert {segment.style.bgcolor.name for segment in card} == {"#f6efe0"}
    assert (settings.read().theme, settings.read().glyphs) == ("light", "ascii")


async def test_a_key_can_be_given_another_job():
    async with playing(first_fight()) as player:
        await player.press("escape", "s", "up", "enter", *["down"] * 7, "enter", "w")
        assert "No: w is for Why." in player.text
        await player.press("f", "escape", "escape", "enter", "u")
        assert (player.session.decisions, "f undo" in player.text, "f Flee" in player.text) == (2, True, False)
        await player.press("f")
        assert player.session.decisions == 1
    assert settings.read().keys == {"undo": "f"}


async def test_steering_keys_are_second_keys_and_never_take_a_coins_face():
    prefer(keys={"left": "h", "down": "j", "hint": "i"}, dice="typed")
    session = unsaved(MMM, "a")
    session.switch_dice()
    play_until(session, lambda _: session.roll and session.roll.dice.count == 2)
    async with playing(session) as player:
        await player.press("j")
        assert player.app.screen.menu.cursor == 1
        await player.press("h")
        assert session.pending.prompt.endswith("(H), coin 2 of 2")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"undoo": "z"}, "did you mean undo?"),
        ({"undo": "1"}, "1 cannot"),
        ({"undo": "enter"}, "enter cannot"),
        ({"undo": "q"}, "q is for Quit"),
    ],
)
def test_keys_that_would_lock_the_player_out_are_refused(keys, cause):
    assert cause in KeyMap(keys).first_objection()


async def test_with_motion_off_a_blow_still_shows_its_damage():
    prefer(motion=False)
    async with playing(first_fight(), LARGE) as player:
        await player.press("enter")
        assert "Bram -1" in player.text
        assert player.app.animation_level == "none"
        tray = [line[-26:-2].strip() for line in player.text.splitlines()]
        at = tray.index("Bram's Fight")
        assert tray[at + 1 : at + 4] == ["●   ●", "●", "●   ●"]


async def test_a_tip_is_not_given_again_in_a_later_crawl():
    async with playing() as player:
        await player.press("1")
        first = player.app.screen.query_one("AdviceBar").text
        await player.press("escape", "t")
    async with playing() as player:
        await player.press("1")
        assert first
        assert first not in player.text


async def test_the_title_starts_the_chosen_difficulty_and_remembers_the_ruleset():
    async with playing() as player:
        await player.press("tab", *["down"] * 4, "right", "1")
        assert (player.session.ruleset_info, player.session.difficulty) == (MMM, "hard")
    async with playing() as player:
        await player.press("d")
        assert (player.session.ruleset_info, player.session.difficulty, player.session.daily) == (
            MMM,
            "normal",
            daily.today(),
        )


async def test_a_party_is_kept_picked_again_and_forgotten():
    async with playing() as player:
        await player.press("2", "down", "enter", *"Zed", "enter", "k", *"[b]Us", "enter", "escape", "t")
        assert "Favourite: [b]Us" in player.text
        await player.press("f")
        assert (player.on, player.session.board.heroes[0].name) == ("ExplorationScreen", "Zed")
        await player.press("escape", "t", *["down"] * 4, "x", "y")
        assert ("Favourite" in player.text, favourites.list_all(FIVE_MINUTE)) == (False, ([], []))


async def test_a_lesson_leads_into_a_real_crawl():
    async with playing() as player:
        await player.press("l")
        lesson = player.session
        while player.session is lesson:
            assert lesson.lesson_text.split()[-1] in player.text
            await player.press("enter")
        assert (player.session.decisions, player.session.quick, player.app.sub_flow) == (0, True, None)


async def test_the_report_copies_its_result_and_puts_it_on_record():
    session = play_until(start.new_crawl(FIVE_MINUTE, "a", quick=True), lambda _: False)
    async with playing(session) as player:
        await player.press("c")
        assert player.app.clipboard == report(session).share
        assert "dungeon-tui play --rules five-minute --seed a --quick" in player.app.clipboard
        await player.press("escape", "t", "r")
        assert f"normal     {int(session.pending.won)} of 1" in player.text


async def test_the_title_offers_the_save_before_a_damaged_one():
    session = play_until(start.new_crawl(FIVE_MINUTE, "a", quick=True), lambda session: session.decisions == 1)
    session.close()
    (path := save_files.latest()).write_text("", encoding="utf-8")
    async with playing() as player:
        assert ("from the save before" in player.text, "the file is empty" in player.text) == (True, True)
        await player.press("enter")
        assert (player.session.game, path.read_text("utf-8")) == (session.game, "")


async def test_one_games_dice_are_not_left_in_the_tray_for_the_next():
    async with playing(first_fight(), LARGE) as player:
        await player.press("enter")
        await player.app.open_game(
            play_until(unsaved(MMM, "a"), lambda session: session.board.foes and not session.throws)
        )
        assert "The dice land here." in (await player.press()).text
