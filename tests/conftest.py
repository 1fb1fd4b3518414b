import gc
import os
from hashlib import sha256

import pytest
import tomli_w
from hypothesis import settings

from dungeon_tui.cli.commands import GC_THRESHOLD
from dungeon_tui.rules.registry import RULESETS
from tests.bench import SHIPPED_RULESETS

# Users' machines do not set these, and the game's own processes inherit them from the tests.
for variable in [name for name in os.environ if name.startswith("PYTHON")]:
    del os.environ[variable]

# Read by Textual as it is imported. The tests of motion turn it back on.
os.environ["TEXTUAL_ANIMATIONS"] = "none"

gc.set_threshold(GC_THRESHOLD)  # as the command does

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # The modules and the tests last for the whole run, so no search for garbage need go through them.


@pytest.fixture(scope="session", autouse=True)
def remembered_toml():
    """Thousands of saves hold the same book, and the library is slow to write it. The same data gives the same text."""
    dumps, texts = tomli_w.dumps, {}

    def remembering(data, **options):
        key = sha256(repr((data, options)).encode()).digest()
        if key not in texts:
            texts[key] = dumps(data, **options)
        return texts[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tomli_w, "dumps", remembering)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch a player's real saves, or leave files in the checkout."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DUNGEON_TUI_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(params=RULESETS, ids=lambda ruleset_info: ruleset_info.id)
def ruleset_info(request):
    """Runs a test once for each registered ruleset."""
    return request.param


@pytest.fixture(params=[one for one in RULESETS if one.has_table], ids=lambda ruleset_info: ruleset_info.id)
def table_ruleset_info(request):
    """Runs a test once for each ruleset that has a table."""
    return request.param


@pytest.fixture(params=SHIPPED_RULESETS, ids=lambda ruleset_info: ruleset_info.id)
def shipped_ruleset_info(request):
    """Runs a test once for each of the game's own three rulesets, which have every optional part."""
    return request.param
