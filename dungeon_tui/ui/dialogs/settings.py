"""Settings, and the keys. Each change shows at once on the screen beneath."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import frozen
from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from dungeon_tui.rules.core.views import Tag, Tone
from dungeon_tui.ui.base_screens import Dialog
from dungeon_tui.ui.dialogs.menus import ListDialog
from dungeon_tui.ui.keys import COMMANDS
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.menu import MenuItem


@frozen
class SettingLine:
    field: str
    label: str
    values: dict[Any, str]
    detail: str


_ON_OFF = {True: "on", False: "off"}
SETTING_LINES = (
    SettingLine("theme", "Theme", {"dark": "dark", "light": "light"}, "Torchlight, or ink on parchment."),
    SettingLine("motion", "Motion", _ON_OFF, "Dice tumble and hits shake. Neither ever makes a key wait."),
    SettingLine(
        "glyphs",
        "Glyphs",
        {"auto": "automatic", "unicode": "Unicode", "ascii": "ASCII"},
        "ASCII suits any font. Automatic picks it on the Linux console, or without UTF-8.",
    ),
    SettingLine("dice", "Dice", {"app": "the app's", "typed": "yours, typed in"}, "Who rolls in a new crawl or table."),
    SettingLine("tips", "Tips", _ON_OFF, "A line on each new thing, once."),
)


class SettingsDialog(ListDialog):
    HEADING = "Settings"
    DETAIL_ROWS = 3

    def lines(self) -> Sequence[tuple[MenuItem, Tag]]:
        settings = self.game.preferences.settings
        seen = Tag(f"{len(self.game.preferences.tips.seen) if self.game.preferences.tips else 0} given", Tone.FAINT)
        return [
            *(
                (
                    MenuItem("", one.label, one.values[getattr(settings, one.field)], turns=True),
                    Tag(one.detail, Tone.FAINT),
                )
                for one in SETTING_LINES
            ),
            (MenuItem("", "Give the tips again", facts=(seen,)), Tag("As in a first crawl.", Tone.FAINT)),
            (MenuItem("", "Keys…"), Tag("Give a command another key.", Tone.FAINT)),
        ]

    async def take(self, at: int) -> None:
        if at < len(SETTING_LINES):
            self.action_turn(1)
        elif at == len(SETTING_LINES):
            self.game.preferences.forget_tips()
            self.action_move(0)
        else:
            await self.app.push_screen(KeysDialog())

    def action_turn(self, step: int) -> None:
        if self.cursor < len(SETTING_LINES):
            switch = SETTING_LINES[self.cursor]
            values = list(switch.values)
            at = values.index(getattr(self.game.preferences.settings, switch.field))
            self.game.prefer(**{switch.field: values[(at + step) % len(values)]})
            self.action_move(0)


class KeysDialog(ListDialog):
    HEADING = "Keys"
    DETAIL_ROWS = 3

    def lines(self) -> Sequence[tuple[MenuItem, Tag]]:
        keys, lines = self.game.keys, []
        for name, one in COMMANDS.items():
            shown = ", ".join(dict.fromkeys([*[one.key] * one.keeps_it, keys[name]]))
            detail = "Enter, and then a second key for it." if one.keeps_it else "Enter, and then its new key."
            lines.append((MenuItem("", one.does, facts=(Tag(shown, Tone.FIRE),)), Tag(detail, Tone.FAINT)))
        return [
            *lines,
            (MenuItem("", "Reset them all"), Tag("The table is typed at, so its keys are fixed.", Tone.FAINT)),
        ]

    async def take(self, at: int) -> None:
        if at < len(COMMANDS):
            await self.app.push_screen(KeyPrompt(list(COMMANDS)[at]))
        else:
            self.game.prefer(keys={})
            self.action_move(0)

    def on_screen_resume(self) -> None:
        self.action_move(0)


class KeyPrompt(Dialog):
    def __init__(self, command: str) -> None:
        super().__init__()
        self._command = command

    def compose(self) -> ComposeResult:
        box = Static(styled("Press its key. Escape cancels.", FAINT), classes="box")
        box.border_title = styled(COMMANDS[self._command].does)
        yield box

    def on_key(self, event: events.Key) -> None:
        event.stop()
        pressed = event.character if event.is_printable and event.character and event.key != "space" else event.key
        self.game.in_turn(self, partial(self._give, pressed))

    async def _give(self, pressed: str) -> None:
        keys = self.game.keys
        if objection := keys.objection(self._command, pressed):
            self.query_one(Static).update(styled(f"No: {objection}.", "$error"))
            return
        changed = {**keys.changed, self._command: pressed}
        self.game.prefer(keys={name: new for name, new in changed.items() if new != COMMANDS[name].key})
        await self.action_close()
