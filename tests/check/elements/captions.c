/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What glasstextoverlay makes of cue text, from files and from tracks. A cue is held to a label of
 * the same words, which no reader of subtitles has touched. */
#include "model/geometry.h"
#include "rig.h"

#define WIDTH 400
#define HEIGHT 240
#define TIMES "00:00:00,500 --> 00:00:02,500\n"
#define SRT "1\n" TIMES
#define VTT "WEBVTT\n\n00:00.500 --> 00:02.500"
#define ASS_HEAD                                                                                   \
  "[Script Info]\n[V4+ Styles]\nFormat: Name, Fontsize, Alignment\nStyle: Low,90,2\n"              \
  "Style: Sign,9,8\n[Events]\nFormat: Layer, Start, End, Style, Name, Effect, Text\n"
#define ASS ASS_HEAD "Dialogue: 0,0:00:00.50,0:00:02.50,Low,,,"
#define SEGMENT "{\"segments\": [{\"start\": 0.5, \"end\": 2.5, "
#define WORD(text, start) "{\"word\": \"" text "\", \"start\": " #start "}"
#define SAID(text, start, end) "{\"word\": \"" text "\", \"start\": " #start ", \"end\": " #end "}"
#define YELLOW(text) "<span foreground='#ffd60a'>" text "</span>"

typedef struct {
  GstHarness *video, *text;
  GstBus *bus;
  GstStructure *report;
  GString *warnings;
  guint8 levels[HEIGHT][WIDTH];
} Overlay;

static Overlay *
overlay_new (const char *properties)
{
  g_autofree char *description =
      g_strconcat ("glasstextoverlay scale=1 post-messages=true ", properties, NULL);
  g_autoptr (GstElement) element = gst_object_ref_sink (gst_parse_launch (description, NULL));
  Overlay *overlay = g_new0 (Overlay, 1);

  gst_element_set_bus (element, overlay->bus = gst_bus_new ());
  overlay->warnings = g_string_new (NULL);
  overlay->video = gst_harness_new_with_element (element, "video_sink", "src");
  gst_harness_set_live (overlay->video, FALSE);
  gst_harness_set_src_caps_str (overlay->video,
                                "video/x-raw,format=RGBx,width=400,height=240,framerate=50/1");
  return overlay;
}

static void
overlay_free (Overlay *overlay)
{
  g_clear_pointer (&overlay->text, gst_harness_teardown);
  gst_harness_teardown (overlay->video);
  gst_bus_set_flushing (overlay->bus, TRUE);
  gst_object_unref (overlay->bus);
  gst_clear_structure (&overlay->report);
  g_string_free (overlay->warnings, TRUE);
  g_free (overlay);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Overlay, overlay_free)

/* With no caps it is a file. Otherwise it is a track's one buffer, from 0.5 s to 2.5 s. */
static Overlay *
overlay_with (const char *properties, const char *caps, const char *text)
{
  Overlay *overlay = overlay_new (properties);
  GstBuffer *buffer = gst_buffer_new_memdup (text, strlen (text));
  GstSegment segment;

  overlay->text = gst_harness_new_with_element (overlay->video->element, "text_sink", NULL);
  gst_segment_init (&segment, caps ? GST_FORMAT_TIME : GST_FORMAT_BYTES);
  gst_harness_set_src_caps_str (overlay->text, caps ?: "application/x-subtitle");
  gst_harness_push_event (overlay->text, gst_event_new_segment (&segment));
  GST_BUFFER_PTS (buffer) = GST_SECOND / 2;
  GST_BUFFER_DURATION (buffer) = 2 * GST_SECOND;
  gst_harness_push (overlay->text, buffer);
  if (caps && strstr (caps, "tagged"))
    gst_harness_push_event (
        overlay->text, gst_event_new_tag (gst_tag_list_new (GST_TAG_LANGUAGE_CODE, "ja", NULL)));
  gst_harness_push_event (overlay->text, gst_event_new_eos ());
  return overlay;
}

static void
read_bus (Overlay *overlay)
{
  for (GstMessage *message; (message = gst_bus_pop (overlay->bus)); gst_message_unref (message)) {
    g_autoptr (GError) error = NULL;

    if (gst_message_has_name (message, "glass-frame")) {
      gst_clear_structure (&overlay->report);
      overlay->report = gst_structure_copy (gst_message_get_structure (message));
    } else if (GST_MESSAGE_TYPE (message) & (GST_MESSAGE_WARNING | GST_MESSAGE_ERROR)) {
      gst_structure_get (gst_message_get_structure (message), "gerror", G_TYPE_ERROR, &error, NULL);
      g_string_append (overlay->warnings, error->message);
    }
  }
}

/* Draws over black, keeps the green levels, and returns a checksum of all. */
static guint
draw (Overlay *overlay, double time_s)
{
  GstBuffer *black = gst_buffer_new_wrapped (g_malloc0 (4 * WIDTH * HEIGHT), 4 * WIDTH * HEIGHT);
  guint8 *pixels;
  gsize size;

  GST_BUFFER_PTS (black) = llround (time_s * GST_SECOND);

  g_autoptr (GstBuffer) drawn = gst_harness_push_and_pull (overlay->video, black);

  gst_buffer_extract_dup (drawn, 0, -1, (gpointer *) &pixels, &size);
  for (int i = 0; i < WIDTH * HEIGHT; i++)
    overlay->levels[i / WIDTH][i % WIDTH] = pixels[4 * i + 1];
  read_bus (overlay);

  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, size);

  return g_bytes_hash (bytes);
}

static guint
draw_label (const char *properties, const char *markup)
{
  g_autoptr (Overlay) overlay = overlay_new (properties);

  g_object_set (overlay->video->element, "use-markup", TRUE, "label", markup, NULL);
  return draw (overlay, 0);
}

static GlassRect
rect_of (const Overlay *overlay, guint index)
{
  double x, y, width, height;

  ck_assert (gst_structure_get (gst_value_get_structure (gst_value_array_get_value (
                                    gst_structure_get_value (overlay->report, "glasses"), index)),
                                "x", G_TYPE_DOUBLE, &x, "y", G_TYPE_DOUBLE, &y, "width",
                                G_TYPE_DOUBLE, &width, "height", G_TYPE_DOUBLE, &height, NULL));
  return (GlassRect){x, y, width, height};
}

#define MARKUP "text/x-raw,format=pango-markup"

static const struct {
  const char *text, *shown;
  const char *warning;    /* A pattern, or NULL for none. */
  const char *properties; /* Of the label. */
  const char *caps;
} rows[] = {
    {VTT " align:start position:0%\n \nthe<00:00:01.000><c> ferry</c>\n \nleaves\n",
     "the ferry\nleaves"},
    {SRT "One<br>Two\\NThree\n\nFour", "One\nTwo\nThree\nFour"},
    {SRT "C:\\New <Enter> {x} a<b & c", "C:\\New &lt;Enter> {x} a&lt;b &amp; c"},
    {VTT "\ncaf&eacute; at 20&deg;&#x21; &amp;lt; <ruby>To<rt>too</rt>kyo<rt>kyoo</ruby>.<x>",
     "café at 20°! &amp;lt; Tokyo."},
    {SRT "10:30 -> 11:00 we meet\n12:00 --> 13:00", "10:30 -> 11:00 we meet\n12:00 --> 13:00"},
    {SRT "Hello\n\n\ufeff1\n00:00:03,000 --> 00:00:04,000\nSecond\n", "Hello"},
    {SRT "The answer:\n\n42\n\n2\n00:00:03,000 --> 00:00:04,000\nB", "The answer:\n42"},
    {"1\r\r\n00:00:00, 500 —> 00:00:2,500\r\r\nUntidy\r\r\n", "Untidy"},
    {"-0:00:02,000 --> 00:03\nEarly", "Early"},
    {SRT "A\n\n2\n00:00:03,000 --> 00:00:01,000\nB\n", "A", "*:6: *\"B\" ends before it starts*"},
    {SRT "A\n\n2\n00:00:01,000 --> 00:00:0l,000\nB\n", "A", "*:6: *is not two times*"},
    {SRT "A\n\n2\nB\n\n3\n--> 00:00:09,000\nC", "A", "*:5: cue 2 has no times*:9: *"},
    {SRT "A\n\n2\n00:00:01,000 --> 00:00:01,000\nB\n", "A", "*:6: *\"B\" has no length*"},
    {VTT "\nA\n\nNOTE B\n\nC\n\nid\n00:01.00 --> 00:09.000\nD", "A", "*:8: \"C\" is in no*:11: *"},
    {SRT "<b><i>A</b>B</I> <u>C", "<b><i>A</i></b><i>B</i> <u>C</u>"},
    {SRT "<font color=\"#00ffff\">Al</font> <FONT face=x COLOR=yellow>Bo",
     "<span foreground='cyan'>Al</span> <span foreground='yellow'>Bo</span>"},
    {VTT "\n<c.loud.lime>Al</c>", "<span foreground='#00ff00'>Al</span>"},
    {SRT "{\\an8}Up", "Up", NULL, "anchor=top"},
    {VTT " line:10%\nUp", "Up", NULL, "anchor=top"},
    {VTT " line:-1\nDown", "Down"},
    {SRT "שלום לכולם!\nNASA שיגרה לוויין חדש.", "שלום לכולם!\n\u200fNASA שיגרה לוויין חדש."},
    {SRT "NASA שיגרה לוויין חדש.", "\u200fNASA שיגרה לוויין חדש."},
    {SRT "直接", "直接", NULL, "language=zh-Hans"},
    {SRT "直接\n\n00:00:05,000 --> 00:00:06,000\nです", "直接", NULL, "language=ja"},
    {VTT "\n<lang ja>直接", "直接", NULL, "language=ja"},
    {"直接", "直接", NULL, "language=ja", MARKUP ",tagged=true"},
    {ASS "{\\fs90\\c&HFF&}A, b\\Nc<i>{note}{\\p1}m 0 0{\\p0}", "A, b\nc&lt;i>"},
    {ASS_HEAD "Comment: 0,0:00:00.50,0:00:02.50,Low,,,No\n"
              "Dialogue: 0,0:00:00.50,0:00:02.50,Sign,,,Up",
     "Up", NULL, "anchor=top"},
    {"0,0,Low,,0,0,0,,{\\an8}A,\\Nb", "A,\nb", NULL, "anchor=top", "application/x-ass"},
    {VTT " line:0\ncaf&eacute;", "café", NULL, "anchor=top", "application/x-subtitle-vtt"},
    {"&lt;font color=&quot;cyan&quot;&gt;caf&amp;eacute;&lt;br&gt;&lt;i&gt; <span weight='100'>a",
     "<span foreground='cyan'>café\n&lt;i> <span weight='100'>a</span></span>", NULL, NULL, MARKUP},
    {SEGMENT "\"text\": \" 1 <i> & {\\\\an8}\"}]}", "1 &lt;i> &amp; {\\an8}"},
    {SEGMENT "\"text\": \"Hi you\", \"words\": [" WORD ("Hi", 1) "," WORD ("me", 2) "]}]}", "Hi me",
     "*:1: *differ*"},
    {SEGMENT "\"text\": \"NaN\", \"avg_logprob\": NaN, \"p\": -Infinity}]}", "NaN"},
    {SEGMENT "\"text\": \"直接\"}], \"language\": \"chinese\"}", "直接", NULL, "language=zh-Hans"},
    {"{\"transcription\": [{\"text\": \" Hi\", "
     "\"timestamps\": {\"from\": \"00:00:00,500\", \"to\": \"00:00:02,500\"}}]}",
     "Hi"},
    {"{\"text\": \"Go. $3.50, sir!\", \"words\": [" SAID ("Go", 0, 0.1) "," SAID (
         "3", 0.2, 0.3) "," SAID ("50", 0.3, 0.4) "," SAID ("sir", 0.4, 2.5) "]}",
     "$3.50, sir!"},
    {"{\"words\": [" SAID ("Go", 0, 0.1) "," SAID ("now", 1, 2.5) "]}", "now"},
    {SEGMENT "\"text\": \"A\"}]}\n" SEGMENT "\"text\": \"B\"}]}", NULL,
     "Cannot read *several JSON*"},
    {"Not subtitles", NULL, "Cannot read *no subtitles*"},
    {"{\"segments\": [", NULL, "Cannot read *not whole JSON*"},
    {SRT "caf\xe9", NULL, "Cannot read *not text in UTF-8*"},
};

GST_START_TEST (each_cue_is_shown_as_it_was_meant)
{
  g_autoptr (Overlay) keeper = overlay_new (""); /* The fonts stay loaded while it runs. */

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++) {
    g_autoptr (Overlay) overlay = overlay_with ("", rows[i].caps, rows[i].text);

    ck_assert_msg (draw (overlay, 2.2) == draw_label (rows[i].properties ?: "", rows[i].shown),
                   "%s", rows[i].text);
    ck_assert_msg (g_pattern_match_simple (rows[i].warning ?: "", overlay->warnings->str), "%s: %s",
                   rows[i].text, overlay->warnings->str);
  }
  /* Or the rows above would prove nothing. */
  ck_assert (draw_label ("language=ja", "直接") != draw_label ("language=zh-Hans", "直接"));
  ck_assert (draw_label ("", "NASA שיגרה") != draw_label ("", "\u200fNASA שיגרה"));
  draw (keeper, 0);
}
GST_END_TEST

GST_START_TEST (a_speakers_colour_is_changed_only_as_far_as_the_glass_needs)
{
  g_autoptr (Overlay) dark = overlay_with ("", NULL, SRT "<font color=blue>\u2588");
  g_autoptr (Overlay) light = overlay_with ("dark=false", NULL, SRT "<font color=yellow>\u2588");
  const int x = WIDTH / 2, y = HEIGHT - 24 - 22;

  draw (dark, 2);
  draw (light, 2);
  /* These greens give a luminance of 0.4 and of 0.08, and the second needs a face of over 200. */
  assert_near (dark->levels[y][x], 163, 5);
  assert_near (light->levels[y][x], 81, 5);
  ck_assert_int_gt (light->levels[y][x + 12], 195);
}
GST_END_TEST

GST_START_TEST (a_cue_at_the_top_has_its_own_glass)
{
  g_autoptr (Overlay) overlay = overlay_with ("", NULL, SRT "Low\n\n" TIMES "{\\an8}High");

  draw (overlay, 2);
  assert_near (rect_of (overlay, 0).y + rect_of (overlay, 0).height, HEIGHT - 24, 0.01);
  assert_near (rect_of (overlay, 1).y, 24, 0.01);
}
GST_END_TEST

GST_START_TEST (cues_past_the_end_and_past_the_limits_warn)
{
  g_autoptr (Overlay) late = overlay_with ("", NULL, SRT "A");
  g_autoptr (GString) text = g_string_new (NULL);

  draw (late, 0);
  gst_harness_push_event (late->video, gst_event_new_eos ());
  read_bus (late);
  ck_assert (
      g_str_has_prefix (late->warnings->str, "No subtitle is shown: the first begins at 0.5"));

  for (int i = 0; i < 2000; i++)
    g_string_append_printf (text, TIMES "%d\n\n\n", 1000000 + i);

  g_autoptr (Overlay) crowded = overlay_with ("", NULL, text->str);

  ck_assert (
      draw (crowded, 2.2) ==
      draw_label ("", "1001992\n1001993\n1001994\n1001995\n1001996\n1001997\n1001998\n1001999"));
  ck_assert (strstr (crowded->warnings->str, "limit of 8 cues"));
  for (int i = 2000; i <= 100000; i++)
    g_string_append (text, TIMES "A\n");

  g_autoptr (Overlay) full = overlay_with ("", NULL, text->str);

  read_bus (full);
  ck_assert (strstr (full->warnings->str, "limit of 100000 cues"));
}
GST_END_TEST

/* In each, the words begin at 0.5 s, 1 s and 1.6 s. */
static const struct {
  const char *text, *caps;
} timed[] = {
    {VTT "\nThe<00:00:01.000><c> ferry,</c><00:01.600><c> sir.</c>"},
    {ASS "{\\k50}The {\\kf20}fer{\\K40}ry, {\\k90}sir."},
    {"0,0,A,,0,0,0,,{\\k50}The {\\k60}ferry, {\\k90}sir.", "application/x-ssa"},
    {"id\n\nThe <00:01.000>ferry, <00:01.600>sir.", "application/x-subtitle-unknown"},
    {"The <00:00.500>ferry, <00:01.100>sir.",
     "application/x-subtitle-unknown,codec_data=(buffer)574542565454"},
    {"The &lt;00:00:01.000&gt;ferry, &lt;00:00:01.600&gt;sir.", MARKUP},
    {SEGMENT
     "\"words\": [" WORD (" The", 0.5) "," WORD (" ferry,", 1) "," WORD (" sir.", 1.6) "]}]}"},
    {SEGMENT "\"text\": \"The ferry, sir.\"}], \"words\": [" WORD ("The", 0.5) "," WORD (
        "ferry", 1) "," WORD ("sir", 1.6) "]}"},
    {"[\n {\"start\": 0.5, \"end\": 2.5, \"words\": [" WORD (" The", 0.5) "," WORD (
        " ferry,", 1) "," WORD (" sir.", 1.6) "]}]"},
    {"{\"segments\": null, \"text\": \"The ferry, sir.\", \"words\": [" SAID (
        "The", 0.5, 1) "," SAID ("ferry", 1, 1.5) "," SAID ("sir", 1.6, 2.5) "]}"},
};

GST_START_TEST (the_spoken_word_takes_the_accent_and_pages_turn_with_the_words)
{
  g_autoptr (Overlay) lit = overlay_with ("highlight=color", timed[__i__].caps, timed[__i__].text);
  g_autoptr (Overlay) paged = overlay_with ("max-words=2", timed[__i__].caps, timed[__i__].text);
  guint pair = draw_label ("", "The ferry,");

  ck_assert (draw (lit, 0.98) == draw_label ("", YELLOW ("The") " ferry, sir."));
  ck_assert (draw (lit, 1.58) == draw_label ("", "The " YELLOW ("ferry,") " sir."));
  ck_assert (draw (lit, 2.4) == draw_label ("", "The ferry, " YELLOW ("sir.")));
  ck_assert (draw (paged, 1.58) == pair && draw (paged, 1.6) != pair);
  draw (paged, 2.4);
  ck_assert (rect_of (paged, 0).width < 70 && !*paged->warnings->str);
}
GST_END_TEST

GST_START_TEST (a_track_does_not_have_the_styles_of_the_one_before)
{
  const char *event = "0,0,Sign,,0,0,0,,Exit";
  gboolean is_replaced = __i__;
  g_autoptr (Overlay) overlay = overlay_new ("");
  g_autoptr (GstBuffer) header = gst_buffer_new_memdup (ASS_HEAD, strlen (ASS_HEAD));
  GstBuffer *buffer = gst_buffer_new_memdup (event, strlen (event));

  overlay->text = gst_harness_new_with_element (overlay->video->element, "text_sink", NULL);
  gst_harness_set_src_caps (overlay->text, gst_caps_new_simple ("application/x-ass", "codec_data",
                                                                GST_TYPE_BUFFER, header, NULL));
  if (is_replaced)
    gst_harness_set_src_caps_str (overlay->text, "application/x-ass");
  GST_BUFFER_PTS (buffer) = GST_SECOND / 2;
  GST_BUFFER_DURATION (buffer) = 2 * GST_SECOND;
  gst_harness_push (overlay->text, buffer);
  gst_harness_push_event (overlay->text, gst_event_new_eos ());
  ck_assert (draw (overlay, 2) == draw_label (is_replaced ? "" : "anchor=top", "Exit"));
}
GST_END_TEST

GST_START_TEST (text_with_no_spaces_and_no_times_is_cut_into_pages)
{
  g_autoptr (Overlay) overlay =
      overlay_with ("max-words=2 highlight=lens", NULL, SRT "我们今天直接去吧。");

  ck_assert (draw (overlay, 1.3) == draw_label ("language=zh", "我们今天"));
  ck_assert (draw (overlay, 2.46) == draw_label ("language=zh", "直接去吧。"));
}
GST_END_TEST

/* The left edge of what is at least this bright. */
static int
first_column (const Overlay *overlay, int level)
{
  for (int x = 0; x < WIDTH; x++)
    for (int y = 0; y < HEIGHT; y++)
      if (overlay->levels[y][x] >= level)
        return x;
  return WIDTH;
}

GST_START_TEST (the_lens_slides_with_its_gel_and_rests_on_each_word)
{
  g_autoptr (Overlay) overlay = overlay_with ("highlight=lens", NULL, timed[0].text);
  g_autoptr (Overlay) sought = overlay_with ("highlight=lens", NULL, timed[0].text);
  GlassRect lenses[120];

  for (int i = 25; i < 120; i++) {
    guint checksum = draw (overlay, i / 50.0);

    lenses[i] = rect_of (overlay, 1);
    ck_assert (i != 55 || checksum == draw (sought, i / 50.0));
    ck_assert (i == 25 || fabsf (lenses[i].x - lenses[i - 1].x) < 10);
    /* On the second word, it leaves only the first in white to its left. */
    if (i == 75)
      assert_near (lenses[i].x - first_column (overlay, 240), 31, 8);
  }
  ck_assert (lenses[45].x + 25 < lenses[75].x && lenses[75].x + 25 < lenses[119].x);
  ck_assert (lenses[49].height < 0.98 * lenses[45].height);
  assert_near (lenses[119].height, lenses[45].height, 0.2);
}
GST_END_TEST

/* The widths of the runs of columns that have ink. */
static int
measure_letters (const Overlay *overlay, int widths[WIDTH])
{
  int n_letters = 0;

  for (int x = 0, width = 0; x < WIDTH; x++) {
    gboolean has_ink = FALSE;

    for (int y = 0; y < HEIGHT; y++)
      has_ink |= overlay->levels[y][x] > 150;
    if (!has_ink && width > 0)
      widths[n_letters++] = width;
    width = has_ink ? width + 1 : 0;
  }
  return n_letters;
}

GST_START_TEST (words_grow_on_the_lens_and_stay_whole_as_it_passes)
{
  g_autoptr (Overlay) overlay =
      overlay_with ("highlight=lens scale=2", NULL, VTT "\nM\u200bM <00:01.000>M <00:01.300>M");
  int widths[WIDTH] = {0}, plain = 0;

  for (int frame = 40; frame < 100; frame++) {
    draw (overlay, frame / 50.0);
    ck_assert_int_eq (measure_letters (overlay, widths), 4);
    plain = plain ?: widths[3];
    for (int i = 0; i < 4; i++)
      ck_assert (widths[i] >= plain - 1 && widths[i] <= 1.15 * plain + 2);
  }
  ck_assert (widths[3] >= 1.1 * plain && widths[2] <= plain + 1);
}
GST_END_TEST

static int
count_white (const Overlay *overlay)
{
  int count = 0;

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    count += overlay->levels[i / WIDTH][i % WIDTH] > 200;
  return count;
}

GST_START_TEST (words_that_stay_do_not_flicker)
{
  static const char *const changes[][3] = {
      {"The", "The ferry", "The"},
      {"<b>The</b> ferry leaves", "The <b>ferry</b> leaves", "The ferry leaves"},
      {"One more line\nMonday", "Monday\nand then Tuesday too", "Monday"},
      {"تغادر العبارة", "تغادر العبارة الآن", "تغادر العبارة"},
      {"我们直接", "我们直接去门口", "我们直接"},
  };

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++) {
    g_autofree char *text = g_strdup_printf (
        "00:00,000 --> 00:01,000\n%s\n00:01,000 --> 00:02,000\n%s", changes[i][0], changes[i][1]);
    g_autoptr (Overlay) overlay = overlay_with ("scale=1.5", NULL, text);
    g_autoptr (Overlay) alone = overlay_new ("scale=1.5");

    g_object_set (alone->video->element, "label", changes[i][2], NULL);
    draw (alone, 0);
    for (int frame = 49; frame < 65; frame++) {
      draw (overlay, frame / 50.0);
      ck_assert_msg (count_white (overlay) > 0.85 * count_white (alone), "%s, frame %d: %d of %d",
                     changes[i][1], frame, count_white (overlay), count_white (alone));
    }
  }
}
GST_END_TEST

static Suite *
captions_suite (void)
{
  Suite *suite = suite_create ("captions");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, each_cue_is_shown_as_it_was_meant);
  tcase_add_test (tests, a_speakers_colour_is_changed_only_as_far_as_the_glass_needs);
  tcase_add_test (tests, a_cue_at_the_top_has_its_own_glass);
  tcase_add_test (tests, cues_past_the_end_and_past_the_limits_warn);
  tcase_add_loop_test (tests, the_spoken_word_takes_the_accent_and_pages_turn_with_the_words, 0,
                       G_N_ELEMENTS (timed));
  tcase_add_test (tests, the_lens_slides_with_its_gel_and_rests_on_each_word);
  tcase_add_test (tests, words_grow_on_the_lens_and_stay_whole_as_it_passes);
  tcase_add_loop_test (tests, a_track_does_not_have_the_styles_of_the_one_before, 0, 2);
  tcase_add_test (tests, text_with_no_spaces_and_no_times_is_cut_into_pages);
  tcase_add_test (tests, words_that_stay_do_not_flicker);
  return suite;
}

GST_CHECK_MAIN (captions)
