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

void
glass_append_outline (Outline at, Axes axes, GString *text)
{
  if (axes == BOTH_AXES)
    g_string_append_printf (text, ", rectangle=<%.2f,%.2f,%.2f,%.2f>", at.x, at.y,
                            MAX (at.width, 2), MAX (at.height, 2));
  else if (axes == AXIS_X)
    g_string_append_printf (text, ", x=%.2f, width=%.2f", at.x, at.width);
  else
    g_string_append_printf (text, ", y=%.2f, height=%.2f", at.y, at.height);
  if (axes & AXIS_Y)
    g_string_append_printf (text, ", radius=%.2f",
                            MAX (MIN (at.radius, outline_short_side (at) / 2), 0));
}

void
glass_append_tabs (int n_tabs, GString *text)
{
  g_string_append (text, ", tabs=<");
  for (int i = 0; i < n_tabs; i++)
    g_string_append (text, i ? ",\" \"" : "\" \"");
  g_string_append_c (text, '>');
}

void
glass_append_record (const Glass *glass, const char *name, GString *text)
{
  g_string_append_printf (text, "\nglass, name=%s, role=%s", name, glass->role);
  glass_append_outline (glass->outline, BOTH_AXES, text);
  glass_append_look (glass, text);
  if (glass->n_tabs > 0) {
    glass_append_tabs (glass->n_tabs, text);
    g_string_append_printf (text, ", selected=%d", glass->selected);
  }
}

/* A guess goes through a scene's text, so what is judged is what will be written. */
Picture *
glass_draw (const Glass *glass, Renderer *renderer, Picture *picture, double scale)
{
  g_autoptr (GString) text = g_string_new (NULL);

  glass_append_record (glass, "guess", text);
  renderer_load (renderer, "a guess", text->str);
  renderer->frame.scale = MIN (scale, GLASS_MAX_SCALE);
  return renderer_draw (renderer, picture, 0);
}
