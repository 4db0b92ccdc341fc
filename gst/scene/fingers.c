#include "scene/fingers.h"

#include "model/roles.h"

/* Authored after the phone: where there is a sheet too, Control Center has the top's right end. */
#define CONTROL_CENTER_FROM 0.67

GlassGesture *
glass_actor_last_gesture (const GlassActor *actor, GlassTouchLayer layer)
{
  GArray *gestures = actor->gestures[layer];

  return gestures->len > 0 ? &g_array_index (gestures, GlassGesture, gestures->len - 1) : NULL;
}

void
glass_actor_add_gesture (GlassActor *actor, GlassTouchLayer layer, const GlassGesture *gesture)
{
  GlassGesture *last = glass_actor_last_gesture (actor, layer);

  if (last && last->time_s == gesture->time_s)
    *last = *gesture;
  else
    g_array_append_vals (actor->gestures[layer], gesture, 1);
}

GlassActor *
glass_cast_find_held (const GlassCast *cast, GlassTouchLayer layer, guint finger)
{
  for (guint i = 0; i < cast->actors->len; i++) {
    const GlassGesture *last = glass_actor_last_gesture (glass_cast_actor (cast, i), layer);

    if (last && last->grip == GLASS_GRIP_HELD && last->finger == finger)
      return glass_cast_actor (cast, i);
  }
  return NULL;
}

/* The uppermost glass under the finger. At the top of the frame, a pull goes before a backdrop. */
static GlassActor *
find_under (const GlassCast *cast, GlassInstant instant, const GlassTouch *touch)
{
  const GlassCanvas *canvas = &cast->canvas;
  gboolean is_at_top = glass_touch_is_at_top (touch, canvas);
  GlassRole wanted = touch->x > CONTROL_CENTER_FROM * canvas->width ? GLASS_ROLE_CONTROL_CENTER
                                                                    : GLASS_ROLE_COVER_SHEET;
  GlassActor *backdrop = NULL, *pull = NULL;
  GlassPose pose;

  for (guint i = cast->actors->len; i-- > 0;) {
    GlassActor *actor = glass_cast_actor (cast, i);

    glass_cast_pose (cast, actor, instant, instant.n_layers, &pose);
    if (is_at_top && glass_pose_awaits_pull (&pose, canvas)) {
      pull = !pull || pose.settings.role == wanted ? actor : pull;
    } else if (glass_pose_is_under (&pose, touch, canvas)) {
      if (glass_roles[pose.settings.role].layer != GLASS_LAYER_BACKDROP)
        return actor;
      backdrop = backdrop ? backdrop : actor;
    }
  }
  return pull ? pull : backdrop;
}

gboolean
glass_cast_touch (GlassCast *cast, GlassInstant instant, const GlassTouch *touch,
                  GlassContact *contact)
{
  GlassTouchLayer layer = instant.n_layers - 1;
  GlassActor *actor = touch->phase == GLASS_PHASE_DOWN
                          ? find_under (cast, instant, touch)
                          : glass_cast_find_held (cast, layer, touch->finger);

  if (!actor)
    return FALSE;

  const GlassGesture *last = glass_actor_last_gesture (actor, layer);
  GlassGesture gesture = last ? *last : GLASS_NO_GESTURE;
  GlassPose plain;

  /* A glass answers one finger at a time. */
  if (touch->phase == GLASS_PHASE_DOWN && gesture.grip == GLASS_GRIP_HELD)
    return FALSE;
  glass_cast_pose (cast, actor, instant, layer, &plain);
  *contact = (GlassContact){*touch, actor, plain.settings.role,
                            glass_gesture_touch (&gesture, touch, &plain, &cast->canvas)};
  glass_actor_add_gesture (actor, layer, &gesture);
  return TRUE;
}

static GstStructure *
add_message (const char *kind, const GlassContact *contact, GlassTouchLayer layer, double stream_s,
             GPtrArray *messages)
{
  GstStructure *message = gst_structure_new (
      kind, "name", G_TYPE_STRING, contact->actor->name, "stream-time", G_TYPE_UINT64,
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
