"""Telling whether the person is an engineer, and whether the change is a small one."""

from functools import lru_cache
from typing import NamedTuple

from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Topic
from withme_tui.core.model.statements import IDEA
from withme_tui.core.packs.library import PackLibrary, pack_of

# The evidence of being an engineer is added up. A term of the trade counts double in the idea, and
# an everyday word such as "queue" counts for much only in an idea that is worded like a ticket.
_ENOUGH = 5
_TERM, _HINT, _MOST_FROM_HINTS = 2.5, 0.5, 3
_TASK_ORDER, _TICKET_STYLE, _OWN_STORY, _PER_PERSONAL_REMARK = 2, 2, -3, -0.5
_FIRST_STATEMENTS = 20
_LONGEST_SMALL_CHANGE = 30
_LONGEST_ACRONYM = 5

_TASK = Pattern(
    "^ need? to? (=add|=implement|=migrate|=replace|=refactor|=port|=fix|=rewrite|=upgrade|=extract"
    "|=split|=expose|=deprecate|=rename|=bump|=move|=switch|=introduce|=support !>group|=speed"
    "|=make !>(a|an|me|something)|=reduce|=stop|=let|=allow|=remove|=enforce|=consolidate)"
)
_PERSONAL = Pattern("i|my|me|im|ive", "私|僕|うち")
_PRODUCT_PITCH = Pattern(
    "^ (_ _? _?)? a|an|something|somethin|somthing", "we need|want|would", "欲しい|ほしい|作りたい"
)
_OWNS_IT = Pattern(
    "i|we (run|own|hire|rent|sell|keep|teach|breed|look after|organise|organize|do) !>not",
    "(i am|im|we are|were) a|an|the !>developer|engineer|dev|backend|maintainer",
    "my|our|the _? _? (wife|husband|club|society|church|village|parish|farm|choir|volunteers)",
)
_SMALL_CHANGE = Pattern(
    "(small|tiny|little|quick|minor|one-line) (change|fix|tweak|patch)",
    "^ @opening? @altering ..4 @detail !>@plural|system|service|app|tool",
    "^ @opening? (=rename|=bump|=tweak|=reword|fix .. typo)",
    "^ @opening? (a|an)? ..2 flag|option|switch (to|for|on) ..3 command|script|cli|subcommand",
    "フラグ|オプション|項目|ボタン|引数|文言|列 を ..8 追加|変更|削除|足し|直し",
    "小さな|ちょっとした|軽微な 変更|修正",
    classes={
        "opening": ["(i|we|want|need|would|like|to|please|just|can|you)+"],
        "altering": "=add =remove =change =drop =make =allow =support =accept =show =hide =set",
        "detail": """flag option switch argument parameter param field column button checkbox link
            label tooltip header setting default timeout env-var environment-variable shortcut
            error-message log-line exit-code alias toggle""",
    },
)


def with_audience(state: Interview, packs: PackLibrary) -> Interview:
    """Wake the packs that put the base questions in the person's own terms."""
    known = {topic.pack for topic in state.topics}
    live = state.live
    found = [s for s in live if s.source and _is_audience(pack_of(s.facet), packs)]
    said = [s for s in live if not s.source and s.author == "person"][:_FIRST_STATEMENTS]
    heard = tuple((statement.sentence, statement.facet == IDEA) for statement in said)
    names = [pack_of(statement.facet) for statement in found]
    for name in packs.waking_on("jargon"):
        # Whoever brings a repository is an engineer, however plainly they speak.
        if name not in known and (found or _jargon(heard, name, packs) >= _ENOUGH):
            names.append(name)
    idea = tuple(statement.sentence for statement in said if statement.facet == IDEA)
    if state.depth == "tiny" or _is_small_change(idea):
        names += packs.waking_on("small_change")
    sure = {
        name: Topic(pack=name, cue="", weight=1.0, signal=packs.header(name).wakes_on, named=True)
        for name in names
    }
    kept = [sure.get(t.pack, t) if t.weight else t for t in state.topics]
    topics = (*kept, *(topic for name, topic in sure.items() if name not in known))
    return state if topics == state.topics else state.but(topics=topics)


def is_an_engineer(state: Interview) -> bool:
    return any(topic.weight and topic.signal == "jargon" for topic in state.topics)


def _is_audience(name: str, packs: PackLibrary) -> bool:
    return name in packs.names and packs.header(name).kind == "audience"


@lru_cache(maxsize=4)
def _is_small_change(idea: tuple[Sentence, ...]) -> bool:
    is_short = 0 < sum(len(sentence.words) for sentence in idea) <= _LONGEST_SMALL_CHANGE
    return is_short and _SMALL_CHANGE.fits(idea[0])


@lru_cache(maxsize=4)
def _jargon(said: tuple[tuple[Sentence, bool], ...], name: str, packs: PackLibrary) -> float:
    """The evidence in some sentences, each given with whether it is part of the idea."""
    idea = [sentence for sentence, is_idea in said if is_idea]
    # "Add a CSV export" opens much as "Build a shop" does, and pitches no product.
    is_a_pitch = any(_PRODUCT_PITCH.fits(s) and not _TASK.fits(s) for s in idea)
    is_ticket = bool(idea) and not is_a_pitch and not any(map(_PERSONAL.fits, idea))
    terms: dict[str, float] = {}
    hints: dict[str, float] = {}
    for sentence, is_idea in reversed(said):
        found = _evidence(sentence, name, packs)
        terms |= dict.fromkeys(found.terms, _TERM * (1 + is_idea))
        hints |= dict.fromkeys(found.hints, _HINT * (1 + 3 * (is_idea and is_ticket)))
    manner = sum(_evidence(sentence, name, packs).manner for sentence, _ in said)
    if is_ticket:
        manner += _TICKET_STYLE + _TASK_ORDER * _TASK.fits(idea[0])
    return sum(terms.values()) + min(_MOST_FROM_HINTS, sum(hints.values())) + manner


class _Evidence(NamedTuple):
    terms: list[str]
    hints: list[str]
    manner: float


@lru_cache(maxsize=64)
def _evidence(sentence: Sentence, name: str, packs: PackLibrary) -> _Evidence:
    hits, typed = packs.mentions(sentence).get(name, []), [t.text for t in sentence.tokens]
    return _Evidence(
        [*(hit.cue for hit in hits if hit.key[1] == "cues"), *filter(_is_code, typed)],
        [*(hit.cue for hit in hits if hit.key[1] == "hints"), *filter(_is_acronym, typed)],
        _OWN_STORY if _OWNS_IT.fits(sentence) else _PER_PERSONAL_REMARK * _PERSONAL.fits(sentence),
    )


def _is_acronym(typed: str) -> bool:
    return typed.isupper() and 1 < len(typed) <= _LONGEST_ACRONYM


def _is_code(typed: str) -> bool:
    """
    >>> [_is_code(word) for word in ("--dry-run", "user_id", "`ls`", "/orders", "follow-up")]
    [True, True, True, True, False]
    """
    is_marked = typed.startswith(("--", "`", "/")) or ("_" in typed and "@" not in typed)
    return is_marked and any(letter.isalpha() for letter in typed)
