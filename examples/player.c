/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A player with glass controls: player FILE */
#include <gst/gst.h>
#include <stdlib.h>

/* The scene is fitted to the window, and the knob's centre goes between these in its px. */
#define SCENE_WIDTH 640.0
#define SCENE_HEIGHT 360.0
#define SEEK_FROM 190.5
#define SEEK_TO 413.5

/* clang-format off */
#define DARK ", dark=true, dim=0.5\n"
static const char controls[] =
  "scene, width=640, height=360, scale=1\n"
  "glass, name=bar, anchor=bottom, rectangle=<68,300,504,44>, sensitive=false" DARK
  "glass, name=play, role=button, inside=bar, rectangle=<-52,0,44,44>, radius=22" DARK
  "glass, name=time, role=text, inside=bar, rectangle=<8,0,96,44>, font-desc=13, dark=true\n"
  "glass, name=seek, role=slider, inside=bar, rectangle=<104,8,260,28>, dark=true\n"
  "glass, role=text, inside=bar, rectangle=<372,10,24,24>, icon=symbol:volume, dark=true\n"
  "glass, name=volume, role=slider, inside=bar, rectangle=<400,8,92,28>, value=1, dark=true\n"
  "glass, name=more, role=button, inside=bar, rectangle=<512,0,44,44>, radius=22, icon=symbol:more" DARK
  "glass, name=menu, role=popup-menu, source=more, items=<Slow, Normal, Fast>" DARK;
static const double rates[] = {0.5, 1, 2};
/* clang-format on */

/* Showing the bar cancels the hiding that was waiting. */
#define SHOW "animate, glass=bar, y=300, ease=spring\n"
#define SHOW_AND_HIDE SHOW "animate, glass=bar, time=3, y=380, ease=spring"

typedef struct {
  GstElement *playbin, *glass;
  GMainLoop *loop;
  int is_playing; /* Atomic. */
  gboolean is_dragging, has_ended;
  double rate, position; /* The position is a fraction of the duration. */
  int status;
} Player;

static void
show_controls (Player *player)
{
  gboolean applied;

  g_signal_emit_by_name (player->glass, "apply",
                         g_atomic_int_get (&player->is_playing) ? SHOW_AND_HIDE : SHOW, &applied);
}

static GstPadProbeReturn
handle_event (GstPad *pad, GstPadProbeInfo *probe, gpointer player)
{
  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_NAVIGATION)
    show_controls (player);
  return GST_PAD_PROBE_OK;
}

static gboolean
show_position (gpointer data)
{
  Player *player = data;
  gint64 position, duration;

  if (!gst_element_query_position (player->playbin, GST_FORMAT_TIME, &position) ||
      !gst_element_query_duration (player->playbin, GST_FORMAT_TIME, &duration) || duration <= 0)
    return G_SOURCE_CONTINUE;

  int now_s = position / GST_SECOND, all_s = duration / GST_SECOND;
  g_autofree char *time =
      g_strdup_printf ("%d:%02d / %d:%02d", now_s / 60, now_s % 60, all_s / 60, all_s % 60);

  player->position = CLAMP ((double) position / duration, 0, 1);
  gst_child_proxy_set (GST_CHILD_PROXY (player->glass), "time::label", time, "seek::value",
                       player->position, NULL);
  return G_SOURCE_CONTINUE;
}

/* The very end has no frame to show. */
static void
seek (Player *player, double position)
{
  gint64 duration;

  player->has_ended = FALSE;
  if (gst_element_query_duration (player->playbin, GST_FORMAT_TIME, &duration))
    gst_element_seek (player->playbin, player->rate, GST_FORMAT_TIME,
                      GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_ACCURATE, GST_SEEK_TYPE_SET,
                      CLAMP (position, 0, 1) * MAX (duration - GST_MSECOND, 0), GST_SEEK_TYPE_NONE,
                      0);
}

static void
set_playing (Player *player, gboolean is_playing)
{
  if (is_playing && player->has_ended)
    seek (player, 0);
  g_atomic_int_set (&player->is_playing, is_playing);
  gst_element_set_state (player->playbin, is_playing ? GST_STATE_PLAYING : GST_STATE_PAUSED);
  gst_child_proxy_set (GST_CHILD_PROXY (player->glass), "play::icon",
                       is_playing ? "symbol:pause" : "symbol:play", NULL);
  show_controls (player);
}

/* A slider ignores a click on its track. `x` is in px of the picture, which has the window's size.
 */
static void
seek_to_click (Player *player, double x)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (player->glass, "src");
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  int width, height;

  gst_structure_get (gst_caps_get_structure (caps, 0), "width", G_TYPE_INT, &width, "height",
                     G_TYPE_INT, &height, NULL);
  x = SCENE_WIDTH / 2 + (x - width / 2.0) / MIN (width / SCENE_WIDTH, height / SCENE_HEIGHT);
  seek (player, (x - SEEK_FROM) / (SEEK_TO - SEEK_FROM));
}

/* The glass has shown the gesture already. What it means is up to the application. */
static void
handle_glass (Player *player, const GstStructure *message)
{
  const char *name = gst_structure_get_string (message, "name");
  gboolean is_seek = g_strcmp0 (name, "seek") == 0, is_click = FALSE;
  double value, x;
  int index;

  gst_structure_get (message, "inside", G_TYPE_BOOLEAN, &is_click, "x", G_TYPE_DOUBLE, &x, NULL);
  if (gst_structure_has_name (message, "glass-press")) {
    player->is_dragging = FALSE;
  } else if (gst_structure_get_double (message, "value", &value)) {
    player->is_dragging = TRUE;
    if (is_seek)
      seek (player, value);
    else if (g_strcmp0 (name, "volume") == 0)
      g_object_set (player->playbin, "volume", value * value * value, NULL);
  } else if (gst_structure_get_int (message, "index", &index)) {
    player->rate = rates[index];
    seek (player, player->position);
  } else if (is_click && is_seek && !player->is_dragging) {
    seek_to_click (player, x);
  } else if (is_click && g_strcmp0 (name, "play") == 0) {
    set_playing (player, !player->is_playing);
  }
}

static gboolean
handle_message (GstBus *bus, GstMessage *message, gpointer data)
{
  Player *player = data;
  g_autoptr (GError) error = NULL;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ELEMENT &&
      message->src == GST_OBJECT (player->glass)) {
    handle_glass (player, gst_message_get_structure (message));
  } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS) {
    player->has_ended = TRUE;
    set_playing (player, FALSE);
  } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
    gst_message_parse_error (message, &error, NULL);
    g_printerr ("%s\n", error->message);
    player->status = EXIT_FAILURE;
    g_main_loop_quit (player->loop);
  }
  return G_SOURCE_CONTINUE;
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);

  GstElement *sink = gst_element_factory_make ("glasssink", NULL);

  if (argc != 2 || !sink) {
    g_printerr (sink ? "Usage: player FILE\n" : "No glasssink; is it in GST_PLUGIN_PATH?\n");
    return EXIT_FAILURE;
  }

  g_autofree char *uri = gst_filename_to_uri (argv[1], NULL);
  g_autoptr (GstPad) pad = gst_element_get_static_pad (sink, "sink");
  Player player = {gst_element_factory_make_full ("playbin", "uri", uri, "video-sink", sink, NULL),
                   .loop = g_main_loop_new (NULL, FALSE), .rate = 1};

  g_object_get (sink, "filter", &player.glass, NULL);
  g_object_set (player.glass, "scene", controls, NULL);
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, handle_event, &player, NULL);
  gst_bus_add_watch (GST_ELEMENT_BUS (player.playbin), handle_message, &player);
  g_timeout_add (100, show_position, &player);
  set_playing (&player, TRUE);
  g_main_loop_run (player.loop);
  gst_element_set_state (player.playbin, GST_STATE_NULL);
  return player.status;
}
