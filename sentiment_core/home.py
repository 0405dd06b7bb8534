"""Where a user's data and models are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

_VARIABLE = "LANGNGHE_HOME"


def data_folder() -> Path:
    home = os.environ.get(_VARIABLE) or user_data_path("langnghe", appauthor=False)
    return Path(home).expanduser().resolve()


def cache_folder() -> Path:
    if os.environ.get(_VARIABLE):
        return data_folder() / "cache"
    return user_cache_path("langnghe", appauthor=False)


def trained_models() -> Path:
    return data_folder() / "models"
