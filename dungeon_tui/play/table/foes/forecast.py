"""`danger`: how the staged or present fight is likely to go, in words."""

from collections.abc import Iterator
from fractions import Fraction
from time import process_time

from dungeon_tui.analysis.danger import MOST_ROUNDS, Danger, Tally
from dungeon_tui.analysis.odds import percent
from dungeon_tui.play.table import traits
from dungeon_tui.play.table.offers import refuse_if_waiting
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.wording import counted

MOST_FIGHTS = 5_000
MOST_NAMED = 6


class FightForecast:
    """It only reads the table, and is worked out a little at a time."""

    def __init__(self, snapshot: TableSnapshot) -> None:
        refuse_if_waiting(snapshot)
        state, staged = snapshot.state, snapshot.scene.staged
        if not state.standing:
            raise RefusedError("danger needs a hero who is standing")
        if not staged and not state.living_foes:
            raise RefusedError("danger needs foes: stage some, or start a fight")
        opening = (snapshot.bring_on(staged, snapshot.room_danger),) if staged else ()
        self._snapshot = snapshot
        self._danger = Danger(snapshot.ruleset_info, snapshot.book, state, opening)
        self._moves = self._danger.working(MOST_FIGHTS)

    def work_for(self, seconds: float) -> bool:
        """Whether there is more to do. The seconds are this process's own, so a busy machine is no less exact."""
        deadline = process_time() + seconds
        return any(process_time() >= deadline for _ in self._moves)

    def figures(self) -> dict[str, object]:
        tally = self._danger.tally
        return {"win_rate": tally.win_rate, "win_rate_ci": tally.interval, "fights": tally.fights}

    def lines(self, *, working: bool = False) -> tuple[str, ...]:
        tally = self._danger.tally
        if not tally.fights:
            return "Playing it out…" if working else "This fight is too long to play out in time.", *self._assumed()
        fights = f"{tally.fights:,} {'fight' if tally.fights == 1 else 'fights'}{' so far' if working else ''}"
        chance = f"The party wins {_share(tally.wins, tally)} (95% sure of {_interval(tally)}), in {fights}."
        return chance, self._falls(tally), *_lengths(tally), *self._assumed()

    def _falls(self, tally: Tally) -> str:
        heroes = self._snapshot.state.heroes
        named = [f"{heroes[hero].name} {_share(falls, tally)}" for hero, falls in tally.falls.most_common(MOST_NAMED)]
        more = f", and {len(tally.falls) - MOST_NAMED} more" if len(tally.falls) > MOST_NAMED else ""
        return f"Chance of falling: {', '.join(named)}{more}." if named else "Nobody fell."

    def _assumed(self) -> Iterator[str]:
        snapshot = self._snapshot
        sides = (len(snapshot.state.living_foes), "in the fight"), (len(snapshot.scene.staged), "staged")
        against = " and ".join(f"{counted(count, 'foe')} {where}" for count, where in sides if count)
        favourites = ", ".join(name.replace("-", " ") for name, _ in self._danger.tally.used.most_common(3))
        spending = f"spend whatever helps (most often {favourites})" if favourites else "spend whatever helps"
        play = "only attack, which did best" if self._danger.plain_is_better else spending
        yield f"Against {against}. The heroes {play}, and never flee or talk."
        if plain := self._danger.outdone_attacks:
            yield f"It matters: with attacks alone they won {plain.wins} of the first {plain.fights}."
        whole = snapshot.with_staged
        not_run = traits.left_to_game_master(whole, traits.living_kinds(whole))
        left = [f"{name}'s {what}" for name, what in not_run.items()]
        if snapshot.notes:
            left.append("what you have written on the sheets")
        if left:
            yield f"Not counted: {'; '.join(left)}."
        if not_run:
            still_left = traits.left_to_game_master(traits.as_run_by_table(snapshot), traits.living_kinds(whole))
            if still_left != not_run:
                yield f"To count {'more of ' if still_left else ''}those traits, type house {traits.SWITCH}=table."
        yield from snapshot.table_rules.reminders(snapshot.book, whole.state)


def _lengths(tally: Tally) -> Iterator[str]:
    if tally.rounds:
        shortest, longest = tally.length(0.1), tally.length(0.9)
        spread = f", and mostly {shortest} to {longest}" if shortest < longest else ""
        yield f"It takes about {counted(tally.length(0.5), 'round')}{spread}."
    if tally.endless:
        endless = percent(Fraction(tally.endless, tally.fights))
        yield f"{endless} had not ended after {MOST_ROUNDS} rounds, and count as not won."


def _share(count: int, tally: Tally) -> str:
    """0% and 100% mean certain, and no number of fights shows that."""
    if count in (0, tally.fights):
        return "every time" if count else "none"
    return percent(Fraction(count, tally.fights))


def _interval(tally: Tally) -> str:
    low, high = (percent(Fraction(end)) for end in tally.interval)
    if tally.wins == tally.fights:
        return low if low.startswith(">") else f"{low} or more"
    if not tally.wins:
        return high if high.startswith("<") else f"{high} or less"
    return low if low == high else f"{low} to {high}"
