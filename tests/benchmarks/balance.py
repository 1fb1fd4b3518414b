"""The balance of each quick party: python -m tests.benchmarks.balance [--rules R] [--runs N] [PART…]

Run n of every policy plays the dungeon and dice of `dungeon-tui play --quick --seed sim-n`.
"""

import argparse
from collections import Counter
from functools import partial

from attrs import evolve

from dungeon_tui.analysis.paired_runs import Difference
from dungeon_tui.analysis.simulation import RunCounts, in_batches, most_common, play_out
from dungeon_tui.analysis.workers import in_parallel
from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.play.crawl.crawl_setup import read_setup
from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.rules.registry import RULESETS, find_ruleset

PARTS = ("sensible", "others", "levels", "tricks")
NO_TRICKS = {"door", "change-stage", "story"}  # The sensible bot already takes one of these whenever it must.
MOST_TRICKS = 60  # in a run, so that a free action cannot go on for ever


def enter_only(crawl, game, choice):
    return choice.default


def watching(bot, available):
    def choose(crawl, game, choice):
        available.update(action.counted_as for action in choice.legal)
        return bot.choose(crawl, game, choice)

    return choose


def always(bot, trick):
    """Sensible play, but for taking this option whenever it can, and running away whenever there is another door."""
    taken = []

    def choose(crawl, game, choice):
        ways = [action for action in choice.legal if action.counted_as == trick]
        if ways and len(taken) < MOST_TRICKS:
            progress = game.progress
            cornered = not set(crawl.dungeon.rooms[progress.route[-1]].exits) - {progress.room, *progress.fled}
            flees = any(stake.event is RoomFled for stake in ways[0].caption(crawl.book, game.state).stakes)
            if not (flees and cornered) and not isinstance(ways[0], Door):
                taken.append(trick)
                # A bot may know an offer by its first option, so that one stays on the list.
                listed = [choice.actions[0], *ways] if game.steps else ways
                best = bot.choose(crawl, game, Choice.among(choice.prompt, listed, crawl.book, game.state))
                return best if best in ways else ways[0]
        return bot.choose(crawl, game, choice)

    return choose


def play(trial, how, runs):
    bot, results = trial.ruleset_info.bot(), []
    for run in runs:
        available = set()
        policies = {"": None, "watch": watching(bot, available), "enter": enter_only}
        results.append((play_out(trial, run, policies.get(how, always(bot, how))), available))
    return results


def play_all(trial, how="", *, runs, workers):
    jobs = (partial(play, trial, how, batch) for batch in in_batches(runs))
    return [one for batch in in_parallel(jobs, workers) for one in batch]


def total(results):
    tally = RunCounts()
    for one, _ in results:
        tally.add(one)
    return tally


def line(name, tally):
    low, high = tally.interval
    length = f"decisions {tally.length(0.5)} median, {tally.length(0.95)} at the 95th percentile"
    return f"  {name}: wins {tally.win_rate:.1%} ({low:.1%} to {high:.1%}), {length}"


def spec_at(level, ruleset, company, house):
    spec = read_comparison("sim", house, ruleset_infos=[ruleset], difficulty=level).simulation_spec(ruleset)
    return evolve(spec, company=read_setup(ruleset, spec.book, spec.house, company=company).company)


def report(ruleset, runs, parts, tricks, *, workers=None, company=None, house=()):
    print(f"{ruleset.id}, {runs} runs")
    played = partial(play_all, runs=runs, workers=workers)
    trial = spec_at("normal", ruleset, company, house)
    sensible = played(trial, "watch") if {"sensible", "tricks"} & set(parts) else []
    available = Counter(option for _, options in sensible for option in options)
    if "sensible" in parts:
        tally = total(sensible)
        lost = max(tally.runs - tally.wins, 1)
        print(line("sensible", tally))
        print(
            "  defeats by room:", *(f"{room}: {count / lost:.0%}" for room, count in sorted(tally.lost_in_room.items()))
        )
        print(f"  runs that end in rooms 1 and 2: {(tally.lost_in_room[1] + tally.lost_in_room[2]) / runs:.1%}")
        print("  lost to:", ", ".join(f"{cause} {count}" for cause, count in most_common(tally.losses)[:10]))
        shares = sorted((tally.used[option] / count, option) for option, count in available.items())
        print("  used when available:", ", ".join(f"{option} {share:.1%}" for share, option in shares))
    if "others" in parts:
        print(line("random", total(played(evolve(trial, policy="random")))))
        print(line("Enter alone", total(played(trial, "enter"))))
    for level in ("easy", "hard") if "levels" in parts else ():
        print(line(level, total(played(spec_at(level, ruleset, company, house)))))
    for trick in (tricks or sorted(set(available) - NO_TRICKS)) if "tricks" in parts else ():
        if trick not in available:
            raise SystemExit(f"{trick} never came up; choose from {', '.join(sorted(available))}")
        pairs = [(one.wins, other.wins) for (one, _), (other, _) in zip(sensible, played(trial, trick), strict=True)]
        found = Difference(runs, sum(won for won, _ in pairs), pairs.count((0, 1)), pairs.count((1, 0)))
        low, high = found.interval
        verdict = ", BEATS sensible play" if low > 0 else ""
        print(f"  always {trick}: {100 * found.change:+.1f} points ({100 * low:+.1f} to {100 * high:+.1f}){verdict}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    parser.add_argument("--rules")
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--trick", action="append", help="try only this one; repeatable")
    parser.add_argument("--workers", type=int, help="default: one for each core")
    parser.add_argument("--company")
    parser.add_argument("--house", action="append", default=[])
    options = parser.parse_args()
    more = {"workers": options.workers, "company": options.company, "house": options.house}
    for ruleset in [find_ruleset(options.rules)] if options.rules else RULESETS:
        report(ruleset, options.runs, options.parts or PARTS, options.trick, **more)
