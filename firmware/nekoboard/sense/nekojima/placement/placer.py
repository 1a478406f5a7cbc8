"""The placement estimator's interface to the rest of the sensing."""

from nekoboard.games.contract import Refused
from nekoboard.games.nekojima.structure import Denchuu, Structure
from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement.corrections import spots
from nekoboard.sense.nekojima.placement.hand_cues.lean import HandLean
from nekoboard.sense.nekojima.placement.hand_cues.recorder import HandlingRecorder
from nekoboard.sense.nekojima.placement.outline import PlateOutline
from nekoboard.sense.nekojima.placement.piece_matcher import NO_PIECE, PieceMatcher
from nekoboard.sense.nekojima.placement.solver import Solver
from nekoboard.sense.nekojima.placement.tower_map import TowerMap
from nekoboard.sense.nekojima.placement.work import LONG, VERY_LONG, Slicer, Work
from nekoboard.sense.task import Sliced, Task


class Placer:
    """Its generators may be dropped half way: the estimates change only in `follow`, or as a recall ends."""

    def __init__(self, rig: dict, pieces: dict | None, params: Params) -> None:
        self._pieces, self._params = pieces, params
        self._plates = [PlateOutline(plate) for plate in rig["plates"]]
        self._districts = [plate.district for plate in self._plates]
        self._matcher = PieceMatcher(pieces, params)
        self._assumed_noise_g = [params.assumed_noise_g] * len(self._plates)
        self._recorder = HandlingRecorder(rig.get("cords") == "wired", round(1000 * params.pole_min_g))
        self.slicer = Slicer()
        self._lean = HandLean(params)
        self.begin, self.watch = self._recorder.begin, self._recorder.add
        self.adopt(Structure())

    def adopt(self, structure: Structure) -> None:
        """Drop all estimates. `prepare` rebuilds them from the Structure, or else the next placement does."""
        self._structure = structure
        self._map = TowerMap(self._plates, self._params)
        self._matcher.reset()
        self._recalled = not structure.denchuu
        self.offered: Solver | None = None  # the latest solution, until the journal has it
        self._newest: Solver | None = None
        self._listing: Task | None = None

    def prepare(self) -> "Sliced[None] | None":
        """One slice of what the next placement needs beforehand, or None if that is done."""
        if self._recalled and len(self._map.listed_sites) == len(self._plates):
            return None
        return self._prepare()

    def follow(self, structure: Structure, event: dict) -> None:
        self._structure, kind, standing = structure, event["type"], structure.denchuu
        self._listing = None
        if not self._recalled:
            return
        if kind in ("placed", "corrected") and event.get("poles") and standing:
            self._accept()
        elif kind in ("removed", "corrected"):
            # A lifted Denchuu's measurements of the towers stay valid. Those of a withdrawn one do not.
            withdrawn = self._newest if kind == "corrected" else None
            self._map = (withdrawn.before if withdrawn else self._map).only(standing)
            self._newest = None
            self._matcher.keep(len(standing))
        elif kind == "moved":
            tower = structure.tower(event.get("tower"))
            if tower:
                self._map.shift(tower, standing)
                self._newest = None

    def expect(self, color: str | None) -> None:
        """The colour that the next Denchuu should have, if the board knows."""
        self._matcher.due_color = color

    def scale(self) -> float:
        """The likeliest ratio of today's weights to the taught ones."""
        return self._matcher.scale()

    def fit(self, grams: list[float], sigma_g: float) -> float:
        """How many sigmas these changes of the four plates are from being a Denchuu."""
        total_g = sum(grams)
        if self._matcher.taught:
            return self._matcher.misfit(total_g, sigma_g**2)
        return 0.0 if self._matcher.in_range(total_g) else NO_PIECE

    def check(self, command: dict) -> None:
        """Refuse a `correct` or an `enter` that cannot be carried out."""
        poles, correcting = command.get("poles", []), command["type"] == "correct"
        if correcting and not self._structure.denchuu:
            raise Refused("there is no placement to correct")
        if len(poles) != 2 and (poles or not correcting):
            raise Refused("a Denchuu has two poles")
        earlier = self._structure.denchuu[:-1] if correcting else self._structure.denchuu
        for pole in poles:
            if pole.get("district") not in self._districts:
                raise Refused("each pole needs a district")
            highest = _tallest(earlier, pole["district"]) + self._params.missed_poles_max + 1
            if not 1 <= pole.get("level", 1) <= highest:
                raise Refused(f"a level in {pole['district']} can now be from 1 to {highest}")

    def explain(self, change: list, noise_g: list, leaning: bool = False) -> "Sliced[list[dict]]":
        """The observations that a settled load gives rise to: none, if it is no Denchuu.

        `change` has (grams, moment about x, moment about y) for each plate.
        If `leaning`, its towers were weighed while they rocked, or perhaps with hands on them.
        """
        return self.slicer.run(self._explain(change, noise_g, leaning))

    def correct(self, poles: list[dict]) -> "Sliced[list[dict]]":
        return self.slicer.run(self._correct(poles))

    def reweigh(self, change: list, noise_g: list) -> "Sliced[list[dict]]":
        """The newest Denchuu was weighed with a hand still on it, and this is its true load.

        Its piece and feet are found again. Its districts and levels stand, for the players have seen them,
        unless they were the board's own call and it is now sure of others.
        """
        return self.slicer.run(self._reweigh(change, noise_g))

    def enter(
        self, poles: list[dict], color: str | None, change: list | None, noise_g: list | None = None
    ) -> "Sliced[list[dict]]":
        return self.slicer.run(self._enter(poles, color, change, noise_g or self._assumed_noise_g))

    def _accept(self) -> None:
        """Keep the newest solution's estimates, if the journal has the placement that it offered."""
        solver, standing = self.offered, self._structure.denchuu
        towers = [tower.number for tower in standing[-1].towers]
        if not solver or solver.standing != standing[:-1] or solver.towers != towers:
            self.adopt(self._structure)
            return
        self._map = solver.after
        self._lean.learn(solver.leans)
        self._newest, self.offered = solver, None
        self._matcher.keep(len(standing) - 1)
        self._matcher.add(sum(standing[-1].grams), solver.pieces)

    def _prepare(self) -> "Sliced[None]":
        """The task outlives this generator, which the classifier drops when the load becomes stable."""
        task = self._listing or Task(self.slicer.run(self._list_sites()))
        self._listing = None if task.advance() else task
        yield from ()

    def _list_sites(self) -> "Work[list[dict]]":
        yield from self._recall()
        for plate in range(len(self._plates)):
            yield from self._map.sites(plate, self._structure.denchuu, self._matcher)
        return []

    def _recall(self) -> "Work[list[dict]]":
        """It changes nothing until its end, so several may be under way at once."""
        trust = self._params.recalled_piece_probability
        while not self._recalled:
            yield VERY_LONG
            standing, matcher = self._structure.denchuu[:], PieceMatcher(self._pieces, self._params)
            tower_map = TowerMap(self._plates, self._params)
            for denchuu in standing:
                yield LONG
                matcher.add(sum(denchuu.grams), {} if denchuu.piece is None else {denchuu.piece: trust})
                yield
                tower_map.recall(denchuu)
            if not self._recalled and standing == self._structure.denchuu:
                matcher.due_color = self._matcher.due_color
                self._map, self._matcher, self._recalled = tower_map, matcher, True
        return []

    def _explain(self, change: list, noise_g: list, leaning: bool) -> "Work[list[dict]]":
        yield from self._recall()
        solver = Solver(self._matcher, self._map, self._structure.denchuu[:], self._params)
        yield from solver.gather(change, noise_g, self._recorder, self._lean.share)
        if leaning and solver.evidence:
            solver.evidence.lean = self._lean.share
        events = yield from solver.solve()
        self.offered = solver
        return events

    def _correct(self, poles: list[dict]) -> "Work[list[dict]]":
        if not poles or not self._structure.denchuu:
            return [{"type": "corrected"}]
        solver = yield from self._reopened()
        yield VERY_LONG
        if self._newest:
            solver.evidence = self._newest.evidence
        else:
            load = self._load_of(self._structure.denchuu[-1])
            yield from solver.gather(load, self._assumed_noise_g, None)
        return (yield from self._amend(solver, poles))

    def _reweigh(self, change: list, noise_g: list) -> "Work[list[dict]]":
        if not self._structure.denchuu:
            return []
        newest = self._structure.denchuu[-1]
        solver = yield from self._reopened()
        yield VERY_LONG
        yield from solver.gather(change, noise_g, None)
        earlier = self._newest and self._newest.evidence
        if solver.evidence and earlier and earlier.cues.steps:
            solver.evidence.cues = earlier.cues
        poles = [
            {"district": tower.district, "level": level} for tower, level in zip(newest.towers, newest.levels)
        ]
        if self._newest and not self._newest.given:
            events = yield from solver.solve()
            call = events[-1] if events else {}
            if call.get("type") == "placed" and call["sure"] and spots(call["poles"]) != spots(poles):
                call["type"], self.offered = "corrected", solver
                return events
        events = yield from self._amend(solver, poles)
        events[-1]["reweighed"] = True
        return events

    def _reopened(self) -> "Work[Solver]":
        yield from self._recall()
        earlier = self._structure.denchuu[:-1]
        yield VERY_LONG
        before = self._newest.before if self._newest else self._map.only(earlier)
        yield VERY_LONG
        return Solver(self._matcher.without_newest(), before, earlier, self._params)

    def _amend(self, solver: Solver, poles: list[dict]) -> "Work[list[dict]]":
        call = {"type": "corrected", "color": self._structure.denchuu[-1].color}
        events = yield from solver.solve_given(poles, call)
        self.offered = solver
        return events

    def _enter(
        self, poles: list[dict], color: str | None, change: list | None, noise_g: list
    ) -> "Work[list[dict]]":
        yield from self._recall()
        solver = Solver(self._matcher, self._map, self._structure.denchuu[:], self._params)
        if change:
            yield from solver.gather(change, noise_g, None)
        events = yield from solver.solve_given(poles, {"type": "placed", "entered": True})
        if color and events[-1].get("color") != color:
            events[-1].update(color=color, piece=None)
        self.offered = solver
        return events

    def _load_of(self, denchuu: Denchuu) -> list:
        change = [[0.0, 0.0, 0.0] for _ in self._plates]
        for tower, grams in zip(denchuu.towers, denchuu.grams):
            load = change[self._districts.index(tower.district)]
            load[0] += grams
            load[1] += grams * tower.x_mm
            load[2] += grams * tower.y_mm
        return change


def _tallest(standing: list[Denchuu], district: str) -> int:
    levels = [
        level
        for each in standing
        for tower, level in zip(each.towers, each.levels)
        if tower.district == district
    ]
    return max(levels or [0])
