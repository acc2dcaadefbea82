"""Recognising the files that hold keys and passwords by their names, so that none is opened."""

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


def is_secret_file(path: PurePath) -> bool:
    """Whether a file's name or folder marks it as holding keys or passwords.

    >>> [is_secret_file(PurePath(name)) for name in (".env.local", "secret-santa.md")]
    [True, False]
    """
    return bool(_SECRET_NAME.fullmatch(path.name.lower()) or _SECRET_FOLDERS & set(path.parts))
