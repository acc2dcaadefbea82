"""Finding, reading and waking packs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal

import tomli
from pydantic import ValidationError

from withme_tui.core.errors import WithmeError, first_problem
from withme_tui.core.files.loading import parse_toml, read_text
from withme_tui.core.language.activities import activities
from withme_tui.core.language.cues import CueIndex, Hit
from withme_tui.core.language.words import is_unspaced
from withme_tui.core.packs.model import Facet, Pack, PackHeader
from withme_tui.core.packs.topic_guesses import likelihoods

BASE = "base"
FEATURES = "features"
# These come with any website, and are no topic of their own.
ABOUT_ANY_SITE = frozenset({"website", "browsing", "screens", "look_and_feel"})
_BUILT_IN = Path(__file__).with_name("builtin")
_HINTS_TO_WAKE = 2

CueKind = Literal["cues", "hints", "when", "unless"]


def pack_of(facet_id: str) -> str:
    """
    >>> pack_of("booking.cancellation"), pack_of("users")
    ('booking', 'base')
    """
    return facet_id.rpartition(".")[0] or BASE


class LoadedPack:
    """A pack with its facets under their full ids, and its cues indexed."""

    def __init__(self, name: str, pack: Pack) -> None:
        prefix = "" if name == BASE else f"{name}."
        self.name = name
        self.title = pack.title
        self.nouns = pack.nouns
        kinds: tuple[CueKind, ...] = ("cues", "hints", "when")
        self.cues = CueIndex(
            ((prefix + facet.id, kind), cue)
            for facet in pack.facet
            for kind in kinds
            for cue in getattr(facet, kind)
        )
        # The index holds the cues in a fraction of the room.
        self.facets = {
            prefix + facet.id: facet.but(id=prefix + facet.id, cues=(), hints=())
            for facet in pack.facet
        }

    @cached_property
    def noun_cues(self) -> CueIndex[str]:
        return CueIndex((slot, noun) for slot, nouns in self.nouns.items() for noun in nouns)


class PackLibrary:
    """The built-in packs and the person's own. One of theirs replaces a built-in namesake.

    Their packs are checked at once. Of a built-in one only the header is read until it wakes.
    """

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        paths = {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}
        self._own = {name: _read_own(path) for name, path in paths.items()}
        self._loaded: dict[str, LoadedPack] = {}
        self._companions: dict[str, tuple[str, ...]] = {}
        for name, pack in self._own.items():
            self._check_links(paths[name], pack)

    @cached_property
    def names(self) -> list[str]:
        return sorted({path.stem for path in _BUILT_IN.glob("*.toml")} | set(self._own))

    def pack(self, name: str) -> LoadedPack:
        if name not in self._loaded:
            pack = self._own.get(name) or Pack.model_validate(tomli.loads(_built_in_text(name)))
            self._loaded[name] = LoadedPack(name, pack)
        return self._loaded[name]

    def facet(self, facet_id: str) -> Facet | None:
        """A facet by its full id. Its pack may have been removed since the interview began."""
        name = pack_of(facet_id)
        exists = name in self._loaded or name in self.names
        return self.pack(name).facets.get(facet_id) if exists else None

    def woken_by(self, sentence: str) -> dict[str, str]:
        """The packs whose topic the sentence mentions, each with the words that did it."""
        by_pack: dict[str, list[Hit[tuple[str, CueKind]]]] = defaultdict(list)
        for hit in self._wake_cues.find(sentence):
            by_pack[hit.key[0]].append(hit)
        woken = {name: cue for name, hits in by_pack.items() if (cue := _waking_words(hits))}
        for name in list(woken):
            for companion in self.companions(name):
                woken.setdefault(companion, woken[name])
        if activities(sentence):
            woken.setdefault(FEATURES, "")
        return woken | {name: "" for name in self._always_awake if name not in woken}

    def companions(self, name: str) -> tuple[str, ...]:
        """The packs that wake with this one. They are noted when the headers are indexed."""
        _ = self._wake_cues
        return self._companions[name]

    def likely_for(self, idea: str) -> dict[str, float]:
        """How strongly an English idea as a whole speaks for each built-in pack."""
        if is_unspaced(idea) or not (found := likelihoods(idea)):
            return {}
        excepted = {hit.key[0] for hit in self._wake_cues.find(idea) if hit.key[1] == "unless"}
        judged = set(self.names) - excepted - set(self._own)
        return {name: found.get(name, 0.0) for name in self.names if name in judged}

    @cached_property
    def _always_awake(self) -> list[str]:
        return [n for n, pack in self._own.items() if not pack.cues + pack.hints]

    @cached_property
    def _wake_cues(self) -> CueIndex[tuple[str, CueKind]]:
        return CueIndex(self._header_cues())

    def _header_cues(self) -> Iterator[tuple[tuple[str, CueKind], str]]:
        kinds: tuple[CueKind, ...] = ("cues", "hints", "unless")
        for name in self.names:
            header = self._own.get(name) or _built_in_header(name)
            self._companions[name] = header.also
            for kind in kinds:
                yield from (((name, kind), cue) for cue in getattr(header, kind))

    def _check_links(self, path: Path, pack: Pack) -> None:
        for name in pack.also:
            if name not in self.names:
                raise _bad_pack(path, f"also: there is no pack called {name!r}")
        for number, facet in enumerate(pack.facet, 1):
            if facet.covers and self.facet(facet.covers) is None:
                raise _bad_pack(path, f"facet[{number}].covers: there is no facet {facet.covers!r}")


def _waking_words(hits: list[Hit[tuple[str, CueKind]]]) -> str:
    excepted = [hit for hit in hits if hit.key[1] == "unless"]
    meant = [
        hit
        for hit in hits
        if not any(hit.start < other.end and other.start < hit.end for other in excepted)
    ]
    if cues := [hit.matched for hit in meant if hit.key[1] == "cues"]:
        return min(cues, key=lambda cue: cue.count(" "))
    # "Sell" and "sell my" start on the same word, and are one mention.
    hints = list({hit.start: hit.matched for hit in meant}.values())
    return hints[0] if len(set(hints)) >= _HINTS_TO_WAKE else ""


def _built_in_text(name: str) -> str:
    return (_BUILT_IN / f"{name}.toml").read_text("utf-8")


def _built_in_header(name: str) -> PackHeader:
    header = _built_in_text(name).partition("\n[[facet]]")[0].partition("\n[nouns]")[0]
    return PackHeader.model_construct(**tomli.loads(header))


def _read_own(path: Path) -> Pack:
    if path.stem == BASE:
        raise _bad_pack(path, "the name 'base' is taken; a pack with no cues is always awake")
    try:
        return Pack.model_validate(parse_toml(read_text(path), str(path)))
    except ValidationError as error:
        raise _bad_pack(path, first_problem(error)) from None


def _bad_pack(path: Path, problem: str) -> WithmeError:
    return WithmeError(f"{path}: {problem}. Correct the pack or move it away.")
