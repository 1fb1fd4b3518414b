"""A game master who has only the table's replies to go by, and walks a dungeon to its end."""

import re

from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.syntax.words import quoted
from tests.seats import say, sheet

_EXIT = re.compile(r"Exit (\d+): .*\[(.+?)\] \((.*?)\)\.")
_OFFER = re.compile(r"Choose (\d+): (.*)")


def party(table):
    return table.snapshot.sheets()["party"]


def settle(table):
    """Decline any offer that waits in the middle of an action."""
    while table.asking:
        say(table, "pass")


def win_the_fight(table):
    if table.snapshot.scene.staged:
        say(table, "fight")
        settle(table)
    vital = table.snapshot.table_rules.vital
    for foe in table.snapshot.state.foes:
        if table.snapshot.round:
            say(table, f"set {quoted(foe.name)} {vital}={'dead' if vital == 'health' else 0}")
            settle(table)


def patch_up(table):
    """The walk is about the dungeon, so nobody is left to die of it."""
    vital = table.snapshot.table_rules.vital
    for hero in table.snapshot.state.heroes:
        if sheet(table, hero.name)[vital] != (well := "whole" if vital == "health" else 30):
            say(table, f"set {quoted(hero.name)} {vital}={well}")


def take_an_offer(table, random, taken):
    """Each offer of a room is tried at most once. It returns whether there was one."""
    offers = [found for line in say(table, "look").splitlines() if (found := _OFFER.match(line))]
    room = party(table)["room"]
    fresh = [one for one in offers if "Barred:" not in one[2] and (room, one[2][:20]) not in taken]
    fresh = [one for one in fresh if "is lost" not in one[2] and not one[2].startswith("Count the room")]
    if not fresh:
        return False
    offer = random.choice(fresh)
    taken.add((room, offer[2][:20]))
    line = f"choose {offer[1]}"
    while not (reply := run_line(table, line)).ok:
        asked = re.match(r"(?:who|which): (.+?)(?:,| or )", reply.text[0])
        assert asked, f"{line}: {reply.text}"
        line += f" {quoted(asked[1])}"
    settle(table)
    return True


def has_won(table):
    return any(entry.cue == "ending" and "Victory" in entry.text for one in table.beats for entry in one.entries)


def _only_loses(look):
    return "is lost" in look and "is won" not in look


def walk(table, random, most_moves=400):
    """It never overrules a rule, and takes the open exit that it has used least."""
    taken, visits = set(), {}
    for _ in range(most_moves):
        win_the_fight(table)
        patch_up(table)
        while take_an_offer(table, random, taken) and not has_won(table):
            win_the_fight(table)
            patch_up(table)
        if has_won(table):
            return True
        exits = [found for line in say(table, "look").splitlines() if (found := _EXIT.match(line))]
        exits = [one for one in exits if "locked" not in one[3] and "hidden" not in one[3]]
        exits = [one for one in exits if "one way" not in one[3] or not _only_loses(say(table, f"look {one[2]}"))]
        if not exits:
            return False
        way = min(exits, key=lambda one: (visits.get(one[2], 0), random.random()))
        visits[way[2]] = visits.get(way[2], 0) + 1
        say(table, f"go {way[1]}")
        settle(table)
        assert party(table)["room"] == way[2]
    return False
