"""Turning English into tokens, with each amount standing as one token."""

import re
from functools import cache

from withme_tui.core.conflicts.vocabulary import Token, spell_out_symbols, vocabulary
from withme_tui.core.language.clean import straighten
from withme_tui.core.language.words import words

# Each rewrite gives one wording to something that people say in several.
_REWRITES = (
    (r"^\W*as an? ([\w -]{1,40}?),? i(?: want|'d like| would like| need| can)(?: to)?", r"\1 can"),
    (r"\b(?:can't|cannot)", "can not"),
    (r"\bwon't", "will not"),
    (r"\bneed(?:n't| not)\b", "do not have to"),
    (r"n't\b", " not"),
    (r"'ve\b", " have"),
    (r"'ll\b|'d\b", " will"),
    (r"'re\b|'m\b|(?:(?<=\bit)|(?<=\bthat)|(?<=\bthere)|(?<=thing))'s\b", " is"),
    # Possessives, then idioms.
    (r"\b(any|every)(?:one|body)'s", r"\1ones"),
    (r"\b(?:other|another) (?:\w+'s|\w+s')", "others"),
    (r"'s\b|(?<=s)'(?= )", " possessive"),
    (r"\bnot (?:be )?(?:allowed|permitted|needed|required|supposed) to\b", "can not"),
    (r"\bnot (?:be )?(?:allowed|permitted|needed|required|supported|wanted)\b", "forbidden"),
    (
        r"\b(?:is|are) the only (?:ones?|person|people) (?:who |that )?(?=can|able|allowed)",
        "alone ",
    ),
    (r"\byou (?:must|have to|need to) be (an? [\w ]{1,30}?) to\b", r"only \1 can"),
    (r"\b(the|an?|each|every|full|nightly) builds?\b|^ builds?\b", r"\1 ci build"),
    # A verb and its particle are put side by side.
    (r"\b(?:get|bring) ((?:(?!money)\w+ ){1,3})back\b", r"restore \1"),
    (r"\b(sign|log|lock|switch|turn|shut)s? ((?:\w+ ){1,2}?)(out|off|down)\b", r"\1 \3 \2"),
    (r"\b(is|are) (?:non-?|un)(refund|transferr?|edit|return|cancell?)able", r"can not be \2ed"),
    (r"^with (\w+) (on|off)\b", r"with \1 in the \2 state"),
    (r"^any (?=(?:\w+ ){1,3}(?:can|may|is allowed|should be able)\b)", "every "),
    (r"\bon (?:the|each|a) \w+ possessive (?:own )?(?:device|phone|machine|computer)", "locally"),
    (r"\b(?:everyone|everybody|all) but\b", "everyone except"),
    (r"\b(?:is|are) hidden from everyone except\b", "is visible only to"),
    (r"(?:'| possessive) eyes only", " only"),
    # After a determiner these are nouns, which the tables list by their plurals.
    (
        r"\b((?:an?|the|each|every|any|their|our)(?: \w+)?) (record|store)\b(?! (?:the|an?|all)\b)",
        r"\1 \2s",
    ),
    (r"\b(?:start|open|raise|make)(?= a new\b)", "create"),
    (r"\bpass(?:es)?(?= (?:the|their|our|all|it|them)\b[\w ]{0,30} to\b)", "share"),
    (r"\btr(?:y|ies|ied) (?:\w+ ){0,2}again\b", "retry"),
    (r"\b(?:starts?|begins?) (?:with|from) the (newest|latest|oldest|cheapest)", r"\1 first"),
    (r"\b((?:start|play|open|clos|run|turn|switch|lock)\w*) by themselves", r"\1 automatically"),
    (r"\byes (?:or|and) no\b|\byes/no\b", "answer"),
    (r"\bno-shows?\b", "missed booking"),
    (r"\bmost recent(?:ly)?\b", "newest"),
    (r"^the first (?=\w+ (?:can|is|must|will|should|takes|costs)\b)", "first time "),
    (r"\bafter the first\b(?! (?:day|week|month|year))|^later (?=\w+s )", "subsequent "),
    (r"\bno (\w+) (?:cap|limit)s?\b(?<!time limit)(?<!time limits)", r"unlimited \1"),
    (r"\b(be|is|are|been|gets?) used to\b", r"\1 use to"),
    (r"\breads only\b", "only reads"),
    (r"^where (?=there )|^should (?=the |an? )", "if "),
    (r"\bcosts? (?:\w+ ){1,2}nothing\b", "is free"),
    (r"\b(?:issue|give|process)s? (?:an? )?(?=refund|ban\b|approval)", ""),
    (r"\bphones?(?= (?:the|them|each|me|us)\b)", "call"),
    (r"\bforget (?:about )?(?!(?:it|them|that)\b)(?=\w+\W*$)", "no "),
    (r"\bthere (?:should|will) be (?=an? )", "there can be "),
    (r"^to keep (?:things|it) \w+,", ""),
    (r"\bany (?:signed|logged)[ -]in user", "any user"),
    (r"\b(see|view|read|edit) all the ", r"\1 others "),
    (r"\b(?:is held|are held|waits?) (?:until|for) (?=.{0,30}(?:approv|check))", "delayed needs "),
    (r"\b(?:subscribed|enrolled)( to [\w ]{1,30})? (?:by default|automatically)", r"opt out\1"),
    (r"\b(is|are) text[ -]only", r"\1 plain text only"),
    (
        r"\b(newest|latest|oldest|cheapest|most \w+|highest|lowest)"
        r"((?: \w+){1,5}) (?:at the top|first)\b",
        r"\1 first\2",
    ),
    (r"\b(?:rely|relies|depends?) on it\b", "use it"),
    (r"\bcan set (?=their|the )", "can edit "),
    (r"\b(install|update|renew|refresh)s? (?:itself|themselves)", r"\1 automatically"),
    (r"\btak(?:e|es|ing) (?:it|the \w+|everything) offline|\btaken offline", "shutdown"),
    (r"\btak(?:e|es|ing) the (?:site|system|service|app) down", "shutdown"),
    (r"\blocally on (?:the|their|my|your|each) \w+", "locally"),
    (r"\b(with )?no other\b", "no other"),
    (r"\bwrit(?:es?|ten|ing)\b(?=[\w ]{0,30} back\b)", "edit"),
    (r"\b(\w+)-free\b", r"without \1"),
    (r"\b(password|account|cash|paper|server)less\b", r"without \1"),
    (r"\b(no|any|need|needs|without|require|requires) (?:an )?accounts?\b", r"\1 user account"),
    (r"\b(nobody|no[ -]one|nothing|anyone|anybody|anything) but\b", r"\1 except"),
    (r"\b(nobody|no[ -]one) outside(?: of)?\b", r"\1 except"),
    (r"\bthe one (?=(?!who|that|with)\w)", "the only "),
    (r"\b(?:keep|leave) ((?:\w+ ){1,3})(?:off|out of) (?=the |our |all )", r"do not show \1on "),
    (
        r"\bwithout (?:asking|checking with|consulting|going through|waiting for)\b",
        "without approval by",
    ),
    (r"\b(?:on (?:their|his|her) own(?! \w+s\b)|by themselves|unsupervised)\b", "without approval"),
    (r"\bwho (?=(?:[a-z]+ed|wrote|sent|said|gave|made|left)\b)", "name "),
    (r"\b(?:any|every)(?:one|body) can (?:see|view|read)\b", r"\g<0> publicly"),
    (
        r"\b(?:never|not) leaves? (?:the|their|my|your) (?:phone|device|machine|laptop|computer)",
        "locally",
    ),
    (r"^online only\b|\bonly works? (?:when|if|while) (?:\w+ (?:is|are) )?online", "always online"),
    # These describe a lack that the product is to fill.
    (
        r"\bi can (?:not|never)\b(?! (?:spend|afford|pay))|\bthere is no way (?:to|of)\b",
        "currently",
    ),
    (r"\b(?:i|we) (?:have no(?! other)|do not have(?! to))\b", "currently"),
    (r"\bno more (?!than)(?=\w)", "currently "),
    (r"^that (?=nobody|no one|s?he |it |we |they |someone)", "currently "),
    (r"\bno way (?:to|of)\b", "not"),
    # "That is all" excludes the rest only when it closes the sentence.
    (r"\bthat is all (?=the \w+)", "that is "),
    # What is not allowed is a thing, unless someone is allowed "to" do it.
    (r"\b(?:do not|does not|will not|never) (?:allow|permit)s? (?!.*\bto\b)", "no "),
    (r"\bthe (?:longest|largest|biggest|most) (?=[\w ]{1,30} can \w+ is\b)", "the maximum "),
    (r"\b(?:that|this|which) (?:will|does|is) not (?:ever |going to )?change\b", ""),
    # In speech these soften: "I just call" excludes nothing, and "not very" denies only a degree.
    (r"\b(i|you|they|that is) just\b", r"\1"),
    (r"(?<=[a-z] )just (?=go(?:es)?\b|gets?\b|comes?\b|turns? up)", ""),
    (r"\b(not|nothing) (?:very|that|as|so|too)\b(?! many)", r"\1 overly"),
    (r"\btoo (?=often|many|frequently)", "overly "),
    (r"\band/or\b|(?<=[a-z])/(?=[a-z])", " or "),
    (r"(?<=\w)-(?=\w)", " "),
)
_TOLD_BY_CAPITALS = (
    (r"\bUS\b", "usa"),
    (r"\bGPs\b", "doctors"),
    (r"(?<=[a-z] )Teams\b", "msteams"),
    (r"(?<=[a-z] )IT\b", "helpdesk"),
    (r"(?<=[a-z] )Go\b", "golang"),
)
_PUNCTUATION = re.compile(r"([,;:()]|[.!?](?=\s)|\s[-–]\s|—)")
_PUNCTUATION_MARKS = {",": "comma", "(": "comma", ")": "comma", ":": "colon"}


def english_tokens(text: str) -> list[Token]:
    """The tokens of a stretch of text that has no amount in it.

    >>> [token.mark or token.name for token in english_tokens("Can't remove, ever")]
    ['can', 'not', 'delete', 'comma', 'filler']
    """
    text = straighten(text)
    for pattern, replacement in _TOLD_BY_CAPITALS:
        text = re.sub(pattern, replacement, text)
    text = spell_out_symbols(text.lower())
    for rewrite, replacement in _compiled_rewrites():
        if rewrite.search(text):
            text = rewrite.sub(replacement, text)
    tokens: list[Token] = []
    for position, piece in enumerate(_PUNCTUATION.split(text)):
        if position % 2:
            mark = _PUNCTUATION_MARKS.get(piece, "stop" if piece in ";.!?" else "comma")
            tokens.append(Token(mark, piece, mark))
        else:
            tokens += vocabulary().tokens(words(piece))
    return tokens


@cache
def _compiled_rewrites() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in _REWRITES]
