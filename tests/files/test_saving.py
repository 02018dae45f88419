import errno
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from houseedge import HouseEdgeError
from houseedge.files import saving as module
from houseedge.files.saving import saving


@pytest.mark.parametrize(
    ("fault", "raised"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt),
        (OSError(errno.ENOSPC, "disk full"), HouseEdgeError),
    ],
)
def test_a_failure_leaves_the_old_file_and_no_draft(fault, raised, tmp_path):
    path = tmp_path / "book.xlsx"
    path.write_text("old", encoding="utf-8")
    with pytest.raises(raised), saving(path, force=True) as draft:
        draft.write_text("half", encoding="utf-8")
        raise fault
    assert [each.read_text(encoding="utf-8") for each in tmp_path.iterdir()] == ["old"]


def test_a_file_that_appears_meanwhile_is_not_replaced(tmp_path):
    path = tmp_path / "book.xlsx"
    with pytest.raises(HouseEdgeError, match="`force`"), saving(path, force=False):
        path.write_text("theirs", encoding="utf-8")
    assert path.read_text(encoding="utf-8") == "theirs"


def test_of_two_threads_with_one_new_file_only_one_writes_it(tmp_path, monkeypatch):
    path, check_free, together = tmp_path / "out.txt", module._check_free, threading.Barrier(2)

    def check_then_meet(*arguments):  # each thread finds the name free before either takes it
        check_free(*arguments)
        together.wait(10)

    def write(text):
        try:
            with saving(path, force=False) as draft:
                draft.write_text(text, encoding="utf-8")
        except HouseEdgeError as error:
            return str(error)
        return "written"

    monkeypatch.setattr(module, "_check_free", check_then_meet)
    with ThreadPoolExecutor(2) as pool:
        said = dict(zip("ab", pool.map(write, "ab"), strict=True))
    assert said.pop(path.read_text(encoding="utf-8")) == "written"
    assert "this file exists" in said.popitem()[1]
    assert list(tmp_path.iterdir()) == [path]


def test_a_failed_rename_leaves_no_empty_file(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(type(tmp_path), "replace", refuse)
    with pytest.raises(HouseEdgeError, match="Nothing"), saving(tmp_path / "a.txt", force=False):
        pass
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_excel_holds_is_refused_before_the_work(tmp_path, monkeypatch):
    def held(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    path = tmp_path / "book.xlsx"
    path.write_text("old", encoding="utf-8")
    monkeypatch.setattr("houseedge.files.saving._LOCKS_OPEN_FILES", True)
    monkeypatch.setattr(type(path), "open", held)
    with pytest.raises(HouseEdgeError, match=r"Excel.*close it"), saving(path, force=True):
        pytest.fail("the work began")
