"""The card menus' entries for staging foes, looking them up and weighing a fight."""

from collections.abc import Iterator

from dungeon_tui.play.table import traits
from dungeon_tui.play.table.menu_items import CardMenuItem, numbered
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.words import quoted
from dungeon_tui.rules.core.names import name_key
from dungeon_tui.rules.core.table_rules import Side


def fight_items(snapshot: TableSnapshot) -> Iterator[CardMenuItem]:
    """For the first menu, while they have a use."""
    if snapshot.scene.staged:
        yield CardMenuItem(">", "Bring on the staged foes", "fight")
    if snapshot.state.standing and (snapshot.scene.staged or snapshot.state.living_foes):
        yield CardMenuItem("%", "How dangerous is it?", "danger")


def preparing_items(snapshot: TableSnapshot) -> Iterator[CardMenuItem]:
    """For the menu that adds a foe."""
    kinds = list(snapshot.table_rules.kinds(snapshot.book, Side.FOE))
    made_up = CardMenuItem("m", "Make one up…", "stage ", prompt="Type its name, then Enter.")
    known = numbered(CardMenuItem("", kind, _stage_line(snapshot, kind)) for kind in kinds)
    yield CardMenuItem("s", "Stage one, unseen…", more=(made_up, *known))
    search = CardMenuItem("s", "Search…", "bestiary ", prompt="Type a name, a kin or a trait, then Enter.")
    blocks = numbered(CardMenuItem("", kind, f"bestiary {kind}") for kind in kinds)
    yield CardMenuItem("b", "Bestiary…", more=(search, *blocks))
    if traits.present_value(snapshot) == "table":
        yield CardMenuItem("t", "Run traits yourself", "house traits=gm")
    else:
        yield CardMenuItem("t", "Let the table run traits", "house traits=table")


def _stage_line(snapshot: TableSnapshot, kind: str) -> str:
    taken = name_key(kind) in map(name_key, snapshot.names_in_use)
    return f"stage {kind.title()} x1" if taken else f"stage {kind.title()}"


def staged_items(snapshot: TableSnapshot, name: str) -> Iterator[CardMenuItem]:
    """For a staged foe's card. No move works on one until it is brought on."""
    who, vital = quoted(name), snapshot.table_rules.vital
    yield CardMenuItem("f", "Bring on just this one", f"fight {who}")
    yield CardMenuItem("s", "Show the sheet", f"show {who}")
    yield CardMenuItem("-", f"Lose 1 {vital}", f"set {who} {vital}-=1")
    yield CardMenuItem("+", f"Gain 1 {vital}", f"set {who} {vital}+=1")
    yield CardMenuItem("e", "Edit the sheet…", f"set {who} ", prompt="Type field=value, then Enter.")
    yield CardMenuItem("/", "Rename…", f"set {who} name= ", prompt="Type the new name, then Enter.")
    yield CardMenuItem("x", "Remove", f"remove {who}")
