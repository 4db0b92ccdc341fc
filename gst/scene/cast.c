#include "scene/cast.h"

#include "model/roles.h"

/* Authored: how far Control Center has formed when its tiles begin to. */
#define TILES_BEGIN 0.75f

GlassActor *
glass_actor_new (void)
{
  GlassActor *actor = g_new0 (GlassActor, 1);

  for (int layer = 0; layer < GLASS_N_TOUCH_LAYERS; layer++)
    actor->gestures[layer] = g_array_new (FALSE, FALSE, sizeof (GlassGesture));
  actor->trail = glass_trail_new ();
  return actor;
}

void
glass_actor_free (GlassActor *actor)
{
  for (int layer = 0; layer < GLASS_N_TOUCH_LAYERS; layer++)
    g_array_unref (actor->gestures[layer]);
  g_array_unref (actor->trail);
  g_free (actor);
}

static const GlassSettings *
first_settings (const GlassCast *cast, const GlassActor *actor)
{
  return actor->puppet ? &actor->puppet->settings
                       : &glass_scene_glass (cast->scene, actor->index)->settings;
}

static gboolean
link_parent (GlassCast *cast, GlassActor *actor)
{
  const char *inside = first_settings (cast, actor)->inside;
  int in_scene = actor->puppet ? -1 : glass_scene_glass (cast->scene, actor->index)->parent;

  actor->parent = NULL;
  if (!inside || !*inside)
    return TRUE;
  if (in_scene >= 0)
    actor->parent =
        glass_cast_actor (cast, cast->actors->len - cast->scene->glasses->len + in_scene);
  for (guint i = 0; i < cast->actors->len && !actor->parent; i++)
    if (g_str_equal (glass_cast_actor (cast, i)->name, inside))
      actor->parent = glass_cast_actor (cast, i);
  return actor->parent != NULL;
}

/* A glass comes with the Control Center that it is inside; a tile, also with the one below it. */
static gboolean
link_backdrop (GlassCast *cast, GlassActor *actor, const GlassActor *below)
{
  GlassRole role = first_settings (cast, actor)->role;
  int depth = 0;

  actor->backdrop = role == GLASS_ROLE_TILE || role == GLASS_ROLE_TILE_ACTIVE ? below : NULL;
  for (const GlassActor *around = actor->parent; around; around = around->parent) {
    if (++depth > GLASS_MAX_NESTING)
      return FALSE;
    if (first_settings (cast, around)->role == GLASS_ROLE_CONTROL_CENTER)
      actor->backdrop = around;
  }
  return TRUE;
}

static gboolean
refuse_inside (const GlassCast *cast, const GlassActor *actor, GError **error)
{
  g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
               "%s: inside=%s must name another glass, which is not inside this one, nor inside "
               "%d others",
               actor->name, first_settings (cast, actor)->inside, GLASS_MAX_NESTING);
  return FALSE;
}

gboolean
glass_cast_link (GlassCast *cast, GError **error)
{
  const GlassActor *below = NULL;

  for (guint i = 0; i < cast->actors->len; i++)
    if (!link_parent (cast, glass_cast_actor (cast, i)))
      return refuse_inside (cast, glass_cast_actor (cast, i), error);
  for (guint i = 0; i < cast->actors->len; i++) {
    GlassActor *actor = glass_cast_actor (cast, i);

    if (!link_backdrop (cast, actor, below))
      return refuse_inside (cast, actor, error);
    if (first_settings (cast, actor)->role == GLASS_ROLE_CONTROL_CENTER)
      below = actor;
  }
  return TRUE;
}

static GlassGlow
pose_in (const GlassCast *cast, const GlassActor *actor, const GlassPose *parent,
         GlassInstant instant, int n_layers, GlassPose *pose)
{
  double stream_s = instant.time_s[GLASS_TOUCHES_SCRIPTED];
  GlassGlow spill = {0};

  pose->name = actor->name;
  if (actor->puppet) {
    pose->settings = actor->puppet->settings;
    if (instant.n_layers > GLASS_TOUCHES_LIVE)
      glass_trail_read (actor->trail, instant.time_s[GLASS_TOUCHES_LIVE], &pose->settings);
    glass_puppet_follow_bindings (actor->puppet, stream_s, &pose->settings);
  } else {
    glass_timeline_read (cast->timeline, actor->index, stream_s, &pose->settings);
  }
  glass_pose_place (pose, parent, &cast->canvas);

  for (int layer = 0; layer < n_layers; layer++) {
    const GlassGesture *gesture =
        glass_gestures_find (actor->gestures[layer], instant.time_s[layer]);
    GlassGlow glow = gesture
                         ? glass_gesture_apply (gesture, instant.time_s[layer], pose, &cast->canvas)
                         : (GlassGlow){0};

    if (glow.amount > spill.amount)
      spill = glow;
  }
  return spill;
}

GlassGlow
glass_cast_pose (const GlassCast *cast, const GlassActor *actor, GlassInstant instant, int n_layers,
                 GlassPose *pose)
{
  GlassPose other;

  if (actor->parent)
    glass_cast_pose (cast, actor->parent, instant, instant.n_layers, &other);

  GlassGlow spill = pose_in (cast, actor, actor->parent ? &other : NULL, instant, n_layers, pose);

  if (actor->backdrop) {
    /* Only its presence matters, which does not depend on what it is inside. */
    pose_in (cast, actor->backdrop, NULL, instant, instant.n_layers, &other);
    pose->settings.presence *= glass_smoothstep (TILES_BEGIN, 1, other.settings.presence);
  }
  return spill;
}

static void
trace_centre (const GlassCast *cast, const GlassActor *actor, GlassInstant now, GlassPoint *path_pt)
{
  const GlassCanvas *canvas = &cast->canvas;
  GlassInstant then = now;
  GlassPose pose;

  for (int step = 0; step <= GLASS_GEL_STEPS; step++) {
    for (int layer = 0; layer < GLASS_N_TOUCH_LAYERS; layer++)
      then.time_s[layer] = MAX (now.time_s[layer] - step / GLASS_GEL_STEPS_PER_S, 0);
    glass_cast_pose (cast, actor, then, then.n_layers, &pose);
    path_pt[step] =
        (GlassPoint){(pose.rect.x + pose.rect.width / 2.0) * canvas->pixel_aspect / canvas->scale,
                     (pose.rect.y + pose.rect.height / 2.0) / canvas->scale};
  }
}

static void
add_gel (const GlassCast *cast, const GlassActor *actor, GlassInstant instant, GlassPose *pose)
{
  const GlassCanvas *canvas = &cast->canvas;
  gboolean has_lens = pose->settings.role == GLASS_ROLE_TAB_BAR;

  if (canvas->reduce_motion || pose->settings.presence == 0 || !(has_lens || pose->settings.gel))
    return;

  GlassPoint path_pt[GLASS_GEL_STEPS + 1] = {0};

  if (pose->settings.gel)
    trace_centre (cast, actor, instant, path_pt);
  for (int layer = 0; has_lens && layer < instant.n_layers; layer++) {
    double tab_px = glass_pose_tab (pose, canvas, 1).x - glass_pose_tab (pose, canvas, 0).x;

    glass_gestures_add_path (actor->gestures[layer], instant.time_s[layer],
                             tab_px * canvas->pixel_aspect / canvas->scale, path_pt);
  }

  GlassPoint strain = glass_gel_strain (path_pt);

  pose->strain_x = strain.x;
  pose->strain_y = strain.y;
}

static void
spill_on (GlassPose *pose, GlassGlow spill, const GlassCanvas *canvas)
{
  GlassRect rect = pose->rect;
  float beside =
      (fabsf (spill.x - rect.x - rect.width / 2) - rect.width / 2) * canvas->pixel_aspect;
  float above = fabsf (spill.y - rect.y - rect.height / 2) - rect.height / 2;

  spill.amount *= pose->settings.presence * (1 - pose->settings.press);
  if (glass_roles[pose->settings.role].layer == GLASS_LAYER_GLASS &&
      hypotf (MAX (beside, 0), MAX (above, 0)) < spill.radius_px &&
      spill.amount > pose->glow.amount)
    pose->glow = spill;
}

void
glass_cast_pose_all (const GlassCast *cast, GlassInstant instant, GlassPose *poses)
{
  struct {
    GlassGlow glow;
    const GlassPose *from;
  } spills[GLASS_MAX_FINGERS];
  guint n_spills = 0;

  for (guint i = 0; i < cast->actors->len; i++) {
    const GlassActor *actor = glass_cast_actor (cast, i);
    GlassPose *pose = &poses[i];
    GlassGlow spill = glass_cast_pose (cast, actor, instant, instant.n_layers, pose);

    if (spill.amount > 0 && n_spills < G_N_ELEMENTS (spills)) {
      spills[n_spills].glow = spill;
      spills[n_spills++].from = pose;
    }
    add_gel (cast, actor, instant, pose);
    /* A sheet that is put away would still cost a pass over the frame that it dims. */
    if (pose->settings.role == GLASS_ROLE_COVER_SHEET && pose->rect.y + pose->rect.height <= 0)
      pose->settings.presence = 0;
  }
  for (guint s = 0; s < n_spills; s++)
    for (GlassPose *pose = poses; pose < poses + cast->actors->len; pose++)
      if (pose != spills[s].from)
        spill_on (pose, spills[s].glow, &cast->canvas);
}
