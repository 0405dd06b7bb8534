"""What a trained model's folder says about how it was made."""

import json
from dataclasses import asdict
from pathlib import Path

from sentiment_core.models.checkpoint import RECORD_FILE, Checkpoint
from sentiment_core.text.preparation import REVISION
from sentiment_core.training.examples import Example, fingerprint
from sentiment_core.training.history import History
from sentiment_core.training.loop import Settings

_PREPARATIONS = {
    "as-written": "as it is written",
    "cleaned": "in lower case, with chat spellings written out and stretched letters shortened",
    "segmented": "cleaned, then segmented into words by underthesea (`sản_phẩm rất tốt`)",
}
_CARD = """\
---
language: vi
library_name: transformers
pipeline_tag: text-classification
license: {licence}
---

# Vietnamese sentiment, fine-tuned from {base}

Trained with Lắng Nghe on {examples} labelled comments. It keeps the licence of its base.

On the {figures.comments} validation comments, which also chose the epoch that was kept ({epoch}),
accuracy is {figures.accuracy:.3f} and macro F1 is {figures.macro_f1:.3f}.

It was given text {preparation}.
`sentiment_core.Analyzer.load(FOLDER)` does that for you. With transformers alone, give it text in
that form:

```python
from transformers import pipeline

pipeline("text-classification", FOLDER)("sản phẩm rất tốt")
```

`{record}` has the settings, the curves and a checksum of each text that it was trained on.
"""


def write(
    folder: Path,
    base: Checkpoint,
    base_name: str,
    licence: str | None,
    training: list[Example],
    settings: Settings,
    history: History,
) -> None:
    seen = {*base.record.get("seen", []), *(fingerprint(example.text) for example in training)}
    record = {
        "base": base_name,
        "examples": len(training),
        "text_preparation": base.preparation,
        "preparation_revision": REVISION,
        "settings": asdict(settings),
        "curves": history.curves(),
        "seen": sorted(seen),
    }
    (folder / RECORD_FILE).write_text(json.dumps(record), encoding="utf-8")
    card = _CARD.format(
        licence=licence or "unknown",
        base=base_name,
        examples=len(training),
        figures=history.best.figures,
        epoch=history.best.number,
        preparation=_PREPARATIONS[base.preparation],
        record=RECORD_FILE,
    )
    (folder / "README.md").write_text(card, encoding="utf-8")
