"""Sign-in, API tokens and the alerts' addresses. They stay out of the database and its backups."""

import hashlib
import hmac
import json
import os
import re
import secrets
import time
import unicodedata
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from ipaddress import ip_address
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from sentiment_core import UserError, home

ACCESS_FILE = "access.json"
SHORTEST_PASSWORD = 10
# Longer than a cookie of either kind is accepted: ours for 14 days, Streamlit's for 31.
_SIGNED_OUT_SECONDS = 32 * 86_400
_ADDRESS_OR_DOMAIN = re.compile(r"[^@\s,;<>*]*@[\w-]+(\.[\w-]+)+")


def _path() -> Path:
    return home.data_folder() / ACCESS_FILE


def _stretched(password: str, salt: str) -> str:
    # Keyboards differ in whether they compose Vietnamese accents.
    typed = unicodedata.normalize("NFC", password).encode(errors="replace")
    return hashlib.scrypt(typed, salt=salt.encode(), n=2**15, r=8, p=3, maxmem=2**26).hex()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def openid_session(user: dict[str, object]) -> str:
    """What tells one sign-in from the same person's others."""
    return _digest(json.dumps([user.get(claim) for claim in ("sub", "iat", "nonce")]))


def is_verified(user: dict[str, object]) -> bool:
    """Some providers let anyone type any address. Microsoft has its own name for the claim."""
    return str(user.get("email_verified", user.get("xms_edov"))).lower() in ("true", "1")


@dataclass(frozen=True)
class Access:
    password_hash: str = ""
    salt: str = ""
    cookie_key: str = ""
    allowed: list[str] = field(default_factory=list)
    """For OpenID Connect: e-mail addresses, and whole domains as @example.com."""
    tokens: dict[str, str] = field(default_factory=dict)
    signed_out: dict[str, int] = field(default_factory=dict)
    """Sessions whose cookies no longer count, and when each ended."""
    sending: dict[str, Any] = field(default_factory=dict)
    """The `addresses` that alerts go to, which hold tokens, and their `language`."""

    @classmethod
    def load(cls) -> "Access":
        try:
            return cls(**json.loads(_path().read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            return cls()
        except (ValueError, TypeError):
            raise UserError(
                "{path} is damaged. Delete it, and set up sign-in and sending alerts again.",
                path=_path(),
            ) from None

    @classmethod
    def change(cls, edit: Callable[["Access"], "Access"]) -> None:
        """In turn, or a visitor who signs out could undo a password set at that moment."""
        from filelock import FileLock

        _path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(_path().parent / "locks" / "access"):
            edit(cls.load()).save()

    def save(self) -> None:
        _path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file is made for its owner's eyes only.
        with NamedTemporaryFile("w", dir=_path().parent, delete=False) as file:
            json.dump(asdict(self), file)
            file.flush()
            os.fsync(file.fileno())  # An upgrade is about to erase the addresses' other copy.
        Path(file.name).replace(_path())

    @property
    def is_shared(self) -> bool:
        """With sign-in, a visitor is not taken to be the computer's owner."""
        return bool(self.password_hash or self.allowed)

    def without_sign_in(self) -> "Access":
        return replace(self, password_hash="", salt="", cookie_key="", allowed=[])

    def without_session(self, session: str) -> "Access":
        now = int(time.time())
        recent = {s: at for s, at in self.signed_out.items() if at > now - _SIGNED_OUT_SECONDS}
        return replace(self, signed_out=recent | {session: now})

    def with_password(self, password: str) -> "Access":
        """The new cookie key signs everyone out."""
        if len(password) < SHORTEST_PASSWORD:
            raise UserError(
                "Use a password of {count} characters or more.", count=SHORTEST_PASSWORD
            )
        salt = secrets.token_hex(16)
        hashed, key = _stretched(password, salt), secrets.token_hex(32)
        return replace(self, password_hash=hashed, salt=salt, cookie_key=key, allowed=[])

    def with_allowed(self, addresses: list[str]) -> "Access":
        """An entry that nobody could match is refused, as it would lock its people out."""
        allowed = [address.strip().lower() for address in addresses]
        if wrong := [address for address in allowed if not _ADDRESS_OR_DOMAIN.fullmatch(address)]:
            raise UserError(
                "“{address}” should be an e-mail address, or a domain as in @example.com.",
                address=wrong[0],
            )
        return replace(self.without_sign_in(), allowed=allowed)

    def with_token(self, name: str, token: str | None) -> "Access":
        tokens = {other: digest for other, digest in self.tokens.items() if other != name}
        return replace(self, tokens=tokens | ({name: _digest(token)} if token else {}))

    def is_password(self, typed: str) -> bool:
        return hmac.compare_digest(_stretched(typed, self.salt), self.password_hash)

    def is_token(self, token: str) -> bool:
        return any(hmac.compare_digest(_digest(token), known) for known in self.tokens.values())

    def allows(self, user: dict[str, object]) -> bool:
        """`user` holds the claims of a person who has signed in with the provider."""
        address = str(user.get("email") or "").lower()
        names = {address, "@" + address.rpartition("@")[2]} if "@" in address else set()
        is_listed = bool(names.intersection(self.allowed))
        return is_listed and is_verified(user) and openid_session(user) not in self.signed_out


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def check_address(host: str | None) -> None:
    if not is_loopback(host) and not Access.load().is_shared:
        raise UserError(
            "The dashboard has no sign-in yet, so it listens only on this computer, not on {host}. "
            "Set one up with `langnghe sign-in password`, or use 127.0.0.1.",
            host=host or "0.0.0.0",
        )
