"""Seating a whole party at once, from the builder, the book or a file, and writing one out."""

from typing import Any

from attrs import evolve, frozen

from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.sheets import belongings, edits, joining
from dungeon_tui.play.table.sheets.sheet_notes import check_note_count
from dungeon_tui.play.table.snapshot import RELICS, TableSnapshot
from dungeon_tui.play.table.syntax import belonging_words, field_values
from dungeon_tui.play.table.syntax.paths import path_of
from dungeon_tui.play.table.syntax.words import match
from dungeon_tui.rules import registry
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import relics_are_on
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.protocols import StateLike
from dungeon_tui.rules.core.steps import Step, StepContext
from dungeon_tui.rules.core.table_relics import with_relics
from dungeon_tui.rules.core.table_rules import PARTY, SheetValues, Side, TableRules, Who, maximum_of
from dungeon_tui.storage.user import party_format
from dungeon_tui.storage.user.party_format import PartyFile, PartyMember
from dungeon_tui.storage.user.table_format import SheetNote
from dungeon_tui.storage.user.table_scene import EMPTY_SCENE, Belonging


@frozen
class EditSheet(Step):
    """An edit that is worked out when it runs, because its sheet does not exist until an earlier step has run."""

    table_rules: TableRules
    who: Who
    changes: tuple[tuple[str, Any], ...]

    def run(self, context: StepContext) -> None:
        context.state = self.table_rules.edit(context.book, context.state, self.who, dict(self.changes))


@frozen
class BringRelics(Step):
    """What a relic did on being taken is on the party's sheets already, so it is not done again."""

    relics: tuple[str, ...]

    def run(self, context: StepContext) -> None:
        held = dict.fromkeys((*context.state.carried.relics, *self.relics))
        context.state = with_relics(context.state, list(held))


def party_of(snapshot: TableSnapshot) -> PartyFile:
    table_rules, book, state = snapshot.table_rules, snapshot.book, snapshot.state

    def carried(who: Who) -> tuple[str, ...]:
        return tuple(map(belonging_words.typable, snapshot.belongings_of(who)))

    def member(hero: Who) -> PartyMember:
        sheet = table_rules.sheet_to_keep(book, state, hero)
        full = table_rules.hero_maxima(book, state, hero.index)
        spells = table_rules.own_spells(state, hero.index)
        own = (SheetNote(kind="spell", text=spell, settings=tuple(edits.settings_text(made))) for spell, made in spells)
        return PartyMember(
            name=snapshot.name(hero),
            kind=table_rules.kind(state, hero),
            marks=(*own, *(evolve(note, who="") for note in snapshot.notes_on(hero))),
            sheet=_stored(
                {field: value for field, value in sheet.items() if field not in map(maximum_of, full)} | {**full}
            ),
            now=_stored({field: sheet[field] for field in full if sheet[field] != full[field]}),
            belongings=carried(hero),
        )

    settable = [name for name, field in table_rules.fields(book, Side.PARTY).items() if field.kind != "read-only"]
    supplies = _stored({name: table_rules.sheet(book, state, PARTY)[name] for name in settable})
    if state.carried.relics:
        supplies[RELICS] = list(state.carried.relics)
    heroes = tuple(member(who) for who in snapshot.everyone.values() if who.side is Side.HERO)
    return PartyFile(
        format=party_format.FORMAT,
        ruleset=snapshot.ruleset_info.id,
        supplies=supplies,
        belongings=carried(PARTY),
        heroes=heroes,
    )


def _stored(sheet: SheetValues) -> dict[str, Any]:
    return {field: field_values.to_stored(value) for field, value in sheet.items()}


def party_of_state(snapshot: TableSnapshot, state: StateLike) -> PartyFile:
    return party_of(evolve(snapshot, state=state, notes=(), scene=EMPTY_SCENE))


def ready_party(snapshot: TableSnapshot) -> PartyFile:
    return party_of_state(snapshot, snapshot.ruleset.ready_party(snapshot.book, snapshot.state.house))


def ready(snapshot: TableSnapshot) -> Command:
    return seat(snapshot, evolve(ready_party(snapshot), supplies={}), "ready")


def load(snapshot: TableSnapshot, text: str) -> Command:
    path = path_of(text, ".toml")
    party = party_format.read(path)
    try:
        return seat(snapshot, party, f"load {path}")
    except RefusedError as refusal:
        raise RefusedError(f"{path}: {refusal}") from None


def seat(snapshot: TableSnapshot, party: PartyFile, reading: str) -> Command:
    """Each hero is checked as a `hero` line would be. The supplies come too, unless the table already has a party."""
    table_rules, book = snapshot.table_rules, snapshot.book
    if (other := registry.find_ruleset(party.ruleset)) != snapshot.ruleset_info:
        raise RefusedError(f"that party is for {other.title}, and this table plays {snapshot.ruleset_info.title}")
    names = [member.name for member in party.heroes]
    if not names:
        raise RefusedError("there are no heroes in it")
    joining.check_names_can_join(snapshot, Side.HERO, names)
    already_seated = len(table_rules.names(snapshot.state, Side.HERO))
    objections = []
    notes = list(snapshot.notes)
    carried = _read_belongings(snapshot.name(PARTY), party.belongings)
    steps: list[Step] = []
    for index, member in enumerate(party.heroes, start=already_seated):
        try:
            kind = match("kind", member.kind, table_rules.kinds(book, Side.HERO)) if member.kind else ""
            sheet = _read(snapshot, Side.HERO, member.sheet)
            now = _read(snapshot, Side.HERO, member.now)
            steps.append(table_rules.join(book, Side.HERO, member.name, kind, sheet))
            carried += _read_belongings(member.name, member.belongings)
            for note in member.marks:
                field_values.read_settings(note.settings, table_rules.spell_fields)
        except RefusedError as refusal:
            raise RefusedError(f"{member.name}: {refusal}") from None
        steps.append(EditSheet(table_rules, Who(Side.HERO, index), tuple(now.items())))
        objections += [f"{member.name}: {objection}" for objection in table_rules.limits(book, kind, sheet | now)]
        notes += [evolve(note, who=member.name) for note in member.marks]
    check_note_count(notes)
    steps.append(belongings.keeping(belongings.with_added(snapshot.scene.belongings, carried)))
    supplies = _read(snapshot, Side.PARTY, party.supplies)
    relics = supplies.pop(RELICS, ())
    steps.append(EditSheet(table_rules, PARTY, () if already_seated else tuple(supplies.items())))
    joined = joining.joining_entries(Side.HERO, names)
    if relics and not already_seated and relics_are_on(snapshot.state.house):
        steps.append(BringRelics(relics))
        joined += edits.edit_entries(f"They carry {', '.join(book.relics[relic].name for relic in relics)}.")
    elif relics:
        reason = "the table has a party already" if already_seated else "the house rule is relics=off"
        joined += edits.edit_entries(f"Their relics stay behind, as {reason}.")
    return Command(
        reading=reading, steps=tuple(steps), objection=next(iter(objections), ""), entries=joined, notes=tuple(notes)
    )


def _read_belongings(owner: str, stored: tuple[str, ...]) -> list[Belonging]:
    return [belonging_words.read(owner, printable(text)) for text in stored]


def _read(snapshot: TableSnapshot, side: Side, stored: SheetValues) -> dict[str, Any]:
    settings = (printable(f"{field.strip()}={field_values.to_text(value)}") for field, value in stored.items())
    return field_values.read_settings(settings, snapshot.fields(side))
