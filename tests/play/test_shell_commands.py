import sys

from dungeon_tui.play.common.shell_commands import command_line


def test_a_command_is_quoted_for_the_platform_s_shell(monkeypatch):
    words = "play", "--seed", "a b", "--house", "fog=round"
    monkeypatch.setattr(sys, "platform", "darwin")
    assert command_line(*words) == "dungeon-tui play --seed 'a b' --house fog=round"
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(*words) == 'dungeon-tui play --seed "a b" --house fog=round'
