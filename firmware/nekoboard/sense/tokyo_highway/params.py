"""Tokyo Highway's tuning values, in the form that `sense/params.py` describes.

A cost is the negative logarithm of a probability, or of a density.
"""
# ruff: noqa: E501
# fmt: off

from nekoboard.sense.params import SharedParams


class Params(SharedParams):
    # Pieces and plates
    taught_weight_sigma = 0.055  # - | 0.01..0.2 | fitted | Relative spread of the weights of taught pieces.
    untaught_weight_sigma = 0.15  # - | 0.03..0.4 | design | Relative spread of the weights of pieces that were never taught.
    empty_plate_g = 2.0  # g | 0.5..6 | design | A plate with less counts as empty.
    plate_error_g = 0.04  # g | 0.005..0.3 | fitted | Drift and hysteresis of a plate during one move.
    position_error_g_mm = 8.0  # g mm | 1..40 | fitted | The error of a point load's place, times its weight.
    seam_slack_g_mm = 14.0  # g mm | 1..60 | fitted | How unevenly a foot astride a seam may divide its load.
    off_centre_mm = 6.0  # mm | 1..20 | rules | Where a road bears on a column, with the error in that column's place.
    road_share_sigma = 0.06  # - | 0.01..0.3 | physics | A sloping road rests on the higher column's rim, so its halves are not equal.
    seam_share_sigma = 0.35  # - | 0.05..1 | physics | Of a road: how much of it crosses a seam under its base, as its end may bear on either rim.
    taught_as_g = 12.0  # g | 2..1000 | physics | The taught weights count as this much wood weighed today: six pieces, less a day's damp.
    foot_error_mm = 14.0  # mm | 3..40 | fitted | The error of an end on the table, which is located by half a road's weight.

    # Has the hand let go?
    weighing_frames = 36  # frames | 24..64 | fitted | Stable frames before a change is weighed.
    max_stable_frames = 36  # frames | 24..128 | design | No more are weighed, as a small step can hide in a long window.
    redetect_frames = 36  # frames | 8..128 | design | Further stable frames after which a held load is weighed again.
    step_sigmas = 2.3  # sigmas | 1..6 | physics | Of one frame, the least step: about three of the difference between two means.
    step_min_mg = 200  # mg | 50..1000 | fitted | The least step, as a weight.
    step_stillest_ratio = 10  # - | 0..20 | physics | The least step, over the mean step of the stillest plate, which is a quarter of a sigma. It follows noise that rises in an episode.
    step_located_mg = 400  # mg | 100..3000 | fitted | A release must exceed the least step by this to be located.
    easing_g = 0.25  # g | 0.05..1 | fitted | A slow fall of this much is a release too.
    rise_sigmas = 12.0  # sigmas | 2..30 | physics | Of a plate's weighing: a lesser rise of all four since the last fall is noise. It is three of its own sigmas.
    one_release_frames = 64  # frames | 16..160 | fitted | Two hands let go within this of one another.
    hold_frames = 215  # frames | 80..600 | fitted | Few hands are steady for longer, so a piece set down with no release is accepted then.
    lasting_frames = 90  # frames | 20..400 | fitted | The further wait for an unusual move.
    doubtful_frames = 140  # frames | 20..400 | fitted | That for a road which is likelier to be a move in the making.
    held_frames = 640  # frames | 20..2400 | design | That for an unsure road which no hand has been felt to leave. A careful player holds one for several seconds.
    repair_frames = 480  # frames | 80..960 | design | Once a knock-down is answered, the players are rebuilding until the deck has rested for this long.
    accepting_frames = 48  # frames | 0..200 | fitted | That for a first stack, which accepts the last road. Fingers that rest on a column they have moved leave within it.
    car_match_share = 0.15  # - | 0.03..0.4 | fitted | A gain this close to a due car's weight leaves none over for tweezers.
    fingers_mm = 16.0  # mm | 4..60 | fitted | The error of where a release is located.
    fingers_max_cost = 4.0  # - | 0..12 | design | The most that a misplaced release counts against a stack.

    # Choosing a move
    unchanged_cost = 14.0  # - | 6..60 | physics | Half the chi-square that twelve cells' noise exceeds once in 200 times.
    poor_cost = 24.0  # - | 12..60 | fitted | A move that costs more is unusual. A sound one costs 10 to 20.
    max_cost = 36.0  # - | 16..100 | fitted | A move that costs more explains nothing.
    doubtful_cost = 70.0  # - | 16..200 | fitted | But a legal road that costs less than this is asked about.
    rival_margin = 25.0  # - | 0..60 | design | A rival may cost this much more than the likeliest move.
    resting_hand_cost = 4.5  # - | 0..15 | design | One stable load in twenty is fingers on the stack, pressing by up to 5 g.
    hand_margin = 4.0  # - | 0..15 | design | A road must cost this much less than those, or it waits `lasting_frames`.
    moved_g_mm = 20.0  # g mm | 8..200 | physics | The least shift of an accepted column that is called, times its weight: four sigmas of hysteresis.
    moved_sigmas = 6.0  # sigmas | 3..20 | design | As `moved_g_mm`, against the error of a plate's moment. The greater applies.
    extra_move_cost = 8.0  # - | 0..15 | fitted | Of explaining a change as two moves and not one.
    second_stack_cost = 4.0  # - | 0..15 | design | Of a second stack, which means that a road was missed. It is doubled if no legal road was a rival.
    unchecked_moments_cost = 20.0  # - | 5..40 | design | Of an entrance or a car whose moments are not checked at all.
    stack_gone_cost = 3.0  # - | 0..15 | design | Stands for the density of a weight when none is left.
    sure_percent = 90  # % | 50..100 | design | Below this the board asks.
    asking_percent = 5  # % | 1..50 | design | A road this likely is asked about, in place of a likelier stack.
    unusual_prior = 0.06  # - | 0.001..0.5 | design | A rarer move may be a steady hand, and waits `lasting_frames`.
    heavy_share = 0.25  # - | 0.05..1 | fitted | So may a piece that seems this much too heavy.
    picked_up_share = 0.7  # - | 0.3..2 | fitted | Of a car: an unexplained loss this great is a knock-down being picked up.
    max_height = 20  # pillars | 5..40 | rules | Anything heavier is not made of pillars.
    slid_sigmas = 2.5  # sigmas | 0..5 | design | A column that is this near to where its stack stood was only nudged.
    length_sigma = 0.03  # - | 0..0.15 | design | The error with which people measure a road's length.
    base_search_mm = 24.0  # mm | 5..60 | design | Any column within this of a road's length away is tried as its base.
    slide_mm = 60.0  # mm | 10..150 | fitted | How far a stack may be slid as its road is laid.
    nudge_mm = 4.0  # mm | 1..15 | fitted | How far a column may be nudged then.

    # How people build, as priors
    breach_prior = 0.005  # - | 0.0001..0.05 | design | Any one rule is broken.
    reach_mm = 170.0  # mm | 80..400 | rules | A new stack is within this of its base point.
    stack_grows_prior = 0.35  # - | 0.01..1 | fitted | A stack gains up to three pillars, or is slid.
    stack_grows_much_prior = 0.1  # - | 0.005..1 | fitted | It gains more at once.
    stack_shrinks_prior = 0.02  # - | 0.001..0.5 | fitted | It loses some.
    stack_gone_prior = 0.05  # - | 0.001..0.5 | fitted | It is taken away.
    stack_too_high_ratio = 0.2  # - | 0.01..1 | fitted | Times that, if it is higher than any legal column.
    too_soon_ratio = 0.05  # - | 0.001..1 | fitted | Times that, or an exit's, if the last road is owed cars or is in breach.
    stack_on_column_ratio = 0.01  # - | 0.0005..1 | fitted | Times that, if it is on top of a column.
    stack_in_reach_ratio = 1.2  # - | 0.5..3 | fitted | Times that, if it is begun about a road's length from a base point.
    stack_elsewhere_ratio = 0.25  # - | 0.02..1 | fitted | And if it is not.
    road_prior = 0.7  # - | 0.1..1 | fitted | A road is laid to the stack as it stands.
    road_with_pillars_prior = 0.05  # - | 0.002..1 | fitted | The stack or its place changes in the same episode.
    road_at_once_prior = 0.008  # - | 0.0005..1 | fitted | The whole stack and its road come in one episode.
    exit_prior = 0.2  # - | 0.01..1 | fitted | A road from a column of one goes down to the table.
    blind_road_prior = 0.2  # - | 0.01..1 | design | A road leads to a plate whose cell has failed, or follows one that lay wholly on it.
    junction_prior = 0.1  # - | 0.005..1 | fitted | A column of another height has a junction.
    untold_junction_prior = 0.01  # - | 0.0005..0.5 | fitted | A column that has been built from has a junction that nobody pointed out.
    car_prior = 0.9  # - | 0.1..1 | fitted | One car that is owed is set.
    cars_together_prior = 0.05  # - | 0.002..1 | fitted | Several are set at once.
    lift_prior = 0.01  # - | 0.0005..0.3 | fitted | A car or the newest road is taken back.
    adjust_prior = 0.02  # - | 0.0005..0.3 | fitted | The newest column is slid.
    mending_prior = 0.3  # - | 0.01..1 | fitted | Either of those, once the board has objected.

    # How far a stack goes in one move: not at all, by a nudge, or by a slide
    still_sigma_mm = 1.0  # mm | 0.2..4 | fitted | Its spread if left alone.
    nudge_sigma_mm = 5.0  # mm | 2..12 | fitted | If nudged.
    slide_sigma_mm = 25.0  # mm | 10..80 | fitted | If slid.
    stacking_nudge_prior = 0.1  # - | 0.01..0.45 | fitted | It is nudged as pillars are added.
    stacking_slide_prior = 0.15  # - | 0.01..0.5 | fitted | It is slid then.
    moving_nudge_prior = 0.3  # - | 0.01..0.35 | fitted | It is nudged in a move that adds nothing.
    moving_slide_prior = 0.6  # - | 0.01..0.64 | fitted | It is slid then.
    laying_nudge_prior = 0.43  # - | 0.01..0.6 | fitted | It is nudged, by `nudge_mm`, as its road is laid.
    laying_slide_prior = 0.12  # - | 0.01..0.39 | fitted | It is slid then.
    laying_slide_sigma_mm = 22.0  # mm | 10..80 | fitted | By this much.

    # The room
    untouched_g = 0.3  # g | 0.1..1 | physics | A plate that changes by less bears no part of a piece, so its change is the weighing's error.
    untouched_sigmas = 3.0  # sigmas | 1..6 | design | As `untouched_g`, against the weighing's error. The greater applies.
    error_memory_plates = 30  # - | 4..200 | design | The weighing's error is the mean over about this many untouched plates: a turn or two.
    noise_ratio = 2.2  # - | 1..4 | fitted | Noise counts this many times towards giving up, as it also hides the fingers' release.
    noise_memory_weighings = 6  # - | 1..40 | design | That noise is the mean over about this many weighings: two turns.
    drift_memory_frames = 4800  # frames | 800..48000 | design | Each plate's drift is fitted over about this long, as a zero warms up over minutes.
    drift_sigmas = 3.5  # sigmas | 2..10 | physics | A slower drift is not taken off. A plate's force and moments together exceed this by chance once in 150 times.
    common_mode_cost = 4.0  # - | 0..12 | design | A change common to all converters could be a piece if it is over `untouched_g`. It is then taken off only if that leaves each plate under 0.6 of its change.
    reweighing_frames = 960  # frames | 0..4800 | physics | For this long a plate drifts by less than a weighing's error, so what it does between two moves corrects the first.
    unweighed_frames = 400  # frames | 160..2400 | design | Few moves take longer. After it the front end's wander counts as error, as a strong draught allows no weighing.
    resolved_share = 0.2  # - | 0.05..1 | fitted | Of the lighter of a road and a pillar: the difference in weight that tells one move from another.

    # The load check
    mismatch_piece_share = 0.55  # - | 0.4..3 | design | Of the lightest piece: the least difference between the load and the game that is asked about.
