"""The commands and their flags."""

import argparse
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from dungeon_tui import __version__
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.registry import RULESETS, RulesetInfo, find_ruleset


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise RefusedError(f"{message} (see {self.prog} --help)")


def read_arguments(words: Sequence[str]) -> argparse.Namespace:
    if words and words[0] in ("roll", "odds"):
        # With a space in front, `-1+d6` is notation and not a flag.
        words = [re.sub(r"^-(?=[0-9dD(])", " -", word) for word in words]
    options = _make_parser().parse_args(words)
    if options.command == "play" and options.daily and (flag := next(_flags_that_change_a_crawl(options), "")):
        raise RefusedError(f"the daily dungeon is the same for everyone; leave out {flag}")
    if options.command in ("play", "simulate") and options.party and options.company is not None:
        raise RefusedError("--company and --party each say who goes; leave one out")
    if options.command == "watch" and not options.web and (options.host, options.port) != (None, None):
        raise RefusedError("--host and --port are for the players' page; add --web")
    return options


def chosen_ruleset(options: argparse.Namespace) -> RulesetInfo:
    return RULESETS[0] if options.rules is None else find_ruleset(options.rules)


def _flags_that_change_a_crawl(options: argparse.Namespace) -> Iterator[str]:
    if options.seed is not None:
        yield "--seed"
    if options.difficulty != "normal":
        yield "--difficulty"
    if options.party:
        yield "--party"
    if options.pack:
        yield "--pack"
    if options.adventure is not None:
        yield "--adventure"
    if options.house:
        yield "--house"
    if options.company is not None:
        yield "--company"
    if options.trial:
        yield "--trial"
    if options.relic:
        yield "--relic"


def _trial_number(typed: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", typed.strip()):
        raise argparse.ArgumentTypeError(f"{typed[:20]!r} is not a trial's number")
    return int(typed)


def _run_count(typed: str) -> int:
    digits = typed.replace("_", "")
    if not re.fullmatch("[0-9]{1,9}", digits) or not int(digits):
        raise argparse.ArgumentTypeError(f"{typed[:20]!r} is not a whole number from 1 to 999999999")
    return int(digits)


def _add_adventure_actions(adventure: argparse.ArgumentParser) -> None:
    actions = adventure.add_subparsers(dest="action", metavar="ACTION", required=True)

    def action(name: str, purpose: str) -> argparse.ArgumentParser:
        return actions.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.", allow_abbrev=False)

    new = action("new", "write a generated or imported dungeon as a file to edit")
    new.add_argument("out", metavar="OUT.toml", type=Path, help="the file to write; it must not exist yet")
    new.add_argument("--seed", metavar="S", help="the dungeon to generate, or with --from, how to stock an export")
    new.add_argument("--from", dest="source", metavar="A", help="a One Page Dungeon export, or another adventure")

    copy = action("print", "write the game master's copy, as one page to print")
    copy.add_argument("adventure", metavar="A", help="an adventure's name or file, or a One Page Dungeon export")
    copy.add_argument("--rules", metavar="R", help=f"whose foes, relics and tests to give (default: {RULESETS[0].id})")
    copy.add_argument("--seed", metavar="S", help="draws the foes and relics, and stocks an export, as in play")
    copy.add_argument(
        "--out", metavar="OUT.html", type=Path, required=True, help="a new file, or an earlier copy to replace"
    )


def _add_watch_flags(watch: argparse.ArgumentParser) -> None:
    watch.add_argument("name", metavar="NAME", nargs="?", help="a table's name or file (default: the one played last)")
    form = watch.add_mutually_exclusive_group()
    form.add_argument(
        "--plain", action="store_true", default=argparse.SUPPRESS, help="line mode: appended text and no escape codes"
    )
    form.add_argument("--json", action="store_true", help="print the players' view once, as JSON")
    form.add_argument("--web", action="store_true", help="serve it as a page for phones; needs the web extra")
    watch.add_argument("--host", help="with --web, where to listen: 0.0.0.0 for phones (default: this computer only)")
    watch.add_argument("--port", type=int, help="with --web, the port to listen on (default: 8001)")


def _make_parser() -> argparse.ArgumentParser:
    # Without abbreviations, a flag added later cannot change what an existing script means.
    main = _Parser(
        prog="dungeon-tui",
        description="Five minutes of dungeon crawling. With no command, opens the title screen.",
        epilog="Saves are kept in your user data folder, or under DUNGEON_TUI_HOME if that is set.",
        allow_abbrev=False,
    )
    main.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = main.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.", allow_abbrev=False)

    play = command("play", "start a new crawl")
    lesson = command("lesson", "learn a ruleset in a minute, by playing it")
    resume = command("resume", "continue a saved crawl or table")
    table = command("table", "assist a game master at a real table")
    _add_watch_flags(command("watch", "show a table to its players, on a second screen"))
    compare = command("compare", "show the rulesets side by side")
    simulate = command("simulate", "play many crawls with a bot, and sum them up")
    records = command("records", "list your wins, streaks and fastest crawls")
    check = command("check", "list every problem in a pack or an adventure")
    _add_adventure_actions(command("adventure", "start writing an adventure, or print one"))
    serve = command("serve", "show the game in a browser; needs the web extra")
    roll = command("roll", "roll dice notation")
    odds = command("odds", "chart the exact odds of dice notation")

    for parser in (play, lesson, table, simulate):
        offered = [known for known in RULESETS if known.has_table] if parser is table else RULESETS
        rulesets = ", ".join(" or ".join((known.id, *known.aliases)) for known in offered)
        default = "all of them" if parser is simulate else RULESETS[0].id
        parser.add_argument("--rules", metavar="R", help=f"{rulesets} (default: {default})")
    for parser in (play, table, compare, simulate):
        parser.add_argument(
            "--house", metavar="SWITCH=VALUE", action="append", default=[], help="a house rule; repeatable"
        )
    for parser in (play, table):
        default = "your setting" if parser is play else "app, or as the table was left"
        parser.add_argument("--dice", choices=("app", "typed"), type=str.lower, help=f"who rolls (default: {default})")
    play.add_argument("--seed", metavar="S", help="any word or number; the same seed gives the same dungeon and dice")
    play.add_argument("--quick", action="store_true", help="start at the first door with a ready party")
    play.add_argument("--party", metavar="NAME", default="", help="start at the first door with a favourite party")
    play.add_argument("--daily", action="store_true", help="today's dungeon, the same for everyone")
    for parser in (play, simulate):
        practice = "; the crawl is then practice" if parser is play else ""
        unearned = "; one not yet earned is practice" if parser is play else ""
        parser.add_argument("--company", metavar="NAME", help="a ready party other than the usual one")
        parser.add_argument(
            "--trial", metavar="N", type=_trial_number, default=0, help=f"play with the first N twists{unearned}"
        )
        parser.add_argument(
            "--relic", metavar="ID", action="append", default=[], help=f"start with this relic{practice}; repeatable"
        )
    records.add_argument("--codex", action="store_true", help="list the foes, relics and stories that you have met")
    check.add_argument(
        "pack", metavar="PATH", type=Path, help="a file, a pack's folder, or the name of a shipped pack or adventure"
    )
    serve.add_argument("--host", default="127.0.0.1", help="(default: 127.0.0.1, this computer only)")
    serve.add_argument("--port", type=int, default=8000, help="(default: 8000)")
    resume.add_argument("file", metavar="FILE", nargs="?", type=Path, help="default: the one played last")
    table.add_argument("--name", help="open the table of this name, or start it")
    table.add_argument("--seed", metavar="S", help="run the dungeon of this seed; with --adventure, it draws the foes")
    table.add_argument("--json", action="store_true", help="answer each line with one line of JSON")
    compare.add_argument("--seed", metavar="S", help="any word or number")
    for parser in (play, table, compare, simulate):
        parser.add_argument(
            "--adventure", metavar="A", help="an adventure's name or file, or a One Page Dungeon export"
        )
    for parser in (play, compare, simulate):
        parser.add_argument(
            "--difficulty",
            choices=("easy", "normal", "hard"),
            type=str.lower,
            default="normal",
            help="(default: normal)",
        )
    for parser in (play, table, compare, simulate):
        parser.add_argument(
            "--pack", metavar="PATH", type=Path, action="append", default=[], help="changed content; repeatable"
        )
    simulate.add_argument("--party", metavar="NAME", default="", help="a favourite party, or a table's party file")
    simulate.add_argument("--runs", metavar="N", type=_run_count, default=1000, help="for each ruleset (default: 1000)")
    simulate.add_argument("--policy", choices=("sensible", "random"), type=str.lower, default="sensible")
    simulate.add_argument("--seed", metavar="S", default="sim", help="run n plays the seed S-n (default: sim)")
    simulate.add_argument("--json", action="store_true", help="print the figures as JSON")
    for parser in (roll, odds):
        parser.add_argument("notation", metavar="EXPR", nargs="+", help="such as 2d6+1, 4d6kh3, 3 coins or 'd6<=4'")
    odds.add_argument("--json", action="store_true", help="print the outcomes as exact fractions")
    for parser in (main, play, lesson, resume, table, compare):
        parser.add_argument(
            "--plain",
            action="store_true",
            default=False if parser is main else argparse.SUPPRESS,
            help="line mode: appended text and no escape codes",
        )
    return main
