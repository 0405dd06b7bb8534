"""Emoji and emoticons, each brought to the one emoji that stands for its feeling."""

import re

# The emoji that stands for the feeling, its word for a model with no emoji, and the others.
_FEELINGS = (
    ("❤", "thích", "♥♡❣💕💖💗💓💞💘💝💙💚💛💜🧡🤍🤎😍🥰😘😚😙😗😻💋🫶🤩😋🤤🌹💐"),
    ("👍", "tốt", "👌👏💯🙌🎉🥳🏆🥇💪🤟✌😎🔝🆗"),
    ("😊", "vui", "☺😀😃😄😁😆🤗😇😉😌😜😝😛🤭😺😸"),
    ("😂", "haha", "🤣😹😅🤪"),
    ("😞", "buồn", "😔😟😕🙁☹😣😖😫😩😢😭😥😓😰😨😧😦💔😿🥲🤦"),
    ("😡", "bực", "😠🤬😤👿💢😾🖕😒🙄😑"),
    ("👎", "tệ", "🤮🤢💩🤡❌🚫⛔🗑"),
)
STAR = "⭐"
EMOJI_WORDS = {emoji: word for emoji, word, _ in _FEELINGS}
_STANDS_FOR = {other: emoji for emoji, _, others in _FEELINGS for other in others}
_STANDS_FOR |= dict.fromkeys("🌟★", STAR)

_EMOTICONS = {
    "😂": r"[:=]-?\){2,}",
    "😊": r"[:=;]-?\)|:[D3](?!\w)|\^[_.]?\^+",
    "😞": r"[:=]['-]?\(+|T[_.]T(?!\w)",
    "😡": r"-[_.]+-",
    "❤": r"<3+(?!\w)",
}
EMOTICON = "|".join(_EMOTICONS.values())
_WHICH = re.compile("|".join(f"({pattern})" for pattern in _EMOTICONS.values()))


def standard_emoji(symbol: str) -> str:
    """The emoji for this emoji's or emoticon's feeling; any other symbol stays as it is."""
    if found := _WHICH.fullmatch(symbol):
        return list(_EMOTICONS)[(found.lastindex or 1) - 1]
    return _STANDS_FOR.get(symbol, symbol)
