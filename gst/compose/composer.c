/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/composer.h"

#include "compose/appearance.h"
#include "compose/shape.h"
#include "compose/sprites.h"
#include "compose/tabbar.h"
#include "model/roles.h"
#include "model/tone.h"

/* Smaller than this, a glass covers nothing, and its arithmetic would divide by nothing. */
#define SMALLEST_PX (1 / 64.0f)
#define FAINTEST_PRESENCE (1 / 1024.0f)
/* No shadow or merge of an ordinary spacing reaches further from its glass. */
#define FURTHEST_REACH_PT 32.0f

struct GlassComposer {
  GlassContent *content;
  GHashTable *appearances;
  GArray *pieces; /* GlassPiece: those of one layer. */
};

GlassComposer *
glass_composer_new (void)
{
  GlassComposer *composer = g_new (GlassComposer, 1);

  *composer = (GlassComposer){glass_content_new (), glass_appearances_new (),
                              g_array_new (FALSE, FALSE, sizeof (GlassPiece))};
  return composer;
}

void
glass_composer_free (GlassComposer *composer)
{
  glass_content_free (composer->content);
  g_hash_table_unref (composer->appearances);
  g_array_unref (composer->pieces);
  g_free (composer);
}

void
glass_composer_flush (GlassComposer *composer)
{
  g_hash_table_remove_all (composer->appearances);
}

gboolean
glass_pose_is_hidden (const GlassPose *pose, const GlassFrameParams *frame)
{
  GlassRect rect = glass_pose_outline (pose, frame);
  float reach_px = FURTHEST_REACH_PT * frame->scale + 2 * pose->settings.spacing;

  if (!(pose->settings.presence >= FAINTEST_PRESENCE &&
        glass_rect_short_side (rect) >= SMALLEST_PX &&
        glass_rect_short_side (pose->rect) >= SMALLEST_PX))
    return TRUE;
  if (glass_roles[pose->settings.role].dims_around)
    return FALSE;
  rect = glass_rect_grow (rect, reach_px / frame->pixel_aspect, reach_px);
  return rect.x >= frame->width || rect.y >= frame->height || rect.x + rect.width <= 0 ||
         rect.y + rect.height <= 0;
}

static GlassGlow
brightest_glow (const GlassPlanBuilder *builder, const GlassCluster *cluster)
{
  GlassGlow glow = {0};

  for (guint i = 0; i < cluster->n_members; i++) {
    GlassGlow own = cluster->contributors[i].piece->pose->glow;

    if (own.amount > glow.amount && own.radius_px > 0)
      glow = own;
  }
  glow.x *= builder->frame->pixel_aspect;
  return glow;
}

/* A wallpaper is another picture, not the frame reshaped, so it can only come by fading in. */
static void
hang_wallpaper (GlassPlanBuilder *builder, GlassPane *pane, const GlassSettings *settings)
{
  const GlassFrameParams *frame = builder->frame;

  if (!glass_has_text (settings->wallpaper))
    return;
  pane->wallpaper = glass_builder_content (
      builder, &(GlassContentRequest){GLASS_CONTENT_WALLPAPER, settings->wallpaper,
                                      .pixel_aspect = frame->pixel_aspect, .width = frame->width,
                                      .height = frame->height});
  glass_tone_scale_output (&pane->face.tone, settings->presence);
  pane->edge.under = 1 - settings->presence;
}

static void
add_glint (GlassPlanBuilder *builder, const GlassMaterialParams *params)
{
  GlassPane *pane = glass_builder_last_pane (builder);
  GlassPane glint = {.layer = pane->layer, .wallpaper = pane->wallpaper, .edge.under = 1};

  if (!glass_material_glint (params, &pane->face, &glint.face))
    return;
  glint.shape = pane->shape;
  glint.first_sprite = pane->first_sprite;
  *glass_builder_add_pane (builder, glint.layer) = glint;
}

static void
add_echo (GlassPlanBuilder *builder, const GlassMaterialParams *params, const GlassCluster *cluster)
{
  GlassPane echo = *glass_builder_last_pane (builder);

  if (!glass_material_echo (params, &echo.edge))
    return;
  glass_shape_fit_turns (&echo.shape, &echo.edge, cluster);
  *glass_builder_add_pane (builder, echo.layer) = echo;
}

static void
add_cluster (GlassPlanBuilder *builder, GlassCluster *cluster)
{
  GlassPane *pane = glass_builder_add_pane (
      builder, glass_roles[cluster->contributors[0].piece->pose->settings.role].layer);
  GlassSettings settings;

  glass_shape_build (&pane->shape, builder, cluster);
  glass_cluster_material (cluster, &pane->face, &pane->edge);
  glass_shape_fit_turns (&pane->shape, &pane->edge, cluster);
  pane->glow = brightest_glow (builder, cluster);

  GlassMaterialParams first = glass_cluster_params (cluster, 0, &settings);

  hang_wallpaper (builder, pane, &settings);
  add_echo (builder, &first, cluster);
  add_glint (builder, &first);

  for (guint i = 0; i < cluster->n_members; i++) {
    const GlassPiece *piece = cluster->contributors[i].piece;
    float ink = glass_material_ink (&piece->params);

    if (piece->pose->settings.role == GLASS_ROLE_COVER_SHEET)
      glass_sprites_add_shade (builder, piece);
    if (piece->pose->settings.role == GLASS_ROLE_TAB_BAR) {
      glass_tab_bar_add_indicator (builder, piece->pose);
      glass_sprites_add_tabs (builder, piece->pose, ink);
    }
    glass_sprites_add_content (builder, piece->pose, ink);
  }
}

/* How far a notification or a Live Activity shows on a sheet. */
static float
cards_on (const GlassPlanBuilder *builder, const GlassPose *sheet)
{
  float shown = 0;

  for (guint i = 0; i < builder->state->n_poses; i++) {
    const GlassPose *card = &builder->state->poses[i];

    if (card->settings.role == GLASS_ROLE_NOTIFICATION ||
        card->settings.role == GLASS_ROLE_LIVE_ACTIVITY)
      shown = MAX (shown,
                   card->settings.presence * glass_rect_fraction_within (card->rect, sheet->rect));
  }
  return shown;
}

/* Makes the composer's pieces those of a layer. */
static void
collect_pieces (GlassComposer *composer, GlassPlanBuilder *builder, GlassLayer layer)
{
  g_array_set_size (composer->pieces, 0);
  for (guint i = 0; i < builder->state->n_poses; i++) {
    const GlassPose *pose = &builder->state->poses[i];

    if (glass_roles[pose->settings.role].layer != layer ||
        glass_pose_is_hidden (pose, builder->frame))
      continue;

    GlassPiece piece = glass_piece_measure (builder, pose);

    glass_appearance_choose (composer->appearances, builder, &piece);
    if (pose->settings.role == GLASS_ROLE_COVER_SHEET)
      piece.params.carded = cards_on (builder, pose);
    g_array_append_val (composer->pieces, piece);
  }
}

static void
add_pieces (GlassPlanBuilder *builder, GlassPiece *pieces, guint n_pieces)
{
  GlassCluster cluster;

  glass_clusters_find (pieces, n_pieces);
  for (guint i = 0; i < n_pieces && !builder->error; i++)
    if (pieces[i].leader == i &&
        glass_cluster_gather (&cluster, pieces, n_pieces, i, &builder->error))
      add_cluster (builder, &cluster);
}

static void
add_layer (GlassComposer *composer, GlassPlanBuilder *builder, GlassLayer layer)
{
  collect_pieces (composer, builder, layer);
  add_pieces (builder, (GlassPiece *) composer->pieces->data, composer->pieces->len);
}

static gboolean
find_raised_lens (const GlassPiece *bar, const GlassFrameParams *frame, GlassPose *lens)
{
  if (bar->pose->settings.role != GLASS_ROLE_TAB_BAR)
    return FALSE;
  *lens = glass_tab_bar_lens (bar->pose, frame);
  return !glass_pose_is_hidden (lens, frame);
}

/* What held lenses add to the layer of glass, and then the lenses of its tab bars. */
static void
raise_lenses (GlassPlanBuilder *builder, const GlassPiece *glasses, guint n_glasses)
{
  GlassPose lens;

  for (guint i = 0; i < builder->state->n_poses; i++)
    if (builder->state->poses[i].settings.role == GLASS_ROLE_LENS &&
        !glass_pose_is_hidden (&builder->state->poses[i], builder->frame))
      glass_held_lens_add_raw_fraction (builder, &builder->state->poses[i], glasses, n_glasses);
  for (guint i = 0; i < n_glasses; i++)
    if (find_raised_lens (&glasses[i], builder->frame, &lens))
      glass_held_lens_add_raw_fraction (builder, &lens, &glasses[i], 1);

  for (guint i = 0; i < n_glasses; i++)
    if (find_raised_lens (&glasses[i], builder->frame, &lens)) {
      GlassPiece piece = glass_piece_measure (builder, &lens);

      piece.params.darkness = glasses[i].params.darkness;
      add_pieces (builder, &piece, 1);
    }
}

gboolean
glass_composer_plan (GlassComposer *composer, const GlassFrameState *state, GlassPlan *plan,
                     GError **error)
{
  const GlassFrameParams *frame = &state->frame;
  GlassPlanBuilder builder = {state, frame, composer->content, plan};

  glass_content_sweep (composer->content);
  plan->width = frame->width;
  plan->height = frame->height;
  plan->pixel_aspect = frame->pixel_aspect;
  g_array_set_size (plan->panes, 0);
  g_array_set_size (plan->sprites, 0);

  add_layer (composer, &builder, GLASS_LAYER_BACKDROP);
  add_layer (composer, &builder, GLASS_LAYER_GLASS);
  raise_lenses (&builder, (GlassPiece *) composer->pieces->data, composer->pieces->len);
  add_layer (composer, &builder, GLASS_LAYER_LENS);

  if (!builder.error)
    return TRUE;
  g_propagate_error (error, builder.error);
  return FALSE;
}
