from tests.core.history.interviews import plugin_file


def test_import_says_what_was_new(withme):
    assert withme("import", plugin_file(0.5)).stdout == "Imported 6 new interviews.\n"
    again = withme("import", plugin_file(0.5))
    assert again.stdout == "Imported 0 new interviews; 6 already here.\n"


def test_a_damaged_file_is_reported_and_left_as_it_is(withme, tmp_path):
    file, cut_short = tmp_path / "feedback.json", plugin_file(0.2).read_bytes()[:2000]
    file.write_bytes(cut_short)
    result = withme("import", file)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "feedback.json is not valid JSON" in result.stderr
    assert file.read_bytes() == cut_short
