"""Uploaded files, on disk for as long as their preview is on screen."""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ParamSpec, TypeVar

from streamlit.typing import UploadedFile

from db.engines.database import cannot_write
from langnghe.ingest.files import Table
from langnghe.language.wording import _
from langnghe.ui import visit
from langnghe.workspace import Workspace

P = ParamSpec("P")
T = TypeVar("T")


class StagedFile:
    """Its folder is deleted when the session lets go of it."""

    def __init__(
        self, workspace: Workspace, name: str, contents: bytes | memoryview, slot: str = ""
    ) -> None:
        self.name = name
        self.slot = slot
        """Unlike `key`, it stays the same when pasted text is changed."""
        self._worked_out: dict[Hashable, Any] = {}
        try:
            self._folder = TemporaryDirectory(dir=workspace.uploads, ignore_cleanup_errors=True)
            self.path = Path(self._folder.name) / "file"
            self.path.write_bytes(contents)
        except OSError as error:
            raise cannot_write(workspace.folder, error.strerror) from error

    @property
    def key(self) -> str:
        return self.path.parent.name

    def once(self, function: Callable[P, T], *values: P.args, **named: P.kwargs) -> T:
        """Keeps what a call gives, to spare each click a new read of the file."""
        # Tables come from here too, so one table is always the same object.
        given = [id(value) if isinstance(value, Table | Workspace) else value for value in values]
        call = function, *given, *named.items()
        if call not in self._worked_out:
            self._worked_out[call] = function(*values, **named)
        result: T = self._worked_out[call]
        return result


def stage(
    workspace: Workspace,
    uploads: Sequence[UploadedFile],
    pasted: str,
    place: str,
    paste_slot: str = "",
) -> list[StagedFile]:
    offered: dict[str, tuple[str, bytes | memoryview, str]] = {
        upload.file_id: (upload.name, upload.getbuffer(), upload.file_id) for upload in uploads
    }
    if pasted.strip():
        offered[pasted] = (_("Pasted text") + ".txt", pasted.encode(), paste_slot)
    earlier: dict[str, StagedFile] = visit.state().get(f"staged-{place}", {})
    kept = {key: file for key, file in earlier.items() if file.path.exists()}
    staged = {key: kept.get(key) or StagedFile(workspace, *file) for key, file in offered.items()}
    visit.state()[f"staged-{place}"] = staged
    return list(staged.values())
