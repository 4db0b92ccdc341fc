/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/appearance.h"

#include "content/label.h"
#include "model/legibility.h"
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

/* Authored: ink with no face under it turns dark above the first level, and white below the second.
 * Both are legible between them. */
#define DARK_INK_ABOVE_LEVEL 122
#define WHITE_INK_BELOW_LEVEL 112
/* Authored: the backdrop is judged in patches of about a letter's size. */
#define PATCH_COLUMNS 16
#define PATCH_ROWS 4

/* What a glass remembers of its backdrop. */
typedef struct {
  gboolean dark;  /* The target. */
  float darkness; /* The present value, from 0 to 1. */
  int step;       /* The target of `mean_luma`, in MEAN_STEPS. */
  float mean_luma, mean_speed;
  double time_s;
} Appearance;

/* Red, green, blue, and the luma's square. */
typedef float Sums __attribute__ ((vector_size (4 * sizeof (float))));

/* Finds the mean colour, and the lightest and darkest patch. A face shows some detail, so each
 * patch is taken one standard deviation lighter or darker than its mean. */
static void
find_colours (GlassMaterialParams *params, const GlassProbed *probed)
{
  Sums patches[PATCH_ROWS * PATCH_COLUMNS] = {{0}};
  int counts[G_N_ELEMENTS (patches)] = {0};
  float most = -1, least = INFINITY;

  for (int i = 0, x, y; i < GLASS_PROBE_POINTS; i++) {
    glass_probe_point ((GlassBox){0, 0, PATCH_COLUMNS, PATCH_ROWS}, i, &x, &y);
    counts[y * PATCH_COLUMNS + x]++;
    patches[y * PATCH_COLUMNS + x] +=
        (Sums){probed->colour[0][i], probed->colour[1][i], probed->colour[2][i],
               probed->luma[i] * probed->luma[i]};
  }
  for (guint i = 0; i < G_N_ELEMENTS (patches); i++) {
    Sums patch = patches[i] / (float) counts[i];
    float mean = glass_saturate (glass_rgb_luma ((GlassRgb){{patch[0], patch[1], patch[2]}}));
    float deviation = sqrtf (MAX (patch[3] - mean * mean, 0));
    GlassRgb light, dark;

    for (int c = 0; c < 3; c++) {
      light.of[c] = glass_saturate (patch[c] + deviation);
      dark.of[c] = glass_saturate (patch[c] - deviation);
      params->mean.of[c] += patches[i][c] / GLASS_PROBE_POINTS;
    }

    float level = glass_rgb_level (light);

    params->lightest = level > most ? light : params->lightest;
    params->darkest = mean - deviation < least ? dark : params->darkest;
    most = MAX (most, level);
    least = MIN (least, mean - deviation);
  }
}

/* The fraction of `rect` in which a pane replaces the frame. */
static float
covered_fraction (const GlassPane *pane, GlassRect rect)
{
  float fraction = pane->shape.n_members == 0 && !pane->shape.sdf;

  if (pane->reads_output || pane->edge.fade.values[GLASS_CURVE_STEPS] > 0)
    return 0;
  for (int i = 0; i < pane->shape.n_members; i++)
    fraction = fmaxf (fraction, glass_rect_fraction_within (rect, pane->shape.members[i].rect));
  return fraction;
}

/* A pane with a wallpaper shows that in place of the frame, so the probe is mixed with it. */
static void
look_at_wallpaper (GlassProbed *probed, const GlassPane *pane, GlassBox box, float fraction)
{
  float kept = glass_lerp (1, pane->edge.under, fraction);
  float gain = fraction * glass_face_luma (&pane->face, 1) / 255;

  for (int i = 0, x, y; i < GLASS_PROBE_POINTS; i++) {
    glass_probe_point (box, i, &x, &y);

    const guint8 *pixel = pane->wallpaper->pixels + 4 * ((gsize) y * pane->wallpaper->width + x);

    probed->luma[i] *= kept;
    for (int c = 0; c < 3; c++) {
      probed->colour[c][i] = kept * probed->colour[c][i] + gain * pixel[c];
      probed->luma[i] += glass_luma_weights[c] * gain * pixel[c];
    }
  }
}

static void
look_behind (GlassPiece *piece, const GlassComposer *composer, GlassBox box)
{
  GlassMaterialParams *params = &piece->params;
  GlassProbed probed;
  const float *luma = probed.luma;
  double sum = 0, squares = 0;

  composer->state->probe (composer->state->probe_data, box, &probed);
  for (guint i = 0; i < composer->plan->panes->len; i++) {
    const GlassPane *pane = &g_array_index (composer->plan->panes, GlassPane, i);

    if (pane->wallpaper)
      look_at_wallpaper (&probed, pane, box, covered_fraction (pane, piece->outline));
  }
  for (int i = 0; i < GLASS_PROBE_POINTS; i++) {
    sum += luma[i];
    squares += luma[i] * luma[i];
  }
  params->mean_luma = sum / GLASS_PROBE_POINTS;
  params->luma_deviation =
      sqrt (MAX (squares - sum * sum / GLASS_PROBE_POINTS, 0) / GLASS_PROBE_POINTS);
  params->has_looked = TRUE;
  if (params->has_ink || glass_face_is_ink (params->settings))
    find_colours (params, &probed);
}

static float
seen_through (const GlassPane *pane, float fraction, float luma)
{
  return glass_lerp (luma, glass_face_luma (&pane->face, luma) + pane->edge.under * luma, fraction);
}

static void
see_colour_through (const GlassPane *pane, float fraction, GlassRgb *colour)
{
  GlassRgb face = glass_face_colour (&pane->face, *colour);

  for (int c = 0; c < 3; c++)
    colour->of[c] = glass_saturate (
        glass_lerp (colour->of[c], face.of[c] + pane->edge.under * colour->of[c], fraction));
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

    if (fraction == 0 || pane->wallpaper)
      continue;
    mean = seen_through (pane, fraction, mean);
    light = seen_through (pane, fraction, light);
    see_colour_through (pane, fraction, &params->mean);
    see_colour_through (pane, fraction, &params->lightest);
    see_colour_through (pane, fraction, &params->darkest);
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

static gboolean
wants_white_ink (const GlassMaterialParams *params, gboolean was_white)
{
  return glass_settled_level (params) < (was_white ? DARK_INK_ABOVE_LEVEL : WHITE_INK_BELOW_LEVEL);
}

static int
step_of (float mean_luma)
{
  return CLAMP ((int) (MEAN_STEPS * mean_luma), 0, MEAN_STEPS - 1);
}

/* Moves the mean luma along its spring. If no time has passed, the frame is a new still picture,
 * and the mean jumps to its target. */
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
  /* Snap to the target: while a shadow changes, the CPU renderer must trace the outline again. */
  if (fabsf (gap) < 1e-4f)
    gap = left = 0;
  appearance->mean_luma = target + gap;
  appearance->mean_speed = (appearance->mean_speed - rate * drift * elapsed_s) * left;
}

static gboolean
has_no_pose (gpointer name, gpointer appearance, gpointer data)
{
  const GlassFrameState *state = data;

  for (guint i = 0; i < state->n_poses; i++)
    if (g_str_equal (state->poses[i].name, name))
      return FALSE;
  return TRUE;
}

static const Appearance *
follow (const GlassComposer *composer, const GlassPiece *piece,
        gboolean (*is_dark) (const GlassMaterialParams *params, gboolean was_dark))
{
  const GlassMaterialParams *params = &piece->params;
  Appearance *appearance = g_hash_table_lookup (composer->appearances, piece->pose->name);
  double time_s = composer->state->time_s;

  if (!appearance) {
    gboolean dark = is_dark (params, params->settings->dark || is_dark == wants_white_ink);

    if (g_hash_table_size (composer->appearances) > 2 * composer->state->n_poses)
      g_hash_table_foreach_remove (composer->appearances, has_no_pose, (gpointer) composer->state);
    appearance = g_memdup2 (&(Appearance){dark, dark, .time_s = time_s}, sizeof *appearance);
    g_hash_table_insert (composer->appearances, g_strdup (piece->pose->name), appearance);
  }

  float elapsed_s = fabs (time_s - appearance->time_s), step = elapsed_s / FLIP_S;

  appearance->darkness = glass_saturate (appearance->darkness + (appearance->dark ? step : -step));
  appearance->dark = is_dark (params, appearance->dark);
  follow_mean (appearance, params->mean_luma, elapsed_s);
  appearance->time_s = time_s;
  return appearance;
}

void
glass_appearance_choose (const GlassComposer *composer, GlassPiece *piece)
{
  const GlassFrameState *state = composer->state;
  GlassMaterialParams *params = &piece->params;
  const GlassSettings *settings = params->settings;
  const GlassRoleRow *role = &glass_roles[settings->role];
  gboolean is_in_app = glass_role_is_in_app (role);
  gboolean flips = settings->adaptive && is_in_app && !role->never_adapts &&
                   params->short_side_px < LARGEST_FLIPPING_PT * state->frame.scale;
  float margin_px = is_in_app ? MEAN_MARGIN_PT * state->frame.scale : 0;
  GlassBox box =
      glass_rect_box (glass_rect_grow (piece->outline, margin_px, margin_px), composer->plan);

  if (!flips && !glass_material_looks_behind (settings, &state->frame) &&
      !glass_ink_is_at_risk (params) && !glass_is_shaped_by_label (settings))
    return;
  /* A glass that is off the frame may still cast a shadow on it, so it sees the nearest pixels. */
  look_behind (
      piece, composer,
      glass_box_hold_within (box, (GlassBox){0, 0, state->frame.width, state->frame.height}));
  look_through_panes (piece, composer->plan);
  /* Its ink starts as white, unless that cannot be read. */
  if ((params->has_ink && glass_ink_adapts (settings)) || glass_face_is_ink (settings))
    params->ink = follow (composer, piece, wants_white_ink)->darkness;
  if (!is_in_app || !(flips || glass_material_looks_behind (settings, &state->frame)))
    return;

  const Appearance *appearance = follow (composer, piece, wants_dark);

  params->eased_luma = appearance->mean_luma;
  if (flips)
    params->darkness = appearance->darkness;
}

GlassPiece *
glass_appearance_host (const GlassComposer *composer, const GlassPiece *piece)
{
  GlassPiece *pieces = (GlassPiece *) composer->pieces->data, *host = &pieces[piece - pieces];

  for (GlassPiece *other = host; other > pieces && host->part != host->parts->parts; other--)
    if (other[-1].part == host->parts->parts)
      host = other - 1;
  for (GlassPiece *other = host; other > pieces && glass_roles[host->settings.role].is_bare;
       other--)
    if (other[-1].part == other[-1].parts->parts &&
        g_strcmp0 (other[-1].pose->name, host->settings.inside) == 0)
      host = other - 1;
  return host;
}

static float
shortfall_of (const GlassSettings *settings)
{
  return settings->use_markup && glass_has_text (settings->label)
             ? glass_label_measure (&(GlassContentRequest){GLASS_CONTENT_LABEL, settings->label,
                                                           .font_desc = settings->font_desc,
                                                           .is_markup = TRUE,
                                                           .language = settings->language})
                   .shortfall
             : 0;
}

void
glass_appearance_find_ink (const GlassComposer *composer)
{
  GlassPiece *pieces = (GlassPiece *) composer->pieces->data, *end = pieces + composer->pieces->len;

  for (GlassPiece *piece = pieces; piece < end; piece++) {
    const GlassFitting *fitting = &piece->pose->fitting;
    GlassMaterialParams *params = &piece->params;

    if (!glass_settings_have_ink (&piece->settings))
      continue;
    glass_appearance_host (composer, piece)->params.has_ink = TRUE;
    params->ink_shortfall = shortfall_of (&piece->settings);
    if (glass_settings_fit_content (&piece->settings) && fitting->fade < 1)
      params->ink_shortfall =
          glass_lerp (shortfall_of (&fitting->before), params->ink_shortfall, fitting->fade);
  }
}
