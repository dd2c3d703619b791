import os
import subprocess
import sys
from pathlib import Path

import lastmove
import pytest


def test_judge_takes_text_bytes_and_files(tmp_path):
    file = tmp_path / "problem.txt"
    file.write_text("2 3 6\n3 6\n", encoding="utf-16")
    for problem in ("2 3 6\n3 6", file.read_bytes(), file):
        assert lastmove.judge(problem).card == 3


def test_batch_gives_an_answer_or_an_error_for_each_case():
    won, bad, lost = lastmove.batch("3\n2 1 2\n1 -4\n2 5 5", "nim", layout="cases,counted")
    assert (won.outcome, bad.line, lost.outcome) == ("win", 3, "lose")


def test_losing_lists_starts_and_says_why_it_stopped():
    assert lastmove.losing("wythoff", 7).starts == [(0, 0), (1, 2), (3, 5), (4, 7)]
    assert lastmove.losing("bash:2", 10**18, memory=1).cause == "memory"


def test_errors_and_stops_have_a_language_and_a_cause():
    with pytest.raises(lastmove.InputError, match="太大了") as caught:
        lastmove.solve("nim 10^100000", lang="zh")
    assert caught.value.cause == "limit"
    for result in (
        lastmove.solve("cram 9x9", time=0.01),
        lastmove.period("0.6", time=0.01),
        lastmove.quotient("0.07", time=0.01),
        lastmove.sequence("0.6", 10**8, time=0.01),
        lastmove.table("cram 9xn", "n=9", time=0.01),
        lastmove.count("cram 9xn", "n=9", time=0.01),
        lastmove.guess("cram 9xn", "n=9", time=0.01),
    ):
        assert result.cause == "time"


def test_a_file_may_have_any_name_and_a_named_encoding(tmp_path):
    file = Path(os.fsdecode(bytes(tmp_path) + b"/caf\xe9.txt"))
    file.write_bytes("a,台北\n".encode("big5"))
    assert lastmove.solve(f"graph {file} at=a", encoding="BIG5").moves[0].text == "move to 台北"


def test_the_child_of_a_fork_can_exit_while_another_thread_solves():
    script = """
import os, sys, threading, lastmove
started = threading.Event()
def moves(n):
    started.set()
    yield n + 1
def work():
    lastmove.solve("up 0", rules=lastmove.Rules(moves, "up"))
threading.Thread(target=work, daemon=True).start()
started.wait()
if os.fork() == 0:
    sys.exit(7)
os._exit(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 7
