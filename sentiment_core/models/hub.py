"""Downloads from the Hugging Face hub into its usual cache, without ever hanging on it."""

import errno
import logging
import os
import queue
import shutil
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from sentiment_core.errors import UserError
from sentiment_core.models.locking import in_turn
from sentiment_core.results import Progress

ANSWER_SECONDS = 6
STALL_SECONDS = 45
_DISK_FAULTS = {errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS, errno.ENOTDIR}

_SETTINGS = ["config.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"]
_VOCABULARY = ["tokenizer.json", "vocab.txt", "vocab.json", "sentencepiece.bpe.model", "spm.model"]
_MERGES = ["merges.txt", "bpe.codes"]
_SAFETENSORS = ["model.safetensors", "model.safetensors.index.json", "model-*.safetensors"]
_PICKLES = ["pytorch_model.bin", "pytorch_model.bin.index.json", "pytorch_model-*.bin"]


class HubUnavailable(UserError):
    """Its advice suits a sentiment model. Whoever wants another kind gives their own."""


def _needed(names: Collection[str]) -> list[str]:
    """Patterns for the model's files, with one form of its weights. Empty if there is no model."""
    for weights in (_SAFETENSORS, _PICKLES):
        if "config.json" in names and any(name in names for name in weights):
            return [*_SETTINGS, *_VOCABULARY, *_MERGES, *weights]
    return []


def cached(repository: str, revision: str | None) -> Path | None:
    """The model's folder, if the whole of it is on this machine."""
    from huggingface_hub import errors, snapshot_download

    # This raises if a file that matches the patterns was listed by the hub and has not arrived.
    find = partial(snapshot_download, repository, revision=revision, local_files_only=True)
    with suppress(errors.LocalEntryNotFoundError, errors.HFValidationError):
        folder = Path(find(allow_patterns="config.json"))
        # A download by another program has no such listing, and may be only a part of the model.
        names = {path.name for path in folder.iterdir() if path.exists()}
        if _needed(names) and names.intersection(_VOCABULARY):
            return Path(find(allow_patterns=_needed(names)))
    return None


def remove(repository: str) -> None:
    from huggingface_hub import constants, scan_cache_dir

    cache = scan_cache_dir(constants.HF_HUB_CACHE)
    stored = [repo for repo in cache.repos if repo.cache_id == f"model/{repository}"]
    cache.delete_revisions(*(r.commit_hash for repo in stored for r in repo.revisions)).execute()


def download(repository: str, revision: str | None, progress: Progress) -> Path:
    """Some of the client's requests have no time-out, so it runs in a thread that we can leave."""
    news: queue.SimpleQueue[tuple[int, int] | Path | Exception] = queue.SimpleQueue()
    abandoned = threading.Event()

    def report(done: int, total: int) -> None:
        if abandoned.is_set():
            raise InterruptedError
        news.put((done, total))

    def work() -> None:
        try:
            news.put(_download(repository, revision, report))
        except Exception as error:
            news.put(error)

    _set_up_client()
    threading.Thread(target=work, daemon=True).start()
    try:
        item = news.get(timeout=ANSWER_SECONDS)
        while isinstance(item, tuple):
            progress("download", *item)
            item = news.get(timeout=STALL_SECONDS)
    except queue.Empty:
        item = TimeoutError()
    finally:
        abandoned.set()
    if isinstance(item, Exception):
        raise _explained(repository, item) from item
    return item


def _set_up_client() -> None:
    from huggingface_hub import constants, file_download

    # Plain HTTP, whose progress bar can both count the bytes and stop the download.
    constants.HF_HUB_DISABLE_XET = constants.HF_HUB_DISABLE_TELEMETRY = True
    # Progress is heard once a chunk, so with the usual 10 MB a slow line would pass for a dead one.
    constants.DOWNLOAD_CHUNK_SIZE = 128 * 1024
    # Python cannot exit before the client's own threads do, and they try each request six times.
    constants.HF_HUB_DOWNLOAD_TIMEOUT = constants.HF_HUB_ETAG_TIMEOUT = ANSWER_SECONDS
    file_download._ETAG_RETRY_TIMEOUT = ANSWER_SECONDS
    # Windows has no symlinks by default, and one revision of a model needs none.
    constants.HF_HUB_DISABLE_SYMLINKS_WARNING = True
    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)


def _download(repository: str, revision: str | None, report: Callable[[int, int], None]) -> Path:
    from huggingface_hub import HfApi, constants, snapshot_download
    from huggingface_hub.file_download import repo_folder_name

    # Unlike the client's other requests, this one is not tried again, so a refusal is told at once.
    listing = HfApi().model_info(repository, revision=revision, timeout=ANSWER_SECONDS)
    if not (needed := _needed({file.rfilename for file in listing.siblings or []})):
        raise UserError(
            "{name} on Hugging Face is not a transformers model: it has no config.json or no "
            "PyTorch weights. Choose another model.",
            name=repository,
        )
    report(0, 0)

    patterns = [*needed, "README.md"]  # The card states the licence.
    fetch = partial(snapshot_download, repository, revision=revision, allow_patterns=patterns)
    cache = Path(constants.HF_HUB_CACHE)
    folder = repo_folder_name(repo_id=repository, repo_type="model")
    # The client has a lock too, but waits for it in a silence that would pass for a stall.
    with in_turn(cache / ".locks" / f"{folder}.lock", lambda: report(0, 0)):
        # It neither resumes nor deletes what a killed process had received.
        for leftover in (cache / folder / "blobs").glob("*.incomplete"):
            with suppress(OSError):
                leftover.unlink()
        files: Any = fetch(dry_run=True, tqdm_class=_silent_bar(lambda done: None))
        size = sum(file.file_size or 0 for file in files if file.will_download)
        # It would only warn, and go on to fill the disk that the workspace is on.
        if size > shutil.disk_usage(cache).free:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        bar = _silent_bar(lambda done: report(done, max(done, size)))
        return Path(fetch(tqdm_class=bar, max_workers=1))


def _silent_bar(tell_bytes: Callable[[int], None]) -> type[Any]:
    """A class of progress bar for the client, which counts both bytes and files with it."""
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, unit: str = "", **options: Any) -> None:
            super().__init__(disable=True)  # type: ignore[no-untyped-call]
            self.counts_bytes = unit == "B"

        def update(self, n: float = 1) -> None:
            self.n += int(n)
            if self.counts_bytes:
                tell_bytes(self.n)

    return Bar


def _explained(repository: str, error: Exception) -> UserError:
    from huggingface_hub.errors import HFValidationError

    if isinstance(error, UserError):
        return error
    response = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
    status = getattr(response, "status_code", None)
    if status in {401, 404} or isinstance(error, HFValidationError):
        return UserError(
            "Hugging Face has no public model called “{name}”, and there is no folder of that "
            "name here. Check the spelling.",
            name=repository,
        )
    if status:
        return HubUnavailable(
            "Hugging Face refused the download of {name} (error {status}). Try again later or "
            "on another network, or use the built-in model compact.",
            name=repository,
            status=status,
        )
    if isinstance(error, OSError) and error.errno in _DISK_FAULTS:
        return UserError(
            "{name} could not be saved: {reason}. Free some disk space, or set HF_HOME to a "
            "folder that can be written.",
            name=repository,
            reason=error.strerror,
        )
    return HubUnavailable(
        "{name} could not be downloaded because Hugging Face did not answer. Check the internet "
        "connection and try again, or use the built-in model compact.",
        name=repository,
    )
