"""Finding, reading and waking packs."""

from collections import defaultdict
from collections.abc import Iterator, KeysView, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

import tomli
from pydantic import ValidationError

from withme_tui.core.errors import WithmeError, first_problem
from withme_tui.core.files.loading import parse_toml, read_text
from withme_tui.core.language.cues import CueIndex, Hit
from withme_tui.core.language.sentence import Sentence
from withme_tui.core.model.questions import Signal
from withme_tui.core.packs.model import Facet, Pack, PackHeader
from withme_tui.core.packs.topic_guesses import likelihoods

BASE = "base"
_BUILT_IN = Path(__file__).with_name("builtin")
_HINTS_TO_WAKE = 2

CueKind = Literal["cues", "hints", "when", "unless"]
WakeHit = Hit[tuple[str, CueKind]]


@lru_cache(maxsize=4096)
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
        self._facets: dict[str, Facet] = {}
        self._generals: dict[str, Facet] = {}
        self._headers: dict[str, PackHeader] = {}
        for name, pack in self._own.items():
            self._check_links(paths[name], pack)

    @cached_property
    def names(self) -> KeysView[str]:
        """In alphabetical order."""
        built_in = (path.stem for path in _BUILT_IN.glob("*.toml"))
        return dict.fromkeys(sorted((*built_in, *self._own))).keys()

    def pack(self, name: str) -> LoadedPack:
        if name not in self._loaded:
            pack = self._own.get(name) or Pack.model_validate(tomli.loads(_built_in_text(name)))
            loaded = LoadedPack(name, pack)
            self._facets.update(loaded.facets)
            self._loaded[name] = loaded
        return self._loaded[name]

    def facet(self, facet_id: str) -> Facet | None:
        """A facet by its full id. Its pack may have been removed since the interview began."""
        if facet_id not in self._facets and (name := pack_of(facet_id)) in self.names:
            self.pack(name)
        return self._facets.get(facet_id)

    def header(self, name: str) -> PackHeader:
        """What a pack says of itself, without its cues."""
        _ = self._wake_cues
        return self._headers[name]

    def is_own(self, name: str) -> bool:
        return name in self._own

    def waking_on(self, signal: Signal) -> list[str]:
        return self._by_signal[signal]

    def general(self, facet: Facet) -> Facet:
        """The facet that this one is a version of, through however many others."""
        if facet.id not in self._generals:
            widest, seen = facet, {facet.id}
            while widest.covers not in seen and (wider := self.facet(widest.covers)):
                seen.add(wider.id)
                widest = wider
            self._generals[facet.id] = widest
        return self._generals[facet.id]

    def mentions(self, sentence: Sentence) -> dict[str, list[WakeHit]]:
        """Each pack's cues and hints in the sentence, less those that its `unless` excuses."""
        by_pack: dict[str, list[WakeHit]] = defaultdict(list)
        for hit in self._wake_cues.find(sentence):
            by_pack[hit.key[0]].append(hit)
        return {name: _unexcused(hits) for name, hits in by_pack.items()}

    def woken_by(self, sentence: Sentence) -> dict[str, WakeHit]:
        """The packs whose topic the sentence mentions and does not deny, each with its cue."""
        return {
            name: cue
            for name, hits in self.mentions(sentence).items()
            if self.header(name).wakes_on == "cues" and (cue := _waking_cue(hits))
        }

    def likely_for(self, idea: Sentence) -> dict[str, float]:
        """How strongly an English idea as a whole speaks for each built-in pack."""
        if idea.is_unspaced or not (found := likelihoods(idea)):
            return {}
        excepted = {hit.key[0] for hit in self._wake_cues.find(idea) if hit.key[1] == "unless"}
        judged = set(self.names) - excepted - set(self._own)
        return {name: found.get(name, 0.0) for name in self.names if name in judged}

    @cached_property
    def always_awake(self) -> list[str]:
        return [
            name
            for name, pack in self._own.items()
            if pack.wakes_on == "cues" and not pack.cues + pack.hints
        ]

    @cached_property
    def _by_signal(self) -> dict[Signal, list[str]]:
        names: dict[Signal, list[str]] = defaultdict(list)
        for name in self.names:
            names[self.header(name).wakes_on].append(name)
        return names

    @cached_property
    def _wake_cues(self) -> CueIndex[tuple[str, CueKind]]:
        return CueIndex(self._header_cues())

    def _header_cues(self) -> Iterator[tuple[tuple[str, CueKind], str]]:
        kinds: tuple[CueKind, ...] = ("cues", "hints", "unless")
        for name in self.names:
            header = self._own.get(name) or _built_in_header(name)
            self._headers[name] = header.but(cues=(), hints=(), unless=())
            for kind in kinds:
                key = (name, kind)
                yield from ((key, cue) for cue in getattr(header, kind))

    def _check_links(self, path: Path, pack: Pack) -> None:
        for name in pack.also:
            if name not in self.names:
                raise _bad_pack(path, f"also: there is no pack called {name!r}")
        for name in pack.skips:
            if name not in self.names and self.facet(name) is None:
                raise _bad_pack(path, f"skips: there is no pack or facet called {name!r}")
        for number, facet in enumerate(pack.facet, 1):
            links = [("covers", facet.covers), ("about", facet.about)]
            for key, name in (*links, *(("also_asks", name) for name in facet.also_asks)):
                if name and self.facet(name) is None:
                    raise _bad_pack(path, f"facet[{number}].{key}: there is no facet {name!r}")


def _unexcused(hits: list[WakeHit]) -> list[WakeHit]:
    excuses = [hit for hit in hits if hit.key[1] == "unless"]
    return [
        hit
        for hit in hits
        if not any(hit.start < other.end and other.start < hit.end for other in excuses)
    ]


def _waking_cue(hits: list[WakeHit]) -> WakeHit | None:
    meant = [hit for hit in hits if not hit.negated]
    if cues := [hit for hit in meant if hit.key[1] == "cues"]:
        return min(cues, key=lambda hit: hit.matched.count(" "))
    # "Sell" and "sell my" start on the same word, and are one mention.
    hints = list({hit.start: hit for hit in meant}.values())
    return hints[0] if len({hit.matched for hit in hints}) >= _HINTS_TO_WAKE else None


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
