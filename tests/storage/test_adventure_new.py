"""`adventure new`, and the example in the manual."""

import re
from pathlib import Path

import pytest
from attrs import fields_dict

from dungeon_tui.cli import main
from dungeon_tui.random_stream import RandomStream, dungeon_for_seed
from dungeon_tui.rules.core.adventures.model import Adventure, Exit, WrittenRoom
from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.steps import Choice, Ending
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.adventures.writing import adventure_text
from dungeon_tui.storage.packs.content_set import SHIPPED
from tests import exports
from tests.terminal import ROOT

MILL = Path(__file__).parent / "adventures" / "millers-debt.toml"


def ending_by_enter(ruleset_info, path):
    content_set, throw = with_adventure(SHIPPED, path), RandomStream("s", "dice").roll
    crawl = Crawl(ruleset_info.ruleset(), content_set.book(ruleset_info), content_set.dungeon(ruleset_info, "s"))
    game = crawl.start(crawl.ruleset.house_type(), quick=True)
    for _ in range(2000):
        if not isinstance(pending := crawl.pending(game), Choice):
            break
        game, _ = crawl.advance(game, pending.default, throw)
    return pending


@pytest.mark.parametrize("seed", ["moss", "1", "2"])
def test_a_generated_dungeon_is_written_whole_and_passes_check(seed, capsys):
    assert main(["adventure", "new", "mine.toml", "--seed", seed]) == 0
    assert main(["check", "mine.toml"]) == 0
    generated = dungeon_for_seed(SHIPPED.atlas, seed)
    adventure = with_adventure(SHIPPED, "mine.toml").adventure_for("")
    keys = list(adventure.rooms)
    assert adventure.vigil
    for room, read in zip(generated.rooms, adventure.rooms.values(), strict=True):
        assert (read.name, read.text, read.relic, read.danger or 1) == (room.name, room.text, room.relic, room.danger)
        assert read.exits == tuple(Exit(to=keys[beyond], one_way=True) for beyond in room.exits)
        assert {one.label for one in read.choices} >= {one.label for one in room.choices if not one.needs}


def test_the_new_file_plays_with_its_suggested_foes_switched_on(shipped_ruleset_info):
    main(["adventure", "new", "mine.toml", "--seed", "moss"])
    text, count = re.subn("(?m)^# foes", "foes", Path("mine.toml").read_text("utf-8"))
    Path("mine.toml").write_text(text, "utf-8")
    assert count
    assert isinstance(ending_by_enter(shipped_ruleset_info, "mine.toml"), Ending)


def test_an_export_is_written_as_that_seed_stocks_it(tmp_path):
    export = exports.written(tmp_path, exports.generated_export(1, 25))
    assert main(["adventure", "new", "mine.toml", "--from", str(export), "--seed", "Moss"]) == 0
    stocked, read = (with_adventure(SHIPPED, path).adventure_for("moss") for path in (export, "mine.toml"))
    assert read == stocked != with_adventure(SHIPPED, export).adventure_for("other")


def test_a_copy_keeps_the_pack_s_sections():
    assert main(["adventure", "new", "mine.toml", "--from", str(MILL)]) == 0
    assert Path("mine.toml").read_text("utf-8").endswith(MILL.read_text("utf-8"))


def test_any_text_is_read_back_as_it_was_written():
    text = 'He said """no""", \\n [rooms.x] # 龍 "' * 9
    room = WrittenRoom(name="A", kind="boss", text=text, secret=text[:40].strip())
    adventure = Adventure(title='"T"\\', rooms={"zoë's": room})
    Path("a.toml").write_text(adventure_text(adventure, {}), "utf-8")
    assert with_adventure(SHIPPED, "a.toml").adventure_for("") == adventure


def test_it_overwrites_nothing_and_leaves_nothing_when_it_fails(capsys):
    Path("mine.toml").write_text("mine")
    assert main(["adventure", "new", "mine.toml"]) == 2
    assert "exists already" in capsys.readouterr().err
    assert Path("mine.toml").read_text() == "mine"
    assert main(["adventure", "new", "other.toml", "--from", "missing.json"]) == 2
    assert not Path("other.toml").exists()


def test_the_manual_names_every_key():
    page = (ROOT / "docs" / "adventures.md").read_text("utf-8")
    keys = {key for kind in (Adventure, WrittenRoom, Exit, StoryChoice, StoryOutcome) for key in fields_dict(kind)}
    assert {key for key in keys - {"rooms"} if f"`{key}`" not in page} == set()


def test_the_manual_s_example_is_checked_as_it_says_and_plays(shipped_ruleset_info, capsys):
    page = (ROOT / "docs" / "adventures.md").read_text("utf-8")
    example, console = (re.search(f"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("toml", "console"))
    Path("ferry.toml").write_text(example, "utf-8")
    command, printed = console.split("\n", 1)
    assert main(command.split()[2:]) == 0
    assert capsys.readouterr().out == printed
    assert isinstance(ending_by_enter(shipped_ruleset_info, "ferry.toml"), Ending)
