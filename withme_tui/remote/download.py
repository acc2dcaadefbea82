"""Downloading a page, a file or a repository that the person named, within limits."""

from __future__ import annotations

import re
import time
from pathlib import Path
from typing import TYPE_CHECKING

from withme_tui import __version__
from withme_tui.core.config import without_credentials
from withme_tui.core.errors import WithmeError

if TYPE_CHECKING:
    from http.client import HTTPResponse

MAX_SECONDS = 20.0
MAX_BYTES = 5_000_000
_MOST_REDIRECTS = 5
_CHUNK_BYTES = 65_536
_SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "application/json": ".json",
    "text/csv": ".csv",
    "text/tab-separated-values": ".tsv",
}


class _RefusedError(Exception):
    """A download was given up, for the reason in the message."""


def fetch(url: str, folder: Path) -> Path:
    """Save an http(s) URL inside `folder`, and return the file, or the folder of a repository."""
    from concurrent.futures import Future
    from http.client import HTTPException
    from threading import Thread

    from withme_tui.remote.repository import clone, is_repository

    def download() -> None:
        try:
            outcome.set_result(_download(url, deadline))
        except Exception as error:
            outcome.set_exception(error)

    outcome: Future[tuple[str, bytes]] = Future()
    try:
        _check(url)
        if is_repository(url):
            return clone(url, folder)
        # A socket's timeout covers neither the name lookup nor a server that drips its headers.
        deadline = time.monotonic() + MAX_SECONDS
        Thread(target=download, daemon=True).start()
        name, data = outcome.result(MAX_SECONDS)
    except (_RefusedError, OSError, HTTPException, ValueError) as error:
        raise WithmeError(
            f"{without_credentials(url)} was not downloaded: {_cause(error)}. "
            "Check the address, or save a copy and give that."
        ) from None
    (folder / name).write_bytes(data)
    return folder / name


def _check(url: str) -> None:
    if not re.match(r"(?i)https?://", url):
        raise _RefusedError("only http and https addresses are read")
    if re.match(r"[^/]*//[^/?#]*@", url):
        raise _RefusedError("addresses with a user name or password are not read")


def _cause(error: Exception) -> str:
    cause = getattr(error, "reason", error)
    if isinstance(cause, TimeoutError):
        return f"it took more than {MAX_SECONDS:g} seconds"
    if isinstance(cause, _RefusedError | OSError):
        return str(getattr(cause, "strerror", None) or cause).rstrip(".")
    # The messages of the rest quote the address, with any token in it.
    return "the address or the server's reply is malformed"


def _download(url: str, deadline: float) -> tuple[str, bytes]:
    import urllib.request as web
    from urllib.parse import quote, unquote, urljoin, urlsplit

    # Built by hand because the default opener also follows file:, ftp: and data: addresses.
    opener = web.OpenerDirector()
    for handler in (web.ProxyHandler(), web.HTTPHandler(), web.HTTPSHandler()):
        opener.add_handler(handler)
    opener.addheaders = [("User-Agent", f"withme/{__version__}")]
    for _ in range(_MOST_REDIRECTS + 1):
        _check(url)
        parts = urlsplit(url)
        path, query = (quote(part, safe="%/:=&?~+!$,;'@()*[]") for part in parts[2:4])
        address = parts._replace(path=path, query=query, fragment="").geturl()
        with opener.open(address, timeout=max(deadline - time.monotonic(), 0.01)) as response:
            if 300 <= response.status < 400 and (location := response.headers["Location"]):
                url = urljoin(url, location)
            elif response.status >= 300:
                raise _RefusedError(f"the server answered {response.status} {response.reason}")
            else:
                name = _file_name(unquote(parts.path), response.headers.get_content_type())
                return name, _as_declared(_body(response, deadline), response)
    raise _RefusedError(f"it redirects more than {_MOST_REDIRECTS} times")


def _body(response: HTTPResponse, deadline: float) -> bytes:
    data = bytearray()
    while len(data) + (response.length or 0) <= MAX_BYTES:
        if time.monotonic() > deadline:
            raise TimeoutError
        if chunk := response.read1(_CHUNK_BYTES):
            data += chunk
        elif response.length:
            raise _RefusedError("the connection closed part way")
        else:
            return bytes(data)
    raise _RefusedError(f"it is over the limit of {MAX_BYTES / 1e6:g} MB")


def _as_declared(data: bytes, response: HTTPResponse) -> bytes:
    """Turn the charset that the server or the page declares into UTF-8."""
    in_page = re.search(rb"(?i)<meta[^>]+charset=[\"']?([\w-]+)", data[:2048])
    charset = response.headers.get_content_charset() or (in_page[1].decode() if in_page else "")
    # Servers claim Latin-1 by default, whatever they hold, so that is left to detection.
    if charset.lower() in ("", "iso-8859-1", "latin1"):
        return data
    try:
        return data.decode(charset).encode()
    except (LookupError, ValueError):
        return data


def _file_name(url_path: str, content_type: str) -> str:
    """A safe name whose extension tells the readers what the content is.

    >>> _file_name("/a/orders", "text/csv"), _file_name("/a/../", "text/plain")
    ('orders.csv', 'page')
    """
    name = re.sub(r"[^\w. -]", "_", url_path.rpartition("/")[2])[-60:].rstrip(". ") or "page"
    suffix = _SUFFIXES.get(content_type, "")
    return name if name.lower().endswith(suffix) else name + suffix
