/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Whole settings, handled through the property table. */
#include "model/properties.h"

void
glass_settings_init (GlassSettings *settings)
{
  *settings = (GlassSettings){0};
  GLASS_FOREACH_PROPERTY (property, GLASS_STORED_BITS) {
    const GlassPropertyRow *row = &glass_properties[property];

    if (!glass_property_is_ref (property))
      glass_property_put (property, settings, row->can_unset ? NAN : row->initial);
  }
}

void
glass_settings_clear (GlassSettings *settings)
{
  GLASS_FOREACH_PROPERTY (property, GLASS_STORED_BITS)
    glass_property_release (property, glass_property_field (property, settings));
}

static gsize
size_of (GlassProperty property)
{
  if (glass_property_is_ref (property))
    return sizeof (gpointer);
  return glass_properties[property].kind == GLASS_KIND_NUMBER ? sizeof (double) : sizeof (int);
}

void
glass_settings_borrow (GlassSettings *to, const GlassSettings *from, GlassPropertySet set)
{
  GLASS_FOREACH_PROPERTY (property, set)
    memcpy (glass_property_field (property, to), glass_property_field (property, from),
            size_of (property));
}

void
glass_settings_assign (GlassSettings *to, const GlassSettings *from, GlassPropertySet set)
{
  GLASS_FOREACH_PROPERTY (property, set) {
    const GlassPropertyRow *row = &glass_properties[property];
    gpointer ref = glass_property_is_ref (property) ? *glass_property_field (property, from) : NULL;

    if (ref && row->kind == GLASS_KIND_TEXT && !row->is_list)
      g_ref_string_acquire (ref);
    else if (ref)
      g_atomic_rc_box_acquire (ref);
    glass_property_release (property, glass_property_field (property, to));
  }
  glass_settings_borrow (to, from, set);
}

static gboolean
is_equal (GlassProperty property, const GlassSettings *a, const GlassSettings *b)
{
  if (memcmp (glass_property_field (property, a), glass_property_field (property, b),
              size_of (property)) == 0)
    return TRUE;

  int n_ours, n_theirs;
  gpointer *ours = glass_property_values (property, a, &n_ours);
  gpointer *theirs = glass_property_values (property, b, &n_theirs);
  gboolean are_equal = glass_property_is_ref (property) && n_ours == n_theirs;

  for (int i = 0; are_equal && i < n_ours; i++)
    are_equal = glass_properties[property].kind == GLASS_KIND_TEXT
                    ? g_str_equal (ours[i], theirs[i])
                    : ours[i] == theirs[i];
  return are_equal;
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
