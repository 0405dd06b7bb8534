"""What this machine can compute on."""

import os
import platform


def core_count() -> int:
    """The cores that this process may use, which in a container are fewer than the machine's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def best_device() -> str:
    from importlib.metadata import version

    # Importing PyTorch takes seconds, so ask it only where its build could have a GPU.
    if platform.system() != "Darwin" and version("torch").endswith("+cpu"):
        return "cpu"
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"
