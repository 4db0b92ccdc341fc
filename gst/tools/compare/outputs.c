/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outputs.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "media/failure.h"
#include "media/staging.h"

/* The images that a scene names are inputs too. */
static gboolean
protect_scene (const char *path, GError **error)
{
  g_autoptr (Renderer) renderer = renderer_new (&(RenderSettings){.scene_path = path}, error);
  g_autoptr (GHashTable) images = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;

  if (renderer)
    glass_engine_list_files (renderer->engine, images);
  staging_protect (path);
  g_hash_table_iter_init (&iter, images);
  for (gpointer image; g_hash_table_iter_next (&iter, &image, NULL);)
    staging_protect (image);
  return renderer != NULL;
}

static gboolean
stage (Outputs *outputs, const Options *options, GError **error)
{
  const char *path;

  if (options->fit && !(outputs->scene_path = staging_add (options->fit, error)))
    return FALSE;
  if (options->fits && !options->fit && !(outputs->scene_path = staging_add_scratch (error)))
    return FALSE;
  for (char **report = options->reports; report && *report; report++) {
    if (!(path = staging_add (*report, error)))
      return FALSE;
    g_ptr_array_add (outputs->report_paths, (char *) path);
  }
  if (!options->output)
    return TRUE;
  if (!(path = staging_add (options->output, error)))
    return FALSE;
  if (has_extension (options->output, "png"))
    outputs->picture_path = path;
  else
    outputs->writer = writer_new (options->mode, options->output, path);
  return TRUE;
}

Outputs *
outputs_open (const Options *options, GError **error)
{
  Outputs *outputs = g_new0 (Outputs, 1);

  outputs->report_paths = g_ptr_array_new ();
  if ((options->scene_file && !protect_scene (options->scene_file, error)) ||
      !stage (outputs, options, error))
    g_clear_pointer (&outputs, outputs_free);
  return outputs;
}

void
outputs_free (Outputs *outputs)
{
  g_clear_pointer (&outputs->writer, writer_free);
  g_ptr_array_unref (outputs->report_paths);
  g_free (outputs);
}

static FILE *
open_file (const char *path, const char *what, GError **error)
{
  FILE *file = g_fopen (path, "wb");

  if (!file)
    g_set_error (error, FAILURE, 0, "Cannot write the %s: %s", what, g_strerror (errno));
  return file;
}

static gboolean
close_file (FILE *file, const char *what, GError **error)
{
  gboolean is_whole = !ferror (file);

  is_whole &= fclose (file) == 0;
  return is_whole || FAIL (error, "Cannot write the %s: %s", what, g_strerror (errno));
}

gboolean
outputs_write_scene (Outputs *outputs, const Fit *fit, const Comparison *comparison, GError **error)
{
  FILE *file = open_file (outputs->scene_path, "scene", error);

  if (!file)
    return FALSE;
  if (comparison) {
    fprintf (file,
             "# Fitted by glass-compare, with profile=%s. The remaining error, in levels rms:\n#",
             comparison->profile);
    for (int zone = 0; zone < ZONE_INK; zone++)
      if (comparison->tallies[zone].n_pixels > 0)
        fprintf (file, "  %s %.2f", zone_names[zone], tally_rms (&comparison->tallies[zone]));
    fprintf (file, "\n");
  }
  fputs (fit->scene, file);
  return close_file (file, "scene", error);
}

static gboolean
write_picture (const char *path, const Report *report, GError **error)
{
  const KeptFrame *worst = &g_array_index (report->comparison->worst, KeptFrame, 0);
  g_autoptr (Picture) view = view_pair (report->options->mode, worst->capture, worst->render);
  g_autoptr (GByteArray) png = picture_to_png (view);

  if (png->len == 0)
    return FAIL (error, "Cannot write the picture: it is too large for a PNG");

  FILE *file = open_file (path, "picture", error);

  if (!file)
    return FALSE;
  fwrite (png->data, 1, png->len, file);
  return close_file (file, "picture", error);
}

static gboolean
write_report (const char *path, gboolean as_page, const Report *report, GError **error)
{
  FILE *file = open_file (path, "report", error);

  if (!file)
    return FALSE;
  (as_page ? report_write_html : report_write_json) (report, file);
  return close_file (file, "report", error);
}

gboolean
outputs_finish (Outputs *outputs, const Report *report, GError **error)
{
  if (outputs->writer)
    writer_finish (outputs->writer);
  if ((outputs->picture_path && !write_picture (outputs->picture_path, report, error)) ||
      (report->fit && !outputs_write_scene (outputs, report->fit, report->comparison, error)))
    return FALSE;
  g_clear_pointer (&outputs->writer, writer_free);
  for (guint i = 0; i < outputs->report_paths->len; i++)
    if (!write_report (outputs->report_paths->pdata[i],
                       has_extension (report->options->reports[i], "html"), report, error))
      return FALSE;
  return staging_commit (error);
}
