"""A road, with the column that it leads to and all that has been ruled about it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nekoboard.games.tokyo_highway.types import RoadBuilt, ScoredCrossing, Violation


class Road:
    """It runs from (x0, y0) to (x, y), in whole millimetres. Heights count pillars."""

    # Defaults on the class, as an instance is slow to grow on the board.
    base_height = 0
    junction: bool | None = None  # None until the players say, or the building shows it
    crowned = crowned_base = False  # this road made the rules presume a junction there
    confirmed = False  # the players have said that this column bears a junction
    unchecked = False  # a failed cell or the room may have hidden part of it: no breach rests on it
    branch_denied = False  # the players say that its base is no junction
    branches = 0  # roads that start from its column
    cars: int | None = None  # earned; None until it is scored
    cars_granted: int | None = None  # by the players, whatever it crosses
    cars_counted = False
    breach: "Violation | None" = None  # the `violation` that holds it
    asked = excused = accepted = False

    def __init__(self, seat: int, due: int, built: "RoadBuilt") -> None:
        self.seat = seat
        self.due = due  # whose turn it was
        self.base: int | None = built.get("base")  # None for an entrance
        self.x: int = built["x_mm"]
        self.y: int = built["y_mm"]
        self.height: int = built["height"]  # 0 for an exit
        self.x0, self.y0 = built.get("foot_mm", (self.x, self.y))
        self.sure: bool = built.get("sure", True)
        self.rivals = built.get("rivals", [])
        self.cars_along: list[int] = []  # those seen on it, in percent of its length
        self.crossings: list[ScoredCrossing] = []

    def is_exit(self) -> bool:
        return not self.height

    def is_presumed(self) -> bool:
        """Whether its junction is only the rules' guess, without which there is a breach."""
        return bool(self.junction) and not self.confirmed

    def cars_owed(self) -> int:
        """Earned, and not yet seen on it."""
        return 0 if self.cars_counted else max((self.cars or 0) - len(self.cars_along), 0)

    def greys(self) -> int:
        return self.height - bool(self.junction)

    def is_base_point(self) -> bool:
        """T4, T9, T10."""
        return self.height > 0 and self.branches < (2 if self.junction else 1)
