"""Programs save one review with other spaces: doubled, no-break, or in place of a line break."""


def single_spaced(text: str) -> str:
    if text.isprintable() and "  " not in text:  # Most texts, and quicker than splitting them.
        return text.strip()
    return " ".join(text.split())
