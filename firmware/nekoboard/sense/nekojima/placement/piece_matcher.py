"""Matches a weight to the taught pieces, and tracks which of them already stand."""

from math import log

from micropython import const

from nekoboard.games.nekojima.structure import Denchuu
from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement.humidity import Humidity

NO_PIECE = 99.0  # the misfit, in sigmas, of a weight that is near no piece
_MOST_MATCHES = const(3)
_TRIAL_SHARES = (0.33, 0.42, 0.5, 0.58, 0.67)  # of an untaught piece's weight, for its first pole


class Piece:
    """One Denchuu in one orientation. `number` indexes the taught pieces, and `share` is the first pole's."""

    def __init__(
        self, number: int | None, share: float, sigma: float, heights_mm: tuple, cord_mm: float, log_p: float
    ) -> None:
        self.number = number
        self.share = share
        self.share_sigma = sigma
        self.heights_mm = heights_mm
        self.cord_mm = cord_mm
        self.log_p = log_p


def untaught(total_g: float, params: Params, shares: tuple = _TRIAL_SHARES) -> list[Piece]:
    both_mm, log_p = total_g * params.untaught_mm_per_g, -log(len(shares))
    sigma, cord_mm = params.untaught_share_sigma, params.untaught_cord_mm
    return [Piece(None, s, sigma, (s * both_mm, (1 - s) * both_mm), cord_mm, log_p) for s in shares]


class PieceMatcher:
    def __init__(self, pieces: dict | None, params: Params) -> None:
        self._pieces = pieces
        self._params = params
        self.due_color: str | None = None  # known only if the board drew the cube
        self.taught: list[dict] = pieces["denchuu"] if pieces else []
        self.diameter_mm: float = pieces["pole_diameter_mm"] if pieces else params.untaught_diameter_mm
        totals_g = self._totals_g = [sum(piece["grams"]) for piece in self.taught]
        self._totals_mg = [round(1000 * grams) for grams in totals_g]
        if totals_g:
            self.lightest_pole_g = min([min(piece["grams"]) for piece in self.taught])
            margin = params.denchuu_margin_share
            self._range_g = (1 - margin) * min(totals_g), (1 + margin) * max(totals_g)
        else:
            self.lightest_pole_g = params.untaught_lightest_g / 2
            self._range_g = params.untaught_lightest_g, params.untaught_heaviest_g
        self.usual_g = sum(totals_g) / len(totals_g) if totals_g else params.untaught_usual_g
        self.reset()

    def reset(self) -> None:
        # For each standing Denchuu: each piece's probability of being it, and the humidity before it.
        self._standing: list[tuple[dict[int, float], Humidity]] = []
        self._used = [0.0] * len(self.taught)
        self._humidity = Humidity(self._params)

    def scale(self) -> float:
        return self._humidity.scale

    def in_range(self, total_g: float) -> bool:
        return self._range_g[0] <= total_g <= self._range_g[1]

    def is_usual(self, total_g: float) -> bool:
        return bool(self._usually_near(total_g))

    def misfit(self, total_g: float, variance: float) -> float:
        """Sigmas from the nearest piece. One that is already standing counts as further off."""
        numbers, reused = self._usually_near(total_g), self._params.reused_piece_sigmas
        if not numbers:
            return NO_PIECE
        return self._humidity.misfit(
            total_g, variance, [(self._totals_g[n], reused * self._used[n]) for n in numbers]
        )

    def matches(self, total_g: float, variance: float) -> list[Piece]:
        """The taught pieces that weigh about this much, each in both orientations."""
        margin, sigma = self._params.denchuu_margin_share, self._params.taught_share_sigma
        numbers = self._near(total_g, 1 - margin, 1 + margin)
        by_weight = self._humidity.log_ps(total_g, variance, [self._totals_g[n] for n in numbers])
        ranked = [(log_p + log(self._prior(numbers[k])), numbers[k]) for k, log_p in by_weight.items()]
        ranked.sort(reverse=True)
        found = []
        for log_p, n in ranked[:_MOST_MATCHES]:
            if log_p < ranked[0][0] - self._params.piece_margin:
                break
            piece = self.taught[n]
            share, (first_mm, second_mm) = piece["grams"][0] / self._totals_g[n], piece["heights_mm"]
            found.append(Piece(n, share, sigma, (first_mm, second_mm), piece["cord_mm"], log_p))
            found.append(Piece(n, 1 - share, sigma, (second_mm, first_mm), piece["cord_mm"], log_p))
        return found

    def likeliest(self, probabilities: dict[int, float]) -> tuple[str | None, int]:
        """The likeliest colour and its likeliest piece. A colour that would be a foul must be near sure."""
        colors = {}
        for n, probability in probabilities.items():
            color = self.taught[n]["color"]
            colors[color] = colors.get(color, 0) + probability
        number = max(sorted(probabilities), key=lambda n: (colors[self.taught[n]["color"]], probabilities[n]))
        color = self.taught[number]["color"]
        unsure = self.due_color not in (None, color) and colors[color] < self._params.wrong_color_sure
        return None if unsure else color, number

    def height_mm(self, denchuu: Denchuu, pole: int) -> float:
        if denchuu.piece is None or denchuu.piece >= len(self.taught):
            return denchuu.grams[pole] * self._params.untaught_mm_per_g
        heights_mm = self.taught[denchuu.piece]["heights_mm"]
        return max(heights_mm) if denchuu.grams[pole] > denchuu.grams[1 - pole] else min(heights_mm)

    def without_newest(self) -> "PieceMatcher":
        """A copy as it was before the newest Denchuu, with which to match that one again."""
        copy = PieceMatcher(self._pieces, self._params)
        copy._standing, copy._used, copy._humidity = self._standing[:], self._used[:], self._humidity
        copy.due_color = self.due_color
        copy.keep(max(len(self._standing) - 1, 0))
        return copy

    def add(self, total_g: float, probabilities: dict[int, float]) -> None:
        """Record that one of these pieces now stands, and update the humidity from its weight."""
        known = {n: probability for n, probability in probabilities.items() if n < len(self.taught)}
        self._standing.append((known, self._humidity))
        for n, probability in known.items():
            self._used[n] += probability
        self._humidity = self._humidity.after(total_g, [(known[n], self._totals_g[n]) for n in sorted(known)])

    def keep(self, count: int) -> None:
        """Forget all but the oldest `count` standing pieces."""
        while len(self._standing) > count:
            probabilities, self._humidity = self._standing.pop()
            for n, probability in probabilities.items():
                self._used[n] -= probability

    def _usually_near(self, total_g: float) -> list[int]:
        """A rare day counts only once it has been learnt, or a heavy pole would pass for a dry Denchuu."""
        scale, damp = self.scale(), self._params.damp_share
        return self._near(total_g, min(scale, 1) - damp, max(scale, 1) + damp)

    def _near(self, total_g: float, least: float, most: float) -> list[int]:
        """The pieces that a scale between these could bring to this weight. Integers avoid allocation."""
        low_mg, high_mg, totals_mg = int(1000 * total_g / most), int(1000 * total_g / least), self._totals_mg
        return [n for n in range(len(totals_mg)) if low_mg < totals_mg[n] < high_mg]

    def _prior(self, number: int) -> float:
        prior = max(1 - self._used[number], self._params.reused_piece_probability)
        due = self.due_color in (None, self.taught[number]["color"])
        return prior if due else prior * self._params.wrong_color_probability
