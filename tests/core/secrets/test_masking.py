import pytest

from withme_tui.core.secrets.masking import masked

# Each secret stands between « and ». The longer shapes are put together here, so that no scanner
# takes this file for a leak.
RANDOM = "q7Zr2Lx9Vb4Nc8Kd1Ws6Tf3Hy5Jm0Pa2Ue"
HIDDEN = [
    "The admin password is «Fakezebra42».",
    "the wifi password is «sunflower», everyone knows it",
    "The passphrase is «correct horse battery staple».",
    'The password is "«open the door»" for now.',
    "The password for the old router is «fake99pass» and it never changes.",
    "The password we all share at the front desk these days happens to be «Fakezebra42».",
    "Use «Fakezebra42» as the password.",
    "Password: «fakesunshine»",
    "**Password:** «Fake-zebra-42»",
    "Password:\n«Fakezebra42»\nThanks",
    "its our gmail, the pasword is «fakebadger55» if you need it",
    "Our Wi-Fi pass is «fakemoose»",
    "the code for the keysafe is «4471»",
    "we all use the same password, «Fakellama7», for everything",
    "its admin and «Fakeotter9» to get in",
    "Try curl -u admin:«fakepass» https://example.com first.",
    "mysql -u root -p«Fake1234» shop",
    "Server=db;User Id=sa;Password=«Fake!234»;Pooling=true",
    "pw «fake2024»",
    "user bob, pass «Fakezebra42»",
    "My password is «123456».",
    "Login: admin / «Fakesummer24!»",
    "Login: admin / «letmein»",
    "You can log in with sam@example.com / «Fakesummer24» to see it.",
    "Sign in as admin with «Fakesummer24!» and look around.",
    "The credentials are root:«Fake5ummer».",
    "The till PIN is «4821».",
    "The door code is «1947» if you visit.",
    "DB_PASSWORD=«fakesecret»",
    '{"client_secret": "«fakefakefake»", "retries": 3}',
    "It talks to Stripe with the key «demo_0fake1fake2fake3».",
    "Our API key is «fake-1234-abcd».",
    "The Mailgun token, which Ops gave me, is «0fake1fake2fake3».",
    "Use «sk_" + "live_fakefakefake» for payments.",
    "«AKIA" + "IOSFODNN7EXAMPLE» is ours.",
    f"It is «ghp_{RANDOM}xx».",
    f"Send «{RANDOM}» with each call.",
    "The bot is «123456789:" + "AAfakefakefakefakefakefakefakefake1».",
    "Send Authorization: Bearer «fake0token0value» each time.",
    "It reads postgres://app:«fake@pass»@db.example.com/shop nightly.",
    "It polls https://example.com/v1/feed?city=Leeds&api_key=«fake123456»&units=metric.",
    "Post to https://hooks.slack.com/services/«T000/B000/fake0fake0» on failure.",
    "Our card is «4242 4242 4242 4242», expiring in May.",
    "Charge «4111111111111111» each month.",
    "The company card number is «4000-1234-5678-9011».",
    f"Use:\n«-----BEGIN EC PRIVATE KEY-----\n{RANDOM}\nab==\n-----END EC PRIVATE KEY-----»\nDone.",
    f"«-----BEGIN PRIVATE KEY-----\n{RANDOM}»\nIt runs nightly.",
    "| System | User | Password |\n|---|---|---|\n| Accounts | office | «fakespring» |\n\nMore.",
    "system,password,owner\nTill,«fakespring»,Office",
    "管理者のパスワードは«Fakezebra42»です。",
]
KEPT = [
    "Passwords must be hashed.",
    "The password reset link is valid for 24h. Passwords must be stored with PBKDF2.",
    "The password is hashed with Argon2id, or PBKDF2-HMAC-SHA256.",
    "The password is required.",
    "If the password is wrong, lock the account.",
    "The password is never shown again.",
    "Password: 12 letters or more",
    "Password: minimum 8 characters",
    "Forgot password: email",
    "Passwords live in 1Password, and login is through Office365 or Auth0.",
    "The API key is rotated every 90 days. The token format is base64url.",
    "The password is required on every login.",
    "Pin 1000 posts at most.",
    "The combination 1080p60 must work.",
    "It runs the secret santa2024 draw.",
    "Password managers like KeePass2 work.",
    "The PIN is 4 digits.",
    "The token is 3600 seconds long.",
    "The token is OAuth2.",
    "The API key is in STRIPE_API_KEY.",
    "password = os.environ['DB_PASSWORD']",
    "DB_PASSWORD=${DB_PASSWORD}",
    "The primary key is customer_id2.",
    "The key is simplicity.",
    "Press the F12 key to open it.",
    "A day pass is 12.50 and a season pass 2024/25 costs more.",
    "Login: email / password",
    "Login roles are admin / staff.",
    "Log in with Google/Microsoft365.",
    "It broke in commit 3f2a9c1d4e5b6a7f8091a2b3c4d5e6f708192a3b.",
    f"The sheet is https://docs.example.com/spreadsheets/d/{RANDOM}/edit",
    "See https://example.com/list?sort_key=created_at&page=2.",
    "Imitate getOAuth2AccessTokenForUser in src/auth/OAuth2Client2024Handler.ts.",
    "Order 550e8400-e29b-41d4-a716-446655440000 is an example.",
    "The barcode is 4006381333931, and my number is 020 7946 0958.",
    "| Field | Password |\n|---|---|\n| Sign-up | required |",
    "We keep a name, password, email\nand also, maybe, photos",
    "パスワードはハッシュ化して保存する。",
]


@pytest.mark.parametrize("marked", HIDDEN)
def test_the_value_is_hidden_and_every_other_word_stays(marked):
    before, _, rest = marked.partition("«")
    value, _, after = rest.partition("»")
    result = masked(before + value + after)
    assert result.text == f"{before}[hidden]{after}"
    assert len(result.kinds) == 1
    assert masked(result.text) == (result.text, ())


@pytest.mark.parametrize("text", KEPT)
def test_talk_about_secrets_is_no_secret(text):
    assert masked(text) == (text, ())


def test_each_kind_is_named_once():
    text = "Card 4242 4242 4242 4242. The password is fake1234, or the password is fake5678."
    assert masked(text).kinds == ("card number", "password")
