"""Messages in and out. Mends pygls where it would leave a request unanswered, leak, or refuse a real client."""

import json
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from enum import Enum
from functools import partial
from typing import Any, BinaryIO

from cattrs import Converter
from lsprotocol import converters, types
from lsprotocol.validators import UINTEGER_MAX_VALUE
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import MsgId

from chesterton.model.errors import UserError

# pygls's own handlers keep a future for every call, and its copy of a document breaks lines at form feeds.
_REPLACED = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS,
    types.WORKSPACE_EXECUTE_COMMAND,
)


def read_bodies(stream: BinaryIO) -> Iterator[bytes]:
    length = 0
    while header := stream.readline():
        name, _, value = header.partition(b":")
        if name.strip().lower() == b"content-length" and value.strip().isdigit():
            length = int(value)
        elif length and not header.strip():
            yield stream.read(length)
            length = 0


class Writer:
    """Keeps whole the messages that several threads send."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._lock = threading.Lock()

    def write(self, data: bytes) -> None:
        # A client that is gone has closed our input too, and that ends the server.
        with self._lock, suppress(OSError):
            self._stream.write(data)
            self._stream.flush()

    def close(self) -> None:
        with self._lock:
            self._stream.close()


def lenient_converter() -> Converter:
    """Takes enumeration values newer than lsprotocol, and the huge columns by which some tools mean a line's end."""
    converter = converters.get_converter()
    for kind in vars(types).values():
        if isinstance(kind, type) and issubclass(kind, Enum):
            converter.register_structure_hook(kind, _member_or_value)
    converter.register_structure_hook(types.Position, _clamped_position)
    return converter


def _member_or_value(value: object, kind: type[Enum]) -> object:
    return next((member for member in kind if member.value == value), value)


def _clamped_position(value: dict[str, float], _: type) -> types.Position:
    line, character = (int(min(value[key], UINTEGER_MAX_VALUE)) for key in ("line", "character"))
    return types.Position(line=line, character=character)


class Protocol(LanguageServerProtocol):
    """A feature that answers a request returns a future, so that the reading thread never waits for it."""

    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        for method in _REPLACED:
            del self.fm.builtin_features[method]

    @property
    def was_shut_down(self) -> bool:
        return self._shutdown

    def receive(self, body: bytes) -> None:
        try:
            message = json.loads(body)
        except (ValueError, RecursionError) as error:
            return self._refuse(None, types.ErrorCodes.ParseError, f"The message is not JSON: {error}")
        if not isinstance(message, dict) or not isinstance(message.get("id"), str | int | None):
            return self._refuse(None, types.ErrorCodes.InvalidRequest, "The message is not a JSON-RPC object")
        if "method" not in message:
            return self._receive_response(message)
        return self._receive_call(message.get("id"), str(message["method"]), message.get("params"))

    def _receive_response(self, message: dict[str, Any]) -> None:
        """The result stays plain JSON: clients answer with null where the specification wants an object."""
        error = message.get("error")
        failure = types.ResponseError(code=types.LSPErrorCodes.RequestFailed, message=str(error)) if error else None
        self._handle_response(message.get("id", ""), message.get("result"), failure)

    def _receive_call(self, number: MsgId | None, method: str, params: Any) -> None:
        if refusal := self._refusal(method):
            if number is not None:
                self._refuse(number, *refusal)
            return
        try:
            params = self._structure(method, params)
        except Exception as error:
            complaint = f"The parameters of {method} are not valid: {_innermost(error)!r}"
            if number is None:
                self._server.report_server_error(UserError(complaint), JsonRpcInvalidParams)
            else:
                self._refuse(number, types.ErrorCodes.InvalidParams, complaint)
            return
        if number is None:
            self._handle_notification(method, params)
        elif method in self.fm.builtin_features:
            self._handle_request(number, method, params)
        else:
            self._answer_later(number, method, params)

    def _refusal(self, method: str) -> tuple[int, str] | None:
        started = self._workspace is not None
        if method == types.EXIT:
            return None
        if self._shutdown or (started and method == types.INITIALIZE):
            return types.ErrorCodes.InvalidRequest, f"It is too late for {method}"
        if not started and method != types.INITIALIZE:
            return types.ErrorCodes.ServerNotInitialized, f"{method} came before initialize"
        if method not in (*self.fm.features, *self.fm.builtin_features, types.CANCEL_REQUEST):
            return types.ErrorCodes.MethodNotFound, f"{method} is not supported"
        return None

    def _structure(self, method: str, params: Any) -> Any:
        kind: Any = types.METHOD_TO_TYPES[method][2]
        return kind and self._converter.structure({} if params is None else params, kind)

    def _answer_later(self, number: MsgId, method: str, params: Any) -> None:
        future = self.fm.features[method](params)
        if not isinstance(future, Future):
            return self._refuse(number, types.ErrorCodes.InvalidRequest, f"{method} is a notification")
        self._request_futures[number] = future
        return future.add_done_callback(partial(self._send_handler_result, msg_id=number))

    def _refuse(self, number: Any, code: int, message: str) -> None:
        self._send_data({"jsonrpc": self.VERSION, "id": number, "error": {"code": code, "message": message}})


def request_failed(message: str) -> JsonRpcException:
    return JsonRpcException(message, types.LSPErrorCodes.RequestFailed)


def _innermost(error: BaseException) -> BaseException:
    return _innermost(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
