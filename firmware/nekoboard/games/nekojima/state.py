"""The state of a game, and what follows from it directly."""

from nekoboard.games.contract import Rules
from nekoboard.games.nekojima import limits
from nekoboard.games.nekojima.cubes import CATS, DENCHUU, Cubes
from nekoboard.games.nekojima.setup import Setup
from nekoboard.games.nekojima.structure import Denchuu, Structure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from nekoboard.games.nekojima.types import Asked, Collapse, Command, Corrected, Event, GameOver, Placed

    class Question(Asked, total=False):
        sure: bool  # there was a foul, and the board asks only whose

    class Hold(TypedDict, total=False):
        rule: str
        districts: list[str]

    _Rules = Rules[Event, Command]
else:
    _Rules = Rules


class Turn:
    def __init__(self, number: int, seat: int, opened_by: str | None = None) -> None:
        self.number = number
        self.seat = seat
        self.opened_by = opened_by
        self.rolls = 0
        self.faces: list[str] = []
        self.districts: list[str] = []  # as many of the two as are fixed
        self.drawn = False
        self.color: str | None = None
        self.gifts = 0  # black cubes drawn and not yet handed to anyone
        self.cats = 0  # hung so far


class Placement:
    """A Denchuu that stands, in a turn that has not been accepted."""

    def __init__(self, denchuu: Denchuu, place: int, event: "Placed | Corrected", put_back: bool) -> None:
        self.denchuu = denchuu
        self.place = place  # among the standing Denchuu
        self.districts = [tower.district for tower in denchuu.towers]
        self.rivals = event.get("rivals", [])
        self.put_back = put_back  # it is of an earlier turn, and was lifted
        self.breaches: list[tuple[str, list[str]]] = []  # of the variants, as it was stood
        self.called: list[str] = []  # each rule is called once
        self.holds: list[Hold] = []
        self.nests: list[int] = []  # towers that are owed one
        self.nests_done = 0  # set or dismissed so far


class State(_Rules):
    def __init__(self) -> None:
        super().__init__()
        self.seed = 0
        self.cats_unseen = False  # a rough room has at some time hidden whether cats were hung
        self.config = Setup({})
        self.setup = self.config.as_command()
        self.structure = Structure()
        self.cubes = Cubes(0)
        self.turn = Turn(0, 0)
        self.out: list[int] = []
        self.last_placer: int | None = None
        # Oldest first. There is more than one only while players build on past a hold or a question.
        self.placements: list[Placement] = []
        self.lifted = 0  # accepted Denchuu that are off the board
        self.mendable: list[Hold] = []  # holds whose mending the sensors may not see
        self.questions: list[Question] = []  # the first is the one being put
        self.fallen_cats: list[tuple[int | None, int]] = []  # each one's cord, and the turn it fell in
        self.missing_g = 0  # how much lighter the load was found than it should be
        self.due: Event | None = None  # the verdict that the last event calls for at once
        self.fall: Collapse | None = None  # the `collapse`, once it is sure
        self.unconfirmed_fall: Collapse | None = None
        self.result: GameOver | None = None
        self.suspects: list[int] = []  # who may have caused the fall that ended the game, the likelier first
        self.loser_named = False  # by the players
        self.foul_is_sure = False  # of the foul that `due` asks about
        self.steps: list[int] = []  # where in the journal each thing that can be undone begins
        self.lead_in: int | None = None  # where the next step began, if playing on came first
        self.questioned: int | None = None  # the step that led to the latest question
        self.disputable: int | None = None  # the step that led to the latest foul or fall

    def last_step(self) -> int | None:
        return self.steps[-1] if self.steps else None

    def seats_in(self) -> list[int]:
        return [seat for seat in range(max(self.config.seats, 1)) if seat not in self.out]

    def seat_after(self, seat: int, steps: int = 1) -> int:
        """Clockwise, or the other way if `steps` is negative, passing over those who are out."""
        seats, way = max(self.config.seats, 1), 1 if steps > 0 else -1
        for _ in range(abs(steps)):
            seat = (seat + way) % seats
            while seat in self.out:
                seat = (seat + way) % seats
        return seat

    def placer(self, index: int) -> int:
        """Whose the placement with this index is, or would be, if everyone places in turn."""
        return self.seat_after(self.turn.seat, sum(not p.put_back for p in self.placements[:index]))

    def answerable(self) -> int:
        """Who answers for a foul: the placer of the newest provisional Denchuu, or whoever is to place."""
        return self.placer(max(len(self.placements) - 1, 0))

    def holds(self) -> "list[Hold]":
        """Whatever keeps the turn from passing, each with its `rule`."""
        holds = [hold for placement in self.placements for hold in placement.holds] + self.mendable
        return holds + [{"rule": "put_back"}] if self.lifted else holds

    def asking(self, about: str) -> bool:
        for question in self.questions:  # noqa: SIM110 (the senses ask every step, and `any` allocates)
            if question["about"] == about:
                return True
        return False

    def playing_off(self) -> bool:
        """Every Denchuu has been accepted, and only cats remain (E4)."""
        return self.cubes.denchuu() == DENCHUU

    def cats_due(self) -> int:
        """How many cats this turn brings, as far as the board knows (N9, E4)."""
        turn, cubes = self.turn, self.cubes
        if turn.seat in self.out:
            return 0
        if self.config.mode != "deal":
            return min(max(turn.cats, int(self.playing_off())), CATS - cubes.cats)
        if self.playing_off():
            return cubes.hands[turn.seat]
        if turn.color and self.placements:
            return min(cubes.hands[turn.seat], cubes.free_cords[turn.color] + 1)
        return 0

    def cats_owed(self) -> int:
        return max(self.cats_due() - self.turn.cats, 0)

    def nests_owed(self) -> list[int]:
        return [tower for placement in self.placements for tower in placement.nests]

    def reminder(self) -> str | None:
        if self.fallen_cats:
            return "fallen_cat"
        if self.nests_owed():
            return "nest"
        return "cat" if self.cats_owed() else None

    def cubes_earned(self) -> list[str]:
        """What would go into the counter if the turn were accepted now (N11)."""
        cats = ["black"] * self.cats_due()
        if self.playing_off():
            return cats
        if not self.placements or self.placements[0].put_back:
            return []
        color = (
            self.turn.color if self.config.mode == "deal" else self.placements[0].denchuu.color or "unknown"
        )
        return [color] + cats if color else []

    def no_more_denchuu(self) -> bool:
        """With what stands now, the box is empty or no roll would allow a move (V5)."""
        if self.cubes.denchuu() + len(self.placements) >= DENCHUU:
            return True
        spots = limits.open_spots(self.config.variants, self.structure)
        return spots is not None and sum(spots.values()) < 2

    def all_built(self) -> bool:
        """The counter is full, or will be when this turn is accepted as it stands."""
        earned = 0 if self.cats_owed() or self.holds() else len(self.cubes_earned())
        return len(self.cubes.counter) + earned == DENCHUU + CATS
