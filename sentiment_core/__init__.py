"""Text in, predictions out. Heavy libraries load only when a model does."""

import os
import sys

from sentiment_core.analyzer import Analyzer
from sentiment_core.errors import UserError
from sentiment_core.results import LABELS, Explanation, Label, Prediction, Progress, Remark, Word

# ONNX Runtime reports usage to its maker unless it finds this when it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Read when PyTorch is imported. At the default its idle threads starve each other on a busy
# computer, and with no spinning at all training takes a quarter longer.
os.environ.setdefault("GOMP_SPINCOUNT", "1000")
if sys.platform == "win32":
    # Where msvc-runtime puts MSVCP140.dll. A virtual environment's Python does not look there.
    os.add_dll_directory(sys.prefix)

__all__ = [
    "LABELS",
    "Analyzer",
    "Explanation",
    "Label",
    "Prediction",
    "Progress",
    "Remark",
    "UserError",
    "Word",
]
