"""Hands Streamlit one click at a time.

Streamlit stops a run as soon as the next click arrives. If the first click's callback has not
run by then, that click is lost: a comment stays open, or a closed drawer comes back.
"""

import asyncio
from contextlib import suppress

from google.protobuf.message import DecodeError
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

# Streamlit never answers a click on a part of the page that has gone.
_LONGEST_WAIT_SECONDS = 2
_AFTER_CALLBACKS = ("delta", "ref_hash", "script_finished")


class ClicksInTurn:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await self._app(scope, receive, send)
        has_started, is_handled = asyncio.Event(), asyncio.Event()
        is_handled.set()

        async def listen() -> Message:
            with suppress(TimeoutError):
                await asyncio.wait_for(is_handled.wait(), _LONGEST_WAIT_SECONDS)
            is_handled.set()
            if _is_click(message := await receive()):
                has_started.clear()
                is_handled.clear()
            return message

        async def answer(message: Message) -> None:
            if not is_handled.is_set():
                kind = ForwardMsg.FromString(message.get("bytes") or b"").WhichOneof("type")
                if kind == "new_session":  # What comes before it is left from the run before.
                    has_started.set()
                elif has_started.is_set() and kind in _AFTER_CALLBACKS:
                    is_handled.set()
            await send(message)

        return await self._app(scope, listen, answer)


def _is_click(message: Message) -> bool:
    try:
        request = BackMsg.FromString(message.get("bytes") or b"")
    except DecodeError:
        return False  # Streamlit says what is wrong with it.
    return request.HasField("rerun_script") and not request.rerun_script.is_auto_rerun
