"""Text in, predictions out. Heavy libraries load only when a model does."""

import os

from sentiment_core.analyzer import Analyzer
from sentiment_core.errors import UserError
from sentiment_core.results import LABELS, Explanation, Label, Prediction, Progress, Word

# Both libraries report usage to their makers unless told otherwise before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "LABELS",
    "Analyzer",
    "Explanation",
    "Label",
    "Prediction",
    "Progress",
    "UserError",
    "Word",
]
