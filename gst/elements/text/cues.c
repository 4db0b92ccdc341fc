/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "text/cues.h"

#include "model/bounds.h"

/* Authored. The glass forms and leaves in this time, and stays through a gap that is this short. */
#define FORM_S "0.2"
#define LONGEST_HOLD (GST_SECOND / 4)

typedef struct {
  GstClockTimeDiff start, end;
  char *markup;
} Cue;

#define CUE(cues, index) (&g_array_index (cues, Cue, index))

static void
clear_cue (gpointer cue)
{
  g_free (((Cue *) cue)->markup);
}

GArray *
glass_cues_new (void)
{
  GArray *cues = g_array_new (FALSE, FALSE, sizeof (Cue));

  g_array_set_clear_func (cues, clear_cue);
  return cues;
}

void
glass_cues_add (GArray *cues, GstClockTimeDiff start, GstClockTimeDiff end, const char *markup)
{
  guint index = cues->len;

  while (index > 0 && CUE (cues, index - 1)->start > start)
    index--;
  if (index > 0 && CUE (cues, index - 1)->end == GLASS_CUE_OPEN)
    CUE (cues, index - 1)->end = start;
  if (index < cues->len && end == GLASS_CUE_OPEN)
    end = CUE (cues, index)->start;
  if (*markup)
    g_array_insert_vals (cues, index, &(Cue){start, end, g_strdup (markup)}, 1);
}

void
glass_cues_prune (GArray *cues, GstClockTimeDiff now)
{
  for (guint i = 0; i < cues->len && CUE (cues, i)->start < now;)
    if (CUE (cues, i)->end < now - GLASS_CUE_MEMORY)
      g_array_remove_index (cues, i);
    else
      i++;
}

gboolean
glass_cues_cover (const GArray *cues, GstClockTimeDiff time)
{
  for (guint i = 0; i < cues->len && CUE (cues, i)->start <= time; i++)
    if (time < CUE (cues, i)->end)
      return TRUE;
  return FALSE;
}

/* The next time at which a cue begins or ends, or GLASS_CUE_OPEN. */
static GstClockTimeDiff
next_change (const GArray *cues, GstClockTimeDiff after)
{
  GstClockTimeDiff next = GLASS_CUE_OPEN;

  for (guint i = 0; i < cues->len && CUE (cues, i)->start < next; i++)
    if (CUE (cues, i)->start > after)
      next = CUE (cues, i)->start;
    else if (CUE (cues, i)->end > after)
      next = MIN (next, CUE (cues, i)->end);
  return next;
}

/* Cues that overlap share the glass, with the earliest at the top. If they are too long for one
 * label, the earliest give way. */
static GString *
label_at (const GArray *cues, GstClockTimeDiff time)
{
  GString *label = g_string_new (NULL);

  for (guint i = 0; i < cues->len && CUE (cues, i)->start <= time; i++) {
    if (time >= CUE (cues, i)->end)
      continue;
    if (label->len + 1 + strlen (CUE (cues, i)->markup) > GLASS_MAX_LABEL_BYTES)
      g_string_truncate (label, 0);
    g_string_append_printf (label, "%s%s", label->len > 0 ? "\n" : "", CUE (cues, i)->markup);
  }
  g_string_replace (label, "\\", "\\\\", 0);
  g_string_replace (label, "\"", "\\\"", 0);
  g_string_replace (label, "\n", "\\n", 0);
  return label;
}

static void G_GNUC_PRINTF (3, 4)
    add_record (GString *scene, GstClockTime time, const char *format, ...)
{
  va_list arguments;

  g_string_append_printf (scene, "animate, glass=glass0, time=%u.%09u, ",
                          (guint) (time / GST_SECOND), (guint) (time % GST_SECOND));
  va_start (arguments, format);
  g_string_append_vprintf (scene, format, arguments);
  va_end (arguments);
  g_string_append_c (scene, '\n');
}

char *
glass_cues_to_scene (const GArray *cues, GstClockTimeDiff now, GstClockTimeDiff zero,
                     double presence)
{
  GString *scene = g_string_new (NULL);
  GstClockTimeDiff earliest = now - GLASS_CUE_MEMORY;
  char formed[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (formed, sizeof formed, "%.6f", presence);
  for (GstClockTimeDiff time = earliest; time <= now; time = next_change (cues, time)) {
    g_autoptr (GString) label = label_at (cues, time);
    gboolean is_past = time == earliest;
    GstClockTime at = is_past ? 0 : time - zero;

    if (label->len > 0)
      add_record (scene, at, "use-markup=true, label=\"%s\"", label->str);
    if (label->len > 0 || is_past || next_change (cues, time) > time + LONGEST_HOLD)
      add_record (scene, at, "presence=%s, duration=%s", label->len > 0 ? formed : "0",
                  is_past ? "0" : FORM_S);
  }
  return g_string_free (scene, FALSE);
}
