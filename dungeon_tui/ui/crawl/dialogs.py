"""The dialogs that show or ask something about a crawl: its help, log, why, result, and a name for its party."""

from textual.content import Content

from dungeon_tui.play.common import rulebook
from dungeon_tui.play.common.log_lines import fold
from dungeon_tui.play.crawl import daily, start
from dungeon_tui.play.crawl.favourites import suggested_name
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.dungeon import ENTRANCE
from dungeon_tui.rules.core.names import printable
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.user import favourites
from dungeon_tui.ui.base_screens import Callback, FullScreen
from dungeon_tui.ui.dialogs.menus import ConfirmDialog
from dungeon_tui.ui.dialogs.text import TextDialog, help_dialog, help_lines
from dungeon_tui.ui.dialogs.text_prompt import TextPrompt
from dungeon_tui.ui.keys import KeyMap
from dungeon_tui.ui.theme import FAINT, FOCUS, styled
from dungeon_tui.ui.widgets.dungeon_map import EMPTY, FLED, RELIC_MARK, SYMBOLS, legend_lines
from dungeon_tui.ui.widgets.lines import BLANK, hanging, wrap
from dungeon_tui.ui.widgets.log import entry_lines, log_rows
from dungeon_tui.ui.widgets.rule_text import rule_lines


def crawl_help_dialog(about: str, session: Session, keys: KeyMap, quit_help: str) -> TextDialog:
    key_help = _key_help(session, keys) | {keys["quit"]: quit_help}
    if session.for_table:
        return help_dialog(about, key_help)

    def make_lines(width: int) -> list[Content]:
        return [*_foe_lines(session, width), *help_lines(about, key_help, width), *_map_and_rules(session, width)]

    return TextDialog("Help", make_lines)


def _foe_lines(session: Session, width: int) -> list[Content]:
    """What each kind of foe does, since a small window has no room for that on the cards."""
    cards = [card for row in reversed(session.board.foes) for card in row.cards if card.text and not card.down]
    names_by_text = {card.text: card.name for card in cards}
    lines = []
    for text, name in names_by_text.items():
        lines += wrap(styled(f"{name}  ", FOCUS) + styled(text), width)
    return [*lines, BLANK] if lines else []


def _map_and_rules(session: Session, width: int) -> list[Content]:
    symbols = [*SYMBOLS.items(), ("relic", RELIC_MARK), ("fled", FLED)]
    if session.crawl.dungeon.plot:
        symbols.append(("empty", EMPTY))
    legend = legend_lines([styled(*symbol) + styled(f" {meaning}") for meaning, symbol in symbols], width)
    lines = [BLANK, styled("The map", FOCUS), *legend, BLANK, styled(session.ruleset_info.title, FOCUS)]
    for point in content.rulebook(session.ruleset_info.id).primer:
        lines += hanging(styled("•", FOCUS), point, 2, width)
    return lines


def _key_help(session: Session, keys: KeyMap) -> dict[str, str]:
    """Only the keys that work in this kind of game are listed."""
    key_help = {
        "enter": "take the highlighted option",
        "↑ ↓": "move the highlight; a digit or letter takes its line at once",
        "← →": "change what stands in ‹ ›: who does it, to whom, or a value",
        "tab": "the next hero",
    }
    if not (session.is_lesson or session.for_table):
        key_help[keys["undo"]] = "undo, dice and all"
        key_help[keys["hint"]] = "in a fight, each option's chance of winning it"
        if keys["carried"]:
            key_help[keys["carried"]] = "what the party carries; in the relic bar, [ ] has just acted and ( ) is spent"
    if session.file and not session.for_table:
        key_help["enter"] += "; Enter alone will finish a crawl"
        key_help[keys["undo"]] += "; the crawl then counts as practice"
        key_help[keys["hint"]] += "; also practice"
    if keys["map"] and not session.for_table:
        key_help[keys["map"]] = "the whole map, with its legend"
    key_help[f"{keys['why']} {keys['log']} {keys['rulebook']}"] = "why that happened, the whole log, the rulebook"
    if not session.is_lesson:
        key_help[keys["dice"]] = "switch between the app's dice and your own, typed in"
    key_help["esc"] = "a menu of all this, and the settings"
    return key_help


def log_dialog(session: Session) -> TextDialog:
    def make_lines(width: int) -> list[Content]:
        lines = _opening_lines(session, width)
        lines += [row for line in fold(session.journal) for row in log_rows(line, width)]
        return lines or [styled("Nothing yet.", FAINT)]

    return TextDialog("The whole log", make_lines, from_end=bool(session.journal))


def _opening_lines(session: Session, width: int) -> list[Content]:
    """What an adventure says before its first door, which may be too long to show beside the picture."""
    dungeon = session.crawl.dungeon
    if not dungeon.plot:
        return []
    paragraphs = styled(dungeon.byline, FOCUS), styled(dungeon.plot.intro), styled(dungeon.rooms[ENTRANCE].text)
    return [line for paragraph in paragraphs for line in wrap(paragraph, width)]


def why_dialog(session: Session) -> TextDialog:
    def make_lines(width: int) -> list[Content]:
        lines = [line for entry in session.latest for line in entry_lines(entry, width)]
        if not lines:
            return [styled("Nothing yet.", FAINT)]
        return [*lines, BLANK, *rule_lines(rulebook.cited(session.ruleset_info, session.latest), width)]

    return TextDialog("Why", make_lines)


def copied_result_dialog(result: str, *, in_browser: bool) -> TextDialog:
    if in_browser:
        note = "Sent to the clipboard. If your browser refuses, the page offers the text to copy by hand."
    else:
        note = "Sent to the clipboard. Some terminals ignore that, so it is printed again if you quit from here."

    def make_lines(width: int) -> list[Content]:
        lines = [line for part in result.splitlines() for line in wrap(styled(part), width)]
        return [*lines, BLANK, *wrap(styled(note, FAINT), width)]

    return TextDialog("Your result", make_lines).add_class("-brief")


def practice_question(yes: str, on_yes: Callback) -> ConfirmDialog:
    return ConfirmDialog("Make it practice?", daily.SPENDING_THE_TRY, no="No, keep my try", yes=yes, on_yes=on_yes)


def keep_party_prompt(screen: FullScreen, session: Session) -> TextPrompt:
    def objection(name: str) -> str:
        return favourites.objection(session.ruleset_info, printable(name))

    async def keep(name: str) -> None:
        with screen.host.showing_refusals():
            start.keep_party(session, name)
            screen.show_notice(f"{printable(name)} will be on the title screen.")

    return TextPrompt("Keep this party as", suggested_name(session), objection, keep, select_text=True)
