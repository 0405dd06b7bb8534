"""What this machine can compute on."""

import platform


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

    return "cuda" if torch.cuda.is_available() else "cpu"


def training_device() -> str:
    import torch

    return "mps" if torch.backends.mps.is_available() else scoring_device()
