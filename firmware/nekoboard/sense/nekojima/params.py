"""Nekojima's tuning values, in the form that `sense/params.py` describes."""
# ruff: noqa: E501
# fmt: off

from nekoboard.sense.params import SharedParams


class Params(SharedParams):
    # Pieces
    damp_share = 0.08  # - | 0.02..0.2 | physics | The most that a taught weight is off on an ordinary day.
    unmatched_pieces = 2  # - | 1..22 | design | With so many standing that match no taught piece, every placement is a question.
    untaught_cat_min_g = 1.0  # g | 0.5..5 | rules | The lightest cat of an untaught box.
    untaught_cat_max_g = 5.5  # g | 2..15 | rules | The heaviest cat of an untaught box.
    untaught_nest_g = 1.0  # g | 0.2..3 | rules | The heaviest nest of an untaught box.
    swinging_g = 6.0  # g | 0..20 | rules | A lighter gain may be a cat, which swings.
    empty_plate_g = 5.0  # g | 0.5..10 | design | A plate with less counts as empty: a cat or a nest may be left lying.
    max_loose_loads = 3  # - | 1..6 | design | Loose loads that are remembered.

    # Hands
    hand_g = 1.5  # g | 0.3..5 | fitted | The least force of fingers that hold a piece.
    pole_min_g = 1.5  # g | 0.5..5 | fitted | A smaller change on a plate is no pole coming or going.
    placing_frames = 10  # frames | 0..40 | physics | No hands set two poles down and let go in less.
    hold_frames = 400  # frames | 80..1200 | fitted | How long a steady hand may stay on after it was taken for gone.
    hooking_min_frames = 30  # frames | 10..80 | fitted | Fingers open in less, and hooking a cat on takes more.
    return_frames = 48  # frames | 16..160 | fitted | The soonest that a hand comes back with a cat.
    bounce_frames = 24  # frames | 8..80 | fitted | From the last ringing to a stable load, if no hand is there.
    settle_one_plate_frames = 48  # frames | 24..124 | fitted | Confirms a Denchuu on one plate, whose total is weaker evidence than two poles.
    settle_unsure_frames = 58  # frames | 24..124 | fitted | Confirms a Denchuu that is untaught, or whose release was not seen.
    settle_medium_frames = 88  # frames | 24..200 | fitted | Confirms a few grams, which a hand can hold with no tremor that shows.
    settle_nest_frames = 112  # frames | 24..200 | fitted | Confirms a nest laid with no press: longer than a hand holds part of a cat.
    settle_long_frames = 124  # frames | 24..240 | fitted | Confirms a load that fits nothing, and so is most likely a hand.
    unchanged_slack_g = 0.05  # g | 0..1 | fitted | Beyond noise, the most that an episode with no call may leave unrecorded.

    # A Denchuu placed
    good_fit_sigmas = 3.0  # sigmas | 1..8 | design | The furthest from a taught weight that is a good fit.
    poor_fit_sigmas = 5.0  # sigmas | 2..15 | design | The furthest from a taught weight that is a poor fit.
    denchuu_margin_share = 0.2  # - | 0.05..0.5 | fitted | How far outside the taught weights a Denchuu may be, as a hand may bear or add a little.
    one_plate_detail_g = 0.33  # g | 0.05..3 | fitted | The detail of a weight that tells apart ways of standing on one plate. Where it is hidden, those are questions.
    pair_error_share = 0.02  # - | 0.005..0.15 | fitted | Of a Denchuu's weight, how far its division between two plates may be off.
    cat_margin_g = 1.0  # g | 0..4 | fitted | Over the heaviest cat, for damp, noise and motion.
    cord_transfer_g = 1.5  # g | 0..4 | physics | Twice the most that a cord lying on another passes between poles.
    release_step_g = 1.4  # g | 0.3..6 | fitted | The least step of a release: more than a steady hand wanders in 0.25 s.
    release_landed_share = 0.55  # - | 0.1..0.95 | fitted | Of the final weight, what the board bore before a release.
    release_strips_ff = 30  # fF | 5..200 | fitted | The fall in the strips' mean as a hand leaves: a quarter of what it adds.

    # Splitting an episode at a pause
    pause_frames = 16  # frames | 12..48 | fitted | The shortest pause that may be a placement. A steady hand is often stable for less.
    pause_cat_frames = 24  # frames | 12..64 | fitted | The shortest pause before a cat.
    pause_same_g = 0.3  # g | 0.05..2 | fitted | A pause goes on while its load stays within this.
    pause_loss_g = 1.0  # g | 0.2..5 | fitted | A plate that gets lighter by this after a pause had a hand on it.
    next_pole_frames = 14  # frames | 4..40 | fitted | The next pole's weight arrives this soon after a pause ends.
    next_pole_g = 4.0  # g | 1..20 | fitted | The least weight of the next pole after a pause.
    sleeve_frames = 64  # frames | 32..128 | fitted | Stable frames on three plates before the fourth is taken to have a sleeve on it.

    # Removals
    removal_slack_g = 1.0  # g | 0.2..4 | fitted | What a cord lying on another shifts between plates; the journal rounds too.
    removal_rough_slack_g = 2.5  # g | 0.5..8 | fitted | The error allowed where only the journal says what a plate should bear.
    removal_error_share = 0.02  # - | 0..0.2 | physics | Of a load, what may be left when it is taken off again.
    removal_pole_share = 0.5  # - | 0.1..1 | fitted | Of the lightest pole: a smaller loss is no pole.
    removal_rough_share = 0.2  # - | 0.05..0.5 | fitted | Of a Denchuu that was weighed badly, how far off a plate may be.
    removal_least_share = 0.75  # - | 0.5..1 | fitted | Of a Denchuu that was weighed badly, the least that must go.

    # Collapses and drops
    flight_frames = 48  # frames | 24..120 | physics | A pole that has left its tower lands within this, even over the table's edge.
    landing_lead_frames = 8  # frames | 0..32 | fitted | One pole may land this long before the next has left.
    poles_apart_frames = 16  # frames | 4..48 | physics | Two poles on one cord land within this of each other.
    toppling_frames = 40  # frames | 16..96 | physics | How far back a fall is traced. A pole takes about 0.3 s to go over.
    in_hand_frames = 12  # frames | 4..32 | physics | This long with nothing on the board is a drop, of 11 cm or more.
    loss_pole_share = 0.6  # - | 0.2..1 | fitted | Of the lightest pole: a loss that is a collapse if a landing follows.
    toppled_pole_share = 0.7  # - | 0.2..1 | fitted | Of the lightest pole: what a plate must bear and lose again for a new pole to have toppled.
    displaced_pole_share = 0.4  # - | 0.1..1 | physics | Of the lightest pole: what must stay missing from a plate after an impact. A pole that lies across a seam leaves half.
    fall_jolt_ratio = 1.25  # - | 0.5..5 | physics | A falling pole lands with more than this times its weight. A rocking one rattles with less than its own.
    drop_blow_ratio = 1.0  # - | 0.3..4 | physics | Any free fall ends in a blow of this times the weight: a load that is only let go overshoots by as much.
    hand_blow_ratio = 10.0  # - | 3..40 | design | No hand sets a Denchuu down with a blow of this times its weight.
    fall_impulse_s = 0.35  # s | 0.1..1 | physics | The most impulse that a dropped piece brings, over its weight: the time to fall 60 cm.
    toppled_shift_mm = 30.0  # mm | 10..80 | physics | The least that a toppled pole's weight moves: its radius and half the shortest pole, less a margin.
    still_room_sigmas = 2.5  # sigmas | 1.5..8 | physics | In a room that vibrates by more, a faint vibration alone is no sign of a fall. Noise gives under 2.
    whole_piece_share = 0.8  # - | 0.4..1 | fitted | Of a piece's weight: enough to say that it is there, or has gone.
    still_standing_share = 0.9  # - | 0.5..1 | fitted | Of the lightest Denchuu: with this much left, the new one did not fall.
    bounce_min_g = 30.0  # g | 5..200 | physics | The least peak of a pole that lands and bounces off: several times its weight.
    bounce_max_g = 1500.0  # g | 200..5000 | physics | The greatest peak of a pole that lands and bounces off: thirty times the heaviest.

    # Cats
    hooking_frames = 80  # frames | 20..200 | fitted | The longest that a hand rests between bearing part of a cat and leaving it all.
    cat_hung_share = 0.75  # - | 0.3..1 | fitted | Of the lightest cat, the least gain: its slow first part may have passed for drift.
    cat_min_g = 0.6  # g | 0.2..3 | fitted | A smaller gain is too near the noise, whatever was taught.
    cat_hung_sigmas = 8.0  # sigmas | 2..16 | design | Of one plate, allowed over the heaviest cat: four of the plates' sum.
    cat_sigmas = 4.0  # sigmas | 1..12 | design | Of one plate, allowed about a taught cat's weight: two of the plates' sum.
    cat_plate_ratio = 1.5  # - | 1..3 | physics | Times the heaviest cat: the most that one plate changes, with the cord's pull.
    cat_moved_share = 0.6  # - | 0.2..1 | fitted | Of the lightest cat, what must have left the board or come to a plate.
    cat_flight_min_share = 0.5  # - | 0.1..1 | fitted | Of the lightest cat, what is missing in flight, as a short mean catches only part.
    cat_flight_max_ratio = 1.3  # - | 1..2.5 | fitted | Times the heaviest cat, the most that may be missing.
    cat_flight_sigmas = 2.0  # sigmas | 0.5..6 | fitted | Noise of one frame that is added to the least missing weight of a cat in flight.
    cat_same_total_g = 0.5  # g | 0.1..2 | fitted | The board's total stays within this when a cat lands on it.
    cat_shift = 1.5  # - | 0.5..5 | fitted | Times what noise and sway do to a plate's moments: the cat lies elsewhere.
    cat_reach_mm = 120.0  # mm | 40..300 | rules | The furthest that a cat lands from its cord's middle, on the same plate.
    rocking_g = 1.5  # g | 0.5..10 | physics | A tower on the edge of its foot leans by at least this, as a force at the cells: a light pole times its radius.
    rocking_ratio = 3.0  # - | 1..10 | physics | A rocking tower also leans by this times the weight that is missing. A falling cat's cord pulls less.
    cat_kept_share = 0.25  # - | 0.05..0.8 | fitted | The total's change, over what went from one plate to another.

    # Which cord a light load is on. A misfit is in squared sigmas.
    cord_misfit = 9.0  # - | 1..50 | design | The most for a load that is plainly on a cord.
    no_cord_misfit = 40.0  # - | 9..200 | fitted | A load with more is on no cord.
    cord_across_mm = 15.0  # mm | 3..60 | fitted | One sigma of a load's seeming distance beside the line between two feet.
    cord_along_mm = 60.0  # mm | 10..200 | fitted | One sigma of a load's seeming distance along the line between two feet: the cord's pulls do not quite cancel.
    cord_elsewhere_share = 0.03  # - | 0..0.2 | fitted | One sigma of the share that shows on other plates.
    cord_end_sigmas = 8.0  # sigmas | 2..20 | fitted | A plate with a smaller change bears no end of the cord, and adds `cord_misfit`.
    second_cat_misfit = 6.0  # - | 0..30 | rules | Added for a cord that has a cat, as the rules allow one.

    # Nests
    nest_min_g = 0.3  # g | 0.1..1 | rules | The lightest untaught nest.
    nest_min_share = 0.6  # - | 0.2..1 | fitted | Of a taught nest, the least gain: noise is a large part of so small a weight.
    nest_heavy_sigmas = 2.0  # sigmas | 0..6 | fitted | Allowed past the weight that divides nests from cats.
    nest_elsewhere_share = 0.25  # - | 0..0.6 | fitted | Of its weight, the most on any other plate: a cat's cord would pass on more.
    nest_sigmas = 3.5  # sigmas | 2..8 | design | The least gain that is a nest. Noise alone seldom reaches this.
    nest_press_g = 0.3  # g | 0..2 | fitted | Fingers that lay a nest press on it, where those that hang a cat hold it up.
    nest_on_top_mm = 45.0  # mm | 10..120 | physics | How well so light a weight is located.
    nest_not_due_mm = 60.0  # mm | 0..200 | rules | A tower that is owed no nest counts as this much further off.

    # A tower moved
    move_min_mm = 2.0  # mm | 0.5..15 | fitted | The least shift of a tower. A cord's pull settles by about this after any touch.
    move_max_mm = 120.0  # mm | 30..250 | rules | The greatest shift of a tower, within one plate.
    move_plate_slack_g = 1.0  # g | 0.1..4 | fitted | Beyond noise, the most that a plate's force changes, as cords pull differently.
    move_total_slack_g = 0.1  # g | 0..1 | fitted | Beyond `move_total_sigmas`, the most that the board's total changes when a tower is moved.
    move_total_sigmas = 6.0  # sigmas | 2..12 | design | The noise allowed in the board's total, in one plate's sigmas: three of the plates' sum.

    # A cord touched, by weight. Its sigmas are of a plate's three loads together, where noise gives 1.5.
    touch_brief_frames = 12  # frames | 4..24 | fitted | The middle of a brief touch.
    touch_long_frames = 26  # frames | 12..64 | fitted | The middle of a long touch.
    touch_min_distance = 18  # - | 16..64 | fitted | The least peak distance from the baseline. Noise sometimes reaches the 16 that opens an episode.
    touch_min_g = 0.3  # g | 0.05..2 | fitted | The lightest touch on one plate.
    touch_firm_g = 0.48  # g | 0.1..3 | fitted | The lightest touch whose lean is trusted. Under this, noise can halve the lean.
    touch_max_g = 6.0  # g | 2..30 | fitted | The greatest peak of a touch that is judged by its lean.
    touch_push_max_g = 15.0  # g | 2..60 | physics | A harder push would pull the towers over, so it is a finger on the board.
    touch_push_g = 1.0  # g | 0.3..6 | fitted | A downward push this hard is a touch if it is near a cord, though the towers tip. A nudge is sideways.
    touch_push_off_mm = 45.0  # mm | 10..100 | fitted | The furthest that a push may be from the line between a cord's feet, as a tipping tower shifts it.
    touch_impulse_g_s = 0.1  # g.s | 0.02..2 | physics | The least net impulse of a finger on towers that rock: half a gram for 0.2 s.
    touch_aliasing_s = 0.02  # s | 0..0.1 | physics | The error of that impulse for each gram of the hardest jolt, which lasts under two readings.
    touch_placing_max_g = 3.5  # g | 1..10 | fitted | A pole that is tried on a plate bears on it with more.
    grip_frames = 80  # frames | 30..240 | physics | A hand that strays on to a cord is pulled back within this. One that stays is holding a tower.
    touch_first_sigmas = 6.0  # sigmas | 3..15 | fitted | The least pulse on the first plate.
    touch_second_sigmas = 4.0  # sigmas | 2..10 | design | The least pulse on the second plate: one chance in a thousand.
    touch_faint_sigmas = 3.0  # sigmas | 1.5..10 | fitted | A fainter pulse on the second plate is enough, if it is within `touch_end_ratio` of the first.
    touch_end_ratio = 3.0  # - | 1.5..10 | fitted | A plate whose pulse is this many times smaller than the first's bears no end of the cord.
    touch_peak_sigmas = 4.5  # sigmas | 3..8 | design | Of one frame: more than noise reaches during a placement.
    touch_after_ratio = 1.3  # - | 1..3 | fitted | A pulse is judged this much less strictly against the level that follows it.
    touch_sway_share = 0.8  # - | 0..3 | fitted | Of the mean sway, what is left in a pulse.
    touch_on_pole_mm = 15.0  # mm | 5..40 | rules | A press this near a foot may be on the pole: its radius, and the error of its place.
    touch_sure_lean_mm = 45.0  # mm | 10..150 | fitted | Lean a gram under which it is a cord. A brushed pole leans far; a cord's two leans mostly cancel.
    touch_max_lean_mm = 125.0  # mm | 45..400 | fitted | Lean a gram over which it is a brushed pole.
    touch_lean_per_level_mm = 35.0  # mm | 0..120 | fitted | Added to the lean allowed for each level, as a taller pair leans further.

    # A wired cord touched
    wired_edge_ff = 110  # fF | 30..500 | physics | The least change of a strip in four frames. An approaching hand takes ten times as long.
    wired_step_ff = 200  # fF | 50..1000 | physics | The least step. An earthed foot adds 300 fF or more, and half that under a thick plate.
    wired_even_ff = 70  # fF | 10..300 | fitted | Steps within this of one another are even, as when the laptop is touched.
    wired_even_max_ff = 450  # fF | 100..2000 | fitted | The greatest step that a hand on the laptop gives.
    wired_pole_g = 4.5  # g | 1..15 | fitted | More than a finger puts on a cord, and less than a pole in hand.
    wired_mirror_share = 0.25  # - | 0.05..0.8 | fitted | How closely the fall must mirror the rise.

    # Short circuits
    short_wait_frames = 72  # frames | 0..160 | fitted | Further weighing after a placement, as a tenth of a gram takes long.
    short_sigmas = 3.7  # sigmas | 2..8 | design | The least gain on a third plate, against its noise.
    short_zero_variance = 0.05  # - | 0..0.5 | fitted | The wander of a plate's zero over a hold, as a share of one frame's variance.
    short_min_g = 0.09  # g | 0.02..1 | fitted | The least gain on a third plate, as a weight.
    short_usual_g = 0.3  # g | 0.1..1 | physics | What a cord usually passes to the far pole of one that it lies on.
    short_wander_ratio = 2.0  # - | 0..6 | physics | A zero wanders this much further over a placement than over one second.
    short_max_g = 2.0  # g | 0.5..5 | physics | The greatest gain on a third plate. A whole cord weighs less.
    short_slack_mm = 20.0  # mm | 0..60 | fitted | A cord that ends this close to another may still lie on it.

    # Placements: deciding and pruning. A margin is a difference of log-probabilities.
    sure_probability = 0.99  # - | 0.8..0.9999 | design | Below this probability of its best placement, the board asks.
    student_t_dof = 10  # - | 3..50 | fitted | Degrees of freedom of the placement likelihoods. Fewer give heavier tails.
    prune_margin = 8.0  # - | 3..16 | design | A site or candidate this far under the best is dropped.
    piece_margin = 4.5  # - | 1..10 | design | A piece this far under the best is dropped.
    span_margin = 3.0  # - | 1..8 | design | A span between two new poles this far under the best is dropped.
    faint_hypothesis_margin = 3.5  # - | 1..10 | design | A hypothesis this far under the best is tried only where it differs from likelier ones.
    gate_sigmas = 5.5  # sigmas | 3..10 | design | A tower further than this from where a pole landed is not tried under it.
    gate_min_lever = 0.25  # - | 0.05..0.5 | rules | The other pole lies at least this share of a symmetric span beyond the load's centre.
    gate_pull_sigmas = 4.0  # sigmas | 2..10 | design | A tower further than this from a lone pole, beyond the cord's greatest pull, is not tried.
    outlier_surprise = 9.0  # - | 4..36 | design | A position whose squared error exceeds so many variances is given less weight.

    # Placements: the settled load
    assumed_noise_g = 0.1  # g | 0.02..1 | physics | One plate's noise in one frame, where no measured value is at hand.
    cell_lever_mm = 75  # mm | 30..200 | physics | Converts a plate's noise in force to its noise in moment.
    cell_position_mm2 = 0.25  # mm2 | 0.02..9 | physics | Variance of a load's centre from errors in the cells' positions.
    cell_gain_sigma = 0.002  # - | 0.0005..0.02 | physics | Relative error of a cell's calibration.
    stray_sigmas = 3.0  # sigmas | 2..8 | design | A change this large on a plate without a new pole counts towards the piece's weight.
    stray_floor_g2 = 0.01  # g2 | 0.001..0.5 | design | Added to the square of the threshold of `stray_sigmas`, for very quiet plates.
    second_pole_share = 0.6  # - | 0.3..0.9 | rules | A second plate holds a pole if it gained this share of the lightest pole.
    seam_min_g = 1.0  # g | 0.3..5 | design | The least stray load that may be part of a pole across a seam.
    seam_reach = 0.4  # diameters | 0.1..1 | rules | Part of a pole across a seam is centred within this distance of the pole's plate.

    # Placements: which piece
    taught_total_sigma_g = 0.07  # g | 0.02..1 | physics | Error of a taught Denchuu's weight, with the drift while it is held.
    taught_share_sigma = 0.002  # - | 0.0005..0.03 | physics | Error of a taught pole's share of its Denchuu's weight.
    piece_match_sigmas = 4.5  # sigmas | 2..10 | design | A taught piece further than this from the weight is no match.
    reused_piece_probability = 0.02  # - | 0.001..0.5 | design | Prior of a piece that seems to stand already, as it may have been taken for its twin.
    reused_piece_sigmas = 2.0  # sigmas | 0..6 | design | Added to the misfit of a piece that seems to stand already.
    recalled_piece_probability = 0.95  # - | 0.5..1 | design | The probability that the journal names the right piece.
    wrong_color_probability = 0.005  # - | 0.0001..0.5 | design | Prior of a player taking another colour than was drawn.
    wrong_color_sure = 0.95  # - | 0.5..0.9999 | design | A colour other than the one drawn is named only above this probability.
    humidity_sigma = 0.01  # - | 0.002..0.06 | physics | Spread of today's weight over the taught weight, before any piece is weighed.
    other_day_probability = 0.3  # - | 0.01..1 | design | The odds that it is further off than that, by up to `damp_share`.
    rare_day_probability = 0.02  # - | 0.001..0.3 | design | The odds that it is off by up to twice `damp_share`, as after a move to another climate.
    humidity_wrong_probability = 0.03  # - | 0.001..0.5 | design | The probability that one such piece misled the estimate.
    humidity_min_probability = 0.0005  # - | 0.00001..0.1 | design | An estimate of the humidity under this share of the best is dropped.

    # Placements: pieces that were not taught
    untaught_diameter_mm = 19.0  # mm | 8..40 | rules | A pole's diameter.
    untaught_lightest_g = 10.0  # g | 4..40 | rules | The lightest Denchuu.
    untaught_usual_g = 40.0  # g | 10..100 | rules | A typical Denchuu.
    untaught_heaviest_g = 120.0  # g | 50..300 | rules | The heaviest Denchuu.
    untaught_mm_per_g = 5.2  # mm/g | 1..25 | physics | A hardwood pole's length for its weight.
    untaught_cord_mm = 280.0  # mm | 100..500 | rules | A cord's length.
    untaught_share_sigma = 0.025  # - | 0.005..0.1 | design | Error of each trial share of the weight.
    tallest_pole_mm = 160.0  # mm | 80..300 | rules | The tallest pole of any box.

    # Placements: cords
    cord_g_per_mm = 0.0045  # g/mm | 0.001..0.012 | physics | Braided cord of 2 to 3 mm weighs 2.5 to 7 g a metre.
    cord_force_sigma = 0.35  # - | 0.05..1 | physics | Relative error of a cord's pull and weight shift, as its weight is not taught.
    cord_rough_force_sigma = 1.0  # - | 0.3..3 | design | As `cord_force_sigma`, before the height of the cord's other end is known.
    cord_tautest = 0.97  # - | 0.8..0.995 | fitted | The greatest distance between a cord's ends, as a share of its length.
    cord_length_mm2 = 25.0  # mm2 | 1..400 | rules | Variance of a cord's free length, from its knots.
    cord_overstretch_probability = 0.002  # - | 0.0001..0.1 | design | Floor for a span that seems too long, as tower heights may be wrong.
    cord_stiffness_g2 = 0.0049  # g2 | 0.0001..0.25 | physics | Variance of the sideways force from a cord's bending stiffness.
    cord_swing_g = 0.035  # g | 0.005..0.3 | fitted | Sideways force of a cord that is still swinging.
    cord_sharing_g2 = 0.0064  # g2 | 0.0004..0.5 | fitted | Variance of how a cord's weight divides between level ends.
    cord_max_pull_g = 1.5  # g | 0.5..5 | physics | The greatest sideways pull of a cord.
    cord_max_shift_g = 1.2  # g | 0.3..4 | physics | The most weight that a cord moves to its higher end.
    share_error_sigmas = 2.0  # sigmas | 1..6 | design | Error allowed in the weight's division between two plates, before a seam is suspected.

    # Placements: where players put poles
    stacking_probability = 0.5  # - | 0.05..0.95 | fitted | Prior of a pole going on a tower, where the plate has one.
    stacking_offset_mm2 = 2.25  # mm2 | 0.2..25 | fitted | Variance of a pole's offset from the one below.
    crowding_probability = 0.3  # - | 0.01..0.9 | fitted | The share of new towers that stand within a finger's width of another.
    finger_mm = 14  # mm | 6..30 | physics | A finger's width.
    usual_gap_mm = 2  # mm | 0..8 | fitted | The least gap that a careful player leaves to a pole or an edge.
    usable_area_share = 0.7  # - | 0.3..1 | rules | The share of a plate on which a pole's centre can stand.
    overlap_probability = 0.0002  # - | 0.00001..0.05 | design | Floor for a foot that overlaps a tower or an edge, as the tower may be mislocated.
    usual_span_mm = 70  # mm | 30..200 | fitted | Converts an error in the weight's division to an error in the load's centre.
    closest_span = 1.4  # diameters | 1..3 | physics | The least distance between a Denchuu's poles, which leaves room for fingers.
    cramped_probability = 0.002  # - | 0.0001..0.2 | design | Floor for poles that stand closer than that.
    missed_poles_max = 2  # poles | 0..6 | design | Poles of one tower that a correction may say the board never saw.
    missed_tower_margin = 9.0  # - | 2..20 | design | Penalty for a tower that a correction needs and the board never saw.

    # Placements: the map of towers
    misread_probability = 0.01  # - | 0.0005..0.2 | design | The probability that a placement's hand cues, or a push, were misread altogether.
    hypothesis_min_probability = 0.003  # - | 0.0001..0.1 | design | A candidate under this share of the best makes no hypothesis.
    hypothesis_merge_mm2 = 36.0  # mm2 | 4..225 | design | Candidates whose feet are within this squared distance make one hypothesis.
    hypothesis_same_mm2 = 2.0  # mm2 | 0.5..16 | design | Hypotheses that agree within this, plus their variance, are merged.
    pair_anticorrelation = 0.85  # - | 0..0.98 | physics | Negative correlation between the errors of two feet that were weighed as one.
    located_mm2 = 3.24  # mm2 | 0.5..16 | fitted | A foot with a greater variance is poorly located, and is never called misplaced.
    blur_mm2 = 144.0  # mm2 | 25..900 | design | Variance added to poorly located towers in the fallback hypothesis.
    recalled_mm2 = 4.0  # mm2 | 1..36 | fitted | Variance of a tower from the journal that was once weighed alone on its plate.
    recalled_paired_mm2 = 49.0  # mm2 | 4..400 | fitted | Variance of a tower from the journal that never was.
    entered_mm2 = 1225.0  # mm2 | 100..5000 | rules | Variance of a foot of which only the plate is known.
    pushed_mm2 = 2.25  # mm2 | 0.25..25 | fitted | Variance added to a tower that was pushed.
    push_sigma = 0.1  # - | 0.02..0.5 | fitted | Relative error of a push's length, as cats and cords add to a tower's weight.
    push_contact_sigma_mm = 15.0  # mm | 3..50 | fitted | Error of where the pushing hand was located.
    resurvey_mm = 2.0  # mm | 1..10 | design | A tower's new position is journalled if it differs by this much.
    touching_gap_mm = 0.8  # mm | 0..3 | design | A new foot this close to a tower is queried as touching it.
    overhang_sigmas = 1.5  # sigmas | 0..5 | design | A new foot is queried if it overhangs its plate by this much.
    overhang_seam_radii = 1.5  # radii | 1..3 | rules | An overhanging foot is on a seam if another plate is this near.

    # Placements: foil feet, with wired cords
    foil_foot_ff = 370  # fF | 50..2000 | physics | The rise of a strip under one foil disc of 2 cm.
    foil_foot_sigma_ff = 80  # fF | 10..500 | fitted | How much one foot's rise differs from another's.
    foil_hover_sigma_ff = 90  # fF | 10..500 | fitted | Difference between the strips from a hand that is still near.
    foil_miscount_probability = 0.002  # - | 0.0001..0.5 | design | Floor for a count of feet that the strip contradicts.

    # Placements: hands
    handling_min_frames = 24  # frames | 24..60 | design | The shortest handling from which cues are read.
    handling_held_mg = 500  # mg | 100..3000 | fitted | A plate this far from its final force is still held.
    handling_held_sigmas = 5.0  # sigmas | 3..10 | design | As `handling_held_mg`, in units of noise. The greater applies.
    hand_lean = 0.5  # - | 0.05..0.8 | physics | A hand's sideways push along either axis, as a share of what would tip the tower. A force anywhere on the foot gives a half. The board starts from this, and learns its players'.
    hand_lean_prior_poles = 2  # poles | 1..100 | design | `hand_lean` counts as so many landings.
    hand_lean_poles = 16  # poles | 2..100 | design | The learned lean follows about so many of the latest landings.
    hand_balance_sigma = 0.55  # - | 0.1..1.5 | fitted | Spread of the logarithm of the ratio of the two hands' forces.
    hand_press_log = 0.3  # - | -0.5..1.5 | fitted | Mean logarithm of the force on a held pole over its weight.
    hand_press_variance = 0.1764  # - | 0.02..1.5 | fitted | The variance that goes with `hand_press_log`.
    hand_slide_mm2 = 4.0  # mm2 | 0.25..64 | fitted | Variance of how far a pole slides between landing and release.
    hand_roughness = 0.05  # - | 0.01..0.3 | fitted | Prior of the relative change of a hand's force within one landing's time.
    hand_unsteady_mm = 60.0  # mm | 10..200 | fitted | How far from the second pole the first hand's changes of force act.

    # Placements: the poles' landing
    landing_frames = 5  # frames | 3..8 | fitted | The time in which a pole's weight comes on to the plate.
    landing_early_frames = 48  # frames | 16..120 | design | A step this early is a landing even if no hand is seen after it.
    landing_min_mg = 1000  # mg | 300..4000 | design | The least load before a step that may be the second pole.
    landing_rise_divisor = 8  # - | 3..30 | design | A second pole's step adds at least the load after it divided by this.
    landing_jump_weight = 30  # 1/mm | 0..120 | fitted | In ranking steps, a jump of the centre by 1 mm counts as so many thousandths of rise.
    landing_risen_percent = 93  # % | 80..99 | fitted | A rise has ended when the load is this share of that two frames later.
    landing_clear_margin = 2.5  # - | 0..8 | design | With log-odds nearer to zero than this, the landing is not used.
    landing_skew_variance = 49.0  # mm2 frames2 | 4..900 | physics | Error of a rising load's lead, as a plate's cells convert at different instants.
    landing_delay_frames = 2.6  # frames | 0.5..6 | fitted | Usual delay between two poles that land together.
    landing_delay_per_width = 4.4  # - | 1..10 | fitted | Further delay for each frame by which their common rise is wider.
    landing_min_delay_frames = 0.3  # frames | 0.05..2 | fitted | The least such delay.
    landing_delay_sigma = 0.11  # - | 0.02..0.8 | fitted | Relative error of that delay.
    landing_lead_variance = 0.0064  # frames2 | 0.0004..0.25 | fitted | Variance of the lead over the span.
    landing_slow_probability = 0.15  # - | 0.01..0.9 | fitted | The probability that a wide rise is a gentle hand and not a delay.
    landing_slow_sigma = 0.6  # - | 0.1..2 | fitted | Relative error of the lead in that case.

    # Placements: logistic regression for a step being the second pole's landing. `nekoboard tune` refits it.
    step_intercept = 4.1  # - | -40..40 | fitted | The constant term.
    step_rise_weight = 5.9  # - | -20..20 | fitted | Weight of log(the share of the force that the step adds).
    step_roughness_weight = -3.0  # - | -20..20 | fitted | Weight of log(the hand's usual relative change of force).
    step_time_weight = -1.8  # - | -20..20 | fitted | Weight of log(frames before the step).
    step_offset_weight = 3.1  # - | -20..20 | fitted | Weight of log(3 + mm from the load before the step to its final centre).
    step_side_weight = -2.5  # - | -20..20 | fitted | Weight of the cosine between that offset and the step's.
    step_lead_weight = -2.0  # - | -20..20 | fitted | Weight of log(10 + the lead of the first rise, in mm frames).

    # Placements: sway while both poles are held
    sway_independence = 0.35  # - | 0.05..1 | fitted | Independent samples in one move between blocks of frames.
    sway_size_dof = 14  # - | 2..60 | fitted | Degrees of freedom of the prior on the sway's size.
    sway_outlier_probability = 0.01  # - | 0.00001..0.2 | design | Floor for a sway that misleads, as when a pole is slid.
    sway_noise_share = 1.5  # - | 0.2..6 | physics | Variance of a move from noise, over that of one frame.
    sway_noise_floor_mm2 = 0.01  # mm2 | 0.001..1 | design | Added to the variance of a move from noise.
    sway_press_variance = 0.0196  # - | 0.002..0.2 | fitted | Mean square relative change of a typical hand's force in one block.
    sway_lean_variance = 0.0256  # - | 0.002..0.3 | fitted | Mean square change of that hand's lean, as a share of what would tip the tower.
    sway_lean_power = 0.7  # - | 0.2..1.2 | fitted | The second of those grows with this power of the first.

    # Placements: release, and the wobble after it
    release_frames = 8  # frames | 4..14 | fitted | The time that a hand takes to let go.
    release_lean = 0.29  # - | 0.05..0.9 | fitted | As `hand_lean` for the last hand, with the wobble of the free tower.
    release_pull_mm = 0.9  # mm | 0.1..5 | fitted | Shift of the load as the free tower takes the cord's pull.
    release_together_odds = 0.25  # - | 0.02..4 | fitted | Odds of both hands leaving at once, against a given one leaving last.
    wobble_delay_frames = 3  # frames | 0..10 | design | The wait between the last sign of a hand and measuring the wobble.
    wobble_mm = 0.88  # mm | 0.1..5 | fitted | RMS moment of a released tower over its weight.
    wobble_size_variance = 1.1025  # - | 0.1..9 | fitted | Variance of the logarithm of its mean square.
    wobble_rate = 1.6  # - | 0.3..4 | fitted | Mean square change in two frames over mean square moment, for a tower of 100 mm (about 8 Hz).
    wobble_rate_power = 0.82  # - | 0..2 | fitted | `wobble_rate` falls with this power of a tower's height.
    wobble_rate_variance = 0.1444  # - | 0.02..4 | fitted | Variance of the logarithm of `wobble_rate`.
    wobble_noise_rate = 1.6  # - | 0.5..2.5 | physics | As `wobble_rate`, for noise alone.
    wobble_min_height_mm = 30  # mm | 10..80 | rules | A shorter tower rocks as if it were this tall.
    wobble_outlier_density = 0.05  # - | 0.0005..1 | design | Floor for a wobble unlike the model's.

    # The load check
    displaced_g_mm = 300.0  # g.mm | 100..2000 | physics | After a fall is undone, a plate whose moment is off by more has not been rebuilt. A light pole that lies down moves its weight by 30 mm.
    moment_drift_g_mm = 150.0  # g.mm | 50..1000 | design | A change in the moments' zero beyond this is journalled. It would misplace a pole of 15 g by 10 mm.
    emptied_frames = 800  # frames | 160..1000 | design | How long a board may be empty, with one Denchuu owed back to it, before the game is abandoned.
