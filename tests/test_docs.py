import re
import runpy

import pytest

from tests.terminal import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_rules_pages_say_what_the_game_s_rulebook_says():
    for path, text in runpy.run_path(str(ROOT / "docs" / "make.py"))["pages"]().items():
        assert path.read_text("utf-8") == text, "run: python docs/make.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
