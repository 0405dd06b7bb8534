"""Text in, predictions out. Heavy libraries load only when a model does."""

import os

from sentiment_core.analyzer import Analyzer
from sentiment_core.errors import UserError
from sentiment_core.results import LABELS, Explanation, Label, Prediction, Progress, Word

# ONNX Runtime reports usage to its maker unless it finds this when it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Read when PyTorch is imported. Its idle threads would spin, and starve each other on a busy core.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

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
