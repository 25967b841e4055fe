"""The page's files. They are read once, and a request only ever picks among them."""

from __future__ import annotations

import gzip
import hashlib
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

FOLDER = Path(__file__).with_name("static")
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; connect-src"
)


class File(NamedTuple):
    """One of the page's files, ready to be served: plain, `packed` by gzip, and with its ETag."""

    content_type: str
    data: bytes
    packed: bytes
    tag: str


def read_files(folder: Path) -> dict[str, File]:
    """By the path that is asked for."""
    files = {}
    for path in folder.rglob("*"):
        if path.suffix in _TYPES and path.is_file():
            data = path.read_bytes()
            tag = f'W/"{hashlib.sha256(data).hexdigest()[:16]}"'
            files[f"/{path.relative_to(folder).as_posix()}"] = File(_TYPES[path.suffix], data, gzip.compress(data), tag)
    return files | {"/": files["/index.html"]}


def _response(status: HTTPStatus, body: bytes, headers: dict[str, str]) -> Response:
    always = {
        "Connection": "close",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Cache-Control": "no-cache",
    }
    length = {} if status == HTTPStatus.NOT_MODIFIED else {"Content-Length": str(len(body))}
    return Response(status.value, status.phrase, Headers(always | length | headers), body)


def refusal(status: HTTPStatus, text: str) -> Response:
    return _response(status, f"{text}\n".encode(), {"Content-Type": "text/plain; charset=utf-8"})


def file_response(file: File, request: Request, origins: list[str]) -> Response:
    """Older Safari does not count a socket as `'self'`, so the page's own `origins` are spelled out."""
    sockets = (origin.replace("http", "ws", 1) for origin in origins if "[" not in origin)
    headers = {
        "Content-Type": file.content_type,
        "Content-Security-Policy": " ".join([_POLICY, "'self'", *sockets]),
        "ETag": file.tag,
        "Vary": "Accept-Encoding",
    }
    if file.tag in request.headers.get_all("If-None-Match"):
        return _response(HTTPStatus.NOT_MODIFIED, b"", headers)
    if any("gzip" in accepted for accepted in request.headers.get_all("Accept-Encoding")):
        return _response(HTTPStatus.OK, file.packed, headers | {"Content-Encoding": "gzip"})
    return _response(HTTPStatus.OK, file.data, headers)
