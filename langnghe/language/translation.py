"""English is the source language; locales/ holds the others as gettext files."""

from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

LANGUAGES = {"vi": "Tiếng Việt", "en": "English"}
LOCALES = Path(__file__).with_name("locales")


@cache
def _catalog(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    with (LOCALES / f"{language}.po").open("rb") as file:
        return {str(message.id): str(message.string) for message in read_po(file)}


def translate(language: str, message: str) -> str:
    return _catalog(language).get(message) or message
