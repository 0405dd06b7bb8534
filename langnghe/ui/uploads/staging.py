"""Uploaded files, on disk for as long as their preview is on screen."""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from db.engines.database import cannot_write
from langnghe.language.wording import _
from langnghe.workspace import Workspace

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

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Spares each click a new read of the file."""
        if key not in self._worked_out:
            self._worked_out[key] = work_out()
        result: T = self._worked_out[key]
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
    earlier: dict[str, StagedFile] = st.session_state.get(f"staged-{place}", {})
    staged = {
        key: earlier[key]
        if key in earlier and earlier[key].path.exists()
        else StagedFile(workspace, *file)
        for key, file in offered.items()
    }
    st.session_state[f"staged-{place}"] = staged
    return list(staged.values())
