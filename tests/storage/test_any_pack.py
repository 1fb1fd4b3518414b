"""Whatever `check` passes can be played: the example, the released formats, and packs made at random."""

import random
import re
import runpy
import shlex
from pathlib import Path

import pytest

from dungeon_tui.chance import dungeon_of
from dungeon_tui.cli.check import check
from dungeon_tui.rules.core import atlas_problems
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage import handwritten, overlay, scalars
from dungeon_tui.storage.packs import SHIPPED
from dungeon_tui.storage.unpacking import unpack
from tests.storage.packing import crawl_through, mutation, spelt_out, table_through, written
from tests.terminal import ROOT

FORMAT_1 = Path(__file__).parent / "format-1-packs"
GUIDE = (ROOT / "docs" / "packs.md").read_text("utf-8")


@pytest.mark.parametrize("seed", range(6))
def test_a_change_to_any_key_is_either_objected_to_or_playable(listing, seed):
    chance, stock, objections = random.Random(seed), SHIPPED, 0
    for turn in range(30):
        section, before = ("dungeon", stock.atlas) if turn % 10 == 0 else (listing.id, stock.book(listing))
        pack = unpack(written({section: mutation(spelt_out(before), chance)}), stock)
        stock, objections = stock if pack.faults else pack.stock, objections + bool(pack.faults)
    assert objections
    assert stock.book(listing) != SHIPPED.book(listing)
    assert crawl_through(listing, stock, chance, odds=0.02).over
    table_through(listing, stock, chance, lines=12)


def test_the_example_s_theme_and_foes_are_all_met(capsys):
    assert check(Path("wax-abbey")) == 0
    summary = capsys.readouterr().out
    assert (summary.count("such as --seed"), summary.count("in none of")) == (2 + 3 * 4, 0)


def test_the_example_plays(listing):
    stock = SHIPPED.with_packs([Path("wax-abbey")])
    abbey = next(str(seed) for seed in range(99) if dungeon_of(stock.atlas, str(seed)).name == "The Wax Abbey")
    session = crawl_through(listing, stock, random.Random(1), seed=abbey)
    assert (session.over, session.crawl.dungeon.theme) == (True, "vault")
    table_through(listing, stock, random.Random(1))


def test_format_1_packs_open_and_mean_what_they_did():
    stock = SHIPPED.with_packs([FORMAT_1 / "goblin.toml", FORMAT_1 / "folder"])
    five_minute, coins, crawler = map(stock.book, RULESETS)
    sewer, crypt = stock.atlas.themes["sewer"], stock.atlas.themes["crypt"]
    assert [*map(stock.house, RULESETS)] == [("spells-per-round=any",), ("kahreyn-floor=1",), ("fog=round",)]
    assert (sewer.look, sewer.places[:-1], sewer.places[-1].kin) == ("crypt", stock.atlas.themes["mine"].places, "ooze")
    assert [place.text for place in crypt.places if place.name == "The Ossuary"] == [
        "The bones have been sorted again."
    ]
    assert (five_minute.foes["ooze"].hp, five_minute.spells["wither"].amount) == (3, 2)
    assert (coins.bands[:-1], coins.bands[-1].foes) == (SHIPPED.book(RULESETS[1]).bands, ("ooze", "ooze"))
    assert (crawler.foes["imp"].hp, str(crawler.spell("scald").dice)) == (9, "2d4")
    assert "witch" in {*crawler.armours["light"].classes} & {*crawler.spells["fire-ball"].classes}


def test_format_1_packs_play(listing):
    assert crawl_through(listing, SHIPPED.with_packs([FORMAT_1 / "folder"]), random.Random(2)).over


def test_the_guide_s_pack_is_sound():
    Path("imp.toml").write_text(re.search("(?s)```toml\n(.*?)```", GUIDE)[1], encoding="utf-8")
    assert check(Path(shlex.split(re.search("dungeon-tui check .*", GUIDE)[0])[-1])) == 0


def test_the_guide_states_the_limits_in_force():
    places = atlas_problems.CHECKS.limits[type(SHIPPED.atlas.themes["crypt"])]["places"]
    assert [*map(int, re.findall("[0-9]+", GUIDE.partition("## Limits")[2]))] == [
        *(handwritten.LARGEST / 2**20, handwritten.MOST_FILES, handwritten.DEEPEST_KEY),
        *(overlay.ENTRIES.most, places.most, overlay.LIST.most, scalars.LONGEST_ID, overlay.TEXT.most),
        *(scalars.MOST_DICE, overlay.MOST_PROBLEMS),
    ]


def test_the_reference_lists_the_keys_as_they_are():
    made = runpy.run_path(str(ROOT / "docs" / "pack_keys.py"))
    assert made["PAGE"].read_text("utf-8") == made["page"](), "run: python docs/pack_keys.py"
