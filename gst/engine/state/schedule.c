/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/schedule.h"

#include "scene/mistakes.h"
#include "state/check.h"

/* Frame times are rounded, and a command for one of them must not miss it. */
#define SLACK_S 1e-6

typedef struct {
  GlassScene *commands; /* A reference. It owns the edit or the touch. */
  const GlassEdit *edit;
  const GlassSceneTouch *touch;
  double due_s; /* Counts from the next frame until that comes, and is then on the live clock. */
  gboolean is_on_clock;
} Waiting;

#define WAITING(schedule, index) (&g_array_index ((schedule)->waiting, Waiting, index))

static void
clear_waiting (gpointer waiting)
{
  glass_scene_unref (((Waiting *) waiting)->commands);
}

void
glass_schedule_init (GlassSchedule *schedule)
{
  schedule->waiting = g_array_new (FALSE, FALSE, sizeof (Waiting));
  g_array_set_clear_func (schedule->waiting, clear_waiting);
  for (int i = 0; i < GLASS_MAX_FINGERS; i++)
    schedule->fingers[i] = (GlassSceneTouch){.touch.phase = GLASS_PHASE_UP};
}

void
glass_schedule_clear (GlassSchedule *schedule)
{
  g_array_unref (schedule->waiting);
}

/* Whether a command for now cancels a waiting one: both change the same property or glass. */
static gboolean
cancels (const GlassEdit *now, const GlassEdit *later)
{
  if (!later || !g_str_equal (now->glass, later->glass))
    return FALSE;
  if (now->kind == GLASS_EDIT_SET)
    return later->kind == GLASS_EDIT_SET && later->property == now->property;
  return now->kind == GLASS_EDIT_REMOVE || later->kind == GLASS_EDIT_REMOVE;
}

gboolean
glass_schedule_add (GlassSchedule *schedule, GlassStore *store, GlassScene *commands,
                    const char *origin, GError **error)
{
  GArray *edits = commands->edits, *touches = commands->touches;
  guint n_now = glass_count_until (edits, offsetof (GlassEdit, time_s), 0);

  if (schedule->waiting->len + edits->len - n_now + touches->len > GLASS_MAX_WAITING_COMMANDS)
    return glass_scene_fail (
        error, "%s: too many values and touches are waiting for their time; expected at most %d",
        origin, GLASS_MAX_WAITING_COMMANDS);
  if (!glass_check_commands (store, commands, origin, error))
    return FALSE;

  for (guint n = 0; n < n_now; n++) {
    for (guint i = schedule->waiting->len; i-- > 0;)
      if (cancels (glass_edits_at (edits, n), WAITING (schedule, i)->edit))
        g_array_remove_index (schedule->waiting, i);
    glass_store_edit (store, glass_edits_at (edits, n), 0);
  }
  for (guint i = n_now; i < edits->len; i++)
    g_array_append_vals (schedule->waiting,
                         &(Waiting){glass_scene_ref (commands), glass_edits_at (edits, i),
                                    .due_s = glass_edits_at (edits, i)->time_s},
                         1);
  for (guint i = 0; i < touches->len; i++) {
    const GlassSceneTouch *touch = &g_array_index (touches, GlassSceneTouch, i);

    schedule->fingers[touch->touch.finger] = *touch;
    g_array_append_vals (schedule->waiting,
                         &(Waiting){glass_scene_ref (commands), NULL, touch, touch->touch.time_s},
                         1);
  }
  return TRUE;
}

static int
by_due_time (gconstpointer first, gconstpointer second)
{
  const Waiting *a = first, *b = second;

  return (a->due_s > b->due_s) - (a->due_s < b->due_s);
}

gboolean
glass_schedule_run (GlassSchedule *schedule, GlassStore *store, double live_s, GArray *touches,
                    double *wait_s)
{
  guint first_new = schedule->waiting->len;

  /* The newest are at the end, and the sort is stable. */
  while (first_new > 0 && !WAITING (schedule, first_new - 1)->is_on_clock) {
    WAITING (schedule, --first_new)->is_on_clock = TRUE;
    WAITING (schedule, first_new)->due_s += live_s;
  }
  if (first_new < schedule->waiting->len)
    g_array_sort (schedule->waiting, by_due_time);

  guint n_due = glass_count_until (schedule->waiting, offsetof (Waiting, due_s), live_s + SLACK_S);

  for (guint i = 0; i < n_due; i++)
    if (WAITING (schedule, i)->touch)
      g_array_append_vals (touches, WAITING (schedule, i)->touch, 1);
    else
      glass_store_edit (store, WAITING (schedule, i)->edit,
                        MAX (live_s - WAITING (schedule, i)->due_s, 0));
  if (n_due > 0)
    g_array_remove_range (schedule->waiting, 0, n_due);
  *wait_s = schedule->waiting->len > 0 ? WAITING (schedule, 0)->due_s - live_s : INFINITY;
  return n_due > 0;
}
