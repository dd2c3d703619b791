"""These run against an installed package, as scripts/package makes one."""

import doctest
import json
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import lastmove
import numpy
import pytest

ROOT = Path(__file__).parents[2]


def take_a_square(n):
    return (n - k * k for k in range(1, math.isqrt(n) + 1))


def pins(n):
    for take in (1, 2):
        for left in range(n - take + 1):
            yield lastmove.split(left, n - take - left, label=f"knock {take} after {left}")


def test_the_examples_in_the_docs_print_what_they_show():
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert result.attempted > 0
    assert result.failed == doctest.testmod(lastmove).failed == 0


def test_integers_have_any_size():
    answer = lastmove.solve("nim 10^5000 1")
    assert answer.value == 10**5000 + 1
    assert answer.moves[0].take == 10**5000 - 1
    assert lastmove.count("nim a b", "a=1..1000", "b=1..1000").lose == 1000


def test_options_reach_the_solver():
    answer = lastmove.solve(
        "kayles 7", misere=True, search=True, explain=True, moves="all", lang="zh"
    )
    assert (answer.position, answer.method, answer.value) == ("misere kayles 7", "search", None)
    assert "取走" in answer.moves[0].text
    assert answer.explanation
    assert [move.result for move in lastmove.moves("nim 2").moves] == ["lose", "win"]
    assert lastmove.solve("nim 1..10^6", memory=1).cause == "memory"


def test_a_graph_has_distances():
    answer = lastmove.solve(f'graph "{ROOT}/examples/graphs/maze.csv" header=yes at=hall')
    assert answer.distance == answer.moves[0].distance == 3


def test_every_game_is_listed_with_an_example():
    assert {"nim", "cards", "graph"} <= {game.name for game in lastmove.games()}


@pytest.mark.parametrize(
    "call",
    [
        lambda: lastmove.solve("nim -3"),
        lambda: lastmove.solve("nim 3", moves=-1),
        lambda: lastmove.solve("nim 3", time=float("nan")),
        lambda: lastmove.solve("nim 3", lang="fr"),
        lambda: lastmove.solve("graph x.txt", files=False),
        lambda: lastmove.solve("game 3", rules=lambda n: [2**70]),
        lambda: lastmove.sequence("0.6", 10**19),
        lambda: lastmove.period("wythoff"),
        lambda: lastmove.solve("nim 3", time="soon"),
        lambda: lastmove.verify("{}"),
        lambda: lastmove.table("nim n"),
        lambda: lastmove.check("nim n", "n=0..3"),
    ],
)
def test_bad_input_is_a_value_error(call):
    with pytest.raises(lastmove.InputError):
        call()


def test_an_error_has_its_place_and_a_note_is_a_warning(tmp_path):
    with pytest.raises(ValueError, match="did you mean 'kayles'") as caught:
        lastmove.solve("nim 1 + kayls 3")
    assert (caught.value.line, caught.value.column) == (1, 9)
    (tmp_path / "talk.lua").write_text("print('hello') function moves(n) end")
    with pytest.warns(lastmove.InputNote, match="hello"):
        lastmove.solve(f"{tmp_path}/talk.lua 1")


def test_a_batch_that_could_have_another_layout_is_refused():
    with pytest.raises(lastmove.InputError, match="number of cases"):
        lastmove.batch("2\n4\n5", "bash:3")
    answers = lastmove.batch("2\n4\n5", "bash:3", layout="lines")
    assert [answer.outcome for answer in answers] == ["win", "lose", "win"]


def test_a_file_that_cannot_be_written_is_an_os_error(tmp_path):
    with pytest.raises(OSError, match="missing"):
        lastmove.sequence("0.6", 10, checkpoint=tmp_path / "missing" / "file")


@pytest.mark.parametrize(("rules", "dtype"), [("0.6", numpy.uint16), ("nim", numpy.uint32)])
def test_numpy_takes_a_sequence_without_a_copy(rules, dtype):
    sequence = lastmove.sequence(rules, 70_000)
    array = numpy.asarray(sequence)
    assert array.dtype == dtype
    assert numpy.shares_memory(array, numpy.asarray(sequence.values))
    assert not array.flags.writeable
    listed, largest = list(sequence), sequence.max
    del sequence
    assert array.tolist() == listed
    assert array.max() == largest


def test_misere_values_and_periods_of_outcomes():
    assert list(lastmove.misere_sequence("nim", 3)) == [1, 0, 2, 3]
    assert lastmove.period("kayles", outcomes=True).period == 1


def test_a_batch_prints_as_a_judge_expects():
    form = {"read": "{n} {k}", "print": "#{case}: {outcome} {take}", "verdicts": ("A", "B")}
    answers = lastmove.batch("10 4\n7 3", "bash:k n", **form)
    assert [answer.printed for answer in answers] == ["#1: B -1\n", "#2: A 3\n"]
    with pytest.raises(TypeError, match="checkpoint"):
        lastmove.batch("nim 1", checkpoint="saved")


def test_a_period_is_proved_or_only_observed():
    assert lastmove.period("kayles").period == 12
    early = lastmove.period("dawson", 170)
    assert (early.proved, early.period, early.observed.period) == (False, None, 34)


def test_a_quotient_has_a_certificate():
    certificate = json.loads(lastmove.quotient("0.123").certificate)
    assert lastmove.verify(json.dumps(certificate)).valid
    certificate["losing_elements"].remove(1)
    assert lastmove.verify(json.dumps(certificate)).position == "misere 0.123 1"


def test_a_certificate_may_be_a_quotient_or_a_file(tmp_path):
    quotient = lastmove.quotient("0.75")
    (tmp_path / "saved.json").write_text(quotient.certificate, encoding="utf-16")
    assert lastmove.verify(quotient).valid
    assert lastmove.verify(tmp_path / "saved.json").valid


def test_the_manual_reads_a_certificate_right():
    page = (Path(__file__).parents[2] / "docs/misere.md").read_text(encoding="utf-8")
    names = json.loads(lastmove.quotient("0.123").certificate)
    exec(page.split("```python")[1].split("```")[0], names)
    for heaps in ([a, b, 10**9 + a * b] for a in range(12) for b in range(a)):
        outcome = lastmove.solve(f"misere 0.123 {heaps}").outcome
        assert names["mover_loses"](heaps) == (outcome == "lose")


def test_rules_may_be_functions():
    assert list(lastmove.sequence(take_a_square, 200)) == list(
        lastmove.sequence("subtract:squares", 200)
    )
    assert lastmove.solve("pins 20", rules=pins).moves[0].text.startswith("knock 2 after 9")
    quotient = lastmove.quotient(pins, 12)
    assert quotient.order == lastmove.quotient("kayles", 12).order
    assert lastmove.verify(quotient.certificate, pins).valid
    assert lastmove.solve("loop 1", rules=lastmove.Rules(lambda n: [n], "loop")).outcome == "draw"


def test_two_functions_of_one_name_are_two_games():
    assert lastmove.solve("game 3", rules=lambda n: range(n)).value == 3
    assert lastmove.solve("game 3", rules=lambda n: range(n)[-1:]).value == 1


def test_what_a_function_raises_is_passed_on():
    with pytest.raises(ZeroDivisionError):
        lastmove.solve("game 3", rules=lambda n: [1 // 0])
    with pytest.raises(KeyError):
        lastmove.check("nim n", "n=0..3", loses_if=lambda n: {}[n])


def test_claims_may_be_functions_that_call_the_solver():
    def loses(d):
        return lastmove.solve("moore:1 " + " ".join(map(str, d))).outcome == "lose"

    result = lastmove.check("nim d", "d=[0..3]x1..3", loses_if=loses, where=lambda d: sum(d) > 0)
    assert (result.holds, result.checked) == (True, 81)
    assert lastmove.check(
        "bash:k n", "k=1..9", "n=0..999", value_is=lambda k, n: n % (k + 1), random=50
    ).holds


def test_a_program_can_be_checked():
    program = lastmove.Program([sys.executable, "-c", "input(); print('First')"], "{n}")
    found = lastmove.check("bash:2 n", "n=1..9", program=program).counterexample
    assert (found.variables, found.claimed, found.actual) == ({"n": 3}, "win", "lose")


def test_long_work_lets_other_threads_run_and_answers_ctrl_c():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
    # The signal is sent by a Python thread, which could not run if the GIL were held.
    for work in (lambda: lastmove.solve("cram 9x9", time=0), lambda: lastmove.period("0.007")):
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012, since the signal may come at once
            threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
            work()


def test_python_can_exit_while_another_thread_is_in_a_call():
    work = "lastmove.check('nim a', 'a=0..10^8', loses_if=lambda a: begun.set() or a == 0)"
    start = f"threading.Thread(target=lambda: {work}, daemon=True).start()"
    script = f"import lastmove, threading; begun = threading.Event(); {start}; begun.wait()"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_results_can_be_pickled_and_shown():
    for result in (
        lastmove.sequence("0.6", 99),
        lastmove.period("0.77"),
        lastmove.solve("nim 10^5000"),
    ):
        assert pickle.loads(pickle.dumps(result)) == result
        assert repr(result).startswith(type(result).__name__)


def test_a_keyword_that_would_be_ignored_is_refused():
    with pytest.raises(TypeError, match="misere"):
        lastmove.period("kayles", 5, misere=True)


def test_the_command_comes_with_the_package():
    command = Path(sys.executable).with_name("lastmove")
    run = subprocess.run([command, "judge"], input="2 3 6\n3 6\n", capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (0, "3\n")


def test_search_takes_threads_a_checkpoint_and_shards(tmp_path):
    first = lastmove.solve("cram 4x7", value=True, threads=2, checkpoint=tmp_path / "search")
    lastmove.forget()
    again = lastmove.solve("cram 4x7", value=True, checkpoint=tmp_path / "search")
    assert first.value == again.value == 3
    assert again.searched < first.searched
    shares = [lastmove.moves("nim 5", shard=(k, 2)).moves for k in (1, 2)]
    assert sorted(move.take for share in shares for move in share) == [1, 2, 3, 4, 5]
    assert len(lastmove.table("nim n", "n=1..6", shard=(1, 3)).rows) == 2


def test_rules_that_end_are_pruned():
    def heap(n):
        yield from range(n)

    assert lastmove.solve("heap 300", rules=heap).searched == 301
    assert lastmove.solve("heap 300", rules=lastmove.Rules(heap, ends=True), moves=0).searched == 2
