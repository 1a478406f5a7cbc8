"""What the pieces in the box weigh, or are assumed to if they were never taught."""

from nekoboard.sense.nekojima.params import Params


class PieceWeights:
    def __init__(self, pieces: dict | None, params: Params) -> None:
        pieces, self._params = pieces or {}, params
        self._pairs_g = [(min(piece["grams"]), sum(piece["grams"])) for piece in pieces.get("denchuu", ())]
        self.taught = bool(self._pairs_g)
        self.scale = 1.0  # of today's weights over the taught ones, as far as it has been learnt
        self._cats_g: list[float] = pieces.get("cats_g") or []
        self.nest_g: float | None = pieces.get("nest_g")
        untaught_g = (params.untaught_lightest_g, params.untaught_heaviest_g)
        totals_g = [pair[1] for pair in self._pairs_g] or untaught_g
        cats_g = self._cats_g or (params.untaught_cat_min_g, params.untaught_cat_max_g)
        self.lightest_pole_g: float = min([pair[0] for pair in self._pairs_g] or [untaught_g[0] / 2])
        self.lightest_g, self.heaviest_g = min(totals_g), max(totals_g)
        self.lightest_cat_g, self.heaviest_cat_g = min(cats_g), max(cats_g)
        self.nest_or_cat_g = ((self.nest_g or params.untaught_nest_g) + self.lightest_cat_g) / 2

    def is_a_pair(self, forces_g: list[float], slack_g: float) -> bool:
        """Whether the two most loaded plates each bear a pole of one taught piece."""
        _, _, lighter_g, heavier_g = sorted(forces_g)
        total_g, damp = lighter_g + heavier_g, self._params.damp_share
        slack_g, least_g, most_g = (
            slack_g + self._params.pair_error_share * total_g,
            total_g / (max(self.scale, 1) + damp),
            total_g / (min(self.scale, 1) - damp),
        )
        for one_g, both_g in self._pairs_g:  # most are ruled out by comparisons, which allocate no float
            if least_g < both_g < most_g and 2 * abs(lighter_g - total_g * one_g / both_g) < slack_g:
                return True
        return False

    def is_a_cat(self, grams: float, sigma_g: float) -> bool:
        """Whether a taught cat weighs this, when each of four plates has this error."""
        slack_g = self._params.cat_sigmas * sigma_g
        return any(abs(grams - cat_g) < self._params.damp_share * cat_g + slack_g for cat_g in self._cats_g)
