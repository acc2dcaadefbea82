"""Secrets that their form gives away, whatever the words around them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from withme_tui.core.secrets.found import Secret
from withme_tui.core.secrets.values import stands_for_a_value

# A block that was cut short ends with its last line of base64.
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----"
    r"(?:(?:(?!-----).)*+-----END [A-Z\d ]{1,40}-----|(?:(?:\s|\\n)++[A-Za-z\d+/=]{16,}+)*+)",
    re.DOTALL,
)
_URL_PASSWORD = re.compile(r"://[^\s/:@]{0,100}:(?P<value>[^\s/]{1,200})@")
_COMMAND_PASSWORD = re.compile(
    r"\b(?:curl [^\n]{0,200}?(?<= )(?:-u|--user) [\"']?[^\s:]{1,60}:"
    r"|mysql\w{0,5} [^\n]{0,200}?(?<= )-p)"
    r"(?P<value>[^\s\"']{3,200})"
)
_URL_KEY = re.compile(
    r"(?i)(?:[?&;#](?:[\w-]{0,30}(?:token|secret|password|signature|api_?key|[_-]key)"
    r"|key|sig|pwd|pass|auth|appid)="
    r"|hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/)"
    r"(?P<value>[\w%+/=~-][\w%+/=~.-]{4,}[\w%+/=~-])",
    re.ASCII,
)
_AUTHORIZATION = re.compile(
    r"(?:\b[Bb]earer|[Aa]uthorization: (?:Basic|Token)) (?P<value>[\w+/=~.-]{9,}[\w+/=~-])",
    re.ASCII,
)
_TOKEN = re.compile(r"[\w+][\w+.:/-]{12,}[\w+]={0,2}", re.ASCII)
_RUN = re.compile(r"[A-Za-z\d+]{20,}")
# The makers' exact lengths are detect-secrets' job. These also catch a key that was cut short.
_PREFIXED = re.compile(
    r"\b(?:[sr]k[-_](?=live|test|proj|ant|[\w-]{0,40}\d)|whsec_|gh[pousr]_|github_pat_|glpat-"
    r"|xox[a-z]-|AIza|A[KS]IA(?=[A-Z\d]{12})|eyJ(?=[\w-]{8,500}\.))[\w.-]{10,}"
)
_NAMES_A_DIGEST = re.compile(r"(?i)commit|sha|md5|hash|checksum|digest|revision|revert|\bid\b")
_CARD = re.compile(
    r"(?<![\d.-])(?<!\d )[2-6]\d{3}"
    r"(?:\d{9,15}|([ -])\d{4}\1\d{4}\1\d{4}|([ -])\d{6}\2\d{4,5})(?!\d)"
)
_NAMES_A_CARD = re.compile(r"(?i)(?<!gift )card|visa|amex|カード")
_NAMES_A_PRODUCT_CODE = re.compile(r"(?i)barcode|\b(?:ean|gtin|isbn|imei|id|order|tracking)\b")
_LOOK_BACK, _LONGEST_KEY = 40, 2000
_DETECTORS = """artifactory aws discord github_token gitlab_token mailchimp openai pypi_token
    sendgrid slack square_oauth stripe telegram_token twilio""".split()


def shaped_secrets(text: str) -> Iterator[Secret]:
    for match in _PRIVATE_KEY.finditer(text):
        yield Secret(*match.span(), "private key")
    for match in (*_URL_PASSWORD.finditer(text), *_COMMAND_PASSWORD.finditer(text)):
        if not stands_for_a_value(match["value"]):
            yield Secret(*match.span("value"), "password")
    for match in (*_URL_KEY.finditer(text), *_AUTHORIZATION.finditer(text)):
        value = match["value"]
        is_word = value.replace("_", "").replace("-", "").isalpha() and _switches(value) < 3
        if not is_word and not stands_for_a_value(value):
            yield Secret(*match.span("value"), "key")
    for match in _TOKEN.finditer(text):
        if span := _key_in(match[0], _before(match)):
            yield Secret(match.start() + span[0], match.start() + span[1], "key")
    for match in _CARD.finditer(text):
        if _is_card(match[0], _before(match)):
            yield Secret(*match.span(), "card number")


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - _LOOK_BACK) : match.start()]


def _key_in(token: str, before: str) -> tuple[int, int] | None:
    if prefixed := _PREFIXED.search(token):
        return prefixed.span()
    runs = _RUN.findall(token)
    # The ids in an address or a path are random too, and are how it is found.
    is_place = "://" in token or ("/" in token and ("." in token or before.endswith("/")))
    is_random = any(map(_is_random, [*runs, token.replace("/", "")]))
    if is_random and not is_place and not _NAMES_A_DIGEST.search(before + token.rpartition(":")[0]):
        return 0, len(token)
    if runs and any(character.isdigit() for character in token):
        for shape in _known_shapes():
            if known := shape.search(token[:_LONGEST_KEY]):
                return known.span() if is_place else (0, len(token))
    return None


def _is_random(run: str) -> bool:
    """Names such as `getOAuth2AccessToken` change between kinds of character far less often."""
    if not _RUN.fullmatch(run):
        return False
    if re.fullmatch(r"[a-f\d]{32,}", run):
        return not run.isdigit() and not run.isalpha()
    longest_word = max(map(len, re.findall("[a-z]+", run)), default=0)
    in_words = sum(map(len, re.findall("[A-Z]?[a-z]{3,}", run)))
    has_digit = any(character.isdigit() for character in run)
    is_wordy = longest_word > 3 and in_words > 0.65 * len(run)
    return has_digit and not is_wordy and _switches(run) >= len(run) / 3


def _switches(run: str) -> int:
    return sum(a != b for a, b in pairwise((c.isdigit(), c.isupper()) for c in run))


@cache
def _known_shapes() -> list[re.Pattern[str]]:
    """Only detect-secrets' patterns are used. Its scanner would try keys out on their services."""
    from importlib import import_module

    modules = [import_module(f"detect_secrets.plugins.{name}") for name in _DETECTORS]
    return [
        shape
        for module in modules
        for detector in vars(module).values()
        if getattr(detector, "__module__", "") == module.__name__
        for shape in getattr(detector, "denylist", ())
    ]


def _is_card(number: str, before: str) -> bool:
    """A number that is called a card's is hidden even when it was mistyped."""
    if _NAMES_A_CARD.search(before):
        return True
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    luhn = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    return luhn % 10 == 0 and len(digits) > 13 and not _NAMES_A_PRODUCT_CODE.search(before)
