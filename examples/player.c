/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A player with glass controls:
 *
 *     player FILE
 *
 * Glass moves only while frames flow, and the controls have to answer while the film is paused. So
 * there are two pipelines: one plays the film, and the other keeps showing its latest frame.
 */
#include <gst/gst.h>
#include <stdlib.h>

#define REFRESH_MS 16
#define SHORT_SIDE_PT 390.0 /* As the filter's default `scale` has it. */
#define MARGIN_PT 16.0
#define GAP_PT 10.0
#define BUTTON_PT 44.0
#define TRACK_HEIGHT_PT 20.0
#define KNOB_PT 32.0

#define BUTTON "glass0"
#define TRACK "glass1"
#define KNOB "glass2"
/* The knob has no size until there is a position for it. */
#define CONTROLS                                                                                   \
  "glass0::role=button glass0::dark=true glass0::dim=0.5 "                                         \
  "glass1::dark=true glass1::dim=0.5 glass1::tint=20 glass2::width=0"

typedef struct {
  GstElement *film, *screen, *source, *glass;
  GMainLoop *loop;
  gboolean paused;
  double knob_from_px, knob_travel_px; /* Of its centre. */
  int status;
} Player;

static void
place (Player *player, const char *name, double x, double centre_y, double width, double height)
{
  g_autoptr (GObject) glass =
      gst_child_proxy_get_child_by_name (GST_CHILD_PROXY (player->glass), name);

  g_object_set (glass, "x", x, "y", centre_y - height / 2, "width", width, "height", height, NULL);
}

static void
lay_out (Player *player, const GstStructure *video)
{
  gint64 position = 0, duration = 0;
  int width, height;

  gst_structure_get (video, "width", G_TYPE_INT, &width, "height", G_TYPE_INT, &height, NULL);

  double pt = MIN (width, height) / SHORT_SIDE_PT;
  double row = height - (MARGIN_PT + BUTTON_PT / 2) * pt;
  double track_x = (MARGIN_PT + BUTTON_PT + GAP_PT) * pt;
  double track_width = width - track_x - MARGIN_PT * pt, knob = KNOB_PT * pt;

  place (player, BUTTON, MARGIN_PT * pt, row, BUTTON_PT * pt, BUTTON_PT * pt);
  place (player, TRACK, track_x, row, track_width, TRACK_HEIGHT_PT * pt);
  player->knob_from_px = track_x + knob / 2;
  player->knob_travel_px = track_width - knob;
  /* In the middle of a seek there is no position, and the knob stays where it is. */
  if (gst_element_query_position (player->film, GST_FORMAT_TIME, &position) &&
      gst_element_query_duration (player->film, GST_FORMAT_TIME, &duration) && duration > 0)
    place (player, KNOB, track_x + player->knob_travel_px * position / duration, row, knob, knob);
}

static gboolean
refresh (gpointer data)
{
  Player *player = data;
  g_autoptr (GstSample) latest = NULL;
  GstFlowReturn flow;

  g_object_get (player->film, "sample", &latest, NULL);
  if (!latest)
    return G_SOURCE_CONTINUE;

  g_autoptr (GstBuffer) frame = gst_buffer_copy (gst_sample_get_buffer (latest));

  lay_out (player, gst_caps_get_structure (gst_sample_get_caps (latest), 0));
  GST_BUFFER_PTS (frame) = GST_BUFFER_DTS (frame) = GST_CLOCK_TIME_NONE; /* appsrc stamps it. */
  g_object_set (player->source, "caps", gst_sample_get_caps (latest), NULL);
  g_signal_emit_by_name (player->source, "push-buffer", frame, &flow);
  return G_SOURCE_CONTINUE;
}

static void
set_paused (Player *player, gboolean paused)
{
  player->paused = paused;
  gst_element_set_state (player->film, paused ? GST_STATE_PAUSED : GST_STATE_PLAYING);
  gst_child_proxy_set (GST_CHILD_PROXY (player->glass), BUTTON "::icon",
                       paused ? ART_DIR "/play.svg" : ART_DIR "/pause.svg", NULL);
}

static void
seek_to (Player *player, double x)
{
  double share = CLAMP ((x - player->knob_from_px) / player->knob_travel_px, 0, 1);
  gint64 duration;

  if (gst_element_query_duration (player->film, GST_FORMAT_TIME, &duration))
    gst_element_seek_simple (player->film, GST_FORMAT_TIME,
                             GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_ACCURATE, share * duration);
}

/* The filter has already shown the press; what it means is up to the application. */
static void
handle_release (Player *player, const GstStructure *release)
{
  gboolean inside;
  double x;

  gst_structure_get (release, "inside", G_TYPE_BOOLEAN, &inside, "x", G_TYPE_DOUBLE, &x, NULL);
  if (!g_str_equal (gst_structure_get_string (release, "name"), BUTTON))
    seek_to (player, x);
  else if (inside)
    set_paused (player, !player->paused);
}

static gboolean
handle_message (GstBus *bus, GstMessage *message, gpointer data)
{
  Player *player = data;
  g_autoptr (GError) error = NULL;

  if (gst_message_has_name (message, "glass-release"))
    handle_release (player, gst_message_get_structure (message));
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
    gst_message_parse_error (message, &error, NULL);
    g_printerr ("%s\n", error->message);
    player->status = EXIT_FAILURE;
  }
  if (error || GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS)
    g_main_loop_quit (player->loop);
  return G_SOURCE_CONTINUE;
}

static GstElement *
make_pipeline (Player *player, const char *description)
{
  GError *error = NULL;
  GstElement *pipeline =
      gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error);

  if (!pipeline) {
    g_printerr ("%s; is its plugin installed, or in GST_PLUGIN_PATH?\n", error->message);
    exit (EXIT_FAILURE);
  }
  gst_bus_add_watch (GST_ELEMENT_BUS (pipeline), handle_message, player);
  return pipeline;
}

static void
free_pipeline (GstElement *pipeline)
{
  gst_element_set_state (pipeline, GST_STATE_NULL);
  gst_bus_remove_watch (GST_ELEMENT_BUS (pipeline));
  gst_object_unref (pipeline);
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);
  if (argc != 2) {
    g_printerr ("Usage: player FILE\n");
    return EXIT_FAILURE;
  }

  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  g_autofree char *uri = gst_filename_to_uri (argv[1], NULL);
  Player player = {.loop = loop};

  player.film = make_pipeline (
      &player, "playbin video-sink=\"videoconvertscale ! video/x-raw,pixel-aspect-ratio=1/1 "
               "! videoflip video-direction=auto ! fakesink sync=true\"");
  player.screen = make_pipeline (
      &player,
      "appsrc name=source is-live=true do-timestamp=true format=time max-buffers=1 "
      "leaky-type=downstream ! videoconvert ! glassfilter name=glass interactive=true " CONTROLS
      " ! videoconvertscale ! autovideosink sync=false");

  g_autoptr (GstElement) source = gst_bin_get_by_name (GST_BIN (player.screen), "source");
  g_autoptr (GstElement) glass = gst_bin_get_by_name (GST_BIN (player.screen), "glass");

  player.source = source;
  player.glass = glass;
  g_object_set (player.film, "uri", uri, NULL);
  gst_element_set_state (player.screen, GST_STATE_PLAYING);
  set_paused (&player, FALSE);
  g_timeout_add (REFRESH_MS, refresh, &player);
  g_main_loop_run (loop);

  free_pipeline (player.screen);
  free_pipeline (player.film);
  return player.status;
}
