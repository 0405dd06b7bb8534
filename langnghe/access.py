"""The password, allowed addresses and API tokens. They stay out of the database and its backups."""

import hashlib
import hmac
import json
import secrets
import unicodedata
from dataclasses import asdict, dataclass, field, replace
from ipaddress import ip_address
from pathlib import Path
from tempfile import NamedTemporaryFile

from sentiment_core import UserError, home

SHORTEST_PASSWORD = 10


def _path() -> Path:
    return home.data_folder() / "access.json"


def _stretched(password: str, salt: str) -> str:
    # Keyboards differ in whether they compose Vietnamese accents.
    typed = unicodedata.normalize("NFC", password).encode(errors="replace")
    return hashlib.scrypt(typed, salt=salt.encode(), n=2**15, r=8, p=3, maxmem=2**26).hex()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@dataclass(frozen=True)
class Access:
    password_hash: str = ""
    salt: str = ""
    cookie_key: str = ""
    allowed: list[str] = field(default_factory=list)
    """For OpenID Connect: e-mail addresses, and whole domains as @example.com."""
    tokens: dict[str, str] = field(default_factory=dict)

    @classmethod
    def load(cls) -> "Access":
        try:
            return cls(**json.loads(_path().read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            return cls()
        except (ValueError, TypeError):
            raise UserError(
                "{path} is damaged. Delete it, and set up sign-in again.", path=_path()
            ) from None

    def save(self) -> None:
        _path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file is made for its owner's eyes only.
        with NamedTemporaryFile("w", dir=_path().parent, delete=False) as file:
            json.dump(asdict(self), file)
        Path(file.name).replace(_path())

    @property
    def is_shared(self) -> bool:
        """With sign-in, a visitor is not taken to be the computer's owner."""
        return bool(self.password_hash or self.allowed)

    def with_password(self, password: str) -> "Access":
        """The new cookie key signs everyone out."""
        if len(password) < SHORTEST_PASSWORD:
            raise UserError(
                "Use a password of {count} characters or more.", count=SHORTEST_PASSWORD
            )
        salt = secrets.token_hex(16)
        return Access(_stretched(password, salt), salt, secrets.token_hex(32), [], self.tokens)

    def with_allowed(self, addresses: list[str]) -> "Access":
        if wrong := [address for address in addresses if "." not in address.partition("@")[2]]:
            raise UserError(
                "“{address}” should be an e-mail address, or a domain as in @example.com.",
                address=wrong[0],
            )
        return Access(
            allowed=[address.strip().lower() for address in addresses], tokens=self.tokens
        )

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
        is_verified = str(user.get("email_verified", True)).lower() == "true"
        names = {address, "@" + address.rpartition("@")[2]} if "@" in address else set()
        return is_verified and bool(names.intersection(self.allowed))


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
