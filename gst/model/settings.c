/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/settings.h"

#include <math.h>

void
glass_settings_init (GlassSettings *settings)
{
  *settings = (GlassSettings){
      .role = GLASS_ROLE_PILL,
      .tint = 50,
      .radius = GLASS_ROLE_DEFAULT,
      .x = NAN,
      .y = NAN,
      .width = NAN,
      .height = NAN,
      .presence = 1,
      .dim = GLASS_ROLE_DEFAULT,
      .lens_amount = GLASS_ROLE_DEFAULT,
      .lens_height = GLASS_ROLE_DEFAULT,
      .lens_roundness = GLASS_ROLE_DEFAULT,
  };
}

static void
for_each_string (GlassSettings *settings, void (*visit) (char **))
{
  char **strings[] = {&settings->group,     &settings->inside, &settings->label,
                      &settings->font_desc, &settings->icon,   &settings->mask,
                      &settings->wallpaper};

  for (guint i = 0; i < G_N_ELEMENTS (strings); i++)
    if (*strings[i])
      visit (strings[i]);
  for (int i = glass_settings_count_tabs (settings); i-- > 0;)
    visit (&settings->tabs[i]);
}

static void
acquire (char **string)
{
  g_ref_string_acquire (*string);
}

static void
release (char **string)
{
  g_ref_string_release (g_steal_pointer (string));
}

void
glass_settings_copy (GlassSettings *copy, const GlassSettings *settings)
{
  *copy = *settings;
  for_each_string (copy, acquire);
}

void
glass_settings_clear (GlassSettings *settings)
{
  for_each_string (settings, release);
}

int
glass_settings_count_tabs (const GlassSettings *settings)
{
  int count = 0;

  while (count < GLASS_MAX_TABS && settings->tabs[count])
    count++;
  return count;
}

float
glass_frame_default_scale (const GlassFrameParams *frame)
{
  return MIN (frame->width * frame->pixel_aspect, frame->height) / GLASS_PHONE_WIDTH_PT;
}
