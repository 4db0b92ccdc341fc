/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "outputs.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "fit/scene.h"
#include "media/failure.h"
#include "media/staging.h"
#include "report/html.h"
#include "report/json.h"

#define SCENE_HEADING "# Fitted by glass-compare"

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

/* The name after --fit is easily taken for an input's. */
static gboolean
check_scene_name (const char *path, GError **error)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  gsize length = file ? g_mapped_file_get_length (file) : 0;
  g_autofree char *name = g_filename_display_name (path);

  return length == 0 || has_extension (path, "scene") ||
         (length > strlen (SCENE_HEADING) &&
          memcmp (g_mapped_file_get_contents (file), SCENE_HEADING, strlen (SCENE_HEADING)) == 0) ||
         FAIL (error, "Cannot write %s: It is not a scene, and --fit would overwrite it with one",
               name);
}

static gboolean
stage (Outputs *outputs, const Options *options, GError **error)
{
  const char *path;

  if (options->fit && !((outputs->scene_path = staging_add (options->fit, error)) &&
                        check_scene_name (options->fit, error)))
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
outputs_open (const Options *options, const Footage *footage, GError **error)
{
  if (options->output && footage->against &&
      !sources_are_alike (footage->capture, footage->against) &&
      !FAIL (error, "--output needs two files of one shape; crop and turn both alike"))
    return NULL;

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
  g_free (outputs->names[0]);
  g_free (outputs->names[1]);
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
outputs_write_scene (Outputs *outputs, const Report *report, GError **error)
{
  FILE *file = open_file (outputs->scene_path, "scene", error);
  const Tally *tallies = report_tallies (report, NULL);

  if (!file)
    return FALSE;
  fprintf (file, SCENE_HEADING ", with profile=%s.", report->profile);
  if (tallies[ZONE_FRAME].n_pixels > 0 && !report->footage->against) {
    fprintf (file, " The remaining error, in levels rms:\n#");
    for (int zone = 0; zone < ZONE_INK; zone++)
      if (tallies[zone].n_pixels > 0)
        fprintf (file, "  %s %.2f", zone_names[zone], tally_rms (&tallies[zone]));
  }

  g_autofree char *records = scene_write (report->fit);

  fprintf (file, "\n%s", records);
  return close_file (file, "scene", error);
}

static void
add_frame (const FramePair *pair, gpointer data)
{
  Outputs *outputs = data;
  Picture *sides[2];

  sides_draw (pair, &outputs->style, sides);
  writer_add (outputs->writer, sides[0], sides[1], pair->time_s, pair->duration_s);
  picture_unref (sides[0]);
  picture_unref (sides[1]);
}

void
outputs_watch (Outputs *outputs, const Report *report, ComparisonTask *task)
{
  const Options *options = report->options;
  const Footage *footage = report->footage;

  outputs->names[0] = g_filename_display_basename (options->capture);
  outputs->names[1] = options->against ? g_filename_display_basename (options->against)
                                       : g_strconcat ("glassfilter, ", report->profile, NULL);
  outputs->style =
      (SideStyle){options->mode,
                  {outputs->names[0], outputs->names[1]},
                  footage_borrows_backdrop (footage),
                  !footage->capture->is_still,
                  report->scale * footage->capture->height / footage->backdrop->height};
  task->show = outputs->writer ? add_frame : NULL;
  task->data = outputs;
}

static gboolean
write_picture (const Outputs *outputs, const Comparison *comparison, GError **error)
{
  Picture *sides[2];

  sides_draw (comparison->worst->len > 0 ? &g_array_index (comparison->worst, FramePair, 0)
                                         : &comparison->fullest,
              &outputs->style, sides);

  g_autoptr (Picture) capture = sides[0], ours = sides[1];
  g_autoptr (Picture) view = view_pair (outputs->style.mode, capture, ours);
  g_autoptr (GByteArray) png = picture_to_png (view);

  if (png->len == 0)
    return FAIL (error, "Cannot write the picture: it is too large for a PNG");

  FILE *file = open_file (outputs->picture_path, "picture", error);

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
  (as_page ? html_write_report : json_write_report) (report, file);
  return close_file (file, "report", error);
}

gboolean
outputs_finish (Outputs *outputs, const Report *report, GError **error)
{
  if (outputs->writer)
    writer_finish (outputs->writer);
  if ((outputs->picture_path && !write_picture (outputs, report->comparison, error)) ||
      (report->fit && !outputs_write_scene (outputs, report, error)))
    return FALSE;
  g_clear_pointer (&outputs->writer, writer_free);
  for (guint i = 0; i < outputs->report_paths->len; i++)
    if (!write_report (outputs->report_paths->pdata[i],
                       has_extension (report->options->reports[i], "html"), report, error))
      return FALSE;
  return staging_commit (error);
}
