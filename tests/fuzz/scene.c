/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A libFuzzer target: any bytes are a scene file. One that loads is also played, and must give
 * finite poses; one that does not must say where and why. docs/scenes.md says how to run it. */
#include <stdint.h>

#include "scene/animator.h"

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static void
check_pose (const GlassPose *pose, const GlassFrameParams *frame)
{
  GlassRect outline = glass_pose_outline (pose, frame), lens = glass_pose_lens (pose, frame);

  g_assert_true (isfinite (outline.x + outline.y + outline.width + outline.height));
  g_assert_true (isfinite (lens.x + lens.y + lens.width + lens.height));
  g_assert_true (isfinite (pose->glow.x + pose->glow.y + pose->glow.radius_px + pose->glow.amount));
  g_assert_true (pose->radius_px >= 0 && pose->rect.width >= 0 && pose->rect.height >= 0);
  g_assert_true (pose->settings.presence >= 0 && pose->settings.presence <= 1);
  g_assert_true (pose->settings.press >= 0 && pose->settings.press <= 1);
}

static void
play (const GlassScene *scene, GlassFrameParams whole)
{
  static GlassSnapshot *const no_children[GLASS_MAX_CHILDREN];
  static const double times_s[] = {0, 0.3, 1, 1.05, 2.5, 0.7, 9, 1e7};
  g_autoptr (GPtrArray) messages =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gst_structure_free);
  GlassAnimator *animator = glass_animator_new ();

  for (guint i = 0; i < G_N_ELEMENTS (times_s); i++) {
    GlassFrameParams frame = whole;
    GArray *poses = glass_animator_pose (animator, no_children, scene, &frame,
                                         (GlassFrameTime){times_s[i], 0.1, i > 0}, messages, NULL);

    for (guint j = 0; poses && j < poses->len; j++)
      check_pose (&g_array_index (poses, GlassPose, j), &frame);
  }
  glass_animator_free (animator);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;

  if (!gst_is_initialized ()) {
    g_setenv ("GST_REGISTRY_DISABLE", "yes", TRUE);
    gst_init (NULL, NULL);
    g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  }

  g_autoptr (GlassScene) scene = glass_scene_parse ((const char *) data, size, "f", NULL, &error);

  if (scene)
    play (scene, size % 4 ? (GlassFrameParams){640, 360, 1, .reduce_motion = size % 4 == 1}
                          : (GlassFrameParams){1, 33, 1.5f});
  else
    g_assert_true (g_str_has_prefix (error->message, "f:") &&
                   g_utf8_validate (error->message, -1, NULL));
  return 0;
}
