"""The command that the site offers for work that a browser cannot do must do that same work."""

import base64
import json
import shlex
from pathlib import Path

import pytest
from docx import Document

from houseedge import catalogue
from houseedge.web.answering import answer

WAGER = catalogue.text("baccarat/dragon-7")
STRATEGY = 'name = "Mine"\ngame = "craps"\n[[bet]]\nwager = "craps/pass"\namount = 1\n'
LOG = "wager,amount,bets,win\ncraps/pass,495,1,495\n"
AUTHOR = 'O\'Neil & "Sons"'
MEMO = {"memo": ".docx"}


@pytest.mark.parametrize(
    ("job", "values", "expected"),
    [
        # 400 x (25 x 7.61133% + 100 x 1.05791%), from the published edges
        (
            "table",
            MEMO | {"stakes": ["wager=25", "baccarat/banker=100"], "hands": "400"},
            "1,184.3",
        ),
        ("strategy", MEMO | {"strategy_text": STRATEGY}, "1.4141%"),  # 7/495
        (
            "strategy-session",
            MEMO | {"strategy_text": STRATEGY, "bankroll": "1", "goal": "2"},
            "49.2929%",  # 244/495
        ),
        (
            "audit",
            MEMO | {"log": base64.b64encode(LOG.encode()).decode(), "log_name": "pit log.csv"},
            "49.29",
        ),
        ("report", {"suffix": ".docx", "author": AUTHOR, "omit": ["simulation"]}, AUTHOR),
    ],
)
def test_the_offered_command_writes_the_same_document(job, values, expected, run, monkeypatch):
    with monkeypatch.context() as browser:
        browser.setattr("houseedge.installed._IN_BROWSER", True)
        refusal = json.loads(answer(json.dumps([job, {"text": WAGER, **values}]), print))["error"]
    for name, text in {"wager.toml": WAGER, "strategy.toml": STRATEGY, "pit log.csv": LOG}.items():
        Path(name).write_text(text, encoding="utf-8")
    program, *words = shlex.split(refusal["command"])
    assert program == "houseedge"
    assert ("wager.toml" in refusal["command"]) == (job in ("table", "report"))
    run(*words)
    document = Document(next(Path().glob("*.docx")).name)
    assert expected in "".join(document.element.xpath("//w:t/text()"))
