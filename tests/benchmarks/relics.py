"""What relics, companies and trials are worth: python -m tests.benchmarks.relics [--rules R] [--runs N] [PART…]

Run n is played in the dungeon of the seed `sim-n`, by the sensible bot, which picks relics on the way as usual.

  each       each relic held from the start, against holding none
  pairs      what two relics add together, against the sum of what each adds; neither is picked on the way
  priced     for each relic that has a price, a seed's first offer in which it beats every other option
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
from dungeon_tui.rules.core.relics import OFFERED, TakeRelic, unmet_need
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.registry import RULESETS, find_ruleset

PARTS = ("each", "pairs", "priced", "choosing", "companies", "trials", "met", "off")
BATCH_SIZE = 50
LEAST_WORTH, MOST_WORTH = 0.02, 0.20
OFFERS_TRIED = 6
# Where to look for a priced relic's offer, if not with the first company. It is always beside its best partner, if any.
SUITED_COMPANIES = {
    ("five-minute", "split-wand"): "faculty",
    ("five-minute", "oyster-knife"): "faculty",
    ("five-minute", "red-cloak"): "faculty",
    ("five-minute", "hunting-horn"): "night-shift",
    ("five-minute", "loving-cup"): "night-shift",
    ("might-mind-music", "bramble-shirt"): "removers",
    ("crawler", "posthumous-medal"): "night-watch",
    ("crawler", "rusty-spur"): "night-watch",
    ("crawler", "counts-ring"): "night-watch",
}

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
            case ("take", relic, offer) if offer == tuple(takes):
                return [takes[relic] if relic else choice.actions[-1]]
            case ("never", barred):
                return [action for action in choice.actions if action not in map(takes.get, barred)]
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


def play(spec, pick, runs, dungeon=None):
    """Each run's counts, and the depth at which it was offered each relic. Given a `dungeon`, only the dice vary."""
    results = []
    for run in runs:
        player = Player(spec, run, pick)
        results.append((play_out(spec, dungeon or run, player.choose, player.throw), player.offered_at))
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

    def __init__(self, spec, runs, workers=None, relics=(), pairs=(), replays=0):
        self.spec, self.book, self.runs, self.workers = spec, spec.book, tuple(range(1, runs + 1)), workers
        self.relics, self.named_pairs = relics or list(self.book.relics), pairs
        self.replays = tuple(range(1, replays + 1))
        self.results = {}

    def played(self, *relics, pick=(), runs=None, dungeon=None, **changes):
        spec = evolve(self.spec, relics=tuple(dict.fromkeys((*self.spec.relics, *relics))), **changes)
        runs = self.runs if runs is None else runs
        key = spec.relics, spec.company, spec.trial, spec.house, pick, runs, dungeon
        if key not in self.results:
            batches = (runs[first : first + BATCH_SIZE] for first in range(0, len(runs), BATCH_SIZE))
            jobs = (partial(play, spec, pick, batch, dungeon) for batch in batches)
            self.results[key] = [one for batch in in_parallel(jobs, self.workers) for one in batch]
        return self.results[key]

    def wins(self, *relics, **how):
        return [counts.wins for counts, _ in self.played(*relics, **how)]

    def wins_without_taking(self, barred, *held):
        """Only the runs in which the usual play takes a barred relic need playing again."""
        usual = dict(zip(self.runs, (counts for counts, _ in self.played(*held)), strict=True))
        again = tuple(run for run in self.runs if usual[run].taken.keys() & barred)
        changed = dict(zip(again, self.wins(*held, pick=("never", barred), runs=again), strict=True))
        return [changed.get(run, usual[run].wins) for run in self.runs]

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
            holdings = (), (first,), (second,), (first, second)
            neither, *others = (self.wins_without_taking((first, second), *held) for held in holdings)
            one, other, both = (100 * difference(neither, wins).change for wins in others)
            extra, interval = beyond_the_parts(neither, *others)
            verdict = ", CLEARLY MORE" if interval[0] > 0 else ""
            sums = f"{both:+.1f} together, {one:+.1f} and {other:+.1f} apart"
            say(f"  {first} with {second}: {sums}, so {points(extra, interval)}{verdict}")

    def priced(self):
        for name in (name for name in self.relics if self.book.relics[name].price):
            company = self.spec.company or SUITED_COMPANIES.get((self.spec.ruleset_info.id, name), "")
            held = sorted(self.partners(name), key=partial(self.extra_worth, name))[-1:]
            where = " ".join([name, *(f"beside {one}" for one in held), f"for {company or 'the ready party'}"])
            offers = self.promising_offers(name, held, company)[:OFFERS_TRIED]
            if not any(self.is_best_pick(name, where, held, company, *offer) for offer in offers):
                say(f"  {where}: NOT SHOWN to be the best pick, in {len(offers)} offers")

    def extra_worth(self, name, other):
        return self.book.relics[name].goes_with.get(other, 0) + self.book.relics[other].goes_with.get(name, 0)

    def promising_offers(self, name, held, company):
        """The runs whose first room offers the relic, with those offers, by how poorly the bot rates its rivals."""
        spec = evolve(self.spec, company=company, relics=(*self.spec.relics, *held))
        crawl, bot = spec.crawl(spec.seed), spec.ruleset_info.bot()
        state = spec.start(crawl).state

        def rating(relic):
            is_useless = unmet_need(crawl.ruleset.words.vocabulary, self.book, state, self.book.relics[relic])
            return 0 if is_useless else bot.score_relic(self.book, state, relic)

        found = []
        for run, (_, offered_at) in zip(self.runs, self.played(*held, company=company), strict=True):
            offer = tuple(relic for relic, depth in offered_at.items() if depth == 1)
            if name in offer and len(offer) == OFFERED:
                found.append((max(rating(rival) for rival in offer if rival != name), run, offer))
        return [(run, offer) for _, run, offer in sorted(found)]

    def is_best_pick(self, name, where, held, company, dungeon, offer):
        """One dungeon is replayed with each of the offer's options, until one of them is not clearly beaten."""

        def wins(relic):
            return self.wins(*held, company=company, dungeon=dungeon, runs=self.replays, pick=("take", relic, offer))

        leads, is_best = [], True
        for rival in (*(relic for relic in offer if relic != name), ""):
            found = difference(wins(rival), wins(name))
            leads.append(f"{change_text(found)} over {rival or 'leaving them'}")
            if not (is_best := found.interval[0] > 0):
                break
        say(f"  {where}, seed {self.spec.seed}-{dungeon}: {', '.join(leads)}{', BEST PICK' if is_best else ''}")
        return is_best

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
    bench = Bench(spec, options.runs, options.workers, options.relic, pairs, options.replays)
    say(f"{ruleset.id}, {options.runs} runs")
    for part in options.parts or PARTS:
        getattr(bench, part)()


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all")
    parser.add_argument("--rules")
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--replays", type=int, default=500, help="of each option of an offer, for priced")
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
    if min(options.runs, options.replays) < 2:
        parser.error("an interval needs at least 2 runs")
    try:
        for ruleset in [find_ruleset(options.rules)] if options.rules else RULESETS:
            report(ruleset, options)
    except RefusedError as refusal:
        parser.error(str(refusal))


if __name__ == "__main__":
    main()
