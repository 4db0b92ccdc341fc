/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A player with glass controls. Try --help. */
#include <gst/video/navigation.h>
#include <stdlib.h>

#ifdef HAVE_X11
#include "window.h"
#else
#define embed_in_window(sink, loop) FALSE
#endif

/* A scene is fitted to the window, so an upright window has a narrower one, in two rows. */
/* clang-format off */
#define DARK ", dark=true, dim=0.5\n"
#define CONTROLS(width, bar, play, seek, speaker, volume, more) \
  "scene, width=" width ", height=360, scale=1\n" \
  "glass, name=bar, anchor=bottom, rectangle=<" bar ",44>, sensitive=false" DARK \
  "glass, name=play, role=button, inside=bar, rectangle=<" play ",44,44>, radius=22" DARK \
  "glass, name=time, role=text, inside=bar, rectangle=<8,0,96,44>, font-desc=13, dark=true\n" \
  "glass, name=seek, role=slider, inside=bar, rectangle=<104,8," seek ",28>, dark=true\n" \
  speaker ", icon=symbol:volume, dark=true\n" \
  "glass, name=volume, role=slider, inside=bar, rectangle=<" volume ",28>, value=1, dark=true\n" \
  "glass, name=more, role=button, inside=bar, rectangle=<" more ",44,44>, radius=22, " \
      "icon=symbol:more" DARK \
  "glass, name=menu, role=popup-menu, source=more, items=<Slow, Normal, Fast>" DARK
static const char wide[] = CONTROLS ("640", "68,300,504", "-52,0", "260",
  "glass, role=text, inside=bar, rectangle=<372,10,24,24>", "400,8,92", "512,0");
static const char narrow[] = CONTROLS ("360", "12,300,336", "0,-52", "218",
  "glass, inside=bar, rectangle=<52,-52,232,44>, radius=22, align=left, sensitive=false, dim=0.5",
  "108,-44,164", "292,-52");
static const double rates[] = {0.5, 1, 2};
/* clang-format on */

/* Showing the bar cancels the hiding that was waiting. */
#define SHOW "animate, glass=bar, y=300, ease=spring\n"
#define SHOW_AND_HIDE SHOW "animate, glass=bar, time=3, y=430, ease=spring"

typedef struct {
  GstElement *playbin, *glass;
  GMainLoop *loop;
  int is_playing; /* Atomic. */
  gboolean has_ended;
  const char *scene;
  double rate, position; /* The position is a fraction of the duration. */
  int status;
} Player;

static void
show_controls (Player *player)
{
  gboolean applied;
  double menu = 0;

  gst_child_proxy_get (GST_CHILD_PROXY (player->glass), "menu::value", &menu, NULL);
  g_signal_emit_by_name (player->glass, "apply",
                         g_atomic_int_get (&player->is_playing) && menu == 0 ? SHOW_AND_HIDE : SHOW,
                         &applied);
}

static gboolean
is_upright (GstCaps *caps)
{
  int width = 0, height = 0;

  gst_structure_get (gst_caps_get_structure (caps, 0), "width", G_TYPE_INT, &width, "height",
                     G_TYPE_INT, &height, NULL);
  return width < height;
}

/* The filter's frames have the window's size. */
static GstPadProbeReturn
lay_out (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Player *player = data;
  GstCaps *caps;

  if (GST_EVENT_TYPE (probe->data) != GST_EVENT_CAPS)
    return GST_PAD_PROBE_OK;
  gst_event_parse_caps (probe->data, &caps);

  const char *scene = is_upright (caps) ? narrow : wide;

  if (scene != player->scene)
    g_object_set (player->glass, "scene", scene, NULL);
  player->scene = scene;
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

static void
toggle (gpointer player)
{
  set_playing (player, !((Player *) player)->is_playing);
}

/* Input goes on upstream after the glass has had it. GTK's sinks name a key by its text. */
static GstPadProbeReturn
handle_input (GstPad *pad, GstPadProbeInfo *probe, gpointer player)
{
  const char *key = "";

  if (GST_EVENT_TYPE (probe->data) != GST_EVENT_NAVIGATION)
    return GST_PAD_PROBE_OK;
  if (gst_navigation_event_get_type (probe->data) == GST_NAVIGATION_EVENT_KEY_PRESS)
    gst_navigation_event_parse_key_event (probe->data, &key);
  if (g_strcmp0 (key, "space") == 0 || g_strcmp0 (key, " ") == 0)
    g_idle_add_once (toggle, player);
  show_controls (player);
  return GST_PAD_PROBE_OK;
}

/* The glass has shown the gesture already. What it means is up to the application. */
static void
handle_glass (Player *player, const GstStructure *message)
{
  const char *name = gst_structure_get_string (message, "name");
  gboolean is_click = FALSE;
  double value;
  int index;

  gst_structure_get_boolean (message, "inside", &is_click);
  if (gst_structure_get_double (message, "value", &value)) {
    if (g_strcmp0 (name, "seek") == 0)
      seek (player, value);
    else if (g_strcmp0 (name, "volume") == 0)
      g_object_set (player->playbin, "volume", value * value * value, NULL);
  } else if (gst_structure_get_int (message, "index", &index)) {
    player->rate = rates[index];
    seek (player, player->position);
  } else if (is_click && g_strcmp0 (name, "play") == 0) {
    toggle (player);
  }
}

/* textoverlay's letters follow the video's width, which would make them tiny on an upright one. */
static void
size_subtitles (Player *player)
{
  g_autoptr (GstPad) pad = NULL;
  g_autoptr (GstCaps) caps = NULL;

  g_signal_emit_by_name (player->playbin, "get-video-pad", 0, &pad);
  if (pad && (caps = gst_pad_get_current_caps (pad)))
    g_object_set (player->playbin, "subtitle-font-desc", is_upright (caps) ? "Sans 26" : "Sans 12",
                  NULL);
}

static gboolean
handle_message (GstBus *bus, GstMessage *message, gpointer data)
{
  Player *player = data;
  g_autoptr (GError) error = NULL;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ELEMENT &&
      message->src == GST_OBJECT (player->glass)) {
    handle_glass (player, gst_message_get_structure (message));
  } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ASYNC_DONE) {
    size_subtitles (player);
  } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS) {
    player->has_ended = TRUE;
    set_playing (player, FALSE);
  } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_WARNING) {
    gst_message_parse_warning (message, &error, NULL);
    g_printerr ("%s\n", error->message);
  } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
    gst_message_parse_error (message, &error, NULL);
    g_printerr ("%s\n", error->message);
    player->status = EXIT_FAILURE;
    g_main_loop_quit (player->loop);
  }
  return G_SOURCE_CONTINUE;
}

static int
refuse (const char *reason)
{
  g_printerr ("%s\n", reason);
  return EXIT_FAILURE;
}

int
main (int argc, char **argv)
{
  g_autofree char *sink_name = NULL;
  gboolean embeds = FALSE;
  const GOptionEntry options[] = {
      {"sink", 0, 0, G_OPTION_ARG_STRING, &sink_name, "The video sink, such as gtksink", "NAME"},
      {"embed", 0, 0, G_OPTION_ARG_NONE, &embeds, "Give the sink an X11 window of our own"},
      {NULL}};
  g_autoptr (GOptionContext) context = g_option_context_new ("FILE [SUBTITLES]");

  g_option_context_add_main_entries (context, options, NULL);
  g_option_context_add_group (context, gst_init_get_option_group ());
  if (!g_option_context_parse (context, &argc, &argv, NULL) || argc < 2 || argc > 3)
    return refuse ("Usage: player [--sink NAME] [--embed] FILE [SUBTITLES]");

  GstElement *sink = gst_element_factory_make ("glasssink", NULL);
  GstElement *output = sink_name ? gst_element_factory_make (sink_name, NULL) : NULL;

  if (!sink || (sink_name && !output))
    return refuse (sink ? "There is no such sink" : "No glasssink; is it in GST_PLUGIN_PATH?");

  g_autofree char *uri = gst_filename_to_uri (argv[1], NULL);
  g_autofree char *suburi = argc > 2 ? gst_filename_to_uri (argv[2], NULL) : NULL;
  Player player = {gst_element_factory_make_full ("playbin", "uri", uri, "suburi", suburi,
                                                  "video-sink", sink, NULL),
                   .loop = g_main_loop_new (NULL, FALSE), .scene = wide, .rate = 1};

  g_object_set (sink, "video-sink", output, NULL);
  if (embeds && !embed_in_window (sink, player.loop))
    return refuse ("There is no X11 display");
  g_object_get (sink, "filter", &player.glass, NULL);
  g_object_set (player.glass, "scene", wide, NULL);
  gst_pad_add_probe (sink->sinkpads->data, GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, handle_input, &player,
                     NULL);
  gst_pad_add_probe (player.glass->sinkpads->data, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, lay_out,
                     &player, NULL);
  gst_bus_add_watch (GST_ELEMENT_BUS (player.playbin), handle_message, &player);
  g_timeout_add (100, show_position, &player);
  set_playing (&player, TRUE);
  g_main_loop_run (player.loop);
  gst_element_set_state (player.playbin, GST_STATE_NULL);
  return player.status;
}
