"""Commands that set up a server for a team. None of them can be reached from a browser."""

import secrets
import sys
from typing import Annotated

from typer import Argument, Typer, prompt

from langnghe.access import Access
from langnghe.cli.console import notify, show
from sentiment_core import UserError

sign_in, token = Typer(), Typer()

TokenName = Annotated[str, Argument(help="What it is for, such as `shop`.")]


@sign_in.command()
def password() -> None:
    """Set one password for the team, typed or piped in. Everyone signs in again."""
    if sys.stdin.isatty():
        typed = prompt("New password", hide_input=True, confirmation_prompt=True, err=True)
    else:
        try:
            typed = sys.stdin.buffer.readline().decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            raise UserError("A password that is piped in must be UTF-8. Type it instead.") from None
    Access.change(lambda access: access.with_password(typed))
    notify("The dashboard now asks for this password.")


@sign_in.command()
def oidc(
    allowed: Annotated[list[str], Argument(help="E-mail addresses, or domains as @example.com.")],
) -> None:
    """Let these people, and no others, in through OpenID Connect."""
    Access.change(lambda access: access.with_allowed(allowed))
    notify("The dashboard now signs people in with the [auth] provider of its secrets.toml.")


@sign_in.command()
def off() -> None:
    """Remove sign-in. The dashboard then answers only this computer."""
    Access.change(Access.without_sign_in)


@token.command()
def new(name: TokenName = "default") -> None:
    """Print a new token, this once. An older one of the same name stops working."""
    made = secrets.token_hex(24)
    Access.change(lambda access: access.with_token(name, made))
    print(made)


@token.command("list")
def list_tokens() -> None:
    """Print the names of the tokens."""
    for name in Access.load().tokens:
        show(name)


@token.command()
def revoke(name: TokenName) -> None:
    """Stop a token from working."""
    if name not in Access.load().tokens:
        raise UserError("There is no token called “{name}”.", name=name)
    Access.change(lambda access: access.with_token(name, None))
