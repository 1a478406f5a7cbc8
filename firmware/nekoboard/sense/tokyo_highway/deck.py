"""The plates' geometry and errors: which of them bear a place, and how well a load fits it."""

from math import sqrt

from nekoboard.games.tokyo_highway.road import Road
from nekoboard.sense import loads
from nekoboard.sense.frontend.geometry import PlateGeometry
from nekoboard.sense.loads import PLATES
from nekoboard.sense.tokyo_highway.params import Params

_SEAM_MM = 10  # an edge whose line passes this close to the centre is a seam
_PLAIN_SIGMAS = 3  # beyond which a weight or a distance is no error


def is_several(plates: int) -> bool:
    return bool(plates & (plates - 1))


def plates_over(load: list[float], grams: float) -> int:
    """The mask of the plates that bear more than this."""
    return sum([1 << plate for plate in PLATES if load[3 * plate] > grams])


class PointLoad:
    """A load taken as one weight at one place. `plates` is the mask of those that bear it."""

    def __init__(self, load: list[float], plates: int) -> None:
        grams = about_x = about_y = 0.0
        for plate in PLATES:
            if plates >> plate & 1:
                grams += load[3 * plate]
                about_x += load[3 * plate + 1]
                about_y += load[3 * plate + 2]
        self.plates = plates
        self.grams = grams
        self.x, self.y = (about_x / grams, about_y / grams) if abs(grams) > 0.01 else (0.0, 0.0)


class Deck:
    def __init__(self, rig: dict, foot_radius_mm: float, params: Params) -> None:
        self._radius_mm, self._params = foot_radius_mm, params
        geometry = PlateGeometry(rig)
        self._middles, self._spreads_mm2 = geometry.centres, [mm * mm for mm in geometry.levers_mm]
        self._seams = [_seams(plate["outline_mm"]) for plate in rig["plates"]]
        self.set_errors([0.0] * 4, 0, 0)

    def set_errors(self, sigmas_g: list[float], wander_g: float, blind: int) -> None:
        """`wander_g` leaves the moments alone. `blind` plates have failed."""
        self._variances_g2 = [sigma_g**2 + self._params.plate_error_g**2 for sigma_g in sigmas_g]
        self._wander_g2, self.blind = wander_g**2, blind
        self._plain_g = _PLAIN_SIGMAS * sqrt(max(self._variances_g2) + self._wander_g2)

    def is_hidden(self, x: float, y: float) -> bool:
        """Whether a foot here may stand on a blind plate."""
        return bool(self.blind and self.blind & self.plates_near(x, y, 0))

    def blind_middle(self) -> tuple[float, float]:
        """Of the first blind plate."""
        return self._middles[min([plate for plate in PLATES if self.blind >> plate & 1])]

    def plates_near(self, x: float, y: float, error_mm: float) -> int:
        """The mask of the plates that a foot may stand on."""
        mask = 0
        for plate in PLATES:
            if self._depth_mm(plate, x, y) > -self._radius_mm - error_mm:
                mask |= 1 << plate
        return mask

    def plates_under(self, road: Road, error_mm: float) -> int:
        """The mask of the plates that may bear either end."""
        return self.plates_near(road.x0, road.y0, error_mm) | self.plates_near(road.x, road.y, error_mm)

    def plus(self, load: list[float], grams: float, x: float, y: float) -> list[float]:
        """The load with a weight added. A foot astride a seam is shared out. A blind plate shows none."""
        covered = [max(self._depth_mm(plate, x, y) + self._radius_mm, 0) for plate in PLATES]
        load, whole = load[:], sum(covered)
        for plate in PLATES:
            if covered[plate] and not self.blind >> plate & 1:
                part_g = grams * covered[plate] / whole
                load[3 * plate] += part_g
                load[3 * plate + 1] += part_g * x
                load[3 * plate + 2] += part_g * y
        return load

    def point_load(self, load: list[float]) -> PointLoad:
        """The weight on the most heavily loaded plate, with any part of it that is across a seam."""
        heaviest = 0
        for plate in PLATES:
            if load[3 * plate] > load[3 * heaviest]:
                heaviest = plate
        point = PointLoad(load, 1 << heaviest)
        error_mm = 2 + self._params.position_error_g_mm / max(point.grams, 0.3)
        plates = self.plates_near(point.x, point.y, error_mm) | point.plates
        # A light part is located roughly, so a plate that plainly bears another may be further off.
        if loaded := plates_over(load, self._plain_g) & ~plates:
            error_mm = 2 + _PLAIN_SIGMAS * sqrt(self.place_variance_mm2(point))
            plates |= loaded & self.plates_near(point.x, point.y, error_mm)
        if plates == point.plates:
            return point
        return PointLoad(self._less_draught(load, plates & ~point.plates, point), plates)

    def variance_g2(self, plates: int) -> float:
        return sum([self._variances_g2[plate] + self._wander_g2 for plate in PLATES if plates >> plate & 1])

    def moment_variance(self, plates: int, x: float, y: float) -> float:
        """Of these plates' moment about a place, along either axis."""
        total = 0.0
        for plate in PLATES:
            if plates >> plate & 1:
                dx, dy = x - self._middles[plate][0], y - self._middles[plate][1]
                variance_g2, arm_mm2 = self._variances_g2[plate], (dx * dx + dy * dy) / 2
                total += variance_g2 * (self._spreads_mm2[plate] + arm_mm2) + self._wander_g2 * arm_mm2
        return total

    def residual_cost(self, load: list[float], spared: int) -> float:
        """Half the chi-square of the plates outside a mask, which should bear nothing new."""
        total = 0.0
        for plate in PLATES:
            if not spared >> plate & 1:
                grams, (x, y) = load[3 * plate], self._middles[plate]
                about_x, about_y = load[3 * plate + 1] - grams * x, load[3 * plate + 2] - grams * y
                lean_g2 = (about_x * about_x + about_y * about_y) / self._spreads_mm2[plate]
                variance_g2 = self._variances_g2[plate]
                total += grams * grams / (variance_g2 + self._wander_g2) + lean_g2 / variance_g2
        return total / 2

    def offset_cost(self, load: list[float], plates: int, x: float, y: float, slack_g_mm: float) -> float:
        """Half the chi-square of these plates, which should bear their load at this place."""
        total = 0.0
        for plate in PLATES:
            if plates >> plate & 1:
                grams = load[3 * plate]
                about_x, about_y = load[3 * plate + 1] - grams * x, load[3 * plate + 2] - grams * y
                variance = self.moment_variance(1 << plate, x, y) + slack_g_mm * slack_g_mm
                total += (about_x * about_x + about_y * about_y) / variance
        return total / 2

    def lean_g_mm(self, load: list[float], plate: int) -> float:
        """A plate's moment about its middle."""
        return loads.lean_g_mm(load, plate, *self._middles[plate])

    def lean_sigma_g_mm(self, plate: int) -> float:
        return sqrt(self._variances_g2[plate] * self._spreads_mm2[plate])

    def point_cost(
        self, load: list[float], point: PointLoad, spared: int = 0, slack_g_mm: float = 0
    ) -> float:
        """Of the load being this one weight, and nothing else but on the `spared` plates."""
        cost = self.residual_cost(load, point.plates | spared)
        if is_several(point.plates):
            slack_g_mm += point.grams + self._params.seam_slack_g_mm
            cost += self.offset_cost(load, point.plates, point.x, point.y, slack_g_mm)
        return cost

    def place_variance_mm2(self, point: PointLoad) -> float:
        return self.moment_variance(point.plates, point.x, point.y) / point.grams**2

    def _less_draught(self, load: list[float], plates: int, near: PointLoad) -> list[float]:
        """These plates bear only a part of a foot that is `near`. A force at their middles is the air's."""
        if self._wander_g2 < self._params.plate_error_g**2:
            return load
        load = load[:]
        for plate in PLATES:
            if plates >> plate & 1:
                grams, (x, y) = load[3 * plate], self._middles[plate]
                dx, dy = x - near.x, y - near.y
                moment = (load[3 * plate + 1] - grams * near.x) * dx + (
                    load[3 * plate + 2] - grams * near.y
                ) * dy
                loads.add_weight(load, plate, -moment / (dx * dx + dy * dy + self._radius_mm**2), x, y)
        return load

    def _depth_mm(self, plate: int, x: float, y: float) -> float:
        depth_mm = 1000.0
        for east, north, offset_mm in self._seams[plate]:
            depth_mm = min(depth_mm, east * x + north * y - offset_mm)
        return depth_mm


def _seams(outline_mm: list) -> list[tuple[float, float, float]]:
    """Each as the unit normal that points into the plate, and the line's offset along it."""
    inside_x = sum(corner[0] for corner in outline_mm) / len(outline_mm)
    inside_y = sum(corner[1] for corner in outline_mm) / len(outline_mm)
    seams = []
    x0, y0 = outline_mm[-1]
    for x1, y1 in outline_mm:
        length_mm = sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2)
        if length_mm:
            east, north = (y0 - y1) / length_mm, (x1 - x0) / length_mm
            if east * (inside_x - x0) + north * (inside_y - y0) < 0:
                east, north = -east, -north
            if abs(east * x0 + north * y0) < _SEAM_MM:
                seams.append((east, north, east * x0 + north * y0))
        x0, y0 = x1, y1
    return seams
