"""Nekojima's side of the load check: which Denchuu a difference is, and when hands are mending it."""

from nekoboard.sense import loads
from nekoboard.sense.nekojima.detectors import Inventory, Params
from nekoboard.sense.nekojima.moments import MomentZeros
from nekoboard.sense.nekojima.placement.outline import PlateOutline
from nekoboard.sense.scales import Scales
from nekoboard.sense.table_watch import TableWatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from nekoboard.games.nekojima.state import State
    from nekoboard.games.nekojima.structure import Tower

# While pieces are being picked up or put back, these calls are most likely that.
_TIDYING = ("collapse", "removed", "dropped", "moved", "cat_fell", "cable_touch")
_AFTER_A_PLACEMENT = ("misplaced", "short_circuit")
_REBUILDING = ("cat_hung", "nest_placed")
_RESTART_MARGIN = 1.5  # a restart's shift of the zeros adds to the error of a moment
_SAME_PLACE_MM = 25  # about a pole's width
_DENCHUU_SHARE = 0.7  # of the lightest: a whole Denchuu is asked about even if a cat weighs more


class Reconciler:
    def __init__(self, scales: Scales, rig: dict, inventory: Inventory, params: Params) -> None:
        pieces = inventory.pieces
        pole_g = params.whole_piece_share * pieces.lightest_pole_g
        piece_g = min(
            max(pole_g, pieces.heaviest_cat_g + params.cat_margin_g), _DENCHUU_SHARE * pieces.lightest_g
        )
        self.table = TableWatch(scales, rig, min(params.empty_plate_g, pole_g), piece_g)
        self.check = self.table.check
        self.remedy: str | None = None  # "enter" or "remove", if that would mend the difference
        self.noise_g = params.assumed_noise_g  # with which the loose load was weighed
        self.uncounted: list[float] | None = (
            None  # the load of Denchuu that stand outside the game, and can fall
        )
        self.on_stood_elsewhere: Callable[[list[float]], None] | None = None  # the missing newest Denchuu
        self._scales, self._rig, self._inventory, self._params = scales, rig, inventory, params
        self._moments = MomentZeros(scales, params)
        self._fall_disputed = False  # a fall was undone or denied, and the table has not agreed since
        self._disputed_in = 0  # the number of the last episode before that
        self._excess_before_fall_g = self.check.excess_g
        self._restarted = False  # and the table has not agreed since
        self._undone = self._dropped = False  # likewise
        self._most_displaced = 0.0  # likewise, in g·mm
        self._put_back = False  # the last Denchuu that was stood was no move
        self._to_explain = False

    def follow(self, rules: "State", event: dict) -> None:
        self.table.follow(rules, event)
        about = event["about"] if event["type"] == "answered" else None
        if event["type"] == "game_started":
            self._moments.new_game()
            self._undone = False
        if event["type"] in ("placed", "corrected", "removed") or about == "load":
            self.remedy = None
        self._dropped |= event["type"] == "dropped"
        if about == "collapse":
            self._dispute_fall()
        elif about == "load" or event["type"] == "game_started":
            self._fall_disputed = False
        elif event["type"] == "placed" and not (self.check.differs or self.check.displaced):
            self._fall_disputed = False  # no ruin was seen, and a rough room may never let the moments agree

    def adopt(self, rules: "State", before: "State") -> None:
        """Call while the inventory still holds what stood `before`."""
        self.table.adopt(rules, None if before.over else self._inventory.standing_g)
        self._undone, self.uncounted, self.remedy = True, None, None
        if before.fall or before.asking("collapse"):
            self._dispute_fall()

    def resume(self, rules: "State", tared: dict | None) -> None:
        self.table.resume(rules, tared)
        self._moments.resume(tared.get("g_mm") if tared else None)
        mismatch, self._restarted = rules.mismatch or {}, True
        moved = len(mismatch.get("districts", ())) > sum([bool(g) for g in mismatch.get("excess_g", ())])
        self._undone = mismatch.get("remedy") == "redo"
        self._fall_disputed = moved and mismatch.get("remedy") != "accept"

    def give_up_remedy(self) -> None:
        """The estimator found no Denchuu in the excess, so the question must offer another way."""
        self.remedy = None
        self.check.ask_again()

    def has_work(self, rules: "State") -> bool:
        return (
            self._scales.ready and (self._to_explain or self.check.is_due()) and not rules.asking("collapse")
        )

    def offers(self, remedy: str) -> bool:
        """Whether this remedy still fits the load."""
        return remedy == self.remedy and not (self._to_explain or self.check.is_due())

    def poll(self, rules: "State") -> dict | None:
        """Call between episodes."""
        if self._to_explain and not self.check.is_due():
            self._to_explain = False
            return self._explain(rules)
        if rules.lifted and not rules.over and self._is_emptied(rules):
            return {"type": "cleared"}
        if rules.asking("collapse"):
            return self.table.poll_zeros(rules, self._inventory.standing_g)
        observation = self.table.poll(rules, self._inventory.standing_g, self.remedy)
        self._to_explain |= self.table.weighed and not rules.over
        return observation

    def passes(self, rules: "State", observation: dict) -> bool:
        """False if it is only hands making the table agree with the game."""
        kind, check = observation["type"], self.check
        if kind == "load_changed":
            return False  # the check asks that, with its details
        if kind == "placed":
            self._put_back = not observation.get("entered") and self._is_put_back(rules, observation)
        if self._put_back and (kind == "placed" or kind in _AFTER_A_PLACEMENT):
            return False
        if kind in _REBUILDING and self._fall_disputed:
            return False
        if check.left_over and not rules.played and not observation.get("entered"):
            # What was left standing is no part of this game, even if it falls or slides.
            gained = sum(check.change_g()) > _DENCHUU_SHARE * self._inventory.pieces.lightest_g
            if kind in _TIDYING or (kind == "placed" and not gained):
                return False
        if kind == "placed" and rules.mismatch and not observation.get("entered"):
            doubted = rules.mismatch.get("districts", ())
            if any(pole["district"] in doubted for pole in observation["poles"]):
                observation["sure"] = False  # its levels rest on towers that may not be as believed
        if kind in _TIDYING and rules.asking("collapse"):
            return False
        if kind == "collapse" and observation.get("sure", True):
            if check.differs:  # the board does not know who placed last
                observation.pop("new_denchuu", None)
            return True
        return not (kind in _TIDYING and (self._fall_disputed or check.is_being_mended()))

    def _dispute_fall(self) -> None:
        self._fall_disputed, self._disputed_in = True, self._scales.episode.number

    def _is_rebuilt(self) -> bool:
        """Whether hands have brought back the difference that there was before the fall."""
        check, before_g = self.check, self._excess_before_fall_g
        if self._scales.episode.number == self._disputed_in or not check.is_a_piece(before_g):
            return False
        return not check.is_a_piece([now - before for now, before in zip(check.excess_g, before_g)])

    def _is_put_back(self, rules: "State", placed: dict) -> bool:
        """Whether it makes up for a Denchuu that was missing. If that is the newest, it may stand anew."""
        inventory, over_g = self._inventory, self.check.over_g(self._inventory.standing_g)
        poles, standing = placed["poles"], rules.structure.denchuu
        plates = [inventory.districts.index(pole["district"]) for pole in poles]
        lacked = all(over_g[plate] < pole["grams"] / 2 for plate, pole in zip(plates, poles))
        if lacked and any(_stands_at(poles, each.towers) for each in standing):
            return True
        # Other fallen pieces may still lie on its plates, so only the total shows that it is no new one.
        gained_g = sum(over_g) - sum(self._excess_before_fall_g)
        if self._fall_disputed and gained_g < sum([pole["grams"] for pole in poles]) / 2:
            return True
        if self.remedy != "remove" or not (standing and self.on_stood_elsewhere):
            return False
        if sorted(plates) != sorted([inventory.plate(tower) for tower in standing[-1].towers]):
            return False
        load = loads.zero()
        for plate, pole in zip(plates, poles):
            loads.add_weight(load, plate, pole["grams"], pole["x_mm"], pole["y_mm"])
        self.remedy = None
        self.on_stood_elsewhere(load)
        return True

    def _is_emptied(self, rules: "State") -> bool:
        """E1, when every Denchuu was seen to be lifted. A single one may well be coming back."""
        params, scales = self._params, self._scales
        frames = params.cleared_frames if rules.lifted > 1 else params.emptied_frames
        return not (rules.structure.denchuu or self.check.differs) and scales.baseline.idle_frames >= frames

    def _explain(self, rules: "State") -> dict | None:
        check, inventory, standing = self.check, self._inventory, self._inventory.standing_load
        moments = self._moments.beyond(standing)
        if self._fall_disputed and self._is_rebuilt():
            self._fall_disputed = False
            inventory.replace_loose(None)
        if not self._fall_disputed:
            self._excess_before_fall_g = check.excess_g
        check.displaced = self._displaced(moments) if moments and self._fall_disputed else 0
        if check.differs or check.displaced:
            self._account_for_excess(moments)
            self.remedy = None if self._fall_disputed else self._remedy()
            stands = (self._undone or self.remedy == "enter") and not (self._dropped or self._fall_disputed)
            self.uncounted = _as_load(check.excess_g) if stands and not check.left_over else None
            return None
        if self.remedy == "remove" and moments and self._is_back_elsewhere(moments):
            return None
        if check.is_a_piece(inventory.loose_g()) and not any(rules.ignored_g):
            inventory.replace_loose(None)
        self._fall_disputed = self._restarted = self._undone = self._dropped = False
        self.uncounted, self._most_displaced = None, 0.0
        self.remedy, self.noise_g = None, self._params.assumed_noise_g
        if self._scales.health.failed_plates:
            return None
        self._moments.take(standing)
        return self._moments.event() if rules.played else None

    def _is_back_elsewhere(self, moments: list[float]) -> bool:
        """The missing newest Denchuu's weight has come back, with no call. Only its moments say where."""
        self.remedy, limit = None, _RESTART_MARGIN * self._params.displaced_g_mm
        if not self.on_stood_elsewhere:
            return False
        if max([loads.lean_g_mm(moments, plate, 0, 0) for plate in loads.PLATES]) < limit:
            return False
        self.on_stood_elsewhere(loads.plus(self._inventory.newest_load(), moments))
        return True

    def _displaced(self, moments: list[float]) -> int:
        """A rebuilt tower is a little off its place, so the limit rises with what the fall displaced."""
        off_g_mm, most = (
            [loads.lean_g_mm(moments, p, 0, 0) for p in loads.PLATES],
            self._params.displaced_g_mm,
        )
        self._most_displaced = max(self._most_displaced, max(off_g_mm))
        limit = min(max(self._most_displaced / 2, most / 4), most)
        return sum([(off_g_mm[plate] > limit) << plate for plate in loads.PLATES])

    def _account_for_excess(self, moments: list[float] | None) -> None:
        """Make the loose load the whole of the excess, if what episodes left loose does not add up to it."""
        check, inventory, params = self.check, self._inventory, self._params
        over_g = check.over_g(inventory.standing_g)
        if not check.is_a_piece([over - loose for over, loose in zip(over_g, inventory.loose_g())]):
            return
        load = loads.zero()
        for plate, grams in enumerate(check.excess_g):
            if grams > 0 and not check.is_noise(grams):  # what is missing comes back as a placement
                middle = 0j if moments else PlateOutline(self._rig["plates"][plate]).centroid
                loads.add_weight(load, plate, grams, middle.real, middle.imag)
                if moments:
                    load[3 * plate + 1 : 3 * plate + 3] = moments[3 * plate + 1 : 3 * plate + 3]
        inventory.replace_loose(load if any(load) else None)
        self.noise_g = params.zero_shift_g if self._restarted else params.zero_shift_g / 4

    def _remedy(self) -> str | None:
        check, inventory, pieces = self.check, self._inventory, self._inventory.pieces
        if inventory.structure.denchuu and self._is_the_excess(inventory.newest_load(), -1):
            return "remove"
        load = inventory.loose_denchuu()
        if not (load and self._is_the_excess(load, 1)):
            return None
        forces_g, slack_g = sorted(loads.forces_g(load)), check.piece_g / 2
        fits = pieces.lightest_g - slack_g < sum(forces_g) < pieces.heaviest_g + slack_g
        return "enter" if fits and -slack_g < forces_g[0] and forces_g[1] < slack_g else None

    def _is_the_excess(self, load: list[float], sign: int) -> bool:
        check = self.check
        rest_g = [excess - sign * grams for excess, grams in zip(check.excess_g, loads.forces_g(load))]
        return not check.is_a_piece(rest_g)


def _stands_at(poles: list[dict], towers: "list[Tower]") -> bool:
    return any(all(map(_is_at, order, towers)) for order in (poles, poles[::-1]))


def _is_at(pole: dict, tower: "Tower") -> bool:
    dx, dy = pole["x_mm"] - tower.x_mm, pole["y_mm"] - tower.y_mm
    return pole["district"] == tower.district and dx * dx + dy * dy <= _SAME_PLACE_MM * _SAME_PLACE_MM


def _as_load(forces_g: list[float]) -> list[float]:
    load = loads.zero()
    for plate, grams in enumerate(forces_g):
        load[3 * plate] = grams
    return load
