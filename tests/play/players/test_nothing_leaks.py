import json
import re
from pathlib import Path

import pytest

import dungeon_tui.play
from dungeon_tui.play.players.as_json import as_json
from dungeon_tui.play.players.recap import recap
from dungeon_tui.play.table.handout.page import handout_page
from dungeon_tui.play.table.public.log import log_rules
from dungeon_tui.play.table.public.making import players_view
from dungeon_tui.play.watching.reading import SaveReader
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.shipped.public_log import public_logs
from tests.play.players.evenings import FOE_HP, NEVER, GameMaster, open_evening, play

# An even seed's dungeon has a floor plan, and an odd one's has none.
EVENINGS = [(0, 40), pytest.param(1, 130, marks=pytest.mark.long)]
MARKER = re.compile(r"q(?:never|id|name|text|hidden|foe)[a-z0-9]*")


def known_markers(table, met):
    """What the party has seen, by the game master's own records."""
    dungeon, progress = table.snapshot.dungeon, table.snapshot.scene.expeditions[-1].progress
    rooms, doors = (dungeon.rooms[room] for room in progress.route), (dungeon.passages[door] for door in progress.found)
    words = [*met, *(word for room in rooms for word in (room.name, room.text)), *(door.name for door in doors)]
    return {*words, *(token.name for token in table.snapshot.state.carried.tokens)}


def classified(ruleset_info):
    return {*log_rules(ruleset_info), *(cue for listed in public_logs(ruleset_info) for cue in listed.never)}


@pytest.mark.parametrize(("seed", "lines"), EVENINGS)
def test_no_marked_word_reaches_the_players_before_the_party_has_seen_it(shipped_ruleset_info, seed, lines):
    table, master = open_evening(shipped_ruleset_info, seed), GameMaster(seed, keeps_the_wing=False)
    met, reader = set(), SaveReader()
    for number in range(lines):
        line = master.line(table)
        table, _ = play(table, line)
        met |= set(table.snapshot.everyone)
        if table.pending_action and line.startswith("foe "):  # It is announced while its HP is being rolled.
            met.add(line.split()[1])
        view = players_view(table)
        sent = json.dumps(as_json(view)) + recap(view)
        assert set(MARKER.findall(sent.lower())) <= known_markers(table, met), line
        assert not FOE_HP.search(sent), line
        if number % 20 == 0:
            assert set(MARKER.findall(handout_page(table.snapshot, table.name))) <= known_markers(table, met)
            assert reader.view(Path("evening"), table.text().encode()) == view
    record = table.text()
    assert NEVER in record
    assert "qname0x" in sent
    cues = {entry.cue for beat in table.beats for entry in beat.entries if not entry.cue.startswith("secret-")}
    assert cues <= classified(shipped_ruleset_info)


@pytest.mark.parametrize(("seed", "lines"), EVENINGS)
def test_evenings_that_differ_only_in_secrets_look_the_same(shipped_ruleset_info, seed, lines):
    one, other = (open_evening(shipped_ruleset_info, seed, twin) for twin in (0, 1))
    master = GameMaster(f"twins {seed}", keeps_the_wing=True)
    taken = 0
    for _ in range(lines):
        line = master.line(one)
        (one, ok), (other, also_ok) = play(one, line, 0), play(other, line, 1)
        assert ok == also_ok, line
        assert players_view(one) == players_view(other), line
        taken += ok
    assert taken > lines / 3
    assert one.text() != other.text()


def test_every_cue_of_the_prose_and_of_the_table_is_classified(shipped_ruleset_info):
    """A new cue is hidden from the players until content/*/players.toml says how to show it, or that it never is."""
    sources = " ".join(path.read_text("utf-8") for path in (Path(dungeon_tui.play.__path__[0]) / "table").rglob("*.py"))
    own = {cue for cue in re.findall(r'LogEntry\(\s*"([a-z-]+)"', sources) if not cue.startswith("secret-")}
    spoken = {cue for cue, wording in content.prose(shipped_ruleset_info).items() if wording.says}
    assert "room-text" in own
    assert (own | spoken) - classified(shipped_ruleset_info) == set()
    older = {cue for listed in public_logs(shipped_ruleset_info) for cue in listed.older}
    misspelt = [cue for cue in classified(shipped_ruleset_info) - spoken - older if f'"{cue}"' not in sources]
    assert not misspelt


def test_no_cue_is_classified_twice_and_the_story_has_only_what_is_shown(shipped_ruleset_info):
    for listed in public_logs(shipped_ruleset_info):
        shown = [*listed.whole, *listed.faces, *listed.reworded]
        assert len({*shown, *listed.never}) == len(shown) + len(listed.never)
        assert {*listed.blows, *listed.amounts, *(cue for cues in listed.story.values() for cue in cues)} <= {*shown}


def test_a_rewording_keeps_only_the_first_blanks_and_none_that_count_a_foes_life(shipped_ruleset_info):
    def blanks(words):
        return re.findall(r"\$([a-z_]+)", words)

    for cue, rule in log_rules(shipped_ruleset_info).items():
        for rewording in rule.rewordings:
            kept = set(blanks(f"{rewording.says} {rewording.adds}"))
            assert kept == set(blanks(rewording.of or rule.wording)[: len(kept)]), cue
        for words in [rewording.says for rewording in rule.rewordings] or [rule.wording]:
            assert not ("foe" in blanks(words) and {"left", "hp", "defense"} & {*blanks(words)}), cue
