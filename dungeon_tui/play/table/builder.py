"""The crawl's party builder, as a table uses it. What has been built so far is saved beside the table."""

import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from attrs import evolve

from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.crawl.start import first_save
from dungeon_tui.play.table.commands import Command, ParsedLine
from dungeon_tui.play.table.sheets import joining
from dungeon_tui.play.table.sheets.parties import EditSheet, party_of_state, ready_party, seat
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.vocabulary import RESERVED
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.random_stream import dungeon_for_seed
from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import LONGEST_NAME, name_key
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.protocols import StateLike
from dungeon_tui.rules.core.steps import Action, Choice
from dungeon_tui.rules.core.table_rules import PARTY
from dungeon_tui.rules.core.travel import ChangeStage
from dungeon_tui.rules.core.views import Caption, Gauge
from dungeon_tui.storage.files.atomic_write import previous_of
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.user import crawl_format, save_files
from dungeon_tui.storage.user.crawl_format import SavedCrawl
from dungeon_tui.storage.user.save_files import SaveFile

# A crawl's words for these options speak of its dungeon.
_DETAILS = {"dismiss": "They will not be seated at the table.", "recruit": "One more hero for the table."}


class TableBuilder(Session):
    """The crawl's first two stages, showing only what the table will get. It is done at the first fork."""

    for_table = True

    def __init__(self, table: Table, crawl: Crawl, saved: SavedCrawl) -> None:
        self._table = table
        super().__init__(crawl, saved)

    def caption(self, action: Action) -> Caption:
        caption = super().caption(action)
        if isinstance(action, ChangeStage) and action.stage is Stage.FORK:
            return evolve(caption, label="Seat this party")
        return evolve(caption, detail=_DETAILS.get(action.verb, caption.detail))

    def save(self) -> None:
        # The save stays one step short of the end, in case the table refuses the party.
        if self.stage is Stage.FORK:
            self.close()
        else:
            super().save()

    def close(self) -> None:
        if self.file:
            self.file.close()

    def _roll_until_choice(self) -> None:
        super()._roll_until_choice()
        self.board = evolve(self.board, supplies=self._table_supplies())
        if self.roll or not isinstance(self.pending, Choice):
            return
        prompt = self.pending.prompt
        actions = self.pending.actions
        if self.stage is Stage.PARTY:
            prompt = "Who joins the table?"
        elif not any(map(self._reaches_the_table, actions)):
            prompt = "Is this the party?"
            actions = tuple(action for action in actions if isinstance(action, ChangeStage))
        self.pending = Choice.among(prompt, actions, self.crawl.book, self.game.state)

    def _table_supplies(self) -> tuple[Gauge, ...]:
        snapshot = self._table.snapshot
        supplies = _supplies_after(snapshot, self.game.state)
        state = snapshot.table_rules.edit(snapshot.book, snapshot.state, PARTY, supplies)
        return snapshot.ruleset.board(snapshot.book, state, None).supplies

    def _reaches_the_table(self, action: Action) -> bool:
        """Whether the action changes a sheet. A hero's row is on their sheet, but a marching order is on nobody's."""
        if self.stage is not Stage.FORMATION:
            return True
        snapshot = self._table.snapshot
        after, _ = self.crawl.advance(self.game, action)
        return party_of_state(snapshot, after.state) != party_of_state(snapshot, self.game.state)


def open_builder(table: Table) -> TableBuilder:
    """The table's builder as it was left, or else a new one."""
    try:
        session = _saved_builder(table) or _new_builder(table)
    except RefusedError as refusal:
        session = _new_builder(table)
        damaged = _path(table).with_suffix(".damaged")
        with suppress(OSError):
            _path(table).replace(damaged)
        session.trouble = f"{refusal}. It is kept as {damaged.name}, and the builder starts afresh."
    session.set_aside = False
    if table.file:
        # A new table has no file yet, and without one there would be no way back to its builder.
        table.saves_later = False
        table.save()
        session.file = SaveFile(_path(table), unique=True)
        session.save()
    return session


def was_building(table: Table) -> bool:
    """Whether the game was left in this table's builder."""
    try:
        session = _saved_builder(table)
    except RefusedError:
        return False  # `build` says what is wrong with it.
    return session is not None and not session.set_aside and not table.pending_action


def seat_built(table: Table, state: StateLike) -> Reply:
    """Seat the party that the builder made, unless the player left the builder for the table."""
    with suppress(RefusedError):
        if (saved := _saved_builder(table)) and saved.set_aside:
            return Reply(("Nobody is seated yet. Type build to go on with them.",))
    table.saves_later = False  # The heroes must be in the table's file before the builder's is removed.
    try:
        reply = table.play(ParsedLine(seating_command(table.snapshot, state), "", forced=True), "build")
    except RefusedError as refusal:
        return Reply((str(refusal),), ok=False)
    if table.file and not table.save_error:
        with suppress(OSError):
            _path(table).unlink(missing_ok=True)
            previous_of(_path(table)).unlink(missing_ok=True)
    return reply


def _path(table: Table) -> Path:
    """The file is named for the table's seed, which survives renaming. Continue does not look in its folder."""
    return save_files.home() / "builders" / f"{sha256(table.seed.encode()).hexdigest()[:16]}.toml"


def _new_builder(table: Table) -> TableBuilder:
    house = table.snapshot.state.house
    # The seed stays the same until the party is seated, so that starting afresh does not reroll the heroes.
    seed = f"{table.seed}-{len(table.snapshot.board.heroes)}"
    crawl = Crawl(table.snapshot.ruleset, table.book, dungeon_for_seed(content.atlas(), seed))
    game = crawl.start(house, quick=False)
    saved = first_save(game, ruleset=table.ruleset_info.id, seed=seed, edition="", typed_dice=table.typed_dice)
    return TableBuilder(table, crawl, saved)


def _saved_builder(table: Table) -> TableBuilder | None:
    path = _path(table)
    if not (table.file and save_files.is_file(path)):
        return None
    crawl, saved = crawl_format.read_crawl(path, crawl_format.read(path))
    with crawl_format.reporting_damage(path):
        # The table's book may have gained a pack in the meantime.
        return TableBuilder(table, evolve(crawl, book=table.book), saved)


def _supplies_after(snapshot: TableSnapshot, state: StateLike) -> dict[str, int]:
    """Of a crawl's supplies, a built party brings only what its choices earned, such as gold for a weapon."""
    built = party_of_state(snapshot, state).supplies
    usual = ready_party(snapshot).supplies
    present = snapshot.sheet(PARTY)
    return {name: present[name] + amount - usual[name] for name, amount in built.items() if isinstance(amount, int)}


def seating_command(snapshot: TableSnapshot, state: StateLike) -> Command:
    party = party_of_state(snapshot, state)
    taken = [*snapshot.names_in_use, *RESERVED]
    heroes = []
    for hero in party.heroes:
        # Rolls cannot be made again, so a name that will not do is changed and not refused.
        name = re.sub(joining.UNTYPABLE, "", hero.name) or "Hero"
        if name_key(name) in map(name_key, taken):
            (name,) = joining.numbered_names(taken, name[: LONGEST_NAME - 2], 1)
        taken.append(name)
        heroes.append(evolve(hero, name=name))
    command = seat(snapshot, evolve(party, heroes=tuple(heroes), supplies={}), "build")
    supplies = EditSheet(snapshot.table_rules, PARTY, tuple(_supplies_after(snapshot, state).items()))
    return evolve(command, steps=(*command.steps, supplies))
