"""The load that the rules account for, the stack that is being built, and one loose load: all the rest."""

from nekoboard.games.tokyo_highway.state import State
from nekoboard.sense import inventory, loads
from nekoboard.sense.tokyo_highway.deck import Deck
from nekoboard.sense.tokyo_highway.params import Params

_STACKS_KEPT = 3


class Inventory(inventory.Inventory):
    def __init__(self, rig: dict, pieces: dict, taught: bool, params: Params) -> None:
        super().__init__(1)
        self.deck = Deck(rig, pieces["pillar_diameter_mm"] / 2, params)
        self._taught_g = pieces["pillar_g"], pieces["road_g"], pieces["car_g"]
        self.pillar_g, self.road_g, self.car_g = self._taught_g
        self._weighed_g = self._expected_g = params.taught_as_g  # of the columns and roads so far
        self.weight_sigma = params.taught_weight_sigma if taught else params.untaught_weight_sigma
        self.state = State()
        self.awaits_repair = False  # a knock-down has been answered, but hands may still be putting it right
        self.stacks: list[list[float]] = []  # the stack's earlier, lighter loads, and last its present one
        self._accounts: list[tuple[int, list[float]]] = []  # each load, after the count of observations then
        self._undone: list[tuple[int, list[float]]] = []  # the accounts that a redo would bring back
        # What stood when the accounts were opened, and the count of observations then.
        self._opening = (0, loads.zero())

    def adopt(self, state: State, afresh: bool) -> None:
        """What was undone may still stand on the board, and so becomes loose again."""
        # A redo goes on with the same state. If its undo came before a restart, nothing of it is known.
        afresh |= state is self.state and not self._undone
        self.state, self.stacks = state, []
        if stack := state.stack:
            grams = stack["mg"] / 1000 if "mg" in stack else self.pillar_g * stack["height"]
            self.stacks.append(self.deck.plus(loads.zero(), grams, stack["x_mm"], stack["y_mm"]))
        if afresh:
            self._opening = (state.sensed, self._load_by_the_rules())
            self.loose, self._accounts, self._undone = [], [], []
            self.standing_g = loads.forces_g(self._opening[1])
        if state.sensed < self._opening[0]:  # a move from before a restart was undone
            opened, self._opening = self._opening[1], (state.sensed, self._load_by_the_rules())
            self._accounts.insert(0, (state.sensed, loads.minus(opened, self._opening[1])))
        while self._undone and self._undone[-1][0] < state.sensed:
            self._accounts.append(self._undone.pop())
            load = self._accounts[-1][1]
            self.add_loose(self.with_loose(loads.minus(loads.zero(), load)))
            self._stand(load, 1)
        while self._accounts and self._accounts[-1][0] >= state.sensed:
            self._undone.append(self._accounts.pop())
            load = self._undone[-1][1]
            self.add_loose(self.with_loose(load))
            self._stand(load, -1)

    def rebuilding(self) -> bool:
        """One player may answer while the other is still putting the pieces back."""
        return self.awaits_repair or self.state.rebuilding()

    def learn_weights(self, road: dict) -> None:
        """From a sure `road_built`. Damp makes the whole box heavier, and a tall column then seems taller."""
        self._weighed_g += road["mg"] / 1000
        self._expected_g += road["height"] * self._taught_g[0] + self._taught_g[1]
        self.pillar_g, self.road_g, self.car_g = [
            g * self._weighed_g / self._expected_g for g in self._taught_g
        ]

    def resolved_g(self, params: Params) -> float:
        """The difference in weight that tells one move from another."""
        return params.resolved_share * min(self.road_g, self.pillar_g)

    def forget_undone(self) -> None:
        self._undone = []

    def with_loose(self, change: list[float]) -> list[float]:
        return self.combinations(change)[-1][0]

    def with_stack(self, load: list[float]) -> list[float]:
        return loads.plus(self.stacks[-1], load) if self.stacks else load

    def account_for_loose(self, sensed: int) -> None:
        """The loose load belongs to the observation that came after this many."""
        for load in self.loose:
            self._accounts.append((sensed, load))
            self._stand(load, 1)
        self.loose = []

    def set_stack(self, stack: list[float] | None) -> None:
        self.stacks = self.stacks_under(stack)[-_STACKS_KEPT:] + [stack] if stack else []

    def reweigh(self, error: list[float], loose: bool) -> None:
        """Correct the last weighing of the loose load or the stack, so that their errors do not add up."""
        if loose and self.loose:
            self.loose = [loads.plus(self.loose[0], error)]
        elif self.stacks:
            stack = self.stacks[-1]
            self.stacks[-1] = [stack[at] + error[at] if stack[at] else 0.0 for at in range(12)]

    def stacks_under(self, whole: list[float]) -> list[list[float]]:
        """A stack that has since lost weight most likely had a hand on it, and is left out."""
        most_g = loads.total_g(whole) + self.pillar_g / 4
        return [stack for stack in self.stacks if loads.total_g(stack) < most_g]

    def _stand(self, load: list[float], sign: int) -> None:
        for plate in loads.PLATES:
            self.standing_g[plate] += sign * load[3 * plate]

    def _load_by_the_rules(self) -> list[float]:
        load = self.stacks[-1] if self.stacks else loads.zero()
        for road in self.state.roads:
            half_g = (self.road_g + self.car_g * ((road.cars or 0) - road.cars_owed())) / 2
            load = self.deck.plus(load, half_g, road.x0, road.y0)
            load = self.deck.plus(load, half_g + road.height * self.pillar_g, road.x, road.y)
        return load
