"""The heroes and the party in full, and the foes as they look."""

from collections.abc import Iterator

from dungeon_tui.play.common.book_entries import relic_entry
from dungeon_tui.play.players.view import Entry, Foe, FoeHealth, Hero, Party, SheetValue
from dungeon_tui.play.table import field_values
from dungeon_tui.play.table.snapshot import BELONGINGS, TableSnapshot, expiry_text
from dungeon_tui.rules.core.names import name_key
from dungeon_tui.rules.core.table_rules import PARTY, SheetLine, Side, Who, maximum_of
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import STRANGER, Card, Health, Hearts, Ladder

# The most of its health that a foe can have left, for each of these words.
_HEALTH_WORDS = (1 / 4, FoeHealth.NEAR_DEATH), (1 / 2, FoeHealth.BADLY_HURT)


def heroes(snapshot: TableSnapshot) -> tuple[Hero, ...]:
    cards = snapshot.board.party[0].cards
    return tuple(_hero(snapshot, Who(Side.HERO, index), card) for index, card in enumerate(cards))


def _hero(snapshot: TableSnapshot, who: Who, card: Card) -> Hero:
    sheet, lines = snapshot.sheet(who), list(_sheet_lines(snapshot, who))
    maxima = snapshot.table_rules.maxima(snapshot.book, snapshot.state, who)
    others = {BELONGINGS, *map(maximum_of, maxima)}
    row = sheet.get("row", "")

    def entries(kind: str) -> tuple[Entry, ...]:
        return tuple(Entry(line.name, line.figure, line.text) for line in lines if line.kind == kind)

    return Hero(
        name=card.name,
        title=card.title,
        art=card.art,
        row=row,
        down=card.down,
        acted=card.acted,
        gauges=card.lines,
        tags=tuple(tag for tag in card.tags if tag.text != row),
        fields=tuple(SheetValue(name, value, maxima.get(name)) for name, value in sheet.items() if name not in others),
        stats=entries("stat"),
        gear=entries("gear"),
        spells=entries("spell"),
        abilities=_notes(snapshot, who, "ability"),
        conditions=(*_statuses(snapshot, who), *_notes(snapshot, who, "condition")),
        belongings=tuple(sheet.get(BELONGINGS, ())),
    )


def _sheet_lines(snapshot: TableSnapshot, who: Who) -> Iterator[SheetLine]:
    table_rules = snapshot.table_rules
    yield from table_rules.sheet_lines(snapshot.book, snapshot.state, who.index)
    for note in snapshot.notes_on(who):
        if note.kind == "spell":
            yield table_rules.spell_line(note.text, field_values.read_settings(note.settings, table_rules.spell_fields))


def _notes(snapshot: TableSnapshot, who: Who, kind: str) -> tuple[Entry, ...]:
    notes = (note for note in snapshot.notes_on(who) if note.kind == kind)
    return tuple(Entry(note.text, f"until {expiry_text(note)}" if note.rounds or note.until else "") for note in notes)


def _statuses(snapshot: TableSnapshot, who: Who) -> Iterator[Entry]:
    held = [one.status for one in snapshot.statuses_on(who)]
    for key in dict.fromkeys(held):
        status = snapshot.book.statuses[key]
        yield Entry(status.name, f"×{held.count(key)}" if held.count(key) > 1 else "", status.text)


def foes(snapshot: TableSnapshot) -> tuple[Foe, ...]:
    cards = snapshot.board.foes[0].cards
    return tuple(_foe(snapshot, Who(Side.FOE, index), card) for index, card in enumerate(cards))


def _foe(snapshot: TableSnapshot, who: Who, card: Card) -> Foe:
    kind = snapshot.table_rules.kind(snapshot.state, who)
    # A foe under another name may be in disguise, so its picture must not give its kind away.
    is_undisguised = kind and name_key(kind).replace("-", " ") in name_key(card.name).replace("-", " ")
    tags = [Tag(entry.name, Tone.FIRE) for entry in (*_statuses(snapshot, who), *_notes(snapshot, who, "condition"))]
    if not card.down and who.index not in snapshot.state.living_foes:
        tags.append(Tag("at peace", Tone.GOOD))
    return Foe(
        name=card.name,
        health=_health(card),
        art=card.art if is_undisguised else STRANGER,
        row=snapshot.sheet(who).get("row", ""),
        down=card.down,
        acted=card.acted,
        tags=() if card.down else tuple(tags),
    )


def _health(card: Card) -> FoeHealth:
    gauges = [gauge for line in card.lines for gauge in line]
    if card.down:
        has_fled = any(isinstance(gauge, Tag) and gauge.text == FoeHealth.FLED for gauge in gauges)
        return FoeHealth.FLED if has_fled else FoeHealth.SLAIN
    gauge = next(gauge for gauge in gauges if isinstance(gauge, Health | Hearts | Ladder))
    share = 1 - gauge.at / (len(gauge.rungs) - 1) if isinstance(gauge, Ladder) else gauge.value / max(gauge.maximum, 1)
    if share >= 1:
        return FoeHealth.UNHURT
    return next((word for most, word in _HEALTH_WORDS if share <= most), FoeHealth.HURT)


def party(snapshot: TableSnapshot) -> Party:
    board, book = snapshot.board, snapshot.book
    lasting = snapshot.table_rules.lasting(book, snapshot.state)
    return Party(
        status=snapshot.status.value,
        supplies=board.supplies,
        light=board.light,
        relics=tuple(
            Entry(relic.name, "spent" if relic.spent else "", relic_entry(book.relics[relic.id]).addition)
            for relic in board.relics
        ),
        tokens=tuple(token.name for token in snapshot.state.carried.tokens),
        belongings=tuple(snapshot.sheet(PARTY).get(BELONGINGS, ())),
        effects=tuple(Entry(effect.what, f"until {effect.until}") for effect in lasting),
    )
