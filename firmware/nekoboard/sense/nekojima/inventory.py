"""What stands on the plates by the rules, what each piece was seen to weigh, and what lies loose."""

from nekoboard.games.nekojima.structure import Denchuu, Structure, Tower
from nekoboard.sense import inventory, loads
from nekoboard.sense.detection import Detection
from nekoboard.sense.features import MotionFeatures
from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.pieces import PieceWeights
from nekoboard.ticks import TICKS_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from nekoboard.games.nekojima.state import State


class Reweighing(Detection):
    """No new call: `load` is what the latest piece turns out to weigh."""

    load: list[float]

    def __str__(self) -> str:
        return "the latest piece is weighed again"


class Inventory(inventory.Inventory):
    def __init__(
        self, rig: dict, pieces: dict | None, fit: "Callable[[list[float], float], float]", params: Params
    ) -> None:
        super().__init__(params.max_loose_loads)
        self.districts: list[str] = [plate["district"] for plate in rig["plates"]]
        self.pieces = PieceWeights(pieces, params)
        self.fit = fit  # given four plates' gains and their sum's error: the sigmas to the nearest piece
        self.structure = Structure()
        self.standing_load = loads.zero()
        self.heaviest_cat_on = [0.0] * 4  # of the cats of which each plate bears a share
        self.nests_in_play = False
        self.steady_hands = False  # in this game, a placement was called before its hand let go
        self.cat_has_fallen = False  # and none has been hung since
        self.cats_unseen = False  # as the rules have it
        self._params = params
        self._plates = {district: plate for plate, district in enumerate(self.districts)}
        # The load of each "denchuu" and "cat" by its place. The journal holds it only roughly.
        self._weighed: dict[tuple[str, int], list[float]] = {}
        self._latest: tuple[str, int] | None = None  # the last of them, if no load has changed since
        self._incoming: list[float] | None = None  # the load of the piece whose event is on its way
        self._changed_at = 0  # in `Scales.frames`

    def adopt(self, rules: "State") -> None:
        """Start again from the rules. A Denchuu that was undone is still on the plates, so it is loose."""
        self._withdraw(len(rules.structure.denchuu))
        self._weighed = {
            key: load for key, load in self._weighed.items() if key[1] < len(rules.structure.denchuu)
        }
        self.rebuild(rules)

    def follow(self, rules: "State", event: dict) -> None:
        kind, standing = event["type"], len(rules.structure.denchuu)
        if kind in ("cat_fell", "cat_hung", "game_started"):
            self.cat_has_fallen = kind == "cat_fell"
        if kind in ("game_started", "cleared"):
            self.loose, self._weighed, self._latest = [], {}, None
            self.steady_hands = False
        elif kind == "placed":
            self._remember(("denchuu", standing - 1), self._incoming)
        elif kind == "corrected" and not event.get("poles"):
            self._withdraw(standing)
        elif kind == "removed":
            self._remember(("denchuu", standing), None)
        elif kind == "cat_hung" and "denchuu" in event:
            self._remember(("cat", event["denchuu"]), self._incoming)

    def rebuild(self, rules: "State") -> None:
        """Take up the rules' structure. `add_up` and `add_up_moments` follow in later steps."""
        self.structure, self.cats_unseen = rules.structure, rules.cats_unseen
        self.nests_in_play = "urban_jungle" in rules.setup.get("variants", ())

    def add_up(self) -> None:
        plates, standing_g, cats_g = self._plates, [0.0] * 4, [0.0] * 4
        for place, denchuu in enumerate(self.structure.denchuu):
            towers, grams = denchuu.towers, denchuu.grams
            standing_g[plates[towers[0].district]] += grams[0]
            standing_g[plates[towers[1].district]] += grams[1]
            if denchuu.cat_g:
                cat = self.cat_load(place)
                for plate in loads.PLATES:
                    standing_g[plate] += cat[3 * plate]
                    if cat[3 * plate] > self._params.cat_min_g / 2:
                        cats_g[plate] = max(cats_g[plate], denchuu.cat_g)
        for tower in self.structure.towers:
            if tower.nest_g:
                standing_g[plates[tower.district]] += tower.nest_g
        self.standing_g, self.heaviest_cat_on = standing_g, cats_g

    def add_up_moments(self) -> None:
        """By the journal alone, so that it is the same after a restart."""
        load, grams_on = loads.zero(), {tower.number: 0.0 for tower in self.structure.towers}
        for denchuu in self.structure.denchuu:
            (one, other), grams, half_cat_g = (
                denchuu.towers,
                denchuu.grams,
                denchuu.cat_g and denchuu.cat_g / 2,
            )
            grams_on[one.number] += grams[0] + half_cat_g if half_cat_g else grams[0]
            grams_on[other.number] += grams[1] + half_cat_g if half_cat_g else grams[1]
        for tower in self.structure.towers:
            loads.add_weight(
                load, self._plates[tower.district], grams_on[tower.number], tower.x_mm, tower.y_mm
            )
        self.standing_load = load

    def accept(self, detection: Detection, changed_at: int) -> None:
        self.remove_loose(detection.uses)
        if detection.leaves:
            self.add_loose(detection.leaves)
        if isinstance(detection, Reweighing):
            if self._latest:
                held_g = loads.greatest_g(loads.minus(detection.load, self._weighed[self._latest]))
                if self._latest[0] == "denchuu" and held_g > self._params.hand_g:
                    self.steady_hands = True
                self._weighed[self._latest] = detection.load
        elif detection.leaves or detection.load or detection.uses:
            self._latest, self._changed_at = None, changed_at
        self._incoming = detection.load

    def loose_denchuu(self) -> list[float] | None:
        """The newest loose load that could be a Denchuu."""
        low_g, high_g = self._params.untaught_lightest_g / 2, self._params.untaught_heaviest_g
        fitting = [load for load in self.loose if low_g < loads.total_g(load) < high_g]
        return fitting[-1] if fitting else None

    def claim(self, load: list[float] | None) -> None:
        """This loose load is the Denchuu that is being entered."""
        self.remove_loose([load] if load else [])
        self._incoming = load

    def weights_are_off(self) -> bool:
        """Whether so many Denchuu have matched no taught piece that the towers' heights are in doubt."""
        unmatched = [each for each in self.structure.denchuu if each.piece is None]
        return self.pieces.taught and len(unmatched) >= self._params.unmatched_pieces

    def idle_frames(self, features: MotionFeatures) -> int:
        """From the last change in load to the start of this episode."""
        return (features.opened_at - self._changed_at) & TICKS_MASK

    def plate(self, tower: Tower) -> int:
        return self._plates[tower.district]

    def towers_on(self, plate: int) -> list[Tower]:
        return [tower for tower in self.structure.towers if self._plates[tower.district] == plate]

    def latest_load(self, kind: str) -> list[float] | None:
        return self._weighed.get(self._latest) if self._latest and self._latest[0] == kind else None

    def newest_load(self) -> list[float]:
        """All that leaves with the newest Denchuu: itself, its cat, and the nests on its poles."""
        place, denchuu = len(self.structure.denchuu) - 1, self.structure.denchuu[-1]
        own = self._weighed.get(("denchuu", place)) or self._on_towers(denchuu, denchuu.grams)
        nests = self._on_towers(denchuu, [tower.nest_g or 0 for tower in denchuu.towers])
        return loads.plus(loads.plus(own, self.cat_load(place)), nests)

    def cat_load(self, place: int) -> list[float]:
        denchuu = self.structure.denchuu[place]
        half_g = (denchuu.cat_g or 0) / 2
        weighed = self._weighed.get(("cat", place)) if half_g else None
        return weighed or self._on_towers(denchuu, [half_g, half_g])

    def tower_g(self, tower: Tower) -> float:
        grams = tower.nest_g or 0
        for denchuu in self.structure.denchuu:
            if tower in denchuu.towers:
                grams += denchuu.grams[denchuu.towers.index(tower)] + (denchuu.cat_g or 0) / 2
        return grams

    def _remember(self, piece: tuple[str, int], load: list[float] | None) -> None:
        self._weighed.pop(piece, None)
        self._latest = piece if load else None
        if load:
            self._weighed = self._weighed.copy()  # growing an old table slows the next allocations
            self._weighed[piece] = load

    def _withdraw(self, place: int) -> None:
        if load := self._weighed.pop(("denchuu", place), None):
            self.add_loose(load)
        self._latest = None

    def _on_towers(self, denchuu: Denchuu, grams: list[float]) -> list[float]:
        load = loads.zero()
        for tower, share_g in zip(denchuu.towers, grams):
            loads.add_weight(load, self.plate(tower), share_g, tower.x_mm, tower.y_mm)
        return load
