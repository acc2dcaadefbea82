import re


def rows(process):
    cells = (re.split(r"  +", line) for line in process.stdout.splitlines())
    return {name: rest for name, *rest in cells}


def test_each_setting_is_shown_with_its_source(withme, home, monkeypatch):
    home.mkdir()
    (home / "config.toml").write_text('depth = "quick"\nfeedback_file = "off"')
    monkeypatch.setenv("DHARMA_TARGET", "0.8")
    shown = rows(withme("config"))
    assert shown["depth"] == ["quick", "config.toml"]
    assert shown["dharma.target"] == ["0.8", "DHARMA_TARGET"]
    assert shown["curiosity"] == ["true", "default"]
    assert shown["Config"] == [str(home / "config.toml")]
    assert shown["Feedback file"] == ["off"]


def test_places_are_shown_and_nothing_is_created(withme, home):
    assert rows(withme("config"))["Database"] == [f"{home / 'withme.db'} (not created yet)"]
    assert not home.exists()


def test_the_key_is_never_shown(withme, monkeypatch):
    monkeypatch.setenv("WITHME_LLM_KEY", "hush")
    process = withme("config")
    assert rows(process)["llm.key"] == ["(hidden)", "WITHME_LLM_KEY"]
    assert "hush" not in process.stdout + process.stderr


def test_a_bad_value_is_one_line_and_exit_1(withme, monkeypatch):
    monkeypatch.setenv("DHARMA_PATIENCE", "lots")
    process = withme("config")
    assert (process.returncode, process.stdout) == (1, "")
    assert re.fullmatch(r"withme: DHARMA_PATIENCE should be .*'lots'.*\n", process.stderr)
