"""A crawl being played: it puts the rules' choices to a front end, rolls their dice, and saves."""

from collections.abc import Callable, Iterable
from functools import cached_property

from attrs import evolve, frozen

from dungeon_tui.play.common.narration import narrate_briefly, shown_as_total
from dungeon_tui.play.common.typed_faces import FaceQueue, TypedThrow, roll_prompt
from dungeon_tui.play.crawl.clock import Clock
from dungeon_tui.play.crawl.crawl_setup import Setup
from dungeon_tui.play.crawl.history import History, from_saved_answer, has_set_out
from dungeon_tui.play.crawl.option_keys import OptionKeys
from dungeon_tui.play.crawl.typed_dice import TypedFaces, roll_choice
from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules import registry
from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.dice import Faces
from dungeon_tui.rules.core.dungeon import ENTRANCE, Role, Room
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import house_settings
from dungeon_tui.rules.core.known_map import MapRoom, known_map
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Action, Answer, Choice, Ending, Roll
from dungeon_tui.rules.core.views import Board, Caption, LogEntry
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.user import records
from dungeon_tui.storage.user.crawl_format import SavedAnswer, SavedCrawl, crawl_writer
from dungeon_tui.storage.user.records import RunRecord
from dungeon_tui.storage.user.save_files import SaveFile


@frozen
class RolledDice:
    roll: Roll
    faces: Faces


class Session:
    """Between calls, `pending` is a Choice or the Ending. With a `file`, every change is saved to it.

    With typed dice, `roll` is the one that waits, and `pending` offers the ways to make it.
    """

    pending: Choice | Ending
    roll: Roll | None
    board: Board
    suggested: Action | None = None  # The highlight starts here, if not on the plain move.
    throws: tuple[RolledDice, ...] = ()  # The dice rolled since the last choice.
    dice_in_view: tuple[RolledDice, ...] = ()  # The latest dice, which stay in view through choices that roll none.
    changes: dict[str, int] = {}  # The life that each card has gained or lost since the last choice.
    acted: frozenset[str] = frozenset()  # The relics and the like that have acted since the last choice, by id.
    saves_later = False  # A screen sets this, and flushes the file itself once it has painted.
    doors_are_final = False  # Side by side sets this, as one party cannot take back a door that all have taken.
    _undone: SavedAnswer | None = None  # The option that undo has just taken back.
    _held: Faces  # The faces typed so far for the roll that waits.

    # Two subclasses borrow the crawl's screens, and each sets its flag so that those can leave out what it lacks.
    is_lesson = False  # See `Lesson`.
    for_table = False  # See `TableBuilder`.
    passed = False  # Whether the player has finished a lesson.
    trouble = ""  # What was wrong with a table's saved builder, for the front end to show.

    def __init__(
        self,
        crawl: Crawl,
        saved: SavedCrawl,
        file: SaveFile | None = None,
        find_edition: Callable[[], str] | None = None,
    ) -> None:
        """A new crawl has yet to find its edition. That means hashing all the content, so it waits until needed."""
        self.crawl = crawl
        self.ruleset_info = registry.find_ruleset(saved.ruleset)
        self.seed = saved.seed
        self._find_edition = find_edition
        self.difficulty = saved.difficulty
        self.packs = saved.packs
        self.adventure = saved.adventure
        self.daily = saved.daily
        self.favourite = saved.favourite
        self.company = saved.company
        self.trial = saved.trial
        self.setup = Setup(saved.company, saved.trial, saved.relics)
        self.quick = saved.quick
        self.typed_dice = saved.typed_dice
        self.practice = saved.practice
        self.retry = saved.retry
        self.set_aside = saved.set_aside
        self.option_keys = OptionKeys(saved.keys)
        self.clock = Clock(saved.seconds)
        self.seconds = saved.seconds  # The clock at the last answer, which is the final time once the crawl ends.
        self._initial_save = saved
        self._history = History(saved)
        self.journal = self._history.journal
        self.file = file
        self._dice = RandomStream(saved.seed, "dice")
        self._rewind()
        if not self._replay(saved.answers):
            self._rewind()
        self._roll_until_choice()

    @cached_property
    def edition(self) -> str:
        return self._find_edition() if self._find_edition else self._initial_save.edition

    @property
    def room(self) -> Room:
        return self.crawl.room(self.game)

    @property
    def room_number(self) -> int:
        return self.game.progress.number_of(self.room.id)

    @property
    def adventure_title(self) -> str:
        """Empty for a generated dungeon."""
        return self.crawl.dungeon.name if self.crawl.dungeon.plot else ""

    @property
    def stage(self) -> Stage:
        return self.game.progress.stage

    @property
    def choosing_party(self) -> bool:
        return self.stage is Stage.PARTY

    @property
    def at_fork(self) -> bool:
        return self.stage is Stage.FORK

    @property
    def picking_relic(self) -> bool:
        return self.stage is Stage.RELIC and not self.game.steps

    @property
    def in_story(self) -> bool:
        return self.stage is Stage.ROOM and self.room.role is Role.STORY

    @property
    def in_builder(self) -> bool:
        """Whether the party or its formation is being changed."""
        return self.stage in (Stage.PARTY, Stage.FORMATION)

    @property
    def over(self) -> bool:
        return isinstance(self.pending, Ending)

    @property
    def map_rooms(self) -> tuple[MapRoom, ...]:
        return known_map(self.crawl.dungeon, self.game.progress, self.game.state.carried)

    @property
    def location_text(self) -> str:
        """An adventure does not say how long it is, so its rooms are counted as they are cleared."""
        if self.crawl.dungeon.plot and self.room.id != ENTRANCE:
            return f"room {self.game.progress.number_of(self.room.id)}"
        return f"room {self.room.depth} of {self.crawl.dungeon.length}" if self.room.depth else "the entrance"

    @property
    def latest(self) -> list[LogEntry]:
        return self._history.latest

    @property
    def decisions(self) -> int:
        return self._history.decisions

    @property
    def can_undo(self) -> bool:
        if self.over or self.stage is Stage.PARTY or not self._history.can_step_back:
            return False
        return not self.doors_are_final or self._history.one_step_back.progress.stage is Stage.ROOM

    @property
    def can_hint(self) -> bool:
        return not self.over and not self.roll and self.game.state.round > 0

    @property
    def why_no_hints(self) -> str:
        if self.is_lesson:
            return "a lesson has no hints"
        if self.roll and self.game.state.round > 0:
            return "the coach waits until the roll is made"
        return "the coach speaks only in a fight"

    @property
    def lesson_text(self) -> str:
        """What a lesson says about the pending choice. An ordinary crawl says nothing."""
        return ""

    @property
    def set_out(self) -> bool:
        return has_set_out(self.game)

    @property
    def company_name(self) -> str:
        """The usual company needs no name."""
        companies = self.crawl.book.companies
        return companies[self.company].name if self.company in list(companies)[1:] else ""

    @property
    def house_flags(self) -> list[str]:
        """The `--house` settings that give these rules again. With a pack, which may set any, all are listed."""
        return house_settings(self.game.state.house, every=bool(self.packs))

    def is_practice_after(self, earlier_runs: Iterable[RunRecord]) -> bool:
        """Whether the crawl is kept apart from the records. Finishing its seed before is one reason why it may be."""
        if self.practice or self.packs or self.house_flags:
            return True
        this = self.ruleset_info.id, self.seed, self.adventure_title
        return any((run.ruleset, run.seed, run.adventure) == this for run in earlier_runs)

    @property
    def is_practice(self) -> bool:
        """Whether an unfinished crawl will be kept apart from the records."""
        return self.is_practice_after(self._earlier_runs)

    @cached_property
    def _earlier_runs(self) -> tuple[RunRecord, ...]:
        try:
            return records.read()
        except RefusedError:
            return ()  # The report says what is wrong with the records.

    @property
    def is_daily_try(self) -> bool:
        """Whether this is the day's one try, and still counts. A hint or an undo would spend it."""
        return bool(self.daily) and not self.is_practice

    @property
    def record_label(self) -> str:
        """How the crawl counts, in a word. An ordinary crawl needs none."""
        if self.is_lesson or self.for_table:
            return ""
        if self.is_practice:
            return "practice"
        return "daily" if self.daily else ""

    def caption(self, action: Action) -> Caption:
        return action.caption(self.crawl.book, self.game.state)

    def choose(self, action: Action) -> None:
        if isinstance(self.pending, Ending) or action.key not in (option.action.key for option in self.pending.options):
            raise RefusedError("that is not one of the options")
        if isinstance(action, TypedFaces):
            self.throw(action.text)
            return
        before = self.board
        self.throws = ()
        self.acted = frozenset()
        if self.roll:
            self._apply_roll(self.roll, self._roll_for_player(self.roll))
        else:
            self._answer(action)
        self._roll_until_choice()
        self.changes = self.board.since(before)
        self.save()

    def throw(self, typed: str) -> None:
        """Give faces for the roll that waits: some, all, or their total."""
        thrown = self._read_throw(typed)
        assert self.roll
        before = self.board
        self._held = thrown.faces
        self.throws = ()
        self.acted = frozenset()
        if len(thrown.faces) == self.roll.dice.count:
            entry_index = len(self.journal)
            self._held = ()
            self._dice.position += 1  # The seed's own roll is skipped, so that later ones stay the same.
            self._apply_roll(self.roll, thrown.faces)
            if thrown.as_total:
                self.journal[entry_index] = shown_as_total(self.journal[entry_index])
                self.throws = self.dice_in_view = ()
        self._roll_until_choice()
        self.changes = self.board.since(before)
        self.save()

    def objection(self, action: Action) -> str:
        """Why `choose` would refuse an offered action, now that it has its text."""
        try:
            if isinstance(action, TypedFaces):
                self._read_throw(action.text)
        except RefusedError as refusal:
            return str(refusal)
        return action.objection(self.crawl.book, self.game.state)

    def _read_throw(self, typed: str) -> TypedThrow:
        if self.roll is None:
            raise RefusedError("no roll is waiting for faces")
        queue = FaceQueue.parse(typed, coins=self.crawl.ruleset.coins)
        thrown = queue.fill(self.roll.dice, self._held)
        queue.must_be_empty()
        return thrown

    def switch_dice(self) -> None:
        self.typed_dice = not self.typed_dice
        self._roll_until_choice()
        self.save()

    def undo(self) -> None:
        """Take back the action in progress or the last one, dice and all. It is then the suggested move."""
        if not self.can_undo:
            raise RefusedError("there is nothing to undo")
        self._undone = self._history.last_choice
        self._history.step_back()
        self.practice = True
        self._rewind()
        self._roll_until_choice()
        self.save()

    def saved(self) -> SavedCrawl:
        return evolve(self._snapshot(), edition=self.edition)

    def _snapshot(self) -> SavedCrawl:
        """The save as it stands, but for a new crawl's edition."""
        current = evolve(
            self._initial_save,
            seconds=self.seconds,
            typed_dice=self.typed_dice,
            practice=self.practice,
            daily=self.daily,
            set_aside=self.set_aside,
            keys=self.option_keys.to_save(),
        )
        return self._history.applied_to(current, self.journal)

    def text(self) -> str:
        return self._serialize(self.saved())

    @property
    def save_error(self) -> str:
        """A failure does not stop play: it is left here for the front end to show."""
        return self.file.error if self.file else ""

    def save(self) -> None:
        self.clock.touch()
        self.seconds = self.clock.seconds
        if self.file and self.saves_later:
            saved = self._snapshot()
            self.file.write_later(lambda: self._serialize(evolve(saved, edition=self.edition)), finished=self.over)
        elif self.file:
            self.file.keep(self.text(), finished=self.over)

    def close(self) -> None:
        if self.file:
            if not self.over:
                self.save()
            self.file.close()

    @cached_property
    def _serialize(self) -> Callable[[SavedCrawl], str]:
        return crawl_writer(self.crawl)

    def _rewind(self) -> None:
        checkpoint = self._history.rewind()
        self.game = CrawlState(checkpoint.state, checkpoint.progress)
        self._dice.position = checkpoint.rolls
        self._held = ()
        self.throws = self.dice_in_view = ()
        self.changes = {}
        self.acted = frozenset()

    def _replay(self, answers: tuple[SavedAnswer, ...]) -> bool:
        """Give an unfinished action's answers again. False if the rules no longer ask those questions."""
        for saved_answer in answers:
            answer = from_saved_answer(saved_answer, self.crawl.pending(self.game))
            if answer is None:
                return False
            if not isinstance(answer, Action):
                self._dice.position += 1
            self._answer(answer)
        return True

    def _roll_until_choice(self) -> None:
        """Make the app's rolls until the player is needed, and set `pending`, `roll` and `board` for that."""
        while isinstance(asked := self.crawl.pending(self.game), Roll) and not self.typed_dice:
            self._apply_roll(asked, self._roll_for_player(asked))
        self.roll = None
        if isinstance(asked, Roll):
            coins = self.crawl.ruleset.coins
            self.roll = asked
            asked = roll_choice(roll_prompt(asked, self._held, coins=coins), coins=coins)
        self.pending = asked
        undone = from_saved_answer(self._undone, asked) if self._undone else None
        self.suggested = undone if isinstance(undone, Action) else None
        self.board = self.crawl.board(self.game)

    def _roll_for_player(self, roll: Roll) -> Faces:
        """Roll for the player, keeping any faces that they have already typed."""
        held = self._held
        self._held = ()
        return held + self._dice.roll(roll.dice)[len(held) :]

    def _apply_roll(self, roll: Roll, faces: Faces) -> None:
        self.throws = self.dice_in_view = (*self.throws, RolledDice(roll, faces))
        self._answer(faces)

    def _answer(self, answer: Answer) -> None:
        self._undone = None
        self.game, events = self.crawl.advance(self.game, answer)
        prose = content.prose(self.ruleset_info)
        narrate_briefly(self.journal, events, prose, self.seed, action_start=self._history.checkpoints[-1].entries)
        self.acted |= {event.source for event in events if event.source}
        self._history.add(answer, self.game, rolls=self._dice.position)
