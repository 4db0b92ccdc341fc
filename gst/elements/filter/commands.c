/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "filter/commands.h"

#include "filter/debug.h"
#include "filter/linereader.h"
#include "scene/mistakes.h"

/* Frame times are rounded, and a command for one of them must not miss it. */
#define SLACK_S 1e-6

typedef struct {
  GlassScene *batch; /* A reference. It owns what the command points to. */
  GlassCommand command;
  const GlassSceneTouch *touch; /* In place of the command. */
  double due_s; /* From the next frame until that has come, and then on its clock. */
  gboolean has_had_frame;
} Waiting;

struct GlassCommands {
  GstElement *filter;
  GlassChildren *children;
  GlassRedraw *redraw;

  /* Never held while a file is read, or across a call into the application. */
  GMutex lock;
  GArray *waiting;
  GlassSceneTouch fingers[GLASS_MAX_FINGERS]; /* The last touch that each has been given. */
  gboolean are_used, have_run, is_started;
  char *path;
  GlassLineReader *reader;
};

#define WAITING(commands, index) (&g_array_index ((commands)->waiting, Waiting, index))

static void
clear_waiting (gpointer waiting)
{
  glass_scene_unref (((Waiting *) waiting)->batch);
}

static void
lift_fingers (GlassCommands *commands)
{
  for (int i = 0; i < GLASS_MAX_FINGERS; i++)
    commands->fingers[i].touch.phase = GLASS_PHASE_UP;
}

GlassCommands *
glass_commands_new (GstElement *filter, GlassChildren *children, GlassRedraw *redraw)
{
  GlassCommands *commands = g_new (GlassCommands, 1);

  *commands = (GlassCommands){filter, children, redraw,
                              .waiting = g_array_new (FALSE, FALSE, sizeof (Waiting))};
  g_array_set_clear_func (commands->waiting, clear_waiting);
  g_mutex_init (&commands->lock);
  lift_fingers (commands);
  return commands;
}

void
glass_commands_free (GlassCommands *commands)
{
  g_array_unref (commands->waiting);
  g_mutex_clear (&commands->lock);
  g_free (commands->path);
  g_free (commands);
}

static GlassCommand
command_at (const GlassScene *batch, guint index)
{
  const GlassKeyframe *keyframe = &g_array_index (batch->keyframes, GlassKeyframe, index);

  return (GlassCommand){glass_scene_glass (batch, keyframe->glass)->name, keyframe};
}

/* What starts now supersedes what was waiting to change the same thing. */
static gboolean
supersedes (const GlassCommand *now, const Waiting *waiting)
{
  const GlassKeyframe *later = waiting->command.keyframe;

  if (waiting->touch || !g_str_equal (now->name, waiting->command.name))
    return FALSE;
  if (now->keyframe->kind == GLASS_KEYFRAME_VALUE)
    return later->kind == GLASS_KEYFRAME_VALUE && later->property == now->keyframe->property;
  return now->keyframe->kind == GLASS_KEYFRAME_REMOVE || later->kind == GLASS_KEYFRAME_REMOVE;
}

static void
add_waiting (GlassCommands *commands, GlassScene *batch, Waiting waiting)
{
  waiting.batch = glass_scene_ref (batch);
  g_array_append_val (commands->waiting, waiting);
}

/* With the lock held. */
static gboolean
accept_batch (GlassCommands *commands, GlassScene *batch, const char *origin, GArray *notices,
              GError **error)
{
  guint n_now = glass_count_until (batch->keyframes, offsetof (GlassKeyframe, time_s), 0);
  g_autoptr (GArray) due = g_array_sized_new (FALSE, FALSE, sizeof (GlassCommand), n_now);

  if (commands->waiting->len + batch->keyframes->len - n_now + batch->touches->len >
      GLASS_MAX_WAITING_COMMANDS)
    return glass_scene_fail (
        error, "%s: too many values and touches are waiting for their time; expected at most %d",
        origin, GLASS_MAX_WAITING_COMMANDS);
  if (!glass_children_check_commands (commands->children, batch, origin, error))
    return FALSE;

  for (guint i = 0; i < batch->keyframes->len; i++) {
    GlassCommand command = command_at (batch, i);

    if (i >= n_now) {
      add_waiting (commands, batch,
                   (Waiting){.command = command, .due_s = command.keyframe->time_s});
      continue;
    }
    g_array_append_val (due, command);
    for (guint w = commands->waiting->len; w-- > 0;)
      if (supersedes (&command, WAITING (commands, w)))
        g_array_remove_index (commands->waiting, w);
  }
  for (guint i = 0; i < batch->touches->len; i++) {
    const GlassSceneTouch *touch = &g_array_index (batch->touches, GlassSceneTouch, i);

    commands->fingers[touch->touch.finger] = *touch;
    add_waiting (commands, batch, (Waiting){.touch = touch, .due_s = touch->touch.time_s});
  }
  glass_children_run (commands->children, due, notices);
  commands->are_used = commands->have_run = TRUE;
  return TRUE;
}

static void
warn (GlassCommands *commands, const char *text, const char *outcome)
{
  GST_ELEMENT_WARNING (commands->filter, LIBRARY, SETTINGS, ("%s", text), ("%s", outcome));
}

/* `origin` and `first_line` say where the text is from, for messages. */
static gboolean
run_text (GlassCommands *commands, const char *text, gsize length, const char *origin,
          guint first_line)
{
  GlassSceneTouch fingers[GLASS_MAX_FINGERS];
  g_autoptr (GError) error = NULL;

  g_mutex_lock (&commands->lock);
  memcpy (fingers, commands->fingers, sizeof fingers);
  g_mutex_unlock (&commands->lock);

  g_autoptr (GlassScene) batch =
      glass_scene_parse_commands (text, length, origin, first_line, fingers, &error);

  if (batch && batch->n_records > 0) {
    g_autoptr (GArray) notices = glass_notices_new ();

    glass_children_prepare_commands (commands->children, batch);
    g_mutex_lock (&commands->lock);
    accept_batch (commands, batch, origin, notices, &error);
    g_mutex_unlock (&commands->lock);
    if (!error)
      glass_redraw_request (commands->redraw, 0);
    glass_children_announce (commands->children, notices);
  }
  if (error)
    warn (commands, error->message, "Nothing has changed");
  else if (batch && batch->warnings)
    warn (commands, batch->warnings, "It has been applied");
  return !error;
}

gboolean
glass_commands_apply (GlassCommands *commands, const char *records)
{
  GST_LOG_OBJECT (commands->filter, "Applying %s", GST_STR_NULL (records));
  return !records || run_text (commands, records, strlen (records), "apply", 1);
}

static void
run_line (const char *path, const char *line, gsize length, guint number, gpointer commands)
{
  if (line) {
    run_text (commands, line, length, path, number);
    return;
  }

  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *text = g_strdup_printf ("%s:%u: the line is too long; expected at most %d bytes",
                                           shown, number, GLASS_MAX_SCENE_LINE_BYTES);

  warn (commands, text, "It is skipped");
}

/* A reader calls into the application, so it is made and freed outside the lock. */
static gboolean
follow_file (GlassCommands *commands, const char *path, GError **error)
{
  GlassLineReader *reader = NULL;

  g_mutex_lock (&commands->lock);
  gboolean opens = commands->is_started && glass_has_text (path);
  g_mutex_unlock (&commands->lock);

  if (opens && !(reader = glass_line_reader_new (path, run_line, commands, error)))
    return FALSE;

  g_mutex_lock (&commands->lock);
  GlassLineReader *unused = commands->is_started ? commands->reader : reader;

  if (commands->is_started)
    commands->reader = reader;
  g_free (commands->path);
  commands->path = g_strdup (path);
  g_mutex_unlock (&commands->lock);
  g_clear_pointer (&unused, glass_line_reader_free);
  return TRUE;
}

void
glass_commands_set_file (GlassCommands *commands, const char *path)
{
  g_autofree char *before = glass_commands_dup_file (commands);
  g_autoptr (GError) error = NULL;

  /* A reader follows its name to a new file, and two on one pipe would share its bytes. */
  if (g_strcmp0 (path, before) != 0 && !follow_file (commands, path, &error))
    GST_ELEMENT_WARNING (commands->filter, RESOURCE, OPEN_READ, ("%s", error->message),
                         ("The command file before it goes on"));
}

char *
glass_commands_dup_file (GlassCommands *commands)
{
  g_mutex_lock (&commands->lock);
  char *path = g_strdup (commands->path);
  g_mutex_unlock (&commands->lock);
  return path;
}

gboolean
glass_commands_start (GlassCommands *commands)
{
  g_autoptr (GError) error = NULL;

  g_mutex_lock (&commands->lock);
  g_autofree char *path = g_strdup (commands->path);

  commands->is_started = TRUE;
  g_mutex_unlock (&commands->lock);
  if (follow_file (commands, path, &error))
    return TRUE;
  GST_ELEMENT_ERROR (commands->filter, RESOURCE, OPEN_READ, ("%s", error->message), (NULL));
  return FALSE;
}

void
glass_commands_stop (GlassCommands *commands)
{
  g_mutex_lock (&commands->lock);
  GlassLineReader *reader = g_steal_pointer (&commands->reader);

  commands->is_started = FALSE;
  g_mutex_unlock (&commands->lock);
  g_clear_pointer (&reader, glass_line_reader_free);

  g_mutex_lock (&commands->lock);
  g_array_set_size (commands->waiting, 0);
  lift_fingers (commands);
  g_mutex_unlock (&commands->lock);
}

static int
by_due_time (gconstpointer first, gconstpointer second)
{
  const Waiting *a = first, *b = second;

  return (a->due_s > b->due_s) - (a->due_s < b->due_s);
}

/* The newest are at the end. The sort is stable. */
static void
start_clocks (GlassCommands *commands, double live_s)
{
  guint first = commands->waiting->len;

  while (first > 0 && !WAITING (commands, first - 1)->has_had_frame) {
    WAITING (commands, --first)->has_had_frame = TRUE;
    WAITING (commands, first)->due_s += live_s;
  }
  if (first < commands->waiting->len)
    g_array_sort (commands->waiting, by_due_time);
}

/* With the lock held. Returns the notices for the children. */
static GArray *
run_first (GlassCommands *commands, guint count, double live_s, GArray *touches)
{
  g_autoptr (GArray) due = g_array_new (FALSE, FALSE, sizeof (GlassCommand));
  GArray *notices = glass_notices_new ();

  for (Waiting *waiting = WAITING (commands, 0); waiting < WAITING (commands, count); waiting++) {
    waiting->command.late_s = MAX (live_s - waiting->due_s, 0);
    if (waiting->touch)
      g_array_append_vals (touches, waiting->touch, 1);
    else
      g_array_append_val (due, waiting->command);
  }
  glass_children_run (commands->children, due, notices);
  g_array_remove_range (commands->waiting, 0, count);
  return notices;
}

GlassCommandsState
glass_commands_advance (GlassCommands *commands, double live_s, GArray *touches)
{
  g_mutex_lock (&commands->lock);
  start_clocks (commands, live_s);

  guint n_due = glass_count_until (commands->waiting, offsetof (Waiting, due_s), live_s + SLACK_S);
  g_autoptr (GArray) notices = n_due > 0 ? run_first (commands, n_due, live_s, touches) : NULL;
  GlassCommandsState state = {
      commands->are_used || commands->reader, commands->have_run || n_due > 0,
      commands->waiting->len > 0 ? WAITING (commands, 0)->due_s - live_s : INFINITY};

  commands->have_run = FALSE;
  g_mutex_unlock (&commands->lock);
  if (notices)
    glass_children_announce (commands->children, notices);
  return state;
}
