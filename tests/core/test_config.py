import subprocess
import sys
from pathlib import Path

import pytest

from withme_tui.core.config import (
    VARIABLES,
    explain_settings,
    load_settings,
    save_model,
    without_credentials,
)
from withme_tui.core.errors import WithmeError
from withme_tui.core.settings import LlmSettings, Settings


@pytest.fixture(autouse=True)
def nothing_set(home, monkeypatch):
    monkeypatch.delenv("WITHME_ENCODER")


@pytest.fixture
def load(tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "config.toml").write_bytes(text.encode(encoding))
        return load_settings(tmp_path)

    return run


def test_nothing_set_gives_the_defaults(tmp_path):
    assert load_settings(tmp_path / "none") == Settings()


def test_the_defaults_cost_no_validator_and_no_parser(tmp_path):
    script = (
        "import sys; from withme_tui.core.config import *; load_settings(Path(sys.argv[1]));"
        "print(Settings.__pydantic_complete__, 'tomllib' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert output.split() == ["False", "False"]


def test_the_environment_beats_the_file(load, monkeypatch):
    monkeypatch.setenv("DHARMA_TARGET", "0.7")
    monkeypatch.setenv("WITHME_CURIOSITY", "off")
    monkeypatch.setenv("WITHME_DEPTH", "")
    settings = load('depth = "quick"\n[dharma]\ntarget = 0.8\npatience = 4')
    assert (settings.depth, settings.curiosity) == ("quick", False)
    assert (settings.dharma.target, settings.dharma.patience) == (0.7, 4)


def test_a_command_stands_in_place_of_a_url_unless_the_environment_names_one(load, monkeypatch):
    both = '[llm]\nurl = "http://file.test/v1"\ncommand = "llm --key sk-1"'
    assert (load(both).llm.url, load(both).llm.command) == ("", "llm --key sk-1")
    monkeypatch.setenv("WITHME_LLM_URL", "http://environment.test/v1")
    assert (load(both).llm.url, load(both).llm.command) == ("http://environment.test/v1", "")


def test_a_key_in_a_command_is_not_shown(load, tmp_path):
    load('llm.command = "llm --key sk-1 -m big"')
    assert "llm --key (hidden) -m big" in [one.value for one in explain_settings(tmp_path)]


@pytest.mark.parametrize(
    "before",
    [
        "",
        'llm.url = "http://old.test"\nllm.wait = 15',
        'WITHME_LLM_URL = "http://old.test"',
        'llm = { url = "http://old.test" }',
        '[llm]\nurl = “http://old.test”\n[dharma]\nWITHME_LLM_MODEL = "old"',
    ],
)
def test_a_saved_model_takes_the_place_of_one_written_any_way(load, tmp_path, before):
    load(before)
    save_model(tmp_path, LlmSettings(command="llm -m 'big one'"))
    assert load_settings(tmp_path).llm == LlmSettings(command="llm -m 'big one'")


def test_a_variables_name_works_as_a_key_wherever_it_stands(load):
    settings = load("DHARMA_TARGET = 0.8\n[llm]\nDHARMA_MAX_STEPS = 3")
    assert (settings.dharma.target, settings.dharma.max_steps) == (0.8, 3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_a_word_processor_reads_like_a_clean_one(load, encoding):
    settings = load("depth\u00a0= “quick”\r\nfeedback_file = “zoë.json”\r\n", encoding)
    assert (settings.depth, settings.feedback_file) == ("quick", "zoë.json")


def test_a_choice_may_be_in_any_letter_case(load):
    assert load('theme = "Light"').theme == "light"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('depth = "deep"', "depth should be 'tiny', 'quick', 'standard' or 'thorough', not 'deep'"),
        ("[dharma]\ntarget = 2", "dharma.target should be less than or equal to 1, not 2"),
        ("[dharma]\ntarget = true", "dharma.target should be a number"),
        ("DHARMA_PATIENCE = 0", "DHARMA_PATIENCE should be greater"),
        ("dpeth = 1", "dpeth is not a setting. Did you mean depth"),
        ("target = 1", r"target is not a setting. Did you mean target under \[dharma\]"),
        ("DHARMA_TARGET = 1\ndharma.target = 1", "dharma.target sets dharma.target a second time"),
    ],
)
def test_a_bad_entry_names_the_file_and_key(load, text, message):
    with pytest.raises(WithmeError, match=f"config.toml: {message}"):
        load(text)


@pytest.mark.parametrize("value", ["high", "nan", "1.5", "0,8"])
def test_a_bad_variable_is_named(tmp_path, monkeypatch, value):
    monkeypatch.setenv("DHARMA_TARGET", value)
    with pytest.raises(WithmeError, match=f"^DHARMA_TARGET should be .*'{value}'"):
        load_settings(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        '[llm]\nkey = "hush"',
        'WITHME_LLM_KEY = "hush"',
        '[llm]\napi_key = "hush"',
        '[llm]\nurl = ["http://me:hush@host"]',
        'llm = "http://me:hush@host"',
    ],
)
def test_an_error_never_shows_a_secret(load, text):
    with pytest.raises(WithmeError) as raised:
        load(text)
    assert "hush" not in str(raised.value)
    assert raised.value.__context__ is None


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("http://host:8080/v1", "http://host:8080/v1"),
        ("http://token@host/v1#x", "http://host/v1"),
        ("http://me:a/b@host/v1", "http://host/v1"),
        ("http://me:a#b@host/v1", "http://host/v1"),
        ("me:pw@host/v1", "host/v1"),
        ("https://host/@writer/post", "https://host/@writer/post"),
        ("http://host:8080/@writer", "http://host:8080/@writer"),
    ],
)
def test_credentials_are_taken_out_of_a_url(url, shown):
    assert without_credentials(url) == shown


def test_the_explanation_leaves_credentials_out_of_the_url(tmp_path, monkeypatch):
    monkeypatch.setenv("WITHME_LLM_URL", "http://me:hush@host/v1?key=hush")
    assert ("llm.url", "http://host/v1", "WITHME_LLM_URL") in explain_settings(tmp_path)


def test_every_variable_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
    assert [name for name in VARIABLES.values() if f"`{name}`" not in page] == []
