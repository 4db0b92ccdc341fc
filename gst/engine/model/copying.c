/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Whole settings, handled through the property table. */
#include "model/properties.h"

#include <math.h>

void
glass_settings_init (GlassSettings *settings)
{
  *settings = (GlassSettings){0};
  GLASS_FOREACH_PROPERTY (property, GLASS_STORED_BITS) {
    const GlassPropertyRow *row = &glass_properties[property];

    if (!glass_property_count_refs (property))
      glass_property_put (property, settings, row->can_unset ? NAN : row->initial);
  }
}

void
glass_settings_clear (GlassSettings *settings)
{
  GLASS_FOREACH_PROPERTY (property, GLASS_STORED_BITS)
    glass_property_release (property, glass_property_refs (property, settings));
}

static gsize
size_of (GlassProperty property)
{
  if (glass_property_count_refs (property))
    return glass_property_count_refs (property) * sizeof (gpointer);
  return glass_properties[property].kind == GLASS_KIND_NUMBER ? sizeof (double) : sizeof (int);
}

void
glass_settings_borrow (GlassSettings *to, const GlassSettings *from, GlassPropertySet set)
{
  GLASS_FOREACH_PROPERTY (property, set)
    memcpy (glass_property_refs (property, to), glass_property_refs (property, from),
            size_of (property));
}

void
glass_settings_assign (GlassSettings *to, const GlassSettings *from, GlassPropertySet set)
{
  GLASS_FOREACH_PROPERTY (property, set) {
    gpointer *refs = glass_property_refs (property, from);

    for (int i = 0; i < glass_property_count_refs (property) && refs[i]; i++)
      if (glass_properties[property].kind == GLASS_KIND_TEXT)
        g_ref_string_acquire (refs[i]);
      else
        g_atomic_rc_box_acquire (refs[i]);
    glass_property_release (property, glass_property_refs (property, to));
  }
  glass_settings_borrow (to, from, set);
}

static gboolean
is_equal (GlassProperty property, const GlassSettings *a, const GlassSettings *b)
{
  gpointer *ours = glass_property_refs (property, a), *theirs = glass_property_refs (property, b);

  if (glass_properties[property].kind != GLASS_KIND_TEXT)
    return memcmp (ours, theirs, size_of (property)) == 0;
  for (int i = 0; i < glass_property_count_refs (property); i++)
    if (g_strcmp0 (ours[i], theirs[i]) != 0)
      return FALSE;
  return TRUE;
}

GlassPropertySet
glass_settings_compare (const GlassSettings *a, const GlassSettings *b)
{
  GlassPropertySet differing = 0;

  GLASS_FOREACH_PROPERTY (property, GLASS_STORED_BITS)
    differing |= is_equal (property, a, b) ? 0 : GLASS_PROPERTY_BIT (property);
  return differing;
}

void
glass_settings_copy (GlassSettings *copy, const GlassSettings *settings)
{
  *copy = (GlassSettings){0};
  glass_settings_assign (copy, settings, GLASS_STORED_BITS);
}
