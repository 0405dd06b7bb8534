"""Downloads from the Hugging Face hub into its usual cache, without ever hanging on it."""

import errno
import logging
import os
import queue
import re
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from sentiment_core.errors import UserError
from sentiment_core.models.locking import in_turn
from sentiment_core.results import Progress

ANSWER_SECONDS = 6
STALL_SECONDS = 45
# Progress is heard once a chunk, so with the client's 10 MB a slow line would pass for a dead one.
_CHUNK_BYTES = 128 * 1024
_DISK_FAULTS = {errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS, errno.ENOTDIR}
_VOCABULARIES = {
    "tokenizer.json",
    "vocab.txt",
    "vocab.json",
    "sentencepiece.bpe.model",
    "spm.model",
}
_SETTINGS = {
    "config.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "merges.txt",
    "bpe.codes",
    "README.md",
}
# In order of preference: a repository often has both, and one is enough.
_WEIGHTS = (
    r"model(-.+)?\.safetensors(\.index\.json)?",
    r"pytorch_model(-.+)?\.bin(\.index\.json)?",
)


class HubUnavailable(UserError):
    """Its advice suits a sentiment model. Whoever wants another kind gives their own."""


def _weights(names: set[str]) -> list[str]:
    found = ([name for name in sorted(names) if re.fullmatch(kind, name)] for kind in _WEIGHTS)
    return next(filter(None, found), [])


def cached(repository: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(repository, "config.json", revision=revision)
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    names = {path.name for path in folder.iterdir() if path.exists()}
    return folder if _weights(names) and names & _VOCABULARIES else None


def remove(repository: str) -> None:
    from huggingface_hub import constants, scan_cache_dir

    cache = scan_cache_dir(constants.HF_HUB_CACHE)
    stored = [repo for repo in cache.repos if repo.cache_id == f"model/{repository}"]
    cache.delete_revisions(*(r.commit_hash for repo in stored for r in repo.revisions)).execute()


def download(repository: str, revision: str | None, progress: Progress) -> Path:
    """The client's time-outs are long and can be overridden, so it runs in its own thread."""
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
    patience = ANSWER_SECONDS
    try:
        while True:
            try:
                item = news.get(timeout=patience)
            except queue.Empty:
                item = TimeoutError()
            if isinstance(item, Path):
                return item
            if isinstance(item, Exception):
                raise _explained(repository, item) from item
            progress("download", *item)
            patience = STALL_SECONDS
    finally:
        abandoned.set()


def _set_up_client() -> None:
    # HfApi is imported before the clock starts, as that can take seconds on a slow disk.
    from huggingface_hub import HfApi, constants  # noqa: F401

    # Plain HTTP, whose progress callback can both count the bytes and stop the download.
    constants.HF_HUB_DISABLE_XET = constants.HF_HUB_DISABLE_TELEMETRY = True
    constants.DOWNLOAD_CHUNK_SIZE = _CHUNK_BYTES
    # Windows has no symlinks by default, and one revision of a model needs none.
    constants.HF_HUB_DISABLE_SYMLINKS_WARNING = True
    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    # The client only warns, and goes on to fill the disk that the workspace is on.
    warnings.filterwarnings("error", "Not enough free disk space", UserWarning, "huggingface_hub")


def _download(repository: str, revision: str | None, report: Callable[[int, int], None]) -> Path:
    from huggingface_hub import HfApi, constants, hf_hub_download
    from huggingface_hub.file_download import repo_folder_name
    from huggingface_hub.utils.tqdm import tqdm

    listing = HfApi().model_info(
        repository, revision=revision, files_metadata=True, timeout=ANSWER_SECONDS
    )
    sizes = {file.rfilename: file.size or 0 for file in listing.siblings or []}
    weights = _weights(set(sizes))
    if not weights or "config.json" not in sizes:
        raise UserError(
            "{name} on Hugging Face is not a transformers model: it has no config.json or no "
            "PyTorch weights. Choose another model.",
            name=repository,
        )
    # The config comes last, so that an interrupted download is not taken for a whole one.
    names = sorted({*weights, *(sizes.keys() & (_VOCABULARIES | _SETTINGS))} - {"config.json"})
    names.append("config.json")
    sizes, finished = {name: sizes[name] for name in names}, 0

    class Bar(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(disable=True)  # type: ignore[no-untyped-call]
            # Some mirrors list no sizes, and tell them only as each file starts.
            sizes[name] = max(sizes[name], options.get("total") or 0)
            self.received = options.get("initial", 0)

        def update(self, n: float = 1) -> None:
            self.received += int(n)
            report(finished + min(self.received, sizes[name]), sum(sizes.values()))

    cache = Path(constants.HF_HUB_CACHE)
    folder = repo_folder_name(repo_id=repository, repo_type="model")
    # The client has a lock too, but waits for it in a silence that would pass for a stall.
    with in_turn(cache / ".locks" / f"{folder}.lock", lambda: report(0, sum(sizes.values()))):
        # It neither resumes nor deletes what a killed process had received.
        for leftover in (cache / folder / "blobs").glob("*.incomplete"):
            with suppress(OSError):
                leftover.unlink()
        for name in names:
            report(finished, sum(sizes.values()))
            path = hf_hub_download(repository, name, revision=revision, tqdm_class=Bar)
            finished += sizes[name]
    report(finished, finished)
    return Path(path).parent


def _explained(repository: str, error: Exception) -> UserError:
    if isinstance(error, UserError):
        return error
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in {401, 404}:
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
    if isinstance(error, UserWarning):
        error = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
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
