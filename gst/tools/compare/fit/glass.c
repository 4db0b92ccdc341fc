/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "fit/glass.h"

/* Within glassfilter's limits. */
#define FAR_PX 50000
#define ROLES_OWN (-1)

const GlassNumberRow glass_numbers[GLASS_N_NUMBERS] = {
    [GLASS_X] = {GLASS_PROPERTY_X, NAN, -FAR_PX, FAR_PX, 0.6},
    [GLASS_Y] = {GLASS_PROPERTY_Y, NAN, -FAR_PX, FAR_PX, 0.6},
    [GLASS_WIDTH] = {GLASS_PROPERTY_WIDTH, NAN, 2, FAR_PX, 0.6},
    [GLASS_HEIGHT] = {GLASS_PROPERTY_HEIGHT, NAN, 2, FAR_PX, 0.6},
    [GLASS_RADIUS] = {GLASS_PROPERTY_RADIUS, NAN, 0, FAR_PX, 1.5},
    [GLASS_TINT] = {GLASS_PROPERTY_TINT, 50, 0, 100, 6},
    [GLASS_PRESENCE] = {GLASS_PROPERTY_PRESENCE, 1, 0, 1, 0.05},
    [GLASS_FORMATION] = {GLASS_PROPERTY_FORMATION, 0, 0, 1, 0.08},
    [GLASS_DIM] = {GLASS_PROPERTY_DIM, ROLES_OWN, 0, 1, 0.04},
    [GLASS_LENS_AMOUNT] = {GLASS_PROPERTY_LENS_AMOUNT, ROLES_OWN, 0, 1000, 0.8},
    [GLASS_LENS_HEIGHT] = {GLASS_PROPERTY_LENS_HEIGHT, ROLES_OWN, 0, 1000, 0.4},
    [GLASS_LENS_ROUNDNESS] = {GLASS_PROPERTY_LENS_ROUNDNESS, ROLES_OWN, 0, 1, 0.03},
};

const char *const glass_backdrop_roles[] = {"control-center", "app-library", "today", "spotlight",
                                            NULL};

Glass
glass_new (const char *role, Outline outline)
{
  Glass glass = {role};

  for (int i = 0; i < GLASS_N_NUMBERS; i++)
    glass.numbers[i] = glass_numbers[i].default_value;
  glass_set_outline (&glass, outline);
  return glass;
}

Outline
glass_outline (const Glass *glass)
{
  const double *numbers = glass->numbers;

  return (Outline){numbers[GLASS_X], numbers[GLASS_Y], numbers[GLASS_WIDTH], numbers[GLASS_HEIGHT],
                   numbers[GLASS_RADIUS]};
}

void
glass_set_outline (Glass *glass, Outline outline)
{
  glass->numbers[GLASS_X] = outline.x;
  glass->numbers[GLASS_Y] = outline.y;
  glass->numbers[GLASS_WIDTH] = outline.width;
  glass->numbers[GLASS_HEIGHT] = outline.height;
  glass->numbers[GLASS_RADIUS] = outline.radius;
  glass_constrain (glass);
}

Glass
glass_with_side_out (Glass glass, int side, double by_px)
{
  glass.numbers[GLASS_WIDTH + side % 2] += by_px;
  glass.numbers[GLASS_X + side % 2] -= side < 2 ? by_px : 0;
  glass_constrain (&glass);
  return glass;
}

void
glass_constrain (Glass *glass)
{
  for (int i = 0; i < GLASS_N_NUMBERS; i++)
    if (glass->numbers[i] != glass_numbers[i].default_value)
      glass->numbers[i] = CLAMP (glass->numbers[i], glass_numbers[i].min, glass_numbers[i].max);

  double half_px = outline_short_side (glass_outline (glass)) / 2;

  if (glass->capsule || glass->numbers[GLASS_RADIUS] > half_px)
    glass->numbers[GLASS_RADIUS] = half_px;
}

GlassNumbers
glass_unknowns (const Glass *glass)
{
  if (g_str_equal (glass->role, "cover-sheet"))
    return GLASS_SHEET;
  if (g_strv_contains (glass_backdrop_roles, glass->role) && glass->numbers[GLASS_RADIUS] == 0 &&
      glass->numbers[GLASS_X] == 0 && glass->numbers[GLASS_Y] == 0)
    return ONLY (GLASS_TINT);
  return GLASS_OUTLINE_AND_TINT;
}

gboolean
glass_reaches_everywhere (const Glass *glass)
{
  return g_strv_contains (glass_backdrop_roles, glass->role) || g_str_equal (glass->role, "menu") ||
         g_str_equal (glass->role, "cover-sheet");
}

char *
glass_tabs_text (const Glass *glass)
{
  GString *text = g_string_new ("<");

  for (int i = 0; i < glass->n_tabs; i++)
    g_string_append (text, i ? ",\" \"" : "\" \"");
  return g_string_free (g_string_append_c (text, '>'), FALSE);
}

void
glass_add_edits (const Glass *glass, GlassEdit model, int x, int y, int reduction, GArray *edits)
{
  g_autoptr (GRefString) blank = g_ref_string_new (" ");
  GlassPropertySet given = GLASS_BIT (ROLE) | GLASS_BIT (DARK) | GLASS_BIT (TINT_COLOR);
  GlassSettings values = {
      .dark = glass->dark, .tint_color = glass->tint_color, .selected = glass->selected};

  for (const GEnumValue *role = enum_values (glass_role_get_type ()); role->value_nick; role++)
    if (g_str_equal (role->value_nick, glass->role))
      values.role = role->value;
  if (g_str_equal (glass->role, "tab-bar"))
    given |= GLASS_BIT (TABS) | GLASS_BIT (SELECTED);
  for (int i = 0; i < MIN (glass->n_tabs, GLASS_MAX_ITEMS); i++)
    values.tabs[i] = blank;
  for (int i = 0; i < GLASS_N_NUMBERS; i++) {
    double value = glass->numbers[i] - (i == GLASS_X ? x : i == GLASS_Y ? y : 0);

    glass_property_put (glass_numbers[i].property, &values,
                        ONLY (i) & GLASS_OUTLINE ? value / reduction : value);
    given |= GLASS_PROPERTY_BIT (glass_numbers[i].property);
  }
  glass_edits_add (edits, model, given, &values);
}

Glass
glass_with (Glass glass, GlassNumber number, double value)
{
  glass.numbers[number] = value;
  return glass;
}

GlassNumbers
glass_overrides (const Glass *glass)
{
  GlassNumbers overrides = 0;

  for (int i = GLASS_PRESENCE; i < GLASS_N_NUMBERS; i++)
    if (glass->numbers[i] != glass_numbers[i].default_value)
      overrides |= ONLY (i);
  return overrides;
}
