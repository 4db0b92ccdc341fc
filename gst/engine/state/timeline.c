/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/timeline.h"

void
glass_timeline_remove (GlassTimeline *timeline, GlassPropertySet properties)
{
  GLASS_FOREACH_PROPERTY (property, timeline->animated & properties)
    g_clear_pointer (&timeline->tracks[property], g_array_unref);
  timeline->animated &= ~properties;
}

guint
glass_timeline_count (const GlassTimeline *timeline, GlassProperty property, double time_s)
{
  GArray *track = timeline->tracks[property];

  return track ? glass_count_until (track, offsetof (GlassSegment, tween.start_s), time_s) : 0;
}

GlassSegment *
glass_timeline_find (const GlassTimeline *timeline, GlassProperty property, double time_s)
{
  guint count = glass_timeline_count (timeline, property, time_s);

  return count > 0 ? &g_array_index (timeline->tracks[property], GlassSegment, count - 1) : NULL;
}

void
glass_timeline_forget (GlassTimeline *timeline, double time_s)
{
  GLASS_FOREACH_PROPERTY (property, timeline->animated)
    g_array_remove_range (timeline->tracks[property], 0,
                          MAX (glass_timeline_count (timeline, property, time_s), 1) - 1);
}

void
glass_timeline_clear (GlassTimeline *timeline)
{
  glass_timeline_remove (timeline, GLASS_STORED_BITS);
  g_clear_pointer (&timeline->morphs, g_array_unref);
}

static gboolean
is_place (GlassProperty property)
{
  return glass_properties[property].length == GLASS_LENGTH_X ||
         glass_properties[property].length == GLASS_LENGTH_Y;
}

static void
apply (const GlassSegment *segment, GlassProperty property, double time_s, GlassSettings *settings)
{
  double value = glass_tween_at (&segment->tween, time_s).value;

  if (glass_property_is_ref (property))
    *glass_property_field (property, settings) = segment->ref;
  else if (time_s >= segment->tween.end_s)
    glass_property_put (property, settings, segment->after);
  else if (glass_properties[property].kind == GLASS_KIND_COLOR)
    glass_property_put (property, settings,
                        glass_color_lerp (segment->before, segment->after, CLAMP (value, 0, 1)));
  else /* A spring may overshoot, but not to the negative values that stand for a default. */
    glass_property_put (property, settings, is_place (property) ? value : MAX (value, 0));
}

GlassPropertySet
glass_timeline_read (const GlassTimeline *timeline, double time_s, GlassPropertySet properties,
                     GlassSettings *settings)
{
  GlassPropertySet changed = 0;

  GLASS_FOREACH_PROPERTY (property, timeline->animated & properties) {
    const GlassSegment *segment = glass_timeline_find (timeline, property, time_s);

    if (segment) {
      apply (segment, property, time_s, settings);
      changed |= GLASS_PROPERTY_BIT (property);
    }
  }
  return changed;
}

gboolean
glass_stands_for_default (GlassProperty property, double value)
{
  return isnan (value) || (value < 0 && !is_place (property));
}

guint
glass_timeline_count_morphs (const GlassTimeline *timeline, double time_s)
{
  return timeline->morphs
             ? glass_count_until (timeline->morphs, offsetof (GlassMorph, tween.start_s), time_s)
             : 0;
}

static void
clear_morph (gpointer data)
{
  GlassMorph *morph = data;

  for (int i = 0; morph->ends && i < 2; i++)
    glass_settings_clear (&morph->ends[i]);
  g_free (morph->ends);
}

void
glass_timeline_add_morph (GlassTimeline *timeline, GlassTween tween, GlassSettings *ends)
{
  if (!timeline->morphs) {
    timeline->morphs = g_array_new (FALSE, FALSE, sizeof (GlassMorph));
    g_array_set_clear_func (timeline->morphs, clear_morph);
  }
  g_array_set_size (timeline->morphs,
                    glass_timeline_count_morphs (timeline, nextafter (tween.start_s, -INFINITY)));
  g_array_append_vals (timeline->morphs, &(GlassMorph){tween, ends}, 1);
}

void
glass_timeline_add (GlassTimeline *timeline, const GlassEdit *edit, GlassMotionState from,
                    double goal, gboolean calm)
{
  GlassPropertyKind kind = glass_properties[edit->property].kind;
  GArray **track = &timeline->tracks[edit->property];
  GlassSegment segment = {
      {.start_s = edit->time_s, .end_s = edit->time_s}, edit->ref, from.value, edit->number};

  if (kind == GLASS_KIND_COLOR)
    segment.tween = glass_tween_begin (edit->time_s, (GlassMotionState){0}, 1, edit->easing, calm);
  else if (kind == GLASS_KIND_NUMBER && !isnan (from.value + from.velocity + goal))
    segment.tween = glass_tween_begin (edit->time_s, from, goal, edit->easing, calm);
  if (!*track)
    *track = g_array_new (FALSE, FALSE, sizeof (GlassSegment));
  g_array_append_val (*track, segment);
  timeline->animated |= GLASS_PROPERTY_BIT (edit->property);
}
