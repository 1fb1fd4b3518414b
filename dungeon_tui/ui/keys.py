"""Key bindings, and the commands whose keys a player can change."""

import re
from collections.abc import Mapping

from attrs import frozen
from textual.binding import Binding

from dungeon_tui.rules.core.errors import unknown_name

KeyHint = tuple[str, str]  # a key as it is shown, and what it does


@frozen
class KeyCommand:
    label: str
    key: str
    keeps_default: bool = False  # A new key is then a second one, so that the arrows, Enter and Escape always work.
    gives_way: bool = False  # It goes without its key if the player's settings have given that to another command.


# Each name is also the id of a binding, which is how Textual's keymap finds it.
COMMANDS = {
    "up": KeyCommand("Up", "up", keeps_default=True),
    "down": KeyCommand("Down", "down", keeps_default=True),
    "left": KeyCommand("Left", "left", keeps_default=True),
    "right": KeyCommand("Right", "right", keeps_default=True),
    "take": KeyCommand("Take the option", "enter", keeps_default=True),
    "hero": KeyCommand("Next hero", "tab", keeps_default=True),
    "menu": KeyCommand("Menu", "escape", keeps_default=True),
    "undo": KeyCommand("Undo", "u"),
    "hint": KeyCommand("Hints", "h"),
    "carried": KeyCommand("What the party carries", "i", gives_way=True),
    "map": KeyCommand("The whole map", "m", gives_way=True),
    "why": KeyCommand("Why", "w"),
    "log": KeyCommand("The whole log", "l"),
    "rulebook": KeyCommand("Rulebook", "b"),
    "dice": KeyCommand("Switch who rolls", "f2"),
    "help": KeyCommand("Help", "?"),
    "quit": KeyCommand("Quit", "q"),
}
DEFAULT_KEYS = frozenset(command.key for command in COMMANDS.values())
_LIST_COMMANDS = [name for name, command in COMMANDS.items() if command.keeps_default]
_ASSIGNABLE = r"[^\d\s,]|space|backspace|delete|insert|home|end|page(up|down)|f([2-9]|1[0-2])|ctrl\+[abd-gk-lnopr-z]"


def bind_key(key: str, action: str) -> Binding:
    """Only a priority binding is sure to reach a screen that has just been opened."""
    return Binding(key, action, priority=True, show=False)


def bind_command(name: str, action: str) -> Binding:
    return Binding(COMMANDS[name].key, action, priority=True, show=False, id=name)


def bind_list_keys(move: str, take: str, sideways: str = "") -> list[Binding]:
    """Bind the arrows and Enter to the actions with these names. An arrow passes -1 or 1 to its action."""
    bindings = [bind_command("up", f"{move}(-1)"), bind_command("down", f"{move}(1)"), bind_command("take", take)]
    if sideways:
        bindings += [bind_command("left", f"{sideways}(-1)"), bind_command("right", f"{sideways}(1)")]
    return bindings


@frozen
class KeyMap:
    """The key of each command, with the player's changes."""

    changed: Mapping[str, str]

    def __getitem__(self, name: str) -> str:
        command = COMMANDS[name]
        is_taken = command.gives_way and command.key in self.changed.values()
        return self.changed.get(name, "" if is_taken else command.key)

    def all_keys(self, name: str) -> list[str]:
        command = COMMANDS[name]
        if command.keeps_default and self[name] != command.key:
            return [command.key, self[name]]
        return [self[name]]

    @property
    def for_textual(self) -> dict[str, str]:
        return {name: ",".join(self.all_keys(name)) for name in self.changed}

    @property
    def reserved(self) -> set[str]:
        """The keys that no option can have as its shortcut."""
        return {*self.changed.values(), *DEFAULT_KEYS}

    def is_list_key(self, key: str) -> bool:
        """Whether the player has made it a second arrow, Enter, Tab or Escape."""
        return any(self.changed.get(name) == key for name in _LIST_COMMANDS)

    def fold_case(self, key: str) -> str:
        """Caps Lock makes no difference: a capital stands for its small letter, unless a command is bound to it."""
        if len(key) == 1 and key not in self.changed.values():
            return key.lower()
        return key

    def if_free(self, shortcut: str, *more_commands: str) -> str:
        """A screen's own shortcut, or "" if the player has given that key to a command that works on the screen.

        The list keys, help and quit work on every screen.
        """
        commands = *_LIST_COMMANDS, "help", "quit", *more_commands
        return "" if any(self.changed.get(name) == shortcut for name in commands) else shortcut

    def objection(self, name: str, key: str) -> str:
        """Why this command cannot have this key, or "" if it can."""
        if name not in COMMANDS:
            return str(unknown_name("command", name, COMMANDS))
        if key != COMMANDS[name].key and not re.fullmatch(_ASSIGNABLE, key):
            return f"{key[:20]} cannot be given another job"
        for other_name, other in COMMANDS.items():
            if other_name != name and self[other_name] == key:
                return f"{key} is for {other.label}"
        return ""

    def first_objection(self) -> str:
        for name, key in self.changed.items():
            if objection := self.objection(name, key):
                return objection
        return ""
