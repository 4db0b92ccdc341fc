/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "look/glass.h"

/* All authored. */
#define TOOLBAR_PT 46
#define SMALLEST_MENU_PT 100
#define NEARLY_ALL 0.97

const GlassNumberRow glass_numbers[GLASS_N_NUMBERS] = {
    [GLASS_TINT] = {GLASS_PROPERTY_TINT, 50, 100, 6},
    [GLASS_PRESENCE] = {GLASS_PROPERTY_PRESENCE, 1, 1, 0.05},
    [GLASS_FORMATION] = {GLASS_PROPERTY_FORMATION, 0, 1, 0.08},
    [GLASS_DIM] = {GLASS_PROPERTY_DIM, -1, 1, 0.04},
    [GLASS_LENS_AMOUNT] = {GLASS_PROPERTY_LENS_AMOUNT, -1, 1000, 0.8},
    [GLASS_LENS_HEIGHT] = {GLASS_PROPERTY_LENS_HEIGHT, -1, 1000, 0.4},
    [GLASS_LENS_ROUNDNESS] = {GLASS_PROPERTY_LENS_ROUNDNESS, -1, 1, 0.03},
};

static const char *const frame_roles[] = {"control-center", "app-library", "today", "spotlight",
                                          NULL};
/* These are not one glass that fills its rectangle. */
static const char *const skipped_roles[] = {"tab-bar",   "text",  "switch",      "slider",
                                            "segmented", "alert", "scroll-edge", NULL};

Glass
glass_new (const char *role, Outline outline)
{
  Glass glass = {outline, role};

  for (int i = 0; i < GLASS_N_NUMBERS; i++)
    glass.numbers[i] = glass_numbers[i].default_value;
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
  const char *role = is_square ? "button" : short_pt >= TOOLBAR_PT ? "toolbar" : "pill";
  Glass glass = glass_new (is_menu ? "popup-menu" : role, outline);

  glass.has_tint = TRUE;
  return glass;
}

Glass
glass_with (Glass glass, GlassNumber number, double value)
{
  glass.numbers[number] = CLAMP (value, 0, glass_numbers[number].max);
  return glass;
}

GArray *
glass_in_each_role (Outline outline, const Picture *frame)
{
  g_autoptr (GEnumClass) roles = g_type_class_ref (glass_role_get_type ());
  GArray *glasses = ARRAY_OF (Glass);
  gboolean hangs =
      outline.y < (1 - NEARLY_ALL) * frame->height && outline.width > NEARLY_ALL * frame->width;
  gboolean covers = hangs && outline.height > NEARLY_ALL * frame->height;

  for (const GEnumValue *role = roles->values; role->value_nick; role++) {
    Glass glass = glass_new (role->value_nick, outline);
    Unknowns sides = glass_free_sides (&glass);

    if (sides != ALL_SIDES)
      glass.outline =
          (Outline){0, 0, frame->width, sides ? outline.y + outline.height : frame->height,
                    sides ? outline.radius : 0};
    if (!g_strv_contains (skipped_roles, glass.role) && (sides == ALL_SIDES ? !covers
                                                         : sides            ? hangs
                                                                            : covers))
      g_array_append_val (glasses, glass);
  }
  return glasses;
}

Unknowns
glass_free_sides (const Glass *glass)
{
  if (g_str_equal (glass->role, "cover-sheet"))
    return SIDE (3) | SIDE (4);
  return g_strv_contains (frame_roles, glass->role) ? 0 : ALL_SIDES;
}

gboolean
glass_is_opaque (const Glass *glass)
{
  static const char *const opaque[] = {"tile-active", "live-activity", "clock", NULL};

  return glass->tint_color || g_strv_contains (opaque, glass->role);
}

/* The program leaves LC_NUMERIC alone, so the point is a point. */
void
glass_append_look (const Glass *glass, GString *text)
{
  g_string_append_printf (text, ", dark=%s", glass->dark ? "true" : "false");
  for (int i = 0; i < GLASS_N_NUMBERS; i++)
    if (i == GLASS_TINT ? glass->has_tint : glass->numbers[i] != glass_numbers[i].default_value)
      g_string_append_printf (text, ", %s=%.*f", glass_properties[glass_numbers[i].property].name,
                              i == GLASS_TINT ? 1 : 2, glass->numbers[i]);
  if (glass->tint_color)
    g_string_append_printf (text, ", tint-color=0x%08x", glass->tint_color);
}

Picture *
glass_draw (const Glass *glass, Renderer *renderer, const Picture *backdrop, double scale)
{
  static const GlassProperty places[] = {GLASS_PROPERTY_X, GLASS_PROPERTY_Y, GLASS_PROPERTY_WIDTH,
                                         GLASS_PROPERTY_HEIGHT, GLASS_PROPERTY_RADIUS};
  Outline at = glass->outline;
  const double lengths[] = {at.x, at.y, MAX (at.width, 2), MAX (at.height, 2), MAX (at.radius, 0)};
  g_autoptr (GEnumClass) roles = g_type_class_ref (glass_role_get_type ());
  g_autoptr (GlassList) tabs =
      glass->n_tabs > 0 ? glass_list_new (glass->n_tabs, (GDestroyNotify) g_ref_string_release)
                        : NULL;
  g_autoptr (GArray) edits = glass_edits_new ();
  GlassPropertySet given = GLASS_BIT (ROLE) | GLASS_BIT (DARK) | GLASS_BIT (TINT_COLOR);
  GlassSettings values = {.role = g_enum_get_value_by_nick (roles, glass->role)->value,
                          .dark = glass->dark,
                          .tint_color = glass->tint_color,
                          .tabs = tabs,
                          .selected = glass->selected};

  for (int i = 0; i < glass->n_tabs; i++) {
    tabs->of[i] = g_ref_string_new (" ");
    given |= GLASS_BIT (TABS) | GLASS_BIT (SELECTED);
  }
  for (int i = 0; i < 5 + GLASS_N_NUMBERS; i++) {
    GlassProperty property = i < 5 ? places[i] : glass_numbers[i - 5].property;

    glass_property_put (property, &values, i < 5 ? lengths[i] : glass->numbers[i - 5]);
    given |= GLASS_PROPERTY_BIT (property);
  }
  glass_edits_add (edits, (GlassEdit){g_intern_string ("glass0"), GLASS_SOURCE_PROPERTY}, given,
                   &values);
  glass_engine_submit (renderer->engine, (GlassEdit *) edits->data, edits->len);
  renderer->frame.scale = MIN (scale, GLASS_MAX_SCALE);
  return renderer_draw (renderer, backdrop, 0);
}
