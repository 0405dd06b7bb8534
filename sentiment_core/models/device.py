"""What this machine can compute on."""

import logging
import platform
from functools import cache

log = logging.getLogger(__name__)

gpu_failures: list[str] = []
"""Why this process has had to leave its GPU for the CPU."""


def core_count() -> int:
    """The cores that this process may use, which in a container are fewer than the machine's."""
    from joblib import cpu_count

    return int(cpu_count())


def scoring_device() -> str:
    """Never Apple's GPU, which crashes under two threads and keeps memory for every length."""
    from importlib.metadata import PackageNotFoundError, version

    try:
        build = version("torch").partition("+")[2]
    except PackageNotFoundError:
        return "cpu"
    # Importing PyTorch takes seconds, so ask it only if its build has CUDA. On Linux, PyPI's has.
    if build == "cpu" or not (build or platform.system() == "Linux"):
        return "cpu"
    import torch

    return "cuda" if torch.cuda.is_available() and computes_on("cuda") else "cpu"


@cache
def computes_on(device: str) -> bool:
    """PyTorch calls a GPU available even if it is too old for any of its kernels."""
    import torch

    try:
        square = torch.ones(8, 8, dtype=torch.float16, device=device)
        (square @ square).sum().item()
    except Exception as error:
        if "out of memory" in str(error):
            return True  # It is only busy, which `GpuRunner` sees to.
        note_gpu_failure(error)
        return False
    return True


def note_gpu_failure(error: Exception) -> None:
    reason = str(error).strip().partition("\n")[0].partition(". ")[0][:200]
    gpu_failures.append(reason)
    log.warning("PyTorch cannot use the GPU (%s), so the CPU does the work, more slowly.", reason)


def training_device() -> str:
    import torch

    return "mps" if torch.backends.mps.is_available() else scoring_device()
