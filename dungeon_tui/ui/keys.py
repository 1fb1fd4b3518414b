"""The commands whose keys a player can change. Each is the id of a binding, for Textual's keymap."""

import re
from collections.abc import Mapping

from attrs import frozen
from textual.binding import Binding

from dungeon_tui.rules.core.errors import unknown_name


@frozen
class KeyCommand:
    does: str
    key: str
    keeps_it: bool = False  # a new key is then a second one, so that arrows, Enter and Escape always reach everything


COMMANDS = {
    "up": KeyCommand("Up", "up", keeps_it=True),
    "down": KeyCommand("Down", "down", keeps_it=True),
    "left": KeyCommand("Left", "left", keeps_it=True),
    "right": KeyCommand("Right", "right", keeps_it=True),
    "take": KeyCommand("Take the option", "enter", keeps_it=True),
    "hero": KeyCommand("Next hero", "tab", keeps_it=True),
    "menu": KeyCommand("Menu", "escape", keeps_it=True),
    "undo": KeyCommand("Undo", "u"),
    "hint": KeyCommand("Hints", "h"),
    "why": KeyCommand("Why", "w"),
    "log": KeyCommand("The whole log", "l"),
    "rulebook": KeyCommand("Rulebook", "b"),
    "dice": KeyCommand("Switch who rolls", "f2"),
    "help": KeyCommand("Help", "?"),
    "quit": KeyCommand("Quit", "q"),
}
_USABLE = r"[^\d\s,]|space|backspace|delete|insert|home|end|page(up|down)|f([2-9]|1[0-2])|ctrl\+[abd-gk-lnopr-z]"


def bind_key(pressed: str, action: str) -> Binding:
    """Only a priority binding is sure to reach a screen that has just been opened."""
    return Binding(pressed, action, priority=True, show=False)


def bind_command(name: str, action: str) -> Binding:
    return Binding(COMMANDS[name].key, action, priority=True, show=False, id=name)


def bind_list_keys(move: str, take: str, turn: str = "") -> list[Binding]:
    """The keys of any list, by the names of its actions."""
    sideways = [bind_command("left", f"{turn}(-1)"), bind_command("right", f"{turn}(1)")] if turn else []
    return [
        bind_command("up", f"{move}(-1)"),
        bind_command("down", f"{move}(1)"),
        bind_command("take", take),
        *sideways,
    ]


@frozen
class KeyMap:
    changed: Mapping[str, str]

    def __getitem__(self, name: str) -> str:
        return self.changed.get(name, COMMANDS[name].key)

    @property
    def keymap(self) -> dict[str, str]:
        return {name: f"{COMMANDS[name].key}," * COMMANDS[name].keeps_it + new for name, new in self.changed.items()}

    @property
    def taken(self) -> set[str]:
        """The keys that no option can have as its shortcut."""
        return {*self.changed.values(), *(one.key for one in COMMANDS.values())}

    def steers(self, pressed: str) -> bool:
        """Whether the player has made it a second arrow, Enter, Tab or Escape."""
        return any(new == pressed and COMMANDS[name].keeps_it for name, new in self.changed.items())

    def meant(self, pressed: str) -> str:
        """Caps Lock makes no difference: a capital stands for its small letter, unless it has a job of its own."""
        if len(pressed) == 1 and pressed not in self.changed.values():
            return pressed.lower()
        return pressed

    def free(self, shortcut: str) -> str:
        """For a screen that has only the steering, help and quit of the commands."""
        shared = (name for name, one in COMMANDS.items() if one.keeps_it or name in ("help", "quit"))
        return "" if shortcut in map(self.changed.get, shared) else shortcut

    def objection(self, name: str, new: str) -> str:
        if name not in COMMANDS:
            return str(unknown_name("command", name, COMMANDS))
        if new != COMMANDS[name].key and not re.fullmatch(_USABLE, new):
            return f"{new[:20]} cannot be given another job"
        return next(
            (f"{new} is for {one.does}" for other, one in COMMANDS.items() if other != name and self[other] == new), ""
        )

    @property
    def trouble(self) -> str:
        return next(filter(None, (self.objection(name, new) for name, new in self.changed.items())), "")
