/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/appearance.h"

#include "model/roles.h"
#include "model/tone.h"

/* Authored, as in the analytic model. */
#define LARGEST_FLIPPING_PT 188.0f
#define FLIP_S 0.18

/* Apple's parameters. Glass sees this far around itself, and follows the mean in steps, on a
 * critically damped spring. */
#define MEAN_MARGIN_PT 10.0f
#define MEAN_STEPS 32
#define MEAN_STIFFNESS 158
/* Authored: the mean must be this far past a step to take it, so that noise does not. */
#define MEAN_HYSTERESIS 0.003f

/* Measured on a simulator, for the light appearance and the dark. */
static const struct {
  float dark_below_luma, light_above_luma;
} thresholds[2] = {{0.21f, 0.49f}, {0.58f, 0.87f}};

/* What a glass remembers of its backdrop. */
typedef struct {
  gboolean dark;  /* Where it is heading. */
  float darkness; /* Where it is. */
  int step;       /* The same for the mean luma. */
  float mean_luma, mean_speed;
  double time_s;
} Appearance;

GHashTable *
glass_appearances_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static void
look_behind (GlassMaterialParams *params, const GlassFrameState *state, GlassBox box)
{
  float luma[GLASS_PROBE_POINTS];
  double sum = 0, squares = 0;

  state->probe (state->probe_data, box, luma);
  for (int i = 0; i < GLASS_PROBE_POINTS; i++) {
    sum += luma[i];
    squares += luma[i] * luma[i];
  }
  params->mean_luma = sum / GLASS_PROBE_POINTS;
  params->luma_deviation =
      sqrt (MAX (squares - sum * sum / GLASS_PROBE_POINTS, 0) / GLASS_PROBE_POINTS);
}

/* The fraction of `rect` that a pane takes the place of. */
static float
covered_fraction (const GlassPane *pane, GlassRect rect)
{
  float fraction = pane->shape.n_members == 0 && !pane->shape.sdf;

  if (pane->reads_output || pane->wallpaper || pane->edge.fade.values[GLASS_CURVE_STEPS] > 0)
    return 0;
  for (int i = 0; i < pane->shape.n_members; i++)
    fraction = fmaxf (fraction, glass_rect_fraction_within (rect, pane->shape.members[i].rect));
  return fraction;
}

/* The probe sees the frame as it came, but a glass sees it through the layers under it. */
static void
look_through_panes (GlassPiece *piece, const GlassPlan *plan)
{
  GlassMaterialParams *params = &piece->params;

  for (guint i = 0; i < plan->panes->len; i++) {
    const GlassPane *pane = &g_array_index (plan->panes, GlassPane, i);
    float fraction = covered_fraction (pane, piece->outline);
    float mean = params->mean_luma, light = MIN (mean + params->luma_deviation, 1);

    if (fraction == 0)
      continue;
    mean =
        glass_lerp (mean, glass_face_luma (&pane->face, mean) + pane->edge.under * mean, fraction);
    light = glass_lerp (light, glass_face_luma (&pane->face, light) + pane->edge.under * light,
                        fraction);
    params->mean_luma = MIN (mean, 1);
    params->luma_deviation = fabsf (light - mean);
  }
}

static gboolean
wants_dark (const GlassMaterialParams *params, gboolean was_dark)
{
  int own = params->settings->dark != 0;

  return was_dark ? params->mean_luma <= thresholds[own].light_above_luma
                  : params->mean_luma < thresholds[own].dark_below_luma;
}

static int
step_of (float mean_luma)
{
  return CLAMP ((int) (MEAN_STEPS * mean_luma), 0, MEAN_STEPS - 1);
}

/* With no time since the last frame, this is another still picture, and there is nothing to ease.
 */
static void
follow_mean (Appearance *appearance, float mean_luma, float elapsed_s)
{
  const float rate = sqrtf (MEAN_STIFFNESS);
  float hysteresis = elapsed_s > 0 ? MEAN_HYSTERESIS : 0;

  if (appearance->step < step_of (mean_luma - hysteresis) ||
      appearance->step > step_of (mean_luma + hysteresis))
    appearance->step = step_of (mean_luma);

  float target = appearance->step / (MEAN_STEPS - 1.0f), gap = appearance->mean_luma - target;
  float left = elapsed_s > 0 ? expf (-rate * elapsed_s) : 0;
  float drift = appearance->mean_speed + rate * gap;

  gap = (gap + drift * elapsed_s) * left;
  /* It comes to rest, since a glass whose shadow changes must be traced again. */
  if (fabsf (gap) < 1e-4f)
    gap = left = 0;
  appearance->mean_luma = target + gap;
  appearance->mean_speed = (appearance->mean_speed - rate * drift * elapsed_s) * left;
}

static const Appearance *
follow (GHashTable *appearances, const char *name, const GlassMaterialParams *params, double time_s)
{
  Appearance *appearance = g_hash_table_lookup (appearances, name);

  if (!appearance) {
    gboolean dark = wants_dark (params, params->settings->dark);

    appearance = g_memdup2 (&(Appearance){dark, dark, .time_s = time_s}, sizeof *appearance);
    g_hash_table_insert (appearances, g_strdup (name), appearance);
  }

  float elapsed_s = fabs (time_s - appearance->time_s), step = elapsed_s / FLIP_S;

  appearance->darkness = glass_saturate (appearance->darkness + (appearance->dark ? step : -step));
  appearance->dark = wants_dark (params, appearance->dark);
  follow_mean (appearance, params->mean_luma, elapsed_s);
  appearance->time_s = time_s;
  return appearance;
}

void
glass_appearance_choose (GHashTable *appearances, const GlassPlanBuilder *builder,
                         GlassPiece *piece)
{
  const GlassFrameState *state = builder->state;
  GlassMaterialParams *params = &piece->params;
  const GlassSettings *settings = params->settings;
  const GlassRoleRow *role = &glass_roles[settings->role];
  gboolean is_in_app = role->face == GLASS_FACE_CONTROL || role->face == GLASS_FACE_BAR;
  gboolean flips = settings->adaptive && is_in_app && !role->never_adapts &&
                   params->short_side_px < LARGEST_FLIPPING_PT * state->frame.scale;
  float margin_px = is_in_app ? MEAN_MARGIN_PT * state->frame.scale : 0;
  GlassBox box =
      glass_rect_box (glass_rect_grow (piece->outline, margin_px, margin_px), builder->plan);

  if (!flips && !glass_material_looks_behind (settings, &state->frame))
    return;
  /* A glass that is off the frame may still cast its shadow on it, so it sees the nearest pixels.
   */
  box = (GlassBox){MIN (box.x0, state->frame.width - 1), MIN (box.y0, state->frame.height - 1),
                   MAX (box.x1, 1), MAX (box.y1, 1)};
  look_behind (params, state, box);
  look_through_panes (piece, builder->plan);
  if (!is_in_app)
    return;

  const Appearance *appearance = follow (appearances, piece->pose->name, params, state->time_s);

  params->eased_luma = appearance->mean_luma;
  if (flips)
    params->darkness = appearance->darkness;
}
