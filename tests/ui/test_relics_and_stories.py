"""How relics and story rooms look in a crawl, at 80x24."""

import pytest
from attrs import evolve

from dungeon_tui.glyphs import in_ascii
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.crawl_setup import USUAL, Setup
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.rules.core.base_book import Effect, NamedEffects, Relic
from dungeon_tui.rules.core.tones import Tag
from dungeon_tui.rules.core.views import Card, Health, RelicView, Stat
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.files import toml
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.shipped import art, content
from dungeon_tui.ui.theme import styled
from dungeon_tui.ui.widgets.card import compact_card
from dungeon_tui.ui.widgets.relic_bar import RelicBar
from dungeon_tui.ui.widgets.relic_offer import RelicOffer
from dungeon_tui.ui.widgets.scene import RoomScene
from tests.bench import play_until
from tests.ui.driving import playing

CRAWLER = find_ruleset("crawler")
EMBLEMS = list(toml.read(art.FOLDER / "relics.toml")["emblems"])
LONG_LINE = "Once a room, a hero who would fall swaps rows instead, and strikes the foe that tried it for d6 more."
LONG_PRICE = "Every light burns down one room sooner than before."


def crawl(ruleset_info, seed, setup=USUAL, **book_changes):
    house = ruleset_info.ruleset().house_type()
    usual = start.unsaved_crawl(ruleset_info, str(seed), SHIPPED, house, quick=True).crawl
    changed = evolve(usual, book=evolve(usual.book, **book_changes)) if book_changes else usual
    game = changed.start(house, quick=True, trial=setup.trial, relics=setup.relics)
    return Session(
        changed, start.first_save(game, ruleset=ruleset_info.id, seed=str(seed), edition="", trial=setup.trial)
    )


def reach(is_there, ruleset_info=CRAWLER, **changes):
    sessions = (play_until(crawl(ruleset_info, seed, **changes), is_there) for seed in range(50))
    return next(session for session in sessions if not session.over)


def words_in(player, left=0, right=None, rows=slice(None)):
    """The words in a part of the screen, with the frames taken out."""
    text = " ".join(line[left:right] for line in player.text.splitlines()[rows])
    return " ".join(text.translate(str.maketrans("│┃▄▀", "    ")).split())


def scene_words(player):
    region = player.app.screen.query_one(RoomScene).region
    return words_in(player, region.x, region.right, slice(region.y, region.bottom))


def bar_line(count, acted=(), spent=()):
    bar = RelicBar()
    relics = [RelicView(str(n), f"Long Name{n}", EMBLEMS[n], "", "", spent=n in spent) for n in range(count)]
    bar.set_reactive(RelicBar.relics, tuple(relics))
    bar.set_reactive(RelicBar.acted, frozenset(map(str, acted)))
    (line,) = bar.draw(80, 1)
    assert line.cell_length <= 80
    return line.plain


def test_the_bar_shortens_names_before_it_drops_them():
    assert "† Long Name0  ‡ Long Name1" in bar_line(4)
    assert "† Name0  ‡ Name1" in bar_line(8)
    assert bar_line(26).split() == EMBLEMS[:26]
    assert bar_line(30).split() == [*EMBLEMS[:24], "+6"]


def test_the_bar_tells_acted_from_spent_without_colour():
    assert bar_line(3, acted=[0], spent=[2]).startswith("[† Long Name0] ‡ Long Name1 (⊤ Long Name2)")
    crowded = bar_line(20, acted=[1], spent=[2])
    assert (crowded[:9], crowded.split()[-2:]) == (" † [‡](⊤)", ["Long", "Name1"])


def test_no_two_emblems_look_alike_in_ascii_and_each_has_a_picture():
    stand_ins = in_ascii("".join(EMBLEMS))
    assert stand_ins.isascii()
    assert len(set(stand_ins)) == len(EMBLEMS)
    assert all(art.sprite(art.relic_sprite("Thing", emblem)) for emblem in [*EMBLEMS, "龍"])


def test_a_relic_is_drawn_by_its_name_before_its_emblem():
    assert art.relic_sprite("Smith's Apron", "≈") == "relic-apron"
    assert art.relic_sprite("Jar of Leeches", "∆") == "relic-jar"
    assert art.relic_sprite("Glass Wand", "↯") == "relic-wand"
    assert all(map(art.sprite, toml.read(art.FOLDER / "relics.toml")["words"].values()))


def test_every_story_has_its_picture():
    assert [name for name, story in content.atlas().stories.items() if not art.sprite(story.art)] == []


def test_a_status_finds_room_on_a_card_with_no_frame():
    lines = (Health(9, 9),), (Tag("2d4+2 at Bram 83%"),), (Stat("Dex", 7), Stat("Armour", 1))
    card = Card("foe-0", "Spitter 1", "", lines, life=9, tags=(Tag("poisoned"), Tag("undead")), statuses=1)
    for height in (2, 3):
        assert "poisoned" in compact_card(card, styled(card.name), 18, height)[-1].plain


async def test_a_relic_is_marked_when_it_acts_and_then_as_spent():
    effect = Effect(when="set-out", then=("scout",), uses=1, per="crawl")
    session = crawl(
        CRAWLER,
        1,
        Setup(relics=("map",)),
        relics=dict.fromkeys(["map"], Relic(name="Old Map", text="It knows.", emblem="⌠", effects=(effect,))),
    )
    async with playing(session) as player:
        assert player.text.splitlines()[1].startswith(" ⌠ Old Map ")
        await player.press("enter")
        assert player.text.splitlines()[1].startswith("[⌠ Old Map]")
        await player.press("enter")
        assert player.text.splitlines()[1].startswith("(⌠ Old Map)")
        await player.press("u", "u")
        assert player.text.splitlines()[1].startswith(" ⌠ Old Map ")


async def test_three_long_relics_are_read_at_once_and_taken_by_arrow_or_click():
    relics = {
        str(n): Relic(name=f"Twenty-letter Name {n}", text=LONG_LINE, price=LONG_PRICE, emblem=EMBLEMS[n])
        for n in range(8)
    }
    session = reach(lambda session: session.picking_relic, relics=relics)
    offered = [session.caption(action).relic for action in session.pending.actions[:3]]
    async with playing(session) as player:
        for left, relic in zip((1, 27, 53), map(relics.get, offered), strict=True):
            assert f"{relic.emblem} {relic.name} {LONG_LINE} Price: {LONG_PRICE}" in words_in(player, left, left + 26)
        assert "▶ 4 Leave them" in player.text
        await player.press("left", "enter")
        assert session.game.state.carried.relics == (offered[2],)
        await player.press("u")
        await player.pilot.click(RelicOffer, offset=(40, 3))
        await player.press()
        assert session.game.state.carried.relics == (offered[1],)


async def test_i_lists_relics_and_trials_as_additions():
    relics = {"axe": Relic(name="Axe", text="It chops.", price="It is heavy.")}
    trials = {name: NamedEffects(name=name, text="It is worse.") for name in ("Fog", "Rain", "Hail")}
    session = crawl(CRAWLER, 1, Setup(trial=2, relics=("axe",)), relics=relics, trials=trials)
    async with playing(session) as player:
        assert "trial 2" in player.text.splitlines()[0]
        await player.press("i")
        shown = words_in(player, 2, 78)
        assert "Relics Addition D4 * Axe It chops. Price: It is heavy." in shown
        assert "Trials Addition D6 1 Fog It is worse. 2 Rain It is worse." in shown
        assert "Hail" not in shown
        await player.press("i")
        assert player.on == "ExplorationScreen"


async def test_settings_that_gave_i_another_job_keep_it():
    Preferences().set(keys={"down": "i"})
    async with playing(crawl(CRAWLER, 1)) as player:
        await player.press("i")
        assert (player.on, player.app.screen.menu.cursor) == ("ExplorationScreen", 1)
        await player.press("escape")
        assert "What the party carries" in player.text


async def test_a_story_is_read_whole_and_its_outcome_outlasts_it(shipped_ruleset_info):
    session = reach(lambda session: session.in_story, shipped_ruleset_info)
    room = session.room
    async with playing(session) as player:
        assert f"{room.name} {room.text}" in scene_words(player)
        assert "? help" in player.text.splitlines()[-1]
        for line in player.app.screen.menu.lines[: len(room.choices)]:
            chances = [] if line.selected.barred else [tag.text for tag in line.selected.chances()]
            for text in (line.label, line.selected.caption.detail, *chances):
                assert text in words_in(player)
        await player.press("enter")
        (outcome,) = [entry.text for entry in session.journal if entry.cue == "story-told"]
        assert outcome in (scene_words(player) if session.at_fork else words_in(player))


@pytest.mark.parametrize("stage", ["fork", "relic"])
async def test_the_killing_blow_is_seen_after_the_party_has_moved_on(stage):
    def has_just_won(session):
        return session.stage == stage and any(entry.cue == "slain" for entry in session.latest)

    async with playing(reach(has_just_won, find_ruleset("mmm"))) as player:
        assert "slain" in (scene_words(player) if stage == "fork" else words_in(player))


async def test_the_map_and_the_picture_mark_the_doors_to_relics():
    def has_mixed_doors(session):
        rooms = session.crawl.dungeon.rooms
        sees_only_doors = session.at_fork and not session.game.progress.scouted
        return sees_only_doors and {rooms[door].relic for door in session.room.exits} == {True, False}

    session = reach(has_mixed_doors)
    doors = [session.crawl.dungeon.rooms[door] for door in session.room.exits]
    async with playing(session) as player:
        plates = [word for word in scene_words(player).split() if word.rstrip("◈").isdigit()]
        assert plates == [f"{number}◈" if door.relic else str(number) for number, door in enumerate(doors, 1)]
        assert words_in(player, 0, 33, slice(0, 9)).count("◈") == 1 + sum(
            door.relic for door in doors
        )  # and its legend


@pytest.mark.parametrize("name", ["Cup", "Undertaker's Second-Best Candlestick"])
async def test_a_door_names_its_relic_whole_or_not_at_all_and_its_line_comes_before_the_hint(name):
    relics = {f"relic-{number}": Relic(name=name, text=LONG_LINE) for number in range(27)}
    session = crawl(CRAWLER, "moss", relics=relics)
    async with playing(session) as player:
        door = next(line for line in player.text.splitlines() if "▶" in line)
        assert door.split("│")[1].partition("◈")[2].strip() == (name if name == "Cup" else "")
        menu = words_in(player, 0, 50, slice(14, None))
        assert f"{name}: Once a room" in menu
        assert session.pending.default.room.hint not in menu
        await player.press("i")
        assert f"{name} {LONG_LINE}" in words_in(player, 1, 79)
