"""What the card menu offers to write down, and to show the players."""

from dungeon_tui.play.table.menus.menu_items import CardMenuItem

_FILE = "Type a name for the file, then Enter."

RECORDS = CardMenuItem(
    "#",
    "Notes, files, players' screen…",
    more=(
        CardMenuItem("s", "A secret note…", "secret ", prompt="Type what no player may see, then Enter."),
        CardMenuItem("n", "A note for all to see…", "note ", prompt="Type the note, then Enter."),
        CardMenuItem("d", "A secret roll…", "secret roll ", prompt="Type the dice, then Enter."),
        CardMenuItem("w", "Give the players a screen", "watch"),
        CardMenuItem("h", "Hand out sheets and rules…", "handout ", prompt=_FILE),
        CardMenuItem("r", "Recap the story for them…", "recap ", prompt=_FILE),
        CardMenuItem("p", "Save the party to a file…", "save ", prompt=_FILE),
        CardMenuItem("e", "Export the log, secrets and all…", "export ", prompt=_FILE),
    ),
)
