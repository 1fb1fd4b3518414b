"""Many crawls played by a bot, and what came of them."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from functools import partial
from math import ceil, sqrt
from statistics import median_low
from typing import Literal, Protocol

from attrs import AttrsInstance, define, evolve, field, frozen

from dungeon_tui.analysis.pack_content import PackEntry, was_met
from dungeon_tui.analysis.whereabouts import RunEnding, ending_of, room_id, rooms_reached
from dungeon_tui.analysis.workers import Parcel, in_parallel
from dungeon_tui.random_stream import RandomStream, dungeon_for_seed
from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.dungeon import Dungeon
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.house_rules import relics_are_on
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.protocols import BookLike, StateLike
from dungeon_tui.rules.core.relics import TakeRelic
from dungeon_tui.rules.core.steps import Action, Choice, Ending, Thrower
from dungeon_tui.rules.core.stories import ChooseStory
from dungeon_tui.rules.registry import RulesetInfo

Policy = Literal["sensible", "random"]
Chooser = Callable[[Crawl, CrawlState, Choice], Action]
WordCounter = Callable[[RulesetInfo, str, list[list[Event]]], int]  # It is given a seed, and each choice's events.

BATCH_SIZE = 10
EVERY_LOG_UP_TO = 50  # Writing a log is slow, so after this run only each batch's first win has its words counted.
MOST_DECISIONS = 20_000  # A crawl that takes more is taken to be endless.
Z_95 = 1.959964  # the standard deviations that hold 95% of a normal distribution


def wilson_interval(wins: int, runs: int) -> tuple[float, float]:
    """The 95% confidence interval of a win rate, by Wilson's method, which stays sound near 0 and 1."""
    rate = wins / runs
    weight = Z_95**2 / runs
    centre = rate + weight / 2
    spread = Z_95 * sqrt((rate * (1 - rate) + weight / 4) / runs)
    # The ends are set outright, as rounding would leave them just off 0 and 1.
    low = (centre - spread) / (1 + weight) if wins > 0 else 0.0
    high = (centre + spread) / (1 + weight) if wins < runs else 1.0
    return low, high


class DungeonSource(Protocol):
    def dungeon(self, atlas: Atlas, ruleset_id: str, seed: str, *, relics: bool) -> Dungeon: ...


@frozen(kw_only=True)
class SimulationSpec:
    """What to simulate. Run `n` is the crawl that `play --quick` gives for the seed `SEED-n`."""

    ruleset_info: RulesetInfo
    book: BookLike
    atlas: Atlas
    adventure: DungeonSource | None = None
    house: AttrsInstance
    policy: Policy
    seed: str
    count_words: WordCounter | None = None
    company: str = ""
    trial: int = 0
    relics: tuple[str, ...] = ()  # held from the start
    party: StateLike | None = None  # It takes the ready party's place.
    watched: tuple[PackEntry, ...] = ()  # what to count the appearances of

    def crawl(self, seed: str) -> Crawl:
        if self.adventure:
            dungeon = self.adventure.dungeon(self.atlas, self.ruleset_info.id, seed, relics=relics_are_on(self.house))
        else:
            dungeon = dungeon_for_seed(self.atlas, seed, relics=relics_are_on(self.house))
        return Crawl(self.ruleset_info.ruleset(), self.book, dungeon)

    def start(self, crawl: Crawl) -> CrawlState:
        game = crawl.start(self.house, quick=True, company=self.company, trial=self.trial, relics=self.relics)
        return evolve(game, state=self.party) if self.party else game


@define
class RunCounts:
    """What came of some runs. It holds only counts, so it stays small, and batches can be added in any order."""

    runs: int = 0
    wins: int = 0
    decisions: Counter[int] = field(factory=Counter)  # runs, by how many decisions they took
    losses: Counter[str] = field(factory=Counter)  # lost runs, by cause
    lost_in_room: Counter[int] = field(factory=Counter)  # lost runs, by the depth of their last room
    used: Counter[str] = field(factory=Counter)  # runs, by each sort of option that they used at least once
    words: Counter[int] = field(factory=Counter)  # won runs whose logs were measured, by their length
    offered: Counter[str] = field(factory=Counter)  # runs, by each relic that they could have taken
    taken: Counter[str] = field(factory=Counter)  # runs, by each relic that they took
    relics_held: Counter[int] = field(factory=Counter)  # won runs, by how many relics they ended with
    stories: Counter[str] = field(factory=Counter)  # runs, by each story room that they entered
    depth: int = 0  # how many rooms a generated dungeon's routes have
    reached: Counter[str] = field(factory=Counter)  # runs, by the id of each room that they entered
    defeats: Counter[str] = field(factory=Counter)  # lost runs, by the id of their last room
    endings: Counter[RunEnding] = field(factory=Counter)
    met: Counter[PackEntry] = field(factory=Counter)  # runs, by each watched entry that appeared in them
    met_a_pack: int = 0  # runs in which any did

    def add(self, other: "RunCounts") -> None:
        self.runs += other.runs
        self.wins += other.wins
        self.decisions.update(other.decisions)
        self.losses.update(other.losses)
        self.lost_in_room.update(other.lost_in_room)
        self.used.update(other.used)
        self.words.update(other.words)
        self.offered.update(other.offered)
        self.taken.update(other.taken)
        self.relics_held.update(other.relics_held)
        self.stories.update(other.stories)
        self.depth = max(self.depth, other.depth)
        self.reached.update(other.reached)
        self.defeats.update(other.defeats)
        self.endings.update(other.endings)
        self.met.update(other.met)
        self.met_a_pack += other.met_a_pack

    @property
    def win_rate(self) -> float:
        return self.wins / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.wins, self.runs)

    def length(self, share: float) -> int:
        """The fewest decisions within which that share of the runs ended."""
        runs_left = ceil(share * self.runs)
        for decisions, runs in sorted(self.decisions.items()):
            runs_left -= runs
            if runs_left <= 0:
                return decisions
        raise ValueError("there are no runs")

    @property
    def words_median(self) -> int | None:
        return median_low(self.words.elements()) if self.words else None

    @property
    def relics_median(self) -> int | None:
        return median_low(self.relics_held.elements()) if self.relics_held else None

    def survival(self) -> list[float]:
        """The share of the runs that were still alive after each room of a generated dungeon."""
        shares = []
        for depth in range(1, self.depth + 1):
            lost = sum(runs for room, runs in self.lost_in_room.items() if room <= depth)
            shares.append(1 - lost / self.runs)
        return shares


def _chooser(spec: SimulationSpec, seed: str) -> Chooser:
    if spec.policy == "sensible":
        return spec.ruleset_info.bot().choose
    stream = RandomStream(seed, "whims")

    def choose_at_random(crawl: Crawl, game: CrawlState, choice: Choice) -> Action:
        legal = choice.legal
        return legal[stream.below(len(legal))]

    return choose_at_random


def play_run(spec: SimulationSpec, run: int) -> RunCounts:
    """Play one run. If the rules fail, a pack is the likely cause, so that is reported as a refusal."""
    try:
        return play_out(spec, run)
    except (LookupError, ValueError, ArithmeticError) as error:
        cause = f"there is no {error}" if isinstance(error, KeyError) else error
        raise RefusedError(f"{spec.ruleset_info.id} cannot be played with this content: {cause}") from error


def play_out(spec: SimulationSpec, run: int, choose: Chooser | None = None, throw: Thrower | None = None) -> RunCounts:
    """Play one run to its ending. `choose` takes the place of the spec's policy, and `throw` of the seed's dice."""
    seed = f"{spec.seed}-{run}"
    crawl = spec.crawl(seed)
    choose = choose or _chooser(spec, seed)
    throw = throw or RandomStream(seed, "dice").roll
    game = spec.start(crawl)
    decisions = 0
    used = set()
    offered: set[str] = set()
    foes: set[str] = set()
    story_choices = {}
    events_by_choice = []
    while isinstance(asked := crawl.pending(game), Choice):
        action = choose(crawl, game, asked)
        decisions += 1
        if decisions > MOST_DECISIONS:
            raise ValueError(f"the crawl {seed} does not end")
        used.add(action.counted_as)
        if game.progress.stage is Stage.RELIC:
            offered.update(option.relic for option in asked.legal if isinstance(option, TakeRelic))
        if isinstance(action, ChooseStory):
            story_choices[action.room.id] = action.choice
        game, events = crawl.advance(game, action, throw)
        if spec.watched:
            foes.update(foe.name for foe in game.state.foes)
        events_by_choice.append(events)
    assert isinstance(asked, Ending)  # It is never a roll, as `advance` throws them all.
    counts = RunCounts(runs=1, decisions=Counter([decisions]), used=Counter(used), offered=Counter(offered))
    held, dungeon = game.state.carried.relics, crawl.dungeon
    counts.taken.update(offered.intersection(held))
    entered = rooms_reached(dungeon, game.progress)
    counts.stories.update({room.story for room in entered if room.story})
    counts.depth = dungeon.length
    counts.reached.update({room_id(dungeon, room) for room in entered})
    counts.endings[ending_of(crawl, game, story_choices)] += 1
    counts.met.update(entry for entry in spec.watched if was_met(entry, dungeon, entered, foes, offered.union(held)))
    counts.met_a_pack = int(bool(counts.met))
    if asked.won:
        counts.wins = 1
        counts.relics_held[len(held)] += 1
        if spec.count_words:
            counts.words[spec.count_words(spec.ruleset_info, seed, events_by_choice)] += 1
    else:
        counts.losses[asked.cause] += 1
        counts.lost_in_room[crawl.room(game).depth] += 1
        counts.defeats[room_id(dungeon, crawl.room(game))] += 1
    return counts


def _play_batch(parcel: Parcel[SimulationSpec], runs: range) -> tuple[RulesetInfo, RunCounts]:
    spec, counts = parcel.open(), RunCounts()
    for run in runs:
        counts.add(play_run(spec, run))
        if counts.words and run >= EVERY_LOG_UP_TO:
            spec = evolve(spec, count_words=None)
    return spec.ruleset_info, counts


def in_batches(runs: int) -> Iterator[range]:
    """The numbers from 1 to `runs`, a few at a time."""
    return (range(first, min(first + BATCH_SIZE, runs + 1)) for first in range(1, runs + 1, BATCH_SIZE))


def batches(
    specs: Sequence[SimulationSpec], runs: int, workers: int | None = None, played: Mapping[RulesetInfo, int] = {}
) -> Generator[tuple[RulesetInfo, RunCounts], None, None]:
    """Play the specs in turn, a batch of each at a time, and yield each batch's counts.

    To go on with a simulation that was stopped, give the number of runs that each ruleset has already `played`.
    """
    parcels = [Parcel(spec) for spec in specs]
    jobs = (
        partial(_play_batch, parcel, batch)
        for batch in in_batches(runs)
        for spec, parcel in zip(specs, parcels, strict=True)
        if batch.start > played.get(spec.ruleset_info, 0)
    )
    return in_parallel(jobs, workers)


def most_common(counts: Counter[str]) -> list[tuple[str, int]]:
    """As `Counter.most_common`, but ties go by name, so that the order in which batches came does not show."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
