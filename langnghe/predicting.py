"""Keeps one comment that breaks the segmenter or the model from costing the others."""

import logging

from sentiment_core import Analyzer, Prediction

log = logging.getLogger(__name__)


def try_to_predict(analyzer: Analyzer, texts: list[str]) -> list[Prediction]:
    """Empty if some text in the batch is at fault; raises if the model is."""
    try:
        return analyzer.predict(texts)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in the segmenter's Rust code is no Exception.
        log.info("Scoring %d comment(s) failed: %s", len(texts), type(error).__name__)
        analyzer.predict(["ok"])
        return []
