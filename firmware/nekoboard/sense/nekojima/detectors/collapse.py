"""A collapse, and a Denchuu that was only dropped. Both end in an impact; what came before differs."""

from micropython import const

from nekoboard.layout import FRAMES_PER_S
from nekoboard.sense import loads
from nekoboard.sense.features import MotionFeatures
from nekoboard.sense.frontend.episode import NEVER
from nekoboard.sense.nekojima.detectors import Detection, Features, Inventory, Params
from nekoboard.sense.task import Sliced

_BLOCK_FRAMES = const(4)  # a fall is traced back in means of 50 ms
_ONSET_FRAMES = const(4)  # a landing shows in the load this long before it counts as one
_BEARING_BLOCKS = const(3)  # longer than the blow of a piece that bounces
_MEANS_A_SLICE = const(5)
_LYING_FRAMES = const(16)  # a mean that evens out a piece that rocks


def cat_limit_g(plate: int, inventory: Inventory, params: Params) -> float:
    """The most that this plate can lose by a cat's fall."""
    cat_g = inventory.pieces.heaviest_cat_g if inventory.cats_unseen else inventory.heaviest_cat_on[plate]
    return cat_g + params.cat_margin_g if cat_g else 0


def room_shakes(features: MotionFeatures, params: Params) -> bool:
    """Whether the faint vibration of a landing on the table could be the room's."""
    noise_g = min([features.noise[3 * plate] for plate in loads.PLATES]) / 1000
    return features.restless or features.room_g > params.still_room_sigmas * noise_g


def _room_is_calm(features: MotionFeatures, params: Params) -> bool:
    """Whether no shaking, gust or noise could imitate a pole that is tried, or a load that shifts."""
    error_g = params.zero_sigmas * (features.wander_g + max(features.noise_g) / 2)
    return not features.restless and error_g < params.pole_min_g


def _landed_hard(features: MotionFeatures, inventory: Inventory, params: Params) -> bool:
    """Whether one plate took a pole's blow. A knock, a footstep or a bass note reaches every plate."""
    blow_g = max(features.jolt_g) - params.room_peak_ratio * min(features.jolt_g)
    return blow_g > params.fall_jolt_ratio * inventory.pieces.lightest_pole_g


def collapse_landed(
    features: MotionFeatures, inventory: Inventory, params: Params
) -> "Sliced[Detection | str]":
    """A plate lost standing load, and something landed on the board or shook the table."""
    earliest, latest = (
        features.first_loss_at - params.landing_lead_frames,
        features.loss_at + params.flight_frames,
    )
    on_a_plate = earliest <= features.impact_at and features.first_impact_at <= latest
    if features.loss_at == NEVER or not (on_a_plate or earliest <= features.first_vibration_at <= latest):
        return "no plate lost standing load within `flight_frames` of a landing"
    hard = _landed_hard(features, inventory, params)
    if not (on_a_plate and hard) and (yield from _may_be_lifting(features, inventory, params)):
        return "a hand pressed, and no more than the newest Denchuu has gone, with no hard landing"
    yield
    landed_at = features.first_impact_at if on_a_plate else features.first_vibration_at
    if had_gone_before(features, inventory, params, landed_at):
        return "the load had gone `flight_frames` before the landing, so it was lifted"
    yield
    # Hum can swell, or an appliance start, just as the newest Denchuu is lifted.
    lifted = _at_most_newest_gone(features, inventory, params)
    sure = (on_a_plate and hard) or not (lifted or room_shakes(features, params))
    return Detection([_collapse(features, inventory, params, features.first_loss_plate, sure)], 0)


def collapse_displaced(
    features: MotionFeatures, inventory: Inventory, params: Params
) -> "Sliced[Detection | str]":
    """After an impact, standing weight lies elsewhere: a pole has toppled on its own plate or the next."""
    pole_g, landed_at = inventory.pieces.lightest_pole_g, features.first_impact_at
    if landed_at == NEVER or features.frame - landed_at < params.bounce_frames + _LYING_FRAMES:
        return "there was no impact, or it was under `bounce_frames` and 0.2 s ago"
    yield
    after = features.load(features.frame, _LYING_FRAMES)
    lost_g, plate = _greatest_loss(after, features, inventory)
    least_g, gust_g = cat_limit_g(plate, inventory, params), params.zero_sigmas * features.wander_g
    if lost_g > max(least_g, params.displaced_pole_share * pole_g) + gust_g and not (
        yield from _may_be_lifting(features, inventory, params)
    ):
        yield
        # If the room made the impact, a steady hand may have left. Fallen weight lands somewhere.
        sure = loads.total_g(after) > -lost_g / 2 or not room_shakes(features, params)
        return Detection([_collapse(features, inventory, params, plate, sure)], 0)
    if abs(loads.total_g(after)) > params.displaced_pole_share * pole_g:
        return "no plate lacks `displaced_pole_share` of a pole, and new weight is on the board"
    yield
    plate = _shifted_plate(after, features, inventory, params)
    if plate is None:
        return "no plate's load has moved by a pole's weight times `toppled_shift_mm`, or a piece lies loose"
    if not features.holds(landed_at - _LYING_FRAMES):
        return "the impact was over 3 s ago"
    yield
    dip_g = -min([features.forces_g(landed_at - back, 3)[plate] for back in (2, 4, 6)])
    least_g = max([cat_limit_g(each, inventory, params) for each in loads.PLATES])  # it may land anywhere
    if least_g and dip_g < least_g:
        return "no more than a cat was in the air"
    if (
        max(features.jolt_g) < params.fall_jolt_ratio * pole_g
        and dip_g < params.displaced_pole_share * pole_g
    ):
        return "the impact was under `fall_jolt_ratio` poles, with none in the air before it: a rattle"
    yield
    if plate != _shifted_plate(features.load(features.frame, 2 * _BLOCK_FRAMES), features, inventory, params):
        return "the load has moved back, so a dropped piece was picked up"
    no_cat = dip_g > inventory.pieces.heaviest_cat_g  # one may have been missed, or weighed too light
    sure = no_cat and _room_is_calm(features, params)
    return Detection([_collapse(features, inventory, params, plate, sure)], 0)


def collapse_of_new_pole(
    features: MotionFeatures, inventory: Inventory, params: Params
) -> "Sliced[Detection | str]":
    """A plate bore a new pole, and was losing it as something landed."""
    landed_at, pole_g = features.first_impact_at, inventory.pieces.lightest_pole_g
    if landed_at == NEVER or max(features.jolt_g) < params.fall_jolt_ratio * pole_g:
        return "there was no impact of `fall_jolt_ratio` poles: at most the rattle of a release"
    if landed_at != features.earliest_impact_at and _was_dropped(features, params):
        return "the weight was dropped, and has rolled on"
    if 0 < landed_at - features.first_vibration_at < params.poles_apart_frames:
        landed_at = features.first_vibration_at  # the other pole struck the table first
    plate = yield from _toppled_plate(features, inventory, params, landed_at)
    if plate is None:
        return "no plate bore and lost `toppled_pole_share` of a pole just before the impact"
    if features.jolt_g[plate] < params.fall_jolt_ratio * pole_g:  # so it cannot be lying on its own plate
        if features.frame - features.first_impact_at < _LYING_FRAMES:
            return "the impact was on another plate, under 0.2 s ago"
        if features.forces_g(features.frame, _LYING_FRAMES)[plate] > params.toppled_pole_share * pole_g:
            return "the plate bears a pole again, with no landing: a hand eased as the other pole came down"
    hard = _landed_hard(features, inventory, params)
    if not hard and room_shakes(features, params):
        return "the room shakes, and every plate took the impact"
    sure = hard and _room_is_calm(features, params)
    return Detection([_collapse(features, inventory, params, plate, sure)], 0)


def collapse_on_to_table(
    features: Features, inventory: Inventory, params: Params
) -> "Sliced[Detection | str]":
    """The new Denchuu toppled off the board. Only the table's vibration shows it, so it is a question."""
    if room_shakes(features, params) or features.vibration_at < features.stable_since - params.bounce_frames:
        return (
            "the room shakes by `still_room_sigmas`, or the table did not vibrate just before a stable load"
        )
    if _is_faint(features, params):
        return "half the plates jolted by under `zero_sigmas` of their noise, as hum can make them"
    if features.impact_at > features.first_vibration_at - params.flight_frames:
        return "something landed on a plate"
    if features.total_g > params.still_standing_share * inventory.pieces.lightest_g:
        return "`still_standing_share` of a Denchuu is still there"
    plate = yield from _toppled_plate(features, inventory, params, features.first_vibration_at)
    if plate is None:
        return "no plate bore and lost `toppled_pole_share` of a pole just before the vibration"
    return Detection([_collapse(features, inventory, params, plate, False)], 0, leaves=features.change)


def collapse_at_rest(features: Features, inventory: Inventory, params: Params) -> "Sliced[Detection | str]":
    """After a jolt the board weighs the same, but standing weight lies elsewhere, and it was no cat's.

    This finds poles as light as a cat, and landings too soft to count as impacts.
    """
    pole_g, error_g = inventory.pieces.lightest_pole_g, params.zero_sigmas * features.sigma_g
    lifted = (
        features.loss_at != NEVER and features.first_jolt_at - features.first_loss_at > params.flight_frames
    )
    if features.jolt_at == NEVER or lifted or abs(features.total_g) > params.cat_same_total_g + 2 * error_g:
        return "nothing jolted within `flight_frames` of a loss, or the total changed by `cat_same_total_g`"
    yield
    lost_g, plate = _greatest_loss(features.change, features, inventory)
    if lost_g > max(params.displaced_pole_share * pole_g, params.cord_transfer_g) + error_g:
        sure = lost_g > inventory.pieces.heaviest_cat_g + params.cat_margin_g or (
            lost_g > params.loss_pole_share * pole_g and not cat_limit_g(plate, inventory, params)
        )
        event = _collapse(features, inventory, params, plate, sure and not features.restless)
        return Detection([event], params.settle_short_frames, leaves=features.change)
    plate = _shifted_plate(features.change, features, inventory, params)
    # A bad reading makes one jolt, and a footstep reaches every plate.
    rang = features.jolt_at > features.first_jolt_at
    blow_g = 0 if plate is None else max(features.jolt_g[plate], -features.trough_g[plate])
    own_g = blow_g - params.room_peak_ratio * min(features.jolt_g)
    if plate is None or not rang or own_g < params.fall_jolt_ratio * pole_g:
        return "no plate lacks `displaced_pole_share` of a pole, nor has a hard landing moved its load far"
    event = _collapse(features, inventory, params, plate, False)
    return Detection([event], params.settle_short_frames, leaves=features.change)


def collapse_unheard(features: Features, inventory: Inventory, params: Params) -> Detection | str:
    """Standing load has gone with no landing after it. This is a question."""
    pieces, change_g, standing_g = inventory.pieces, features.change_g, inventory.standing_g
    loose_g = [max(grams, 0) for grams in inventory.excess_g(features.net_mg)]
    lost_g, plate = _greatest_loss(features.change, features, inventory)
    if lost_g < max(params.whole_piece_share * pieces.lightest_pole_g, cat_limit_g(plate, inventory, params)):
        return "no plate lost `whole_piece_share` of a standing pole, and more than a cat"
    if -change_g[plate] > standing_g[plate] + loose_g[plate] + params.hand_g:
        return "the plate lost more than it bore: a sensor's fault, or a load from before the tare"
    heard = features.vibration_at != NEVER or features.impact_at != NEVER
    newest = (
        inventory.latest_load("denchuu") if inventory.idle_frames(features) < params.hold_frames else None
    )
    # No hand bears just what makes both poles match, and then leaves with a knock.
    knocked = (
        newest
        and features.jolt_at > features.first_loss_at >= 0
        and pieces.is_a_pair(loads.forces_g(newest), 0)
    )
    if newest and not (heard or knocked) and lost_g < newest[3 * plate] + params.hand_g:
        return "no more left than came within `hold_frames`, so a steady hand may bear it"
    landed = heard or max(features.jolt_g) > params.fall_jolt_ratio * pieces.lightest_pole_g
    frames = params.settle_short_frames if landed else params.settle_long_frames
    return Detection([_collapse(features, inventory, params, plate, False)], frames, leaves=features.change)


def drop(features: Features, inventory: Inventory, params: Params) -> "Sliced[Detection | str]":
    """Weight arrived with an impact and no hand after it. A pole that is set down hard is still held."""
    pieces, impact_at, total_g = inventory.pieces, features.impact_at, features.total_g
    if impact_at == NEVER:
        return "there was no impact of `impact_g`"
    yield
    if features.is_zero(features.change) and params.bounce_min_g < features.pressed_g < params.bounce_max_g:
        return Detection([{"type": "dropped"}], params.settle_short_frames)  # it bounced off, or was caught
    if (
        not params.whole_piece_share * pieces.lightest_pole_g
        < total_g
        < (1 + params.damp_share) * pieces.heaviest_g
    ):
        return "the gain is under `whole_piece_share` of a pole, or over the heaviest Denchuu"
    soft = max(features.jolt_g) < params.fall_jolt_ratio * total_g / 2
    if soft and not _was_dropped(features, params):
        return "the weight was on the board before an impact of under `fall_jolt_ratio` poles: a rattle"
    if max(features.pressed_g, max(features.jolt_g)) < params.drop_blow_ratio * total_g:
        return "it landed with under `drop_blow_ratio` times its weight, so it was set down"
    if not features.holds(impact_at):
        return "the impact was over 3 s ago"
    before_at = features.first_impact_at - _ONSET_FRAMES
    if (
        features.holds(before_at - _LYING_FRAMES)
        and sum(features.forces_g(before_at, _LYING_FRAMES)) > total_g + params.hand_g
    ):
        return "the plates bore `hand_g` more than its weight just before the impact, so a hand was on it"
    # A blow that no hand gives also rings too fast for its impulse to be summed.
    if (
        max(features.jolt_g) < params.hand_blow_ratio * total_g
        and (yield from _excess_impulse_g_s(features, params)) > params.fall_impulse_s * pieces.heaviest_g
    ):
        return "the plates took more than `fall_impulse_s` times a Denchuu's weight, so a hand pressed on it"
    # It may roll from plate to plate, but with no hand on it their sum is its weight.
    for last in range(impact_at + params.bounce_frames + _LYING_FRAMES, features.stable_since, _LYING_FRAMES):
        if abs(sum(features.forces_g(last, _LYING_FRAMES)) - total_g) > params.hand_g:
            return "the total varied by `hand_g` after the impact, so a hand was on it"
    return Detection([{"type": "dropped"}], params.settle_short_frames, leaves=features.change)


def _greatest_loss(change: list[float], features: MotionFeatures, inventory: Inventory) -> tuple[float, int]:
    """The most standing weight that a plate has lost, and that plate. What lay loose goes first."""
    loose_g, standing_g = inventory.excess_g(features.net_mg), inventory.standing_g
    return max([(min(-change[3 * p] - max(loose_g[p], 0), standing_g[p]), p) for p in loads.PLATES])


def _shifted_plate(
    change: list[float], features: MotionFeatures, inventory: Inventory, params: Params
) -> int | None:
    """The plate whose load has moved as far as a toppled pole would move it, if nothing loose can roll."""
    geometry, pole_g = features.geometry, inventory.pieces.lightest_pole_g
    shift_g_mm, plate = max([(geometry.size_g(change, p) * geometry.levers_mm[p], p) for p in loads.PLATES])
    far = shift_g_mm > params.toppled_shift_mm * pole_g and inventory.standing_g[plate]
    return plate if far and max(inventory.excess_g(features.net_mg)) < pole_g / 2 else None


def _is_faint(features: MotionFeatures, params: Params) -> bool:
    """Whether noise alone could give the hardest jolts of half the plates."""
    quiet = [features.jolt_g[plate] < params.zero_sigmas * features.noise_g[plate] for plate in loads.PLATES]
    return sum(quiet) > 1


def _at_most_newest_gone(features: MotionFeatures, inventory: Inventory, params: Params) -> bool:
    if not inventory.structure.denchuu:
        return False
    newest, loose_g = inventory.newest_load(), inventory.excess_g(features.net_mg)
    # A knock, or a footstep that is harder than the last, shows on the stillest plate too.
    room_g = max(features.room_g, min(features.jolt_g))
    now_g, slack_g = features.forces_g(features.frame, _BLOCK_FRAMES), params.removal_rough_slack_g + room_g
    if any(now_g[p] < -newest[3 * p] - max(loose_g[p], 0) - slack_g for p in loads.PLATES):
        return False
    others_g = [features.peak_g[p] for p in loads.PLATES if newest[3 * p] < params.pole_min_g]
    return max(others_g + [0]) <= inventory.pieces.lightest_pole_g / 2 + 2 * room_g  # or a new pole was there


def _may_be_lifting(features: MotionFeatures, inventory: Inventory, params: Params) -> "Sliced[bool]":
    """Whether at most the newest Denchuu has gone, after a grip or in a room that would hide its fall."""
    if features.first_loss_at == NEVER:
        return False
    yield
    if not _at_most_newest_gone(features, inventory, params):
        return False
    if room_shakes(features, params):
        return True
    # A grip lasts longer than a mean of two blocks, and a jolt does not.
    for count, back in enumerate(range(_BLOCK_FRAMES, params.flight_frames, _BLOCK_FRAMES)):
        if not count % _MEANS_A_SLICE:
            yield
        last = features.first_loss_at - back
        if features.holds(last - 8) and max(features.forces_g(last, 2 * _BLOCK_FRAMES)) > params.hand_g:
            return True
    return False


def had_gone_before(features: MotionFeatures, inventory: Inventory, params: Params, landed_at: int) -> bool:
    """Whether the plates bore what they do now a whole flight before this landing."""
    then_at = landed_at - params.flight_frames
    if then_at < features.first_loss_at or not features.holds(then_at - _BLOCK_FRAMES):
        return False
    then_g, now_g = (
        features.forces_g(then_at, _BLOCK_FRAMES),
        features.forces_g(features.frame, _BLOCK_FRAMES),
    )
    least_g = params.loss_pole_share * inventory.pieces.lightest_pole_g
    return max([abs(now_g[plate] - then_g[plate]) for plate in loads.PLATES]) < least_g


def _excess_impulse_g_s(features: Features, params: Params) -> "Sliced[float]":
    """Beyond the final load, since the board last bore nothing new."""
    impulse = 0.0
    for count, last in enumerate(range(features.stable_since, 0, -_LYING_FRAMES)):
        if not count % _MEANS_A_SLICE:
            yield
        total_g = sum(features.forces_g(last, _LYING_FRAMES)) if features.holds(last - _LYING_FRAMES) else 0
        if total_g < params.pole_min_g:
            break
        impulse += max(total_g - features.total_g, 0) * _LYING_FRAMES / FRAMES_PER_S
    return impulse


def _was_dropped(features: MotionFeatures, params: Params) -> bool:
    """Whether the plates bore nothing new just before the episode's earliest impact."""
    before_at = features.earliest_impact_at - _ONSET_FRAMES
    if not features.holds(before_at - params.in_hand_frames):
        return features.earliest_impact_at < params.in_hand_frames
    return sum(features.forces_g(before_at, params.in_hand_frames)) < params.pole_min_g


def _toppled_plate(
    features: MotionFeatures, inventory: Inventory, params: Params, landed_at: int
) -> "Sliced[int | None]":
    """The plate that bore a new pole and was losing it as something landed.

    None if the board was empty in between, as when a Denchuu is tried on a spot, lifted and dropped.
    """
    if not features.holds(landed_at - params.toppling_frames - _ONSET_FRAMES):
        return None
    blocks, empty_frames, noise_g = [], 0, 2 * max(features.noise_g) + features.room_g
    noise_g += params.zero_sigmas * features.wander_g
    for back in range(0, params.toppling_frames, _BLOCK_FRAMES):
        if not len(blocks) % _MEANS_A_SLICE:
            yield
        block = features.forces_g(landed_at - _ONSET_FRAMES - back, _BLOCK_FRAMES)
        empty_frames = (
            empty_frames + _BLOCK_FRAMES if max(max(block), -min(block)) < params.pole_min_g + noise_g else 0
        )
        if empty_frames >= params.in_hand_frames:
            return None
        blocks.append(block)
    yield
    least_g = params.toppled_pole_share * inventory.pieces.lightest_pole_g
    for plate in loads.PLATES:
        borne_g = sorted([block[plate] for block in blocks])[-_BEARING_BLOCKS]
        # A hand may ease off by half as it sets the other pole down firmly.
        eased = blocks[0][plate] > borne_g / 2 and max(features.jolt_g) < params.fall_jolt_ratio * borne_g
        if borne_g > least_g and borne_g - blocks[0][plate] > least_g and not eased:
            return plate
    return None


def _collapse(features: MotionFeatures, inventory: Inventory, params: Params, plate: int, sure: bool) -> dict:
    event: dict = {"type": "collapse", "district": inventory.districts[plate]}
    # Music that has just begun rings every plate, before the room is known to shake.
    all_rang = min(features.jolt_g) > params.room_ringing_g and not _landed_hard(features, inventory, params)
    if all_rang or not sure:
        event["sure"] = False
    began_at = min(
        [at for at in (features.first_loss_at, features.first_impact_at, features.frame) if at >= 0]
    )
    before_at = began_at - params.toppling_frames
    if features.holds(before_at - _BLOCK_FRAMES):
        if (
            sum(features.forces_g(before_at, _BLOCK_FRAMES))
            > params.whole_piece_share * inventory.pieces.lightest_g
        ):
            event["new_denchuu"] = True
        elif began_at < params.flight_frames:
            event["new_denchuu"] = False
    return event
