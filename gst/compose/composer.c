#include "compose/composer.h"

#include "compose/appearance.h"
#include "compose/shape.h"
#include "compose/sprites.h"
#include "compose/tabbar.h"
#include "model/roles.h"

/* Smaller than this, a glass covers nothing, and its arithmetic would divide by nothing. */
#define SMALLEST_PX (1 / 64.0f)
#define FAINTEST_PRESENCE (1 / 1024.0f)
/* No shadow or merge of an ordinary spacing reaches further from its glass. */
#define FURTHEST_REACH_PT 32.0f

struct GlassComposer {
  GlassContent *content;
  GHashTable *appearances;
  GArray *taken; /* guint8 for each pose: it is hidden, or has its pane. */
};

GlassComposer *
glass_composer_new (void)
{
  GlassComposer *composer = g_new (GlassComposer, 1);

  *composer = (GlassComposer){glass_content_new (), glass_appearances_new (),
                              g_array_new (FALSE, FALSE, sizeof (guint8))};
  return composer;
}

void
glass_composer_free (GlassComposer *composer)
{
  glass_content_free (composer->content);
  g_hash_table_unref (composer->appearances);
  g_array_unref (composer->taken);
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

  for (guint i = 0; i < cluster->n_poses; i++)
    if (cluster->poses[i]->glow.amount > glow.amount && cluster->poses[i]->glow.radius_px > 0)
      glow = cluster->poses[i]->glow;
  glow.x *= draft->canvas->pixel_aspect;
  return glow;
}

static void
add_echo (GlassDraft *draft, const GlassSpecimen *specimen)
{
  GlassPane echo = *glass_draft_last_pane (draft);

  if (!glass_material_echo (specimen, &echo.edge))
    return;
  glass_shape_fit_turns (&echo.shape, &echo.edge);
  *glass_draft_add_pane (draft, echo.layer) = echo;
}

static void
add_cluster (GlassComposer *composer, GlassDraft *draft, const GlassCluster *cluster)
{
  const GlassPose *first = cluster->poses[0];
  const GlassRoleRow *role = &glass_roles[first->settings.role];
  GlassSettings settings = first->settings;
  GlassSpecimen specimen = {&settings, draft->canvas};
  GlassPane *pane = glass_draft_add_pane (draft, role->layer);

  settings.presence = glass_cluster_presence (cluster);
  glass_shape_build (&pane->shape, &specimen, draft, cluster);
  glass_appearance_choose (composer->appearances, &specimen, draft->moment, first->name,
                           glass_pane_box (pane, draft->plan));
  glass_material_face (&specimen, &pane->face);
  glass_material_lens (&specimen, &pane->edge);
  glass_material_lines (&specimen, &pane->edge);
  /* Apple's clear glass creases at a sharp corner, and so does ours. */
  if (!role->continuous_corners || pane->shape.n_members > 1)
    glass_shape_fit_turns (&pane->shape, &pane->edge);
  pane->glow = brightest_glow (draft, cluster);
  if (glass_has_text (settings.wallpaper))
    pane->wallpaper = glass_draft_content (
        draft, &(GlassContentRequest){
                   GLASS_CONTENT_WALLPAPER, settings.wallpaper, .zoom = draft->canvas->pixel_aspect,
                   .width = draft->canvas->width, .height = draft->canvas->height});
  add_echo (draft, &specimen);

  for (guint i = 0; i < cluster->n_poses; i++) {
    const GlassPose *pose = cluster->poses[i];

    if (pose->settings.role == GLASS_ROLE_TAB_BAR) {
      glass_tab_bar_add_indicator (draft, pose);
      glass_sprites_add_tabs (draft, pose, glass_material_ink (&specimen));
    }
    glass_sprites_add_content (draft, pose, glass_material_ink (&specimen));
  }
}

static void
add_layer (GlassComposer *composer, GlassDraft *draft, GlassLayer layer)
{
  guint8 *taken = (guint8 *) composer->taken->data;
  GlassCluster cluster;

  for (guint i = 0; i < draft->moment->n_poses && !draft->error; i++)
    if (!taken[i] && glass_roles[draft->moment->poses[i].settings.role].layer == layer) {
      glass_cluster_gather (&cluster, draft, i, taken);
      add_cluster (composer, draft, &cluster);
    }
}

/* Finds the held lens that a pose is, or has. */
static gboolean
find_lens (const GlassPose *pose, const GlassCanvas *canvas, GlassPose *lens)
{
  if (pose->settings.role == GLASS_ROLE_TAB_BAR)
    *lens = glass_tab_bar_lens (pose, canvas);
  else if (pose->settings.role == GLASS_ROLE_LENS)
    *lens = *pose;
  else
    return FALSE;
  return !glass_pose_is_hidden (pose, canvas) && !glass_pose_is_hidden (lens, canvas);
}

gboolean
glass_composer_plan (GlassComposer *composer, const GlassMoment *moment, GlassPlan *plan,
                     GError **error)
{
  const GlassCanvas *canvas = &moment->canvas;
  const GlassPose *poses = moment->poses;
  GlassDraft draft = {moment, canvas, composer->content, plan};
  GlassPose lens;

  glass_content_sweep (composer->content);
  plan->width = canvas->width;
  plan->height = canvas->height;
  plan->pixel_aspect = canvas->pixel_aspect;
  g_array_set_size (plan->panes, 0);
  g_array_set_size (plan->sprites, 0);
  g_array_set_size (composer->taken, moment->n_poses);
  for (guint i = 0; i < moment->n_poses; i++)
    g_array_index (composer->taken, guint8, i) = glass_pose_is_hidden (&poses[i], canvas);

  add_layer (composer, &draft, GLASS_LAYER_BACKDROP);
  add_layer (composer, &draft, GLASS_LAYER_GLASS);
  for (guint i = 0; i < moment->n_poses; i++)
    if (find_lens (&poses[i], canvas, &lens))
      glass_held_lens_add_raw_share (&draft, &lens);
  for (guint i = 0; i < moment->n_poses; i++)
    if (poses[i].settings.role == GLASS_ROLE_TAB_BAR && find_lens (&poses[i], canvas, &lens))
      add_cluster (composer, &draft, &(GlassCluster){{&lens}, 1});
  add_layer (composer, &draft, GLASS_LAYER_LENS);

  if (!draft.error)
    return TRUE;
  g_propagate_error (error, draft.error);
  return FALSE;
}
