"""Telling whether the person is an engineer, and whether the change is a small one."""

from collections.abc import Sequence
from functools import lru_cache

from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Topic
from withme_tui.core.model.statements import IDEA, Statement
from withme_tui.core.packs.library import PackLibrary, pack_of

# One term of the trade in the idea is enough. Later it takes two, or more of the weaker hints.
_ENOUGH = 4
_CUE, _HINT, _IN_THE_IDEA = 2, 1, 2
_FIRST_STATEMENTS = 12
_LONGEST_SMALL_CHANGE = 30

_TASK = Pattern(
    "^ =add|=implement|=migrate|=replace|=refactor|=port|=fix|=rewrite|=upgrade|=extract|=split"
    "|=expose|=deprecate|=rename|=bump|=move|=switch|=introduce|=support"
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
    names = [pack_of(statement.facet) for statement in found]
    for name in packs.waking_on("jargon"):
        # Whoever brings a repository is an engineer, however plainly they speak.
        if name not in known and (found or _jargon(said, name, packs) >= _ENOUGH):
            names.append(name)
    idea = [statement.sentence for statement in said if statement.facet == IDEA]
    if state.depth == "tiny" or _is_small_change(idea):
        names += packs.waking_on("small_change")
    sure = {name: Topic(pack=name, cue="", weight=1.0, named=True) for name in names}
    kept = [sure.get(t.pack, t) if t.weight else t for t in state.topics]
    topics = (*kept, *(topic for name, topic in sure.items() if name not in known))
    return state if topics == state.topics else state.but(topics=topics)


def is_an_engineer(state: Interview, packs: PackLibrary) -> bool:
    return any(t.weight and t.pack in packs.waking_on("jargon") for t in state.topics)


def _is_audience(name: str, packs: PackLibrary) -> bool:
    return name in packs.names and packs.header(name).kind == "audience"


def _is_small_change(idea: Sequence[Sentence]) -> bool:
    is_short = 0 < sum(len(sentence.words) for sentence in idea) <= _LONGEST_SMALL_CHANGE
    return is_short and _SMALL_CHANGE.fits(idea[0])


def _jargon(said: Sequence[Statement], name: str, packs: PackLibrary) -> int:
    worth: dict[str, int] = {}
    for statement in said:
        factor = _IN_THE_IDEA if statement.facet == IDEA else 1
        for term, points in _terms(statement.sentence, name, packs).items():
            worth[term] = max(worth.get(term, 0), points * factor)
    return sum(worth.values())


@lru_cache(maxsize=64)
def _terms(sentence: Sentence, name: str, packs: PackLibrary) -> dict[str, int]:
    hits = packs.mentions(sentence).get(name, [])
    terms = {hit.cue: _CUE if hit.key[1] == "cues" else _HINT for hit in hits}
    terms |= {token.word: _CUE for token in sentence.tokens if _is_code(token.text)}
    return terms | ({"a task": _HINT} if _TASK.fits(sentence) else {})


def _is_code(typed: str) -> bool:
    """
    >>> [_is_code(word) for word in ("--dry-run", "user_id", "`ls`", "/orders", "follow-up")]
    [True, True, True, True, False]
    """
    is_marked = typed.startswith(("--", "`", "/")) or ("_" in typed and "@" not in typed)
    return is_marked and any(letter.isalpha() for letter in typed)
