"""Downloading a page, a file or a repository that the person named, within limits."""

from __future__ import annotations

import re
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from withme_tui import __version__
from withme_tui.core.config import without_credentials
from withme_tui.core.errors import WithmeError

if TYPE_CHECKING:
    import httpx

MAX_SECONDS = 20.0
MAX_BYTES = 5_000_000
_MOST_REDIRECTS = 5
_OFFICE = "application/vnd.openxmlformats-officedocument"
_SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "application/json": ".json",
    "text/csv": ".csv",
    "text/tab-separated-values": ".tsv",
    "application/pdf": ".pdf",
    f"{_OFFICE}.wordprocessingml.document": ".docx",
    f"{_OFFICE}.spreadsheetml.sheet": ".xlsx",
    **dict.fromkeys(("application/yaml", "application/x-yaml", "text/yaml"), ".yaml"),
    **dict.fromkeys(("application/xml", "text/xml"), ".xml"),
}


class _RefusedError(Exception):
    """A download was given up, for the reason in the message."""


def fetch(url: str, folder: Path) -> Path:
    """Save an http(s) URL inside `folder`, and return the file, or the folder of a repository."""
    from concurrent.futures import Future
    from threading import Thread

    import httpx

    from withme_tui.remote.repository import clone, raw_file, repository_in

    def download() -> None:
        try:
            outcome.set_result(_download(raw_file(url), deadline))
        except Exception as error:
            outcome.set_exception(error)

    outcome: Future[tuple[str, bytes]] = Future()
    try:
        _check(url)
        if repository := repository_in(url):
            return clone(repository, folder)
        # A socket's timeout covers neither the name lookup nor a server that drips its headers.
        deadline = time.monotonic() + MAX_SECONDS
        Thread(target=download, daemon=True).start()
        name, data = outcome.result(MAX_SECONDS)
    except (_RefusedError, OSError, ValueError, httpx.HTTPError, httpx.InvalidURL) as error:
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
    import httpx

    if isinstance(error, TimeoutError | httpx.TimeoutException):
        return f"it took more than {MAX_SECONDS:g} seconds"
    if isinstance(error, _RefusedError | OSError | httpx.NetworkError | httpx.ProxyError):
        return re.sub(r"^\[.*?\] ", "", str(error)).rstrip(".")
    # The messages of the rest may quote the address, with any token in it.
    return "the address or the server's reply is malformed"


def _download(url: str, deadline: float) -> tuple[str, bytes]:
    import httpx

    headers = {"User-Agent": f"withme/{__version__}", "Accept-Encoding": "gzip"}
    with httpx.Client(headers=headers, timeout=MAX_SECONDS) as client:
        request = client.build_request("GET", url)
        # Redirects are followed here, so that each address is checked and no body is read whole.
        for _ in range(_MOST_REDIRECTS + 1):
            _check(str(request.url))
            with closing(client.send(request, stream=True)) as response:
                if response.next_request:
                    request = response.next_request
                elif response.is_success:
                    return _file_name(response), _as_declared(_body(response, deadline), response)
                else:
                    status = f"{response.status_code} {response.reason_phrase}"
                    raise _RefusedError(f"the server answered {status}")
    raise _RefusedError(f"it redirects more than {_MOST_REDIRECTS} times")


def _body(response: httpx.Response, deadline: float) -> bytes:
    import httpx

    too_large = _RefusedError(f"it is over the limit of {MAX_BYTES / 1e6:g} MB")
    if int(response.headers.get("Content-Length", 0)) > MAX_BYTES:
        raise too_large
    # One piece of gzip unpacks to a thousand times its size at most. Anything else may be worse.
    if response.headers.get("Content-Encoding", "").lower() not in (
        "",
        "identity",
        "gzip",
        "deflate",
    ):
        raise _RefusedError("it is compressed in a way that was not asked for")
    data = bytearray()
    try:
        for chunk in response.iter_bytes():
            if len(data) + len(chunk) > MAX_BYTES:
                raise too_large
            if time.monotonic() > deadline:
                raise TimeoutError
            data += chunk
    except httpx.RemoteProtocolError:
        raise _RefusedError("the connection closed part way") from None
    return bytes(data)


def _as_declared(data: bytes, response: httpx.Response) -> bytes:
    """Text in the charset that the server names, as UTF-8."""
    charset = response.charset_encoding or ""
    is_text = response.headers.get("Content-Type", "").startswith("text/")
    # Servers claim Latin-1 by default, whatever they hold.
    if (
        is_text
        and "xml" not in response.headers["Content-Type"]
        and charset not in ("", "iso-8859-1")
    ):
        with suppress(LookupError, ValueError):
            return data.decode(charset).encode()
    return data


def _file_name(response: httpx.Response) -> str:
    """A safe name whose extension tells the readers what the content is."""
    from email.message import Message

    headers = Message()
    for header in ("Content-Type", "Content-Disposition"):
        headers[header] = response.headers.get(header, "")
    given = headers.get_filename() or response.url.path.rpartition("/")[2]
    name = re.sub(r"[^\w. -]", "_", given)[-60:].rstrip(". ") or "page"
    suffix = _SUFFIXES.get(headers.get_content_type(), "")
    return name if name.lower().endswith(suffix) else name + suffix
