/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "options.h"

#include <libavformat/avformat.h>

#include "engine.h"
#include "geometry.h"
#include "media/failure.h"
#include "media/messages.h"
#include "media/program.h"

#define MAX_TIME_S 86400

static const char summary[] =
    "Measures a screenshot or screen recording of Liquid Glass: its frame timing, its moves and\n"
    "the outlines of its glass. Compares it with glassfilter's render, or with another recording.";

static const char examples[] =
    "Examples:\n"
    "  Hold your own recording to a phone's:\n"
    "    glass-compare --capture phone.mp4 --against mine.mp4 --max-motion-error 0.05\n"
    "\n"
    "  Find the glass and its springs, and see how near our render is:\n"
    "    glass-compare --capture screen.mp4 --fit found.scene --ignore-ink --profile auto \\\n"
    "        --report screen.html\n"
    "\n"
    "  Hold a scene to a recording, as a regression test:\n"
    "    glass-compare --backdrop bare.mp4 --capture drag.mp4 --scene-file drag.scene --max-rms 6\n"
    "\n"
    "Exit status: 0 done; 1 failed, with nothing written; 2 wrong options; 3 a limit is not met.";

static gboolean
parse_number (const char *text, double min, double max, double *number)
{
  *number = glass_parse_number (text);
  return *number >= min && *number <= max;
}

/* GOption's own doubles take "nan", and cannot tell a number from its absence. */
static gboolean
read_number (const char *name, const char *text, gpointer data, GError **error)
{
  Options *options = data;
  const struct {
    const char *name;
    double *number, min, max;
  } rows[] =
      {
          {"--scale", &options->scale, 0, GLASS_MAX_SCALE},
          {"--offset-ms", &options->offset_ms, -1000 * MAX_TIME_S, 1000 * MAX_TIME_S},
          {"--max-rms", &options->limits[LIMIT_RMS], 0, 255},
          {"--max-lag", &options->limits[LIMIT_LAG], 0, 1000 * MAX_TIME_S},
          {"--max-motion-error", &options->limits[LIMIT_MOTION_ERROR], 0, 1},
          {"--max-dropped", &options->limits[LIMIT_DROPPED], 0, G_MAXINT},
          {"--backdrop-at", &options->backdrop_at_s, 0, MAX_TIME_S},
          {"--from", &options->from_s, 0, MAX_TIME_S},
          {"--to", &options->to_s, 0, MAX_TIME_S},
      },
    *row = rows;

  while (!g_str_equal (row->name, name))
    row++;
  return parse_number (text, row->min, row->max, row->number) ||
         FAIL (error, "%s takes a number from %.0f to %.0f, not \"%s\"", name, row->min, row->max,
               text);
}

/* The brackets of a scene's rectangle may be left on. */
static gboolean
read_hint (const char *name, const char *text, gpointer data, GError **error)
{
  g_autofree char *bare = g_strdelimit (g_strdup (text), "<>", ' ');
  g_auto (GStrv) words = g_strsplit (bare, ",", 0);
  gboolean is_right = g_strv_length (words) == 4;
  double numbers[4];

  for (int i = 0; i < 4 && is_right; i++)
    is_right = parse_number (g_strstrip (words[i]), i < 2 ? -GLASS_MAX_FRAME_PX : 2,
                             GLASS_MAX_FRAME_PX, &numbers[i]);
  if (!is_right)
    return FAIL (error, "--glass takes X,Y,WIDTH,HEIGHT in px, not \"%s\"", text);

  Outline hint = {numbers[0], numbers[1], numbers[2], numbers[3], MIN (numbers[2], numbers[3]) / 2};

  g_array_append_val (((Options *) data)->hints, hint);
  return TRUE;
}

static gboolean
read_fit (const char *name, const char *path, gpointer data, GError **error)
{
  Options *options = data;

  g_free (options->fit);
  options->fit = g_strdup (path);
  options->fits = TRUE;
  return TRUE;
}

static gboolean
read_mode (const char *name, const char *text, gpointer data, GError **error)
{
  static const char *const modes[] = {"side-by-side", "wipe", "blink", "difference"};
  Options *options = data;

  for (options->mode = 0; options->mode < G_N_ELEMENTS (modes); options->mode++)
    if (g_str_equal (text, modes[options->mode]))
      return TRUE;
  return FAIL (error, "--mode takes side-by-side, wipe, blink or difference");
}

static gboolean
read_profile (const char *name, const char *text, gpointer data, GError **error)
{
  Options *options = data;
  GEnumClass *profiles = g_type_class_ref (glass_profile_get_type ());
  g_autofree char *nick = g_ascii_strdown (text, -1);
  g_autoptr (GString) known = g_string_new (NULL);

  options->finds_profile = g_str_equal (nick, "auto");
  options->profile = g_enum_get_value_by_nick (profiles, options->finds_profile ? "refined" : nick);
  for (const GEnumValue *value = profiles->values; value->value_nick; value++)
    g_string_append_printf (known, "%s, ", value->value_nick);
  return options->profile ||
         FAIL (error, "--profile takes %sor auto, not \"%s\"", known->str, text);
}

static void
check (const Options *options)
{
  if (!options->capture)
    refuse ("--capture is needed");
  if (options->backdrop && !isnan (options->backdrop_at_s))
    refuse ("--backdrop and --backdrop-at each name a backdrop: give only one of them");
  if (options->against && options->scene_file && !options->fits)
    refuse ("--against takes the place of our render, so it has no use for a scene");
  if (options->from_s > options->to_s)
    refuse ("--from %g is after --to %g", options->from_s, options->to_s);
  if (options->hints->len > 0 && !options->fits)
    refuse ("--glass tells --fit where to look: give --fit too");
  if (options->output && !av_match_ext (options->output, "mp4,png"))
    refuse ("--output takes a name that ends in .mp4 or .png");
  if (options->reports && g_strv_length (options->reports) > MAX_REPORTS)
    refuse ("--report can be given twice at most");
  for (char **report = options->reports; report && *report; report++)
    if (!av_match_ext (*report, "json,html"))
      refuse ("--report takes a name that ends in .json or .html");
}

void
options_parse (Options *options, int argc, char **argv)
{
  const GOptionEntry entries[] = {
      {"capture", 0, 0, G_OPTION_ARG_FILENAME, &options->capture,
       "The screen with the glass: a still or a video", "FILE"},
      {"against", 0, 0, G_OPTION_ARG_FILENAME, &options->against,
       "Compare with this still or video, not with our render", "FILE"},
      {"backdrop", 0, 0, G_OPTION_ARG_FILENAME, &options->backdrop,
       "The screen without it (rebuilt, if flat or smooth)", "FILE"},
      {"backdrop-at", 0, 0, G_OPTION_ARG_CALLBACK, read_number,
       "Take the backdrop from the capture at this time", "SECONDS"},
      {"from", 0, 0, G_OPTION_ARG_CALLBACK, read_number, "Leave out the capture before this time",
       "SECONDS"},
      {"to", 0, 0, G_OPTION_ARG_CALLBACK, read_number, "Leave out the capture after this time",
       "SECONDS"},
      {"scene-file", 0, 0, G_OPTION_ARG_FILENAME, &options->scene_file,
       "The glass to render; with --fit, where to look", "FILE"},
      {"fit", 0, G_OPTION_FLAG_OPTIONAL_ARG | G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK,
       read_fit, "Find the glass, and write its scene if one is named", "[OUT.scene]"},
      {"glass", 0, 0, G_OPTION_ARG_CALLBACK, read_hint,
       "Tell --fit of a glass near there; repeatable", "X,Y,W,H"},
      {"ignore-ink", 0, 0, G_OPTION_ARG_NONE, &options->ignores_ink,
       "Leave labels, icons and touch markers out of the error"},
      {"scale", 0, 0, G_OPTION_ARG_CALLBACK, read_number,
       "px of the backdrop per pt (its short side / 390)", "N"},
      {"profile", 0, 0, G_OPTION_ARG_CALLBACK, read_profile,
       "A profile of glassfilter, or auto to find the release", "NAME"},
      {"offset-ms", 0, 0, G_OPTION_ARG_CALLBACK, read_number,
       "How much later the capture is (found by itself)", "N"},
      {"output", 0, 0, G_OPTION_ARG_FILENAME, &options->output,
       "Write both side by side; a PNG has the worst frame", "OUT.mp4|.png"},
      {"mode", 0, 0, G_OPTION_ARG_CALLBACK, read_mode,
       "For --output: side-by-side, wipe, blink or difference", "NAME"},
      {"report", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->reports,
       "Write a report; give it twice for both kinds", "OUT.json|.html"},
      {"max-rms", 0, 0, G_OPTION_ARG_CALLBACK, read_number,
       "Fail above this error on the glass or the frame, in levels", "N"},
      {"max-lag", 0, 0, G_OPTION_ARG_CALLBACK, read_number,
       "Fail if a move is earlier or later by more than this", "MS"},
      {"max-motion-error", 0, 0, G_OPTION_ARG_CALLBACK, read_number,
       "Fail if a move's course is off by more of its travel", "FRACTION"},
      {"max-dropped", 0, 0, G_OPTION_ARG_CALLBACK, read_number,
       "Fail if a recording drops or repeats more frames", "N"},
      {NULL},
  };

  *options = (Options){.hints = ARRAY_OF (Outline),
                       .offset_ms = NAN,
                       .limits = {NAN, NAN, NAN, NAN},
                       .backdrop_at_s = NAN,
                       .from_s = NAN,
                       .to_s = NAN};
  read_profile (NULL, "refined", options, NULL);
  program_start (&(CommandLine){"--capture FILE", summary, examples, entries, options}, argc, argv);
  /* With no scene, only a fit can rebuild a backdrop or find the profile. Against another file, it
   * keeps the rest of the frame from watering down a limit on the look. */
  options->fits |=
      !options->scene_file && (options->against ? !isnan (options->limits[LIMIT_RMS])
                                                : !options->backdrop || options->finds_profile);
  check (options);

  const char *scene = options->fits ? options->fit : options->scene_file;

  options->scene_name = scene ? g_filename_display_name (scene) : NULL;
}
