/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/bindings.h"

GlassSnapshot *
glass_snapshot_new (const char *name)
{
  return g_atomic_rc_box_dup (sizeof (GlassSnapshot), &(GlassSnapshot){g_ref_string_new (name)});
}

static void
clear_snapshot (gpointer data)
{
  GlassSnapshot *snapshot = data;

  g_ref_string_release (snapshot->name);
  glass_settings_clear (&snapshot->settings);
  GLASS_FOREACH_PROPERTY (property, snapshot->bound)
    gst_object_unref (snapshot->bindings[property]);
}

void
glass_snapshot_release (gpointer snapshot)
{
  g_atomic_rc_box_release_full (snapshot, clear_snapshot);
}

GlassPropertySet
glass_snapshot_read_bindings (const GlassSnapshot *snapshot, double stream_s,
                              GlassSettings *settings)
{
  GlassPropertySet changed = 0;

  GLASS_FOREACH_PROPERTY (property, snapshot->bound) {
    g_autofree GValue *value =
        gst_control_binding_get_value (snapshot->bindings[property], glass_clock_time (stream_s));

    if (!value)
      continue;
    /* A curve that overshoots must not reach the value that means "not set". */
    if (G_VALUE_HOLDS_DOUBLE (value))
      g_value_set_double (value, CLAMP (g_value_get_double (value), glass_properties[property].min,
                                        glass_properties[property].max));
    g_param_value_validate (glass_property_spec (property), value);
    if (glass_property_set (property, settings, value, NULL))
      changed |= GLASS_PROPERTY_BIT (property);
    g_value_unset (value);
  }
  return changed;
}
