"""What `help` says: the ten lines that an evening needs, the rest by topic, or one word with an example."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from dungeon_tui.play.table.commands import line_for, moves_by_thing, possible_arguments, verbs
from dungeon_tui.play.table.keywords.keyword import Keyword
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import matches, quoted
from dungeon_tui.rules.core.table_rules import Side, TableMove, Who

Topics = Mapping[str, Sequence[Keyword]]

# The table's own names and words go in the braces.
EXAMPLES = {
    "hero": "hero Ann",
    "set": "set {hero} {vital}-=1",
    "remove": "remove {hero}",
    "condition": "condition {hero} dazed for 2 rounds",
    "ability": "ability {hero} sees in the dark",
    "spell": "spell {hero} sleep",
    "clear": "clear {hero} dazed",
    "show": "show {hero}",
    "save": "save friday-party",
    "load": "load friday-party",
    "hurt": "hurt {hero} d4",
    "heal": "heal party 2",
    "give": "give {hero} 3 apples",
    "drop": "drop {hero} apple",
    "party": "party give {hero} rope",
    "foe": "foe {kind} x2",
    "stage": "stage {kind} x2",
    "bestiary": "bestiary {kind}",
    "room": "room The Pantry",
    "go": "go back",
    "look": "look 1",
    "choose": "choose 1 {hero}",
    "token": "token +the iron key",
    "dungeon": "dungeon 1",
    "extra": "extra 2",
    "dice": "dice typed",
    "roll": "roll on names",
    "odds": "odds 2d6+1>=7",
    "note": "note The ferryman is owed a favour.",
    "secret": "secret roll d20",
    "handout": "handout sheets",
    "recap": "recap story",
    "export": "export evening",
    "rule": "rule flee",
    "house": "house traits=gm",
    "name": "name friday",
    "help": "help go",
}


def help_lines(snapshot: TableSnapshot, topics: Topics, asked: str = "") -> list[str]:
    """Text that names no word gets the whole list."""
    sample = _with_a_party(snapshot)
    if explained := list(_explain(sample, topics, asked.partition(" ")[0])):
        return explained
    unknown = [f"There is no line called {asked!r}. For the rules, try rule WORD.", ""] if asked else []
    return [*unknown, *_evening(snapshot, sample), *_by_topic(snapshot, topics), *_words_of_the_ruleset(sample)]


def _with_a_party(snapshot: TableSnapshot) -> TableSnapshot:
    """The ready party, which has every verb, and a foe for it to attack."""
    table_rules, book = snapshot.table_rules, snapshot.book
    state = snapshot.ruleset.ready_party(book, snapshot.state.house)
    kind = _a_kind(snapshot)
    return evolve(snapshot, state=table_rules.with_foes(state, [table_rules.new_foe(book, kind, kind, {})]), notes=())


def _a_kind(snapshot: TableSnapshot) -> str:
    return next(iter(snapshot.table_rules.kinds(snapshot.book, Side.FOE)))


def _example(sample: TableSnapshot, word: str) -> str:
    hero = quoted(sample.name(Who(Side.HERO)))
    return EXAMPLES.get(word, word).format(hero=hero, kind=_a_kind(sample), vital=sample.table_rules.vital)


def _evening(snapshot: TableSnapshot, sample: TableSnapshot) -> Iterator[str]:
    hero, kind = quoted(sample.name(Who(Side.HERO))), _a_kind(snapshot)
    if snapshot.dungeon:
        exploring = [
            ("go 1", "take an exit; look and map show what is there"),
            ("choose 1", "take up an offer: a hazard, a choice, the loot"),
            ("fight", "bring on the foes that wait; danger gives the odds"),
        ]
    else:
        exploring = [
            ("room", "enter the next room, which you may name"),
            (f"foe {kind} x2", "start a fight; stage prepares one out of sight"),
            ("danger", "the party's chance of winning it"),
        ]
    has_foes_turn = any(move.words == "foes" for move in snapshot.moves(Who(Side.PARTY)))
    lines = [
        ("ready", "seat a ready-made party; or build, or load FILE"),
        *exploring,
        (f"{hero} attack: {'h t h' if snapshot.ruleset.coins else '5'}", "a move; real dice or coins follow the colon"),
        ("foes", "the foes strike, and a new round begins") if has_foes_turn else ("round", "begin the next round"),
        (f"hurt {hero} 1", "or heal, by a number or dice"),
        (f"give {hero} a rope", "a belonging, in your own words"),
        ("undo", "take back the last action; why explains it"),
        ("watch", "how to give the players a screen of their own"),
    ]
    yield "An evening in ten lines"
    yield from (f"  {line:<23} {does}" for line, does in lines)
    yield ""
    yield f"A move is WHO VERB [THING] [TARGET] [+N] [: FACES]. {'' if snapshot.ruleset.coins else '=9 gives a total.'}"
    yield f"Verbs: {', '.join(verbs(sample.moves(Who(Side.HERO))))}."
    yield "Any word can be cut short. ! in front does a thing in spite of the rules."
    yield "help WORD explains one line. They all follow, by topic."


def _by_topic(snapshot: TableSnapshot, topics: Topics) -> Iterator[str]:
    for title, keywords in topics.items():
        yield from ("", title)
        yield from (f"  {word.usage:<35} {word.does}" for word in keywords if word.applies(snapshot))


def _words_of_the_ruleset(sample: TableSnapshot) -> Iterator[str]:
    table_rules, book, moves = sample.table_rules, sample.book, sample.moves(Who(Side.HERO))
    yield from ("", "This table's words")
    for verb in verbs(moves):
        if named := [thing for thing in moves_by_thing(moves, verb) if thing]:
            yield f"  {verb}: {', '.join(named)}"
    for side in Side:
        if fields := sample.fields(side):
            yield f"  {side} fields: {', '.join(fields)}"
    yield f"  made-up spell fields: {', '.join(table_rules.spell_fields)}"
    if book.relics:
        yield f"  relics, for set party relics+=ID and WHO use ID: {', '.join(book.relics)}"
    yield f"  classes: {', '.join(table_rules.kinds(book, Side.HERO))}"
    yield f"  kinds of foe: {', '.join(table_rules.kinds(book, Side.FOE))}"


def help_words(snapshot: TableSnapshot, topics: Topics) -> list[str]:
    keywords = (word.name for words in topics.values() for word in words)
    return [*keywords, *verbs(_with_a_party(snapshot).moves(Who(Side.HERO)))]


def _explain(sample: TableSnapshot, topics: Topics, typed: str) -> Iterator[str]:
    """Every keyword and verb that starts with what was typed."""
    found = matches(typed, help_words(sample, topics))
    for word in (word for words in topics.values() for word in words):
        if word.name in found:
            yield from (word.usage, f"  {word.does}", f"  For example: {_example(sample, word.name)}")
    moves = [(who, move) for who in sample.everyone.values() if who.side is Side.HERO for move in sample.moves(who)]
    for verb in found:
        if with_verb := [(who, move) for who, move in moves if move.words.partition(" ")[0] == verb]:
            yield from _explain_verb(sample, verb, with_verb)


def _explain_verb(sample: TableSnapshot, verb: str, moves: list[tuple[Who, TableMove]]) -> Iterator[str]:
    things = [thing for thing in moves_by_thing([move for _, move in moves], verb) if thing]
    who, move = next(((who, move) for who, move in moves if move.known), moves[0])
    choices = [one.choice for one in possible_arguments(sample, who, move) if one.choice]
    target = " [TARGET]" if any(one.at for _, one in moves) else ""
    yield f"WHO {verb}{' THING' if things or choices else ''}{target} [+N] [: FACES]"
    yield f"  THING is one of: {', '.join(things or choices)}" if things or choices else "  a hero's move"
    for arguments in possible_arguments(sample, who, move)[:1]:
        yield f"  For example: {line_for(sample, who, move, arguments)}"
