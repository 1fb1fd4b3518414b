"""The heroes and the party in full, and the foes as they look."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.play.common.book_entries import relic_entry
from dungeon_tui.play.players.view import Entry, Foe, FoeHealth, Hero, Party, SheetValue
from dungeon_tui.play.table.public.handout_words import sheet_words
from dungeon_tui.play.table.snapshot import BELONGINGS, TableSnapshot, expiry_text
from dungeon_tui.play.table.syntax import field_values
from dungeon_tui.rules.core.names import name_key
from dungeon_tui.rules.core.player_sheet import PlayerSheet, SheetExtras
from dungeon_tui.rules.core.table_rules import PARTY, Side, Who, maximum_of
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import STRANGER, Card, Health, Hearts, Ladder

# The most of its health that a foe can have left, for each of these words.
_HEALTH_WORDS = (1 / 4, FoeHealth.NEAR_DEATH), (1 / 2, FoeHealth.BADLY_HURT)


def heroes(snapshot: TableSnapshot) -> tuple[Hero, ...]:
    """They are drawn as if alone, since a hero's card may count in a trait of the foe that they face."""
    snapshot = evolve(snapshot, state=snapshot.table_rules.with_foes(snapshot.state, ()))
    cards = snapshot.board.party[0].cards
    return tuple(_hero(snapshot, Who(Side.HERO, index), card) for index, card in enumerate(cards))


def _hero(snapshot: TableSnapshot, who: Who, card: Card) -> Hero:
    sheet, worked = snapshot.sheet(who), worked_sheet(snapshot, who)
    maxima = snapshot.table_rules.maxima(snapshot.book, snapshot.state, who)
    others = {BELONGINGS, *map(maximum_of, maxima)}
    row = sheet.get("row", "")

    def entries(kind: str) -> tuple[Entry, ...]:
        found = (entry for listing in worked.listings if listing.holds == kind for entry in listing.entries)
        return tuple(Entry(entry.name, entry.brief, entry.text) for entry in found)

    return Hero(
        name=card.name,
        title=card.title,
        art=card.art,
        row=row,
        down=card.down,
        acted=card.acted and not snapshot.table_rules.may_act(snapshot.book, snapshot.state, who),
        gauges=card.lines,
        tags=tuple(tag for tag in card.tags if tag.text != row),
        fields=tuple(SheetValue(name, value, maxima.get(name)) for name, value in sheet.items() if name not in others),
        sheet=worked,
        stats=tuple(_stats(worked, card)),
        gear=entries("gear"),
        spells=entries("spells"),
        abilities=_notes(snapshot, who, "ability"),
        conditions=(*_statuses(snapshot, who), *_notes(snapshot, who, "condition")),
        belongings=tuple(sheet.get(BELONGINGS, ())),
    )


def worked_sheet(snapshot: TableSnapshot, hero: Who) -> PlayerSheet:
    table_rules = snapshot.table_rules
    made_up = tuple(
        (note.text, field_values.read_settings(note.settings, table_rules.spell_fields))
        for note in snapshot.notes_on(hero)
        if note.kind == "spell"
    )
    extras = SheetExtras(sheet_words(snapshot), made_up)
    sheet = table_rules.player_sheet(snapshot.book, snapshot.state, hero.index, extras)
    return evolve(sheet, listings=tuple(listing for listing in sheet.listings if listing.entries))


def _stats(sheet: PlayerSheet, card: Card) -> Iterator[Entry]:
    """The scores, and whatever gets spent that the card has no gauge for."""
    yield from (Entry(score.label, score.brief or score.value) for score in sheet.scores)
    gauges = (getattr(gauge, "label", type(gauge).__name__) for line in card.lines for gauge in line)
    shown = {"HP", *gauges, *(score.label for score in sheet.scores)}
    for track in sheet.tracks:
        if track.label not in shown and not track.rungs:
            yield Entry(track.label, f"{track.left}/{track.most}")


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


def stores(snapshot: TableSnapshot) -> tuple[Entry, ...]:
    sheet, fields = snapshot.sheet(PARTY), snapshot.table_rules.fields_of(snapshot.book, snapshot.state, PARTY)
    lists = (name for name, field in fields.items() if field.kind == "words")
    return tuple(Entry(name.title(), text=", ".join(sheet[name]).title()) for name in lists if sheet[name])


def party(snapshot: TableSnapshot) -> Party:
    board, book = snapshot.board, snapshot.book
    lasting = snapshot.table_rules.lasting(book, snapshot.state)
    sheet = snapshot.sheet(PARTY)
    return Party(
        status=snapshot.status.value,
        supplies=board.supplies,
        light=board.light,
        stores=stores(snapshot),
        relics=tuple(
            Entry(relic.name, "spent" if relic.spent else "", relic_entry(book.relics[relic.id]).addition)
            for relic in board.relics
        ),
        tokens=tuple(token.name for token in snapshot.state.carried.tokens),
        belongings=tuple(sheet.get(BELONGINGS, ())),
        effects=tuple(Entry(effect.what, f"until {effect.until}") for effect in lasting if not effect.is_secret),
    )
