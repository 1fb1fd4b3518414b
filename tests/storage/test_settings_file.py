"""The game edits settings.toml in place."""

import pytest
from attrs import evolve

from dungeon_tui.storage.user import settings

BY_HAND = """\
# Mine, for the old laptop.
format = 1
Theme = "Light"   # easier by day
motion = false    # it flickers

[keys]
# As in vi.
up = "k"
undo = "z"  # habit
"""


def changed(text, **changes):
    settings.path().parent.mkdir(exist_ok=True)
    settings.path().write_bytes(text.encode())
    wanted = evolve(settings.read(), **changes)
    settings.update(lambda old: evolve(old, **changes))
    assert settings.read() == wanted
    return settings.path().read_text("utf-8")


def test_only_the_changed_value_is_rewritten():
    assert changed(BY_HAND, motion=True) == BY_HAND.replace("motion = false", "motion = true")
    assert changed(BY_HAND, theme="dark") == BY_HAND.replace('"Light"', '"dark"')
    assert changed(BY_HAND, keys={"up": "k", "undo": "Z"}) == BY_HAND.replace('"z"', '"Z"')


def test_a_new_setting_goes_above_the_keys_and_every_other_line_stays():
    lines = changed(BY_HAND, dice="typed").splitlines()
    assert lines.index('dice = "typed"') < lines.index("[keys]")
    assert [line for line in lines if line != 'dice = "typed"'] == BY_HAND.splitlines()


@pytest.mark.parametrize("keys", ['keys = { up = "k" }', 'keys.up = "k"', '[Keys]\nUp = "k"'])
@pytest.mark.parametrize("new", [{}, {"down": "j"}, {"up": "i", "down": "j"}], ids=str)
def test_keys_change_however_their_table_is_written(keys, new):
    assert "# mine" in changed(f"\ufeffformat = 1 # mine\r\n{keys}\r\n", keys=new, tips_seen=("doors",))
