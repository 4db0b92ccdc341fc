/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/fingers.h"

#include "model/roles.h"

/* Authored after the phone: where there is a sheet too, Control Center has the top's right end. */
#define CONTROL_CENTER_FROM 0.67

GlassGesture *
glass_node_last_gesture (const GlassNode *node, GlassTouchLayer layer)
{
  GArray *gestures = node->gestures[layer];

  return gestures->len > 0 ? &g_array_index (gestures, GlassGesture, gestures->len - 1) : NULL;
}

void
glass_node_add_gesture (GlassNode *node, GlassTouchLayer layer, const GlassGesture *gesture)
{
  GlassGesture *last = glass_node_last_gesture (node, layer);

  if (last && last->time_s == gesture->time_s)
    *last = *gesture;
  else
    g_array_append_vals (node->gestures[layer], gesture, 1);
}

GlassNode *
glass_nodes_find_held (const GlassNodeList *list, GlassTouchLayer layer, guint finger)
{
  for (guint i = 0; i < list->nodes->len; i++) {
    const GlassGesture *last = glass_node_last_gesture (glass_nodes_node (list, i), layer);

    if (last && last->grip == GLASS_GRIP_HELD && last->finger == finger)
      return glass_nodes_node (list, i);
  }
  return NULL;
}

/* The uppermost glass under the finger. At the top of the frame, a pull goes before a backdrop. */
static GlassNode *
find_under (const GlassNodeList *list, GlassInstant instant, const GlassTouch *touch)
{
  const GlassFrameParams *frame = &list->frame;
  gboolean is_at_top = glass_touch_is_at_top (touch, frame);
  GlassRole wanted = touch->x > CONTROL_CENTER_FROM * frame->width ? GLASS_ROLE_CONTROL_CENTER
                                                                   : GLASS_ROLE_COVER_SHEET;
  GlassNode *backdrop = NULL, *pull = NULL;
  GlassPose pose;

  for (guint i = list->nodes->len; i-- > 0;) {
    GlassNode *node = glass_nodes_node (list, i);

    glass_nodes_pose (list, node, instant, instant.n_layers, &pose);
    if (is_at_top && glass_pose_awaits_pull (&pose, frame)) {
      pull = !pull || pose.settings.role == wanted ? node : pull;
    } else if (glass_pose_is_under (&pose, touch, frame)) {
      if (glass_roles[pose.settings.role].layer != GLASS_LAYER_BACKDROP)
        return node;
      backdrop = backdrop ? backdrop : node;
    }
  }
  return pull ? pull : backdrop;
}

gboolean
glass_nodes_touch (GlassNodeList *list, GlassInstant instant, const GlassTouch *touch,
                   GlassContact *contact)
{
  GlassTouchLayer layer = instant.n_layers - 1;
  GlassNode *node = touch->phase == GLASS_PHASE_DOWN
                        ? find_under (list, instant, touch)
                        : glass_nodes_find_held (list, layer, touch->finger);

  if (!node)
    return FALSE;

  const GlassGesture *last = glass_node_last_gesture (node, layer);
  GlassGesture gesture = last ? *last : GLASS_NO_GESTURE;
  GlassPose plain;

  /* A glass answers one finger at a time. */
  if (touch->phase == GLASS_PHASE_DOWN && gesture.grip == GLASS_GRIP_HELD)
    return FALSE;
  glass_nodes_pose (list, node, instant, layer, &plain);
  *contact = (GlassContact){*touch, node, plain.settings.role,
                            glass_gesture_touch (&gesture, touch, &plain, &list->frame)};
  glass_node_add_gesture (node, layer, &gesture);
  return TRUE;
}

static GstStructure *
add_message (const char *kind, const GlassContact *contact, GlassTouchLayer layer, double stream_s,
             GPtrArray *messages)
{
  GstStructure *message = gst_structure_new (
      kind, "name", G_TYPE_STRING, contact->node->name, "stream-time", G_TYPE_UINT64,
      glass_clock_time (stream_s), "live", G_TYPE_BOOLEAN, layer == GLASS_TOUCHES_LIVE, NULL);

  g_ptr_array_add (messages, message);
  return message;
}

void
glass_contact_describe (const GlassContact *contact, GlassTouchLayer layer, double stream_s,
                        GPtrArray *messages)
{
  const GlassOutcome *outcome = &contact->outcome;
  gboolean lifts = glass_phase_lifts (contact->touch.phase);

  if (contact->touch.phase == GLASS_PHASE_MOVE)
    return;

  GstStructure *message =
      add_message (lifts ? "glass-release" : "glass-press", contact, layer, stream_s, messages);

  gst_structure_set (message, "x", G_TYPE_DOUBLE, contact->touch.x, "y", G_TYPE_DOUBLE,
                     contact->touch.y, NULL);
  if (lifts)
    gst_structure_set (message, "inside", G_TYPE_BOOLEAN, outcome->is_inside, NULL);
  if (outcome->changed && contact->role == GLASS_ROLE_TAB_BAR)
    gst_structure_set (add_message ("glass-tab-changed", contact, layer, stream_s, messages),
                       "selected", G_TYPE_INT, outcome->choice, NULL);
  else if (outcome->changed)
    gst_structure_set (add_message ("glass-pulled", contact, layer, stream_s, messages), "open",
                       G_TYPE_BOOLEAN, outcome->choice == 1, NULL);
}
