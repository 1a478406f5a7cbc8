"""Splits an episode at a placement that was never confirmed: the next action came too soon, or a sleeve
lies on a plate.
"""

from nekoboard.sense import loads
from nekoboard.sense.features import weighed
from nekoboard.sense.nekojima.detectors import Detection, Features, Inventory, Params
from nekoboard.sense.nekojima.detectors.placement import Placement, fits_well, release_seen
from nekoboard.sense.scales import Scales
from nekoboard.sense.task import Sliced


class _Pause:
    """A stable period too brief to confirm, in which the plates bore just a Denchuu."""

    def __init__(self, features: Features, inventory: Inventory) -> None:
        self.load, self.level = features.change, features.level
        self.frames, self.ended_at = features.stable_frames, features.frame
        # A match on each of two plates is trusted. One pole in a steady hand can match a piece's total.
        self.both_poles = inventory.pieces.is_a_pair(features.change_g, 0)


class EpisodeSplitter:
    def __init__(self, scales: Scales, inventory: Inventory, params: Params) -> None:
        self._scales, self._inventory, self._params = scales, inventory, params
        self.reset()

    def reset(self) -> None:
        self._pause: _Pause | None = None
        self._was_split = False  # in this episode, so less evidence will do for the next

    def note_split(self) -> None:
        self._pause, self._was_split = None, True

    def note_pause(self, features: Features, released: bool = False) -> "Sliced[None]":
        """Keep this stable period, if it could be a placement and is not a cat going on after one.

        It could if a well-fitting Denchuu is known to have been `released`.
        """
        kept, params = self._pause, self._params
        if self._is_too_brief(features.stable_frames):
            return
        if features.hides_tremor() and features.stable_frames < params.settle_short_frames:
            return
        if kept and kept.frames >= params.pause_cat_frames:
            gained_g, error_g = (
                features.total_g - loads.total_g(kept.load),
                params.zero_sigmas * features.sigma_g,
            )
            same_but_longer = gained_g < error_g and features.stable_frames > kept.frames
            if (
                -error_g < gained_g < self._inventory.pieces.heaviest_cat_g + params.cat_margin_g
                and not same_but_longer
            ):
                return
        pause = _Pause(features, self._inventory)
        if not (pause.both_poles or released):
            yield
            if not fits_well(features.change_g, features, self._inventory, params):
                return
            yield
            if not release_seen(features, params):
                return
        self._pause = pause

    def extend_pause(self) -> None:
        """Call while a stable period that has been noted goes on."""
        stability, pause = self._scales.stability, self._pause
        if not pause or pause.ended_at <= stability.since:
            return
        if abs(stability.gained_mg() / 1000 - loads.total_g(pause.load)) < self._params.pause_same_g:
            pause.frames, pause.ended_at = stability.frames, self._scales.episode.frame

    def while_moving(self) -> "Sliced[Detection | None] | None":
        stability, frame, pause = self._scales.stability, self._scales.episode.frame, self._pause
        if stability.frames:
            if pause and pause.ended_at > stability.since:
                self.extend_pause()
            elif (pause or not self._is_too_brief(stability.frames)) and self._is_heavy(
                stability.gained_mg()
            ):
                return self._look_at_pause()
        elif (
            pause
            and (pause.both_poles or self._was_split)
            and frame - pause.ended_at <= self._params.next_pole_frames
        ):
            return self._look_for_next_pole(pause)
        elif frame > self._params.sleeve_frames and frame & 15 < 2:
            return self._look_under_sleeve()
        return None

    def confirm_split(self, features: Features) -> "Sliced[Detection | str]":
        """A pause was a placement if what has come since is a second Denchuu or a cat."""
        pause, inventory, params = self._pause, self._inventory, self._params
        if not pause:
            return "the episode had no earlier pause at a Denchuu's weight"
        since_g = loads.forces_g(loads.minus(features.change, pause.load))
        if min(since_g) < -2 * params.pause_loss_g:
            return "a plate has lost twice `pause_loss_g` since the pause, so a hand was on it"
        hooked = (
            pause.frames >= params.pause_cat_frames
            and features.stable_since - pause.ended_at > params.hooking_min_frames
            and min(since_g) > -params.pause_loss_g
        )
        yield
        a_cat = hooked and inventory.pieces.is_a_cat(sum(since_g), features.sigma_g)
        a_pair = inventory.pieces.is_a_pair(since_g, 0)
        if not (a_cat or a_pair or fits_well(since_g, features, inventory, params)):
            return "what came since the pause is neither a Denchuu nor a cat"
        yield
        trusted = a_pair or self._was_split or features.stable_frames >= params.settle_short_frames
        if pause.both_poles or (trusted and not fits_well(features.change_g, features, inventory, params)):
            return self._split(pause)
        return "the pause may have been one pole of this Denchuu, in a steady hand"

    def _look_at_pause(self) -> "Sliced[Detection | None]":
        stability = self._scales.stability
        features = yield from weighed(self._scales, stability.weigh(), stability.frames)
        split = yield from self.confirm_split(features)
        if not isinstance(split, str):
            return split
        yield from self.note_pause(features)
        return None

    def _look_for_next_pole(self, pause: _Pause) -> "Sliced[Detection | None]":
        episode, params = self._scales.episode, self._params
        if episode.frame - episode.jolt_at < params.ringing_frames:
            return None  # the peaks of a rocking tower weigh as much
        now = episode.change(self._scales.trace.means(0, 2, True))
        since_g = [now[column] - pause.load[column] for column in (0, 3, 6, 9)]
        least_g = params.next_pole_g / (2 if self._was_split else 1)
        if max(since_g) <= least_g or min(since_g) <= -params.pause_loss_g:
            return None
        yield
        return self._split(pause)

    def _look_under_sleeve(self) -> "Sliced[Detection | None]":
        scales, frames, before = self._scales, self._params.sleeve_frames, self._pause
        level = scales.stability.level_without_moving_plate(frames)
        if not (level and self._is_heavy(round(1000 * loads.total_g(scales.episode.change(level))))):
            return None
        yield from self.note_pause((yield from weighed(scales, level, frames)))
        pause = self._pause
        return self._split(pause) if pause and pause is not before and pause.both_poles else None

    def _is_too_brief(self, frames: int) -> bool:
        return frames < self._params.pause_frames and not self._was_split

    def _is_heavy(self, gained_mg: int) -> bool:
        least_mg = 1000 * (1 - self._params.denchuu_margin_share) * self._inventory.pieces.lightest_g
        return self._scales.episode.impact_at < 0 and gained_mg >= least_mg

    def _split(self, pause: _Pause) -> Detection:
        split = Placement([], 0, pause.load)
        split.split_level = pause.level
        return split
