"""Whether PyTorch is here. Training needs it, and so does every model but `compact`."""

import importlib.util
import os
import platform
import sys
from pathlib import Path

from sentiment_core.errors import UserError
from sentiment_core.models.locking import in_turn
from sentiment_core.results import Progress

_INSTALLING = Path(sys.prefix, "installer", "lock")
"""Held by run.py, which opens the dashboard first and installs PyTorch meanwhile."""


def require(progress: Progress) -> None:
    """Waits while it is being installed, and refuses if it is still not here."""
    if os.access(_INSTALLING, os.W_OK):
        with in_turn(_INSTALLING, lambda: progress("install", 0, 0)):
            importlib.invalidate_caches()
    if all(map(importlib.util.find_spec, ("torch", "transformers"))):
        return
    if refusal := unsupported():
        raise refusal
    raise UserError(
        "PyTorch is not installed, and training and every model but compact need it. Connect to "
        "the internet and start Lắng Nghe again, or run `pip install -r requirements.txt`."
    )


def unsupported() -> UserError | None:
    """Why this computer can never have it."""
    is_intel_mac = (platform.system(), platform.machine()) == ("Darwin", "x86_64")
    if not is_intel_mac or importlib.util.find_spec("torch"):
        return None
    return UserError(
        "PyTorch is no longer made for Intel Macs, so this computer cannot train or use any "
        "model but compact. Everything else works."
    )
