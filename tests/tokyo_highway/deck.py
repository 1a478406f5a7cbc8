"""A refereed deck on which every place is given."""

import numpy as np

from nekoboard_host.sim.table import Table
from nekoboard_host.sim.table.motions import Hand
from nekoboard_host.sim.table.shapes import plateau, times
from nekoboard_host.sim.table.tokyo_highway import deck_rig
from nekoboard_host.sim.table.tokyo_highway.choosing import road_towards
from nekoboard_host.sim.table.tokyo_highway.handling import Handling, spot
from nekoboard_host.sim.table.tokyo_highway.manual import ManualPlayers
from tests.recovery.refereed_table import RefereedTable

EAST, NORTH, WEST, SOUTH = 1, 1j, -1, -1j


class Deck(RefereedTable):
    """The entrances' pillars stand on the two northern plates."""

    def __init__(self, first=60 + 70j, room=None, entrances=2):
        table = Table(deck_rig(), seed=1)
        super().__init__("tokyo-highway", ManualPlayers(table), {"starter": 0})
        self.players.hands = [Hand(0.02)] * 2
        self.hands = Handling(table, self.players.pieces)
        if room:
            table.put_in(room)
            self.wait(20_000)
        for seat, column in enumerate((first, first - 115)[:entrances]):
            self.enter(seat, column)
            self.do("set_car")

    def enter(self, seat, column):
        road = road_towards(self.players.pieces, seat, None, 0j, 1, False, SOUTH)
        road.shift(column - road.column)
        return self.do("lay", road)

    def offset(self, plates_g, ms):
        """From now, each plate reads this much more, as it would in a gust or with the supply loaded."""
        t0_ms, cells_g = self.table.now_ms + 100, np.zeros(12)
        for plate, grams in zip(self.table.rig["plates"], plates_g, strict=True):
            cells_g[[cell["channel"] for cell in plate["cells"]]] = grams / 3
        t = times(t0_ms, t0_ms + ms)
        self.table.offset_cells(t, np.outer(plateau(t, t0_ms, t0_ms + ms, 40), cells_g))

    def road(self, base, height, way):
        start = self.players.city.roads[base]
        return road_towards(self.players.pieces, start.seat, start, start.column, height, False, way)

    def build(self, base, height, way):
        return self.do("lay", self.road(base, height, way), rest_ms=3500)

    def act(self, motion):
        """`motion` is given its start, and returns its end."""
        t0_ms = self.table.begin()
        t1_ms = self.table.record("harmless", t0_ms, motion(t0_ms))["t1_ms"]
        return self.wait(t1_ms - self.table.now_ms + 3500)

    def slide(self, start, to, grams):
        return self.act(lambda t_ms: self.hands.slide(t_ms, t_ms + 900, start, to, grams, 2) or t_ms + 900)

    def kill_a_cell_under(self, place):
        plate = self.table.plan.depths_mm(spot(place)).argmax()
        self.dead_channels = {self.table.rig["plates"][plate]["cells"][0]["channel"]}
        self.wait(3000)


def calls(events, *kinds):
    return [event for event in events if event["type"] in kinds]


def roads(events):
    return [(road["base"], road["height"], road["sure"]) for road in calls(events, "road_built")]
