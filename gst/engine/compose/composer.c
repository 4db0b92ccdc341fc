/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/composer.h"

#include "compose/appearance.h"
#include "compose/items.h"
#include "compose/patches.h"
#include "compose/shape.h"
#include "compose/sprites.h"
#include "compose/stacking.h"
#include "model/legibility.h"
#include "model/place.h"
#include "model/roles.h"
#include "model/tone.h"

/* A smaller or fainter glass is left out. It would not show, and could divide by 0. */
#define SMALLEST_PX (1 / 64.0f)
#define FAINTEST_PRESENCE (1 / 1024.0f)
/* No shadow or merge of an ordinary spacing reaches further from its glass. */
#define FURTHEST_REACH_PT 60.0f
/* Authored: with this much of it over a scroll edge, glass has the material for that. */
#define SCROLLED_FRACTION 0.25f

GlassComposer *
glass_composer_new (void)
{
  GlassComposer *composer = g_new0 (GlassComposer, 1);

  glass_warnings_init (&composer->warnings);
  composer->content = glass_content_new (&composer->warnings);
  composer->appearances = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  composer->parts = g_array_new (FALSE, FALSE, sizeof (GlassParts));
  composer->pieces = g_array_new (FALSE, FALSE, sizeof (GlassPiece));
  composer->images = g_ptr_array_new_with_free_func (g_atomic_rc_box_release);
  return composer;
}

void
glass_composer_free (GlassComposer *composer)
{
  glass_content_free (composer->content);
  glass_warnings_clear (&composer->warnings);
  g_hash_table_unref (composer->appearances);
  g_array_unref (composer->parts);
  g_array_unref (composer->pieces);
  g_ptr_array_unref (composer->images);
  g_free (composer);
}

void
glass_composer_flush (GlassComposer *composer)
{
  g_hash_table_remove_all (composer->appearances);
}

GlassWarnings *
glass_composer_warnings (GlassComposer *composer)
{
  return &composer->warnings;
}

static gboolean
is_hidden (const GlassPose *pose, const GlassPart *part, const GlassFrameParams *frame)
{
  float reach_px = FURTHEST_REACH_PT * frame->scale + 2 * pose->settings.spacing;
  GlassRect reach = glass_frame_square (
      frame, glass_rect_grow (part->rect, reach_px / frame->pixel_aspect, reach_px));
  GlassRect whole = glass_frame_rect (frame);

  if (!(part->presence >= FAINTEST_PRESENCE && glass_rect_short_side (part->rect) >= SMALLEST_PX &&
        glass_rect_short_side (pose->rect) >= SMALLEST_PX))
    return TRUE;
  return glass_rect_short_side (glass_clips_bound (
             &pose->clips,
             glass_roles[part->role].dims_around ? whole : glass_rect_intersect (reach, whole))) <=
         0;
}

gboolean
glass_pose_is_hidden (const GlassPose *pose, const GlassFrameParams *frame)
{
  GlassParts parts;

  glass_pose_layout (pose, frame, &parts);
  return is_hidden (pose, parts.parts, frame);
}

static GlassGlow
brightest_glow (const GlassComposer *composer, const GlassCluster *cluster)
{
  GlassGlow glow = {0};

  for (guint i = 0; i < cluster->n_members; i++) {
    const GlassPiece *piece = cluster->contributors[i].piece;
    GlassGlow own = piece->part == piece->parts->parts ? piece->pose->glow : glow;

    if (own.amount > glow.amount && own.radius_px > 0)
      glow = own;
  }
  glow.x *= composer->frame->pixel_aspect;
  return glow;
}

/* A wallpaper is not the frame, so it cannot form as glass does. It fades in instead. */
static void
add_wallpaper (GlassComposer *composer, GlassPane *pane, const GlassSettings *settings)
{
  const GlassFrameParams *frame = composer->frame;

  if (!settings->wallpaper)
    return;
  pane->wallpaper = glass_composer_fetch (
      composer, &(GlassContentRequest){GLASS_CONTENT_WALLPAPER, .asset = settings->wallpaper,
                                       .pixel_aspect = frame->pixel_aspect, .width = frame->width,
                                       .height = frame->height});
  glass_tone_scale_output (&pane->face.tone, settings->presence);
  pane->edge.under = 1 - settings->presence;
}

static void
add_echo (GlassComposer *composer, const GlassMaterialParams *params, const GlassCluster *cluster)
{
  GlassPane echo = *glass_composer_last_pane (composer);

  if (!glass_material_echo (params, &echo.edge))
    return;
  glass_shape_fit_turns (&echo.shape, &echo.edge, cluster);
  *glass_composer_add_pane (composer, echo.layer) = echo;
}

/* Adds the fills, highlights and ink that lie on a piece: its parts up to the next glass part. */
static void
add_parts_on (GlassComposer *composer, const GlassPiece *piece)
{
  const GlassPart *body = piece->parts->parts, *end = body + piece->parts->n_parts;
  int layer = glass_composer_last_pane (composer)->layer;
  const GlassPiece *host = glass_appearance_host (composer, piece);
  float ink = host->params.has_ink && glass_ink_adapts (&host->settings)
                  ? host->params.ink
                  : glass_material_ink (&host->params);

  composer->shadow = host->params.has_ink ? glass_ink_shadow (&host->params) : 0;
  composer->clips = piece->pose->clips;
  glass_sprites_add_shade (composer, piece);
  if (body->clips)
    glass_clips_add (&composer->clips, glass_frame_square (composer->frame, body->rect),
                     body->radius_px);
  for (const GlassPart *part = piece->part + 1; part < end; part++) {
    gboolean shows = !is_hidden (piece->pose, part, composer->frame);
    guint own_sprite = composer->plan->sprites->len;

    if (part->kind == GLASS_PART_GLASS && shows)
      break;
    if (part->kind == GLASS_PART_FILL && shows)
      glass_patches_add_fill (composer, part, layer, ink);
    else if (part->kind == GLASS_PART_HIGHLIGHT && shows)
      glass_patches_add_highlight (composer, piece, part);
    else if (part->kind == GLASS_PART_CONTENT)
      glass_sprites_add_content (composer, piece, ink);
    else if (part->kind == GLASS_PART_LABEL || part->kind == GLASS_PART_ICON)
      glass_items_add (composer, host->pose == piece->pose ? host : piece, part, ink);
    glass_sprites_blur (composer, own_sprite,
                        hypotf (part->softness_px, piece->pose->entrance.sigma_px));
  }
}

/* A lens would distort the letters under its rim, so text is drawn after its word lens. */
static void
add_parts (GlassComposer *composer, const GlassPiece *piece)
{
  if (!piece->word_lens)
    add_parts_on (composer, piece);
  if (piece->text_over)
    add_parts_on (composer, piece->text_over);
}

static void
link_word_lens (GlassPiece *pieces, GlassPiece *lens)
{
  if (glass_roles[lens->settings.role].lens != GLASS_LENS_HELD || !lens->settings.source)
    return;
  for (GlassPiece *text = pieces; text < lens; text++)
    if (g_str_equal (text->pose->name, lens->settings.source) && !text->word_lens &&
        glass_settings_fit_content (&text->settings)) {
      text->word_lens = lens;
      lens->text_over = text;
      text->params.lens_veil =
          MIN (glass_tint_opacity (&lens->settings), 0.5f) * lens->settings.presence;
    }
}

/* Rounded out to whole samples of subsampled chroma, in both fields. */
static GlassBox
overlap_box (GlassRect overlap, const GlassPlan *plan)
{
  GlassBox box = glass_rect_box (overlap, plan);

  return (GlassBox){GST_ROUND_DOWN_2 (box.x0), GST_ROUND_DOWN_4 (box.y0), GST_ROUND_UP_2 (box.x1),
                    GST_ROUND_UP_4 (box.y1)};
}

/* FALSE where it has no shape. */
static gboolean
add_cluster (GlassComposer *composer, GlassCluster *cluster)
{
  const GlassPiece *leader = cluster->contributors[0].piece;
  GlassPane *pane = glass_composer_add_pane (composer, leader->layer);
  GlassRect *region = &pane->face.backdrop.region;
  GlassSettings settings;

  glass_shape_build (&pane->shape, composer, cluster);
  if (glass_has_sdf (&leader->settings) && !pane->shape.sdf) {
    /* A pane with no shape would cover the whole frame. */
    g_array_set_size (composer->plan->panes, composer->plan->panes->len - 1);
    return FALSE;
  }
  glass_cluster_material (cluster, &pane->face, &pane->edge);
  glass_shape_fit_turns (&pane->shape, &pane->edge, cluster);
  *region = glass_rect_grow (glass_shape_bounds (&pane->shape, composer->plan), region->width / 2,
                             region->height / 2);
  pane->overlap = overlap_box (leader->overlap, composer->plan);
  pane->glow = brightest_glow (composer, cluster);

  GlassMaterialParams first = glass_cluster_params (cluster, 0, &settings);

  if (glass_is_letters (&settings))
    glass_material_letters (&first, &pane->face, &pane->edge);
  glass_material_glint (&first, &pane->face, &pane->edge);
  add_wallpaper (composer, pane, &settings);
  add_echo (composer, &first, cluster);
  return TRUE;
}

/* How much any notification or other card covers a glass, from 0 to 1. */
static float
cards_on (const GlassComposer *composer, const GlassPose *pose)
{
  float shown = 0;

  for (guint i = 0; i < composer->state->n_poses; i++) {
    const GlassPose *card = &composer->state->poses[i];

    if (glass_roles[card->settings.role].is_card)
      shown = MAX (shown,
                   card->settings.presence * glass_rect_fraction_within (card->rect, pose->rect));
  }
  return shown;
}

/* How far a glass lies over any scroll edge. Those are backdrops, and so come first. */
static float
scroll_edges_under (const GlassPiece *pieces, const GlassPiece *piece)
{
  float under = 0;

  for (const GlassPiece *edge = pieces;
       edge < piece && glass_roles[edge->settings.role].layer == GLASS_LAYER_BACKDROP; edge++)
    if (glass_roles[edge->settings.role].face == GLASS_FACE_SCROLL_EDGE)
      under = fmaxf (
          under, edge->settings.presence *
                     glass_smoothstep (0, SCROLLED_FRACTION,
                                       glass_rect_fraction_within (piece->outline, edge->outline)));
  return under;
}

static int
by_layer (gconstpointer first, gconstpointer second)
{
  const GlassPiece *a = first, *b = second;

  return (int) glass_roles[a->settings.role].layer - (int) glass_roles[b->settings.role].layer;
}

static int
by_layer_and_stacking (gconstpointer first, gconstpointer second)
{
  const GlassPiece *a = first, *b = second;

  return by_layer (a, b) ?: (int) (a->pose - b->pose) + a->pose->rise - b->pose->rise;
}

/* One piece for each body and each other glass part that shows. */
static void
collect_pieces (GlassComposer *composer)
{
  const GlassFrameState *state = composer->state;

  g_array_set_size (composer->parts, state->n_poses);
  g_array_set_size (composer->pieces, 0);
  for (guint i = 0; i < state->n_poses; i++) {
    const GlassPose *pose = &state->poses[i];
    GlassParts *parts = &g_array_index (composer->parts, GlassParts, i);
    const GlassDrag *drag = glass_control_of (&pose->settings)->drag;

    if (drag && drag->writes == GLASS_PROPERTY_SELECTED &&
        MAX (glass_list_length (pose->settings.items), glass_list_length (pose->settings.icons)) >
            GLASS_MAX_TABS)
      glass_warnings_add (&composer->warnings, pose->name,
                          "%s has more than %d tabs or segments, so the rest are left out",
                          pose->name, GLASS_MAX_TABS);
    glass_pose_layout (pose, &state->frame, parts);
    for (const GlassPart *part = parts->parts; part < parts->parts + parts->n_parts; part++) {
      if ((part != parts->parts && part->kind != GLASS_PART_GLASS) ||
          is_hidden (pose, part, &state->frame))
        continue;

      GlassPiece piece = {pose, parts, part, pose->settings};

      if (part != parts->parts)
        glass_settings_init (&piece.settings);
      if (part->kind != GLASS_PART_GLASS)
        piece.settings.group = NULL;
      piece.settings.role = part->role;
      piece.settings.presence = part->presence;
      piece.settings.dark = pose->settings.dark;
      g_array_append_val (composer->pieces, piece);
    }
  }
  g_array_sort (composer->pieces, by_layer_and_stacking);
}

/* `pieces` are all those whose roles have one layer, and `layer` is one of the plan's. */
static void
add_layer (GlassComposer *composer, GlassPiece *pieces, guint n_pieces, int layer)
{
  const GlassPiece *end = &g_array_index (composer->pieces, GlassPiece, composer->pieces->len);
  gboolean is_glass = glass_roles[pieces->settings.role].layer == GLASS_LAYER_GLASS;
  GlassCluster cluster;

  for (guint i = 0; i < n_pieces; i++)
    if (pieces[i].layer == layer)
      glass_appearance_choose (composer, &pieces[i]);
  for (guint i = 0; i < n_pieces; i++) {
    if (pieces[i].layer != layer)
      continue;
    composer->clips = pieces[i].pose->clips;
    if (pieces[i].part->kind == GLASS_PART_FILL) {
      glass_patches_add_fill (composer, pieces[i].part, layer, 0);
      add_parts (composer, &pieces[i]);
    } else if (glass_roles[pieces[i].settings.role].face == GLASS_FACE_SCROLL_EDGE) {
      glass_patches_add_scroll_edge (composer, &pieces[i]);
      add_parts (composer, &pieces[i]);
    } else if (pieces[i].leader == i) {
      glass_cluster_gather (&cluster, pieces, n_pieces, i);
      if (!add_cluster (composer, &cluster))
        continue;
      /* This comes before the ink, because it would wash the ink out. */
      for (const GlassPiece *above = pieces + n_pieces; above < end && is_glass; above++)
        if (glass_roles[above->settings.role].lens == GLASS_LENS_HELD && !above->text_over)
          glass_patches_add_raw_frame (composer, above, pieces, n_pieces, i);
      for (guint member = 0; member < cluster.n_members; member++)
        add_parts (composer, cluster.contributors[member].piece);
    }
  }
}

static void
add_pieces (GlassComposer *composer)
{
  GlassPiece *pieces = (GlassPiece *) composer->pieces->data;
  guint n_pieces = composer->pieces->len;
  int layer = 0;

  for (guint i = 0; i < n_pieces; i++) {
    GlassPiece *piece = &pieces[i];

    glass_piece_measure (piece, composer);
    link_word_lens (pieces, piece);
    piece->params.scrolled = scroll_edges_under (pieces, piece);
    if (glass_roles[piece->settings.role].darkens_behind_cards)
      piece->params.carded = cards_on (composer, piece->pose);
  }
  glass_appearance_find_ink (composer);
  for (guint first = 0, end = 0; first < n_pieces; first = end) {
    while (end < n_pieces && by_layer (&pieces[first], &pieces[end]) == 0)
      end++;
    glass_clusters_find (pieces + first, end - first);
    for (int end_layer = glass_pieces_stack (pieces + first, end - first, layer); layer < end_layer;
         layer++)
      add_layer (composer, pieces + first, end - first, layer);
  }
  composer->clips.count = 0;
  for (guint i = 0; i < composer->state->n_dots; i++)
    glass_patches_add_fill (composer, &composer->state->dots[i], layer, 0);
}

gboolean
glass_composer_plan (GlassComposer *composer, const GlassFrameState *state, GlassPlan *plan,
                     GError **error)
{
  const GlassFrameParams *frame = &state->frame;

  composer->state = state;
  composer->frame = frame;
  composer->plan = plan;
  glass_content_sweep (composer->content);
  g_ptr_array_set_size (composer->images, 0);
  plan->width = frame->width;
  plan->height = frame->height;
  plan->pixel_aspect = frame->pixel_aspect;
  g_array_set_size (plan->panes, 0);
  g_array_set_size (plan->sprites, 0);

  collect_pieces (composer);
  add_pieces (composer);

  if (composer->error && state->is_flowing) {
    glass_warnings_add (&composer->warnings, composer->error->message, "%s",
                        composer->error->message);
    g_clear_error (&composer->error);
  }
  if (!composer->error)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&composer->error));
  return FALSE;
}
