"""A move that may explain a change in load, and the evidence that it is judged on.

Its cost has three parts: its prior, the fit of the weight gained, and the fit of the moments.
A density of places becomes one of moments when it is divided by the weight squared.
"""

from math import log

from nekoboard.sense import loads
from nekoboard.sense.tokyo_highway.inventory import Inventory
from nekoboard.sense.tokyo_highway.params import Params


class Evidence:
    """A load, taken as a `change` to the stack that is being built. `whole` is the two together."""

    def __init__(self, load: list[float], inventory: Inventory, skip: int = 0, apart: bool = False) -> None:
        """The stack's last `skip` weighings are left out. If `apart`, the load is no change to it."""
        on_stack = inventory.stacks and not apart
        self.load = load
        whole = self.whole = loads.plus(inventory.stacks[-1], load) if on_stack else load
        stack = ([None, None] + inventory.stacks_under(whole))[-1 - skip] if on_stack else None
        self.change = loads.minus(whole, stack) if stack else whole
        self.gained_g = loads.total_g(self.change)
        self.stack = inventory.deck.point_load(stack) if stack else None
        self.stack_height = round(self.stack.grams / inventory.pillar_g) if self.stack else 0


class Hypothesis:
    """`stack` is the load of the stack that the move leaves, if it leaves one."""

    def __init__(
        self,
        prior: float,
        misfit: float,
        events: list[dict],
        params: Params,
        stack: list[float] | None = None,
    ) -> None:
        self.prior, self.cost = prior, misfit - log(prior)
        self.unusual = prior < params.unusual_prior  # so it may be a steady hand that has not let go
        self.doubtful = False  # it is likelier to be a move in the making, so it waits longer
        self.legal = prior > params.breach_prior
        self.events = events
        self.stack = stack
        self.load: list[float] = []  # that it explains

    def road(self) -> dict | None:
        return self.events[0] if self.events[0]["type"] == "road_built" else None

    def is_breach(self) -> bool:
        """It is no part of what stands, so its load is not accounted for."""
        return self.events[0]["type"] == "violation"

    def __str__(self) -> str:
        event = self.events[0]
        details = [f", {name} {event[name]}" for name in ("height", "base") if name in event]
        return f"{event['type']}{''.join(details)}, at a cost of {self.cost:.1f}"
