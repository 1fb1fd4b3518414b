"""A crawl in line mode: numbered options out, one line in."""

import re
from collections.abc import Callable, Iterable
from itertools import takewhile

from dungeon_tui.plain import hints, text
from dungeon_tui.plain.lines import EncodingError, read_line
from dungeon_tui.plain.map import map_lines
from dungeon_tui.play.common import rulebook
from dungeon_tui.play.common.narration import entry_text
from dungeon_tui.play.common.shell_commands import command_line, flag
from dungeon_tui.play.crawl import daily, records, start
from dungeon_tui.play.crawl.lesson import Lesson
from dungeon_tui.play.crawl.menu import Menu, MenuOption
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.crawl.tips import next_tip
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.progress import RoomFled, Stage
from dungeon_tui.rules.core.steps import TextAction
from dungeon_tui.storage.shipped import content

# No option may have one of these as its key.
COMMANDS = {*"dhmnqsuw", "back", "dice", "exit", "help", "hint", "hints", "keep", "map", "next", "quit"}
COMMANDS |= {"rule", "rules", "sheets", "undo", "why"}
WALKING = "walked-back", "unlocked"  # cues


def help_lines(session: Session) -> list[str]:
    """The help lists only what works in this kind of game."""
    choosing = "Type an option's number, or its number and letter (1b). An empty line takes the one marked [Enter]."
    if not session.for_table:
        choosing += "\nNumbers shift as options come and go, but a key such as [f] or [mm] never does: type f, or f b."
    looking = "  n  the next hero's options    s  everyone's sheets"
    rules = "  w  why the last thing happened    rule WORD  look up a rule"
    keeping = "  keep NAME  in the builder, keep this party as a favourite"
    dice = "  d  switch between the app's dice and your own"
    if session.is_lesson:
        return [choosing, f"{looking}    m  the map", rules, "  ?  this help    q  quit; a lesson is not saved"]
    if session.for_table:
        leaving = "  back  return to the table, and keep this party for later    ?  this help    q  save and quit"
        return [choosing, looking, rules, keeping, dice, leaving]
    hint = "hint" if session.roll else "h"  # A lone h would be a coin's face.
    coach = f"  {hint}  each option's chance of winning the fight    u  undo    Either makes the crawl practice."
    looking += "    m  the map    map all  with every room" if session.crawl.dungeon.plot else "    m  the map"
    keys = [choosing, looking, rules, coach, keeping, f"{dice}    ?  this help    q  save and quit"]
    return [*keys, *content.rulebook(session.ruleset_info.id).primer]


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


def ask(prompt: str = "> ") -> str:
    return printable(read_line(prompt))


class LineCrawl:
    def __init__(self, session: Session, seen_tips: set[str] | None = None) -> None:
        """With no `seen_tips`, no tips are given."""
        self.session = session
        self._seen_tips = seen_tips
        self._printed = len(session.journal) - len(session.latest)  # How much of the log has been printed.
        self._room: int | None = None
        self._sheets: list[str] = []
        self._save_error_shown = False

    def run(self) -> None:
        """Play to the ending. End of input, and `q`, raise EOFError."""
        session = self.session
        heading = f"{session.ruleset_info.title}: {session.crawl.dungeon.byline}, seed {session.seed}."
        if session.over:  # Its report is printed, and no line is read.
            print(heading)
        else:
            print(f"{heading} Type ? for help.")
            if session.is_practice:
                print("This crawl counts as practice.")
            plot = session.crawl.dungeon.plot
            if plot and plot.intro and not session.set_out:
                print(plot.intro)
        self._play_until(lambda: session.over)
        self._print_new_entries()
        print_lines(["", *text.report_lines(session, records.record_crawl(session))])

    def learn(self, lesson: Lesson) -> None:
        print(f"{lesson.ruleset_info.title}: a lesson. An empty line takes each step.")
        self._play_until(lambda: lesson.passed)

    def build_party(self) -> None:
        """Build a table's party, until it is ready to be seated or the player goes back to the table."""
        session = self.session
        self._room = session.room.id
        if session.trouble:
            print(session.trouble)
        print("The party builder. Type ? for help, or back for the table.")
        try:
            self._play_until(lambda: session.stage is Stage.FORK or session.set_aside)
        finally:
            session.close()

    def _play_until(self, done: Callable[[], bool]) -> None:
        last = None
        while not done():
            self._print_new_entries()
            self._print_changed_sheets()
            menu = Menu(self.session, last)
            if not self.session.roll:  # The menu of a typed roll is passed over, so that the hero's page stays open.
                last = menu
            if self.session.lesson_text:
                print(self.session.lesson_text)
            elif self._seen_tips is not None and (tip := next_tip(self.session, menu, self._seen_tips)):
                print(f"Tip: {tip}")
            self._decide(menu)

    def _print_new_entries(self) -> None:
        session = self.session
        print()
        if session.room.id != self._room:
            self._room = session.room.id
            self._print_the_walk()
            print_lines([f"== {session.room.name} ({session.location_text}) ==", session.room.text])
        print_lines(text.log_lines(session.journal[self._printed :]))
        self._printed = len(session.journal)
        if session.save_error and not self._save_error_shown:
            self._save_error_shown = True
            print(f"{session.save_error} Play goes on unsaved.")

    def _print_the_walk(self) -> None:
        """What happens on the way to a room, running away included, comes before that room's heading."""
        entries = self.session.journal[self._printed :]
        if not any(entry.cue == RoomFled().cue for entry in entries):
            entries = list(takewhile(lambda entry: entry.cue in WALKING, entries))
        print_lines(text.log_lines(entries))
        self._printed += len(entries)

    def _print_changed_sheets(self) -> None:
        sheets = text.sheet_lines(self.session)
        print_lines(f"  {line}" for line in sheets if line not in self._sheets)
        self._sheets = sheets

    def _decide(self, menu: Menu) -> None:
        """Print the menu, and read lines until one changes the game."""
        self._print_menu(menu)
        while True:
            try:
                if self._run_line(menu, ask()):
                    return
            except EncodingError:
                raise
            except RefusedError as refusal:
                print(f"No: {refusal}.")

    def _print_menu(self, menu: Menu) -> None:
        board = self.session.board
        if self.session.roll:
            print(f"{menu.prompt}. Type the faces, or an empty line to let the app roll.")
            return
        heading = f"Round {board.round}. {menu.prompt}" if board.round else menu.prompt
        if hero := next((card for card in board.heroes if card.id == menu.page), None):
            heading += f" - {hero.name}"
        if len(menu.pages) > 1:
            heading += " (n for the next hero)"
        print(heading)
        if self.session.in_builder:
            menu.cursor = 0  # An empty line then moves on, and does not change the same thing again.
        highlighted = menu.lines[menu.cursor].selected
        default = highlighted if self._enter_takes(highlighted) else None
        for number, (line, key) in enumerate(zip(menu.lines, self._typed_keys(menu), strict=True), start=1):
            print_lines(text.option_lines(number, line, key, default))

    def _typed_keys(self, menu: Menu) -> list[str]:
        """Each line's lasting key. An option that will not be listed again needs none."""
        labels = [line.label for line in menu.lines]
        keys = []
        for line in menu.lines:
            shortcut = line.usual.caption.shortcut
            if self.session.in_builder or line.usual.is_door or text.is_pick(line.usual):
                keys.append("")
            elif line.key == shortcut and shortcut.isalpha() and shortcut not in COMMANDS:
                keys.append(shortcut)
            else:
                keys.append(self.session.option_keys.typed_key(line.label, labels, COMMANDS))
        return keys

    def _enter_takes(self, highlighted: MenuOption) -> bool:
        """In a lesson an empty line takes the step, whoever's options are listed."""
        return not self.session.is_lesson or highlighted.action is self.session.suggested

    def _run_line(self, menu: Menu, typed: str) -> bool:
        """Do what a line says, and return whether the game has changed."""
        session = self.session
        match typed.lower().split():
            case ["q" | "quit" | "exit"]:
                raise EOFError
            case ["u" | "undo"]:
                if session.can_undo:
                    self._ask_before_practice()
                session.undo()
                self._printed = len(session.journal)
                print("Undone. This crawl now counts as practice.")
                return True
            case ["?" | "help"]:
                print_lines(help_lines(session))
            case ["n" | "next"]:
                menu.turn_page(1)
                self._print_menu(menu)
            case ["back"] if session.for_table:
                self._set_aside()
                return True
            case ["hint" | "hints"]:
                self._print_hints(menu)
            case ["h"] if not (session.roll and session.crawl.ruleset.coins):
                self._print_hints(menu)
            case ["s" | "sheets"]:
                print_lines(text.sheet_lines(session))
            case ["m" | "map", *more] if more in ([], ["all"]):
                if session.for_table:
                    raise RefusedError("a table has no map")
                print_lines(map_lines(session, every_room=bool(more)))
            case ["w" | "why"]:
                rules = rulebook.lines_of_all(rulebook.cited(session.ruleset_info, session.latest))
                print_lines([*map(entry_text, session.latest), *rules] or ["Nothing has happened yet."])
            case ["rule" | "rules", *words]:
                print_lines(rulebook.look_up(session.ruleset_info, " ".join(words), session.crawl.book).lines())
            case ["keep", *_]:
                name = typed.partition(" ")[2].strip('"“”')
                start.keep_party(session, name)
                again = command_line("play", "--rules", session.ruleset_info.id, *flag("--party", name))
                print(f"Kept. To take them out again: {again}")
            case ["d" | "dice"]:
                session.switch_dice()
                print("You roll the dice." if session.typed_dice else "The app rolls the dice.")
                return True
            case [_, *_] if session.roll:
                session.throw(typed)
                return True
            case _:
                if option := self._find_option(menu, typed):
                    self._choose(option)
                    return True
        return False

    def _print_hints(self, menu: Menu) -> None:
        if self.session.can_hint and not self.session.is_practice:
            self._ask_before_practice()
            print("This crawl now counts as practice.")
        print_lines(hints.hint_lines(self.session, menu))

    def _ask_before_practice(self) -> None:
        if self.session.is_daily_try and ask(f"{daily.SPENDING_THE_TRY} Sure? y/N ").lower() not in ("y", "yes"):
            raise RefusedError("your try still counts; choose again")

    def _set_aside(self) -> None:
        session = self.session
        session.set_aside = True
        session.save()
        if session.file is None or session.save_error:
            session.set_aside = False
            raise RefusedError("the builder cannot be saved, so this party would be lost; seat it first")

    def _find_option(self, menu: Menu, typed: str) -> MenuOption | None:
        """The option that a line names, or None if the player looks at a setting and leaves it as it is."""
        if not typed:
            if self.session.is_lesson:
                menu = Menu(self.session)  # A new menu opens on the lesson's step, whoever's page was open.
            return menu.lines[menu.cursor].selected
        key, _, rest = typed.lower().partition(" ")
        keys = self._typed_keys(menu)
        numbered = f"{keys.index(key) + 1}{rest}" if key in keys else typed.lower()
        found = re.fullmatch(r"([0-9]{1,3}) ?([a-z]?)\.?", numbered)
        if not found or not 1 <= int(found[1]) <= len(menu.lines):
            raise RefusedError(f"{typed[:40]!r} is not an option; type 1 to {len(menu.lines)}, or ? for help")
        number, letter = int(found[1]), found[2]
        line = menu.lines[number - 1]
        if line.is_setting and not letter:
            print_lines([line.selected.caption.detail, *text.variant_lines(number, line)])
            letter = ask(f"Which? An empty line keeps {line.selected.caption.variant}. ").lower().removeprefix(found[1])
            if not letter:
                self._print_menu(menu)
                return None
        if letter and letter not in text.variants_by_letter(line):
            raise RefusedError(f"there is no option {number}{letter[:40]}")
        return text.variants_by_letter(line)[letter] if letter else line.usual

    def _choose(self, option: MenuOption) -> None:
        action = option.action
        must_ask = option.needs_confirmation and not self.session.is_lesson
        if must_ask and not ask(f"{option.caption.warning} Sure? y/N ").lower().startswith("y"):
            raise RefusedError("left undone; choose again")
        if isinstance(action, TextAction) and not option.barred:
            action = action.with_text(ask(f"{option.caption.label} [{action.text}]: ") or action.text)
        self.session.choose(action)
