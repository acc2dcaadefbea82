import sys

import pexpect

from tests.core.history.interviews import ids, plugin_file, read

GARDEN = "2026-12-25T04:03:22"


def test_delete_takes_a_prefix_and_updates_the_mirror(withme, home):
    withme("import", plugin_file(0.2))
    assert "A shared watering list" in withme("delete", GARDEN).stdout
    assert ids(read(home / "question_feedback.json")) == ids(read(plugin_file(0.2)))[1:]
    again = withme("delete", GARDEN)
    assert (again.returncode, again.stderr.count("No interview")) == (1, 1)


def test_on_a_terminal_it_asks_first_and_enter_means_no(withme, home):
    withme("import", plugin_file(0.2))
    with pexpect.spawn(
        sys.executable, ["-m", "withme_tui", "delete", GARDEN], timeout=120
    ) as child:
        child.expect("for good")
        child.sendline("")
        child.expect("Nothing was deleted")
    assert len(ids(read(home / "question_feedback.json"))) == 3
