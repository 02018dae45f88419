"""Links as release f270d6a wrote them in its address bar, with what its page showed for each."""

import json
from pathlib import Path

import pytest
from web.using import shows, visit

RECORD = Path(__file__).parent.parent / "released" / "f270d6a.json"
LINKS = json.loads(RECORD.read_text(encoding="utf-8"))["links"]
FIELDS = "[...document.querySelectorAll('input, textarea, select')].map((field) => field.value)"


@pytest.mark.parametrize("released", LINKS, ids=range(len(LINKS)))
def test_a_link_opens_with_its_edge_and_all_that_was_typed(page, released):
    visit(page, released["link"])
    shows(page, released["edge"])
    assert set(released["holds"]) <= set(page.evaluate(FIELDS))
