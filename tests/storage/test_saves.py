import os
import re
import tomllib
from pathlib import Path

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dungeon_tui.play import resume
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.user import save_files
from tests.bench import play_until, unsaved

FIVE_MINUTE = RULESETS[0]
GOOD = play_until(unsaved(FIVE_MINUTE, "a"), lambda session: session.decisions == 2).text()


def begin(seed="a"):
    return start.new_crawl(FIVE_MINUTE, seed, quick=True)


def refusal_for(path):
    before = path.read_bytes()
    with pytest.raises(RefusedError) as refusal:
        resume.resume(path)
    assert path.read_bytes() == before
    assert str(refusal.value).startswith(str(path))
    return str(refusal.value)


def test_every_answer_is_on_disk_at_once(ruleset_info):
    session = start.new_crawl(ruleset_info, "a", quick=False)
    for _ in range(8):
        assert resume.load(session.file.path).game == session.game
        session.choose(session.pending.default)


def test_a_failed_write_leaves_the_last_save_whole_and_play_goes_on(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    session = begin()
    before = session.file.path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        session.choose(session.pending.default)
    assert "No space left on device" in session.save_error
    assert [path.read_bytes() for path in session.file.path.parent.iterdir()] == [before]
    session.choose(session.pending.default)
    assert (session.save_error, resume.load(session.file.path).game) == ("", session.game)


def test_a_new_crawl_keeps_the_unfinished_one_and_a_finished_one_steps_aside(home):
    first = begin("first")
    first.close()
    os.utime(first.file.path, (1, 1))
    second = begin("second")
    assert save_files.latest() == second.file.path
    play_until(second, lambda _: False).close()
    assert resume.resume().seed == "first"
    assert [resume.load(path).over for path in (home / "finished").iterdir()] == [True]


def test_a_save_kept_elsewhere_stays_there(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(GOOD, encoding="utf-8")
    play_until(resume.resume(path), lambda _: False).close()
    assert resume.load(path).over


def test_two_copies_never_share_a_save():
    session = begin()
    assert "open in another copy" in refusal_for(session.file.path)
    session.close()
    assert resume.resume().game == session.game


@pytest.mark.parametrize(
    "resave",
    [lambda text: "\ufeff" + text, lambda text: text.replace("\n", "\r\n"), lambda text: f"# mine\n{text}\n\n"],
    ids=["bom", "crlf", "comment"],
)
def test_a_save_that_went_through_an_editor_opens_alike(tmp_path, resave):
    (tmp_path / "save").write_bytes(resave(GOOD).encode())
    assert resume.load(tmp_path / "save").text() == GOOD


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b"name = 'something else'", "not a dungeon-tui save"),
        (b"format = 1\ntheme = 'light'", "not a dungeon-tui save"),
        (GOOD.partition("seed =")[0].encode(), "cut off"),
        (b"\xff\xfe\x00", "not UTF-8 text"),
        (b"{ not toml", "not valid TOML"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b"#" * (32 * 2**20 + 1), "larger than the limit of 32 MB"),
        (GOOD.replace("format = 1", "format = 2").encode(), "format 2"),
        (GOOD.replace('"five-minute"', '"chess"').encode(), "unknown ruleset 'chess'"),
        (
            GOOD.replace("fight = 5", 'fight = "5"', 1).encode(),
            'expected a whole number, not "5" at checkpoints[0].state.heroes[0].fight',
        ),
        (GOOD.replace("fight = 5", "fihgt = 5", 1).encode(), "fight"),
        (GOOD.replace('calling = "mage"', 'calling = "bard"', 1).encode(), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_save_is_named_with_its_cause_and_left_alone(tmp_path, data, cause):
    (tmp_path / "save").write_bytes(data)
    assert cause in refusal_for(tmp_path / "save")


def test_a_save_cut_off_between_any_two_tables_is_noticed(tmp_path):
    for table in re.finditer(r"^\[", GOOD, re.MULTILINE):
        (tmp_path / "save").write_text(GOOD[: table.start()], encoding="utf-8")
        assert "cut off" in refusal_for(tmp_path / "save")


def test_escape_codes_in_a_save_never_reach_the_screen(tmp_path):
    (tmp_path / "save").write_text(GOOD.replace('"Bram"', r'"Br\u001b[2Jam"'), encoding="utf-8")
    assert resume.load(tmp_path / "save").board.heroes[0].name == "Br[2Jam"


def places(value):
    """Every (container, key) in a document."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 10**6), st.sampled_from([None, -1, 0, 99, 10**12, "", "x", True, 1.5, [], {}, [7], ["x"]]))
@pytest.mark.long
def test_a_save_with_any_one_value_spoiled_opens_or_is_refused(tmp_path, where, wrong):
    document = tomllib.loads(GOOD)
    spots = list(places(document))
    container, key = spots[where % len(spots)]
    if wrong is None:
        del container[key]
    else:
        container[key] = wrong
    (tmp_path / "save").write_text(tomli_w.dumps(document), encoding="utf-8")
    try:
        session = resume.load(tmp_path / "save")
    except RefusedError:
        return
    assert session.over or Menu(session).lines


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "format-1").glob("*.toml")), ids=lambda path: path.stem
)
def test_a_format_1_save_opens_whole_and_plays_on(path):
    stored = tomllib.loads(path.read_text("utf-8"))
    session = resume.load(path)
    written = tomllib.loads(session.text())
    for part in ("ruleset", "seed", "journal", "checkpoints", "answers", "opening", "moves", "book", "dungeon"):
        assert written.get(part) == stored.get(part)
    assert play_until(session, lambda _: False).over
