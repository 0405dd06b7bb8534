"""Hides the ways to reach a customer in a comment that is about to be passed around."""

import re

_GAP = r"[ \u00a0.\-–()]{0,3}"
_PHONE = re.compile(
    rf"""
    (?<![\d])(?<!\d[.,/])
    (?:\(?(?:\+|00)?[ ]?84{_GAP}(?:0{_GAP})?|\(?0{_GAP})
    (?:[35789](?:{_GAP}\d){{8}}|2(?:{_GAP}\d){{9}})(?!\d)
    """,
    re.VERBOSE,
)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")


def mask_contacts(text: str) -> str:
    return _PHONE.sub("•••", _EMAIL.sub("•••@•••", text))
