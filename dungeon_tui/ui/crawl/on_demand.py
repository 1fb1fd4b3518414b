"""The dialogs of a crawl's screens. The first door is painted without them, and `load_dialogs` follows that paint."""

from collections.abc import Awaitable, Callable, Mapping
from importlib import import_module

from dungeon_tui.play.crawl.session import Session
from dungeon_tui.ui.base_screens import Callback, Dialog, FullScreen
from dungeon_tui.ui.crawl.navigator import CrawlNavigator
from dungeon_tui.ui.keys import KeyMap


def load_dialogs() -> None:
    for name in ("carried", "dialogs", "escape_menu"):
        import_module(f"dungeon_tui.ui.crawl.{name}")


def carried_dialog(session: Session) -> Dialog:
    from dungeon_tui.ui.crawl.carried import carried_dialog

    return carried_dialog(session)


def why_dialog(session: Session) -> Dialog:
    from dungeon_tui.ui.crawl.dialogs import why_dialog

    return why_dialog(session)


def log_dialog(session: Session) -> Dialog:
    from dungeon_tui.ui.crawl.dialogs import log_dialog

    return log_dialog(session)


def crawl_help_dialog(about: str, session: Session, keys: KeyMap, quit_help: str) -> Dialog:
    from dungeon_tui.ui.crawl.dialogs import crawl_help_dialog

    return crawl_help_dialog(about, session, keys, quit_help)


def keep_party_prompt(screen: FullScreen, session: Session) -> Dialog:
    from dungeon_tui.ui.crawl.dialogs import keep_party_prompt

    return keep_party_prompt(screen, session)


def practice_question(yes: str, on_yes: Callback) -> Dialog:
    from dungeon_tui.ui.crawl.dialogs import practice_question

    return practice_question(yes, on_yes)


def escape_menu(session: Session, navigator: CrawlNavigator, commands: Mapping[str, Callback]) -> Dialog:
    from dungeon_tui.ui.crawl.escape_menu import escape_menu

    return escape_menu(session, navigator, commands)


def text_prompt(
    label: str,
    text: str,
    objection: Callable[[str], str],
    accept: Callable[[str], Awaitable[None]],
    *,
    select_text: bool,
) -> Dialog:
    from dungeon_tui.ui.dialogs.text_prompt import TextPrompt

    return TextPrompt(label, text, objection, accept, select_text=select_text)
