"""A model folder in the making. It survives a kill, and becomes a model only when it is whole."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from safetensors import SafetensorError

from sentiment_core.errors import UserError

_UNFINISHED = "unfinished"
_SAVE_EVERY_SECONDS = 20
# A base-size model's state is a gigabyte, so a slow disk saves less often.
_MOST_TIME_SAVING = 0.03


def check_output(output: Path) -> None:
    is_resumable = (output / _UNFINISHED).is_dir() and not (output / "config.json").exists()
    if output.exists() and not is_resumable and (not output.is_dir() or any(output.iterdir())):
        raise UserError(
            "{folder} already exists and is not an empty folder. Name a new folder for the "
            "model, so that nothing is overwritten.",
            folder=output,
        )


class Draft:
    def __init__(self, output: Path) -> None:
        check_output(output)
        self._output, self._scratch = output, output / _UNFINISHED
        self._state = self._scratch / "state.pt"
        self._lock = FileLock(self._scratch / "lock", blocking=False)
        self._save_at = time.monotonic() + _SAVE_EVERY_SECONDS
        self.folder = self._scratch / "model"
        self.start = self._scratch / "start"
        """For a base that is made on the spot."""

    def __enter__(self) -> "Draft":
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except Timeout:
            raise UserError(
                "Another training is writing to {folder}. Wait for it, or name another folder.",
                folder=self._output,
            ) from None
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()
        if (self._output / "config.json").exists():
            shutil.rmtree(self._scratch, ignore_errors=True)  # Windows may still map a file.

    def saved_state(self, run: str) -> dict[str, Any] | None:
        """`run` names the base, examples and settings, all of which a resumption must share."""
        import torch

        if not self._state.exists():
            return None
        state: dict[str, Any] = torch.load(self._state, "cpu", weights_only=True)
        if state["run"] != run:
            raise UserError(
                "{folder} holds an unfinished training with other examples or settings. Repeat "
                "that one to finish it, or name another folder.",
                folder=self._output,
            )
        return state

    def is_save_due(self) -> bool:
        return time.monotonic() >= self._save_at

    def save_state(self, run: str, state: dict[str, Any]) -> None:
        import torch

        began, partial = time.monotonic(), self._state.with_suffix(".partial")
        with self._writing(), partial.open("wb") as file:
            torch.save(state | {"run": run}, file)
        partial.replace(self._state)
        took = time.monotonic() - began
        self._save_at = began + max(_SAVE_EVERY_SECONDS, took / _MOST_TIME_SAVING)

    def keep_weights(self, model: Any) -> None:
        with self._writing():
            model.save_pretrained(self._scratch / "next")
        _move_files(self._scratch / "next", self.folder)

    def finish(self) -> None:
        _move_files(self.folder, self._output)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Neither PyTorch nor safetensors raises an OSError when the disk is full."""
        try:
            yield
        except (OSError, RuntimeError, SafetensorError) as error:
            raise UserError(
                "The training could not be saved in {folder}. Free some disk space, and start it "
                "again.",
                folder=self._output,
            ) from error


def _move_files(source: Path, target: Path) -> None:
    # The config goes last: without it, a half-filled folder is not a model.
    for path in sorted(source.iterdir(), key=lambda path: path.name == "config.json"):
        path.replace(target / path.name)
