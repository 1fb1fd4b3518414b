"""The parts of `simulate`'s results that an author reads: an adventure's rooms and endings, and a pack's content."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from rich.table import Table

from dungeon_tui.analysis.odds import percent
from dungeon_tui.analysis.pack_content import KINDS
from dungeon_tui.analysis.simulation import RunCounts, SimulationSpec
from dungeon_tui.analysis.whereabouts import DEAD_END, FELL, RunEnding, room_ids, written_endings
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.wording import some_of
from dungeon_tui.rules.registry import RulesetInfo

Specs = Mapping[RulesetInfo, SimulationSpec]
Results = Mapping[RulesetInfo, RunCounts]

ENTRIES_SHOWN = 5


def figures(spec: SimulationSpec, counts: RunCounts, *, has_packs: bool) -> dict[str, object]:
    """For the JSON. Every figure is a share of the runs."""
    runs = counts.runs
    found: dict[str, object] = {
        "rooms": {
            room: {"reached": counts.reached[room] / runs, "defeats": counts.defeats[room] / runs}
            for room in room_ids(spec.crawl(spec.seed).dungeon)
        }
    }
    if spec.adventure:
        found["endings"] = {
            ending.name: {"won": ending.won, "share": counts.endings[ending] / runs}
            for ending in _endings(spec, counts)
        }
    if has_packs:
        found["pack"] = {"appeared": counts.met_a_pack / runs} | {
            kind: {entry.id: counts.met[entry] / runs for entry in spec.watched if entry.kind == kind} for kind in KINDS
        }
    return found


def _endings(spec: SimulationSpec, *all_counts: RunCounts) -> list[RunEnding]:
    """Victories come first. A dead end is listed only if some party came to one."""
    endings = [*written_endings(spec.crawl(spec.seed).dungeon), FELL]
    endings += sorted(ending for counts in all_counts for ending in counts.endings if ending != DEAD_END)
    if any(counts.endings[DEAD_END] for counts in all_counts):
        endings.append(DEAD_END)
    return sorted(dict.fromkeys(endings), key=lambda ending: not ending.won)


def _rooms(spec: SimulationSpec) -> list[str]:
    """Nothing happens in a corridor, so only the JSON has those."""
    dungeon = spec.crawl(spec.seed).dungeon
    corridors = {room.key for room in dungeon.rooms[1:] if room.role is Role.CORRIDOR}
    return [room for room in room_ids(dungeon) if room not in corridors]


def _share(runs: int, counts: RunCounts) -> str:
    return percent(Fraction(runs, counts.runs))


def _ending_label(ending: RunEnding) -> str:
    return f"{'Won' if ending.won else 'Lost'}, {ending.name}"


def adventure_tables(specs: Specs, results: Results) -> Iterator[Table]:
    spec, titles = next(iter(specs.values())), [ruleset_info.title for ruleset_info in results]
    rooms = Table("Room", *titles, title="Parties that arrive, and parties that are lost there")
    for room in _rooms(spec):
        rooms.add_row(room, *(_room_cell(room, counts) for counts in results.values()))
    yield rooms
    endings = Table("Ending", *titles)
    for ending in _endings(spec, *results.values()):
        endings.add_row(_ending_label(ending), *(_share(counts.endings[ending], counts) for counts in results.values()))
    yield endings


def _room_cell(room: str, counts: RunCounts) -> str:
    lost = f", {_share(counts.defeats[room], counts)} lost" if counts.defeats[room] else ""
    return f"{_share(counts.reached[room], counts):>4}{lost}"


def adventure_sentences(spec: SimulationSpec, counts: RunCounts) -> Iterator[str]:
    for room in _rooms(spec):
        arrive, lost = _share(counts.reached[room], counts), _share(counts.defeats[room], counts)
        yield f"Room {room}: {arrive} arrive, and {lost} are lost there."
    for ending in _endings(spec, counts):
        yield f"{_ending_label(ending)}: {_share(counts.endings[ending], counts)}."


def pack_sentences(spec: SimulationSpec, counts: RunCounts) -> Iterator[str]:
    if not spec.watched:
        yield "The packs bring no themes, rooms, stories, foes or relics to these rules."
        return
    yield f"The packs' content appeared in {_share(counts.met_a_pack, counts)} of runs."
    for kind in KINDS:
        entries = sorted((entry for entry in spec.watched if entry.kind == kind), key=lambda entry: -counts.met[entry])
        if shares := [f"{entry.name} {_share(counts.met[entry], counts)}" for entry in entries]:
            yield f"Their {kind}: {some_of(shares, ENTRIES_SHOWN)}."
