"""Programs save one review with other spaces: doubled, no-break, or in place of a line break."""


def single_spaced(text: str) -> str:
    return " ".join(text.split())
