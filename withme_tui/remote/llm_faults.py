"""Each way a model's server can fail, in one line. A server's own words are never shown,
because they may quote the key or the prompt."""

import math
import re
import socket
import ssl
from collections.abc import Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime

from withme_tui.core.assist.chat import ModelError
from withme_tui.core.clock import now

_LONGEST_WAIT = 86_400.0
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|too many tokens|too long", re.IGNORECASE)
_FEATURE = re.compile(r"tool|function.call|response_format|json.schema", re.IGNORECASE)
_BAD_KEY = re.compile(r"api[ _-]?key|unauthenticated|authentication", re.IGNORECASE)
_NO_CREDIT = re.compile(r"insufficient[ _](?:quota|credit|balance|funds)|credit balance", re.I)
_LIBRARIES = ("httpx", "httpcore", "h11", "socksio", "anyio")


def explained(error: Exception, server: str, timeout: float) -> ModelError | None:
    """The plain form of an error from the library or the network, and None for any other."""
    if not isinstance(error, OSError) and not type(error).__module__.startswith(_LIBRARIES):
        return None
    causes = list(_causes(error))
    if any(isinstance(c, TimeoutError) or "Timeout" in type(c).__name__ for c in causes):
        return ModelError(
            f"{server} sent nothing for {timeout:g} s. Check the server, or raise llm.timeout."
        )
    for kind, text in (
        (ConnectionRefusedError, "refused the connection. Start the server, or check the URL."),
        (socket.gaierror, "was not found. Check the URL and the network."),
        (ssl.SSLError, "gave no trusted TLS connection. Check its certificate, or use http."),
    ):
        if any(isinstance(cause, kind) for cause in causes):
            return ModelError(f"{server} {text}")
    return ModelError(f"The connection to {server} broke off. Check the server and the network.")


def busy(server: str, seconds: float) -> ModelError:
    when = f"in {math.ceil(seconds)} s" if seconds else "later"
    return ModelError(f"{server} is taking no more requests. Try again {when}.", "passing", seconds)


def retry_after(header: str) -> float:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    seconds = 0.0
    with suppress(ValueError, TypeError):
        seconds = (parsedate_to_datetime(header) - now()).total_seconds()
    with suppress(ValueError):
        seconds = float(header)
    return min(seconds, _LONGEST_WAIT) if seconds > 0 else 0.0


def refusal(status: int, body: str, retry_header: str, server: str) -> ModelError:
    """Servers disagree on the status for a bad key or a spent account, so the body counts too."""
    said, wait = f"{server} answered HTTP {status}", retry_after(retry_header)
    if status == 402 or (status in (400, 403, 429) and _NO_CREDIT.search(body)):
        return ModelError(f"{said}: the account is out of credit. Check its billing.", "settings")
    if status in (401, 403) or (status == 400 and _BAD_KEY.search(body)):
        return ModelError(f"{said}: the key is missing or wrong. Check WITHME_LLM_KEY.", "settings")
    if status == 429 or wait:
        return busy(server, wait)
    if status == 413 or _TOO_LONG.search(body):
        remedy = "Shorten it, or give the model a larger context."
        return ModelError(f"{said}: the text is too long. {remedy}", "too_long")
    if status in (400, 422, 501) or _FEATURE.search(body):
        return ModelError(f"{said}: it does not take this request. Check llm.model.", "unsupported")
    if status < 400:
        return ModelError(f"{said}, a redirect. Set llm.url to the new address.", "settings")
    if status in (404, 405):
        remedy = "Check llm.model, and that llm.url ends in /v1."
        return ModelError(f"{said}: no such model or path. {remedy}", "settings")
    return ModelError(f"{said}. Look at the server's log, or try again later.")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        # A name with several addresses fails once for each.
        if isinstance(error, BaseExceptionGroup):
            yield from error.exceptions
        error = error.__cause__ or error.__context__
