/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/precedence.h"

#include "model/place.h"

double
glass_node_map (const GlassNodeList *list, const GlassNode *node, GlassProperty property,
                GlassAnchorPoint anchor, double value)
{
  if (glass_has_text (node->base.inside))
    anchor = (GlassAnchorPoint){0};
  else if (isnan (anchor.x))
    anchor = glass_anchor_point (node->base.anchor);
  return glass_map_length (&list->mapping, glass_properties[property].length, anchor, value);
}

static gboolean
has_scene_px (const GlassEntry *entry)
{
  return entry->is_added || (entry->record && entry->record->line);
}

double
glass_node_map_live (const GlassNodeList *list, const GlassNode *node, GlassProperty property,
                     double value)
{
  return has_scene_px (node->entry) ? glass_node_map (list, node, property, GLASS_OWN_ANCHOR, value)
                                    : value;
}

void
glass_node_set_base (const GlassNodeList *list, GlassNode *node)
{
  const GlassEntry *entry = node->entry;
  GlassSettings *base = &node->base;

  glass_entry_read (entry, base);
  if (glass_has_text (base->follow)) /* Only its regions place it. */
    base->inside = base->source = NULL;
  /* Not through glass_property_put (), whose limits are for the scene's px. */
  GLASS_FOREACH_PROPERTY (property, GLASS_STORED_BITS)
    if (glass_properties[property].length != GLASS_LENGTH_NONE)
      G_STRUCT_MEMBER (double, base, glass_properties[property].offset) =
          glass_node_map_live (list, node, property, glass_property_number (property, base));

  /* In a scene with a size, the anchor says how the scene's own place is fitted to the frame. */
  if (base->anchor != GLASS_ANCHOR_CENTER && base->margin < 0 && isnan (base->x + base->y) &&
      (glass_roles[base->role].width_pt > 0 || glass_settings_fit_content (base)) &&
      !(has_scene_px (entry) && list->scene && list->scene->width > 0))
    base->margin = GLASS_DEFAULT_MARGIN_PT;

  const GlassDrag *drag = glass_control_of (base)->drag;

  /* A sheet that the scene pulls out starts closed, unless something says where it is. */
  if (entry->record && entry->record->line && list->starts_closed && drag && drag->close &&
      !((entry->given | entry->bindings.bound | entry->record->given) & drag->properties))
    drag->close (base, &list->frame);
}

GlassPropertySet
glass_node_taken_at (const GlassNode *node, GlassInstant instant)
{
  GlassPropertySet taken = 0;

  GLASS_FOREACH_PROPERTY (property, instant.n_clocks > GLASS_CLOCK_LIVE ? node->taken : 0)
    if (instant.time_s[GLASS_CLOCK_LIVE] >= node->taken_s[property])
      taken |= GLASS_PROPERTY_BIT (property);
  return taken;
}

GlassPropertySet
glass_node_read (const GlassNodeList *list, const GlassNode *node, GlassInstant instant,
                 GlassSettings *settings)
{
  double scene_s = instant.time_s[GLASS_CLOCK_SCENE], live_s = instant.time_s[GLASS_CLOCK_LIVE];

  *settings = node->base;
  if (node->source) /* If `source` has been set to a wrong name, the last good one still holds. */
    settings->source = node->source->entry->name;
  if (instant.n_clocks > GLASS_CLOCK_LIVE) {
    glass_timeline_read (&node->timelines[GLASS_CLOCK_LIVE], live_s, GLASS_STORED_BITS, settings);
    if (live_s < node->past_s)
      glass_timeline_read (&node->past, live_s, GLASS_RECTANGLE_BITS, settings);
  }

  GlassPropertySet bound =
      glass_bindings_sample (&node->entry->bindings, scene_s + list->stream_offset_s, settings);

  GLASS_FOREACH_PROPERTY (property, bound)
    glass_property_put (
        property, settings,
        glass_node_map_live (list, node, property, glass_property_number (property, settings)));
  bound |= glass_timeline_read (&node->timelines[GLASS_CLOCK_SCENE], scene_s,
                                ~glass_node_taken_at (node, instant), settings);
  for (guint i = 0; instant.region && i < instant.region->len; i++)
    if (glass_edits_at (instant.region, i)->glass == node->entry->name)
      glass_edit_lend (glass_edits_at (instant.region, i), settings);
  return bound;
}

/* What the scene's touches move, if it has any on this glass. */
static GlassPropertySet
dragged_by_scene (const GlassNode *node)
{
  const GlassDrag *drag = glass_control_of (&node->base)->drag;

  return drag && node->gestures[GLASS_CLOCK_SCENE]->len > 0 ? drag->properties : 0;
}

void
glass_node_take_over (GlassNode *node, GlassProperty property, double live_s)
{
  if ((node->timelines[GLASS_CLOCK_SCENE].animated | dragged_by_scene (node)) & ~node->taken &
      GLASS_PROPERTY_BIT (property)) {
    node->taken |= GLASS_PROPERTY_BIT (property);
    node->taken_s[property] = live_s;
  }
}

void
glass_node_give_back (GlassNode *node, double last_s, double now_s)
{
  const GlassTimeline *scene = &node->timelines[GLASS_CLOCK_SCENE];
  guint n_touches = glass_history_count (node->gestures[GLASS_CLOCK_SCENE], last_s);
  GlassPropertySet given = n_touches != node->n_scene_touches ? dragged_by_scene (node) : 0;

  node->n_scene_touches = n_touches;
  GLASS_FOREACH_PROPERTY (property, node->taken)
    if (glass_timeline_find (scene, property, last_s) !=
        glass_timeline_find (scene, property, now_s))
      given |= GLASS_PROPERTY_BIT (property);
  glass_timeline_remove (&node->timelines[GLASS_CLOCK_LIVE], given & node->taken);
  node->taken &= ~given;
}
