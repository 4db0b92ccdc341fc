/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/bindings.h"

void
glass_bindings_collect (GlassBindings *bindings, GstObject *object)
{
  if (!gst_object_has_active_control_bindings (object))
    return;
  GLASS_FOREACH_PROPERTY (property, GLASS_STORED_BITS & ~bindings->bound) {
    g_autoptr (GstControlBinding) binding =
        gst_object_get_control_binding (object, glass_properties[property].name);

    if (binding && !gst_control_binding_is_disabled (binding)) {
      bindings->of[property] = g_steal_pointer (&binding);
      bindings->bound |= GLASS_PROPERTY_BIT (property);
    }
  }
}

void
glass_bindings_copy (GlassBindings *copy, const GlassBindings *bindings)
{
  *copy = *bindings;
  GLASS_FOREACH_PROPERTY (property, copy->bound)
    gst_object_ref (copy->of[property]);
}

void
glass_bindings_clear (GlassBindings *bindings)
{
  GLASS_FOREACH_PROPERTY (property, bindings->bound)
    gst_clear_object (&bindings->of[property]);
  bindings->bound = 0;
}

GlassPropertySet
glass_bindings_sample (const GlassBindings *bindings, double stream_s, GlassSettings *settings)
{
  GlassPropertySet changed = 0;

  GLASS_FOREACH_PROPERTY (property, bindings->bound) {
    g_autofree GValue *value =
        gst_control_binding_get_value (bindings->of[property], glass_clock_time (stream_s));

    if (!value)
      continue;
    /* A curve that overshoots must not reach the value that means "not set". */
    if (G_VALUE_HOLDS_DOUBLE (value))
      g_value_set_double (value, CLAMP (g_value_get_double (value), glass_properties[property].min,
                                        glass_properties[property].max));
    g_param_value_validate (bindings->of[property]->pspec, value);
    if (glass_property_set (property, settings, value, NULL))
      changed |= GLASS_PROPERTY_BIT (property);
    g_value_unset (value);
  }
  return changed;
}
