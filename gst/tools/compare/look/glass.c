/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "look/glass.h"

/* Within glassfilter's limits. */
#define FAR_PX 50000
#define ROLES_OWN (-1)
/* All authored. */
#define TOOLBAR_PT 46
#define SMALLEST_MENU_PT 100
#define AT_EDGE_PX 3

const GlassNumberRow glass_numbers[GLASS_N_NUMBERS] = {
    [GLASS_X] = {GLASS_PROPERTY_X, NAN, -FAR_PX, FAR_PX, 0.6},
    [GLASS_Y] = {GLASS_PROPERTY_Y, NAN, -FAR_PX, FAR_PX, 0.6},
    [GLASS_WIDTH] = {GLASS_PROPERTY_WIDTH, NAN, 2, FAR_PX, 0.6},
    [GLASS_HEIGHT] = {GLASS_PROPERTY_HEIGHT, NAN, 2, FAR_PX, 0.6},
    [GLASS_RADIUS] = {GLASS_PROPERTY_RADIUS, NAN, 0, FAR_PX, 0.6},
    [GLASS_TINT] = {GLASS_PROPERTY_TINT, 50, 0, 100, 6},
    [GLASS_PRESENCE] = {GLASS_PROPERTY_PRESENCE, 1, 0, 1, 0.05},
    [GLASS_FORMATION] = {GLASS_PROPERTY_FORMATION, 0, 0, 1, 0.08},
    [GLASS_DIM] = {GLASS_PROPERTY_DIM, ROLES_OWN, 0, 1, 0.04},
    [GLASS_LENS_AMOUNT] = {GLASS_PROPERTY_LENS_AMOUNT, ROLES_OWN, 0, 1000, 0.8},
    [GLASS_LENS_HEIGHT] = {GLASS_PROPERTY_LENS_HEIGHT, ROLES_OWN, 0, 1000, 0.4},
    [GLASS_LENS_ROUNDNESS] = {GLASS_PROPERTY_LENS_ROUNDNESS, ROLES_OWN, 0, 1, 0.03},
};

static const char *const frame_roles[] = {"control-center", "app-library", "today", "spotlight",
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
  const double values[] = {outline.x, outline.y, outline.width, outline.height,
                           MIN (outline.radius, outline_short_side (outline) / 2)};

  for (int i = GLASS_X; i <= GLASS_RADIUS; i++)
    *glass = glass_with (*glass, i, values[i]);
}

Glass
glass_with (Glass glass, GlassNumber number, double value)
{
  glass.numbers[number] = CLAMP (value, glass_numbers[number].min, glass_numbers[number].max);
  return glass;
}

/* Pill, button and toolbar may be one material, so the shape chooses among them. */
Glass
glass_usual (Outline outline, double scale)
{
  double short_pt = outline_short_side (outline) / scale;
  gboolean is_menu = outline.width >= 1.5 * SMALLEST_MENU_PT * scale &&
                     short_pt >= SMALLEST_MENU_PT &&
                     outline.radius >= SMALLEST_MENU_PT / 4.0 * scale;
  gboolean is_square = MAX (outline.width, outline.height) < 1.25 * short_pt * scale;
  Glass glass = glass_new (is_menu                  ? "popup-menu"
                           : is_square              ? "button"
                           : short_pt >= TOOLBAR_PT ? "toolbar"
                                                    : "pill",
                           outline);

  glass.has_tint = TRUE;
  return glass;
}

GlassNumbers
glass_free_sides (const Glass *glass)
{
  if (g_str_equal (glass->role, "cover-sheet"))
    return ONLY (GLASS_HEIGHT) | ONLY (GLASS_RADIUS);
  return g_strv_contains (frame_roles, glass->role) ? 0 : GLASS_OUTLINE;
}

gboolean
glass_is_opaque (const Glass *glass)
{
  static const char *const opaque[] = {"tile-active", "live-activity", "clock", NULL};

  return glass->tint_color || g_strv_contains (opaque, glass->role);
}

const char **
glass_roles_for (Outline outline, const Picture *frame)
{
  /* These are not one glass that fills its rectangle. */
  static const char *const skipped[] = {"tab-bar",   "text",  "switch", "slider",
                                        "segmented", "alert", NULL};
  GPtrArray *roles = g_ptr_array_new ();
  gboolean hangs = outline.y < AT_EDGE_PX && outline.width > frame->width - 2 * AT_EDGE_PX;
  gboolean covers = hangs && outline.height > frame->height - 2 * AT_EDGE_PX;

  for (const GEnumValue *role = enum_values (glass_role_get_type ()); role->value_nick; role++)
    if (g_str_equal (role->value_nick, "cover-sheet")
            ? hangs
            : g_strv_contains (frame_roles, role->value_nick) == covers &&
                  !g_strv_contains (skipped, role->value_nick))
      g_ptr_array_add (roles, (char *) role->value_nick);
  g_ptr_array_add (roles, NULL);
  return (const char **) g_ptr_array_free (roles, FALSE);
}

void
glass_add_edits (const Glass *glass, GlassEdit model, int x, int y, int reduction, GArray *edits)
{
  g_autoptr (GlassList) tabs =
      glass_list_new (glass->n_tabs, (GDestroyNotify) g_ref_string_release);
  GlassPropertySet given = GLASS_BIT (ROLE) | GLASS_BIT (DARK) | GLASS_BIT (TINT_COLOR);
  GlassSettings values = {.dark = glass->dark,
                          .tint_color = glass->tint_color,
                          .tabs = tabs,
                          .selected = glass->selected};

  for (const GEnumValue *role = enum_values (glass_role_get_type ()); role->value_nick; role++)
    if (g_str_equal (role->value_nick, glass->role))
      values.role = role->value;
  if (g_str_equal (glass->role, "tab-bar"))
    given |= GLASS_BIT (TABS) | GLASS_BIT (SELECTED);
  for (int i = 0; i < glass_list_length (tabs); i++)
    tabs->of[i] = g_ref_string_new (" ");
  for (int i = 0; i < GLASS_N_NUMBERS; i++) {
    double value = glass->numbers[i] - (i == GLASS_X ? x : i == GLASS_Y ? y : 0);

    glass_property_put (glass_numbers[i].property, &values,
                        ONLY (i) & GLASS_OUTLINE ? value / reduction : value);
    given |= GLASS_PROPERTY_BIT (glass_numbers[i].property);
  }
  glass_edits_add (edits, model, given, &values);
}
