"""A compiled kernel is cached on disk, and the cache is never stale or left damaged."""

import os
import subprocess
import sys

import pytest

from houseedge import compiling

# A package of one kernel, which bakes in a constant from two imports away.
PACKAGE = {
    "__init__.py": "",
    "far.py": "TIMES = 2\n",
    "near.py": "from houseedge import far\nTIMES = far.TIMES\n",
    "kernel.py": (
        "from houseedge.compiling import Kernel\n"
        "from houseedge.near import (\n    TIMES,\n)\n"
        "@Kernel\ndef scale(x):\n    return TIMES * x\n"
    ),
}
CALL = "from houseedge.kernel import scale; print(scale(7), len(scale._ready.stats.cache_hits))"


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "houseedge"
    folder.mkdir()
    for name, text in (PACKAGE | {"compiling.py": compiling._source(compiling.__name__)}).items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def call(package):
    """The kernel's answer in a new process, and whether it came from the cache."""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(package / "cache")}
    printed = subprocess.check_output(
        [sys.executable, "-B", "-c", CALL], cwd=package.parent, env=environment, encoding="utf-8"
    )
    answer, hits = printed.split()
    return int(answer), hits == "1"


def test_a_change_to_an_imported_constant_is_seen(package):
    assert call(package) == (14, False)
    (package / "unrelated.py").write_text("TIMES = 5\n", encoding="utf-8")
    assert call(package) == (14, True)
    (package / "far.py").write_text("TIMES = 3\n", encoding="utf-8")
    assert call(package) == (21, False)


@pytest.mark.parametrize("damaged", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_is_rebuilt(package, damaged):
    call(package)
    (file,) = package.rglob(damaged)
    file.write_bytes(file.read_bytes()[:40])
    assert [call(package), call(package)] == [(14, False), (14, True)]


def test_a_cluster_compares_the_source_of_the_kernels_that_deal(monkeypatch):
    source, cluster = compiling._source, "houseedge.counting.dealt.cluster"
    before = compiling.edition(cluster)
    monkeypatch.setattr(compiling, "_source", lambda n: source(n) + "#" * n.endswith("s.shuffle"))
    assert compiling.edition(cluster) != before
