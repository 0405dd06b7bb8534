"""The apostrophe that stops a spreadsheet from running a CSV cell as a formula."""

import re

# Apostrophes already in front get one more, so that taking one off restores any text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guard(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text
