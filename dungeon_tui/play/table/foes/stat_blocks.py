"""`bestiary`: the foes of the table's book, which a pack or an adventure may have added to."""

from collections.abc import Iterator

from dungeon_tui.play.common import bestiary
from dungeon_tui.play.common.search_query import SearchQuery
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.rules.core.errors import unknown_name
from dungeon_tui.rules.core.wording import joined


def look_up(snapshot: TableSnapshot, text: str) -> list[str]:
    """Foes that the words name come first, and then those that they fit by kin or trait."""
    wanted, book = SearchQuery(text), snapshot.book
    if not wanted.words:
        return list(_by_kin(snapshot))
    names = {kind: f"{foe.name} {kind}" for kind, foe in book.foes.items()}
    named = [kind for kind in names if wanted.could_name(names[kind])]
    named.sort(key=lambda kind: not (wanted.is_exactly(kind) or wanted.is_exactly(book.foes[kind].name)))
    fitting = [kind for kind in names if wanted.could_name(f"{names[kind]} {_kin_and_traits(snapshot, kind)}")]
    if not named and not fitting:
        raise unknown_name("foe, kin or trait", text, [*names, *filter(None, _kinds_by_kin(snapshot))], lead="no")
    return [line for kind in dict.fromkeys([*named, *fitting]) for line in _stat_block(snapshot, kind)]


def search_words(snapshot: TableSnapshot) -> list[str]:
    return [*snapshot.book.foes, *filter(None, _kinds_by_kin(snapshot))]


def _kin_and_traits(snapshot: TableSnapshot, kind: str) -> str:
    info, book = snapshot.ruleset_info, snapshot.book
    return " ".join([*info.table_traits().kin(book, kind), bestiary.description(info, book, kind)])


def _kinds_by_kin(snapshot: TableSnapshot) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for kind in snapshot.book.foes:
        for kin in snapshot.ruleset_info.table_traits().kin(snapshot.book, kind) or [""]:
            kinds.setdefault(kin, []).append(kind)
    return kinds


def _by_kin(snapshot: TableSnapshot) -> Iterator[str]:
    for kin, kinds in sorted(_kinds_by_kin(snapshot).items(), key=lambda item: (not item[0], item[0])):
        yield f"{kin or 'others'}: {', '.join(kinds)}"
    yield "bestiary WORD gives the stat blocks for a name, a kin or a trait."


def _stat_block(snapshot: TableSnapshot, kind: str) -> Iterator[str]:
    table_traits, book = snapshot.ruleset_info.table_traits(), snapshot.book
    entry = bestiary.entry(snapshot.ruleset_info, book, kind)
    yield f"{entry.title} ({joined('; ', kind, ', '.join(table_traits.kin(book, kind)))})"
    yield from (f"  {text}" for _, text in entry.parts)
    if left := ", ".join(table_traits.left_to_game_master(book, snapshot.state, kind)):
        yield f"  Yours to run: {left}."
