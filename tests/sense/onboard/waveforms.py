"""Runs one detector alone on a waveform that is written out by hand. Each public function is one test."""

import random
from math import exp, sin

from nekoboard.frame import Frame
from nekoboard.sense.detection import Detection
from nekoboard.sense.features import EpisodeFeatures
from nekoboard.sense.nekojima.confirmation import Confirmation
from nekoboard.sense.nekojima.detectors import Inventory, Params, cat, collapse, move, placement, touch
from nekoboard.sense.scales import Scales
from nekoboard.sense.task import Task

CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
CELLS_MM = ((20, 20), (140, 20), (20, 140))
RIG = {
    "plates": [
        {
            "district": district,
            "cells": [
                {"channel": 3 * plate + n, "x_mm": east * x, "y_mm": north * y, "counts_per_g": 2000}
                for n, (x, y) in enumerate(CELLS_MM)
            ],
        }
        for plate, (district, (east, north)) in enumerate(
            zip(("food", "residence", "culture", "attraction"), CORNERS)
        )
    ]
}
PIECES = {"denchuu": [{"grams": [12, 20]}, {"grams": [15, 25]}], "cats_g": [2]}
POLES = [
    {"tower": 0, "district": "food", "level": 1, "x_mm": 30, "y_mm": 40, "grams": 12},
    {"tower": 1, "district": "food", "level": 1, "x_mm": 110, "y_mm": 40, "grams": 20},
]


class Table:
    """One Denchuu stands on the first plate. A waveform maps a frame to the changes, as (plate, g, x, y)."""

    def __init__(self, with_cat=False):
        random.seed(1)
        self.params, self.frame = Params(), Frame()
        self.scales = Scales(RIG, params=self.params)
        self.inventory = Inventory(RIG, PIECES, lambda forces_g, _: abs(sum(forces_g) - 40), self.params)
        self.inventory.structure.apply({"type": "placed", "poles": POLES})
        if with_cat:
            self.inventory.structure.apply({"type": "cat_hung", "denchuu": 0, "grams": 2})
        self.inventory.add_up()
        self.play(400, lambda _: [])
        self.scales.set_net(0, round(1000 * self.inventory.standing_g[0]))

    def play(self, frames, waveform):
        for n in range(frames):
            grams = [0.06 * (random.random() + random.random() - 1) for _ in range(12)]
            for plate, g, x, y in waveform(n):
                east, north = (abs(x) - 20) / 120, (abs(y) - 20) / 120
                for cell, share in enumerate((1 - east - north, east, north)):
                    grams[3 * plate + cell] += g * share
            for cell in range(12):
                self.frame.loads[cell] = 100_000 + round(2000 * grams[cell])
            self.frame.t_ms += 12 + n % 2
            self.frame.fresh_loads = 0xFFF
            self.scales.feed(self.frame)
            if self.scales.episode.open and self.scales.stability.due():
                self.scales.stability.review()
        return self

    def features(self):
        stability = self.scales.stability
        assert self.scales.episode.open and stability.frames >= 18, stability.frames
        features = EpisodeFeatures(self.scales, stability.weigh(), stability.frames)
        features.derive()
        return features

    def ask(self, detector):
        result = detector(self.features(), self.inventory, self.params)
        if hasattr(result, "send"):
            task = Task(result)
            while not task.advance():
                pass
            result = task.result
        return str(result)


def _ringing(n, start, peak_g, decay_frames=6):
    """At 33 Hz."""
    return peak_g * exp((start - n) / decay_frames) * sin(2.6 * (n - start)) if n >= start else 0


def _shifted(grams, from_x, to_x):
    return [(0, -grams, from_x, 40), (0, grams, to_x, 40)]


def _placing(n, rattle_g=0):
    """Two hands bear down and tremble, and let go at frame 60."""
    if n < 60:
        return [(1, 25 + sin(0.7 * n) + n / 20, -60, 60), (2, 35 + sin(0.6 * n), -60, -60)]
    return [(1, 15 + _ringing(n, 60, rattle_g, 60), -60, 60), (2, 25, -60, -60)]


def a_placement_is_a_taught_weight_and_anything_else_gets_a_reason():
    assert "40.0 g is placed" in Table().play(100, _placing).ask(placement.placement)
    mug = Table().play(100, lambda n: [(1, 300 * min(n / 30, 1), -60, 60)])
    assert "fits no Denchuu" in mug.ask(placement.placement)


def a_pole_that_rattles_as_it_is_let_go_is_weighed_meanwhile_and_was_not_dropped():
    table = Table().play(110, lambda n: _placing(n, 8))
    assert table.features().vibration_g[1] > 2 and abs(table.features().total_g - 40) < 0.2
    assert "a rattle" in table.ask(collapse.drop) and "rattle" in table.ask(collapse.collapse_of_new_pole)


def a_tremor_is_not_stable_but_the_same_on_every_plate_is():
    hand = Table().play(90, lambda n: [(1, 5 + sin(0.8 * n), -60, 60)])
    floor = Table().play(90, lambda n: [(p, (p == 1) * 5 + sin(0.8 * n), 60, 60) for p in range(4)])
    assert hand.scales.stability.frames == 0 and abs(floor.features().total_g - 5) < 0.2


def a_cell_whose_zero_jumps_by_a_taught_weight_is_no_placement():
    assert "too quick" in Table().play(60, lambda _: [(1, 40, -20, 20)]).ask(placement.placement)


def a_pole_that_topples_on_its_own_plate_is_a_collapse_and_one_that_rocks_is_not():
    def toppling(n):
        return [(0, -n / 2, 30, 40)] if n < 20 else _shifted(12, 30, 80) + [(0, _ringing(n, 20, 60), 80, 40)]

    def rocking(n):
        return _shifted(12, 30, 39 if n < 20 else 31) + [(0, _ringing(n, 20, 12), 30, 40)]

    assert Table().play(90, toppling).ask(collapse.collapse_displaced) == "collapse"
    assert "`toppled_shift_mm`" in Table().play(90, rocking).ask(collapse.collapse_displaced)


def a_cat_is_missing_before_its_jolt_and_a_nudged_tower_leans_before_its_own():
    def falling(n):
        return [(0, -2, 70, 40)] if n < 12 else _shifted(2, 70, 90) + [(0, _ringing(n, 12, 8), 90, 40)]

    def rocking(n):
        dip = [(0, -1.5, 110, 40)] if 26 < n < 32 else []
        return (_shifted(20, 110, 119) if n < 32 else [(0, _ringing(n, 32, 8), 110, 40)]) + dip

    assert Table(with_cat=True).play(80, falling).ask(cat.cat_fell) == "cat_fell"
    assert "no cat was in the air" in Table(with_cat=True).play(100, rocking).ask(cat.cat_fell)


def a_push_is_a_touch_only_near_a_cord():
    def push(y_mm):
        return Table().play(80, lambda n: [(0, 2.5, 70, y_mm)] if n < 24 else [])

    assert push(45).ask(touch.touch_firm) == "cable_touch?"
    assert "`touch_push_off_mm`" in push(120).ask(touch.touch_firm)


def under_a_rattle_a_touch_is_told_by_its_impulse():
    def rattled(push_g):
        table = Table()
        return table.play(120, lambda n: [(0, _ringing(n, 0, 12) + push_g * (n < 32), 70, 40)])

    assert rattled(2.5).ask(touch.touch_while_rocking) == "cable_touch?"
    assert "net impulse" in rattled(0).ask(touch.touch_while_rocking)


def a_tower_that_is_slid_is_moved_by_that_much():
    table = Table().play(
        120, lambda n: _shifted(20, 110, 110 + min(n, 60) / 6) + [(0, 5 * (n < 60), 110, 40)]
    )
    (event,) = move.move(table.features(), table.inventory, table.params).events
    assert (event["tower"], event["x_mm"], event["y_mm"]) == (1, 120, 40)


def a_wait_goes_on_after_a_footstep_and_starts_again_after_a_hand():
    def wait_after(disturbance):
        table, held = Table(), [(1, 2, -60, 60)]
        confirmation = Confirmation(table.params)
        for frames, extra in ((50, lambda _: []), (24, disturbance), (26, lambda _: [])):
            table.play(frames, lambda n, extra=extra: held + extra(n))
            if extra is not disturbance:
                detection = Detection([{"type": "cat_hung"}], 120)
                confirmation.shorten(detection, table.features())
        return detection.settle_frames

    assert wait_after(lambda n: [(p, sin(1.6 * n) + p * sin(n / 4), 60, 60) for p in range(4)]) < 90
    assert wait_after(lambda n: [(1, sin(n / 4), -60, 60)]) == 120


def a_step_on_every_converter_is_no_change():
    features = Table().play(60, lambda _: [(plate, 0.6, 60, 60) for plate in range(4)]).features()
    assert features.common_g > 0.5 and abs(features.total_g) < 0.1


def a_snapshot_is_not_changed_by_later_frames():
    table = Table().play(100, _placing)
    features = table.features()
    before = (features.describe(), features.load(50, 8))
    table.play(40, lambda n: [(1, _ringing(n, 0, 90), -60, 60)])
    assert (features.describe(), features.load(50, 8)) == before


def a_gap_in_the_frames_is_marked_and_counts_as_time():
    table = Table().play(30, _placing)
    frames, table.frame.t_ms = table.scales.frames, table.frame.t_ms + 300
    table.play(70, lambda n: _placing(n + 30))
    assert table.features().gap_frames in (23, 24) and table.scales.frames - frames in (93, 94)
    assert Table().play(100, _placing).features().gap_frames == 0
