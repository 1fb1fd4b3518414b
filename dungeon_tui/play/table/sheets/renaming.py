"""Giving a hero or a foe another name, along with everything that is filed under the old one."""

from attrs import evolve

from dungeon_tui.play.table.commands import Command, ReplaceState
from dungeon_tui.play.table.sheets import belongings, joining
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.rules.core.table_relics import with_bearer_renamed
from dungeon_tui.rules.core.table_rules import Who
from dungeon_tui.rules.core.views import LogEntry


def renamed(snapshot: TableSnapshot, who: Who, new: str, edit: Command) -> Command:
    """An edit that has led to `snapshot`, followed by the change of name."""
    table_rules, old = snapshot.table_rules, snapshot.name(who)
    # Their own name is no obstacle, so that its case can be mended.
    joining.check_names(evolve(snapshot, state=table_rules.renamed(snapshot.state, who, "")), [new])
    state = with_bearer_renamed(table_rules.renamed(snapshot.state, who, new), who.side, old, new)
    owned = (evolve(thing, owner=new) if thing.owner == old else thing for thing in snapshot.scene.belongings)
    return evolve(
        edit,
        steps=(ReplaceState(state), belongings.keeping(owned)),
        notes=tuple(evolve(note, who=new) if note.who == old else note for note in snapshot.notes),
        entries=(*edit.entries, LogEntry("renamed", f"{old} is now called {new}.")),
    )
