"""Recognising files and lines that hold secrets, so that none reaches a spec."""

import re
from pathlib import PurePath

_SECRET_FOLDERS = frozenset(".ssh .aws .gnupg .kube .docker .azure .password-store".split())
_SECRET_NAME = re.compile(
    r"""\.env(?:rc|[._-].*)?
    | .*\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfvars|tfstate|secrets?)
    | id_(?:rsa|dsa|ecdsa|ed25519).*
    | [._](?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials) | shadow | kubeconfig
    | (?:.*[\s._-])?
      (?:secrets?|credentials?|creds|passwords|passwd|(?:api|access|private)[\s_-]?keys?)
      (?:\.\w+)*
    | (?:client_secret|service[_-]?account).*\.json | (?:auth|tokens?|password)\.(?:json|txt)""",
    re.VERBOSE,
)
_KEY_BLOCK = re.compile(r"-----BEGIN [A-Z ]+-----.*?(?:-----END [A-Z ]+-----|\Z)", re.DOTALL)
_KNOWN_SHAPE = re.compile(
    r"\b(?:[sr]k[-_](?=[\w-]{0,40}\d|live|test)[\w-]{12,}|gh[pousr]_\w{16,}|github_pat_\w+"
    r"|glpat-[\w-]{12,}|xox[a-z]-[\w-]{8,}|A[KS]IA[A-Z\d]{12,}|AIza[\w-]{20,}"
    r"|eyJ[\w-]{8,500}\.[\w-]{8,}|[a-f\d]{32,}|Bearer (?=\S{0,40}\d)\S{12,})"
    r"|://[^\s/:@]*:[^\s/@]+@"
)
_LABELLED_VALUE = re.compile(
    r"(?i)(?:pass(?:word|wd|phrase|code)|(?<![a-z])(?:pwd?|pin)|(?<![a-z] )\bpass|_pass"
    r"|secret|token|credentials?"
    r"|(?:api|access|secret|private|licen[cs]e)[ _-]?key|_key|パスワード)[\"'*`]*"
    r"(?: (?:for|to|of)(?: \S+){1,4}?(?=:| is\b))?"
    r"(?P<link>\s?[:=：]|\s(?:is|was)\b:?|は|(?= ))[\s*]*(?P<value>[!-~]+)(?P<rest>.?)"
)
# "Password: required" and "the token is OAuth2" are requirements.
_DESCRIBES_A_SECRET = re.compile(
    r"(?i)required|optional|none|yes|no|hashed|encrypted|tbd|jwt|bcrypt|argon2\w*|oauth.*"
    r"|(?:sha|aes|rsa|base|pbkdf|utf)-?\d+.*|\d+(?:-\d+)?\+?-?(?:char|digit|bit|byte|hour|day|min).*"
)
_RANDOM_RUN = re.compile(r"[A-Za-z\d+]{24,}")


def is_secret_file(path: PurePath) -> bool:
    """Whether a file's name or folder marks it as holding keys or passwords.

    >>> [is_secret_file(PurePath(name)) for name in (".env.local", "secret-santa.md")]
    [True, False]
    """
    return bool(_SECRET_NAME.fullmatch(path.name.lower()) or _SECRET_FOLDERS & set(path.parts))


def without_key_blocks(text: str) -> str:
    """The text without PEM blocks, whose lines are not all recognisable alone."""
    return _KEY_BLOCK.sub("", text)


def holds_secret(line: str) -> bool:
    """Whether a line gives a secret away, as opposed to talking about one.

    >>> holds_secret("The admin password is hunter2"), holds_secret("Password: 12 letters or more")
    (True, False)
    """
    return bool(
        _KNOWN_SHAPE.search(line)
        or any(map(_is_random, _RANDOM_RUN.findall(line)))
        or any(map(_is_given_away, _labelled_values(line)))
    )


def _labelled_values(line: str) -> list[re.Match[str]]:
    # Matches may overlap, as in "secret token: abc123".
    found: list[re.Match[str]] = []
    while match := _LABELLED_VALUE.search(line, found[-1].start("link") if found else 0):
        found.append(match)
    return found


def _is_random(run: str) -> bool:
    return all(len(re.findall(kind, run)) >= 2 for kind in ("[a-z]", "[A-Z]", r"\d"))


def _is_given_away(match: re.Match[str]) -> bool:
    value, link = match["value"].strip("\"'`*.,;()"), match["link"].strip()
    if len(value) < 4 or _DESCRIBES_A_SECRET.fullmatch(value):
        return False
    if re.search(r"[A-Za-z]", value) and re.search(r"\d|[!@#$%^&]\w", value):
        return True
    if not link:
        return False
    is_last = not match["rest"]
    is_quoted = match["value"][0] in "\"'`"
    return link == "=" or is_quoted or (is_last and (link in ":：" or value.isdigit()))
