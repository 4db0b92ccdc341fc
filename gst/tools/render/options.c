/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "options.h"

#include <libavutil/eval.h>
#include <math.h>

#include "engine.h"
#include "media/container.h"
#include "media/messages.h"
#include "media/program.h"

#define DEFAULT_STILL_DURATION_S 10
#define MIN_BITRATE 1e3
#define MAX_BITRATE 2e9

static const char summary[] =
    "Draws Liquid Glass on a video or a picture. The output keeps the input's sound, timestamps,\n"
    "colour, subtitle tracks and chapters. Its name chooses its kind: .mp4, .mov, .mkv, .webm,\n"
    ".gif or .webp, or .png or .jpg for one frame. \"-\" is standard input, or output as raw NUT.";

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
  char **files, **scenes, **checked, **subtitles, **settings;
  char *at, *from, *to, *still_duration, *size, *bitrate;
} Texts;

/* Leaves `time` alone if the option is not given. */
static void
read_time (const char *name, const char *text, gint64 *time)
{
  double seconds = text ? glass_parse_time (text) : 0;

  if (!(seconds >= 0 && seconds <= MAX_SECONDS))
    refuse ("%s takes a time such as 1.5 or 2:05, from 0 to %d s, not \"%s\"", name, MAX_SECONDS,
            text);
  if (text)
    *time = llround (seconds * GST_SECOND);
}

static void
take_times (Options *options, const Texts *texts)
{
  const Container *container = container_for (options->output);

  read_time ("--at", texts->at, &options->from);
  read_time ("--from", texts->from, &options->from);
  read_time ("--to", texts->to, &options->to);
  read_time ("--still-duration", texts->still_duration, &options->still_duration);
  options->has_one_frame = texts->at || (container && container->has_one_frame);
  if (texts->at && container && !container->is_image)
    refuse ("--at draws one frame, so the output must be a .png, .jpg, .gif or .webp");
  if (options->has_one_frame && (texts->from || texts->to))
    refuse ("--from and --to cut a video; one frame is chosen with --at");
  if (options->still_duration == 0)
    refuse ("--still-duration must be above 0");
  if (options->to <= options->from)
    refuse ("--to must be later than --from, and than 0");
  if (!texts->still_duration && (texts->to || options->has_one_frame))
    options->still_duration = NO_END;
}

static void
take_size (Options *options, const char *text)
{
  g_auto (GStrv) sides = g_regex_split_simple ("x|X|\u00d7", text, G_REGEX_RAW, 0);
  gint64 width = 0, height = 0;

  if (g_strv_length (sides) != 2 ||
      !g_ascii_string_to_signed (g_strstrip (sides[0]), 10, 2, GLASS_MAX_FRAME_PX, &width, NULL) ||
      !g_ascii_string_to_signed (g_strstrip (sides[1]), 10, 2, GLASS_MAX_FRAME_PX, &height, NULL))
    refuse ("--size takes a width and a height from 2 to %d, such as 1280x720, not \"%s\"",
            GLASS_MAX_FRAME_PX, text);
  options->width = width;
  options->height = height;
}

static void
take_encoder (EncoderSettings *encoder, const char *bitrate)
{
  char *rest = "";
  double bits_per_s = bitrate ? av_strtod (bitrate, &rest) : 0;

  if (bitrate && (*rest || !(bits_per_s >= MIN_BITRATE && bits_per_s <= MAX_BITRATE)))
    refuse ("--bitrate takes bits a second, such as 900k or 2.5M, not \"%s\"", bitrate);
  encoder->bitrate = bits_per_s;
  if (encoder->crf &&
      !(glass_parse_number (encoder->crf) >= 0 && glass_parse_number (encoder->crf) <= 63))
    refuse ("--crf takes a number from 0 to 63, such as 23, not \"%s\"", encoder->crf);
  for (char **option = encoder->options; option && *option; option++)
    if (!strchr (*option, '=') || **option == '=')
      refuse ("--encoder-option takes KEY=VALUE, not \"%s\"", *option);
  if (encoder->crf && bitrate)
    refuse ("--crf sets the quality and --bitrate the size; give one of them");
}

/* The option's only value, or NULL. GOption itself would silently keep the last of several. */
static char *
take_one (const char *name, char **given)
{
  if (given && given[1])
    refuse ("%s is given twice, and only one can be drawn", name);
  return given ? given[0] : NULL;
}

static void
take_files (Options *options, const Texts *texts)
{
  guint n_files = texts->files ? g_strv_length (texts->files) : 0, n_scenes = 0;

  options->scene_file = take_one ("--scene-file", texts->scenes);
  options->subtitles = take_one ("--subtitles", texts->subtitles);
  for (char **setting = texts->settings; setting && *setting; setting++)
    n_scenes += g_regex_match_simple ("^scene([-_]file)?=", *setting, G_REGEX_RAW, 0);
  if (n_scenes + (texts->scenes || texts->checked) > 1)
    refuse ("A scene is given twice, and only one can be drawn");
  if (texts->checked) {
    if (n_files > 0 || texts->scenes || texts->checked[1])
      refuse ("--check takes one scene, and no other file");
    options->check = TRUE;
    options->scene_file = texts->checked[0];
    return;
  }
  if (n_files != 2)
    refuse (n_files < 2 ? "An input and an output are needed"
                        : "There are too many files; quote a text that has spaces");
  options->input = texts->files[0];
  options->output = texts->files[1];
  take_times (options, texts);
}

static Setting
parse_setting (const char *text)
{
  const char *equals = strchr (text, '=');
  const char *colons = equals ? g_strrstr_len (text, equals - text, "::") : NULL;
  const char *property = colons ? colons + 2 : text;

  if (!equals || property == equals || colons == text)
    fail ("--set %s: expected PROPERTY=VALUE or NAME::PROPERTY=VALUE", text);
  return (Setting){text, colons ? g_strndup (text, colons - text) : NULL,
                   g_strndup (property, equals - property), equals + 1};
}

const Options *
options_parse (int argc, char **argv)
{
  static Options options = {.to = NO_END, .still_duration = DEFAULT_STILL_DURATION_S * GST_SECOND};
  static Texts texts;
  /* GLib converts strings from the locale's encoding, but not file names. So every text is read as
   * a file name, and UTF-8 works in any locale. */
  const GOptionArg one = G_OPTION_ARG_FILENAME, many = G_OPTION_ARG_FILENAME_ARRAY;
  const GOptionEntry entries[] = {
      {"scene-file", 0, 0, many, &texts.scenes,
       "The glass to draw; its time starts at the first frame", "FILE"},
      {"set", 0, 0, many, &texts.settings, "Set a property of a glass, or of the filter",
       "[NAME::]PROPERTY=VALUE"},
      {"subtitles", 0, 0, many, &texts.subtitles,
       "SRT, WebVTT, ASS or Whisper's JSON, for a glass named \"subtitles\"", "FILE"},
      {"subtitles-encoding", 0, 0, one, &options.subtitles_encoding, "Theirs, if it is not UTF-8",
       "NAME"},
      {"at", 0, 0, one, &texts.at, "The one frame to draw, for a picture (0)", "SECONDS"},
      {"from", 0, 0, one, &texts.from, "Start here; the scene keeps the input's clock", "SECONDS"},
      {"to", 0, 0, one, &texts.to, "End here", "SECONDS"},
      {"still-duration", 0, 0, one, &texts.still_duration,
       "How long a video of a picture lasts (" G_STRINGIFY (DEFAULT_STILL_DURATION_S) ")",
       "SECONDS"},
      {"size", 0, 0, one, &texts.size, "Scale to fit this, before the glass is drawn", "WxH"},
      {"sdr", 0, 0, G_OPTION_ARG_NONE, &options.sdr, "Tone-map HDR to SDR"},
      {"crf", 0, 0, one, &options.encoder.crf, "The quality; lower is better and larger", "N"},
      {"bitrate", 0, 0, one, &texts.bitrate, "The video's mean bits a second, as in 900k", "RATE"},
      {"encoder", 0, 0, one, &options.encoder.name, "The video encoder, as FFmpeg names it",
       "NAME"},
      {"encoder-option", 0, 0, many, &options.encoder.options,
       "One of its options, as in preset=slow", "KEY=VALUE"},
      {"check", 0, 0, many, &texts.checked, "Only list the mistakes in a scene", "SCENE"},
      {G_OPTION_REMAINING, 0, 0, many, &texts.files},
      {NULL},
  };

  program_start (&(CommandLine){"INPUT OUTPUT", summary, examples, entries}, argc, argv);
  take_files (&options, &texts);
  if (texts.size)
    take_size (&options, texts.size);
  take_encoder (&options.encoder, texts.bitrate);

  guint n_settings = texts.settings ? g_strv_length (texts.settings) : 0;

  options.settings = g_new0 (Setting, n_settings + 1);
  for (guint i = 0; i < n_settings; i++)
    options.settings[i] = parse_setting (texts.settings[i]);
  return &options;
}
