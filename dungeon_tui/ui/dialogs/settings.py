"""The dialogs for settings and keys. Each change shows at once on the screen beneath."""

from collections.abc import Mapping, Sequence
from functools import partial

from attrs import frozen
from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.ui.base_screens import Dialog
from dungeon_tui.ui.dialogs.menus import ListDialog
from dungeon_tui.ui.keys import COMMANDS
from dungeon_tui.ui.theme import FAINT, styled
from dungeon_tui.ui.widgets.menu import MenuItem


@frozen
class SettingLine:
    field: str  # of `Settings`
    label: str
    value_labels: Mapping[object, str]
    detail: str


_ON_OFF: Mapping[object, str] = {True: "on", False: "off"}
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
    DETAIL_ROWS = 3
    KEY_HINTS = "↑↓ choose  enter change  esc close"

    heading = "Settings"

    def lines(self) -> Sequence[tuple[MenuItem, Tag]]:
        preferences = self.host.preferences
        lines = []
        for line in SETTING_LINES:
            value_label = line.value_labels[getattr(preferences.settings, line.field)]
            lines.append((MenuItem("", line.label, value_label, cycles=True), Tag(line.detail, Tone.FAINT)))
        tips_given = Tag(f"{len(preferences.seen_tips) if preferences.settings.tips else 0} given", Tone.FAINT)
        return [
            *lines,
            (MenuItem("", "Give the tips again", facts=(tips_given,)), Tag("As in a first crawl.", Tone.FAINT)),
            (MenuItem("", "Keys…"), Tag("Give a command another key.", Tone.FAINT)),
        ]

    async def take(self, index: int) -> None:
        if index < len(SETTING_LINES):
            self.action_cycle(1)
        elif index == len(SETTING_LINES):
            self.host.preferences.forget_tips()
            self.redraw()
        else:
            await self.app.push_screen(KeysDialog())

    def action_cycle(self, step: int) -> None:
        if self.cursor < len(SETTING_LINES):
            line = SETTING_LINES[self.cursor]
            values = list(line.value_labels)
            index = values.index(getattr(self.host.preferences.settings, line.field))
            self.host.change_settings(**{line.field: values[(index + step) % len(values)]})
            self.redraw()


class KeysDialog(ListDialog):
    DETAIL_ROWS = 3
    KEY_HINTS = SettingsDialog.KEY_HINTS

    heading = "Keys"

    def lines(self) -> Sequence[tuple[MenuItem, Tag]]:
        lines = []
        for name, command in COMMANDS.items():
            keys = Tag(", ".join(self.host.keys.all_keys(name)), Tone.FIRE)
            detail = "Enter, and then a second key for it." if command.keeps_default else "Enter, and then its new key."
            lines.append((MenuItem("", command.label, facts=(keys,)), Tag(detail, Tone.FAINT)))
        lines.append((MenuItem("", "Reset them all"), Tag("The table is typed at, so its keys are fixed.", Tone.FAINT)))
        return lines

    async def take(self, index: int) -> None:
        if index < len(COMMANDS):
            await self.app.push_screen(KeyPrompt(list(COMMANDS)[index]))
        else:
            self.host.change_settings(keys={})
            self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()


class KeyPrompt(Dialog):
    def __init__(self, command_name: str) -> None:
        super().__init__()
        self._command_name = command_name

    def compose(self) -> ComposeResult:
        box = Static(styled("Press its key. Escape cancels.", FAINT), classes="box")
        box.border_title = styled(COMMANDS[self._command_name].label)
        yield box

    def on_key(self, event: events.Key) -> None:
        event.stop()
        key = event.character if event.is_printable and event.character and event.key != "space" else event.key
        self.host.run_in_key_order(self, partial(self._assign, key))

    async def _assign(self, key: str) -> None:
        if objection := self.host.keys.objection(self._command_name, key):
            self.query_one(Static).update(styled(f"No: {objection}.", "$error"))
            return
        changed = {**self.host.keys.changed, self._command_name: key}
        self.host.change_settings(keys={name: new for name, new in changed.items() if new != COMMANDS[name].key})
        await self.action_close()
