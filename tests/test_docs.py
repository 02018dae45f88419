"""The examples in the README and docs run, and print what the pages show.

A fenced block whose first line is `# NAME.toml` or `# NAME.csv` is saved under that name. In a
`console` block each `$ houseedge` line is run, and the lines under it must appear in its output,
in order; `...` stands for anything. It must exit with status 0, unless the line ends in a comment
such as `# exit status 2`. A `pycon` block is a doctest. Other blocks are not run.
"""

import dataclasses
import doctest
import re
import runpy
import shlex
import shutil
import typing
from pathlib import Path

import pytest

from houseedge.commands.registry import FOLDERS, load_study
from houseedge.display.result import JsonObject

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
EXAMPLE = re.compile(r"(?m)^\$ (.*?)(?: +# exit status (\d+))?\n((?:(?!\$ ).*\n)*)")


def blocks(page):
    return re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"))


def check_session(run, session):
    for command, status, shown in EXAMPLE.findall(session):
        line, _, target = (
            command.partition(" > ") if re.search(r" > \S+\.\w+$", command) else (command, "", "")
        )
        program, *words = shlex.split(line)
        assert program == "houseedge"
        result = run(*words)
        assert result.status == int(status or 0), f"{command} exited with status {result.status}"
        assert result.status != 2 or (result.refusal and shown), command
        if target:
            Path(target).write_text(result.out, encoding="utf-8")
        printed, start = " ".join((result.err + result.out).split()), 0
        for piece in re.split(r"\n|\.\.\.", shown):
            start = printed.find(" ".join(piece.split()), start)
            assert start >= 0, f"{command} did not print {piece!r}:\n{result.err}{result.out}"


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if {"console", "pycon"} & {language for language, _ in blocks(page)}],
    ids=lambda page: f"{page.parent.name}/{page.name}",
)
def test_examples_print_what_the_page_shows(page, run):
    names = {}
    shutil.copytree(ROOT / "examples", "examples")
    for language, text in blocks(page):
        if named := re.match(r"# (\S+\.(?:toml|csv))\n", text):
            Path(named[1]).write_text(text, encoding="utf-8")
        elif language == "console":
            check_session(run, text)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            report = []
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert not runner.run(test, out=report.append, clear_globs=False).failed, report
            names = test.globs


@pytest.mark.parametrize(
    "example", ["--edge 1.17%", "--edge 1.06%  # exit status 1", "--edge 1.17%  # exit status 2"]
)
def test_an_example_with_another_status_fails(example, run):
    with pytest.raises(AssertionError, match="exited with status"):
        check_session(run, f"$ houseedge check baccarat/banker {example}\n")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", x).lower().replace(" ", "-") for x in headings]


def test_the_page_of_options_is_current():
    generator = runpy.run_path(str(ROOT / "docs" / "generate.py"))
    assert generator["PAGE"].read_text(encoding="utf-8") == generator["page"]()


def keys_within(hint):
    """The JSON keys that a result's class declares, with those of the objects inside it."""
    for inner in typing.get_args(hint):
        yield from keys_within(inner)
    if isinstance(hint, type) and issubclass(hint, JsonObject):
        for name, inner in typing.get_type_hints(hint).items():
            if not name.startswith("_"):
                yield name.removesuffix("_")
                yield from keys_within(inner)


@pytest.mark.parametrize("command", FOLDERS)
def test_every_json_key_is_in_the_reference(command):
    page = (ROOT / "docs" / "reference" / "json.md").read_text(encoding="utf-8")
    study = load_study(command)
    keys = {key for x in (study.result, *study.result_with.values()) for key in keys_within(x)}
    if command == "analyze":
        keys = {each.name for each in dataclasses.fields(study.result) if each.repr}
    assert keys
    assert sorted(key for key in keys if f"`{key}`" not in page) == []
