"""Decides for each change in load whether to report its move now, wait in case a hand is there, or ask."""

from nekoboard.games.tokyo_highway.geometry import distance_mm
from nekoboard.sense import loads
from nekoboard.sense.detection import Detection, Detectors
from nekoboard.sense.features import EpisodeFeatures
from nekoboard.sense.scales import Scales
from nekoboard.sense.task import Report, Sliced
from nekoboard.sense.tokyo_highway import estimator
from nekoboard.sense.tokyo_highway.deck import PointLoad, plates_over
from nekoboard.sense.tokyo_highway.detectors import Evidence, Hypothesis, Inventory, Params, building
from nekoboard.sense.tokyo_highway.release import ReleaseDetector
from nekoboard.sense.tokyo_highway.weighing_error import WeighingError
from nekoboard.ticks import TICKS_MASK


class MoveTracker(Detectors):
    def __init__(
        self, scales: Scales, release: ReleaseDetector, inventory: Inventory, params: Params
    ) -> None:
        super().__init__()
        self._scales, self._release, self._inventory, self._params = scales, release, inventory, params
        self.error = WeighingError(scales, params)
        self._jolted = self._lasting = self._rough = False  # of the load that was last weighed
        self._dipped = False  # a plate was lighter meanwhile, so the weighing before had a hand in it
        self._interrupted = False  # a cell failed or recovered then
        self._last_change = loads.zero()
        self._waiting_since = 0  # in `Scales.frames`
        self._moved: list[float] | None = None  # by the last breach of T3, until it is put back
        self._passed_over: Hypothesis | None = None  # the likeliest road that the stack was not taken to have
        self._overruled: Hypothesis | None = None  # a waiting road that the last weighing replaced
        self._passed_over_load = loads.zero()  # the part of the loose load that belongs to that road
        self.reset()

    def reset(self) -> None:
        self.waiting = False  # for the loose load to last
        self._waiting_plates = loads.ALL_PLATES  # a mask of those where a hand would prolong the wait
        self._provisional: Hypothesis | None = None  # a move that may yet turn out to be a hand

    def begin_afresh(self) -> None:
        """What stands has changed by the players' word."""
        self._moved = self._passed_over = self._overruled = None
        self._inventory.awaits_repair = False
        self.reset()

    def has_waited(self) -> bool:
        """The next move may begin meanwhile, on other plates."""
        disturbed = self._scales.episode.open and self._waiting_plates & self._release.stepped_plates
        if disturbed or not self.waiting:
            return False
        frames = (self._scales.frames - self._waiting_since) & TICKS_MASK
        return frames >= self._wait_frames(self._provisional)

    def account_for_loose(self) -> None:
        """The players have said what the loose load is: it belongs to the newest observation."""
        self._inventory.account_for_loose(self._inventory.state.sensed - 1)
        self.begin_afresh()

    def loose_is_slight(self) -> bool:
        return any(loads.greatest_g(load) < self._inventory.car_g / 2 for load in self._inventory.loose)

    def is_in_order(self) -> bool:
        """Whether nobody is at work, and each plate bears what it should where it should."""
        loose = self._inventory.loose
        if self._scales.episode.open:
            return False
        return not loose or (self.loose_is_slight() and not self._is_displacement(loose[0]))

    def can_weigh(self) -> bool:
        return self._release.steady_frames() >= self._params.weighing_frames

    def detect(self, features: EpisodeFeatures) -> "Sliced[Detection]":
        inventory, params, hold_frames = self._inventory, self._params, self._release.hold_frames_left()
        change = yield from self.error.corrected(features)
        yield
        sigmas_g, wander_g = self.error.sigmas_g(features), self.error.wander_g(features)
        yield
        inventory.deck.set_errors(sigmas_g, wander_g, self._scales.health.failed_plates)
        self._interrupted = features.interrupted
        self._rough = params.give_up_sigmas * max(sigmas_g) > inventory.resolved_g(params)
        # One jolt may be a bad reading, and vibration comes through the table.
        self._jolted = features.jolt_at > features.first_jolt_at and features.vibration_at < 0
        self._jolted = self._jolted and not self._scales.has_vibrated_twice()
        yield
        self._lasting, road = not hold_frames, inventory.state.open_road()
        total_g = loads.total_g(change)
        dip_g = max([min(change[3 * plate], 0) - features.trough_g[plate] for plate in loads.PLATES])
        self._dipped = dip_g > inventory.pillar_g / 2 or (self._dipped and self.waiting)
        # A due car's own weight leaves none over for tweezers.
        a_car = road and road.cars_owed() and abs(total_g / inventory.car_g - 1) < params.car_match_share
        if (
            self._lasting
            or self._jolted
            or self._release.has_let_go(features.total_g, max(max(sigmas_g), wander_g / 2))
            or (a_car and not (inventory.loose or inventory.stacks))
        ):
            self._tried.append(("release", released := Detection([], 0, change)))
            return released
        self._tried.append(
            ("release", "the last step was a rise, so a hand may be on it until `hold_frames`")
        )
        if not inventory.rebuilding():
            move = yield from self._likeliest(inventory.with_loose(change), [], False)
            kept = self._provisional
            limit = kept.cost if kept else params.poor_cost
            if move and not (move.stack or move.unusual) and move.cost < limit:
                self._provisional, self._waiting_plates = move, loads.ALL_PLATES
        return Detection([], features.frame - features.stable_since + hold_frames)

    def accept(self, detection: Detection) -> "Report":
        fingers = self._release.places()
        self._release.reset()
        if detection.load:
            self.error.close(detection.load)
        return self._weighed(detection.load or loads.zero(), fingers)

    def _weighed(self, change: list[float], fingers: list[tuple[int, int]]) -> "Report":
        yield from self.after_release(change, fingers, self._jolted, self._lasting)
        yield
        if not self.error.common_g:
            self.error.learn(change, self._inventory.deck.blind)

    def after_release(
        self, change: list[float], fingers: list[tuple[int, int]], jolted: bool, lasting: bool
    ) -> "Report":
        inventory, state, kept = self._inventory, self._inventory.state, self._provisional
        if inventory.deck.residual_cost(change, 0) < self._params.unchanged_cost:
            self.error.dismiss(change, inventory.car_g)
            self._tried.append(("tracker", "the change is within `unchanged_cost` of nothing"))
            self._provisional = kept if self.waiting else None
            return
        self._waiting_since = self._scales.frames
        yield
        if between := self.error.take_move():
            inventory.reweigh(between, self.waiting)
        yield
        if self._moved and self._undoes(self._moved, inventory.with_loose(change)):
            self._tried.append(("tracker", "a column that was moved has been put back"))
            inventory.replace_loose(None)
            self._moved = None
            self.reset()
            return
        # After a jolt, the same weight lies in another place. What fell off the deck shows later.
        moved = jolted and self._is_displacement(change)
        if moved and state.roads and not (inventory.rebuilding() or self._is_at_the_stack(change)):
            if kept and self.waiting:
                yield from self._report(kept)
            inventory.add_loose(inventory.with_loose(change))
            self.reset()
            yield {"type": "knocked_down"}
            return
        is_whole = abs(sum(inventory.loose_g())) < inventory.car_g / 2
        if inventory.rebuilding() and is_whole and loads.total_g(change) > inventory.car_g / 2:
            self._tried.append(
                ("tracker", "nothing is missing and more is added, so the players are playing on")
            )
            inventory.replace_loose(None)
        if self.waiting and not kept and loads.total_g(change) > 0:
            yield from self._find_place(self._params.poor_cost, False)
        load, self._last_change = inventory.with_loose(change), change
        move = yield from self._likeliest(load, fingers)
        yield
        if self._overruled and self.waiting and self._has_its_car(self._overruled, load, move):
            kept = self._overruled
        self._overruled = kept if kept and kept.road() and self.waiting else None
        if kept and self._came_first(kept, load, move):
            yield from self._report(kept)
            load = loads.minus(load, kept.load)
            move = yield from self._likeliest(load, fingers)
        elif inventory.loose and not self.waiting and not inventory.rebuilding():
            alone = yield from self._likeliest(change, fingers, False)
            limit = move.cost if move else self._params.poor_cost
            if alone and alone.cost < limit and not (move and alone.unusual):
                load, move = change, alone
        yield from self._conclude(load, move, lasting)

    def after_waiting(self) -> "Report":
        """The loose load has been stable for longer than any hand is."""
        yield
        inventory, params, kept = self._inventory, self._params, self._provisional
        if lost := self.error.unseen_loss(inventory.car_g / 4):
            self._tried.append(("tracker", "a hand has left too gently to open an episode"))
            yield from self.after_release(lost, [], False, False)
            return
        self.waiting = False
        if not (kept and kept.road()):
            margin = params.second_stack_cost * (1 if self._passed_over else 2)
            limit = min(kept.cost - margin, params.poor_cost) if kept else params.poor_cost
            yield from self._find_place(limit, True)
        yield
        loose_g, car_g = inventory.loose_g(), inventory.car_g
        if self._provisional:
            yield from self._report(self._provisional)
        elif self.loose_is_slight():
            inventory.remove_loose(inventory.loose)
        elif sum(loose_g) < car_g / 2 < -min(loose_g) and self._shows_a_fall(inventory.loose[0]):
            # No piece has been added, and a plate has lost one.
            yield {"type": "knocked_down"}

    def _wait_frames(self, move: Hypothesis | None) -> int:
        """How long a load must last after its weighing, in case a hand is on it."""
        params = self._params
        if move and self._may_be_held(move):
            return params.held_frames
        if move and move.doubtful:
            return params.doubtful_frames
        if not move or move.unusual or (move.stack and self._overruled):
            return params.lasting_frames
        state = self._inventory.state
        return params.accepting_frames if move.stack and state.open_road() and not state.opening() else 0

    def _may_be_held(self, move: Hypothesis) -> bool:
        """Whether it is an unsure road that no hand has been felt to leave."""
        road = move.road()
        return bool(self._lasting and road and not road["sure"])

    def _find_place(self, limit: float, lasting: bool) -> "Report":
        """A second stack is begun only when the first has its road. So that was missed: ask about it."""
        inventory, loose = self._inventory, self._inventory.with_loose(loads.zero())
        passed_over = self._passed_over
        if inventory.rebuilding() or not (inventory.stacks or passed_over):
            return
        for load in (loads.minus(loose, self._passed_over_load), self._last_change):
            yield
            begun = yield from building.stack(Evidence(load, inventory, apart=True), inventory, self._params)
            self._tried.append(("second_stack", begun))
            if (
                not isinstance(begun, str)
                and begun.stack
                and begun.cost < limit
                and not self._is_on_the_stack(begun.events[0])
                and (lasting or not begun.unusual)
            ):
                # With no road to put to it, the first stack leaves the game, and the load check asks.
                begun.load = load if passed_over else loads.minus(load, inventory.stacks[-1])
                inventory.set_stack(None)
                if passed_over:
                    passed_over.load, passed_over.events[0]["sure"] = loads.minus(loose, load), False
                    yield from self._report(passed_over)
                yield from self._report(begun)
                return

    def _is_on_the_stack(self, stacked: dict) -> bool:
        state = self._inventory.state
        first = state.stack
        return bool(first) and 2 * state.sizes.diameter_mm > distance_mm(
            first["x_mm"], first["y_mm"], stacked["x_mm"], stacked["y_mm"]
        )

    def _is_displacement(self, change: list[float]) -> bool:
        inventory = self._inventory
        return (
            abs(loads.total_g(change)) < inventory.car_g / 2
            and inventory.deck.residual_cost(change, 0) > 2 * self._params.unchanged_cost
        )

    def _undoes(self, moved: list[float], change: list[float]) -> bool:
        deck = self._inventory.deck
        is_a_shift = abs(loads.total_g(change)) < self._inventory.car_g / 2
        return (
            is_a_shift
            and deck.residual_cost(loads.plus(change, moved), 0) < deck.residual_cost(change, 0) / 2
        )

    def _is_at_the_stack(self, change: list[float]) -> bool:
        """A slid stack can jolt its plate. If something fell there after all, it is seen being picked up."""
        deck, stacks = self._inventory.deck, self._inventory.stacks
        return (
            bool(stacks)
            and deck.residual_cost(change, deck.point_load(stacks[-1]).plates) < self._params.unchanged_cost
        )

    def _came_first(self, kept: Hypothesis, load: list[float], together: Hypothesis | None) -> bool:
        """Whether the provisional move was one of its own, and not a hand on the way to this one."""
        since_g, car_g = loads.total_g(load) - loads.total_g(kept.load), self._inventory.car_g
        if kept.stack and self.waiting:  # to report a stack too soon does no harm, as the next replaces it
            return since_g > -car_g / 4
        if kept.road() and kept.cost > self._params.poor_cost and not self._went_elsewhere(kept):
            return False  # the hands that made it fit badly are still at it
        if since_g < car_g / 2:
            return since_g > -car_g / 4 and together is None
        return (
            self._has_its_car(kept, load, together)
            or together is None
            or together.cost > kept.cost + self._params.extra_move_cost
        )

    def _went_elsewhere(self, road: Hypothesis) -> bool:
        """Whether the last change loaded a plate that bears no part of this road or its column."""
        least_g = self._inventory.road_g / 4
        own = plates_over(self._inventory.with_stack(road.load), least_g)
        return bool(plates_over(self._last_change, least_g) & ~own)

    def _has_its_car(self, kept: Hypothesis, load: list[float], together: Hypothesis | None) -> bool:
        """Whether it is a sound road, and what came since is like a car and is no pillar on its spot."""
        inventory, params = self._inventory, self._params
        if not kept.road() or kept.cost > (
            together.cost if together and together.road() else params.poor_cost
        ):
            return False
        since = PointLoad(loads.minus(load, kept.load), loads.ALL_PLATES)
        if abs(since.grams / inventory.car_g - 1) > params.heavy_share:
            return False
        whole = PointLoad(inventory.with_stack(kept.load), loads.ALL_PLATES)
        return (
            kept.events[0]["sure"]
            or abs(since.grams / inventory.pillar_g - 1) > params.car_match_share
            or distance_mm(since.x, since.y, whole.x, whole.y) > inventory.state.sizes.diameter_mm / 2
        )

    def _conclude(self, load: list[float], move: Hypothesis | None, lasting: bool) -> "Report":
        inventory, params = self._inventory, self._params
        total_g, lost_g = loads.total_g(load), sum(sorted(loads.forces_g(load))[:2])
        # A piece rests on two plates at most, while a gust leaves all four.
        is_a_loss = max(total_g, lost_g) < -params.picked_up_share * inventory.car_g
        inventory.add_loose(load)
        self.reset()
        is_new = move and (move.legal or inventory.stacks) and (move.road() or total_g > inventory.car_g / 2)
        if inventory.rebuilding() and not is_new:
            self._tried.append(("tracker", "the players are rebuilding, so only new pieces are reported"))
        elif inventory.deck.residual_cost(load, 0) < self._params.unchanged_cost:
            inventory.remove_loose([load])
        elif (
            is_a_loss
            and self._shows_a_fall(load)
            and not (move and (move.road() or move.cost < params.poor_cost))
        ):
            yield {"type": "knocked_down"}  # too gently for a jolt, but now it is being picked up
        elif move and ((lasting and not self._may_be_held(move)) or not self._wait_frames(move)):
            yield from self._report(move)
        else:
            self._tried.append(("tracker", "a hand could weigh the same, so the load must last"))
            self._provisional, self.waiting = move, True
            if move and total_g > inventory.car_g / 2:
                self._waiting_plates = plates_over(load, inventory.road_g / 8)

    def _likeliest(
        self, load: list[float], fingers: list[tuple[int, int]], whole: bool = True
    ) -> "Sliced[Hypothesis | None]":
        """`whole` means that the load is all that is unexplained, and that the hands have let go."""
        inventory, params = self._inventory, self._params
        yield
        evidence = Evidence(load, inventory)
        found = yield from estimator.hypotheses(evidence, fingers, inventory, params, self._tried)
        limit = min(found[0].cost if found else params.doubtful_cost, params.max_cost)
        is_odd = self._dipped or limit > params.poor_cost
        if is_odd and evidence.stack and evidence.gained_g < inventory.road_g:
            # Too little was gained for a road, but fingers may have been weighed with the stack.
            yield
            earlier = Evidence(load, inventory, 1)
            if earlier.gained_g > evidence.gained_g + inventory.pillar_g / 4:  # or that was only a slide
                others = yield from estimator.hypotheses(earlier, fingers, inventory, params, self._tried)
                limit -= 0 if self._dipped else params.resting_hand_cost
                if others and others[0].road() and others[0].cost < limit:
                    evidence, found = earlier, others
        if self._half_seen():
            found = [each for each in found if each.legal]
        for each in found if whole else ():
            if each.road() and each.legal and not (self._passed_over and self._passed_over.cost < each.cost):
                self._passed_over, self._passed_over_load = each, load
        return (yield from estimator.choose(found, evidence, inventory, params, self._tried))

    def _shows_a_fall(self, loss: list[float]) -> bool:
        """Whether this loss of weight alone shows a knock-down. If not, the load check asks about it."""
        state = self._inventory.state
        if not state.roads or "placement" in state.given_up:
            return False
        # Fingers may have been weighed with the stack, or with a road that is still in question.
        if state.question and state.question["about"] == "road":
            deck = self._inventory.deck
            plates = deck.plates_under(state.roads[-1], self._params.nudge_mm)
            return deck.residual_cost(loss, plates) > self._params.unchanged_cost
        return not self._is_at_the_stack(loss)

    def _half_seen(self) -> bool:
        """Whether a failed cell or the room may be hiding a part of the load."""
        inventory = self._inventory
        return bool(self._interrupted or inventory.deck.blind or "placement" in inventory.state.given_up)

    def _report(self, move: Hypothesis) -> "Report":
        inventory, self._overruled = self._inventory, None
        inventory.awaits_repair = False
        if move.is_breach():
            self._moved = move.load
            inventory.replace_loose(None)
        else:
            inventory.add_loose(move.load)
            inventory.account_for_loose(inventory.state.sensed)
            inventory.set_stack(move.stack)
            self._passed_over_load = loads.zero()
        if road := move.road():
            road["sure"] = road["sure"] and not (self._rough or self._half_seen())
            if road["sure"]:
                inventory.learn_weights(road)
        if not inventory.stacks:
            self._passed_over = None
        self.reset()
        yield
        yield from move.events
