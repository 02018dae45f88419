"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from houseedge.errors import InputError, Place

# Windows will neither write nor replace a file that Excel holds open.
_LOCKS_OPEN_FILES = os.name == "nt"


@contextmanager
def saving(path: Path, force: bool) -> Iterator[Path]:
    """Yield a draft beside `path`, which replaces it only if the block ends well.

    Enter it before long work: a path that cannot be written is refused at once.
    """
    place = Place(str(path))
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".houseedge-{secrets.token_hex(6)}{path.suffix}")
    try:
        _check_free(target, force, place)
        draft.touch(exist_ok=False)
        try:
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            _check_free(target, force, place)
            _put_in_place(draft, target, force, place)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = f"cannot write this file: {error.strerror or error}. Nothing was changed."
        if isinstance(error, PermissionError) and os.path.isfile(target):
            cause += " If it is open in Excel or another program, close it and try again."
        raise InputError(cause, place) from None


def _put_in_place(draft: Path, target: Path, force: bool, place: Place) -> None:
    # Only one writer can create the name. To look first and rename after would let two through.
    try:
        target.touch(exist_ok=False)
    except FileExistsError:
        if not force:
            raise _exists(place) from None
        shutil.copymode(target, draft)
        draft.replace(target)
        return
    try:
        draft.replace(target)
    except BaseException:
        target.unlink(missing_ok=True)
        raise


def _exists(place: Place) -> InputError:
    return InputError("this file exists.", place, "Add $force to replace it, or choose another.")


def _check_free(target: Path, force: bool, place: Place) -> None:
    if not target.parent.is_dir():
        raise InputError("its folder does not exist. Create it, or choose another.", place)
    if target.exists() and not target.is_file():
        raise InputError("this is a folder or a device. Name a file.", place)
    if target.exists() and not force:
        raise _exists(place)
    if target.exists() and _LOCKS_OPEN_FILES:
        target.open("rb+").close()
