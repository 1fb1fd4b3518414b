"""The menu that Escape opens during a crawl, so that the arrows and Enter reach every command."""

from collections.abc import Mapping

from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.ui.base_screens import Callback
from dungeon_tui.ui.crawl.navigator import CrawlNavigator
from dungeon_tui.ui.dialogs.menus import ActionMenu, MenuAction


def escape_menu(session: Session, navigator: CrawlNavigator, commands: Mapping[str, Callback]) -> ActionMenu:
    """`commands` has what the screen does for each command, by its name."""
    keys, sub_flow = navigator.keys, navigator.sub_flow

    def if_free(letter: str) -> str:
        return "" if letter in keys.reserved else letter

    def command(name: str, label: str, barred: str = "") -> MenuAction:
        return MenuAction(keys[name], label, commands[name], barred)

    actions = [MenuAction("", "Back to the game")]
    if not session.set_out and not session.is_lesson:
        actions.append(MenuAction(if_free("k"), "Keep this party", commands["keep"], start.why_not_keep_party(session)))
    if not (session.is_lesson or session.for_table):
        actions += [
            command("undo", "Undo", "" if session.can_undo else "nothing to undo"),
            command("hint", "Hints off" if navigator.hints_on else "Hints", "" if session.can_hint else "not now"),
            command("carried", "What the party carries"),
        ]
    if not session.for_table:
        actions.append(command("map", "The whole map"))
    actions += [
        command("why", "Why did that happen?"),
        command("log", "The whole log"),
        command("rulebook", "Rulebook"),
    ]
    if not session.is_lesson:
        dice_label = "Let the app roll" if session.typed_dice else "Roll real dice"
        actions.append(MenuAction(keys.changed.get("dice") or if_free("d"), dice_label, commands["dice"]))
    back_label = f"Back to {sub_flow.origin}" if sub_flow else "Save and go to the title"
    actions += [
        MenuAction(if_free("s"), "Settings", navigator.open_settings),
        command("help", "Help"),
        MenuAction(if_free("t"), back_label, navigator.go_back),
        command("quit", sub_flow.quit_label if sub_flow else "Save and quit"),
    ]
    return ActionMenu("Menu", actions)
