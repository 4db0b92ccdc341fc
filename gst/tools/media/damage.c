/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "media/damage.h"

#include <gst/gst.h>

/* Faults this near each other are named as one stretch. Authored. */
#define MERGE_WITHIN (GST_SECOND / 2)
#define MAX_NAMED 5

typedef struct {
  gint64 from, to;
} Stretch;

struct Damage {
  GMutex lock;
  GArray *stretches;
  char *cause; /* Of the first. */
  gint64 time, ignored_before;
  char *pending_cause; /* Of damage at a byte that has not been reached. */
  gint64 pending_position;
};

Damage *
damage_new (void)
{
  Damage *damage = g_new (Damage, 1);

  *damage = (Damage){.stretches = g_array_new (FALSE, FALSE, sizeof (Stretch)),
                     .ignored_before = G_MAXINT64};
  g_mutex_init (&damage->lock);
  return damage;
}

void
damage_free (Damage *damage)
{
  g_mutex_clear (&damage->lock);
  g_array_unref (damage->stretches);
  g_free (damage->cause);
  g_free (damage->pending_cause);
  g_free (damage);
}

static void
add_stretch (Damage *damage, gint64 to, const char *cause)
{
  GArray *all = damage->stretches;
  Stretch *last = all->len ? &g_array_index (all, Stretch, all->len - 1) : NULL;

  if (damage->time < damage->ignored_before)
    return;
  if (last && damage->time <= last->to + MERGE_WITHIN)
    last->to = MAX (last->to, to);
  else
    g_array_append_vals (all, &(Stretch){damage->time, to}, 1);
  if (!damage->cause)
    damage->cause = g_strdup (cause);
}

void
damage_reach (Damage *damage, gint64 time, gint64 position)
{
  g_mutex_lock (&damage->lock);
  if (damage->pending_cause && position >= damage->pending_position) {
    add_stretch (damage, time, damage->pending_cause);
    g_clear_pointer (&damage->pending_cause, g_free);
  }
  damage->time = time;
  g_mutex_unlock (&damage->lock);
}

void
damage_ignore_before (Damage *damage, gint64 time)
{
  g_mutex_lock (&damage->lock);
  damage->ignored_before = time;
  g_mutex_unlock (&damage->lock);
}

void
damage_note (Damage *damage, const char *cause)
{
  g_mutex_lock (&damage->lock);
  add_stretch (damage, damage->time, cause);
  g_mutex_unlock (&damage->lock);
}

void
damage_note_at_byte (Damage *damage, gint64 position, const char *cause)
{
  g_mutex_lock (&damage->lock);
  if (!damage->pending_cause) {
    damage->pending_cause = g_strdup (cause);
    damage->pending_position = position;
  }
  g_mutex_unlock (&damage->lock);
}

char *
damage_describe (Damage *damage, gint64 zero)
{
  GString *text = g_string_new (NULL);

  g_mutex_lock (&damage->lock);
  for (guint i = 0, n = damage->stretches->len; i < MIN (n, MAX_NAMED); i++) {
    Stretch *stretch = &g_array_index (damage->stretches, Stretch, i);
    double from_s = (double) MAX (stretch->from - zero, 0) / GST_SECOND;

    g_string_append (text, i == 0 ? "" : i == n - 1 ? " and " : ", ");
    if (stretch->to > stretch->from)
      g_string_append_printf (text, "from %.2f s to %.2f s", from_s,
                              (double) (stretch->to - zero) / GST_SECOND);
    else
      g_string_append_printf (text, "at %.2f s", from_s);
  }
  if (damage->stretches->len > MAX_NAMED)
    g_string_append_printf (text, " and in %u more places", damage->stretches->len - MAX_NAMED);
  if (damage->cause)
    g_string_append_printf (text, " (%s)", damage->cause);
  g_mutex_unlock (&damage->lock);
  return g_string_free (text, text->len == 0);
}
