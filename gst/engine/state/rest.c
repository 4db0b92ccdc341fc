/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/rest.h"

#include "state/lifetime.h"

/* Authored: changes too small to see, in a length and in a quantity from 0 to 1. */
#define UNSEEN_PX 0.01
#define UNSEEN_FRACTION 2e-4

/* How far ahead a glass is posed to see whether it will move. Authored: they are uneven, so that no
 * spring passes its target at all of them. A scene's motion that starts later than the third does
 * not keep `glass-settled` from being posted now. */
static const double horizons_s[] = {0.031, 0.127, 0.3, GLASS_MAX_SCENE_S};
#define SCENE_HORIZON_S horizons_s[2]

static gboolean
settings_differ (const GlassSettings *a, const GlassSettings *b)
{
  GLASS_FOREACH_PROPERTY (property, GLASS_STORED_BITS) {
    const GlassPropertyRow *row = &glass_properties[property];

    if (row->kind < GLASS_KIND_RECTANGLE &&
        fabs (glass_property_number (property, a) - glass_property_number (property, b)) >
            (row->max > 1 ? UNSEEN_PX : UNSEEN_FRACTION))
      return TRUE;
  }
  return FALSE;
}

static gboolean
pose_differs (const GlassPose *a, const GlassPose *b)
{
#define GAP(field) fabs ((double) a->field - b->field)
  double px = GAP (rect.x) + GAP (rect.y) + GAP (rect.width) + GAP (rect.height) + GAP (radius_px) +
              GAP (scroll_pt) + GAP (knob_x);
  double fraction = GAP (swell) + GAP (strain_x) + GAP (strain_y) + GAP (glow.amount) +
                    GAP (pull_x) + GAP (pull_y) + GAP (focus) + GAP (entrance.zoom_x) +
                    GAP (minimized) + GAP (travel.value) + GAP (travel.choice) + GAP (fitting.fade);
#undef GAP
  return px > UNSEEN_PX || fraction > UNSEEN_FRACTION ||
         settings_differ (&a->settings, &b->settings);
}

gboolean
glass_poses_differ (GArray *poses, GArray *before)
{
  if (poses->len != before->len)
    return TRUE;
  for (guint i = 0; i < poses->len; i++)
    if (pose_differs (&g_array_index (poses, GlassPose, i), &g_array_index (before, GlassPose, i)))
      return TRUE;
  return FALSE;
}

/* Whether it has motion of its own. Other glasses move only if they depend on one that has. */
static gboolean
can_move (const GlassNode *node)
{
  return node->timelines[GLASS_CLOCK_SCENE].animated ||
         node->timelines[GLASS_CLOCK_LIVE].animated || node->shown ||
         node->past.animated & GLASS_BIT (MINIMIZED) || node->base.gel ||
         node->gestures[GLASS_CLOCK_SCENE]->len > 0 || node->gestures[GLASS_CLOCK_LIVE]->len > 0 ||
         node->entry->bindings.bound || node->base.start >= 0 || node->base.end >= 0;
}

static gboolean
will_move (const GlassNodeList *list, const GlassNode *node, GlassInstant now, gboolean scene_runs)
{
  GlassPose present, future;

  if (glass_lifetime_is_pending (node, now.time_s[GLASS_CLOCK_LIVE]))
    return TRUE;
  glass_node_pose_with_gel (list, node, now, &present);
  for (guint i = 0; i < G_N_ELEMENTS (horizons_s); i++) {
    GlassInstant later = now;

    later.time_s[GLASS_CLOCK_LIVE] += horizons_s[i];
    later.time_s[GLASS_CLOCK_SCENE] += scene_runs ? MIN (horizons_s[i], SCENE_HORIZON_S) : 0;
    glass_node_pose_with_gel (list, node, later, &future);
    if (pose_differs (&present, &future))
      return TRUE;
  }
  return FALSE;
}

gboolean
glass_nodes_will_move (const GlassNodeList *list, GlassInstant now, gboolean scene_runs)
{
  for (guint i = 0; i < list->nodes->len; i++)
    if (can_move (glass_nodes_at (list, i)) &&
        will_move (list, glass_nodes_at (list, i), now, scene_runs))
      return TRUE;
  return FALSE;
}
