"""A table's fight, played out many times with dice of its own, to the end and without fleeing.

The bot was tuned for a crawl's parties, and may misjudge an odd one. So each fight is played twice with the same dice,
by the bot and by plain attacks, until one is clearly better. The figures are those of whichever wins more often.
"""

from collections import Counter
from collections.abc import Generator, Iterator
from math import sqrt
from typing import Any

from attrs import define, field

from dungeon_tui.analysis.simulation import wilson_interval
from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.bot import Situation
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.protocols import BookLike, StateLike
from dungeon_tui.rules.core.relics import UseRelic
from dungeon_tui.rules.core.steps import Action, Choice, Offer, Step, StepContext
from dungeon_tui.rules.core.table_rules import PARTY, MoveArguments, Side, Who
from dungeon_tui.rules.registry import RulesetInfo

MOST_ROUNDS = 200
MOST_MOVES = 12  # for each hero in a round, as some moves are free and could be made for ever
CLEAR_LEAD = 3  # standard deviations, by the sign test
_EVERYDAY_MOVES = "attack", "reload", "swap"
# The bot takes it for the last fight, and so keeps nothing back.
_LAST_ROOM = Room(role=Role.BOSS, name="", text="", id=0, depth=0, lane=0, to_go=0)


@define
class Tally:
    fights: int = 0
    wins: int = 0
    endless: int = 0  # the fights that were stopped after MOST_ROUNDS, none of which counts as won
    rounds: Counter[int] = field(factory=Counter)  # of the fights that ended
    falls: Counter[int] = field(factory=Counter)  # by hero, the fights in which they went down
    used: Counter[str] = field(factory=Counter)  # by name, the fights in which a spell or the like was used

    @property
    def win_rate(self) -> float:
        return self.wins / self.fights if self.fights else 0

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.wins, self.fights) if self.fights else (0, 1)

    def length(self, share: float) -> int:
        """The rounds within which that share of the finished fights ended."""
        lengths = sorted(self.rounds.elements())
        return lengths[int(share * len(lengths))]

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.wins += other.wins
        self.endless += other.endless
        self.rounds += other.rounds
        self.falls += other.falls
        self.used += other.used


class Danger:
    """`opening` brings on any foes who are not in the fight yet."""

    def __init__(self, ruleset_info: RulesetInfo, book: BookLike, state: StateLike, opening: tuple[Step, ...]) -> None:
        self._ruleset, self._table_rules = ruleset_info.ruleset(), ruleset_info.table_rules()
        self._bot = ruleset_info.bot()
        self._book, self._state, self._opening = self._bot.book_at_table(book), state, opening
        self._by_bot, self._plain = Tally(), Tally()
        self._better: Tally | None = None

    @property
    def plain_is_better(self) -> bool:
        return self._plain.win_rate > self._by_bot.win_rate if self._better is None else self._better is self._plain

    @property
    def tally(self) -> Tally:
        return self._plain if self.plain_is_better else self._by_bot

    @property
    def outdone_attacks(self) -> Tally | None:
        """The fights of plain attacks, if they were given up as clearly worse."""
        return self._plain if self._better is self._by_bot else None

    def working(self, most_fights: int) -> Iterator[None]:
        """Yields after each move and before each offer, so that the caller can stop at any time."""
        differed = 0
        while self.tally.fights < most_fights:
            if self._better:
                self._better.add((yield from self._fight(use_bot=not self.plain_is_better)))
                continue
            by_bot = yield from self._fight(use_bot=True)
            plain = yield from self._fight(use_bot=False)
            self._by_bot.add(by_bot)
            self._plain.add(plain)
            differed += by_bot.wins != plain.wins
            if abs(self._by_bot.wins - self._plain.wins) > CLEAR_LEAD * sqrt(differed):
                self._better = self.tally

    def _fight(self, *, use_bot: bool) -> Generator[None, None, Tally]:
        dice = RandomStream(str(self.tally.fights), "danger")
        context = StepContext(self._book, self._state, throw=dice.roll)
        first_round = last_round = max(self._state.round, 1)
        fallen: set[int] = set()
        used: dict[str, int] = {}
        steps, moves = self._opening, 0
        while True:
            yield from self._play(context, steps, use_bot=use_bot)
            # This comes before settling, at which those who are down may get up.
            fallen.update(set(self._state.standing).difference(context.state.standing))
            self._ruleset.settle(context)
            yield
            state = context.state
            if not state.standing or not state.living_foes:
                won = bool(state.standing and state.foes)  # A party that has got away has left its foes behind.
                return Tally(1, won, 0, Counter([last_round - first_round + 1]), Counter(fallen), Counter(used))
            moves = moves + 1 if state.round == last_round else 0
            last_round = state.round
            if last_round - first_round >= MOST_ROUNDS:
                return Tally(1, endless=1, falls=Counter(fallen), used=Counter(used))
            move = self._heroes_move(state, use_bot=use_bot) if moves < MOST_MOVES * len(state.heroes) else None
            if move and not move.plain and move.counted_as not in _EVERYDAY_MOVES:
                used[move.listener.source.name if isinstance(move, UseRelic) else move.counted_as] = 1
            steps = (move or self._end_of_round(state),)

    def _play(self, context: StepContext, steps: tuple[Step, ...], *, use_bot: bool) -> Iterator[None]:
        context.run_steps(*steps)
        while asked := context.asking():
            yield  # The foes' whole turn is one move, and many foes would keep a key waiting.
            offer = context.steps[0]
            assert isinstance(asked, Choice)
            assert isinstance(offer, Offer)
            answer = self._bot.answer_at_table(self._situation(context.state), asked) if use_bot else None
            context.answer(answer or offer.declined(context.book, context.state))
        context.events.clear()

    def _situation(self, state: StateLike) -> Situation:
        return Situation(self._book, state, _LAST_ROOM, way_round=False)

    def _heroes_move(self, state: StateLike, *, use_bot: bool) -> Action[Any, Any] | None:
        move = self._bot.move_at_table(self._situation(state)) if use_bot else None
        return move or next((one for one in self._plain_moves(state) if not one.objection(self._book, state)), None)

    def _plain_moves(self, state: StateLike) -> Iterator[Action[Any, Any]]:
        """Each hero's attacks on the foes in their order. One who cannot attack may have to reload."""
        for hero in state.standing:
            who = Who(Side.HERO, hero)
            if self._table_rules.has_acted(self._book, state, who):
                continue
            for move in self._table_rules.moves(self._book, state, who):
                if move.words == "attack":
                    yield from (move.make(MoveArguments(targets=(foe,))) for foe in state.living_foes)
                elif move.words == "use reload" and move.known:
                    yield move.make(MoveArguments())

    def _end_of_round(self, state: StateLike) -> Step:
        """The table's own `foes`, or `round` where foes have no turn."""
        moves = {move.words: move for move in self._table_rules.moves(self._book, state, PARTY)}
        return (moves.get("foes") or moves["round"]).make(MoveArguments())
