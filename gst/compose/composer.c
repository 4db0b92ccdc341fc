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
glass_pose_is_hidden (const GlassPose *pose, const GlassCanvas *canvas)
{
  GlassRect rect = glass_pose_outline (pose, canvas);
  float reach_px = FURTHEST_REACH_PT * canvas->scale + 2 * pose->settings.spacing;

  if (!(pose->settings.presence >= FAINTEST_PRESENCE &&
        glass_rect_short_side (rect) >= SMALLEST_PX &&
        glass_rect_short_side (pose->rect) >= SMALLEST_PX))
    return TRUE;
  if (glass_roles[pose->settings.role].dims_around)
    return FALSE;
  rect = glass_rect_grow (rect, reach_px / canvas->pixel_aspect, reach_px);
  return rect.x >= canvas->width || rect.y >= canvas->height || rect.x + rect.width <= 0 ||
         rect.y + rect.height <= 0;
}

static GlassGlow
brightest_glow (const GlassDraft *draft, const GlassCluster *cluster)
{
  GlassGlow glow = {0};

  for (guint i = 0; i < cluster->n_members; i++) {
    GlassGlow own = cluster->company[i].piece->pose->glow;

    if (own.amount > glow.amount && own.radius_px > 0)
      glow = own;
  }
  glow.x *= draft->canvas->pixel_aspect;
  return glow;
}

/* A wallpaper is another picture, not the frame reshaped, so it can only come by fading in. */
static void
hang_wallpaper (GlassDraft *draft, GlassPane *pane, const GlassSettings *settings)
{
  const GlassCanvas *canvas = draft->canvas;

  if (!glass_has_text (settings->wallpaper))
    return;
  pane->wallpaper = glass_draft_content (
      draft, &(GlassContentRequest){GLASS_CONTENT_WALLPAPER, settings->wallpaper,
                                    .pixel_aspect = canvas->pixel_aspect, .width = canvas->width,
                                    .height = canvas->height});
  glass_tone_scale_output (&pane->face.tone, settings->presence);
  pane->edge.under = 1 - settings->presence;
}

static void
add_glint (GlassDraft *draft, const GlassSpecimen *specimen)
{
  GlassPane *pane = glass_draft_last_pane (draft);
  GlassPane glint = {.layer = pane->layer, .wallpaper = pane->wallpaper, .edge.under = 1};

  if (!glass_material_glint (specimen, &pane->face, &glint.face))
    return;
  glint.shape = pane->shape;
  glint.first_sprite = pane->first_sprite;
  *glass_draft_add_pane (draft, glint.layer) = glint;
}

static void
add_echo (GlassDraft *draft, const GlassSpecimen *specimen, const GlassCluster *cluster)
{
  GlassPane echo = *glass_draft_last_pane (draft);

  if (!glass_material_echo (specimen, &echo.edge))
    return;
  glass_shape_fit_turns (&echo.shape, &echo.edge, cluster);
  *glass_draft_add_pane (draft, echo.layer) = echo;
}

static void
add_cluster (GlassDraft *draft, GlassCluster *cluster)
{
  GlassPane *pane = glass_draft_add_pane (
      draft, glass_roles[cluster->company[0].piece->pose->settings.role].layer);
  GlassSettings settings;

  glass_shape_build (&pane->shape, draft, cluster);
  glass_cluster_material (cluster, &pane->face, &pane->edge);
  glass_shape_fit_turns (&pane->shape, &pane->edge, cluster);
  pane->glow = brightest_glow (draft, cluster);

  GlassSpecimen first = glass_cluster_specimen (cluster, 0, &settings);

  hang_wallpaper (draft, pane, &settings);
  add_echo (draft, &first, cluster);
  add_glint (draft, &first);

  for (guint i = 0; i < cluster->n_members; i++) {
    const GlassPiece *piece = cluster->company[i].piece;
    float ink = glass_material_ink (&piece->specimen);

    if (piece->pose->settings.role == GLASS_ROLE_COVER_SHEET)
      glass_sprites_add_shade (draft, piece);
    if (piece->pose->settings.role == GLASS_ROLE_TAB_BAR) {
      glass_tab_bar_add_indicator (draft, piece->pose);
      glass_sprites_add_tabs (draft, piece->pose, ink);
    }
    glass_sprites_add_content (draft, piece->pose, ink);
  }
}

/* How far a notification or a Live Activity shows on a sheet. */
static float
cards_on (const GlassDraft *draft, const GlassPose *sheet)
{
  float shown = 0;

  for (guint i = 0; i < draft->moment->n_poses; i++) {
    const GlassPose *card = &draft->moment->poses[i];

    if (card->settings.role == GLASS_ROLE_NOTIFICATION ||
        card->settings.role == GLASS_ROLE_LIVE_ACTIVITY)
      shown =
          MAX (shown, card->settings.presence * glass_rect_share_within (card->rect, sheet->rect));
  }
  return shown;
}

/* Makes the composer's pieces those of a layer. */
static void
collect_pieces (GlassComposer *composer, GlassDraft *draft, GlassLayer layer)
{
  g_array_set_size (composer->pieces, 0);
  for (guint i = 0; i < draft->moment->n_poses; i++) {
    const GlassPose *pose = &draft->moment->poses[i];

    if (glass_roles[pose->settings.role].layer != layer ||
        glass_pose_is_hidden (pose, draft->canvas))
      continue;

    GlassPiece piece = glass_piece_measure (draft, pose);

    glass_appearance_choose (composer->appearances, draft, &piece);
    if (pose->settings.role == GLASS_ROLE_COVER_SHEET)
      piece.specimen.carded = cards_on (draft, pose);
    g_array_append_val (composer->pieces, piece);
  }
}

static void
add_pieces (GlassDraft *draft, GlassPiece *pieces, guint n_pieces)
{
  GlassCluster cluster;

  glass_clusters_find (pieces, n_pieces);
  for (guint i = 0; i < n_pieces && !draft->error; i++)
    if (pieces[i].leader == i &&
        glass_cluster_gather (&cluster, pieces, n_pieces, i, &draft->error))
      add_cluster (draft, &cluster);
}

static void
add_layer (GlassComposer *composer, GlassDraft *draft, GlassLayer layer)
{
  collect_pieces (composer, draft, layer);
  add_pieces (draft, (GlassPiece *) composer->pieces->data, composer->pieces->len);
}

static gboolean
find_raised_lens (const GlassPiece *bar, const GlassCanvas *canvas, GlassPose *lens)
{
  if (bar->pose->settings.role != GLASS_ROLE_TAB_BAR)
    return FALSE;
  *lens = glass_tab_bar_lens (bar->pose, canvas);
  return !glass_pose_is_hidden (lens, canvas);
}

/* What held lenses add to the layer of glass, and then the lenses of its tab bars. */
static void
raise_lenses (GlassDraft *draft, const GlassPiece *glasses, guint n_glasses)
{
  GlassPose lens;

  for (guint i = 0; i < draft->moment->n_poses; i++)
    if (draft->moment->poses[i].settings.role == GLASS_ROLE_LENS &&
        !glass_pose_is_hidden (&draft->moment->poses[i], draft->canvas))
      glass_held_lens_add_raw_share (draft, &draft->moment->poses[i], glasses, n_glasses);
  for (guint i = 0; i < n_glasses; i++)
    if (find_raised_lens (&glasses[i], draft->canvas, &lens))
      glass_held_lens_add_raw_share (draft, &lens, &glasses[i], 1);

  for (guint i = 0; i < n_glasses; i++)
    if (find_raised_lens (&glasses[i], draft->canvas, &lens)) {
      GlassPiece piece = glass_piece_measure (draft, &lens);

      piece.specimen.darkness = glasses[i].specimen.darkness;
      add_pieces (draft, &piece, 1);
    }
}

gboolean
glass_composer_plan (GlassComposer *composer, const GlassMoment *moment, GlassPlan *plan,
                     GError **error)
{
  const GlassCanvas *canvas = &moment->canvas;
  GlassDraft draft = {moment, canvas, composer->content, plan};

  glass_content_sweep (composer->content);
  plan->width = canvas->width;
  plan->height = canvas->height;
  plan->pixel_aspect = canvas->pixel_aspect;
  g_array_set_size (plan->panes, 0);
  g_array_set_size (plan->sprites, 0);

  add_layer (composer, &draft, GLASS_LAYER_BACKDROP);
  add_layer (composer, &draft, GLASS_LAYER_GLASS);
  raise_lenses (&draft, (GlassPiece *) composer->pieces->data, composer->pieces->len);
  add_layer (composer, &draft, GLASS_LAYER_LENS);

  if (!draft.error)
    return TRUE;
  g_propagate_error (error, draft.error);
  return FALSE;
}
