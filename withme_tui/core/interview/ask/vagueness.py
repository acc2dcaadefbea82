"""Words that nobody could test a product against, and the question that pins each one down."""

import re
from typing import NamedTuple

from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.language.clean import straighten
from withme_tui.core.language.quantities import quantities
from withme_tui.core.model.dimensions import Dimension

_MEASURABLE = Phrase(
    "Two people can mean very different things by it, and a builder needs something to test.",
    "人によって受け取り方が違う言葉なので、確かめられる形にしておきたいのです。",
)
# A word that is denied, asked about, said of the past or used to pick people out promises nothing.
_DENIED = re.compile(r"(?:\b(?:not|no|never|nothing|how|who|was)|n't)\b(?: \w+){0,3} $", re.I)
# "Fast" says something of the product in "it must be fast" and "a fast search", not in "fast food".
_OF_THE_PRODUCT = (
    r"(?=\s*(?:$|[^\w\s])| (?:and|but|for|on|in|to|as|at|so|when|with|even|enough|too|please"
    r"|because|if|from|under|app|application|system|site|website|tool|platform|software|service|way"
    r"|search|results?|responses?|load\w*|pages?|interface|ui|design|performance|updates?|sync\w*"
    r"|access|login|storage|checkout|solution|hosting|web|mobile|online|portal|dashboard|data)\b)"
)


class VagueTerm(NamedTuple):
    """A family of vague words. With no facet, the answer goes where the vague statement went."""

    pattern: str
    question: Phrase
    ideas: Phrase
    facet: str = ""
    dimension: Dimension | None = None
    needs_number: bool = True
    why: Phrase = _MEASURABLE


VAGUE_TERMS = {
    "speed": VagueTerm(
        r"\b(?:fast|quick|instant(?:aneous)?|real[- ]time|snappy|speedy|zippy"
        rf"|rapid){_OF_THE_PRODUCT}"
        r"|\b(?:quickly|instantly|promptly|performant|in no time|(?:good|high) performance"
        r"|(?<=feel )responsive"
        r"|(?:not|never|\w+n't|can't) (?:be|feel|get) (?:too )?(?:slow|sluggish|laggy)"
        r"|(?:not|\w+n't) take (?:too )?(?:long|ages|forever)"
        r"|^not too (?:long|slow)"
        r"|no (?:lag|delays?)|in a (?:timely|reasonable) (?:manner|time|fashion))\b"
        r"|速く|速い|高速|素早く|すぐに?(?=表示|開|出|反映|返|終わ)|リアルタイム|サクサク"
        r"|待たされ(?:ない|たくない)|(?:重|遅)い(?=のは|と困)",
        Phrase(
            "You said “{term}”. What is the longest wait that would still be fine?",
            "「{term}」とのことですが、何秒までなら待てますか？",
        ),
        Phrase("under a second|5 seconds|a minute is fine", "1秒以内|5秒|1分でも可"),
        "speed",
        "constraints",
    ),
    "amount": VagueTerm(
        r"\b(?:(?<!-)many|lots of|a lot of|loads of|(?:tons|a ton|heaps|masses|a bunch) of"
        r"|plenty of|numerous"
        r"|quite a few|a (?:large|huge|fair|good) (?:number|amount|volume) of)"
        r" (?!(?:times|ways|things|cases|reasons|thanks|options)\b)"
        r"(?:people|data|traffic|staff|(?:\w+ing |different |old |new |small )?[a-z]+[^s\W]s)\b"
        r"|たくさん|大量|多数|多くの|大勢|膨大|(?:かなり|とても|結構)多い",
        Phrase(
            "You said “{term}”. Roughly how many is that?",
            "「{term}」とは、およそどのくらいの数ですか？",
        ),
        Phrase("about 50|a few thousand|over a million", "50くらい|数千|100万以上"),
    ),
    "size": VagueTerm(
        r"\b(?:large|huge|big|massive|enormous) (?:files?|uploads?|videos?|images?|data ?sets?"
        r"|databases?)\b",
        Phrase(
            "You said “{term}”. How big is the biggest?", "「{term}」とは、最大でどのくらいですか？"
        ),
        Phrase("20 MB|a few gigabytes", "20MB|数GB"),
        "volume",
        "data",
    ),
    "ease": VagueTerm(
        r"\b(?:user[- ]friendly|(?:easy|simple)[- ]to[- ](?:use|learn|understand|navigate)"
        r"|intuitive"
        r"|(?:be|very|really|dead|super|it) (?:easy|simple"
        rf"|straightforward)(?! to){_OF_THE_PRODUCT}"
        r"|idiot[- ]proof|foolproof|seamless|hassle[- ]free"
        r"|(?:good|great) (?:ux|usability|user experience))\b"
        r"|使いやす[いく]|[分わ]かりやす[いく]|直感的|簡単に|誰でも使える",
        Phrase(
            "You said “{term}”. What should a first-time user manage without help?",
            "「{term}」とのことですが、初めての人が説明なしでできるべきことは何ですか？",
        ),
        Phrase(
            "finish the main task in two minutes|everything, with no training",
            "主な操作を2分で終える|研修なしで全部",
        ),
        "ease",
        "quality",
    ),
    "list": VagueTerm(
        r"\b(?:etc|and so on|and so forth|and more(?=\W*$)|and (?:stuff|things) like that"
        r"|and the like"
        r"|(?:that|this) (?:sort|kind) of (?:thing|stuff)|and whatnot)\b|など(?=です|。|$)|等々",
        Phrase(
            "You ended a list with “{term}”. What else belongs on it?",
            "「{term}」には、ほかに何が含まれますか？",
        ),
        Phrase("nothing, that is the whole list", "ほかにはない"),
        needs_number=False,
        why=Phrase("Only what is named gets built.", "名前の挙がったものだけが作られます。"),
    ),
    "placeholder": VagueTerm(
        r"^\W*(?:(?:just |all )?the usual(?: \w+)?|all of the above"
        r"|(?:\w+ ){0,2}(?:stuff|stakeholders)"
        r"|(?:various|all (?:sorts|kinds) of|the (?:normal|standard|relevant)) \w+"
        r"|it depends)(?=\W*$)"
        r"|^(?:いろいろ|色々|もろもろ)",
        Phrase(
            "You said “{term}”. Can you name one real case, to start with?",
            "「{term}」とのことですが、まず一つ具体的に挙げると何ですか？",
        ),
        Phrase("", ""),
        needs_number=False,
        why=Phrase(
            "One real case tells a builder more than a category.",
            "具体例が一つあると、意図が伝わります。",
        ),
    ),
    "security": VagueTerm(
        rf"\b(?:securely|secure{_OF_THE_PRODUCT}|(?:be|kept|keep(?: \w+){{1,2}}) safe"
        r"|(?:good|strong|proper|decent|tight) security)\b(?! (?:by|with|using))|安全に|セキュア"
        r"|セキュリティ[はを](?:しっかり|万全)",
        Phrase(
            "You said “{term}”. What exactly must be kept from whom?",
            "「{term}」とのことですが、何を誰から守る必要がありますか？",
        ),
        Phrase(
            "customer details, from outsiders|pay figures, from other staff",
            "顧客情報を部外者から|給与を他の社員から",
        ),
        "security",
        "constraints",
    ),
    "reliability": VagueTerm(
        rf"\b(?:(?:reliable|robust|dependable|(?<=be )stable){_OF_THE_PRODUCT}|reliably"
        r"|rock[- ]solid"
        r"|bulletproof|highly available|always (?:be )?(?:work|available|up))\b|安定し",
        Phrase(
            "You said “{term}”. How long could it be out of action before that hurts?",
            "「{term}」とのことですが、どのくらいの時間なら止まっても大丈夫ですか？",
        ),
        Phrase("five minutes|an hour|a day", "5分|1時間|1日"),
        "availability",
        "quality",
    ),
    "growth": VagueTerm(
        r"\b(?:scalable|scale (?:well|up)|(?:to|must|should) scale|high (?:traffic|load|volume))\b"
        r"|拡張性|スケールし",
        Phrase(
            "You said “{term}”. How many people will use it at once, a year from now?",
            "「{term}」とのことですが、1年後には同時に何人が使いますか？",
        ),
        Phrase("20|500|100,000", "20人|500人|10万人"),
        "load",
        "constraints",
    ),
    "cost": VagueTerm(
        rf"\b(?:(?:cheap|affordable|inexpensive|low[- ]cost|cost[- ]effective){_OF_THE_PRODUCT}"
        r"|cheaply"
        r"|(?:small|tight|limited|modest) budget|(?:not|\w+n't) (?:cost (?:too |very )?much"
        r"|cost (?:a fortune|the earth|a lot)|(?:be )?(?:too )?expensive))\b"
        r"|安く|低コスト|低予算",
        Phrase(
            "You said “{term}”. What is the most you would spend?",
            "「{term}」とのことですが、上限はいくらですか？",
        ),
        Phrase("nothing at all|20 a month|5,000 in total", "無料|月3,000円|総額50万円"),
        "budget",
        "constraints",
    ),
    "soon": VagueTerm(
        r"\b(?:asap|urgently|(?:ready|live|done|it|launch) (?:\w+ )?(?:soon|as soon as possible))\b"
        r"|なるべく早く|早急",
        Phrase(
            "You said “{term}”. What is the latest date that would still work?",
            "「{term}」とのことですが、遅くともいつまでに必要ですか？",
        ),
        Phrase("in two weeks|by the end of March", "2週間後|3月末"),
        "deadline",
        "constraints",
    ),
    "frequency": VagueTerm(
        r"\b(?:regularly|periodically|frequently|every so often|from time to time|now and then)\b"
        r"|定期的",
        Phrase("You said “{term}”. How often is that?", "「{term}」とは、どのくらいの頻度ですか？"),
        Phrase("every 5 minutes|every night|once a month", "5分ごと|毎晩|月に1回"),
    ),
    "look": VagueTerm(
        r"\b(?:look(?:s|ing)? (?:\w+ )?(?:good|nice|modern|professional|great|clean|slick|smart"
        r"|polished)"
        rf"|(?:sleek|beautiful|stylish|attractive|visually appealing){_OF_THE_PRODUCT}"
        r"|(?:modern|clean|nice|professional) (?:look|design|feel|interface|ui))\b"
        r"|おしゃれ|かっこいい|かっこよく|今風|きれいな(?:デザイン|画面)",
        Phrase(
            "You said “{term}”. Which site or app has the look you mean?",
            "「{term}」のイメージに近いサイトやアプリは何ですか？",
        ),
        Phrase(
            "like our current brochure|plain, like a government site",
            "今のパンフレット|官公庁のサイト",
        ),
        "other_constraints",
        "constraints",
        needs_number=False,
    ),
    "accuracy": VagueTerm(
        rf"\b(?:accurately|(?:accurate|precise|high[- ]quality){_OF_THE_PRODUCT})\b|正確に|高精度",
        Phrase(
            "You said “{term}”. How many mistakes in a hundred could you live with?",
            "「{term}」とのことですが、100回中何回までの誤りなら許容できますか？",
        ),
        Phrase("none at all|one or two|ten, if they are easy to spot", "ゼロ|1〜2回|10回"),
        "success",
        "quality",
    ),
}


def vague_terms(sentence: str) -> list[tuple[str, str]]:
    """Each family of vague words in the sentence, with the words as typed.

    >>> vague_terms("It must be fast for many users")
    [('speed', 'fast'), ('amount', 'many users')]
    >>> vague_terms("Fast: under 2 seconds"), vague_terms("It need not be fast")
    ([], [])
    """
    text = straighten(sentence)
    has_number = any(
        (amount.unit or amount.kind != "count") and not amount.vague for amount in quantities(text)
    )
    return [
        (name, re.sub(r"(?i)^(?:be|it|to|must|should) ", "", match[0]))
        for name, term in VAGUE_TERMS.items()
        if not (term.needs_number and has_number)
        and (match := re.search(term.pattern, text, re.IGNORECASE))
        and not _DENIED.search(text[max(0, match.start() - 40) : match.start()])
    ]
