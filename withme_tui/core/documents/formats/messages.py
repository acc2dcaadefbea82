"""Saved mail and subtitle files, as the plain text that someone would have pasted."""

import re

from withme_tui.core.documents.formats.opened import MAX_OFFICE_BYTES, Opened
from withme_tui.core.files.loading import read_bytes
from withme_tui.core.language.clean import clean

_VOICE = re.compile(r"<v(?:\.\S+)? ([^<>]{1,60})>|^([^\W\d][\w .'’-]{0,40}): ")


def mail_body(file: Opened) -> tuple[str, bool]:
    """The text of an .eml file, and whether it is HTML."""
    from email import message_from_bytes, policy

    mail = message_from_bytes(read_bytes(file.path, MAX_OFFICE_BYTES), policy=policy.default)
    if names := [part.get_filename() or "(no name)" for part in mail.iter_attachments()]:
        file.cut(f"has attachments, which were not read: {', '.join(names)}. Save and give them.")
    body = mail.get_body(("plain", "html"))
    text = clean(body.get_content()) if body else ""
    return text, bool(body and body.get_content_subtype() == "html")


def spoken_turns(subtitles: str) -> list[tuple[str, str]]:
    r"""Who said what in WebVTT or SRT. A sentence often runs over several cues.

    >>> spoken_turns("1\n0:01 --> 0:02\n<v Ana>We need\n\n2\n0:02 --> 0:03\n<v Ana>a map.</v>")
    [('Ana', 'We need a map.')]
    """
    turns: list[tuple[str, list[str]]] = []
    for cue in re.split(r"\n\s*\n", subtitles):
        said = cue.partition("-->")[2].partition("\n")[2].replace("\n", " ")
        voice = _VOICE.search(said)
        speaker = (voice[1] or voice[2]) if voice else turns[-1][0] if turns else ""
        if not turns or turns[-1][0] != speaker:
            turns.append((speaker, []))
        turns[-1][1].append(re.sub(r"<[^<>]{0,80}>", "", _VOICE.sub("", said, 1)).strip())
    return [(speaker, " ".join(parts).strip()) for speaker, parts in turns if any(parts)]
