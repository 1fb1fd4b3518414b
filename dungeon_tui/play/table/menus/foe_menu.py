"""The card menus' entries for staging foes, looking them up and weighing a fight."""

from collections.abc import Iterator

from dungeon_tui.play.table import traits
from dungeon_tui.play.table.menus.menu_items import CardMenuItem, numbered
from dungeon_tui.play.table.sheets.joining import MOST_ON_A_SIDE
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import quoted
from dungeon_tui.rules.core.names import name_key
from dungeon_tui.rules.core.table_rules import Side


def barred_if_too_many(item: CardMenuItem, count: int) -> CardMenuItem:
    """`count` is how many it would put on a side. It then loses its line, since `!` does not lift the limit."""
    return item if count <= MOST_ON_A_SIDE else CardMenuItem(item.key, item.label, barred=f"{MOST_ON_A_SIDE} at most")


def fight_items(snapshot: TableSnapshot) -> Iterator[CardMenuItem]:
    """For the first menu, while they have a use."""
    if snapshot.scene.staged:
        bring_on = CardMenuItem(">", "Bring on the staged foes", "fight")
        yield barred_if_too_many(bring_on, len(snapshot.with_staged.state.foes))
    if snapshot.state.standing and (snapshot.scene.staged or snapshot.state.living_foes):
        yield CardMenuItem("%", "How dangerous is it?", "danger")


def preparing_items(snapshot: TableSnapshot) -> Iterator[CardMenuItem]:
    """For the menu that adds a foe."""
    kinds = list(snapshot.table_rules.kinds(snapshot.book, Side.FOE))
    made_up = CardMenuItem("m", "Make one up…", "stage ", prompt="Type its name, then Enter.")
    known = numbered(CardMenuItem("", kind, _stage_line(snapshot, kind)) for kind in kinds)
    stage = CardMenuItem("s", "Stage one, unseen…", more=(made_up, *known))
    yield barred_if_too_many(stage, len(snapshot.scene.staged) + 1)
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
    yield barred_if_too_many(CardMenuItem("f", "Bring on just this one", f"fight {who}"), len(snapshot.state.foes) + 1)
    yield CardMenuItem("s", "Show the sheet", f"show {who}")
    yield CardMenuItem("-", f"Lose 1 {vital}", f"set {who} {vital}-=1")
    yield CardMenuItem("+", f"Gain 1 {vital}", f"set {who} {vital}+=1")
    yield CardMenuItem("e", "Edit the sheet…", f"set {who} ", prompt="Type field=value, then Enter.")
    yield CardMenuItem("/", "Rename…", f"set {who} name= ", prompt="Type the new name, then Enter.")
    yield CardMenuItem("x", "Remove", f"remove {who}")
