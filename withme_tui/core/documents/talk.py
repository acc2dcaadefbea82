"""Transcripts, chats, letters and minutes, where only some sentences ask for anything."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from withme_tui.core.documents.headings import key_of, meaning_of
from withme_tui.core.documents.paperwork import is_mail, label_of
from withme_tui.core.documents.tree import Block
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Clause, Sentence, read
from withme_tui.core.model.facts import Fact

_CLOCK = r"[\[(]?(?:[\d/.-]{6,10},? )?\d{1,2}:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[APap][Mm])?[\])]?"
_NAME = r"[^\W\d][\w.'’-]{0,20}(?: [\w.'’-]{1,20}){0,2}"
_TURN = re.compile(
    rf"(?P<before>{_CLOCK}(?: -)? *)?\**(?P<name>{_NAME})(?: \([^()]{{1,30}}\)| {_CLOCK})?"
    r"\**(?::\**\s|：)\s*(?P<text>\S.*)"
)
_TURN_HEADING = re.compile(
    rf"\**(?P<name>{_NAME})\**[ ,]+{_CLOCK}:?|{_CLOCK} +(?P<after>{_NAME}):?"
)
_FEWEST_TURNS = 3
_LONGEST_SALUTATION = 60
_LINES_IN_A_SIGNATURE = 4
_KEYWORDS_IN_A_FACT = 4
_OF_A_MEETING = frozenset(
    "attendees,in attendance,scribe,present,participants,apologies,agenda,出席者,参加者".split(",")
)

_GREETS = Pattern(
    "^ (hi|hiya|hello|hey|dear|good? (morning|afternoon|evening)) ...3 $", "^ ...3 様|さん $"
)
_SIGNS_OFF = Pattern(
    "^ ((kind|best|warm|warmest)? regards|best wishes?|all the best|cheers|many? thanks again?"
    "|thank you|love you?|yours _?|sincerely|(speak|talk|see you) soon|take care) ,? _? _? $"
)
_CONVERSES = Pattern(
    "^ yeah|yep|yes|no|ok|okay|um|uh|so|well|right|thanks|thank|hi|hello|haha|sure|great|morning",
    "i|you|we|はい|ええ|ですね|ありがとう",
)
_PLEASES = Pattern(
    "^ i? (hope|thanks|thank you|sorry|congratulations|let me know|feel free|looking forward)",
    "^ please (find|let me know|do not hesitate)",
    "^ this document|brief|prd describes|outlines|covers|summarises|summarizes|is|sets",
    "お世話に|よろしくお願い|ありがとうござ|お疲れ",
)
_CHATS = Pattern(
    "^ (nice to|good to|great to|lovely|let us|tell me|talk me|walk me)",
    "thanked|welcomed|haha|lol|kidding",
)
_ERRANDS = Pattern(
    "(i|we|you) .. (run|dash|go|leave|head|hop|jump|drop|wrap|finish|stop|start|move) "
    "(off|on|up|now|soon|here|there|early|at|in|to|for|,|$)",
    "coffee|tea|lunch|dinner|drink|break|weekend|holiday|weather|kids|dentist|doctor|mute|hear"
    "|catch-up|meet|meeting|recording|get-started|my-screen|get-back-to|next-call|the-notes",
)
_ASKS_FOR = Pattern(
    "would (like|love|prefer)",
    "(would|will) be .. (good|great|nice|useful|handy|helpful) if|to",
    "(make sure|be able to|it is (important|essential|vital))",
    "agreed|decided ,? _ _ _",
    "^ please",
    "たい|ほしい|欲しい|必要|べき|ように|必須",
)
_ACTION_ITEM = re.compile(r"@\w+ |[A-Z][a-z]*[a-rt-z](?: [A-Z][a-z]+)? to [a-z]|[A-Z]{2} to [a-z]")
_PRODUCT = Pattern("^ the|our|a? new? it|app|system|site|website|tool|service|software|portal will")


def with_speech(blocks: Sequence[Block], is_file: bool) -> list[Block]:
    """The same blocks, with what was spoken marked so, and greetings and signatures set aside."""
    if _is_transcript(blocks, is_file):
        return list(_turns(blocks))
    lines = [block for block in blocks if block.kind != "aside"]
    if lines and (is_mail(blocks) or (is_file and _is_a_letter(lines))):
        return as_letter(blocks)
    if _is_minutes(blocks, is_file):
        listed = ", ".join(b.text for b in blocks[:12] if label_of(b.text) in _OF_A_MEETING)
        people = set(re.findall(r"(?:^|[,:] )([A-Z][a-z]+)", listed))
        return [_minuted(block, people) for block in blocks]
    return list(blocks)


def as_heard(fact: Fact) -> Fact:
    """What is asked for stays to be read. The rest is background, or else small talk.

    >>> said = ("Guests need to check in by phone.", "We print forty paper forms a day.", "Lovely.")
    >>> [(f.role, f.ticked) for f in (as_heard(Fact(text=text, source="")) for text in said)]
    [(None, True), ('background', True), ('background', False)]
    """
    sentence = read(fact.text)
    is_own = any(_person(clause) in ("i", "we", "you") for clause in sentence.clauses[:2])
    is_chat = (
        sentence.is_question
        or _CHATS.fits(sentence)
        or _PLEASES.fits(sentence)
        or (is_own and _ERRANDS.fits(sentence))
    )
    if not is_chat and _asks_for_something(sentence):
        return fact
    is_telling = not is_chat and len(sentence.keywords) >= _KEYWORDS_IN_A_FACT
    return fact.but(role="background", ticked=fact.ticked and is_telling)


def is_pleasantry(text: str) -> bool:
    sentence = read(text)
    return _PLEASES.fits(sentence) and not _asks_for_something(sentence)


def _asks_for_something(sentence: Sentence) -> bool:
    if len(sentence.keywords) + sentence.negated < 2:
        return False
    return (
        any(map(_is_wish, sentence.clauses)) or _ASKS_FOR.fits(sentence) or _PRODUCT.fits(sentence)
    )


def _person(clause: Clause) -> str:
    """Speech runs on without commas, as in "well I have to"."""
    return clause.actor.rpartition(" ")[2]


def _is_wish(clause: Clause) -> bool:
    wants = clause.modal in ("want", "need to") or clause.verb in ("need", "want", "require")
    if clause.is_past or clause.is_condition:
        return False
    # "I have to type it twice" and "we can't find anything" say how things are.
    if _person(clause) in ("i", "you", ""):
        return wants or (not clause.actor and clause.modal in ("must", "should"))
    if _person(clause) == "we":
        return wants or clause.modal in ("must", "should")
    # "Bob can do Tuesday" and "my car needs a tyre" are about life, not about the product.
    if clause.actor.startswith("my ") and not clause.modal:
        return False
    is_able = clause.modal == "can" and not clause.negated and clause.verb not in ("do", "come")
    return wants or is_able or clause.modal in ("must", "should", "have to")


def _is_transcript(blocks: Sequence[Block], is_file: bool) -> bool:
    lines = [block.text for block in blocks if block.kind in ("paragraph", "item")]
    if sum(bool(_TURN_HEADING.fullmatch(line)) for line in lines) >= max(2, len(lines) / 6):
        return is_file or any(_CONVERSES.fits(read(line)) for line in lines[:20])
    turns = [turn for line in lines if (turn := _turn(line))]
    speakers = Counter(turn["name"].lower() for turn in turns)
    if len(turns) < max(_FEWEST_TURNS, len(lines) / 3) or not 1 < len(speakers) < len(turns):
        return False
    # "Admin: can delete" and "Member: can book" take turns too, but nobody is talking.
    sample = turns[:40]
    chatty = sum(
        bool(t["before"]) or "?" in t["text"] or _CONVERSES.fits(read(t["text"])) for t in sample
    )
    return chatty >= max(2, len(sample) / 3)


def _turn(line: str) -> re.Match[str] | None:
    turn = _TURN.fullmatch(line)
    return turn if turn and not meaning_of(turn["name"]) else None


def _turns(blocks: Sequence[Block]) -> Iterator[Block]:
    speaker = ""
    for block in blocks:
        if block.kind not in ("paragraph", "item"):
            yield block
        elif heading := _TURN_HEADING.fullmatch(block.text):
            speaker = heading["name"] or heading["after"]
        elif turn := _turn(block.text):
            speaker = turn["name"]
            yield Block("paragraph", turn["text"], spoken=True, speaker=speaker)
        else:
            yield replace(block, spoken=block.kind == "paragraph", speaker=speaker * block.tight)


def as_letter(blocks: Sequence[Block]) -> list[Block]:
    marked = []
    is_signed = False
    for block in blocks:
        is_signed = is_signed or _is_only(_SIGNS_OFF, block) or block.text == "--"
        # After the signature come a postscript and the mail that was replied to.
        is_signature = is_signed and not _asks_for_something(read(block.text))
        if block.kind == "paragraph" and (is_signature or _is_only(_GREETS, block)):
            marked.append(replace(block, kind="aside"))
        else:
            marked.append(replace(block, spoken=block.kind == "paragraph"))
    return marked


def _is_a_letter(lines: Sequence[Block]) -> bool:
    """A brief with headings stays a brief, however it is signed."""
    is_signed = any(_is_only(_SIGNS_OFF, line) for line in lines[-_LINES_IN_A_SIGNATURE:])
    is_prose = all(line.kind == "paragraph" and not meaning_of(line.text) for line in lines)
    return _is_only(_GREETS, lines[0]) or (is_signed and is_prose)


def _is_only(pattern: Pattern, block: Block) -> bool:
    return len(block.text) <= _LONGEST_SALUTATION and pattern.fits(read(block.text))


def _is_minutes(blocks: Sequence[Block], is_file: bool) -> bool:
    top = blocks[:12]
    lists_people = any((label_of(b.text) or key_of(b.text)) in _OF_A_MEETING for b in top)
    is_dated = any(block.kind == "aside" for block in top)
    is_titled = any(
        word in key_of(b.text) for b in top[:1] for word in ("minutes", "meeting notes", "議事録")
    )
    return (lists_people and is_dated) or (
        is_file and is_titled and len(top[0].text) < _LONGEST_SALUTATION
    )


def _minuted(block: Block, people: set[str]) -> Block:
    is_promised = (
        block.text.partition(" will ")[0].partition(" ")[0] in people
        and " will " in block.text[:30]
    )
    if block.kind in ("paragraph", "item") and (is_promised or _ACTION_ITEM.match(block.text)):
        return replace(block, kind="aside")
    return replace(block, spoken=True)
