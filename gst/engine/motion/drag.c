/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/drag.h"

#include "motion/hit.h"

/* Authored: the time constant that smooths a finger's speed, the pause before a lift that makes the
 * speed 0, and the limit on how hard a glide brakes before an end. */
#define SPEED_SMOOTHING_S 0.025
#define RESTED_S 0.05
#define MAX_BRAKING_PER_S 15

void
glass_drag_rest (GlassDragState *state, double travel)
{
  state->travel = state->choice =
      (GlassTween){.start_s = -INFINITY, .end_s = -INFINITY, .from = {travel}, .to = travel};
}

GlassTrack
glass_drag_knob_track (const GlassPose *pose, const GlassFrameParams *frame)
{
  const GlassDrag *drag = glass_control_of (&pose->settings)->drag;
  GlassTrack track = drag->track (pose, frame);
  GlassPose moved = *pose;

  drag->move (&moved, &(GlassTravel){0}, frame);
  track.origin_px = moved.knob_x;
  drag->move (&moved, &(GlassTravel){1}, frame);
  track.step_px = MAX (moved.knob_x - track.origin_px, 1e-3);
  return track;
}

static double
nearest_stop (GlassTrack track, double travel)
{
  return rint (CLAMP (travel, 0, track.last_stop));
}

/* Past an end, the travel goes ever more slowly towards its limit. */
static double
rubber_band (double travel, GlassTrack track, double limit, double slope)
{
  double within = CLAMP (travel, 0, track.last_stop), past = (travel - within) * slope;

  return limit > 0 ? within + past * limit / (fabs (past) + limit) : within;
}

/* Live touches come several to a frame, all with its time. */
static void
sample_finger (GlassDragState *state, const GlassTouch *touch, double place)
{
  gboolean is_new = touch->time_s > state->latest.time_s;

  /* A lift with no movement keeps the last speed, unless the finger had paused. */
  if (glass_phase_lifts (touch->phase) && place == state->latest.place) {
    state->latest.speed *= touch->time_s - state->latest.time_s < RESTED_S;
    return;
  }
  if (is_new)
    state->before = state->latest;

  double elapsed_s = touch->time_s - state->before.time_s,
         kept = exp (-elapsed_s / SPEED_SMOOTHING_S);

  state->latest.time_s = touch->time_s;
  state->latest.place = place;
  if (elapsed_s > 0)
    state->latest.speed =
        kept * state->before.speed + (1 - kept) * (place - state->before.place) / elapsed_s;
}

static void
choose (GlassDragState *state, double time_s, double choice, const GlassDrag *drag)
{
  if (choice != state->choice.to)
    state->choice =
        glass_tween_spring (time_s, glass_tween_at (&state->choice, time_s), choice,
                            choice > state->choice.to ? drag->choice_up : drag->choice_down, TRUE);
}

static void
take_hold (GlassDragState *state, const GlassTouch *touch, double finger, gboolean jumps,
           const GlassDrag *drag, const GlassFrameParams *frame)
{
  double now = glass_tween_at (&state->travel, touch->time_s).value;

  /* A sheet jumps to the finger only while it is still closed. */
  jumps &= !drag->close || (now < 0.5 && glass_touch_is_at_top (touch, frame));
  state->origin = state->choice.to;
  state->grab = jumps ? 0 : now - finger;
  state->is_dragging =
      drag->taps_choose ? fabs (finger - state->origin) < 0.5 : jumps || drag->slop_pt == 0;
  state->start = state->latest.place = finger;
  state->latest.time_s = touch->time_s;
  state->latest.speed = 0;
  state->before = state->latest;
}

static void
release (GlassDragState *state, const GlassTouch *touch, double held, GlassTrack track,
         double per_pt, const GlassDrag *drag, gboolean calm)
{
  GlassMotionState now = glass_tween_at (&state->travel, touch->time_s);
  gboolean is_past_end = now.value < 0 || now.value > track.last_stop;

  if (drag->follow.stiffness == 0 && state->is_dragging)
    now = (GlassMotionState){
        held, fabs (state->latest.speed) >= drag->min_flick_pt_per_s * per_pt && !is_past_end
                  ? state->latest.speed
                  : 0};

  double goal = held + now.velocity * drag->flick_s;

  if (touch->phase == GLASS_PHASE_CANCEL)
    goal = state->origin;
  else if (!state->is_dragging)
    goal = drag->toggles ? track.last_stop - state->origin : state->origin;
  goal = drag->is_continuous ? CLAMP (goal, 0, track.last_stop) : nearest_stop (track, goal);

  GlassSpring spring = is_past_end && drag->rebound.stiffness > 0 ? drag->rebound : drag->settle;

  /* A glide that would pass an end gets a stiffer spring, which stops it there. */
  if (drag->is_continuous && (goal == 0 || goal == track.last_stop) && goal != now.value)
    spring.stiffness = fmax (
        spring.stiffness, pow (CLAMP (now.velocity / (goal - now.value), 0, MAX_BRAKING_PER_S), 2));
  if (state->is_dragging || goal != state->travel.to)
    state->travel = glass_tween_spring (touch->time_s, now, goal, spring,
                                        calm || (drag->is_continuous && !is_past_end));
  choose (state, touch->time_s, goal, drag);
}

void
glass_drag_touch (GlassDragState *state, const GlassDrag *drag, const GlassTouch *touch,
                  gboolean is_on_item, const GlassPose *plain, const GlassFrameParams *frame)
{
  gboolean is_exact = touch->finger == GLASS_MOUSE_FINGER && drag->mouse_is_exact;
  GlassTrack track = is_exact ? glass_drag_knob_track (plain, frame) : drag->track (plain, frame);
  double per_pt =
      frame->scale / (drag->is_vertical ? 1 : frame->pixel_aspect) / fabs (track.step_px);
  double finger = ((drag->is_vertical ? touch->y : touch->x) - track.origin_px) / track.step_px;
  gboolean lands = touch->phase == GLASS_PHASE_DOWN;

  if (lands) {
    if (!drag->is_continuous)
      state->choice.to = nearest_stop (track, state->choice.to);
    take_hold (state, touch, finger, drag->jumps || (is_exact && !is_on_item), drag, frame);
  }
  if (!is_exact)
    sample_finger (state, touch, finger);
  /* The drag begins at the slop's edge, so that nothing jumps. */
  if (!state->is_dragging && !drag->taps_choose &&
      fabs (finger - state->start) > drag->slop_pt * per_pt) {
    state->is_dragging = TRUE;
    state->grab = glass_tween_at (&state->travel, touch->time_s).value - state->start -
                  copysign (drag->slop_pt * per_pt, finger - state->start);
  }

  double held =
      rubber_band (finger + state->grab, track, drag->overrun_pt * per_pt, drag->overrun_slope);
  double within = CLAMP (held, 0, track.last_stop);

  if (drag->taps_choose && !state->is_dragging && is_on_item && touch->phase == GLASS_PHASE_UP)
    state->origin = nearest_stop (track, finger);
  if (glass_phase_lifts (touch->phase)) {
    release (state, touch, held, track, per_pt, drag, frame->reduce_motion);
  } else if (state->is_dragging) {
    state->travel = glass_tween_spring (
        touch->time_s, glass_tween_at (&state->travel, touch->time_s), held,
        lands && drag->snaps ? drag->settle : drag->follow, frame->reduce_motion);
    if (drag->is_continuous || (drag->toggles && within == nearest_stop (track, within)))
      choose (state, touch->time_s, within, drag);
  }
}

void
glass_drag_send (GlassDragState *state, double time_s, double goal, const GlassPose *plain,
                 const GlassFrameParams *frame)
{
  const GlassDrag *drag = glass_control_of (&plain->settings)->drag;
  GlassSpring spring =
      goal < state->choice.to && drag->retreat.stiffness > 0 ? drag->retreat : drag->settle;

  state->travel = glass_tween_spring (time_s, glass_tween_at (&state->travel, time_s), goal, spring,
                                      frame->reduce_motion);
  choose (state, time_s, goal, drag);
}
