"""One hypothesis of where the towers on a plate stand."""

from math import log, pi

from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement.likelihood import square

# The variance of a foot about which nothing is known: far wider than a plate, yet safe in single precision.
UNKNOWN_MM2 = 10_000.0
_LOG_TWO_PI = log(2 * pi)


class Hypothesis:
    """A normal distribution over the towers' feet.

    Two poles placed on one plate are weighed as one, so their errors are correlated, and locating either
    locates the other. Hence the full covariance, which is the same along both axes.
    """

    def __init__(self) -> None:
        self.log_p = 0.0  # relative to the plate's other hypotheses
        self.numbers: list[int] = []
        self.feet: list[complex] = []
        self.covariance: list[list[float]] = []

    def copy(self) -> "Hypothesis":
        copy = Hypothesis()
        copy.log_p, copy.numbers, copy.feet = self.log_p, self.numbers[:], self.feet[:]
        copy.covariance = [row[:] for row in self.covariance]
        return copy

    def blurred(self, probability: float, numbers: list[int], params: Params) -> "Hypothesis":
        """A fallback copy with far more variance for these towers, and for any that are poorly located."""
        copy = self.copy()
        copy.log_p = log(probability)
        for index, row in enumerate(copy.covariance):
            if copy.numbers[index] in numbers or row[index] > params.located_mm2:
                row[index] += params.blur_mm2
        return copy

    def add(self, number: int, foot: complex, variance: float) -> int:
        for row in self.covariance:
            row.append(0.0)
        self.covariance.append([0.0] * len(self.feet) + [variance])
        self.numbers.append(number)
        self.feet.append(foot)
        return len(self.feet) - 1

    def drop(self, index: int) -> None:
        del self.numbers[index], self.feet[index], self.covariance[index]
        for row in self.covariance:
            del row[index]

    def renumber(self, index: int, number: int) -> None:
        """Swap numbers between the tower at `index` and the tower that has `number`."""
        self.numbers[self.numbers.index(number)] = self.numbers[index]
        self.numbers[index] = number

    def resembles(self, other: "Hypothesis", slack_mm2: float) -> bool:
        """Whether every foot agrees within its variance, and every variance within a factor of two."""
        if self.numbers != other.numbers:
            return False
        for k, foot in enumerate(self.feet):
            mine, theirs = self.covariance[k][k], other.covariance[k][k]
            if square(foot - other.feet[k]) > mine + slack_mm2:
                return False
            if mine >= 2 * theirs + slack_mm2 or theirs >= 2 * mine + slack_mm2:
                return False
        return True

    def observe(self, i: int, j: int, measurement: tuple) -> None:
        """A Kalman update by (a, b, point, variance): a * foot i + b * foot j was measured at the point."""
        a, b, point, variance = measurement
        cross = [a * row[i] + b * row[j] for row in self.covariance]
        variance += a * cross[i] + b * cross[j]
        error = point - a * self.feet[i] - b * self.feet[j]
        for k, covariance in enumerate(cross):
            if covariance:
                gain = covariance / variance
                self.feet[k] += gain * error
                self.covariance[k] = [was - gain * other for was, other in zip(self.covariance[k], cross)]


class FootPair:
    """Two feet of a hypothesis after some measurements. The same update, unrolled for speed.

    `log_p` is the measurements' density by Student's t. In `measurements` an outlier has more variance.
    """

    def __init__(self, prior: tuple, measurements: list[tuple], params: Params) -> None:
        """`prior` is both feet, both variances and their covariance."""
        first, second, aa, bb, ab = prior
        dof, outlier, tails, areas = params.student_t_dof, params.outlier_surprise, 1, 1
        for k, (a, b, point, noise) in enumerate(measurements):
            if not b:
                cross_a, cross_b, variance, error = aa, ab, aa + noise, point - first
            elif not a:
                cross_a, cross_b, variance, error = ab, bb, bb + noise, point - second
            else:
                cross_a, cross_b = a * aa + b * ab, a * ab + b * bb
                variance, error = a * cross_a + b * cross_b + noise, point - a * first - b * second
            surprise = abs(error) ** 2 / variance
            tails, areas = tails * (1 + surprise / dof), areas * variance
            if surprise > outlier:
                measurements[k] = a, b, point, noise + variance * (surprise / outlier - 1)
                variance *= surprise / outlier
            gain_a, gain_b = cross_a / variance, cross_b / variance
            first, second = first + gain_a * error, second + gain_b * error
            aa, ab, bb = aa - gain_a * cross_a, ab - gain_a * cross_b, bb - gain_b * cross_b
        self.log_p = -0.5 * (dof + 2) * log(tails) - log(areas) - len(measurements) * _LOG_TWO_PI
        self.feet, self.covariances, self.measurements = (first, second), (aa, bb, ab), measurements
