"""Whether someone else's wording still says what the person said. It compares words, not sense."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from withme_tui.core.interview.denials import (
    SAME_ROOT,
    Said,
    added_denial,
    has_only_beyond,
    lost_denial,
    numbers_given_up,
    roots_of,
    stems_of,
)
from withme_tui.core.interview.figures import added_numbers, lost_numbers
from withme_tui.core.interview.spelling import respelt
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.sentence import Clause, Sentence, Token, read

_LEAST_KEPT = 1 / 5
_SPARE_KEYWORDS = 3
_LONGEST_ACRONYM = 5
_REASONS = ("because", "so", "although")
_COMMENTS = (*_REASONS, "otherwise", "who", "which")
_BINDING = ("must", "should", "need to", "have to", "want")
_COMMON_ENDINGS = ("s", "ing", "ion", "ment", "ity", "al", "ce", "age", "ed", "er", "one")


def addition(
    wording: Sentence,
    said: Sequence[Said],
    excludes: bool = False,
    names: Sequence[Sentence] = (),
    is_heading: bool = False,
) -> str:
    """What a wording says that the person did not, or nothing. `names` holds names they used."""
    said = [one._replace(sentence=respelt(one.sentence, [wording])) for one in said]
    own = [one.sentence for one in said]
    known = [*own, *(sentence for one in said for sentence in one.context)]
    terms = {term for one in said for term in one.terms}
    if number := next(added_numbers(wording, known, terms), ""):
        return f"It adds or changes a number: “{number}”."
    stems = stems_of(t for sentence in (*known, *names) for t in sentence.tokens)
    if name := _first_missing(_names(wording, None if is_heading else stems), (*known, *names)):
        return f"It adds a name: “{name}”."
    if problem := added_denial(wording, said, excludes):
        return problem
    if has_only_beyond(wording, known):
        return "It adds “only”."
    new = set(wording.keywords) - stems - terms
    shared = roots_of(wording.keywords) & roots_of(word for s in known for word in s.keywords)
    has_their_number = any(not amount.vague and amount.value != 1 for amount in wording.quantities)
    if not (shared or is_heading or has_their_number) or len(new) > len(shared) + _SPARE_KEYWORDS:
        return "Too much of it was never said. Keep to the person's own terms."
    return ""


def loss(said: Said, wordings: Sequence[Sentence], excludes: bool = False) -> str:
    """What the person said that all these wordings together leave out, or nothing."""
    said = said._replace(sentence=_without_comments(respelt(said.sentence, wordings), wordings))
    sentence = said.sentence
    # In "48 hours, not 24" the second number is what was given up.
    given_up = [token for phrase in numbers_given_up(sentence) for token in phrase]
    if number := next(lost_numbers(sentence, wordings, given_up), ""):
        return f"It drops or changes a number: “{number}”."
    stems = stems_of(token for wording in wordings for token in wording.tokens)
    if name := _first_missing(_names(sentence), wordings):
        return f"It drops a name: “{name}”."
    if not (excludes or said.is_turned) and (problem := lost_denial(said, wordings, given_up)):
        return problem
    if not excludes and has_only_beyond(sentence, wordings):
        return "It drops “only”."
    keywords = roots_of(set(sentence.keywords) - stems_of(given_up))
    if len(keywords) > _SPARE_KEYWORDS and len(keywords & roots_of(stems)) < _LEAST_KEPT * len(
        keywords
    ):
        return "It leaves out most of what was said."
    kept = roots_of(stems | stems_of(given_up))
    missing = next(_left_out(sentence, kept), "")
    return f"It leaves out “{missing}”." if missing else ""


def _without_comments(sentence: Sentence, wordings: Sequence[Sentence]) -> Sentence:
    """A reason, a memory or a quip that no wording takes up may go, names and all."""
    worded = roots_of(word for wording in wordings for word in wording.keywords)
    kept = [
        clause
        for clause in sentence.clauses
        if not _is_a_comment(clause) or not worded.isdisjoint(roots_of(read(clause.text).keywords))
    ]
    if len(kept) in (0, len(sentence.clauses)):
        return sentence
    return read(", ".join(clause.text.strip(" ,.") for clause in kept))


def _is_a_comment(clause: Clause) -> bool:
    if clause.modal in _BINDING or any(token.word[:1].isdigit() for token in clause.tokens):
        return False
    is_about_them = clause.actor in ("i", "we") and not clause.negated and clause.modal != "can"
    is_a_story = clause.is_past and bool(clause.actor) and not clause.is_condition
    is_a_story &= clause.negated or any(
        token.word in ("was", "were", "had") for token in clause.tokens
    )
    return clause.link in _COMMENTS or is_a_story or is_about_them


def _left_out(sentence: Sentence, kept: set[str]) -> Iterator[str]:
    """The clauses and listed phrases that have none of their own words left."""
    for clause in sentence.clauses:
        if clause.link in _REASONS or (clause.actor in ("i", "we") and not clause.modal):
            continue
        for _, run in groupby(clause.tokens, lambda token: token.kind == "pause"):
            phrase = list(run)
            start, end = phrase[0].start, phrase[-1].end
            others = stems_of(token for token in sentence.tokens if not start <= token.start < end)
            own = roots_of(t.stem for t in phrase if t.is_keyword) - roots_of(others)
            if others and len(own) > 1 and own.isdisjoint(kept):
                yield sentence.text[start:end]


def _first_missing(names: Iterable[Token], others: Iterable[Sentence]) -> str:
    """The first name that none of the others has. "Wi-Fi" is "wifi"."""
    forms = {form.replace("-", "") for s in others for t in s.tokens for form in (t.word, t.stem)}
    forms |= {part for form in forms for part in form.split("/")}
    missing = (
        token
        for token in names
        if forms.isdisjoint(form.replace("-", "") for form in (token.word, token.stem))
        if not forms.issuperset(token.word.split("/"))
    )
    return next((token.text for token in missing), "")


def _names(sentence: Sentence, known: set[str] | None = None) -> Iterator[Token]:
    """Code, and words with a capital that their place does not explain.

    With `known`, also a first word that is the whole subject and looks like no common noun.
    """
    opens = True
    for token in sentence.tokens:
        is_code = (
            token.kind == "code" or token.text.startswith(("--", "/", "http")) or "_" in token.text
        )
        is_shouted = token.text.isupper() and (
            len(token.text) > _LONGEST_ACRONYM or token.word in lexicon().verbs
        )
        has_capital = any(letter.isupper() for letter in token.text[opens:]) and not is_shouted
        is_product = token.word in lexicon().products
        is_subject = opens and token.word == sentence.main.actor and token.text[0].isupper()
        if token.is_keyword and (
            is_code
            or has_capital
            or is_product
            or (known and is_subject and _is_uncommon(token.word, known))
        ):
            yield token
        opens = not token.is_word and (opens or token.word in ".:!?\"“'")


def _is_uncommon(word: str, known: set[str]) -> bool:
    return not (
        word in lexicon().known
        or word.endswith(_COMMON_ENDINGS)
        or any(word.startswith(stem[:SAME_ROOT]) for stem in known if len(stem) > 2)
    )
