import hashlib
from pathlib import Path

import numpy
import platformdirs
import pytest
from click.testing import CliRunner

from withme_tui.cli.setup import command
from withme_tui.core.app import encoder as app
from withme_tui.core.errors import WithmeError
from withme_tui.core.language import encoder
from withme_tui.core.language.encoder import MODEL_FILE, TOKENIZER_FILE, Encoder
from withme_tui.core.language.likeness import word_overlap
from withme_tui.core.language.sentence import read
from withme_tui.core.settings import Settings
from withme_tui.remote import encoder as remote

CARD, CASH, JAPANESE = read("Pay by card."), read("Pay in cash."), read("カードで支払う")
CONTENT = {TOKENIZER_FILE: b"words", MODEL_FILE: b"weights"}


class TinyModel:
    """Every sentence about paying points one way, and all others another."""

    def __init__(self, folder):
        assert (folder / MODEL_FILE).read_bytes() == CONTENT[MODEL_FILE]

    def vector(self, text):
        return numpy.array([1.0, 0.0] if "Pay" in text else [-0.6, 0.8])


@pytest.fixture
def cache(monkeypatch, tmp_path):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.delenv("WITHME_ENCODER")
    return tmp_path / "cache" / "encoder"


@pytest.fixture
def hub(monkeypatch):
    """What the hub would serve, by name. A name that is taken out cannot be reached."""
    served = dict(CONTENT)

    def download(repository, name, *, local_dir, token, tqdm_class, revision):
        assert (token, revision) == (False, remote.REVISION)
        if name not in served:
            raise ConnectionError("No route to the hub\nand more")
        tqdm_class(total=len(served[name]), unit="B").update(1)
        path = Path(local_dir, "part")
        path.write_bytes(served[name])
        return str(path)

    pinned = [remote.Pinned(n, len(b), hashlib.sha256(b).hexdigest()) for n, b in CONTENT.items()]
    monkeypatch.setattr(remote, "FILES", pinned)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    monkeypatch.setattr(encoder, "_Model", TinyModel)
    return served


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_words_stand_in_until_the_encoder_is_fetched_and_then_it_takes_over(cache, hub):
    likeness, others = app.likeness_for(Settings()), [CASH, read("Open at nine.")]
    assert likeness(CARD, others) == word_overlap(CARD, others)
    result = CliRunner().invoke(command)
    assert (result.exit_code, str(cache) in result.output) == (0, True)
    assert likeness(CARD, others) == [1, 0]


def test_japanese_is_compared_by_its_words(tmp_path, hub):
    remote.fetch_encoder(tmp_path)
    likeness, similar = Encoder(tmp_path), read("カードで予約する")
    assert likeness(JAPANESE, [similar]) == word_overlap(JAPANESE, [similar]) != [1]
    assert likeness(CARD, [JAPANESE, CASH, JAPANESE]) == [0, 1, 0]


def test_a_damaged_encoder_is_reported_and_words_stand_in(tmp_path):
    (tmp_path / "onnx").mkdir()
    for name in CONTENT:
        (tmp_path / name).write_text("not a model")
    settings = Settings(encoder=str(tmp_path))
    assert app.likeness_for(settings)(CARD, [CASH]) == word_overlap(CARD, [CASH])
    assert "could not be loaded" in app.load_encoder(settings)
    assert "no sentence encoder in" in app.load_encoder(Settings(encoder=str(tmp_path / "none")))


def test_the_download_is_offered_once_and_never_against_a_setting(cache):
    assert not any(app.should_offer(Settings(encoder=name)) for name in ("off", "models"))
    assert app.should_offer(Settings())
    app.remember_offer(Settings())
    assert not app.should_offer(Settings())


def test_setup_fetches_nothing_when_the_encoder_is_off(cache, hub, monkeypatch):
    monkeypatch.setenv("WITHME_ENCODER", "off")
    assert "off" in CliRunner().invoke(command).output
    assert not cache.exists()


def test_a_file_with_another_checksum_is_not_kept(cache, hub):
    hub[MODEL_FILE] = b"WEIGHTS"
    with pytest.raises(WithmeError, match="checksum"):
        remote.fetch_encoder(cache)
    assert files_in(cache) == [TOKENIZER_FILE]


def test_a_failed_fetch_names_the_cause_and_the_next_gets_only_what_is_missing(cache, hub):
    del hub[MODEL_FILE]
    with pytest.raises(WithmeError, match=r"No route to the hub\. withme works without it"):
        remote.fetch_encoder(cache)
    hub.clear()
    hub[MODEL_FILE], steps = CONTENT[MODEL_FILE], []
    remote.fetch_encoder(cache, lambda *step: steps.append(step))
    assert (steps, remote.missing_files(cache)) == ([(1, 7), (7, 7)], [])
