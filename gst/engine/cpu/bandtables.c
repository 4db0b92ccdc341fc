/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/bandtables.h"

GlassBandTables *
glass_band_tables_new (const GlassColourSpace *space)
{
  GlassBandTables *tables = g_new0 (GlassBandTables, 1);

  tables->space = *space;
  for (int i = 0; i <= GLASS_WHITE; i++)
    tables->level_to_light[i] = glass_transfer_decode (space->transfer, (float) i / GLASS_WHITE);
  /* Each entry is for the middle of its step, but the first stays 0, for black. */
  for (int i = 1; i <= GLASS_LIGHT_STEPS; i++) {
    union {
      float value;
      gint32 bits;
    } light = {GLASS_MIN_LIGHT};

    light.bits += (2 * i + 1) << (GLASS_LIGHT_DROPPED_BITS - 1);
    tables->light_to_overlay[i] =
        GLASS_OVERLAY_WHITE * glass_saturate (glass_transfer_encode (space->transfer, light.value));
  }
  return tables;
}
