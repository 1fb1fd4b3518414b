from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.rules.registry import find_ruleset

BRAM = "hero Bram paladin str=7 dex=7 prof=7 int=7 hp=20 adrenaline=3 armour=none weapons=long-sword row=front"
ILSE = "hero Ilse mage str=7 dex=7 prof=7 int=9 hp=7 mana=15 armour=none weapons=sling row=back"
GROK = "foe Grok hp=30 dex=7 hit=0 damage=d6 armour=0 row=front"


def say(table, *lines):
    """Every line must be accepted. Gives the last reply's text."""
    for line in lines:
        reply = run_line(table, line)
        assert reply.ok, f"{line}: {reply.text}"
    return "\n".join(reply.text) if lines else ""


def seated(rules, *lines, typed=True):
    table = new_table(find_ruleset(rules), "test", typed_dice=typed)
    say(table, *lines)
    return table


def skirmish(*lines, typed=True):
    return seated("crawler", BRAM, ILSE, "room", GROK, *lines, typed=typed)


def refused(table, line):
    """The reason. The table must be just as it was."""
    before = table.text(), table.snapshot.sheets()
    reply = run_line(table, line)
    assert not reply.ok, f"{line}: {reply.text}"
    assert (table.text(), table.snapshot.sheets()) == before
    return reply.text[0]


def sheet(table, name):
    return table.snapshot.sheets()[name]
