"""Whether a Denchuu has been placed. The placement estimator says which, and where."""

from micropython import const

from nekoboard.sense import loads
from nekoboard.sense.nekojima.detectors import Detection, Features, Inventory, Params, Reweighing
from nekoboard.sense.task import Sliced

_BEFORE_STABLE_FRAMES = (2, 10, 20)  # where to look for the hand: fingers open over about 0.25 s
_STEP_MEAN_FRAMES = const(4)  # short enough to keep a step sharp


class Placement(Detection):
    """`load` is a Denchuu's. The estimator's events follow `events`, and `touch` follows those."""

    load: list[float]
    features: Features | None = None  # if `load` is their change alone
    touch: dict | None = None

    def __str__(self) -> str:
        return (
            f"{'removed, and ' if self.events else ''}a Denchuu of {loads.total_g(self.load):.1f} g is placed"
        )


def placement(features: Features, inventory: Inventory, params: Params) -> "Sliced[Detection | str]":
    """A Denchuu's weight has arrived, in this episode alone or together with a loose load."""
    if features.timed_out:
        return "the load is stable only by the relaxed test that follows `stable_timeout_frames`"
    if loads.greatest_g(features.change) < params.pole_min_g + params.zero_sigmas * features.wander_g:
        return "no plate changed by `pole_min_g` more than it wanders"
    if max(abs(features.total_g), features.pressed_g) < params.hand_g:
        return "the total is unchanged and nothing pressed by `hand_g`: a loose piece has rolled"
    if features.stable_since < params.placing_frames and not (inventory.loose or features.hides_tremor()):
        return "the change took under `placing_frames`, too quick for hands: a cell's zero jumped"
    # A few grams complete a loose load only if a steady hand has just left that load.
    slight = max(features.total_g, features.pressed_g) < inventory.pieces.heaviest_cat_g + params.cat_margin_g
    stale = inventory.latest_load("denchuu") or inventory.idle_frames(features) > params.hold_frames
    best, alone = None, slight and stale and min(features.change_g) > -params.pole_min_g
    for load, uses in inventory.combinations(features.change)[: 1 if alone else None]:
        if uses:
            yield
        frames = _settle_frames(loads.forces_g(load), features, inventory, params)
        if frames and (best is None or frames < best.settle_frames):
            best = Placement([], frames, load, uses)
            if frames < params.settle_medium_frames:
                break
    if not (best or inventory.pieces.taught):
        return "the gain is outside `untaught_lightest_g` to `untaught_heaviest_g`"
    return best or "the gain fits no Denchuu within `poor_fit_sigmas`, alone or with a loose load"


def placement_released_late(
    features: Features, inventory: Inventory, params: Params
) -> "Sliced[Detection | str]":
    """The hand on the newest Denchuu was so steady that it was taken for gone, and has now let go."""
    newest, idle_frames = inventory.latest_load("denchuu"), inventory.idle_frames(features)
    if not newest or idle_frames > params.hold_frames:
        return "the last change was no placement within `hold_frames`"
    if features.is_zero(features.change) or features.timed_out:
        return "the load is unchanged, or not truly stable"
    yield
    none_lost = min(features.change_g) > -params.pole_min_g
    catlike = none_lost and 0 < features.total_g < inventory.pieces.heaviest_cat_g + params.cat_margin_g
    slow = idle_frames > params.return_frames or features.stable_since > params.hooking_min_frames
    load = loads.plus(newest, features.change)
    forces_g = loads.forces_g(load)
    unmatched = inventory.pieces.taught and inventory.structure.denchuu[-1].piece is None
    if catlike and slow and not (unmatched and fits_well(forces_g, features, inventory, params)):
        return "a cat's weight came after `return_frames`, or took longer than `hooking_min_frames`"
    changed_plates = sum([abs(grams) > params.pole_min_g for grams in features.change_g])
    if features.total_g > 0 and idle_frames > 2 * params.return_frames and changed_plates == 1:
        return "a gain on one plate after twice `return_frames` is more likely a sleeve or a finger"
    own = [inventory.plate(tower) for tower in inventory.structure.denchuu[-1].towers]
    elsewhere_g = max([abs(features.change_g[plate]) for plate in loads.PLATES if plate not in own])
    if elsewhere_g > params.pole_min_g + params.zero_sigmas * features.sigma_g:
        return "a plate that the newest Denchuu is not on changed by `pole_min_g`"
    if min([forces_g[plate] for plate in own]) < params.pole_min_g or not _settle_frames(
        forces_g, features, inventory, params
    ):
        return "with this change the newest Denchuu would fit no piece"
    yield
    pieces = inventory.pieces
    if pieces.is_a_pair(loads.forces_g(newest), 0) and not pieces.is_a_pair(forces_g, params.cord_transfer_g):
        return "both poles of the newest Denchuu matched a piece, and with this change they would not"
    better = fits_well(forces_g, features, inventory, params) and inventory.pieces.taught
    better = better and not fits_well(features.change_g, features, inventory, params)
    if none_lost and _settle_frames(features.change_g, features, inventory, params) and not better:
        return "the change fits a Denchuu by itself, and no worse than together with the newest"
    return Reweighing([], params.settle_medium_frames, load)


def placement_exchanged(features: Features, inventory: Inventory, params: Params) -> Detection | str:
    """The newest Denchuu was lifted, and one was placed with no stable load between."""
    if not inventory.structure.denchuu or features.loss_at < 0 or min(features.change_g) > -params.pole_min_g:
        return "no plate lost standing load"
    hard = max(features.jolt_g) > params.fall_jolt_ratio * inventory.pieces.lightest_pole_g
    if hard and abs(features.first_jolt_at - features.first_loss_at) < params.flight_frames:
        return "something landed within `flight_frames` of the loss, too soon for hands"
    load = loads.plus(features.change, inventory.newest_load())
    if not fits_well(loads.forces_g(load), features, inventory, params):
        return "the newest Denchuu's load plus the change fits no piece within `good_fit_sigmas`"
    return Placement([{"type": "removed"}], params.settle_medium_frames, load)


def fits_well(forces_g: list[float], features: Features, inventory: Inventory, params: Params) -> bool:
    return (
        _in_range(forces_g, features, inventory, params)
        and inventory.fit(forces_g, 2 * features.sigma_g) < params.good_fit_sigmas
    )


def release_seen(features: Features, params: Params) -> bool:
    """Whether the load became stable with a step, after most of it had landed, or the strips saw a hand go.

    A steady hand becomes stable with no step, or is stable from the moment that it lands.
    """
    since = features.rested_at
    if not features.holds(since - _BEFORE_STABLE_FRAMES[-1] - _STEP_MEAN_FRAMES):
        return True
    step_g, least_g = 0.0, features.total_g
    for early in _BEFORE_STABLE_FRAMES:
        forces_g = features.forces_g(since - early, _STEP_MEAN_FRAMES)
        step_g = max(step_g, max([abs(forces_g[p] - features.change_g[p]) for p in loads.PLATES]))
        least_g = min(least_g, sum(forces_g))
    if step_g > params.release_step_g and least_g > params.release_landed_share * features.total_g:
        return True
    before_ff = features.strips_ff(since - _STEP_MEAN_FRAMES, 2 * _STEP_MEAN_FRAMES)
    return before_ff - features.strips_ff(features.frame, _STEP_MEAN_FRAMES) > params.release_strips_ff


def _in_range(forces_g: list[float], features: Features, inventory: Inventory, params: Params) -> bool:
    pieces, margin = inventory.pieces, params.denchuu_margin_share
    in_range = (1 - margin) * pieces.lightest_g < sum(forces_g) < (1 + margin) * pieces.heaviest_g
    return in_range and min(forces_g) > -params.pole_min_g - params.zero_sigmas * features.sigma_g


def _settle_frames(forces_g: list[float], features: Features, inventory: Inventory, params: Params) -> int:
    """How long these gains must be stable to be a Denchuu; 0 if they are none."""
    pieces, medium, long = inventory.pieces, params.settle_medium_frames, params.settle_long_frames
    if not _in_range(forces_g, features, inventory, params):
        return 0
    if not pieces.taught:
        return params.settle_unsure_frames
    sigmas = inventory.fit(forces_g, 2 * features.sigma_g)
    if sorted(forces_g)[2] > params.pole_min_g:  # on two plates
        if pieces.is_a_pair(forces_g, params.cord_transfer_g):
            return params.settle_short_frames if sigmas < params.poor_fit_sigmas else medium
        return medium if sigmas < params.good_fit_sigmas else long
    if sigmas < params.poor_fit_sigmas:
        return params.settle_one_plate_frames if sigmas < params.good_fit_sigmas else medium
    # No pole is left standing alone, so what hands leave there for so long is a Denchuu of another weight.
    return 0 if features.blind else long
