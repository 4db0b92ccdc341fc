/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/timeline.h"

#include "model/roles.h"
#include "motion/gesture.h"

/* Authored. */
#define APPEAR_S 0.32
#define VANISH_S 0.24

/* What one cue does to its property, until the next. */
typedef struct {
  GlassTween move; /* For a colour, from 0 to 1. */
  const GlassKeyframe *keyframe;
  double before, after; /* `after` differs from the move's end where it is "the role's own". */
} Key;

typedef struct {
  GlassSettings first;
  guint64 animated;
  GArray *tracks[GLASS_PROPERTY_END]; /* Key, in time order, for each that is animated. */
} Tracks;

struct GlassTimeline {
  const GlassScene *scene;
  GlassFrameParams frame;
  double zoom;             /* Rows for each of the scene's px, */
  double zoom_x;           /* and columns. */
  double slack_x, slack_y; /* What the frame has beyond the scene. */
  Tracks glasses[];
};

static double
zoom_of (const GlassScene *scene, const GlassFrameParams *frame)
{
  if (scene->width == 0)
    return 1;
  return MIN (frame->width * frame->pixel_aspect / scene->width, frame->height / scene->height);
}

float
glass_scene_scale (const GlassScene *scene, const GlassFrameParams *frame)
{
  double scale =
      scene->scale > 0 ? scene->scale : MIN (scene->width, scene->height) / GLASS_PHONE_WIDTH_PT;

  return MIN (scale * zoom_of (scene, frame), GLASS_MAX_SCALE);
}

/* From the scene's px to the frame's. */
static double
fit (const GlassTimeline *timeline, guint index, GlassAnchor anchor, GlassProperty property,
     double value)
{
  if (glass_scene_glass (timeline->scene, index)->settings.inside)
    anchor = (GlassAnchor){0};
  switch (property) {
  case GLASS_PROPERTY_X:
    return value * timeline->zoom_x + timeline->slack_x * anchor.x;
  case GLASS_PROPERTY_Y:
    return value * timeline->zoom + timeline->slack_y * anchor.y;
  case GLASS_PROPERTY_WIDTH:
    return value * timeline->zoom_x;
  case GLASS_PROPERTY_HEIGHT:
  case GLASS_PROPERTY_SPACING:
  case GLASS_PROPERTY_RADIUS:
    return value < 0 ? value : value * timeline->zoom;
  default:
    return value;
  }
}

GlassTouch
glass_timeline_touch (const GlassTimeline *timeline, guint index)
{
  const GlassSceneTouch *entry = &g_array_index (timeline->scene->touches, GlassSceneTouch, index);
  GlassTouch touch = entry->touch;

  touch.x = touch.x * timeline->zoom_x + timeline->slack_x * entry->anchor.x;
  touch.y = touch.y * timeline->zoom + timeline->slack_y * entry->anchor.y;
  return touch;
}

/* Weighted by alpha, so that a colour keeps its hue as it fades from none. */
static guint32
mix_colours (guint32 from, guint32 to, double fraction)
{
  double from_weight = (from >> 24) * (1 - fraction), to_weight = (to >> 24) * fraction;
  double alpha = from_weight + to_weight;
  guint32 mixed = (guint32) lrint (alpha) << 24;

  for (int shift = 0; shift < 24 && alpha > 0; shift += 8)
    mixed |= lrint (((from >> shift & 255) * from_weight + (to >> shift & 255) * to_weight) / alpha)
             << shift;
  return mixed;
}

static void
apply (const Key *key, double time_s, GlassSettings *settings)
{
  GlassProperty property = key->keyframe->property;
  double value = glass_tween_at (&key->move, time_s).value;

  if (key->keyframe->texts)
    memcpy (glass_property_texts (property, settings), key->keyframe->texts,
            glass_property_count_texts (property) * sizeof (char *));
  else if (time_s >= key->move.end_s)
    glass_property_put (property, settings, key->after);
  else if (property == GLASS_PROPERTY_TINT_COLOR)
    settings->tint_color = mix_colours (key->before, key->after, CLAMP (value, 0, 1));
  else if (property == GLASS_PROPERTY_X || property == GLASS_PROPERTY_Y)
    glass_property_put (property, settings, value);
  else /* A spring may overshoot, but not into "the role's own". */
    glass_property_put (property, settings, MAX (value, 0));
}

void
glass_timeline_read (const GlassTimeline *timeline, guint glass, double time_s,
                     GlassSettings *settings)
{
  const Tracks *tracks = &timeline->glasses[glass];

  *settings = tracks->first;
  for (guint64 left = tracks->animated; left; left &= left - 1) {
    GArray *track = tracks->tracks[__builtin_ctzll (left)];
    guint count = glass_count_until (track, offsetof (Key, move.start_s), time_s);

    if (count > 0)
      apply (&g_array_index (track, Key, count - 1), time_s, settings);
  }
}

static void
place (const GlassTimeline *timeline, guint index, double time_s, gboolean own_radius,
       GlassPose *pose)
{
  int parent_index = glass_scene_glass (timeline->scene, index)->parent;
  GlassPose parent;

  glass_timeline_read (timeline, index, time_s, &pose->settings);
  if (own_radius)
    pose->settings.radius = GLASS_ROLE_DEFAULT;
  if (parent_index >= 0)
    place (timeline, parent_index, time_s, FALSE, &parent);
  glass_pose_place (pose, parent_index >= 0 ? &parent : NULL, &timeline->frame);
  if (parent_index >= 0) {
    pose->settings.x = pose->rect.x - parent.rect.x;
    pose->settings.y = pose->rect.y - parent.rect.y;
  } else {
    pose->settings.x = pose->rect.x;
    pose->settings.y = pose->rect.y;
  }
}

/* The number that stands behind "not given" or "the role's own", or NAN where only the material
 * knows it. Any other value stands for itself. */
static double
resolve (const GlassTimeline *timeline, const GlassKeyframe *keyframe, double time_s, double value)
{
  gboolean is_place =
      keyframe->property == GLASS_PROPERTY_X || keyframe->property == GLASS_PROPERTY_Y;
  GlassPose pose;

  if (value >= 0 || (is_place && !isnan (value)))
    return value;
  place (timeline, keyframe->glass, time_s, TRUE, &pose);
  switch (keyframe->property) {
  case GLASS_PROPERTY_X:
    return pose.settings.x;
  case GLASS_PROPERTY_Y:
    return pose.settings.y;
  case GLASS_PROPERTY_WIDTH:
    return pose.rect.width;
  case GLASS_PROPERTY_HEIGHT:
    return pose.rect.height;
  case GLASS_PROPERTY_RADIUS:
    return MIN (pose.radius_px,
                MIN (pose.rect.width * timeline->frame.pixel_aspect, pose.rect.height) / 2);
  case GLASS_PROPERTY_DIM:
    return glass_roles[pose.settings.role].dim;
  default:
    return NAN;
  }
}

GlassEasing
glass_keyframe_easing (const GlassKeyframe *keyframe, gboolean falls)
{
  GlassEasing easing = keyframe->easing;

  if (easing.duration_s < 0)
    easing.duration_s =
        falls && keyframe->property == GLASS_PROPERTY_PRESENCE ? VANISH_S : APPEAR_S;
  return easing;
}

static Key
make_key (const GlassTimeline *timeline, const GlassKeyframe *keyframe, const Key *last)
{
  gboolean calm = timeline->frame.reduce_motion;
  Key key = {{.start_s = keyframe->time_s, .end_s = keyframe->time_s},
             keyframe,
             .after = fit (timeline, keyframe->glass, keyframe->anchor, keyframe->property,
                           keyframe->number)};
  GlassSettings settings = timeline->glasses[keyframe->glass].first;

  if (keyframe->texts)
    return key;
  if (last)
    apply (last, keyframe->time_s, &settings);
  key.before = glass_property_number (keyframe->property, &settings);

  GlassEasing easing = glass_keyframe_easing (keyframe, key.after < key.before);

  if (keyframe->property == GLASS_PROPERTY_TINT_COLOR) {
    key.move = glass_tween_begin (keyframe->time_s, (GlassMotionState){0}, 1, easing, calm);
  } else if (G_IS_PARAM_SPEC_DOUBLE (glass_property_spec (keyframe->property))) {
    GlassMotionState from = {resolve (timeline, keyframe, keyframe->time_s, key.before),
                             last ? glass_tween_at (&last->move, keyframe->time_s).velocity : 0};
    GlassTween move = glass_tween_begin (keyframe->time_s, from, from.value, easing, calm);
    double to = resolve (timeline, keyframe, move.end_s, key.after);

    if (!isnan (from.value + to))
      key.move = glass_tween_begin (keyframe->time_s, from, to, easing, calm);
  }
  return key;
}

static void
add_keyframe (GlassTimeline *timeline, const GlassKeyframe *keyframe)
{
  Tracks *tracks = &timeline->glasses[keyframe->glass];
  GArray **track = &tracks->tracks[keyframe->property];
  Key key = make_key (timeline, keyframe,
                      *track ? &g_array_index (*track, Key, (*track)->len - 1) : NULL);

  if (!*track)
    *track = g_array_new (FALSE, FALSE, sizeof (Key));
  g_array_append_val (*track, key);
  tracks->animated |= GLASS_PROPERTY_BIT (keyframe->property);
}

static gboolean
pulls_from_top (const GlassTimeline *timeline)
{
  for (guint i = 0; i < timeline->scene->touches->len; i++) {
    GlassTouch touch = glass_timeline_touch (timeline, i);

    if (touch.phase == GLASS_PHASE_DOWN && glass_touch_is_at_top (&touch, &timeline->frame))
      return TRUE;
  }
  return FALSE;
}

/* What a scene pulls from the top, and says no more about, is put away until then. */
static void
put_away (GlassSettings *settings, guint64 given, const GlassFrameParams *frame)
{
  if (given & glass_gesture_properties (settings->role))
    return;
  if (settings->role == GLASS_ROLE_CONTROL_CENTER) {
    settings->presence = 0;
  } else if (settings->role == GLASS_ROLE_COVER_SHEET) {
    settings->height = frame->height;
    settings->y = -settings->height;
  }
}

GlassTimeline *
glass_timeline_new (const GlassScene *scene, const GlassFrameParams *frame)
{
  GlassTimeline *timeline = g_malloc0 (sizeof *timeline + scene->glasses->len * sizeof (Tracks));

  timeline->scene = scene;
  timeline->frame = *frame;
  timeline->zoom = timeline->zoom_x = zoom_of (scene, frame);
  if (scene->width > 0) {
    timeline->zoom_x /= frame->pixel_aspect;
    timeline->slack_x = frame->width - scene->width * timeline->zoom_x;
    timeline->slack_y = frame->height - scene->height * timeline->zoom;
  }

  gboolean is_pulled = pulls_from_top (timeline);

  for (guint i = 0; i < scene->glasses->len; i++) {
    const GlassSceneGlass *glass = glass_scene_glass (scene, i);
    GlassSettings *first = &timeline->glasses[i].first;

    *first = glass->settings;
    first->x = fit (timeline, i, glass->anchor, GLASS_PROPERTY_X, first->x);
    first->y = fit (timeline, i, glass->anchor, GLASS_PROPERTY_Y, first->y);
    first->width = fit (timeline, i, glass->anchor, GLASS_PROPERTY_WIDTH, first->width);
    first->height = fit (timeline, i, glass->anchor, GLASS_PROPERTY_HEIGHT, first->height);
    first->radius = fit (timeline, i, glass->anchor, GLASS_PROPERTY_RADIUS, first->radius);
    first->spacing = fit (timeline, i, glass->anchor, GLASS_PROPERTY_SPACING, first->spacing);
    if (is_pulled)
      put_away (first, glass->given, frame);
  }
  for (guint i = 0; i < scene->keyframes->len; i++)
    add_keyframe (timeline, &g_array_index (scene->keyframes, GlassKeyframe, i));
  return timeline;
}

void
glass_timeline_free (GlassTimeline *timeline)
{
  for (guint i = 0; i < timeline->scene->glasses->len; i++)
    for (int property = 0; property < GLASS_PROPERTY_END; property++)
      g_clear_pointer (&timeline->glasses[i].tracks[property], g_array_unref);
  g_free (timeline);
}
