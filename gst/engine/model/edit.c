/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/edit.h"

/* Authored. */
#define APPEAR_S 0.32
#define VANISH_S 0.24

static void
clear_edit (gpointer data)
{
  GlassEdit *edit = data;

  glass_property_release (edit->property, &edit->ref);
}

GArray *
glass_edits_new (void)
{
  GArray *edits = g_array_new (FALSE, FALSE, sizeof (GlassEdit));

  g_array_set_clear_func (edits, clear_edit);
  return edits;
}

void
glass_edits_add (GArray *edits, GlassEdit model, GlassPropertySet properties,
                 const GlassSettings *values)
{
  GlassSettings held = {0};

  glass_settings_assign (&held, values, properties);
  /* The size comes before the radius, whose default depends on it. */
  for (model.property = GLASS_PROPERTY_END; --model.property >= GLASS_PROPERTY_ROLE;) {
    if (!(properties & GLASS_PROPERTY_BIT (model.property)))
      continue;
    model.number = glass_property_number (model.property, &held);
    model.ref = glass_property_is_ref (model.property)
                    ? *glass_property_field (model.property, &held)
                    : NULL;
    g_array_append_val (edits, model);
  }
}

void
glass_edit_lend (const GlassEdit *edit, GlassSettings *settings)
{
  if (glass_property_is_ref (edit->property))
    *glass_property_field (edit->property, settings) = edit->ref;
  else
    glass_property_put (edit->property, settings, edit->number);
}

gboolean
glass_edits_equal (const GArray *a, const GArray *b)
{
  gboolean are_equal = a->len == b->len;

  for (guint i = 0; are_equal && i < a->len; i++) {
    GlassSettings first = {0}, second = {0};

    glass_edit_lend (glass_edits_at (a, i), &first);
    glass_edit_lend (glass_edits_at (b, i), &second);
    are_equal = glass_edits_at (a, i)->time_s == glass_edits_at (b, i)->time_s &&
                glass_edits_at (a, i)->property == glass_edits_at (b, i)->property &&
                !glass_settings_compare (&first, &second);
  }
  return are_equal;
}

GlassEasing
glass_edit_easing (const GlassEdit *edit, gboolean falls)
{
  GlassEasing easing = edit->easing;

  if (GLASS_PROPERTY_BIT (edit->property) & GLASS_LIFETIME_BITS)
    easing.ease = GLASS_EASE_STEP;
  if (easing.duration_s < 0)
    easing.duration_s = falls && edit->property == GLASS_PROPERTY_PRESENCE ? VANISH_S : APPEAR_S;
  return easing;
}
