/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "text/cues.h"

/* Authored. The glass forms and leaves in this time, and stays through a gap that is this short. */
#define FORM_S 0.2
#define LONGEST_HOLD (GST_SECOND / 4)

/* Before any frame: the time of the edits that say how things stood before the latest cues. */
#define LONG_AGO_S (-1e12)

/* With it, the glass springs to the size of a new label. */
#define DEFAULT_DURATION (-1)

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
  return label;
}

static void
add_edits (GlassScene *scene, double time_s, double duration_s, GlassPropertySet properties,
           const GlassSettings *values)
{
  GlassEdit edit = {"glass0", GLASS_SOURCE_SCENE, .time_s = time_s,
                    .easing = {duration_s != 0 ? GLASS_EASE_SMOOTH : GLASS_EASE_STEP,
                               GLASS_DEFAULT_SPRING, .duration_s = duration_s}};

  glass_scene_add_edits (scene, edit, properties, values);
}

GlassScene *
glass_cues_plain_scene (double presence)
{
  GlassScene *scene = glass_scene_new ();

  add_edits (scene, LONG_AGO_S, 0, GLASS_BIT (PRESENCE), &(GlassSettings){.presence = presence});
  return scene;
}

GlassScene *
glass_cues_to_scene (const GArray *cues, GstClockTimeDiff now, double presence)
{
  GlassScene *scene = glass_scene_new ();
  GstClockTimeDiff earliest = now - GLASS_CUE_MEMORY;

  for (GstClockTimeDiff time = earliest; time <= now; time = next_change (cues, time)) {
    g_autoptr (GString) label = label_at (cues, time);
    g_autoptr (GRefString) text = g_ref_string_new (label->str);
    GlassSettings values = {.label = text, .use_markup = TRUE, .presence = *text ? presence : 0};
    gboolean is_past = time == earliest;
    double time_s = is_past ? LONG_AGO_S : (double) (time + GLASS_CUE_SCENE_OFFSET) / GST_SECOND;

    if (*text)
      add_edits (scene, time_s, DEFAULT_DURATION, GLASS_BIT (LABEL) | GLASS_BIT (USE_MARKUP),
                 &values);
    if (*text || is_past || next_change (cues, time) > time + LONGEST_HOLD)
      add_edits (scene, time_s, is_past ? 0 : FORM_S, GLASS_BIT (PRESENCE), &values);
  }
  glass_scene_sort (scene);
  return scene;
}
