"""Whatever `check` passes can be played: the example, the released formats, and packs made at random."""

import random
import re
import runpy
import shlex
from pathlib import Path

import pytest

from dungeon_tui.cli.check import check
from dungeon_tui.play.roll_tables import entry_text, layout, rolling
from dungeon_tui.random_stream import dungeon_for_seed
from dungeon_tui.rules.core import atlas_checks
from dungeon_tui.rules.core.memo import cache_last_call
from dungeon_tui.storage.packs import merging, source_files, values
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.packs.loading import add_packs, load_pack
from tests.bench import MMM, SHIPPED_RULESETS
from tests.storage.packing import crawl_through, mutation, spelt_out, table_through, written
from tests.terminal import ROOT

FORMAT_1 = Path(__file__).parent / "format-1-packs"
GUIDE = (ROOT / "docs" / "packs.md").read_text("utf-8")


@pytest.mark.parametrize("seed", range(6))
def test_a_change_to_any_key_is_either_objected_to_or_playable(ruleset_info, seed):
    if "pack_checks" not in ruleset_info.parts:
        pytest.skip("only a ruleset's own checks can make that promise")
    chance, content_set, objections = random.Random(seed), SHIPPED, 0
    spell_out = cache_last_call(spelt_out)  # A change that is objected to leaves the book as it was.
    for turn in range(30):
        section, before = (
            ("dungeon", content_set.atlas) if turn % 10 == 0 else (ruleset_info.id, content_set.book(ruleset_info))
        )
        pack = load_pack(written({section: mutation(spell_out(before), chance)}), content_set)
        content_set, objections = content_set if pack.faults else pack.content_set, objections + bool(pack.faults)
    assert objections
    assert content_set.book(ruleset_info) != SHIPPED.book(ruleset_info)
    assert crawl_through(ruleset_info, content_set, chance, odds=0.02).over
    if ruleset_info.has_table:
        table_through(ruleset_info, content_set, chance, lines=12)


def test_the_example_s_theme_story_and_foes_are_all_met(capsys):
    assert check(Path("wax-abbey")) == 0
    summary = capsys.readouterr().out
    assert (summary.count("such as --seed"), summary.count("in none of")) == (2 + 1 + 3 * 4, 0)


def test_the_example_plays(ruleset_info):
    content_set = add_packs(SHIPPED, [Path("wax-abbey")])
    abbey = next(
        str(seed) for seed in range(99) if dungeon_for_seed(content_set.atlas, str(seed)).name == "The Wax Abbey"
    )
    session = crawl_through(ruleset_info, content_set, random.Random(1), seed=abbey)
    assert (session.over, session.crawl.dungeon.theme) == (True, "vault")
    if ruleset_info.has_table:
        table_through(ruleset_info, content_set, random.Random(1))


def test_format_1_packs_open_and_mean_what_they_did():
    content_set = add_packs(SHIPPED, [FORMAT_1 / "goblin.toml", FORMAT_1 / "folder"])
    five_minute, coins, crawler = map(content_set.book, SHIPPED_RULESETS)
    sewer, crypt = content_set.atlas.themes["sewer"], content_set.atlas.themes["crypt"]
    assert [*map(content_set.house, SHIPPED_RULESETS)] == [
        ("spells-per-round=any",),
        ("kahreyn-floor=1",),
        ("fog=round",),
    ]
    assert (sewer.look, sewer.places[:-1], sewer.places[-1].kin) == (
        "crypt",
        content_set.atlas.themes["mine"].places,
        "ooze",
    )
    assert [place.text for place in crypt.places if place.name == "The Ossuary"] == [
        "The bones have been sorted again."
    ]
    assert (five_minute.foes["ooze"].hp, five_minute.spells["wither"].amount) == (3, 2)
    assert (coins.bands[:-1], coins.bands[-1].foes) == (SHIPPED.book(MMM).bands, ("ooze", "ooze"))
    assert (crawler.foes["imp"].hp, str(crawler.spell("scald").dice)) == (9, "2d4")
    assert "witch" in {*crawler.armours["light"].classes} & {*crawler.spells["fire-ball"].classes}


def test_format_1_packs_play(ruleset_info):
    assert crawl_through(ruleset_info, add_packs(SHIPPED, [FORMAT_1 / "folder"]), random.Random(2)).over


def test_the_guide_s_pack_is_sound():
    Path("imp.toml").write_text(re.search("(?s)```toml\n(.*?)```", GUIDE)[1], encoding="utf-8")
    assert check(Path(shlex.split(re.search("dungeon-tui check .*", GUIDE)[0])[-1])) == 0


def test_the_guide_states_the_limits_in_force():
    places = atlas_checks.PACK_CHECKS.limits[type(SHIPPED.atlas.themes["crypt"])]["places"]
    assert [*map(int, re.findall("[0-9]+", GUIDE.partition("## Limits")[2].replace(",", "")))] == [
        *(source_files.LARGEST / 2**20, source_files.MOST_FILES, source_files.DEEPEST_KEY),
        *(
            merging.DEFAULT_TABLE.most,
            places.most,
            merging.DEFAULT_LIST.most,
            values.LONGEST_ID,
            merging.DEFAULT_TEXT.most,
        ),
        *(values.MOST_DICE, layout.HIGHEST_ROLL, entry_text.MOST_BRACES, rolling.MOST_TABLE_ROLLS, rolling.DEEPEST),
        merging.MOST_PROBLEMS,
    ]


def test_the_reference_lists_the_keys_as_they_are():
    made = runpy.run_path(str(ROOT / "docs" / "pack_keys.py"))
    assert made["PAGE"].read_text("utf-8") == made["page"](), "run: python docs/pack_keys.py"
