import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own workspace."""
    monkeypatch.setenv("LANGNGHE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("LANGNGHE_MODEL", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets, which CI must have and a contributor need not."""
    folder = Path(os.environ.get("LANGNGHE_TEST_DATA", Path(__file__).parents[2] / "shared/data"))
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "the public data sets are not here; LANGNGHE_TEST_DATA names their folder"
        )
    return folder
