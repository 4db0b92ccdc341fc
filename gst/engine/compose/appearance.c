/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/appearance.h"

#include "model/roles.h"
#include "model/tone.h"

/* Authored, as in the analytic model. */
#define LARGEST_FLIPPING_PT 188.0f
#define LIGHT_ABOVE_LUMA 0.60f
#define DARK_BELOW_LUMA 0.44f
#define FLIP_S 0.18

typedef struct {
  gboolean dark;  /* Where it is heading. */
  float darkness; /* Where it is. */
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
    mean = glass_lerp (mean, glass_tone_luma (&pane->face.tone, mean) + pane->edge.under * mean,
                       fraction);
    light = glass_lerp (light, glass_tone_luma (&pane->face.tone, light) + pane->edge.under * light,
                        fraction);
    params->mean_luma = MIN (mean, 1);
    params->luma_deviation = fabsf (light - mean);
  }
}

static gboolean
wants_dark (float mean_luma, gboolean was_dark)
{
  return mean_luma < DARK_BELOW_LUMA || (was_dark && mean_luma <= LIGHT_ABOVE_LUMA);
}

static float
follow (GHashTable *appearances, const char *name, const GlassMaterialParams *params, double time_s)
{
  Appearance *appearance = g_hash_table_lookup (appearances, name);

  if (!appearance) {
    gboolean dark = wants_dark (params->mean_luma, params->settings->dark);

    appearance = g_memdup2 (&(Appearance){dark, dark, time_s}, sizeof *appearance);
    g_hash_table_insert (appearances, g_strdup (name), appearance);
  }

  float step = fabs (time_s - appearance->time_s) / FLIP_S;

  appearance->darkness = glass_saturate (appearance->darkness + (appearance->dark ? step : -step));
  appearance->dark = wants_dark (params->mean_luma, appearance->dark);
  appearance->time_s = time_s;
  return appearance->darkness;
}

void
glass_appearance_choose (GHashTable *appearances, const GlassPlanBuilder *builder,
                         GlassPiece *piece)
{
  const GlassFrameState *state = builder->state;
  GlassMaterialParams *params = &piece->params;
  GlassBox box = glass_rect_box (piece->outline, builder->plan);
  const GlassSettings *settings = params->settings;
  GlassFaceKind face = glass_roles[settings->role].face;
  gboolean flips = settings->adaptive && (face == GLASS_FACE_CONTROL || face == GLASS_FACE_BAR) &&
                   params->short_side_px < LARGEST_FLIPPING_PT * state->frame.scale;

  /* A glass that is off the frame may still cast its shadow on it, so it sees the nearest pixels.
   */
  box = (GlassBox){MIN (box.x0, state->frame.width - 1), MIN (box.y0, state->frame.height - 1),
                   MAX (box.x1, 1), MAX (box.y1, 1)};
  if (flips || glass_material_looks_behind (settings, &state->frame)) {
    look_behind (params, state, box);
    look_through_panes (piece, builder->plan);
  }
  if (flips)
    params->darkness = follow (appearances, piece->pose->name, params, state->time_s);
}
