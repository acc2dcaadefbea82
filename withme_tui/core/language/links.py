"""Where one English clause ends and the next begins, and the word that links them."""

from collections.abc import Iterator, Sequence

from withme_tui.core.language.negation import NEGATORS, is_verdict, means_only
from withme_tui.core.language.tokens import Token
from withme_tui.core.language.verb_groups import VerbGroup, verb_group
from withme_tui.core.language.verbs import (
    DETERMINERS,
    HELPERS,
    PREPOSITIONS,
    SUBJECTS,
    is_adverb,
    plain_verb,
)

CONDITIONS = frozenset("if when unless once until after before while".split())
RELATIVES = frozenset("who which that whose".split())
_OPINIONS = frozenset("think guess suppose reckon mean".split())
_REPLIES = frozenset("yes no well oh ok okay sorry actually also".split())
STOPS = frozenset("; . ! ? 。 — – … → - -- -> => ...".split())
_ALWAYS_LINKS = frozenset(
    "but if when whenever because unless except although though whereas otherwise whether".split()
)
# These also join nouns or open a phrase, so they link only when a verb follows.
LINKS_BEFORE_A_VERB = frozenset(
    "and or so then while until once after before since where yet provided".split()
)
_PHRASE_LINKS = {
    ("so", "that"): "so",
    ("as", "long", "as"): "if",
    ("as", "soon", "as"): "when",
    ("in", "case"): "if",
    ("whether", "or", "not"): "whether",
    ("only", "if"): "if",
    ("only", "when"): "when",
    ("even", "if"): "although",
    ("even", "though"): "although",
    ("apart", "from"): "except",
    ("other", "than"): "except",
    ("and", "then"): "then",
}
_SAME_LINK = {"whenever": "when", "though": "although", "yet": "but", "provided": "if"}
_OPENS_A_SENTENCE = CONDITIONS | {"because", "although", "since", "where"}
# Looking no further than this keeps the time in step with the sentence's length.
_AHEAD, _BEHIND = 10, 32


def link_at(words: Sequence[str], place: int) -> tuple[str, int]:
    """The link that starts here, and how many words it has."""
    for length in (3, 2):
        if link := _PHRASE_LINKS.get(tuple(words[place : place + length])):
            return link, min(length, len(words) - place)
    word = words[place]
    if word in _ALWAYS_LINKS or word in LINKS_BEFORE_A_VERB:
        return _SAME_LINK.get(word, word), 1
    return (word, 1) if word in RELATIVES and place and words[place - 1] != "," else ("", 0)


def edges(tokens: Sequence[Token], words: Sequence[str]) -> Iterator[tuple[int, str, int]]:
    """Where each clause begins, its link, and where the words after the link begin."""
    start = next(place for place, token in enumerate(tokens) if token.is_word)
    for _ in range(2):
        after = start + _preamble(words[start : start + 4])
        start = next((p for p in range(after, len(words)) if tokens[p].is_word), start)
    link, length = link_at(words, start)
    link, length = ("", 0) if link in RELATIVES else (link, length)
    yield 0, link, start + length
    body, place = start + length, start + max(1, length)
    while place < len(words):
        length = 0
        if _is_edge(tokens, words, place, link, words[max(body, place - _BEHIND) : place]):
            link, length = link_at(words, place)
            if words[place] in ("who", "which", "whose") and tokens[place - 1].word == ",":
                link, length = words[place], 1
            body = place + length
            yield place, link, body
        place += max(1, length)


def relative_inside(words: Sequence[str]) -> range:
    """A relative clause between a subject and its verb: "guests who have not paid get a note"."""
    start = next((p for p, word in enumerate(words[:_BEHIND]) if p and word in RELATIVES), 0)
    if not start or verb_group(words[:start]):
        return range(0)
    inner = relative_verb(words[start + 1 : start + _AHEAD])
    first = start + 1 + (inner.end if inner else 1)
    for place in range(first, min(len(words), first + _AHEAD)):
        word, before = words[place], words[place - 1]
        if word in _ALWAYS_LINKS or word in ("and", "or"):
            break
        if words[start - 1] == "," != before:
            continue
        is_verb = plain_verb(word) and not word.endswith(("ing", "ed")) and place + 1 < len(words)
        is_free = before not in DETERMINERS and before not in PREPOSITIONS
        # After "a list that", only "shows" agrees with the subject, and "show" does not.
        agrees = word.endswith("s") != words[start - 1].endswith(("s", "people")) or before == ","
        is_helper = word in HELPERS or words[place : place + 2] == ["need", "not"]
        if is_helper or (is_verb and is_free and agrees and words[place + 1] != ","):
            return range(start, place - (before == "never"))
    return range(0)


def relative_verb(words: Sequence[str]) -> VerbGroup | None:
    """The verb of words whose subject may be the "who" or "that" before them."""
    opening = next((word for word in words if not is_adverb(word)), "")
    is_verb = plain_verb(opening) or (
        opening.endswith("s") and not DETERMINERS.isdisjoint(words[1:2])
    )
    if not is_verb:
        return verb_group(words)
    group = verb_group(["they", *words])
    return group and group._replace(start=group.start - 1, end=group.end - 1)


def _preamble(words: Sequence[str]) -> int:
    """How many words only introduce what is said: "No,", "I think", "make sure that"."""
    first, second, third, *_ = (*words, "", "")
    if first in _REPLIES and (second == "," or second in ("i", "we", "it", "they")):
        return 1
    if first == "ensure":
        return 1 + (second == "that")
    is_opinion = (
        first in ("i", "we") and second in _OPINIONS and third not in {*PREPOSITIONS, "so", "not"}
    )
    return (
        2 + (third == "that" and len(words) > 3)
        if is_opinion or (first, second) == ("make", "sure")
        else 0
    )


def _is_edge(
    tokens: Sequence[Token], words: Sequence[str], place: int, opener: str, so_far: Sequence[str]
) -> bool:
    word, after_pause = words[place], words[place - 1] == ","
    if not tokens[place].is_word or not so_far or (tokens[place].quoted and not after_pause):
        return False
    if after_pause and is_verdict(words[place : place + _AHEAD]) and not verb_group(so_far):
        return False
    if after_pause and tokens[place - 1].word in STOPS:
        return True
    link, length = link_at(words, place)
    if word in _ALWAYS_LINKS or length > 1:
        is_afterthought = word == "though" and words[place + 1 : place + 2] in ([], [","])
        return not is_afterthought and not means_only(words, place)
    if not (link or after_pause or word in SUBJECTS):
        return False
    ahead = _up_to_a_break(words[place + length : place + length + _AHEAD])
    if link in RELATIVES or (after_pause and word in ("who", "which", "whose")):
        inside = relative_inside([*so_far, *words[place : place + 2 * _AHEAD]])
        is_clause = words[place - 1] not in PREPOSITIONS and relative_verb(ahead[not link :])
        return bool(is_clause) and not inside
    if not link and not after_pause:
        # "If it fails we retry" has no comma to show where the condition ends.
        is_subject = (
            (group := verb_group(ahead)) and group.start <= 2 and words[place - 1] != "that"
        )
        return bool(is_subject and opener in CONDITIONS and verb_group(so_far))
    return _is_edge_at_a_joint(so_far, link, ahead, opener, words[place : place + 2 * _AHEAD])


def _is_edge_at_a_joint(
    so_far: Sequence[str], link: str, ahead: Sequence[str], opener: str, rest: Sequence[str]
) -> bool:
    """At a comma or a word such as "and", which may only join the items of a list."""
    first, second, *_ = (*ahead, "", "")
    if first in NEGATORS:
        return link != "or" and first != "nor"
    earlier, group = verb_group(so_far), verb_group(ahead)
    is_denied = not NEGATORS.isdisjoint(so_far)
    if first in ("just", "only") and link in ("", "and") and (is_denied or not earlier):
        return True
    if link == "and" and earlier and plain_verb(first):
        goes_on = second in DETERMINERS or (is_denied and second in PREPOSITIONS and second != "of")
        is_second_verb = first.endswith("s") and goes_on
        if is_second_verb or second in NEGATORS:
            return True
    if earlier and relative_inside(rest[bool(link) :]):
        return True
    is_list = "or" in rest or "nor" in rest
    if not group:
        return not link and so_far[0] == "not" and not is_list and rest.count(",") < 2
    has_subject = first in HELPERS or not all(map(is_adverb, ahead[: group.start]))
    if link in ("then", "so"):
        return True
    if link not in ("", "and", "or"):
        return has_subject and bool(earlier or first in SUBJECTS)
    # In "staff cannot, however, change prices" the helper is still waiting for its verb.
    is_waiting = earlier and (
        not earlier.verb or list(so_far[earlier.end - 1 :][:3]) == ["do", "not", ","]
    )
    if is_waiting and not (link or has_subject or opener):
        return False
    ends_a_condition = not link and opener in _OPENS_A_SENTENCE
    if has_subject:
        # "Staff and guests can book" has one subject, and "no ads, we hate them" has two clauses.
        stands_alone = first in SUBJECTS or (
            so_far[0] in NEGATORS if not link else first in HELPERS
        )
        return bool(earlier) or stands_alone or ends_a_condition
    # "Don't edit, delete or share it" is one denial, and "don't phone us, send a text" is not.
    has_object = not earlier or earlier.end < len(so_far) - 1
    return ends_a_condition or (so_far[-1] == "," and is_denied and has_object and not is_list)


def _up_to_a_break(words: Sequence[str]) -> Sequence[str]:
    for place, word in enumerate(words):
        is_joint = word in LINKS_BEFORE_A_VERB and not SUBJECTS.isdisjoint(
            words[place + 1 : place + 2]
        )
        if word == "," or word in _ALWAYS_LINKS or (place and (is_joint or word in RELATIVES)):
            return words[:place]
    return words
