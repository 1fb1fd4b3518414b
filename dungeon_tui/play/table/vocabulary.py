"""The words that can start a line, with the help for each."""

USAGE = {
    "hero": ("hero NAME [CLASS] [field=value…]", "add a hero"),
    "foe": ("foe NAME [KIND] [x3] [field=value…]", "add foes, known or made up"),
    "set": ("set WHO field=value…", "change a sheet: hp-=3; WHO may be party"),
    "remove": ("remove WHO", "take someone off the table"),
    "room": ("room", "leave this room and enter the next"),
    "foes": ("foes", "the foes strike, and a new round begins"),
    "round": ("round", "a new round, with no more rolls"),
    "rest": ("rest", "regain points, where the rules allow"),
    "pool": ("pool", "roll each pool that a mage is missing"),
    "extra": ("extra N", "buy more missiles"),
    "pass": ("pass", "decline an offer"),
    "undo": ("undo", "take back a whole action"),
    "redo": ("redo", "put it back"),
    "condition": ("condition WHO TEXT [for N rounds]", "or until round, until fight, until room"),
    "ability": ("ability WHO TEXT", "write an ability on a sheet"),
    "spell": ("spell WHO NAME [field=value]", "make up a spell that WHO can then cast"),
    "clear": ("clear WHO [TEXT]", "rub out one of those, or all conditions"),
    "house": ("house [SWITCH=VALUE]", "change a house rule, or list them"),
    "dice": ("dice [app|typed]", "who rolls: the app, or real dice"),
    "roll": ("roll [EXPR]", "roll notation, or else the waiting dice"),
    "odds": ("odds EXPR", "chart the exact odds of notation"),
    "why": ("why", "the dice and rules behind the last result"),
    "rule": ("rule WORD", "look up a rule"),
    "note": ("note TEXT", "write in the log"),
    "show": ("show [WHO]", "every field of every sheet"),
    "ready": ("ready", "seat the ready-made party"),
    "build": ("build", "make heroes in the party builder"),
    "save": ("save FILE", "write the heroes to a TOML file"),
    "load": ("load FILE", "seat the heroes in such a file"),
    "export": ("export FILE", "write the log as Markdown"),
    "name": ("name TEXT", "name this table, to open it again by"),
    "help": ("help", "this list"),
    "quit": ("quit", "leave; the table is already saved"),
}
# A prefix that fits one of these and one of the others means this one, so that adding a word breaks no script.
PREFERRED_WORDS = (
    *("hero", "foe", "set", "remove", "room", "foes", "round", "rest", "extra", "pass", "undo", "redo"),
    *("roll", "odds", "why", "rule", "house", "note", "show", "help", "quit"),
)
# These give way to any name that starts the same, for the same reason.
YIELDING_WORDS = ("pool",)
RESERVED = {*PREFERRED_WORDS, "party"}
