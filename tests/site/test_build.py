"""The built folder, the build's refusals, and the workflow that publishes it."""

import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from web.bench import program

ROOT = Path(__file__).parents[2]


@pytest.fixture
def site(monkeypatch):
    """The build's own modules."""
    monkeypatch.syspath_prepend(ROOT / "site")
    yield __import__
    for name in ("build", "packages", "parts"):
        sys.modules.pop(name, None)


def edition(built):
    (script,) = built.glob("page-*/edition.js")
    return json.loads(json.loads(re.search(r"parse\((.*)\);", script.read_text("utf-8"))[1]))


def test_the_first_edge_needs_at_most_15_megabytes_from_a_host_that_compresses_nothing(built):
    parts, first = edition(built)["parts"], edition(built)["first"]
    files = [built / parts[name]["file"] for name in first] + [*built.glob("page-*/**/*.*")]
    assert sum(file.stat().st_size for file in files) <= 15_000_000
    assert set(edition(built)["large"]) == {"python-flint", "typst"}


def test_every_module_of_ours_is_shipped_as_bytecode(built):
    index = gzip.decompress((built / edition(built)["parts"]["houseedge"]["file"]).read_bytes())
    shipped = {path.partition("site-packages/")[2] for path, _ in json.loads(index.split(b"\n")[0])}
    sources = {path.relative_to(ROOT / "src").as_posix() for path in ROOT.glob("src/**/*.py")}
    assert {f"{path}c" for path in sources} <= shipped
    assert shipped.isdisjoint(sources)


def test_both_back_ends_have_the_same_exports():
    def exports(folder):
        text = (ROOT / folder / "server.js").read_text(encoding="utf-8")
        return set(re.findall(r"(?m)^export (?:async )?\w+ (\w+)", text))

    assert exports("site/page") == exports("src/houseedge/web/page") >= {"ask"}
    own, page = (
        {x.name for x in ROOT.glob(f"{each}/*")} for each in ("site/page", "src/*/web/page")
    )
    assert own & page == {"server.js"}


@pytest.mark.parametrize("address", ["example.org", "javascript:alert(1)", "https://a b"])
def test_a_bad_address_is_refused(build, tmp_path, address):
    done = build(tmp_path / "site", "--address", address)
    assert (done.returncode, "starts with https://" in done.stderr) == (2, True)
    assert not (tmp_path / "site").exists()


def test_another_sites_page_is_not_replaced(build, tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    assert "is not this site's" in build(tmp_path).stderr
    assert "is a file" in build(tmp_path / "index.html").stderr
    assert (tmp_path / "index.html").read_bytes() == b"mine"


def test_a_new_edition_replaces_the_old_and_leaves_other_files(site, tmp_path):
    old, new = (f"page-{digit * 16}/style/a.css" for digit in "01")
    for path in (f"www/{old}", "www/parts/runtime-0.bin", "www/CNAME", "www/index.html"):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(b"old")
    for path in (f"new/{new}", "new/parts/runtime-1.bin", "new/index.html"):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(b"new")
    site("build").publish(tmp_path / "new", tmp_path / "www")
    files = [path for path in tmp_path.glob("www/**/*") if path.is_file()]
    left = {path.relative_to(tmp_path / "www").as_posix(): path.read_bytes() for path in files}
    assert left == {"CNAME": b"old"} | dict.fromkeys(
        [new, "parts/runtime-1.bin", "index.html"], b"new"
    )


@pytest.mark.parametrize(
    ("pattern", "changed", "cause"),
    [(r"(?m)^tomlkit.*", "", "tomlkit is not pinned"), (r"sha256:\w{4}", "sha256:0000", "HASHES")],
)
def test_a_wheel_that_is_not_the_pinned_one_is_refused(site, tmp_path, pattern, changed, cause):
    packages = site("packages")
    pins, packages.PINS = packages.PINS.read_text(encoding="utf-8"), tmp_path / "pins.txt"
    packages.PINS.write_text(re.sub(pattern, changed, pins, count=1), encoding="utf-8")
    with pytest.raises(packages.BuildError, match=cause):
        packages.fetch_wheels(tmp_path)


def test_the_workflow_passes_actionlint():
    workflows = list(ROOT.glob(".github/workflows/*.yml"))
    done = subprocess.run(
        [program("actionlint"), *workflows], capture_output=True, encoding="utf-8"
    )
    assert (len(workflows), done.returncode, done.stdout) == (1, 0, "")
