/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* glasstextoverlay, in whole pipelines. A frame is known by its checksum. */
#include <glib/gstdio.h>
#include <gst/app/app.h>

#include "rig.h"

#define FPS 10
#define VIDEO "video/x-raw,format=I420,width=240,height=120,framerate=10/1"
#define SOURCE "videotestsrc pattern=blue num-buffers=%d ! " VIDEO
#define OVERLAY " ! glasstextoverlay name=o scale=1 margin=8 "
#define SINK " ! appsink name=sink sync=false max-buffers=1 "
#define FROM_FILE "filesrc location=%s ! subparse ! o.text_sink"
#define FROM_APP "appsrc name=text format=time caps=text/x-raw,format=%s ! o.text_sink"

static const char srt[] = "1\n00:00:01,000 --> 00:00:02,000\nTom & <i>Jerry</i>\n\n"
                          "2\n00:00:02,100 --> 00:00:05,000\nA second line\n\n"
                          "3\n00:00:03,500 --> 00:00:06,500\nAnd a third\n\n"
                          "4\n00:00:08,000 --> 00:00:09,000\nThe end\n\n";
static const char vtt[] =
    "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Tom>Tom &amp; <i>Jerry</i></v>\n\n"
    "00:02.100 --> 00:05.000 align:center\n<c.loud>A second</c> <00:00:03.000>line\n\n"
    "00:03.500 --> 00:06.500\nAnd a third\n\n"
    "00:08.000 --> 00:09.000\nThe end\n\n";

typedef struct {
  GstElement *pipeline, *sink;
} Player;

static Player *G_GNUC_PRINTF (1, 2) player_new (const char *format, ...)
{
  Player *player = g_new (Player, 1);
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *description = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  player->pipeline = gst_object_ref_sink (gst_parse_launch (description, NULL));
  player->sink = gst_bin_get_by_name (GST_BIN (player->pipeline), "sink");
  gst_element_set_state (player->pipeline, GST_STATE_PLAYING);
  return player;
}

static void
player_free (Player *player)
{
  g_autoptr (GstMessage) error =
      gst_bus_pop_filtered (GST_ELEMENT_BUS (player->pipeline), GST_MESSAGE_ERROR);

  ck_assert (!error);
  gst_element_set_state (player->pipeline, GST_STATE_NULL);
  gst_clear_object (&player->sink);
  gst_object_unref (player->pipeline);
  g_free (player);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Player, player_free)

/* 0 at the end of the stream. */
static guint
pull (Player *player)
{
  g_autoptr (GstSample) sample = gst_app_sink_pull_sample (GST_APP_SINK (player->sink));
  gpointer data;
  gsize size;

  if (!sample)
    return 0;
  gst_buffer_extract_dup (gst_sample_get_buffer (sample), 0, -1, &data, &size);

  g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);

  return g_bytes_hash (bytes);
}

static void
pull_all (Player *player, guint *frames, int n_frames)
{
  for (int i = 0; i < n_frames; i++)
    ck_assert_msg ((frames[i] = pull (player)) != 0, "frame %d is missing", i);
  ck_assert (pull (player) == 0);
}

/* The element's own label, which needs no text stream. NULL gives the bare video. */
static guint
frame_with (const char *markup)
{
  g_autoptr (Player) player =
      player_new (SOURCE OVERLAY "use-markup=true label=\"%s\"" SINK, 1, markup ? markup : "");

  return pull (player);
}

static void
push_text (Player *player, double start_s, double duration_s, const char *text)
{
  g_autoptr (GstElement) source = gst_bin_get_by_name (GST_BIN (player->pipeline), "text");

  if (!text) {
    gst_app_src_end_of_stream (GST_APP_SRC (source));
    return;
  }

  GstBuffer *buffer = *text ? gst_buffer_new_memdup (text, strlen (text)) : gst_buffer_new ();

  GST_BUFFER_PTS (buffer) = start_s * GST_SECOND;
  GST_BUFFER_DURATION (buffer) =
      duration_s < 0 ? GST_CLOCK_TIME_NONE : (GstClockTime) (duration_s * GST_SECOND);
  gst_app_src_push_buffer (GST_APP_SRC (source), buffer);
}

static gboolean
has_warning (Player *player)
{
  g_autoptr (GstMessage) warning =
      gst_bus_pop_filtered (GST_ELEMENT_BUS (player->pipeline), GST_MESSAGE_WARNING);

  return warning != NULL;
}

static char *folder;

static char *
write_file (const char *name, const char *text)
{
  char *path = g_build_filename (folder, name, NULL);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static void
make_folder (void)
{
  folder = g_dir_make_tmp ("glass-XXXXXX", NULL);
}

static void
remove_folder (void)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (dir));) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    g_remove (path);
  }
  g_rmdir (folder);
  g_free (folder);
}

static void
assert_shows_the_file (const guint *frames)
{
  guint bare = frame_with (NULL);

  for (int i = 0; i < 10 * FPS; i++) {
    gboolean has_cue = (i >= 10 && i < 65) || (i >= 80 && i < 90), is_leaving = i == 65 || i == 90;

    ck_assert_msg (is_leaving || has_cue == (frames[i] != bare), "frame %d", i);
  }
  ck_assert (frames[11] == frame_with ("Tom &amp; <i>Jerry</i>"));
  ck_assert (frames[11] != frame_with ("Tom &amp; Jerry"));
  ck_assert (frames[20] == frames[11]); /* It stays through a short gap. */
  ck_assert (frames[21] != frames[11]);
  ck_assert (frames[34] == frame_with ("A second line"));
  ck_assert (frames[49] == frame_with ("A second line\nAnd a third"));
  ck_assert (frames[64] == frame_with ("And a third"));
  ck_assert (frames[81] == frame_with ("The end"));
}

GST_START_TEST (subrip_and_webvtt_are_drawn_on_the_right_frames)
{
  for (int i = 0; i < 4; i++) {
    g_autofree char *path = write_file (i % 2 ? "a.vtt" : "a.srt", i % 2 ? vtt : srt);
    g_autoptr (Player) player =
        player_new (SOURCE OVERLAY SINK "filesrc location=%s %s ! o.text_sink", 10 * FPS, path,
                    i < 2 ? "! subparse" : "");
    guint frames[10 * FPS];

    pull_all (player, frames, 10 * FPS);
    assert_shows_the_file (frames);
  }
}
GST_END_TEST

static char *
write_matroska (gboolean has_text)
{
  g_autofree char *subtitles = write_file ("b.srt", srt);
  g_autofree char *track =
      g_strdup_printf ("filesrc location=%s ! subparse ! text/x-raw,format=pango-markup ! "
                       "capssetter caps=text/x-raw,format=utf8 ! mux.",
                       subtitles);
  char *path = write_file ("a.mkv", "");
  g_autoptr (Player) muxer = player_new (SOURCE " ! matroskamux name=mux ! filesink location=%s %s",
                                         10 * FPS, path, has_text ? track : "");

  gst_message_unref (gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (muxer->pipeline),
                                                 GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS));
  return path;
}

#define FROM_MATROSKA(queue)                                                                       \
  "filesrc location=%s ! matroskademux name=d d.video_0 " queue OVERLAY SINK "d.subtitle_0 " queue \
  " ! o.text_sink"

GST_START_TEST (a_demuxers_track_is_drawn_with_or_without_queues)
{
  g_autofree char *path = write_matroska (TRUE);
  g_autoptr (Player) queued = player_new (FROM_MATROSKA ("! queue"), path);
  guint frames[10 * FPS];

  pull_all (queued, frames, 10 * FPS);
  assert_shows_the_file (frames);

  /* In one thread, a line that begins with a frame comes after that frame. */
  g_autoptr (Player) direct = player_new (FROM_MATROSKA (""), path);

  pull_all (direct, frames, 10 * FPS);
  ck_assert (frames[85] == frame_with ("The end"));
}
GST_END_TEST

static void
seek (Player *player, int frame)
{
  gst_element_get_state (player->pipeline, NULL, NULL, GST_CLOCK_TIME_NONE);
  ck_assert (gst_element_seek_simple (player->pipeline, GST_FORMAT_TIME,
                                      GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_ACCURATE,
                                      frame * GST_SECOND / FPS));
}

GST_START_TEST (a_seek_gives_the_same_frames)
{
  static const int targets[] = {85, 21, 36, 70, 10, 51, 0, 65};
  g_autofree char *path = write_file ("a.srt", srt), *film = write_matroska (TRUE);
  g_autoptr (Player) player =
      player_new (SOURCE OVERLAY SINK "filesrc location=%s %s ! o.text_sink", -1, path,
                  __i__ ? "! subparse" : "");
  guint frames[10 * FPS];

  for (int i = 0; i < 10 * FPS; i++)
    frames[i] = pull (player);
  for (guint t = 0; t < G_N_ELEMENTS (targets); t++) {
    seek (player, targets[t]);
    for (int i = targets[t]; i < targets[t] + 3; i++)
      ck_assert_msg (pull (player) == frames[i], "frame %d, after a seek to %d", i, targets[t]);
  }

  g_autoptr (Player) demuxed = player_new (FROM_MATROSKA ("! queue"), film);

  for (int start = 75; start > 0; start -= 70) {
    seek (demuxed, start);
    for (int i = start; i < start + 10; i++)
      ck_assert_msg (pull (demuxed) == frames[i], "frame %d of the film", i);
  }
}
GST_END_TEST

/* The seek comes to the demuxer from elsewhere, as it may from an audio sink, and lands on an
 * earlier key frame. */
GST_START_TEST (the_text_follows_a_seek_that_goes_round_the_overlay)
{
  g_autofree char *path = write_file ("a.srt", srt), *film = write_matroska (FALSE);
  g_autoptr (Player) player = player_new (
      "filesrc location=%s ! matroskademux name=d ! queue" OVERLAY SINK FROM_FILE, film, path);
  g_autoptr (GstElement) demuxer = gst_bin_get_by_name (GST_BIN (player->pipeline), "d");

  gst_element_get_state (player->pipeline, NULL, NULL, GST_CLOCK_TIME_NONE);
  ck_assert (gst_element_seek_simple (
      demuxer, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_KEY_UNIT, 8550 * GST_MSECOND));
  ck_assert (pull (player) == frame_with ("The end"));
}
GST_END_TEST

GST_START_TEST (plain_text_stays_text_and_broken_markup_is_mended)
{
  static const char *const cases[][3] = {
      {"utf8", "<i>a</i> &amp; \"b\\n\"\r\n", "&lt;i>a&lt;/i> &amp;amp; &quot;b&#92;n&quot;"},
      {"pango-markup", "<i>open &amp; 1 < 2", "<i>open &amp; 1 &lt; 2</i>"},
      {"pango-markup", "{\\an2}<I>R & D</I> <3", "<i>R &amp; D</i> &lt;3"},
      {"utf8", "„Hallo“, C:\\new #1; \\u00e9", "„Hallo“, C:&#92;new #1; &#92;u00e9"},
      {"utf8", "caf\xe9", "caf\ufffd"},
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Player) player = player_new (SOURCE OVERLAY SINK FROM_APP, 1, cases[i][0]);

    push_text (player, 0, 1, cases[i][1]);
    push_text (player, 0, 0, NULL);
    ck_assert_msg (pull (player) == frame_with (cases[i][2]), "%s", cases[i][1]);
    ck_assert (!has_warning (player));
  }
}
GST_END_TEST

GST_START_TEST (a_line_with_no_end_lasts_until_the_next)
{
  g_autoptr (Player) player =
      player_new (SOURCE OVERLAY "time-offset=1000000000" SINK FROM_APP, 3 * FPS, "utf8");
  guint frames[3 * FPS];

  push_text (player, 1.5, -1, "Open");
  push_text (player, 3, -1, "");
  push_text (player, 0, 0, NULL);
  pull_all (player, frames, 3 * FPS);
  ck_assert (frames[4] == frame_with (NULL) && frames[22] == frames[4]);
  ck_assert (frames[6] == frame_with ("Open") && frames[19] == frames[6]);
}
GST_END_TEST

GST_START_TEST (video_goes_on_without_text)
{
  g_autofree char *film = write_matroska (FALSE);
  g_autoptr (Player) unlinked = player_new (SOURCE OVERLAY SINK, 3);
  g_autoptr (Player) trackless = player_new (FROM_MATROSKA ("! queue"), film);
  g_autoptr (Player) bare = player_new (SOURCE SINK, 1);
  guint frames[10 * FPS], expected = pull (bare);

  pull_all (unlinked, frames, 3);
  ck_assert (frames[2] == expected && !has_warning (unlinked));
  pull_all (trackless, frames, 10 * FPS);
  ck_assert (frames[50] == expected);
}
GST_END_TEST

/* Video that waited would warn as it gave up. */
GST_START_TEST (live_video_never_waits)
{
  g_autoptr (Player) player =
      player_new ("videotestsrc is-live=true pattern=blue ! " VIDEO OVERLAY SINK FROM_APP, "utf8");
  guint bare = frame_with (NULL), late = frame_with ("Late");
  int n_frames = 0;

  for (int i = 0; i < 3; i++)
    ck_assert (pull (player) == bare);
  push_text (player, 0, 1000, "Late");
  while (pull (player) != late)
    ck_assert (++n_frames < 10 * FPS);
  ck_assert (!has_warning (player));
}
GST_END_TEST

GST_START_TEST (a_line_past_the_limit_warns_and_is_left_out)
{
  g_autoptr (Player) player = player_new (SOURCE OVERLAY SINK FROM_APP, 1, "utf8");
  g_autofree char *text = g_strnfill (5000, 'a');

  push_text (player, 0, 1, text);
  push_text (player, 0, 0, NULL);
  ck_assert (pull (player) == frame_with (NULL) && has_warning (player));
}
GST_END_TEST

static Suite *
textoverlay_suite (void)
{
  Suite *suite = suite_create ("textoverlay");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, make_folder, remove_folder);
  tcase_add_test (tests, subrip_and_webvtt_are_drawn_on_the_right_frames);
  tcase_add_test (tests, a_demuxers_track_is_drawn_with_or_without_queues);
  tcase_add_loop_test (tests, a_seek_gives_the_same_frames, 0, 2);
  tcase_add_test (tests, the_text_follows_a_seek_that_goes_round_the_overlay);
  tcase_add_test (tests, plain_text_stays_text_and_broken_markup_is_mended);
  tcase_add_test (tests, a_line_with_no_end_lasts_until_the_next);
  tcase_add_test (tests, video_goes_on_without_text);
  tcase_add_test (tests, live_video_never_waits);
  tcase_add_test (tests, a_line_past_the_limit_warns_and_is_left_out);
  return suite;
}

GST_CHECK_MAIN (textoverlay)
