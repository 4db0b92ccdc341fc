/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A libFuzzer target: any bytes are a scene file, a file of subtitles and the text of a track's
 * cue. What loads is also played, and must give finite poses; what does not must say where and why.
 */
#include <stdint.h>

#include "content/fonts.h"
#include "engine.h"
#include "scene/reader.h"

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static void
check_pose (const GlassPose *pose, const GlassFrameParams *frame)
{
  GlassParts parts;

  glass_pose_layout (pose, frame, &parts);
  for (const GlassPart *part = parts.parts; part < parts.parts + parts.n_parts; part++)
    g_assert_true (isfinite (part->rect.x + part->rect.y + part->rect.width + part->rect.height));
  g_assert_true (isfinite (pose->glow.x + pose->glow.y + pose->glow.radius_px + pose->glow.amount));
  g_assert_true (pose->radius_px >= 0 && pose->rect.width >= 0 && pose->rect.height >= 0);
  g_assert_true (pose->settings.presence >= 0 && pose->settings.presence <= 1);
  g_assert_true (pose->settings.press >= 0 && pose->settings.press <= 1);
}

static void
play (GlassScene *scene, GlassFrameParams frame)
{
  static const double times_s[] = {0, 0.3, 1, 1.05, 2.5, 0.7, 9, 1e7};
  GlassEngine *engine = glass_engine_new (NULL, NULL);

  glass_engine_start (engine);
  glass_engine_set_scene (engine, scene);
  for (guint i = 0; i < G_N_ELEMENTS (times_s); i++) {
    GlassFrameRequest request = {frame, {times_s[i], times_s[i], 0.1, i > 0}};
    const GlassFrameState *state = glass_engine_plan (engine, &request, NULL);

    for (guint j = 0; state && j < state->n_poses; j++)
      check_pose (&state->poses[j], &state->frame);
  }
  glass_engine_free (engine);
}

static void
check_messages (const char *list)
{
  g_auto (GStrv) lines = g_strsplit (list, "\n", -1);

  g_assert_true (g_utf8_validate (list, -1, NULL));
  g_assert_cmpuint (g_strv_length (lines), <=, GLASS_MAX_SCENE_MISTAKES + 1);
  for (char **line = lines; *line; line++)
    g_assert_true (g_pattern_match_simple ("f:?*: ?*", *line));
}

/* Every label that a cue makes must be valid markup. */
static void
play_cues (const GlassCues *cues, size_t size)
{
  GlassCaptionStyle style = {.frame = {640, 360, 1, 1}, size % 3, size / 3 % 4};
  gboolean is_crowded = FALSE;

  glass_settings_init (&style.glass);
  style.glass.fit_content = TRUE;
  for (guint i = 0; i < MIN (cues->array->len, 3); i++) {
    g_autoptr (GlassScene) scene =
        glass_captions_at (cues, glass_cues_at (cues, i)->start + GST_SECOND, &style, &is_crowded);

    for (const GlassEdit *edit = glass_edits_at (scene->edits, 0);
         edit < glass_edits_at (scene->edits, scene->edits->len); edit++)
      g_assert_true (edit->property != GLASS_PROPERTY_LABEL || glass_label_is_markup (edit->ref));
  }
}

static void
read_cues (const char *data, size_t size)
{
  g_autofree char *text = glass_cues_decode (data, size, NULL, NULL), *warnings = NULL;
  GlassCue cue = {0, 2 * GST_SECOND};
  g_auto (GlassCues) cues;

  glass_cues_init (&cues);
  if (text && glass_cues_read (&cues, text, "f", &warnings, NULL) && warnings)
    check_messages (warnings);
  glass_cue_read (&cue, data, size, size % (GLASS_CUE_ASS + 1));
  glass_cues_add (&cues, &cue);
  play_cues (&cues, size);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;

  if (!gst_is_initialized ()) {
    g_setenv ("GST_REGISTRY_DISABLE", "yes", TRUE);
    gst_init (NULL, NULL);
    g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    glass_fonts_hold ();
  }
  read_cues ((const char *) data, size);

  g_autoptr (GlassScene) scene = glass_scene_parse ((const char *) data, size, "f", FALSE, &error);

  if (scene)
    play (scene, size % 4 ? (GlassFrameParams){640, 360, 1, .reduce_motion = size % 4 == 1}
                          : (GlassFrameParams){1, 33, 1.5f});
  if (!scene || scene->warnings)
    check_messages (scene ? scene->warnings : error->message);
  return 0;
}
