"""Which word a prefix means. Scripts depend on this, so a new word gives way to every older one and to every name."""

# A prefix that fits one of these and any other word means this one.
PREFERRED_WORDS = (
    *("hero", "foe", "set", "remove", "room", "foes", "round", "rest", "extra", "pass", "undo", "redo"),
    *("roll", "odds", "why", "rule", "house", "note", "show", "help", "quit"),
)
# These give way to any name that starts the same.
YIELDING_WORDS = ("pool",)
# Any other word is tried only if a line cannot be read with these alone.
OLDER_WORDS = (
    *PREFERRED_WORDS,
    *YIELDING_WORDS,
    *("condition", "ability", "spell", "clear", "dice", "ready", "build", "save", "load", "export", "name"),
)
# These could take a verb for the start of their own text, as `name check it` does.
WORDS_OF_ANY_TEXT = (
    *("hero", "foe", "note", "name", "save", "load", "export", "rule", "roll", "odds", "house", "help"),
)
# A prefix that fits one of these and any other verb means this one.
OLDER_VERBS = ("attack", "cast", "use", "save", "throw", "talk", "sneak", "flee", "swap", "wait", "sacrifice")
RESERVED = {*PREFERRED_WORDS, "party"}
