/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scenes.h"

#include "config.h"
#include "engine.h"
#include "model/place.h"
#include "model/roles.h"
#include "reference.h"

#ifdef HAVE_PANGO
#define LABEL "Glass"
#else
#define LABEL NULL
#endif

/* In sixteenths, which text carries exactly. */
static double
between (GRand *random, double least, double most)
{
  return round (g_rand_double_range (random, least, most) * 16) / 16;
}

static gboolean
one_in (GRand *random, int n)
{
  return g_rand_int_range (random, 0, n) == 0;
}

static void
random_glass (GRand *random, const GlassFrameParams *frame, GlassSettings *settings)
{
  glass_settings_init (settings);
  settings->role = g_rand_int_range (random, 0, one_in (random, 2) ? GLASS_N_ROLES : 5);
  settings->tint = between (random, 0, 100);
  settings->dark = one_in (random, 2);
  if (glass_roles[settings->role].face != GLASS_FACE_BACKDROP || one_in (random, 3)) {
    settings->width = between (random, 0.15, 0.7) * frame->width + between (random, 0, 1);
    settings->height = between (random, 0.15, 0.6) * frame->height + between (random, 0, 1);
    settings->x = between (random, -settings->width / 3, frame->width - settings->width / 1.5);
    settings->y = between (random, -settings->height / 3, frame->height - settings->height / 1.5);
  }
  if (one_in (random, 3))
    settings->radius = between (random, 0, 40);
  if (one_in (random, 4))
    settings->formation = between (random, 0, 1);
  if (one_in (random, 5))
    settings->presence = between (random, 0.1, 1);
  if (one_in (random, 5))
    settings->press = between (random, 0, 1);
  if (one_in (random, 6))
    settings->tint_color = g_rand_int (random);
  if (one_in (random, 5) || glass_roles[settings->role].is_bare ||
      glass_roles[settings->role].shaped_by_label)
    settings->label = (char *) LABEL;
}

Scene
scene_random (GRand *random, int width, int height)
{
  static const char *names[SCENE_MAX_GLASSES] = {"glass0", "glass1", "glass2", "glass3"};
  Scene scene = {{width, height, 1}};
  double spacing = one_in (random, 4) ? between (random, 1, 20) : 0;

  scene.frame.scale = between (random, 0.5, 3);
  scene.frame.profile = one_in (random, 2) ? g_rand_int_range (random, 0, GLASS_N_PROFILES) : 0;
  scene.n_poses = g_rand_int_range (random, 1, SCENE_MAX_GLASSES + 1);
  for (guint i = 0; i < scene.n_poses; i++) {
    scene.poses[i].name = names[i];
    random_glass (random, &scene.frame, &scene.poses[i].settings);
    scene.poses[i].settings.spacing = spacing;
    scene.poses[i].settings.group = spacing > 0 ? (char *) "drops" : NULL;
  }
  if (one_in (random, 6))
    scene.poses[0].settings.blur = between (random, 0, 12);
  if (one_in (random, 6))
    scene.poses[0].settings.zoom = between (random, 1, 4);
  /* Each is inside the one before, which clips it. */
  for (guint i = 1, clips = one_in (random, 3); clips && i < scene.n_poses; i++) {
    scene.poses[i - 1].settings.clip = TRUE;
    scene.poses[i].settings.inside = (char *) names[i - 1];
    scene.poses[i].settings.x /= 4;
    scene.poses[i].settings.y /= 4;
  }
  return scene;
}

char *
scene_properties (const Scene *scene)
{
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "scale=%.4f profile=%d", scene->frame.scale, scene->frame.profile);
  for (guint i = 0; i < scene->n_poses; i++) {
    const GlassSettings *glass = &scene->poses[i].settings;
    const struct {
      const char *name;
      double value;
    } numbers[] = {
        {"role", glass->role},
        {"tint", glass->tint},
        {"dark", glass->dark},
        {"x", glass->x},
        {"y", glass->y},
        {"width", glass->width},
        {"height", glass->height},
        {"radius", glass->radius},
        {"formation", glass->formation},
        {"presence", glass->presence},
        {"press", glass->press},
        {"blur", glass->blur},
        {"zoom", glass->zoom},
        {"clip", glass->clip},
        {"spacing", glass->spacing},
        {"tint-color", glass->tint_color},
    };

    for (guint j = 0; j < G_N_ELEMENTS (numbers); j++)
      if (!isnan (numbers[j].value))
        g_string_append_printf (text, " glass%u::%s=%.12g", i, numbers[j].name, numbers[j].value);
    if (glass->group)
      g_string_append_printf (text, " glass%u::group=%s", i, glass->group);
    if (glass->inside)
      g_string_append_printf (text, " glass%u::inside=%s", i, glass->inside);
    if (glass->label)
      g_string_append_printf (text, " glass%u::label=%s", i, glass->label);
  }
  return g_string_free (text, FALSE);
}

static void
probe_picture (gpointer picture, GlassBox box, GlassProbed *probed)
{
  for (int i = 0, x, y; i < GLASS_PROBE_POINTS; i++) {
    glass_probe_point (box, i, &x, &y);
    for (int c = 0; c < 3; c++)
      probed->colour[c][i] = glass_saturate (picture_at (picture, x, y)[c] / 255);
  }
  glass_probed_find_luma (probed);
}

/* The reference defines how a plan is drawn. Sizes and places are the engine's. */
static GlassFrameState
pose_scene (const Scene *scene, GlassEngine *engine)
{
  g_autoptr (GArray) edits = glass_edits_new ();

  for (guint i = 0; i < scene->n_poses; i++) {
    GlassSettings settings = scene->poses[i].settings;
    g_autoptr (GRefString) label = settings.label ? g_ref_string_new (settings.label) : NULL;
    g_autoptr (GRefString) group = settings.group ? g_ref_string_new (settings.group) : NULL;
    g_autoptr (GRefString) inside = settings.inside ? g_ref_string_new (settings.inside) : NULL;

    settings.inside = inside;
    settings.label = label;
    settings.group = group;
    glass_edits_add (edits, (GlassEdit){scene->poses[i].name, GLASS_SOURCE_PROPERTY},
                     GLASS_STORED_BITS, &settings);
  }
  glass_engine_start (engine);
  glass_engine_submit (engine, glass_edits_at (edits, 0), edits->len);
  return *glass_engine_plan (engine, &(GlassFrameRequest){scene->frame}, NULL);
}

GlassBox
scene_draw_reference (const Scene *scene, Picture *picture)
{
  g_autoptr (GlassComposer) composer = glass_composer_new ();
  g_autoptr (Picture) probed = glass_colorimetry_is_hdr (&scene->colorimetry)
                                   ? reference_extend (picture, &scene->colorimetry)
                                   : picture_copy (picture);
  GlassEngine *engine = glass_engine_new (NULL, NULL);
  GlassFrameState state = pose_scene (scene, engine);
  GlassBox touched = {0};
  GlassPlan plan;

  glass_plan_init (&plan);
  state.probe = probe_picture;
  state.probe_data = probed;
  g_assert_true (glass_composer_plan (composer, &state, &plan, NULL));
  reference_draw_on_video (&plan, &scene->colorimetry, scene->subsampled, picture);
  for (guint i = 0; i < plan.panes->len; i++) {
    const GlassPane *pane = &g_array_index (plan.panes, GlassPane, i);
    GlassBox whole = {0, 0, picture->width, picture->height};

    touched = glass_box_union (touched, pane->edge.dim > 0 ? whole : glass_pane_box (pane, &plan));
  }
  for (guint i = 0; i < plan.sprites->len; i++)
    touched = glass_box_union (
        touched, glass_sprite_box (&g_array_index (plan.sprites, GlassSprite, i), &plan));
  glass_plan_clear (&plan);
  glass_engine_free (engine);
  return touched;
}

static void
paint_patch (GRand *random, Picture *picture)
{
  int x0 = g_rand_int_range (random, 0, picture->width);
  int y0 = g_rand_int_range (random, 0, picture->height);
  int x1 = x0 + g_rand_int_range (random, 1, picture->width / 3 + 2);
  int y1 = y0 + g_rand_int_range (random, 1, picture->height / 3 + 2);
  int stripe = one_in (random, 3) ? g_rand_int_range (random, 2, 12) : G_MAXINT;
  gboolean upright = one_in (random, 2);
  float colour[3];

  for (int c = 0; c < 3; c++)
    colour[c] = g_rand_int_range (random, 0, 256);
  for (int y = y0; y < MIN (y1, picture->height); y++)
    for (int x = x0; x < MIN (x1, picture->width); x++)
      if ((upright ? x : y) / stripe % 2 == 0)
        memcpy (picture_at (picture, x, y), colour, sizeof colour);
}

Picture *
backdrop_random (GRand *random, int width, int height)
{
  Picture *picture = picture_new (width, height);

  for (int c = 0; c < 3; c++) {
    double across = between (random, -6, 6) / width, down = between (random, -6, 6) / height;
    double phase = between (random, 0, 6);

    for (int y = 0; y < height; y++)
      for (int x = 0; x < width; x++)
        picture_at (picture, x, y)[c] = round (127.5 + 127.5 * sin (phase + across * x + down * y));
  }
  for (int i = 0; i < 30; i++)
    paint_patch (random, picture);
  return picture;
}

GstBuffer *
backdrop_random_frame (const GstVideoInfo *info)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Picture) backdrop = backdrop_random (random, info->width, info->height);

  return frame_from_picture (backdrop, info);
}

Picture *
backdrop_flat (int width, int height, float red, float green, float blue)
{
  Picture *picture = picture_new (width, height);

  for (int i = 0; i < width * height; i++)
    memcpy (picture->levels[i], (float[]){red, green, blue}, sizeof picture->levels[i]);
  return picture;
}
