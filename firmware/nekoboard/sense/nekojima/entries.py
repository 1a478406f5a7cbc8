"""Carries out the players' corrections and entries, which need the estimator to say where poles stand."""

from micropython import const

from nekoboard.games.contract import Refused
from nekoboard.sense import loads
from nekoboard.sense.nekojima.detectors import Inventory
from nekoboard.sense.nekojima.placement.placer import Placer
from nekoboard.sense.nekojima.reconciler import Reconciler
from nekoboard.sense.scales import Scales
from nekoboard.sense.task import Report, Task

_MAX_WAITING = const(4)  # each takes up to a second, in which no episode is classified


class Entries:
    def __init__(self, scales: Scales, inventory: Inventory, placer: Placer, reconciler: Reconciler) -> None:
        self.waiting: list[Task] = []
        self._scales, self._inventory, self._placer, self._reconciler = scales, inventory, placer, reconciler
        self._moves = 0  # how many Denchuu the senses have seen placed or lifted
        reconciler.on_stood_elsewhere = self._replace_newest

    def follow(self, event: dict) -> None:
        if event["type"] == "removed" or (event["type"] == "placed" and not event.get("entered")):
            self._moves += 1

    def reset(self) -> None:
        self.waiting = []

    def step(self) -> dict | None:
        return (self.waiting.pop(0) if self.waiting[0].advance() else self.waiting[0]).yielded

    def add(self, command: dict) -> None:
        """A `correct` or an `enter`. May raise `Refused`."""
        self._check_levels(command.get("poles", []), command["type"] == "correct")
        self._placer.check(command)
        if len(self.waiting) >= _MAX_WAITING:
            raise Refused("the board is still working out the last corrections")
        self.waiting.append(Task(self._carry_out(command, self._moves)))

    def reconcile(self, remedy: str) -> None:
        """May raise `Refused`."""
        if self.waiting:
            raise Refused("Too late: the board is already putting that right.")
        if not self._reconciler.offers(remedy):
            raise Refused("Too late: the table has changed meanwhile. Look again.")
        if remedy == "remove":
            self.add({"type": "correct"})
        elif load := self._inventory.loose_denchuu():
            self.place(load, entered=True)

    def place(self, load: list[float], entered: bool) -> None:
        """Have the estimator find a Denchuu for this load, which no episode explained."""
        self.waiting.append(Task(self._place(load, entered)))

    def _replace_newest(self, load: list[float]) -> None:
        """Its levels must be found again without the Denchuu that the board took to be there."""
        self.waiting.append(Task(self._carry_out({"type": "correct"}, self._moves)))
        self.place(load, entered=False)

    def _place(self, load: list[float], entered: bool) -> "Report":
        self._placer.begin()  # what it recorded of a hand is not this load's
        events = yield from self._placer.explain(loads.by_plate(load), self._noise_g())
        if not events:
            self._reconciler.give_up_remedy()
            return
        self._inventory.claim(load)
        for event in events:
            if event["type"] != "misplaced":  # that needs a place to within millimetres
                yield dict(event, entered=True) if entered and event["type"] == "placed" else event

    def _carry_out(self, command: dict, moves: int) -> "Report":
        poles = command.get("poles", [])
        if moves != self._moves:
            return  # it is about a Denchuu that is no longer the newest
        if command["type"] == "enter":
            load = self._inventory.loose_denchuu()
            self._inventory.claim(load)
            change = load and loads.by_plate(load)
            events = yield from self._placer.enter(poles, command.get("color"), change, self._noise_g())
        else:
            events = yield from self._placer.correct(poles)
        yield
        yield from events

    def _noise_g(self) -> list[float]:
        return [self._reconciler.noise_g] * len(loads.PLATES)

    def _check_levels(self, poles: list[dict], correcting: bool) -> None:
        """A pole stands on the board or on a tower's top, unless its plate bears uncalled poles."""
        inventory, pieces = self._inventory, self._inventory.pieces
        earlier = inventory.structure.denchuu[:-1] if correcting else inventory.structure.denchuu
        heights = {tower: level for each in earlier for tower, level in zip(each.towers, each.levels)}
        over_g = self._reconciler.check.over_g(inventory.standing_g)
        more_than_one = correcting or sum(over_g) > pieces.heaviest_g + self._reconciler.check.piece_g / 2
        for pole in poles:
            district, level = pole.get("district"), pole.get("level", 1)
            levels = sorted({1} | {top + 1 for tower, top in heights.items() if tower.district == district})
            if level in levels or district not in inventory.districts:
                continue
            plate = inventory.districts.index(district)
            unseen = more_than_one and over_g[plate] > pieces.lightest_pole_g / 2
            if not (unseen or self._scales.health.failed_plates >> plate & 1):
                choices = " or ".join([str(each) for each in levels])
                name = district[0].upper() + district[1:]
                raise Refused(f"A pole in {name} can now be at level {choices}, not {level}.")
