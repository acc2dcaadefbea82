"""What goes wrong only in a real terminal."""

import os
import re
import signal
import sys
from pathlib import Path

import pytest

from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace

IDEA = ("--idea", "A rota for the community garden")
QUIT, EDITOR, SPEC = "\x11", "\x07", "\x0f"
WITH_A_BUG = """
from withme_tui.cli.main import main
from withme_tui.ui.interview.screen import InterviewScreen

def action_skip(self):
    secret = "sk-" + "private"
    raise ValueError

InterviewScreen.action_skip = action_skip
main()
"""


def stored():
    with Workspace() as workspace:
        session = Session.resume(workspace)
        return [turn.answer for turn in session.state.turns if turn.answer][1:], session.unsent


def after_quitting(terminal):
    terminal.send(QUIT)
    assert terminal.exit_code() == 0
    return stored()


def test_a_burst_of_keys_is_taken_in_order(launch):
    terminal = launch(*IDEA)
    terminal.send("Twelve volunteerz\x7fs\nwater the beds.\rNext" + SPEC + "\x1b[B" + SPEC + " one")
    assert after_quitting(terminal) == (["Twelve volunteers\nwater the beds."], "Next one")


def test_a_paste_with_colour_codes_is_cleaned_and_not_sent(launch):
    terminal = launch(*IDEA)
    terminal.paste("\x1b[31mred\x1b[0m line\r\x1b]0;title\x07second")
    terminal.wait_for("second")
    assert after_quitting(terminal) == ([], "red line\nsecond")
    assert b"]0;title" not in terminal.output


def test_a_megabyte_on_one_line_is_refused_and_the_typed_text_stays(launch):
    terminal = launch(*IDEA)
    terminal.send("kept")
    terminal.paste("x" * 1_000_000)
    terminal.wait_for("1,000,004")
    assert after_quitting(terminal) == ([], "kept")


def test_a_long_ime_commit_and_a_stray_byte_both_survive(launch):
    terminal = launch(*IDEA)
    terminal.send("予約を管理したい".encode() + b"\xff!")
    assert after_quitting(terminal) == ([], "予約を管理したい\ufffd!")
    assert not re.search(rb"\x1b\[>\d+u", terminal.output), "the kitty protocol was asked for"


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_a_signal_saves_the_half_typed_answer_and_restores_the_screen(launch, number):
    terminal = launch(*IDEA)
    terminal.send("half an ans")
    terminal.wait_for("half an ans")
    terminal.process.kill(number)
    assert terminal.exit_code() == 128 + number
    assert "withme resume" in terminal.last_words and b"\x1b[?1049l" in terminal.output
    launch("resume").wait_for("half an ans")


def test_a_closed_terminal_saves_the_half_typed_answer(launch):
    terminal = launch(*IDEA)
    terminal.send("half an ans")
    terminal.wait_for("half an ans")
    # Closing the descriptor this way leaves pexpect one that it can still close.
    with Path(os.devnull).open() as nothing:
        os.dup2(nothing.fileno(), terminal.process.child_fd)
    terminal.exit_code()
    assert stored() == ([], "half an ans")


def test_a_half_typed_answer_is_saved_without_quitting(launch):
    terminal = launch(*IDEA)
    terminal.send("half an ans")
    terminal.wait_until(lambda: stored() == ([], "half an ans"))
    terminal.process.kill(signal.SIGKILL)
    launch("resume").wait_for("half an ans")


def test_the_editor_gets_the_text_and_gives_it_back(launch, tmp_path):
    script = tmp_path / "an editor.py"
    script.write_text("import sys; open(sys.argv[1], 'a').write(' \\x1b[1mand more\\n')")
    terminal = launch(*IDEA, EDITOR=f"{sys.executable} '{script}'")
    terminal.send("Some" + EDITOR)
    terminal.wait_for("Some and more")
    assert after_quitting(terminal) == ([], "Some and more")


def test_a_missing_editor_is_reported_and_the_interview_goes_on(launch):
    terminal = launch(*IDEA, EDITOR="./no-such-editor")
    terminal.send("Some" + EDITOR)
    terminal.wait_for("did not start")
    terminal.send(" more")
    assert after_quitting(terminal) == ([], "Some more")


def test_a_crash_is_one_line_with_no_variables_and_loses_nothing(launch):
    terminal = launch(*IDEA, script=WITH_A_BUG)
    terminal.send("unsent\x0e")
    assert terminal.exit_code() == 1
    assert "Unexpected ValueError" in terminal.last_words
    assert terminal.last_words.count("\n") == 1 and b"sk-private" not in terminal.output
    assert stored() == ([], "unsent")


def test_no_color_sends_no_colours(launch):
    terminal = launch(*IDEA, size=(140, 45), NO_COLOR="1")
    terminal.wait_for("◌ waiting")
    terminal.send("\x1bOS")
    terminal.wait_for("Overview")
    terminal.send("\x1bOS\x10")
    terminal.wait_for("Finish now")
    codes = {
        int(c) for run in re.findall(rb"\x1b\[([\d;]+)m", terminal.output) for c in run.split(b";")
    }
    assert codes <= {0, 1, 2, 3, 4, 7, 39, 49}


def test_piped_input_never_opens_the_screen(withme):
    finished = withme(stdin="A rota for the garden\n")
    assert "\x1b" not in finished.stdout + finished.stderr
    assert (finished.stdout + finished.stderr).strip()
