"""Draws charts as SVG in another process: vl-convert aborts on a text that it cannot lay out."""

import json
import logging
import subprocess
import sys
from typing import Any

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 120


def draw_all(specs: list[dict[str, Any]]) -> list[str]:
    """One image for each Vega-Lite spec, or no images if the drawing failed."""
    if not specs:
        return []
    try:
        drawn = subprocess.run(
            [sys.executable, "-P", __file__],
            input=json.dumps(specs).encode(),
            capture_output=True,  # Its errors quote customers' text.
            timeout=_PATIENCE_SECONDS,
            check=True,
        )
    except (subprocess.SubprocessError, OSError) as error:
        log.warning("The report has tables in place of its charts. %s", error)
        return []
    return list(json.loads(drawn.stdout))


if __name__ == "__main__":
    from vl_convert import vegalite_to_svg

    asked = json.load(sys.stdin)
    json.dump([vegalite_to_svg(spec, allowed_base_urls=[]) for spec in asked], sys.stdout)
