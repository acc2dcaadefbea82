"""Whether someone else's wording still says what the person said. It compares words, not sense."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.quantities import Quantity
from withme_tui.core.language.sentence import Clause, Sentence, Token

_LEAST_KEPT = 1 / 5
_SPARE_KEYWORDS = 3
_SAME_ROOT = _LONGEST_ACRONYM = 5
_COMMON_ENDINGS = ("s", "ing", "ion", "ment", "ity", "al", "ce", "age", "ed", "er", "one")
_ONLY = Pattern("only|solely|exclusively !<not", "だけ|のみ")
_LIKE_ONLY = Pattern(
    "only|solely|exclusively|just|alone|except|unless|until|til|till",
    "nobody|nothing else|but",
    "だけ|のみ|しか",
)
_NO = Pattern("^ no|nope|nah|never|none|いいえ")
_ABOUT_THE_SPEAKER = Pattern(
    "i|we ..2 not ..2 know|mind|care|sure|fussed|bothered", "not think|reckon so"
)
_BUT_FOR = Pattern("except|unless|until|til|till|without")
# These carry a denial without being what is denied: "I don't want guests to pay".
_LIGHT = frozenset("want need think like let allow abl realli ever".split())


class Said(NamedTuple):
    """A statement, with the question or heading that it leans on."""

    sentence: Sentence
    context: tuple[Sentence, ...] = ()
    excludes: bool = False
    """It rules something out, whether or not it has a "not"."""

    @property
    def is_forbidden(self) -> bool:
        """It stands under a line such as "It must never:"."""
        return any(line.negated and not line.is_question for line in self.context)

    @property
    def is_denied(self) -> bool:
        """Something other than its own grammar denies it."""
        return self.excludes or self.is_forbidden or _NO.fits(self.sentence)


def addition(
    wording: Sentence,
    said: Sequence[Said],
    excludes: bool = False,
    names: Sequence[Sentence] = (),
    is_heading: bool = False,
) -> str:
    """What a wording says that the person did not, or nothing. `names` holds names they used."""
    own = [one.sentence for one in said]
    known = [*own, *(sentence for one in said for sentence in one.context)]
    if number := next(_numbers_beyond(wording, known), ""):
        return f"It adds or changes a number: “{number}”."
    stems = _stems(t for sentence in (*known, *names) for t in sentence.tokens)
    if name := _first_missing(_names(wording, None if is_heading else stems), (*known, *names)):
        return f"It adds a name: “{name}”."
    if problem := _added_denial(wording, said, excludes):
        return problem
    if _ONLY.fits(wording) and not any(map(_LIKE_ONLY.fits, known)):
        return "It adds “only”."
    new = set(wording.keywords) - stems
    shared = _roots(wording.keywords) & _roots(word for s in known for word in s.keywords)
    if not (shared or is_heading) or len(new) > len(shared) + _SPARE_KEYWORDS:
        return "Too much of it was never said. Keep to the person's own terms."
    return ""


def loss(said: Said, wordings: Sequence[Sentence], excludes: bool = False) -> str:
    """What the person said that all these wordings together leave out, or nothing."""
    sentence = said.sentence
    # In "48 hours, not 24" the second number is what was given up.
    given_up = [token for phrase in _given_up(sentence) for token in phrase]
    if number := next(_numbers_beyond(sentence, wordings, given_up, is_source=True), ""):
        return f"It drops or changes a number: “{number}”."
    stems = _stems(token for wording in wordings for token in wording.tokens)
    if name := _first_missing(_names(sentence), wordings):
        return f"It drops a name: “{name}”."
    if not excludes and (problem := _lost_denial(said, wordings, given_up)):
        return problem
    if _ONLY.fits(sentence) and not excludes and not any(map(_LIKE_ONLY.fits, wordings)):
        return "It drops “only”."
    keywords = _roots(set(sentence.keywords) - _stems(given_up))
    if len(keywords) > _SPARE_KEYWORDS and len(keywords & _roots(stems)) < _LEAST_KEPT * len(
        keywords
    ):
        return "It leaves out most of what was said."
    return ""


def _stems(tokens: Iterable[Token]) -> set[str]:
    return {token.stem for token in tokens if token.is_word}


def _roots(stems: Iterable[str]) -> set[str]:
    """Looser than stems, so that "overriding" is "overridden"."""
    return {stem.replace("-", "")[:_SAME_ROOT] for stem in stems}


def _first_missing(names: Iterable[Token], others: Iterable[Sentence]) -> str:
    """The first name that none of the others has. "Wi-Fi" is "wifi"."""
    forms = {form.replace("-", "") for s in others for t in s.tokens for form in (t.word, t.stem)}
    missing = (t for t in names if forms.isdisjoint(f.replace("-", "") for f in (t.word, t.stem)))
    return next((token.text for token in missing), "")


def _numbers_beyond(
    sentence: Sentence,
    others: Sequence[Sentence],
    spared: Sequence[Token] = (),
    is_source: bool = False,
) -> Iterator[str]:
    """The sentence's numbers that none of the others has."""
    theirs = [(amount, other) for other in others for amount in other.quantities]
    units = {amount.unit for amount, _ in theirs}
    for amount in sentence.quantities:
        text = sentence.text[amount.start : amount.end]
        is_pronoun = amount.kind == "count" and amount.value == 1 and "1" not in text
        is_vague = amount.vague and any(other.vague for other, _ in theirs)
        if (
            is_pronoun
            or is_vague
            or any(amount.start <= token.start < amount.end for token in spared)
        ):
            continue
        pairs = (
            (amount, other, sentence) if is_source else (other, amount, source)
            for other, source in theirs
            # "5 admins and 50 guests" must not change places.
            if other.kind != "count" or other.unit == amount.unit or amount.unit not in units
        )
        if not any(_is_same_amount(*pair) for pair in pairs):
            yield text
    words = {word for other in others for word in other.words}
    for token in sentence.tokens:
        # Versions, dates and the lower end of a range are no amount's own number.
        is_amount = any(
            q.start < token.end and token.start < q.number_end <= token.end
            for q in sentence.quantities
        )
        has_digit = any(character.isdigit() for character in token.word)
        if has_digit and not is_amount and token not in spared and token.word not in words:
            yield token.text


def _is_same_amount(said: Quantity, worded: Quantity, source: Sentence) -> bool:
    # "In 3 days" is a limit, and a bare "2 seconds" takes its bound from the question.
    is_bare = said.bound == "exactly" and (source.is_fragment or worded.bound == "at most")
    return (
        (said.value, said.kind, said.per) == (worded.value, worded.kind, worded.per)
        and (said.kind != "money" or said.unit == worded.unit)
        and (
            said.bound == worded.bound
            or is_bare
            or {said.bound, worded.bound} == {"exactly", "about"}
        )
    )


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
        or any(word.startswith(stem[:_SAME_ROOT]) for stem in known if len(stem) > 2)
    )


def _denied(clause: Clause) -> set[str]:
    return {token.stem for token in clause.tokens if token.negated and token.is_keyword} - _LIGHT


def _verbs(clauses: Iterable[Clause], negated: bool) -> set[str]:
    return {clause.verb for clause in clauses if clause.verb and clause.negated == negated}


def _denies(clause: Clause) -> bool:
    return clause.negated or bool(_denied(clause))


def _is_reversed(clause: Clause, said: Sequence[Clause]) -> bool:
    """The same verb and object were said, and only the other way round."""
    same = [c for c in said if clause.object and (c.verb, c.object) == (clause.verb, clause.object)]
    return bool(same) and all(other.negated != clause.negated for other in same)


def _added_denial(wording: Sentence, said: Sequence[Said], excludes: bool) -> str:
    clauses = [c for one in said for s in (one.sentence, *one.context) for c in s.clauses]
    denied = set[str]().union(*map(_denied, clauses))
    for one in said:
        if one.is_denied:
            denied |= {word for s in (one.sentence, *one.context) for word in s.keywords}
    if excludes:
        is_other_half = denied and denied.isdisjoint(wording.keywords)
        return "It rules out something else than what was denied." if is_other_half else ""
    # "Guests cannot see prices" may become "Prices are not shown to guests".
    beside = _stems(token for clause in clauses if clause.negated for token in clause.tokens)
    affirmed = {word for one in said for word in one.sentence.keywords} - denied - beside
    is_free = any(one.is_denied for one in said)
    meant = set() if is_free else _verbs(clauses, False) - _verbs(clauses, True)
    negations = sum(clause.negated for clause in wording.clauses)
    for clause in filter(_denies, wording.clauses):
        ours = _denied(clause)
        is_paraphrase = ours.isdisjoint(affirmed) and (is_free or any(map(_denies, clauses)))
        # "They cannot go" may become "Goats cannot move", whatever else was said of moves.
        is_paraphrase |= clause.negated and 0 < negations <= sum(c.negated for c in clauses)
        turns_a_verb = clause.negated and clause.verb in meant and not ours <= denied
        if (
            turns_a_verb
            or _is_reversed(clause, () if is_free else clauses)
            or (ours.isdisjoint(denied) and not is_paraphrase)
        ):
            return f"It adds a negation: “{clause.text}”."
    return ""


def _lost_denial(said: Said, wordings: Sequence[Sentence], given_up: Sequence[Token]) -> str:
    sentence = said.sentence
    worded = [clause for wording in wordings for clause in wording.clauses]
    denying = [clause for clause in worded if _denies(clause)]
    is_bare_no = _NO.fits(sentence) and len(sentence.words) < 3
    is_ruled_out = is_bare_no or said.is_forbidden
    if is_ruled_out and not denying:
        return "It drops the negation."
    affirmed = _verbs(worded, False) - _verbs(worded, True) - _verbs(sentence.clauses, False)
    # "Nothing goes out until it is checked" may become "It goes out only once it is checked".
    if _BUT_FOR.fits(sentence) and any(map(_ONLY.fits, wordings)):
        return ""
    of_the_speaker = _ABOUT_THE_SPEAKER.find(sentence)
    for clause in sentence.clauses:
        lost = _denied(clause) - _stems(given_up)
        is_aside = any(clause.start <= match.start < clause.end for match in of_the_speaker)
        if is_aside or not (lost or (clause.negated and (clause.verb or clause.modal))):
            continue
        near = lost or _stems(token for token in clause.tokens if token.is_keyword)
        is_kept = any(_roots(near) & _roots(_stems(other.tokens)) or not near for other in denying)
        is_turned = any(
            other.verb in affirmed and other.verb == clause.verb and not _denied(other)
            for other in worded
        )
        if not is_kept or (clause.negated and is_turned):
            return f"It drops a negation: “{clause.text}”."
    return ""


def _given_up(sentence: Sentence) -> Iterator[list[Token]]:
    """Denied phrases that hold a number, beside another that stands."""
    has_standing = any(not t.negated and t.word[:1].isdigit() for t in sentence.tokens)
    for clause in sentence.clauses:
        denied = [token for token in clause.tokens if token.negated]
        is_phrase = not (clause.negated and clause.verb)
        if has_standing and is_phrase and any(token.word[:1].isdigit() for token in denied):
            yield denied
