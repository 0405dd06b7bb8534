"""Comments a second, start-up, memory and the time of an explanation."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd
import psutil

from benchmarks.models import rivals
from sentiment_core import Analyzer
from sentiment_core.text.cleaning import lacks_accents

ROUNDS = 3
_SCORE_STDIN = (
    "import sys, json, sentiment_core\n"
    "sentiment_core.Analyzer.load(sys.argv[1]).predict(json.load(sys.stdin))"
)


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def throughput_table(
    ours: dict[str, rivals.Predict], phobert: Path, scratch: Path, texts: list[str]
) -> pd.DataFrame:
    """Each round gives every contender the same comments, which none of them has met before."""
    contenders: dict[str, Callable[[Sequence[str]], object]] = {
        "transformers.pipeline": rivals.pipeline(phobert),
        "plain ONNX Runtime int8": rivals.plain_int8(phobert, scratch),
        "phobert": Analyzer.load(str(phobert)).predict,
        **ours,
    }
    for run in contenders.values():
        run(["Khởi động trước khi bấm giờ."])
    # Without the unaccented ones, which would flatter a large model by going to compact.
    accented = [text for text in texts if not lacks_accents(text)]
    rounds = [accented[start::ROUNDS] for start in range(ROUNDS)]
    seconds = pd.DataFrame(
        [{name: _seconds(run, part) for name, run in contenders.items()} for part in rounds]
    )
    rates = len(accented) / seconds.sum()
    return pd.DataFrame(
        {
            f"comments a second ({len(accented)})": rates,
            "times the pipeline": rates / rates.iloc[0],
            "times plain int8": rates / rates.iloc[1],
        }
    )


def measured_process(command: list[str], given: bytes = b"", **options: Any) -> tuple[float, float]:
    """Its seconds and its peak resident gigabytes."""
    began, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdin=subprocess.PIPE, **options)
    process.stdin.write(given)
    process.stdin.close()
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - began, peak / 1e9


def _scoring_process(model: Path, texts: list[str]) -> tuple[float, float]:
    command = [sys.executable, "-c", _SCORE_STDIN, str(model)]
    return measured_process(command, json.dumps(texts).encode())


def latency_table(phobert: Path, texts: list[str]) -> pd.DataFrame:
    """To be run before anything else has converted `phobert`."""
    converting, converting_memory = _scoring_process(phobert, texts[:1])
    loading, _ = _scoring_process(phobert, texts[:1])
    _, scoring_memory = _scoring_process(phobert, texts)
    command = [
        sys.executable,
        "-m",
        "langnghe",
        "predict",
        "--model",
        "compact",
        "sản phẩm đẹp quá",
    ]
    starts = [_seconds(subprocess.check_output, command) for _ in range(5)]
    figures = {
        "`langnghe predict --model compact`, cold (s)": statistics.median(starts),
        "phobert: first load, with conversion (s)": converting,
        "phobert: later loads (s)": loading,
        "phobert: peak memory converting (GB)": converting_memory,
        "phobert: peak memory scoring (GB)": scoring_memory,
    }
    comments = [" ".join(text.split()[:25]) for text in texts if len(text.split()) >= 25]
    comments = [text for text in comments if not lacks_accents(text)][:15]
    for name, model in (("phobert", str(phobert)), ("compact", "compact")):
        analyzer = Analyzer.load(model)
        figures[f"{name}: label of 25 words (s)"] = statistics.median(
            _seconds(analyzer.predict, [text]) for text in comments
        )
        figures[f"{name}: explanation of 25 words (s)"] = statistics.median(
            _seconds(analyzer.explain, text) for text in comments
        )
    return pd.DataFrame({"measured": figures})
