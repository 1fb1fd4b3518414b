"""What relics, companies and trials are worth: python -m tests.benchmarks.relics [--rules R] [--runs N] [PART…]

Run n is played in the dungeon of the seed `sim-n`, by the sensible bot, which picks relics on the way as usual.

  each       each relic held from the start, against holding none
  pairs      what two relics add together, against the sum of what each adds
  priced     taking a relic that has a price, against the bot's next choice from the same offer
  choosing   the bot's choice of relics, against a choice at random
  companies  each company's win rate
  trials     each trial's win rate
  met        the relics offered, taken and held at a victory, and the stories met
  off        the win rate with relics=off
"""

import argparse
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from attrs import evolve

from dungeon_tui.analysis.paired_runs import Difference
from dungeon_tui.analysis.simulation import Z_95, RunCounts, most_common, play_out
from dungeon_tui.analysis.workers import in_parallel
from dungeon_tui.play.compare.comparison import read_comparison
from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.house_rules import relics_are_on
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.relics import TakeRelic
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.registry import RULESETS, find_ruleset

PARTS = ("each", "pairs", "priced", "choosing", "companies", "trials", "met", "off")
BATCH_SIZE = 50
LEAST_WORTH, MOST_WORTH = 0.02, 0.20
LAST_EARLY_ROOM = 3

say = partial(print, flush=True)


class Player:
    """The bot and its dice for one run. `pick` can overrule its choice among relics.

    Each round of each room has its own stream for each kind of die. Two runs of a seed that part ways in one round
    therefore meet the same luck in the next, which narrows the intervals. The dice are fair, as no number is reused.
    """

    def __init__(self, spec, run, pick):
        self.bot, self.seed, self.pick = spec.ruleset_info.bot(), f"{spec.seed}-{run}", pick
        self.streams = {}
        self.moment = None
        self.offered_at = {}  # the depth at which each relic was on offer

    def choose(self, crawl, game, choice):
        depth = crawl.room(game).depth
        self.moment = f"{depth} {game.progress.stage} {game.state.round}"
        if game.progress.stage is Stage.RELIC and not game.steps:
            takes = {action.relic: action for action in choice.legal if isinstance(action, TakeRelic)}
            self.offered_at.update(dict.fromkeys(takes, depth))
            choice = Choice.among(choice.prompt, self.allowed(choice, takes), crawl.book, game.state)
            if len(choice.actions) == 1:
                return choice.actions[0]
        return self.bot.choose(crawl, game, choice)

    def allowed(self, choice, takes):
        match self.pick:
            case ("always", relic) if relic in takes:
                return [takes[relic]]
            case ("never", relic):
                return [action for action in choice.actions if action is not takes.get(relic)]
            case ("at random",) if takes:
                return [list(takes.values())[self.stream("whims").below(len(takes))]]
        return choice.actions

    def stream(self, kind):
        purpose = f"{self.moment} {kind}"
        if purpose not in self.streams:
            self.streams[purpose] = RandomStream(self.seed, purpose)
        return self.streams[purpose]

    def throw(self, dice):
        return self.stream(dice.sides).roll(dice)


def play(spec, pick, runs):
    """Each run's counts, and the depth at which it was offered each relic."""
    results = []
    for run in runs:
        player = Player(spec, run, pick)
        results.append((play_out(spec, run, player.choose, player.throw), player.offered_at))
    return results


def difference(before, after):
    pairs = list(zip(before, after, strict=True))
    return Difference(len(pairs), sum(before), pairs.count((0, 1)), pairs.count((1, 0)))


def beyond_the_parts(neither, first, second, both):
    """What two changes add together less what each adds alone, and its 95% interval. The lists go by seed."""
    extras = [ab - a - b + none for none, a, b, ab in zip(neither, first, second, both, strict=True)]
    mean, spread = fmean(extras), Z_95 * stdev(extras) / sqrt(len(extras))
    return mean, (mean - spread, mean + spread)


def points(change, interval):
    return f"{100 * change:+.1f} points ({100 * interval[0]:+.1f} to {100 * interval[1]:+.1f})"


def change_text(found):
    return points(found.change, found.interval)


def rate_text(counts):
    return "wins {:.1%} ({:.1%} to {:.1%})".format(counts.win_rate, *counts.interval)


class Bench:
    """One ruleset's report. Whatever it has played once, it does not play again."""

    def __init__(self, spec, runs, workers=None, relics=(), pairs=()):
        self.spec, self.book, self.runs, self.workers = spec, spec.book, tuple(range(1, runs + 1)), workers
        self.relics, self.named_pairs = relics or list(self.book.relics), pairs
        self.results = {}

    def played(self, *relics, pick=(), runs=None, **changes):
        spec = evolve(self.spec, relics=tuple(dict.fromkeys((*self.spec.relics, *relics))), **changes)
        runs = self.runs if runs is None else runs
        key = spec.relics, spec.company, spec.trial, spec.house, pick, runs
        if key not in self.results:
            batches = (runs[first : first + BATCH_SIZE] for first in range(0, len(runs), BATCH_SIZE))
            jobs = (partial(play, spec, pick, batch) for batch in batches)
            self.results[key] = [one for batch in in_parallel(jobs, self.workers) for one in batch]
        return self.results[key]

    def wins(self, *relics, **how):
        return [counts.wins for counts, _ in self.played(*relics, **how)]

    def total(self, **how):
        total = RunCounts()
        for counts, _ in self.played(**how):
            total.add(counts)
        return total

    def each(self):
        say(f"  with none: {rate_text(self.total())}")
        for name in self.relics:
            found, relic = difference(self.wins(), self.wins(name)), self.book.relics[name]
            notes = ", has a price" if relic.price else ""
            if found.change > MOST_WORTH:
                notes += ", TOO STRONG"
            elif found.change < LEAST_WORTH and not relic.price:
                notes += ", TOO WEAK"
            say(f"  {name}: {change_text(found)}, worth says {relic.worth}{notes}")

    def partners(self, name):
        relics = self.book.relics
        return [other for other in relics if other in relics[name].goes_with or name in relics[other].goes_with]

    def pairs(self):
        listed = {tuple(sorted((name, other))) for name in self.relics for other in self.partners(name)}
        for first, second in self.named_pairs or sorted(listed):
            neither, *others = self.wins(), self.wins(first), self.wins(second), self.wins(first, second)
            one, other, both = (100 * difference(neither, wins).change for wins in others)
            extra, interval = beyond_the_parts(neither, *others)
            verdict = ", CLEARLY MORE" if interval[0] > 0 else ""
            sums = f"{both:+.1f} together, {one:+.1f} and {other:+.1f} apart"
            say(f"  {first} with {second}: {sums}, so {points(extra, interval)}{verdict}")

    def priced(self):
        companies = [self.spec.company] if self.spec.company else list(self.book.companies) or [""]
        for name in (name for name in self.relics if self.book.relics[name].price):
            for company in companies:
                self.against_the_rest_of_its_offer(name, f"for {company or 'the ready party'}", company=company)
            for partner in self.partners(name):
                self.against_the_rest_of_its_offer(name, f"beside {partner}", partner)

    def against_the_rest_of_its_offer(self, name, where, *held, **changes):
        """Runs are alike up to the offer, so those that the usual play brings to it are the only ones to play again."""
        usual = dict(zip(self.runs, self.played(*held, **changes), strict=True))
        depths = {run: offered_at[name] for run, (_, offered_at) in usual.items() if name in offered_at}
        if not depths:
            say(f"  {name} {where}: never offered")
            return
        wins = {}
        for rule, took_it in (("never", False), ("always", True)):
            again = tuple(run for run in depths if (name in usual[run][0].taken) != took_it)
            wins[rule] = {run: usual[run][0].wins for run in depths}
            wins[rule].update(zip(again, self.wins(*held, pick=(rule, name), runs=again, **changes), strict=True))
        early = [run for run, depth in depths.items() if depth <= LAST_EARLY_ROOM]
        parts = []
        for when, runs in (("in all", list(depths)), ("early", early), ("late", sorted(depths.keys() - early))):
            if runs:
                found = difference([wins["never"][run] for run in runs], [wins["always"][run] for run in runs])
                parts.append(f"{when} {change_text(found)}{' BEST PICK' if found.interval[0] > 0 else ''}")
        say(f"  {name} {where}, {len(depths)} offers: {'; '.join(parts)}")

    def choosing(self):
        found = difference(self.wins(pick=("at random",)), self.wins())
        say(f"  choosing well, against at random: {change_text(found)}")

    def companies(self):
        for company in self.book.companies:
            say(f"  company {company}: {rate_text(self.total(company=company))}")

    def trials(self):
        for trial, name in enumerate(["normal", *self.book.trials]):
            say(f"  trial {trial}, {name}: {rate_text(self.total(trial=trial))}")

    def met(self):
        total = self.total()
        held = ", ".join(f"{count}: {wins / total.wins:.0%}" for count, wins in sorted(total.relics_held.items()))
        say(f"  {rate_text(total)}")
        say(f"  relics held at a victory: median {total.relics_median}; {held}")
        shares = (f"{name} {total.taken[name] / runs:.0%}" for name, runs in sorted(total.offered.items()))
        say(f"  taken when offered: {', '.join(shares)}")
        say(f"  stories met: {total.stories.total() / total.runs:.2f} a run, {len(total.stories)} in all")
        say("   ", ", ".join(f"{name} {runs / total.runs:.1%}" for name, runs in most_common(total.stories)))

    def off(self):
        if relics_are_on(self.spec.house):
            say(f"  relics=off: {rate_text(self.total(house=evolve(self.spec.house, relics='off')))}")


def report(ruleset, options):
    spec = read_comparison(options.seed, options.house, options.pack, [ruleset]).simulation_spec(ruleset)
    pairs = [tuple(pair) for pair in options.pair]
    for name in (*options.relic, *options.holding, *(name for pair in pairs for name in pair)):
        if name not in spec.book.relics:
            raise unknown_name(f"{ruleset.id} relic", name, spec.book.relics)
    if options.company and options.company not in spec.book.companies:
        raise unknown_name(f"{ruleset.id} company", options.company, spec.book.companies)
    spec = evolve(spec, company=options.company, trial=options.trial, relics=tuple(options.holding))
    bench = Bench(spec, options.runs, options.workers, options.relic, pairs)
    say(f"{ruleset.id}, {options.runs} runs")
    for part in options.parts or PARTS:
        getattr(bench, part)()


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all")
    parser.add_argument("--rules")
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--workers", type=int, help="default: one for each core")
    parser.add_argument("--seed", default="sim", help="another seed gives a fresh sample")
    parser.add_argument("--relic", action="append", default=[], help="measure only this one; repeatable")
    parser.add_argument("--pair", action="append", default=[], nargs=2, help="in place of goes_with; repeatable")
    parser.add_argument("--holding", action="append", default=[], help="a relic that every run starts with")
    parser.add_argument("--company", default="")
    parser.add_argument("--trial", type=int, default=0)
    parser.add_argument("--house", action="append", default=[])
    parser.add_argument("--pack", action="append", default=[], type=Path)
    options = parser.parse_args(arguments)
    if unknown := set(options.parts) - set(PARTS):
        parser.error(str(unknown_name("part", unknown.pop(), PARTS)))
    if options.runs < 2:
        parser.error("an interval needs at least 2 runs")
    try:
        for ruleset in [find_ruleset(options.rules)] if options.rules else RULESETS:
            report(ruleset, options)
    except RefusedError as refusal:
        parser.error(str(refusal))


if __name__ == "__main__":
    main()
