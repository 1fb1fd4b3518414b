"""Heroes, and what is on anyone's sheet."""

from collections.abc import Callable, Iterator

from dungeon_tui.play.table import files, saved_parties
from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.foes import staged_edits
from dungeon_tui.play.table.keywords.keyword import Arguments, Keyword, complete_one_name, complete_setting, names
from dungeon_tui.play.table.offers import refuse_if_waiting
from dungeon_tui.play.table.sheets import edits, joining, parties, setting, sheet_notes, sheet_text, targets
from dungeon_tui.play.table.snapshot import RELICS, TableSnapshot
from dungeon_tui.play.table.syntax.words import quoted, split
from dungeon_tui.play.table.table import FrontEndRequest, Reply, Table
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.table_rules import PARTY, SheetField, Side

Completer = Callable[[TableSnapshot, list[str], str], list[str]]


def _show(snapshot: TableSnapshot, text: str) -> Iterator[str]:
    staged, snapshot = snapshot.staged_names, snapshot.with_staged
    shown = [*snapshot.everyone.values(), PARTY]
    if text:
        shown = [snapshot.find(list(split(text).words) or [text], party=True)]
    for who in shown:
        mark = "Staged: " if snapshot.name(who) in staged else ""
        fields = edits.settings_text(sheet_text.shown_fields(snapshot, who))
        yield f"{mark}{sheet_text.heading(snapshot, who)}: {' '.join(fields)}"
        yield from (f"  {note}" for note in sheet_text.note_lines(snapshot, who))
    if not text:
        yield from sheet_text.effects(snapshot)


def _staged_too(complete: Completer) -> Completer:
    return lambda snapshot, words, begun: complete(snapshot.with_staged, words, begun)


def _complete_hero(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    if not words:  # The name comes first.
        return []
    fields = complete_setting(snapshot.table_rules.fields(snapshot.book, Side.HERO), begun)
    return [*snapshot.table_rules.kinds(snapshot.book, Side.HERO), *fields] if len(words) == 1 else fields


def _complete_set(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    if not words:
        return [*names(snapshot), "party", *targets.SIDES]
    named = setting.take_names(snapshot, words)
    settable = dict(setting.settable(snapshot, named[0]))
    if RELICS in settable and "-=" in begun:
        settable[RELICS] = SheetField("words", snapshot.state.carried.relics)
    alike = (name for name, who in snapshot.everyone.items() if who.side is named[0].side and who not in named)
    return [*complete_setting(settable, begun), *map(quoted, () if words else alike)]


def _complete_load(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    """A path may have spaces in it, and only its last word is completed."""
    finished = "".join(f"{word} " for word in words)
    return [path[len(finished) :] for path in saved_parties.completions(snapshot.ruleset_info, finished + begun)]


def _complete_clear(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    return list(map(quoted, snapshot.clearable(snapshot.find(words)))) if words else names(snapshot)


def _note(kind: sheet_notes.NoteKind, arguments: str, does: str) -> Keyword:
    return Keyword(
        f"{kind} {arguments}",
        does,
        read=lambda snapshot, given: sheet_notes.write(snapshot, kind, given.text),
        complete=complete_one_name,
        free_text=True,
    )


def _ready(snapshot: TableSnapshot, given: Arguments) -> Command:
    if given.words:
        raise RefusedError("ready takes nothing after it")
    return parties.ready(snapshot)


def _build(table: Table, given: Arguments) -> Reply:
    refuse_if_waiting(table.snapshot)
    return Reply(wants=FrontEndRequest.BUILD)


KEYWORDS = (
    Keyword(
        "hero NAME [CLASS] [field=value…]",
        "add a hero",
        read=lambda snapshot, given: joining.join(snapshot, Side.HERO, list(given.words)),
        complete=_complete_hero,
    ),
    Keyword(
        "set WHO… field=value…",
        "hp-=3, max_hp=9, name=Al; WHO may be party",
        read=lambda snapshot, given: staged_edits.set_fields(snapshot, list(given.words)),
        complete=_staged_too(_complete_set),
    ),
    Keyword(
        "remove WHO",
        "take someone off the table",
        read=lambda snapshot, given: staged_edits.remove(snapshot, list(given.words)),
        complete=_staged_too(complete_one_name),
    ),
    _note("condition", "WHO TEXT [for N rounds]", "or until round, until fight, until room"),
    _note("ability", "WHO TEXT", "write an ability on a sheet"),
    _note("spell", "WHO NAME [field=value]", "make up a spell that WHO can then cast"),
    Keyword(
        "clear WHO [TEXT]",
        "rub out one of those, or all conditions",
        read=lambda snapshot, given: sheet_notes.clear(snapshot, given.text),
        complete=_complete_clear,
        free_text=True,
    ),
    Keyword(
        "show [WHO]",
        "every field of every sheet",
        answer=lambda table, given: Reply(tuple(_show(table.snapshot, given.text))),
        complete=_staged_too(complete_one_name),
    ),
    Keyword("ready", "seat the ready-made party", read=_ready),
    Keyword("build", "make heroes in the party builder", answer=_build),
    Keyword(
        "save FILE",
        "write the heroes to a TOML file",
        answer=lambda table, given: files.save_party(table, given.text, forced=given.forced),
    ),
    Keyword(
        "load [FILE]",
        "seat a saved party, or list them",
        read=lambda snapshot, given: saved_parties.load(snapshot, given.text),
        answer=lambda table, given: Reply(tuple(saved_parties.listing(table.ruleset_info))),
        complete=_complete_load,
        free_text=True,
        opens_a_file=True,
    ),
)
