"""Starts the dashboard."""

import os
import socket
from pathlib import Path
from typing import Annotated

from streamlit import get_option
from streamlit.web import cli
from streamlit.web.server.server_util import get_url
from typer import Option

from langnghe.access import check_address
from langnghe.cli.console import notify
from langnghe.workspace import Workspace

_EVERY_ADDRESS = ("0.0.0.0", "::")


def _entry_script() -> Path:
    """Beside the packages in a clone; inside the package in a wheel."""
    package = Path(__file__).parents[1]
    in_clone = (package.parent / "pyproject.toml").exists()
    return (package.parent if in_clone else package / "dashboard") / "app.py"


def announce() -> None:
    """Called once the server has its port. `streamlit run app.py` prints its own welcome."""
    if get_option("logger.hideWelcomeMessage"):
        host = get_option("server.address")
        host = get_option("browser.serverAddress") if host in _EVERY_ADDRESS else host
        address = get_url(f"[{host}]" if ":" in host else host)
        notify(f"Lắng Nghe: {address}")
        notify("Giữ cửa sổ này mở trong khi dùng. Keep this window open while you work.")


def serve(
    host: Annotated[str, Option(help="Any but loopback needs sign-in.")] = "127.0.0.1",
    port: Annotated[
        int | None, Option(help="Default: 8501, or the next free one.", min=1, max=65535)
    ] = None,
) -> None:
    check_address(host)
    Workspace.open()  # Its refusal belongs here, before a browser opens.
    if host in _EVERY_ADDRESS:
        # Without a name to print, Streamlit asks a web service for this machine's address.
        os.environ.setdefault("STREAMLIT_BROWSER_SERVER_ADDRESS", socket.gethostname())
    # Only `streamlit run` reads the settings and the theme that lie beside the script.
    arguments = ["run", str(_entry_script()), f"--server.address={host}"]
    arguments.append("--logger.hideWelcomeMessage=true")  # It advertises; see `announce`.
    cli.main([*arguments, *([f"--server.port={port}"] if port else [])], prog_name="streamlit")
