"""What the table says around its command line: the status above it, and the keys below."""

from attrs import evolve

from dungeon_tui.play.common.typed_faces import is_whole_face
from dungeon_tui.play.table.completion import completions
from dungeon_tui.play.table.menus.card_menu import takes_a_total
from dungeon_tui.play.table.offers import offer_answers
from dungeon_tui.play.table.parser import LONGEST_LINE, Query, parse_line
from dungeon_tui.play.table.preview import Preview
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.steps import Choice, Roll
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.ui.keys import KeyHint
from dungeon_tui.ui.table.menus import TO_TITLE, LeaveMenu, TableMenu

_MOST_SUGGESTED = 12
_HELP = "f1", "help"
_QUIT = "^c", "quit"
_CANCEL = "^z", "cancel"
_TITLE = "esc", "title"


def completions_for(table: Table, typed: str) -> list[str]:
    return completions(table.snapshot, typed) if len(typed) <= LONGEST_LINE else []


def has_one_way_to_accept(table: Table) -> bool:
    return isinstance(table.asking, Choice) and len(offer_answers(table.snapshot)) == 2  # The other answer is `pass`.


def can_overrule(table: Table, typed: str, reply: Reply) -> bool:
    """Whether `!` would get this line past whatever stops it. It does not excuse a typo."""
    if typed.lstrip().startswith("!"):
        return False
    try:
        line = parse_line(table.snapshot, typed)
        if isinstance(line, Query):
            return reply.can_be_forced
        table.rehearse(evolve(line, forced=True))
    except RefusedError:
        return False
    return bool(line.command and line.command.objection)


def placeholder(table: Table, menu: TableMenu | None) -> str:
    if table.asking or isinstance(menu, LeaveMenu) or (menu and menu.in_submenu):
        return ""
    return "Esc to type" if menu else "Type a line, or Tab or Down for the menu"


def status_tags(table: Table, menu: TableMenu | None, typed: str, preview: Preview, reply: Reply) -> list[Tag]:
    """A waiting question stays in view, whatever else there is to say."""
    pending = table.asking
    # The lines that would answer an offer are needless once a menu lists them or one is being typed.
    question = Tag(pending.prompt if isinstance(pending, Choice) and (menu or typed) else table.question, Tone.FIRE)
    if not reply.ok:
        return [Tag(f"No: {reply.text[0]}", Tone.BAD), question]
    if len(reply.text) == 1 and not reply.logged:
        return [Tag(reply.text[0], Tone.GOOD), question]
    return [question, *_about_the_line(table, menu, typed, preview)]


def _about_the_line(table: Table, menu: TableMenu | None, typed: str, preview: Preview) -> list[Tag]:
    if menu and menu.item.prompt and typed.strip() == menu.item.line.strip():
        return [Tag(menu.item.prompt, Tone.FAINT)]
    if menu and not typed and menu.item.barred and not menu.item.line:
        advice = " (! does it anyway)" if menu.item.can_be_overruled else ""
        return [Tag(menu.item.barred + advice, Tone.BAD)]
    if isinstance(table.asking, Roll) and typed.strip() in ("", "=", ":"):
        return []
    if typed and not preview.reading and (lines := completions_for(table, typed)):
        words = [line[len(typed.rpartition(" ")[0]) :].strip() for line in lines[:_MOST_SUGGESTED]]
        if len(lines) > _MOST_SUGGESTED:
            words.append("…")
        return [Tag("  ".join(words), Tone.FAINT)]
    remarks = Tag(preview.warning, Tone.FIRE), Tag(preview.refusal, Tone.BAD), Tag(preview.about, Tone.FAINT)
    return [Tag(preview.reading), *preview.chances(), *remarks]


def key_hints(table: Table, menu: TableMenu | None, typed: str, reply: Reply) -> list[KeyHint]:
    """The key bar drops hints from just before the last two, so the least needed go there."""
    dice = "f2", f"dice: {'typed' if table.typed_dice else 'app'}"
    if isinstance(menu, LeaveMenu):
        return [("↑↓", "choose"), ("enter", "do it"), ("esc", "stay")]
    if typed and not reply.ok:
        overrule = [("!", "overrule")] if can_overrule(table, typed, reply) else []
        return [("←→", "mend the line"), *overrule, ("esc", "clear it"), _HELP, _QUIT]
    if typed:
        return [("enter", "do it"), ("tab", "complete"), ("esc", "clear it"), dice, _HELP, _QUIT]
    if isinstance(pending := table.asking, Roll):
        if menu:
            return [*_face_hints(table, pending), ("↑↓", "choose"), ("enter", "do it"), _CANCEL, dice, ("esc", "type")]
        return [*_face_hints(table, pending), _CANCEL, dice, _HELP, _TITLE]
    if menu:
        return _menu_hints(table, menu, dice)
    if pending:
        accept = [("y enter", "accept")] if has_one_way_to_accept(table) else []
        return [("enter", "decline"), *accept, ("tab", "pick"), _CANCEL, dice, _HELP, _TITLE]
    log = [("pgup", "log")] if table.beats else []
    place = [("f3", "map"), ("f4", "look")] if table.snapshot.dungeon else []
    return [("tab", "pick"), *place, _HELP, ("^z", "undo"), dice, *log, ("↑", "history"), _TITLE, _QUIT]


def _face_hints(table: Table, roll: Roll) -> list[KeyHint]:
    if table.asks_for_coins:
        return [("←", "heads"), ("→", "tails"), ("h/t", "+ enter")]
    faces = f"1-{roll.dice.sides}"
    if is_whole_face("1", roll, coins=False):
        hints = [(faces, "face")]
    elif is_whole_face("0", roll, coins=False):
        hints = [("2-9 0", "face"), ("1", "then enter")]
    elif is_whole_face("2", roll, coins=False):
        hints = [("2-9", "face"), ("1…", "then enter")]
    else:
        hints = [(faces, "then enter")]
    return [*hints, ("=", "total")] if takes_a_total(table) else hints


def _menu_hints(table: Table, menu: TableMenu, dice: KeyHint) -> list[KeyHint]:
    item = menu.item
    hints = [("↑↓", "move")]
    if table.snapshot.names_in_use and not table.asking:
        hints.insert(0, ("←→", "card"))
    if not item.barred:
        hints.append(("enter", "open" if not item.line and item.more else "do it"))
    if item.can_be_overruled and item.barred:
        hints.append(("!", "anyway"))
    elif item.can_be_overruled and item.line:
        hints.append(("!", "others"))
    hints.append(("esc", "back" if menu.in_submenu else "type"))
    if TO_TITLE in menu.items:
        hints.append((TO_TITLE.key, "title"))
    return [*hints, dice, ("?", "help")]
