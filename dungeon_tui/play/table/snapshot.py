"""A table at one moment: who is at it, and what their sheets say."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from typing import Any

from attrs import evolve, field, frozen

from dungeon_tui.play.table.syntax import belonging_words, field_values
from dungeon_tui.play.table.syntax.words import matches, take_match
from dungeon_tui.rules.core.carried import HeldStatus
from dungeon_tui.rules.core.carried_views import with_carried
from dungeon_tui.rules.core.dungeon import Dungeon
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import name_key
from dungeon_tui.rules.core.protocols import BookLike, Named, StateLike
from dungeon_tui.rules.core.roll_tables import RollTable
from dungeon_tui.rules.core.ruleset import Ruleset
from dungeon_tui.rules.core.steps import Roll, Step
from dungeon_tui.rules.core.table_relics import relic_moves
from dungeon_tui.rules.core.table_rules import (
    PARTY,
    LastingEffect,
    SheetField,
    Side,
    TableMove,
    TableRules,
    TraitNote,
    Who,
)
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import Board, Card, Row, foe_card, hero_card
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.user.table_dungeons import HeldDungeon
from dungeon_tui.storage.user.table_format import SheetNote
from dungeon_tui.storage.user.table_scene import EMPTY_SCENE, Belonging, Scene, StagedFoe

RELICS = "relics"  # the party's field, and the house switch
NAME = "name"  # a field for `set` alone
BELONGINGS = "belongings"


class PartyStatus(StrEnum):
    EXPLORING = "exploring"
    FIGHTING = "fighting"
    DEFEATED = "defeated"


@frozen
class TableSnapshot:
    ruleset_info: RulesetInfo
    book: BookLike
    state: StateLike
    notes: tuple[SheetNote, ...] = ()
    scene: Scene = EMPTY_SCENE
    steps: tuple[Step, ...] = ()  # What is left of the action that waits, if one does.
    roll_tables: Mapping[str, RollTable] = field(factory=dict, eq=False)  # those of its packs and adventure
    dungeons: tuple[HeldDungeon, ...] = field(default=(), eq=False)

    @property
    def dungeon(self) -> Dungeon | None:
        """The one that the party is in."""
        return self.dungeons[self.scene.expeditions[-1].dungeon].dungeon if self.scene.expeditions else None

    @property
    def theme(self) -> str:
        return self.dungeon.theme if self.dungeon else ""

    @property
    def room_name(self) -> str:
        """It is empty for a room that has only a number."""
        if not self.dungeon:
            return self.scene.room_name
        expedition = self.scene.expeditions[-1]
        mapped = self.dungeon.rooms[expedition.progress.room]
        return mapped.name if mapped.map_id == expedition.room else expedition.room

    @cached_property
    def ruleset(self) -> Ruleset:
        return self.ruleset_info.ruleset()

    @cached_property
    def table_rules(self) -> TableRules:
        return self.ruleset_info.table_rules()

    @cached_property
    def everyone(self) -> dict[str, Who]:
        return {
            name: Who(side, index)
            for side in (Side.HERO, Side.FOE)
            for index, name in enumerate(self.table_rules.names(self.state, side))
        }

    def name(self, who: Who) -> str:
        return "party" if who == PARTY else self.table_rules.names(self.state, who.side)[who.index]

    def find(self, words: list[str], *, party: bool = False) -> Who:
        """Take a name from the front of `words`."""
        self.refuse_if_staged(words)
        known = self.everyone | ({"party": PARTY} if party else {})
        return known[take_match(self.kind_of_name(words[0]), words, known)]

    @property
    def staged_names(self) -> list[str]:
        return [foe.name for foe in self.scene.staged]

    @property
    def names_in_use(self) -> list[str]:
        return [*self.everyone, *self.staged_names]

    def refuse_if_staged(self, words: list[str]) -> None:
        """Refuse a name at the front of `words` that fits only foes who are still staged."""
        if not self.scene.staged:
            return
        meant = matches(words[0], self.names_in_use)
        with suppress(RefusedError):
            meant = [take_match("name", list(words), self.names_in_use)]
        if meant and not any(name in self.everyone for name in meant):
            raise RefusedError(f"{meant[0]} is only staged; type fight to bring the staged foes on")

    def unstaged(self, staged: StagedFoe) -> Named:
        """The ruleset's foe for a staged one."""
        table_rules, fields = self.table_rules, self.table_rules.fields(self.book, Side.FOE)
        foe = table_rules.new_foe(
            self.book, staged.name, staged.kind, field_values.read_settings(staged.settings, fields)
        )
        if staged.boss:
            foe = table_rules.dungeon.as_boss(self.book, self.state, foe)
        changes = field_values.read_settings(staged.changes, fields)
        alone = table_rules.with_foes(self.state, [foe])
        return table_rules.edit(self.book, alone, Who(Side.FOE), changes).foes[0] if changes else foe

    def bring_on(self, foes: Iterable[StagedFoe], danger: int) -> Step:
        step = self.table_rules.bring_on(tuple(map(self.unstaged, foes)))
        return self.table_rules.dungeon.with_danger(step, danger)

    @property
    def room_danger(self) -> int:
        """It is 0 outside a dungeon, and in a room that is made up or cleared."""
        if not self.dungeon:
            return 0
        expedition = self.scene.expeditions[-1]
        visit = next((one for one in expedition.visits if one.room == expedition.room), None)
        if not visit or visit.cleared:
            return 0
        return visit.danger or self.dungeon.rooms[expedition.progress.room].danger

    @cached_property
    def with_staged(self) -> "TableSnapshot":
        """For the game master's eyes: the staged foes stand after the others, though no fight has started for them."""
        if not self.scene.staged:
            return self
        state = self.table_rules.with_foes(self.state, [*self.state.foes, *map(self.unstaged, self.scene.staged)])
        return evolve(self, state=state, scene=evolve(self.scene, staged=()))

    @property
    def staged_cards(self) -> tuple[Card, ...]:
        return self.with_staged.board.foes[0].cards[len(self.state.foes) :] if self.scene.staged else ()

    def is_of_coins(self, roll: Roll) -> bool:
        """Where the rules throw coins, the game master may still call for dice, as in `do=d4`."""
        return self.ruleset.coins and roll.dice.sides == 2

    def kind_of_name(self, typed: str) -> str:
        """What a refusal calls an unknown name: a hero or a foe, according to the name that it is nearest to."""
        names = {name_key(name): who.side for name, who in self.everyone.items()}
        return next((names[near] for near in get_close_matches(name_key(typed), names, n=1)), "hero or foe")

    def fields(self, side: Side) -> Mapping[str, SheetField]:
        """The ruleset's own, and for the party the relics, which are held alike under every ruleset."""
        table_rules, relics = self.table_rules, self.book.relics
        is_party = side is Side.PARTY
        fields = (
            table_rules.fields_of(self.book, self.state, PARTY) if is_party else table_rules.fields(self.book, side)
        )
        if not is_party or not relics:
            return fields
        names = tuple(relic.name for relic in relics.values())
        return {**fields, RELICS: SheetField("words", tuple(relics), names=names)}

    def fields_of(self, who: Who) -> Mapping[str, SheetField]:
        return self.fields(who.side) if who == PARTY else self.table_rules.fields_of(self.book, self.state, who)

    def moves(self, who: Who) -> list[TableMove]:
        return [*self.own_moves(who), *self.relic_moves(who)]

    def relic_moves(self, who: Who) -> list[TableMove]:
        words = self.ruleset.words
        return list(relic_moves(words, self.book, self.state, who.index)) if words and who.side is Side.HERO else []

    def own_moves(self, who: Who) -> list[TableMove]:
        moves = list(self.table_rules.moves(self.book, self.state, who))
        for note in self.notes:
            if note.kind == "spell" and who.side is Side.HERO and note.who == self.name(who):
                settings = field_values.read_settings(note.settings, self.table_rules.spell_fields)
                moves.append(self.table_rules.made_up_spell(who.index, note.text, settings))
        return moves

    @cached_property
    def _board(self) -> Board:
        return with_carried(self.ruleset.board(self.book, self.state, None), self.book, self.state.carried)

    @property
    def round(self) -> int:
        return self._board.round

    @property
    def status(self) -> PartyStatus:
        heroes = self._board.heroes
        if heroes and all(hero.down for hero in heroes):
            return PartyStatus.DEFEATED
        return PartyStatus.FIGHTING if self.round else PartyStatus.EXPLORING

    def sheet(self, who: Who) -> dict[str, Any]:
        sheet = dict(self.table_rules.sheet(self.book, self.state, who))
        if who == PARTY and self.book.relics:
            sheet[RELICS] = self.state.carried.relics
        if who == PARTY and self.scene.expeditions:
            sheet["room"] = self.scene.expeditions[-1].room
            sheet["tokens"] = tuple(token.name for token in self.state.carried.tokens)
        if who.side is not Side.FOE:
            sheet[BELONGINGS] = tuple(map(belonging_words.label, self.belongings_of(who)))
        if who == PARTY:
            sheet["status"] = self.status.value
        return sheet

    def sheets(self) -> dict[str, dict[str, Any]]:
        """For the game master's eyes, as those of the staged foes are among them."""
        sheets = {name: self.sheet(who) for name, who in ({"party": PARTY} | self.everyone).items()}
        whole = self.with_staged
        return sheets | {name: {**whole.sheet(whole.everyone[name]), "staged": True} for name in self.staged_names}

    def belongings_of(self, who: Who) -> list[Belonging]:
        name = self.name(who)
        return [thing for thing in self.scene.belongings if thing.owner == name]

    def notes_on(self, who: Who) -> list[SheetNote]:
        return [note for note in self.notes if note.who == self.name(who)]

    def statuses_on(self, who: Who) -> list[HeldStatus]:
        bearer = "" if who == PARTY else self.name(who)
        return [held for held in self.state.carried.statuses if (held.side, held.bearer) == (who.side, bearer)]

    def clearable(self, who: Who) -> list[str]:
        """The notes and statuses that `clear` can name."""
        statuses = (self.book.statuses[held.status].name for held in self.statuses_on(who))
        return list(dict.fromkeys([*(note.text for note in self.notes_on(who)), *statuses]))

    def traits(self, who: Who) -> list[TraitNote]:
        return list(self.table_rules.traits(self.book, self.state, who.index)) if who.side is Side.FOE else []

    def lasting(self) -> Iterator[LastingEffect]:
        yield from self.table_rules.lasting(self.book, self.state)
        for note in self.notes:
            if note.kind == "condition":
                yield LastingEffect(f"{note.who} {note.text}", expiry_text(note))

    @cached_property
    def board(self) -> Board:
        """Each side as one row in the order that they joined, so that no card moves in mid-evening."""

        def one_row(rows: tuple[Row, ...], side: Side) -> tuple[Row, ...]:
            placed = {card.id: (card, row.name) for row in rows for card in row.cards}
            seats = (who for who in self.everyone.values() if who.side is side)
            return (Row("", tuple(self._with_notes(*placed[card_id(who)], who) for who in seats)),)

        board = self._board
        return evolve(board, party=one_row(board.party, Side.HERO), foes=one_row(board.foes, Side.FOE))

    def _with_notes(self, card: Card, row: str, who: Who) -> Card:
        tags = [Tag(row.lower(), Tone.FAINT)] if row else []
        tags += [Tag(note.text, Tone.FIRE) for note in self.notes if note.who == card.name]
        carried = (Tag(belonging_words.label(thing), Tone.FAINT) for thing in self.belongings_of(who))
        acted = not card.down and self.table_rules.has_acted(self.book, self.state, who)
        return evolve(card, tags=(*tags, *card.tags, *carried), text="", acted=acted)


def card_id(who: Who) -> str:
    return hero_card(who.index) if who.side is Side.HERO else foe_card(who.index)


def expiry_text(note: SheetNote) -> str:
    if note.rounds:
        return "the round ends" if note.rounds == 1 else f"{note.rounds} rounds end"
    return {"": "cleared", "fight": "the fight ends", "room": "the next room"}[note.until]
