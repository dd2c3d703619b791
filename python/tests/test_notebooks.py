"""Tables as arrays, and results as a notebook shows them."""

import base64
import dataclasses
import pickle
import re
import tracemalloc
from xml.etree import ElementTree

import lastmove
import numpy
import pytest


def test_a_table_is_an_array_with_an_axis_for_each_variable():
    values = numpy.asarray(lastmove.table("nim a b", "a=0..9", "b=0..6", value=True))
    assert (values == numpy.arange(10)[:, None] ^ numpy.arange(7)).all()
    outcomes = numpy.asarray(lastmove.table("nim d", "d=[1..3]x3"))
    assert outcomes.shape == (3, 3, 3)
    assert (outcomes[0, 1, 2], outcomes[0, 0, 0]) == (0, 1)
    assert numpy.asarray(lastmove.table("bash:2 n", "n=0..4", distance=True)).tolist() == [
        0,
        1,
        1,
        2,
        3,
    ]


def test_what_is_no_member_is_minus_one():
    table = lastmove.table("nim a b", "a=1,3..4", "b=1,3..4", value=True, unordered=True)
    assert numpy.asarray(table).tolist() == [[0, 2, 5], [-1, 0, 7], [-1, -1, 0]]
    assert numpy.asarray(lastmove.table("nim a", "a=1..2", only="draw")).tolist() == [-1, -1]


def test_columns_take_any_family():
    table = lastmove.table("nim d value", "d=[1..2]x1..2", "value=3", value=True)
    columns = table.columns()
    assert columns["d"].tolist() == [[1, None], [2, None], [1, 1], [1, 2], [2, 1], [2, 2]]
    assert columns["value"].tolist() == [row.value for row in table.rows] == [2, 1, 3, 0, 0, 3]
    assert columns["value_"].tolist() == [3] * 6
    assert columns["outcome"].tolist() == [1, 1, 1, 0, 0, 1]
    with pytest.raises(ValueError, match="columns"):
        numpy.asarray(table)


def test_values_of_any_size_stay_exact():
    table = lastmove.table("nim a 10^30", "a=0..1", value=True)
    assert (
        numpy.asarray(table).tolist() == [row.value for row in table.rows] == [10**30, 10**30 + 1]
    )


def test_a_large_table_makes_no_object_for_each_member():
    tracemalloc.start()
    table = lastmove.table("wythoff a b", "a=0..499", "b=0..499")
    shown = repr(table), table._repr_html_()
    losses = int((numpy.asarray(table) == 0).sum())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert losses == int(lastmove.count("wythoff a b", "a=0..499", "b=0..499").lose)
    assert peak < 40 * 500**2
    assert len(shown[0]) < 1000


def test_rows_are_a_list_of_a_dataclass():
    table = lastmove.table("misere kayles d", "d=[9..11]x1..2", distance=True)
    for row in table.rows:
        answer = lastmove.solve(row.position, distance=True)
        assert (row.position, row.outcome, row.distance) == (
            answer.position,
            answer.outcome,
            answer.distance,
        )
    assert table.rows[3].variables == {"d": [9, 9]}
    assert pickle.loads(pickle.dumps(table)) == table == lastmove.Table(table.rows, 0, None)
    assert dataclasses.asdict(table)["rows"][0]["position"] == "misere kayles 9"


def cells_of(result):
    markup = re.sub("<img[^>]*>", "", result._repr_html_())
    rows = ElementTree.fromstring(markup).iter("tr")
    return [["".join(cell.itertext()) for cell in row] for row in rows]


def picture_of(result):
    return base64.b64decode(re.search('base64,([^"]*)', result._repr_html_())[1])


def test_small_results_show_their_numbers():
    assert ["1", "1", "0", "3"] in cells_of(
        lastmove.table("nim a b", "a=0..2", "b=0..2", value=True)
    )
    assert ["nim 1 1", "[1, 1]", "lose"] in cells_of(lastmove.table("nim d", "d=[1..9]x2"))
    assert ["value", "0", "1", "2", "3", "1"] in cells_of(lastmove.sequence("kayles", 4))
    proof = cells_of(lastmove.prove("nim a b"))
    assert ["Result", "proved"] in proof
    assert ["state", "accepts", "0 0", "1 0", "0 1", "1 1"] in proof
    assert ["Result", "the claim is false"] in cells_of(lastmove.prove("nim a b", loses_if="a < b"))


def test_large_results_show_the_picture_that_plot_draws(tmp_path):
    path = tmp_path / "plot.png"
    table = lastmove.table("wythoff a b", "a=0..60", "b=0..50", value=True, plot=path)
    assert picture_of(table) == path.read_bytes()
    assert picture_of(lastmove.sequence("grundy", 500, plot=path)) == path.read_bytes()


def test_users_text_stays_text(tmp_path):
    rules = tmp_path / "<b>&.lua"
    rules.write_text("function moves(...) end")
    table = lastmove.table(f'"{rules}" d', "d=[1]x2")
    assert ["Family", f'"{rules}" d'] in cells_of(table)


def test_losing_takes_a_family_or_a_largest_heap():
    assert lastmove.losing("nim a b", "a=1..2", "b=1..3", where="a > 1").starts == [(2, 2)]
    assert lastmove.losing("wythoff", 3).starts == lastmove.losing("wythoff", to="3").starts
