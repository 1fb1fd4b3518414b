"""Kinds of fault that terminal games, dice rollers and encounter trackers are prone to. Each has its test here."""

import csv
import io
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from fractions import Fraction
from html import unescape
from pathlib import Path

import pytest
from attrs import evolve
from markdown_it import MarkdownIt

from dungeon_tui.analysis.dice_notation import parse
from dungeon_tui.analysis.histogram import mean
from dungeon_tui.cli import main
from dungeon_tui.play import resume
from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.report import report
from dungeon_tui.play.table.markdown import markdown
from dungeon_tui.play.table.opening import new_table, open_table
from dungeon_tui.play.table.preview import preview
from dungeon_tui.rules import registry
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.party_actions import Rename
from dungeon_tui.rules.core.steps import Roll
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.packs.loading import add_packs
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.user import save_files
from dungeon_tui.storage.user.save_files import SaveFile
from tests.bench import play_until, unsaved
from tests.rules.crawler.parties import crawler_fight
from tests.rules.five_minute.parties import first_fight
from tests.seats import BRAM, GROK, ILSE, say, seated, sheet, skirmish
from tests.terminal import COMMAND, PATIENCE, ROOT, Terminal, run
from tests.ui.driving import SMALL, playing

FIVE_MINUTE, CRAWLER = registry.find_ruleset("five-minute"), registry.find_ruleset("crawler")
QUICK = "play", "--rules", "five-minute", "--seed", "anything", "--quick"
on_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")

with (Path(__file__).parent / "analysis" / "dice.tsv").open(encoding="utf-8", newline="") as file:
    NOTATION = list(csv.DictReader(file, delimiter="\t"))


def to_the_end(session):
    return play_until(session, lambda _: False)


def line_with(player, words):
    return next(line for line in player.text.splitlines() if words in line)


async def test_a_resumed_game_drifts_from_the_one_that_was_left():
    def swapped():
        session = crawler_fight("front", "back")
        session.choose(next(one for one in session.pending.legal if one.verb == "swap"))
        return session

    left, unbroken = swapped(), swapped()
    left.file = SaveFile.new("crawler")
    async with playing(left) as player:
        for _ in range(3):
            if "Magic Missile" not in player.text:
                await player.press("tab")
        while "▶" not in line_with(player, "Magic Missile"):
            await player.press("down")
        await player.until("%")
        await player.press("right", "escape", "t")
    resumed = resume.resume()
    assert (resumed.game, resumed.practice) == (unbroken.game, False)
    assert to_the_end(resumed).journal == to_the_end(unbroken).journal

    table = open_table(CRAWLER, "Friday")
    say(table, BRAM, ILSE, "room", GROK, "Bram swap Ilse")
    unbroken = resume.load(table.file.path)
    say(table, "Ilse cast magic-missile", "undo", "odds 2d6")
    preview(table, "Grok attack").odds.chances()
    table.close()
    resumed = resume.resume(table.file.path)
    assert resumed.snapshot == unbroken.snapshot
    assert say(resumed, "Grok attack") == say(unbroken, "Grok attack")


def test_an_update_spoils_saves(tmp_path, monkeypatch):
    session = play_until(unsaved(FIVE_MINUTE, "a"), lambda session: session.board.round)
    (tmp_path / "save").write_text(session.text(), encoding="utf-8")
    book = content.book(FIVE_MINUTE)
    harder = evolve(book, foes={kind: evolve(foe, defense=9, hp=9) for kind, foe in book.foes.items()})
    monkeypatch.setattr(content, "book", lambda *_: harder)
    resumed = resume.load(tmp_path / "save")
    assert resumed.edition == content.edition(content.atlas(), book) != content.edition(content.atlas(), harder)
    assert to_the_end(resumed).journal == to_the_end(session).journal


@pytest.mark.long
def test_a_seed_silently_changes_meaning(ruleset_info):
    """Set OTHER_PYTHON to another version's interpreter, with the dependencies, to have it play the second game."""

    def transcript(python, hashing):
        arguments = "play", "--rules", ruleset_info.id, "--seed", "a", "--quick"
        played = run(*arguments, typed="\n" * 12, command=[python, *COMMAND[1:]], PYTHONHASHSEED=hashing)
        return re.sub(r"\d+:\d\d", "the clock", played.stdout).splitlines()

    first = transcript(sys.executable, "1")
    shutil.rmtree(save_files.home())  # or the second would be shown no tips
    assert first == transcript(os.environ.get("OTHER_PYTHON", sys.executable), "2")
    assert len(first) > 50
    shared = report(to_the_end(unsaved(ruleset_info, "a"))).share
    assert f"edition {content.edition(content.atlas(), content.book(ruleset_info))}" in shared


@pytest.mark.parametrize("share_left", [0, 0.5], ids=["empty", "cut off"])
def test_a_bad_save_forces_a_wipe(share_left, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    session = start.new_crawl(FIVE_MINUTE, "a", quick=True)
    session.choose(session.pending.default)
    path, whole = session.file.path, session.file.path.read_bytes()
    assert main(["resume"]) == 2
    assert (f"{path}: open in another copy" in capsys.readouterr().err, path.read_bytes()) == (True, whole)

    session.close()
    path.write_bytes(whole[: int(len(whole) * share_left)])
    before = {one: one.read_bytes() for one in path.parent.iterdir()}
    assert main(["resume"]) == 2
    message = capsys.readouterr().err
    assert message.startswith(f"dungeon-tui: {path}: ")
    offered = shlex.split(message.rpartition(": dungeon-tui ")[2])
    assert (main(offered), resume.resume().game) == (0, session.game)
    assert {one: one.read_bytes() for one in before} == before


@pytest.mark.parametrize(
    ("rules", "lines", "exact", "shown"),
    [
        ("five-minute", ["hero Al barbarian fight=3", "foe Orc defense=3", "Al attack"], "1/6", "17%"),
        ("five-minute", ["hero Al barbarian fight=6", "foe Orc defense=0", "Al attack"], "5/6", "83%"),
        ("mmm", ["hero Al might=0", "Al throw might"], "0", "0%"),
        ("mmm", ["hero Al might=9", "Al throw might"], "511/512", ">99%"),
    ],
)
def test_shown_odds_are_wrong_at_the_edges(rules, lines, exact, shown):
    seen = preview(seated(rules, *lines[:-1]), lines[-1])
    assert seen.odds.chances()[0] == Fraction(exact)
    assert seen.chances()[0].text.split()[0] == shown


@pytest.mark.parametrize("name", ["Bob [/", "[P] Smite", "Zoë 龍", "$primary [b]"])
async def test_text_is_read_as_markup(name, tmp_path):
    session = unsaved(FIVE_MINUTE, "a", quick=False)
    session.choose(Rename(0, text=name))
    async with playing(session) as player:
        for key in ("enter", "enter", "enter"):
            assert name in player.text
            await player.press(key)
    async with playing(session := first_fight(leader=name)) as player:
        for key in ("enter", "w", "escape", "l", "escape"):
            assert name in (await player.press(key)).text
        to_the_end(session)
        await player.app.show_session()
        assert name in (await player.press()).text

    pack = tmp_path / "pack.toml"
    pack.write_text('format = 1\n[five-minute.foes.imp]\nlike = "goblin-squad"\ntext = "Red\\u001b[31m."')
    table = new_table(FIVE_MINUTE, "test", content_set=add_packs(SHIPPED, [pack]))
    assert "Red[31m." in say(table, f'hero "{name}" thief', "foe imp")
    exported = unescape(MarkdownIt("gfm-like").render(markdown(table)))
    assert (name in exported, "Red[31m." in exported, "\x1b" in exported) == (True, True, False)


@on_a_terminal
def test_a_repeated_key_stacks_screens(home):
    expected = to_the_end(unsaved(FIVE_MINUTE, "anything"))
    escape = "\x1b[27u"  # in the form that cannot be taken for the start of another key
    with Terminal(*QUICK) as terminal:
        terminal.wait_for("Which way?")
        terminal.send(f"??{escape}{escape}" + "\r" * (expected.decisions + 30) + "?")
        terminal.wait_for("How the crawl went")
        terminal.send("?")
        terminal.wait_for(f"{report(expected).verdict}.")
        terminal.send("q")
        assert terminal.exit_status() == 0
    assert [resume.load(path).journal for path in home.glob("*/*-five-minute-*.toml")] == [expected.journal]


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_the_host_swallows_a_key():
    def tmux(*words):
        return subprocess.run(["tmux", "-uS", "tmux", "-f", os.devnull, *words], capture_output=True, text=True)

    def press(keys, until):
        tmux("send-keys", *keys.split())
        deadline = time.monotonic() + PATIENCE
        while until not in (shown := tmux("capture-pane", "-p").stdout):
            assert time.monotonic() < deadline, shown
            time.sleep(0.05)

    tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", str(ROOT), f"{shlex.join([*COMMAND, *QUICK])}; cat")
    try:
        press("", until="Which way?")
        press("Enter", until="1 of 7")
        press("u", until="the entrance")
        # On AZERTY the digits need Shift, and their keys send these. Arrows, Enter and Escape must be enough.
        press('& é " Down Enter', until="1 of 7")
        press("Escape", until="Save and quit")
        press("Up Enter", until="Saved.")
    finally:
        tmux("kill-server")
    session = resume.resume()
    assert (session.decisions, session.practice, session.room.id) == (1, True, 2)


async def test_small_windows():
    async def resize(*size):
        await player.pilot.resize_terminal(*size)
        await player.pilot.pause()
        return player.text

    async with playing(first_fight(), (50, 15)) as player:
        assert "This window is 50×15." in (await player.press("enter", "2")).text
        assert "▶ 1 Melee ‹Bram›" in await resize(*SMALL)
        assert (player.session.decisions, "Tam Thief" in player.text) == (1, True)
    async with playing(table := skirmish("Bram attack: 6 6")) as player:
        offer = player.text
        assert "Smite?" in offer
        assert "needs 80×24" in await resize(50, 15)
        await player.press("enter")
        assert await resize(*SMALL) == offer
        await player.press("enter")
        assert table.question.startswith("Damage")


async def test_colour_is_the_only_signal(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(first_fight()) as player:
        assert player.app.no_color
        assert ["▶" in line_with(player, option) for option in ("Melee", "Potion ")] == [True, False]
        assert ["×" in line_with(player, option) for option in ("Melee", "Potion ")] == [False, True]
        assert "♡" not in player.text
        await player.press("f2", "enter", "5")
        assert ("[5]: Bram" in player.text, player.text.count("♡  fallen")) == (True, 1)
        await player.press("enter", "1")
        assert "[1]: " in player.text


@on_a_terminal
def test_a_screen_reader_cannot_follow_redraws():
    piped = run(*QUICK, typed="\n" * 500, TERM="dumb").stdout
    verdict = report(to_the_end(unsaved(FIVE_MINUTE, "anything"))).verdict
    assert (f"== {verdict} ==" in piped, "\x1b" in piped) == (True, False)
    with Terminal(*QUICK, TERM="dumb") as terminal:
        terminal.send("\n" * 500)
        assert terminal.exit_status() == 0
        assert (f"== {verdict} ==".encode() in terminal.raw, b"\x1b" in terminal.raw) == (True, False)


@pytest.mark.parametrize("row", NOTATION, ids=lambda row: row["typed"])
def test_notation_is_refused_or_misread(row):
    try:
        found = f"{float(mean(parse(row['typed']).odds())):.4f}"
    except RefusedError:
        found = "refused"
    allowed = {"right": [row["mean"]], "refused": ["refused"], "right or refused": [row["mean"], "refused"]}
    assert found in allowed[row["must be"]]


def test_physical_dice_work_for_only_some_rolls():
    def asked(line, *answers):
        for answer in (line, *answers):
            if table.asking:
                yield str(table.asking.dice) if isinstance(table.asking, Roll) else "offer"
            say(table, answer)

    table = skirmish("set Grok armour=2", "set Bram armour=medium")
    missiles = asked("Ilse cast magic-missile", "1", "pass", "4", "4", "1", "2")
    assert list(missiles) == ["d4+3", "offer", "d4+1", "d4+1", "d4+1", "d4+1"]
    assert sheet(table, "Grok")["hp"] == 30 - 3 - 3 - 0 - 1
    # A foe's armour is a plain number. It is a hero's that is rolled.
    assert list(asked("Grok attack Bram", "6 6", "5", "1")) == ["2d6", "d6", "d6+1"]
    assert (sheet(table, "Bram")["hp"], table.asking) == (20 - 3, None)


def test_a_death_breaks_the_turn_order():
    table = seated("mmm", "ready", "set Sefa might=1", "set Odo might=2", "foe chihuaman x2")
    say(table, "set Barrius health=dead", "set chihuaman1 health=dead", "foes: h t", "pass")
    assert (sheet(table, "Sefa")["health"], table.snapshot.round) == ("scratches", 2)
    say(table, "remove Sefa", "set Odo health-=9")
    assert sheet(table, "party")["status"] == "defeated"
    say(table, "foes", "set Odo health+=1", "Odo attack: hh t")
    assert sheet(table, "party")["status"] == "exploring"


@on_a_terminal
@pytest.mark.parametrize("how", ["closed", "kill -9"])
def test_a_closed_window_loses_the_evening(how):
    with Terminal("table", "--rules", "crawler", "--dice", "typed") as terminal:
        terminal.wait_for("Type a line")
        # All at once, with a slip rubbed out on the way.
        terminal.send("ready\rfoe Grok hp=33 dex=7 armour=0\rWren attx\x7fack\r665Ilse wait\r")
        terminal.wait_for("✓ Ilse")
        if how == "closed":
            assert terminal.close_window() == 128 + signal.SIGHUP
        else:
            # Nothing more is typed: the save must get there by itself, a moment after the paint.
            terminal.wait(lambda: "Ilse wait" in save_files.latest().read_text("utf-8"))
            terminal.process.kill()
            terminal.exit_status()
    table = resume.resume()
    assert (table.latest.line, table.snapshot.round, sheet(table, "Grok")["hp"]) == ("Ilse wait", 1, 28)


def test_a_slip_cannot_be_taken_back():
    table = skirmish("Ilse cast resistance Bram", "condition Grok dazed until round")
    before = table.snapshot.sheets(), list(table.snapshot.lasting()), list(table.beats)
    assert len(before[1]) == 2
    say(table, "set Bram hp-=55", "round")
    assert list(table.snapshot.lasting()) == []
    after = table.snapshot.sheets(), list(table.beats)
    say(table, "undo", "undo")
    assert (table.snapshot.sheets(), list(table.snapshot.lasting()), table.beats) == before
    say(table, "redo", "redo")
    assert (table.snapshot.sheets(), table.beats) == after


@pytest.mark.parametrize(
    ("armour", "resists", "faces", "lost"), [("light", True, "7 3", 2), ("heavy", False, "1 1", 0)]
)
def test_reductions_in_the_wrong_order(armour, resists, faces, lost):
    table = skirmish(
        f"set Bram armour={armour}", "set Grok damage=d8", *(["Ilse cast resistance Bram"] if resists else [])
    )
    say(table, f"Grok attack Bram: 6 6 {faces}")
    assert sheet(table, "Bram")["hp"] == 20 - lost
