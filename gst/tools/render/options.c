/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "options.h"

#include <libavutil/eval.h>
#include <math.h>
#include <stdlib.h>

#include "engine.h"
#include "media/container.h"
#include "media/failure.h"

#define DEFAULT_STILL_DURATION_S 10
#define MIN_BITRATE 1e3
#define MAX_BITRATE 2e9

static const char summary[] =
    "Draws Liquid Glass on a video or a picture. The output keeps the input's sound, timestamps,\n"
    "colour, subtitle tracks and chapters. Its name chooses its kind: .mp4, .mov, .mkv, .webm, "
    ".gif\n"
    "or .webp, or .png or .jpg for one frame. \"-\" is standard input, or output as raw NUT.";

static const char examples[] =
    "Examples:\n"
    "  A title from 2 s to 6 s:\n"
    "    glass-render in.mp4 out.mp4 --set label=\"Ada Lovelace\" --set sublabel=Mathematician \\\n"
    "        --set fit-content=true --set anchor=bottom-left --set start=2 --set end=6\n"
    "\n"
    "  Captions that light up word by word:\n"
    "    glass-render in.mp4 out.mp4 --subtitles whisper.json --set subtitles::highlight=lens \\\n"
    "        --set subtitles::max-words=4\n"
    "\n"
    "  A scene with other words, and one frame of it first:\n"
    "    glass-render in.mp4 look.png --at 1.5 --scene-file my.scene --set title::label=Ada\n"
    "    glass-render in.mp4 out.mp4 --scene-file my.scene --set title::label=Ada\n"
    "\n"
    "  Subtitles on glass, on a small copy of the second minute:\n"
    "    glass-render in.mov out.mp4 --subtitles in.srt --from 1:00 --to 2:00 --size 1280x720\n"
    "\n"
    "Exit status: 0 done; 1 failed, with nothing written; 2 wrong options.";

/* The options that need checking, as they were typed. */
typedef struct {
  char **files, **scenes, **checked, **subtitles;
  char *at, *from, *to, *still_duration, *size, *bitrate;
} Texts;

static void
texts_clear (Texts *texts)
{
  char **lists[] = {texts->files, texts->scenes, texts->checked, texts->subtitles};
  char *words[] = {texts->at,   texts->from,   texts->to, texts->still_duration,
                   texts->size, texts->bitrate};

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    g_strfreev (lists[i]);
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    g_free (words[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Texts, texts_clear)

static gboolean
print_version (const char *name, const char *text, gpointer data, GError **error)
{
  g_print ("glass-render " VERSION ", with FFmpeg %s\n", av_version_info ());
  exit (EXIT_SUCCESS);
}

static gboolean
read_time (const char *name, const char *text, gint64 *time, GError **error)
{
  double seconds = text ? glass_parse_time (text) : 0;

  if (!(seconds >= 0 && seconds <= MAX_SECONDS))
    return FAIL (error, "%s takes a time such as 1.5 or 2:05, from 0 to %d s, not \"%s\"", name,
                 MAX_SECONDS, text);
  if (text)
    *time = llround (seconds * GST_SECOND);
  return TRUE;
}

static gboolean
take_times (Options *options, const Texts *texts, GError **error)
{
  const Container *container = container_for (options->output);

  if (!read_time ("--at", texts->at, &options->from, error) ||
      !read_time ("--from", texts->from, &options->from, error) ||
      !read_time ("--to", texts->to, &options->to, error) ||
      !read_time ("--still-duration", texts->still_duration, &options->still_duration, error))
    return FALSE;
  options->has_one_frame = texts->at || (container && container->has_one_frame);
  if (texts->at && container && !container->is_image)
    return FAIL (error, "--at draws one frame, so the output must be a .png, .jpg, .gif or .webp");
  if (options->has_one_frame && (texts->from || texts->to))
    return FAIL (error, "--from and --to cut a video; one frame is chosen with --at");
  if (options->still_duration == 0)
    return FAIL (error, "--still-duration must be above 0");
  if (!texts->still_duration && (texts->to || options->has_one_frame))
    options->still_duration = NO_END;
  return options->to > options->from || FAIL (error, "--to must be later than --from, and than 0");
}

static gboolean
take_size (Options *options, const char *text, GError **error)
{
  g_auto (GStrv) sides = g_regex_split_simple ("x|X|\u00d7", text, G_REGEX_RAW, 0);
  gint64 width = 0, height = 0;

  if (g_strv_length (sides) != 2 ||
      !g_ascii_string_to_signed (g_strstrip (sides[0]), 10, 2, GLASS_MAX_FRAME_PX, &width, NULL) ||
      !g_ascii_string_to_signed (g_strstrip (sides[1]), 10, 2, GLASS_MAX_FRAME_PX, &height, NULL))
    return FAIL (error,
                 "--size takes a width and a height from 2 to %d, such as 1280x720, not \"%s\"",
                 GLASS_MAX_FRAME_PX, text);
  options->width = width;
  options->height = height;
  return TRUE;
}

static gboolean
take_encoder (EncoderSettings *encoder, const char *bitrate, GError **error)
{
  char *rest = "";
  double bits_per_s = bitrate ? av_strtod (bitrate, &rest) : 0;

  if (bitrate && (*rest || !(bits_per_s >= MIN_BITRATE && bits_per_s <= MAX_BITRATE)))
    return FAIL (error, "--bitrate takes bits a second, such as 900k or 2.5M, not \"%s\"", bitrate);
  encoder->bitrate = bits_per_s;
  if (encoder->crf &&
      !(glass_parse_number (encoder->crf) >= 0 && glass_parse_number (encoder->crf) <= 63))
    return FAIL (error, "--crf takes a number from 0 to 63, such as 23, not \"%s\"", encoder->crf);
  for (char **option = encoder->options; option && *option; option++)
    if (!strchr (*option, '=') || **option == '=')
      return FAIL (error, "--encoder-option takes KEY=VALUE, not \"%s\"", *option);
  return !encoder->crf || !bitrate ||
         FAIL (error, "--crf sets the quality and --bitrate the size; give one of them");
}

/* A later one would replace the first in silence. */
static gboolean
take_one (const char *name, char **given, char **path, GError **error)
{
  if (given && (given[1] || *path))
    return FAIL (error, "%s is given twice, and only one can be drawn", name);
  if (given)
    *path = g_strdup (given[0]);
  return TRUE;
}

static gboolean
take_files (Options *options, const Texts *texts, GError **error)
{
  guint n_files = texts->files ? g_strv_length (texts->files) : 0, n_scenes = 0;

  if (!take_one ("--scene-file", texts->scenes, &options->scene_file, error) ||
      !take_one ("--subtitles", texts->subtitles, &options->subtitles, error))
    return FALSE;
  for (char **setting = options->settings; *setting; setting++)
    n_scenes += g_regex_match_simple ("^scene([-_]file)?=", *setting, G_REGEX_RAW, 0);
  if (n_scenes + (texts->scenes || texts->checked) > 1)
    return FAIL (error, "A scene is given twice, and only one can be drawn");
  options->check = texts->checked != NULL;
  if (options->check)
    return (n_files == 0 && take_one ("--check", texts->checked, &options->scene_file, NULL)) ||
           FAIL (error, "--check takes one scene, and no other file");
  if (n_files != 2)
    return FAIL (error, n_files < 2 ? "An input and an output are needed"
                                    : "There are too many files; quote a text that has spaces");
  options->input = g_strdup (texts->files[0]);
  options->output = g_strdup (texts->files[1]);
  return take_times (options, texts, error);
}

gboolean
options_parse (Options *options, int argc, char **argv, GError **error)
{
  g_auto (Texts) texts = {0};
  /* Texts are taken as file names, which GLib does not convert: they are UTF-8 in any locale. */
  const GOptionArg one = G_OPTION_ARG_FILENAME, many = G_OPTION_ARG_FILENAME_ARRAY;
  const GOptionEntry entries[] = {
      {"scene-file", 0, 0, many, &texts.scenes,
       "The glass to draw; its time starts at the first frame", "FILE"},
      {"set", 0, 0, many, &options->settings, "Set a property of a glass, or of the filter",
       "[NAME::]PROPERTY=VALUE"},
      {"subtitles", 0, 0, many, &texts.subtitles,
       "SRT, WebVTT, ASS or Whisper's JSON, for a glass named \"subtitles\"", "FILE"},
      {"subtitles-encoding", 0, 0, one, &options->subtitles_encoding, "Theirs, if it is not UTF-8",
       "NAME"},
      {"at", 0, 0, one, &texts.at, "The one frame to draw, for a picture (0)", "SECONDS"},
      {"from", 0, 0, one, &texts.from, "Start here; the scene keeps the input's clock", "SECONDS"},
      {"to", 0, 0, one, &texts.to, "End here", "SECONDS"},
      {"still-duration", 0, 0, one, &texts.still_duration,
       "How long a video of a picture lasts (" G_STRINGIFY (DEFAULT_STILL_DURATION_S) ")",
       "SECONDS"},
      {"size", 0, 0, one, &texts.size, "Scale to fit this, before the glass is drawn", "WxH"},
      {"sdr", 0, 0, G_OPTION_ARG_NONE, &options->sdr, "Tone-map HDR to SDR"},
      {"crf", 0, 0, one, &options->encoder.crf, "The quality; lower is better and larger", "N"},
      {"bitrate", 0, 0, one, &texts.bitrate, "The video's mean bits a second, as in 900k", "RATE"},
      {"encoder", 0, 0, one, &options->encoder.name, "The video encoder, as FFmpeg names it",
       "NAME"},
      {"encoder-option", 0, 0, many, &options->encoder.options,
       "One of its options, as in preset=slow", "KEY=VALUE"},
      {"check", 0, 0, many, &texts.checked, "Only list the mistakes in a scene", "SCENE"},
      {"version", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, print_version,
       "Print the version"},
      {G_OPTION_REMAINING, 0, 0, many, &texts.files},
      {NULL},
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("INPUT OUTPUT");

  *options = (Options){.to = NO_END, .still_duration = DEFAULT_STILL_DURATION_S * GST_SECOND};
  g_option_context_add_main_entries (context, entries, NULL);
  g_option_context_add_group (context, gst_init_get_option_group ());
  g_option_context_set_summary (context, summary);
  g_option_context_set_description (context, examples);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  if (!options->settings)
    options->settings = g_new0 (char *, 1);
  return take_files (options, &texts, error) &&
         (!texts.size || take_size (options, texts.size, error)) &&
         take_encoder (&options->encoder, texts.bitrate, error);
}

void
options_clear (Options *options)
{
  g_free (options->input);
  g_free (options->output);
  g_free (options->scene_file);
  g_free (options->subtitles);
  g_free (options->subtitles_encoding);
  g_strfreev (options->settings);
  g_free (options->encoder.name);
  g_free (options->encoder.crf);
  g_strfreev (options->encoder.options);
}
