"""The site's Python, where an index has 32 bits, against the installed one.

Exact figures must be equal. The cases are discovered: the whole catalogue, each command's examples,
and random wagers for each game. HYPOTHESIS_PROFILE=thorough adds the docs, and more random wagers.
"""

import json
import os
import random
import re
import runpy
import shlex
import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from grammar import BaccaratWriter, CrapsWriter

from houseedge import catalogue
from houseedge.cli import flags
from houseedge.commands.perform import option_groups
from houseedge.commands.registry import FOLDERS, examples, load_study
from houseedge.games.registry import GAMES, catalogue_wager
from houseedge.web.jobs.ask import Ask
from houseedge.web.jobs.language import language

HERE = Path(__file__).parent
IS_THOROUGH = os.environ.get("HYPOTHESIS_PROFILE") == "thorough"
RANDOM = 60 if IS_THOROUGH else 6  # wagers for each game and each way of writing them

# Each passes 2**31 in some count, key or amount, or takes a path that is compiled when installed.
LARGE = [
    "analyze baccarat/dragon-7 baccarat/either-pair --decks 1,27,28",
    "analyze craps/fire --dice 1000,1001,1002,1003,1004,1005",
    "count baccarat/dragon-7 --calculate",
    "count baccarat/either-pair --depth 26 --tags A=1,K=-1",
    "chance baccarat 'p1 == b2 and p3.suit == b3.suit and p2 != b1' --remove 'Ah 2d 3c 4s 5h'",
    "design baccarat/dragon-bonus-player --edge 2..3",
    "session craps/field --bankroll 5,000,000,000 --bet 1,000,000,001 --bets 50",
    "session strategies/martingale --bankroll 30,000,000,000 --rolls 20",
    "audit examples/pit-log.csv",
    "table examples/craps-table.toml --rolls 1,000",
    "best craps/field --bankroll 310 --goal 620 --max-bet 1",
]


def parsed(line):
    """A command line as the values that its study is given. It draws and saves nothing."""
    name, *words = shlex.split(line)
    study, given = load_study(name), []
    flags.command(name, "", "", option_groups(study), given.append)(words, standalone_mode=False)
    return name, given[0] | dict.fromkeys(["plot", "force", "output", "tables"])


def catalogue_lines():
    for each in catalogue.ids():
        yield f"analyze {each}" + (" --paytable all" if catalogue_wager(each).paytables else "")
    for each in catalogue.strategy_ids():
        game = GAMES[re.search(r'(?m)^game = "(\w+)"', catalogue.text(each))[1]]
        yield f"strategy {each}"
        yield f"session {each} --bankroll 500 --{game.round}s 12"


def random_wagers():
    """From the tests' grammar where a game has one, and from the menus of each game's page."""
    rng = random.Random(26)
    for name, game in language(Ask({}))["games"].items():
        verbs = [verb for menu in game["menus"] for verb in menu["verbs"]]
        phrases = [code for verb in verbs for _, code in verb["choices"]]
        writers = [lambda: "({}) and ({}) or ({})".format(*rng.sample(phrases, 3))]  # noqa: B023
        if grammar := {"baccarat": BaccaratWriter, "craps": CrapsWriter}.get(name):
            writer = grammar(None)
            writer.pick = lambda *choices: rng.choice(choices)
            writers.append(lambda: writer.test(2))  # noqa: B023
        for write in writers * RANDOM:
            rows = (
                f'\n[[outcome]]\nwhen = "{write()}"\npays = {rng.randint(1, 999)}' for _ in "ab"
            )
            yield game["blank"].partition("[[outcome]]")[0] + "".join(rows)


def docs_lines(folder):
    for page in sorted((HERE.parents[1] / "docs").rglob("*.md")):
        for kind, text in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text("utf-8")):
            if named := re.match(r"# (\S+\.(?:toml|csv))\n", text):
                (folder / f"{page.stem}-{named[1]}").write_text(text, encoding="utf-8")
            for line in re.findall(
                r"(?m)^\$ houseedge (.*?)(?: +#.*)?$", text * (kind == "console")
            ):
                if not re.search(r" > \S+$|--help", line):
                    yield re.sub(r"(?<= )[\w-]+\.(toml|csv)\b", rf"{page.stem}-\g<0>", line)


def all_lines(folder):
    shutil.copytree(HERE.parents[1] / "examples", folder / "examples", dirs_exist_ok=True)
    yield from catalogue_lines()
    for n, text in enumerate(random_wagers()):
        (folder / f"random-{n}.toml").write_text(text, encoding="utf-8")
        yield f"analyze random-{n}.toml"
    yield from LARGE
    shown = [line.strip() for each in FOLDERS for line in examples(each).split("\n")]
    for line in [*shown, *(docs_lines(folder) if IS_THOROUGH else ())]:
        if line and line.split()[0] in FOLDERS.keys() - {"export", "show"}:  # these write files
            yield line


def differences(native, found, path=""):
    """A float may differ by rounding. The bound on its error is itself made of rounding."""
    leeway = 0.1 if path.endswith("/error") else 1e-9
    if isinstance(native, dict) and isinstance(found, dict) and native.keys() == found.keys():
        for key in native:
            yield from differences(native[key], found[key], f"{path}/{key}")
    elif isinstance(native, list) and isinstance(found, list) and len(native) == len(found):
        for n, pair in enumerate(zip(native, found, strict=True)):
            yield from differences(*pair, f"{path}/{n}")
    elif found != (pytest.approx(native, leeway, 1e-9) if isinstance(native, float) else native):
        yield f"{path}: {str(native)[:200]} natively, and {str(found)[:200]} on the site"


def test_the_comparison_sees_one_wrong_digit():
    assert list(differences({"a": [2**53, "1/3", 0.5]}, {"a": [2**53, "1/3", 0.5 + 1e-12]})) == []
    assert len(list(differences([2**53, "1/3", 0.5, []], [2**53 + 1, "1/4", 0.500001, [1]]))) == 4


def test_the_site_gives_the_figures_of_the_installed_package(pyodide, tmp_path, monkeypatch):
    lines = list(dict.fromkeys(all_lines(tmp_path)))
    cases = list(map(parsed, lines))
    (tmp_path / "cases.json").write_text(json.dumps(cases), encoding="utf-8")
    with pyodide(HERE / "figures.py", tmp_path) as process, chdir(tmp_path):
        monkeypatch.setattr("houseedge.installed._IN_BROWSER", True)  # for the same refusals
        figures = runpy.run_path(str(HERE / "figures.py"))["figures"]
        native = [figures(*case) for case in cases]
        assert (process.communicate()[1], process.returncode) == ("", 0)
    found = json.loads((tmp_path / "found.json").read_text(encoding="utf-8"))
    wrong = [x for each in zip(native, found, lines, strict=True) for x in differences(*each)]
    assert not wrong, "\n".join(wrong)

    refused = {line for line, each in zip(lines, found, strict=True) if "refused" in each}
    assert refused.isdisjoint([*catalogue_lines(), *LARGE])
    assert sum("random-" in line for line in refused) < sum("random-" in x for x in lines) / 3
