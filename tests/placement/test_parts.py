import ast
import importlib.machinery
import math
import sys

import numpy as np
import pytest

from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement import cord
from nekoboard.sense.nekojima.placement.humidity import Humidity
from nekoboard.sense.nekojima.placement.hypothesis import FootPair, Hypothesis
from nekoboard.sense.nekojima.placement.outline import PlateOutline
from nekoboard_host.sim.table.nekojima import random_players
from tests.placement.samples import SERVER, call_in, miss_mm, sensed, spots

PACKAGE = "nekoboard.sense.nekojima.placement"
PARAMS = Params()


@pytest.mark.parametrize("k", [0.5, 1, 2, 3, 5])
@pytest.mark.parametrize("rise_mm", [0, 60])
def test_the_cord_is_a_catenary(k, rise_mm):
    span_mm, grams_per_mm = 80, 0.0045
    length_mm = math.hypot(span_mm * math.sinh(k) / k, rise_mm)
    exact = (grams_per_mm * span_mm / (2 * k), grams_per_mm * rise_mm / (2 * math.tanh(k)))
    assert cord.forces_g(length_mm, span_mm, rise_mm, PARAMS) == pytest.approx(exact, rel=0.02)


@pytest.mark.parametrize("way_round", [1, -1])
def test_a_plate_knows_how_far_inside_a_point_is(way_round):
    plate = PlateOutline(
        {"district": "food", "outline_mm": [[0, 0], [100, 0], [100, 60], [0, 60], [0, 0]][::way_round]}
    )
    assert (plate.centroid, plate.area_mm2) == (50 + 30j, 6000)
    assert [plate.inset_mm(point) for point in (50 + 30j, 93 + 20j, 50 - 4j)] == pytest.approx(
        [30, 7, -4], abs=0.1
    )


def test_a_pair_and_a_hypothesis_learn_alike():
    hypothesis = Hypothesis()
    hypothesis.add(0, 10 + 5j, 4.0)
    hypothesis.add(1, 70j, 900.0)
    measurements = [(0.4, 0.6, 12 + 40j, 1.0), (0, 1, 15 + 60j, 9.0), (1, 0, 60 + 60j, 9.0)]
    pair = FootPair((10 + 5j, 70j, 4.0, 900.0, 0.0), measurements, PARAMS)
    for measurement in pair.measurements:
        hypothesis.observe(0, 1, measurement)
    assert hypothesis.feet == pytest.approx(list(pair.feet))
    (aa, ab), (_, bb) = hypothesis.covariance
    assert (aa, bb, ab) == pytest.approx(pair.covariances)
    assert abs(pair.feet[0] - (10 + 5j)) < 3  # the last measurement was far out, and counted for little


def test_a_wrong_humidity_is_unlearnt_when_a_weight_fits_nothing():
    humidity = Humidity(PARAMS)
    for taught_g in (30, 40, 50, 35):
        humidity = humidity.after(0.972 * taught_g, [(1, taught_g)])
    assert humidity.log_ps(45.5, 0.01, [45]) == {}
    humidity = humidity.after(45.5, [])
    assert list(humidity.log_ps(38.4, 0.01, [38])) == [0]
    assert humidity.after(38.4, [(1, 38)]).scale == pytest.approx(1.01, abs=0.002)


def test_watching_a_handling_allocates_nothing(micropython):
    printed = micropython(f"""
        import micropython
        from array import array
        from {PACKAGE}.hand_cues.recorder import HandlingRecorder

        recorder, load, strips = HandlingRecorder(True, 1500), array("i", [0] * 12), array("i", [1, 2, 3, 4])

        def watch():
            micropython.heap_lock()
            for frame in range(1000):
                load[0] = 2000 + frame
                recorder.add(load, strips)
            micropython.heap_unlock()

        watch()
        force = list(recorder.rows(0)[0])
        print(force[0], force[-1], force == sorted(force), recorder.strips_ff())
    """)
    assert printed.split(maxsplit=3) == ["2000", "2999", "True", "[1, 2, 3, 4]\n"]


def _single(value):
    if type(value) in (float, complex):
        with np.errstate(over="raise"):
            return type(value)((np.float32 if type(value) is float else np.complex64)(value))
    return value


class _Rounding(ast.NodeTransformer):
    def _rounded(self, node):
        return ast.Call(ast.Name("_single", ast.Load()), [self.generic_visit(node)], [])

    def visit_BinOp(self, node):
        return self._rounded(node)

    def visit_Call(self, node):
        return self._rounded(node)

    def visit_AugAssign(self, node):
        was = ast.parse(ast.unparse(node.target), mode="eval").body
        return ast.Assign([node.target], self._rounded(ast.BinOp(was, node.op, node.value)))


@pytest.fixture
def single_precision_server(monkeypatch):
    """The placer under CPython with every result rounded as the chip would: no desktop MicroPython does."""

    def execute(loader, module):
        tree = ast.parse(loader.get_source(module.__name__))
        if module.__name__.startswith(PACKAGE):
            tree, module._single = ast.fix_missing_locations(_Rounding().visit(tree)), _single
        module.ptr32 = None  # viper's annotations name it
        exec(compile(tree, loader.path, "exec"), module.__dict__)

    before = dict(sys.modules)
    with monkeypatch.context() as patch:
        patch.setattr(importlib.machinery.SourceFileLoader, "exec_module", execute)
        for name in [name for name in before if name.startswith(PACKAGE + ".")]:
            del sys.modules[name]
        patch.delitem(sys.modules, PACKAGE)
        patch.setattr(sys.modules["nekoboard.sense.nekojima"], "placement", before[PACKAGE])
        names = {"__name__": "served"}
        exec(SERVER.read_text(), names)
    sys.modules.update(before)
    for name in set(sys.modules) - set(before):
        if name.startswith(PACKAGE):
            del sys.modules[name]
    return names["Server"]


def test_single_precision_makes_the_same_calls(new_board, single_precision_server):
    for seed in range(3):
        players = random_players(seed, (), "stock", "typical")
        board, single = new_board(players), single_precision_server(players.table.rig, players.pieces)
        for turn in range(8):
            sample = sensed(players.table, players.place(districts=("food", "food") if turn % 2 else None))
            ours, theirs = call_in(single.explain(*sample.request)), call_in(board.hear(sample))
            assert (spots(ours), ours["sure"], ours["color"]) == (
                spots(theirs),
                theirs["sure"],
                theirs["color"],
            )
            assert miss_mm(ours, theirs) < 1.5
    assert single.placer._matcher.usual_g == float(np.float32(single.placer._matcher.usual_g))
