import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from withme_tui.core.dharma.moves import moves_in
from withme_tui.core.language.cues import CueIndex
from withme_tui.core.language.features import features
from withme_tui.core.language.nouns import mentions
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read

DENIALS = """can't, can’t, cant, cannot, can not, can never, won't, wont, will not, will never,
shouldn't, shouldnt, should not, should never, mustn't, must not, must NEVER, shall not, may not,
don't, dont, do not, never, are not allowed to, aren't able to, are unable to, must no longer,
don't need to, needn't""".replace("\n", " ").split(", ")
ACTORS = st.sampled_from(["Customers", "Our members", "They", "Guests who pay late"])
DEEDS = st.sampled_from(
    [("take", "card payments"), ("delete", "invoices"), ("upload", "photos or videos")]
)
BEFORE = st.sampled_from(["", "If the shop is shut, ", "No, ", "Staff print labels, but "])
AFTER = st.sampled_from(["", ".", ", but staff print labels.", " because it is slow."])
CUES = CueIndex((cue, cue) for cue in ("card payment", "invoice", "photo", "label"))
MEANT = Pattern("+payment|invoice|photo|video")


def denied(text):
    return " ".join(token.word for token in read(text).tokens if token.negated)


def as_the_rules_see_it(sentence, verb, things):
    clause = next(clause for clause in sentence.clauses if clause.verb == verb)
    return (
        clause.negated,
        clause.object,
        [token.negated for token in clause.tokens if token.word in (verb, *things.split())],
        [(hit.cue, hit.negated) for hit in CUES.find(sentence)],
        MEANT.fits(sentence),
        [mention for mention in mentions(sentence) if mention.role != "actor"],
        [feature for feature in features(sentence) if feature.verb == verb],
    )


@settings(deadline=None)
@given(BEFORE, ACTORS, st.sampled_from(DENIALS), DEEDS, AFTER)
def test_equivalent_negations_read_the_same(before, actor, denial, deed, after):
    verb, things = deed

    def reading(middle):
        return as_the_rules_see_it(read(f"{before}{middle}{after}"), verb, things)

    plain = reading(f"{actor} must not {verb} {things}")
    assert plain[0] and all(plain[2]) and not plain[4]
    assert reading(f"{actor} {denial} {verb} {things}") == plain
    assert reading(f"{actor} must {verb} no {things}") == plain
    assert reading(f"No one can {verb} {things}") == plain
    assert not reading(f"{actor} must {verb} {things}")[0]


@pytest.mark.parametrize("denial", ["won't", "wont", "will not", "will never", "cannot"])
def test_a_denied_harm_is_no_sign_of_care(denial):
    assert moves_in(read("A wrong dose will hurt a patient on the ward."))
    assert not moves_in(read(f"A wrong dose {denial} hurt a patient on the ward."))


@pytest.mark.parametrize("denial", DENIALS)
def test_a_denied_comparison_is_a_limit(denial):
    assert read(f"Guests {denial} upload more than 5 photos").quantities[0].bound == "at most"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("No payments, invoices or refunds.", "payments invoices or refunds"),
        ("Don't edit, delete or share it.", "edit delete or share it"),
        ("Don't use MySQL, use Postgres.", "use mysql"),
        ("Use Postgres, not MySQL.", "mysql"),
        ("We don't need payments, just bookings.", "need payments"),
        ("It needs no network and runs on a Pi.", "needs network"),
        ("Payments are not needed.", "payments are needed"),
        ("Payments: not needed.", "payments needed"),
        ("Guests book without an account, then pay.", "an account"),
        ("Nobody can book without paying.", "can book"),
        ("Guests who have not paid get a note.", "paid"),
        ("Staff cannot, however, change prices.", "however change prices"),
        ("Under no circumstances may it overwrite files.", "circumstances may it overwrite files"),
        ("Without a login guests can book.", "a login"),
        ("ログインなしで予約できる。", "ログイン"),
        ("カード決済は不要です", "カード 決済 は"),
    ],
)
def test_a_denial_reaches_as_far_as_it_is_meant_to(text, words):
    assert denied(text) == words


@pytest.mark.parametrize("preamble", ["No, ", "I think ", "Make sure that ", "Well, I guess "])
def test_a_preamble_does_not_hide_a_denial(preamble):
    assert read(f"{preamble}guests can't see wages.").negated


@pytest.mark.parametrize(
    "text",
    [
        "It is not only fast but cheap.",
        "No more than 5 users need to log in.",
        "Reply no later than Friday.",
        "No, it takes cards.",
        "no we need payments",
        "Count the no-shows.",
        "No one except the treasurer can pay.",
        "We don't export anything but XML.",
        "Log it whether or not it works.",
        "予約できなければならない",
    ],
)
def test_some_negators_deny_nothing(text):
    assert (denied(text), read(text).negated) == ("", False)
