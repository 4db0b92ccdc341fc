/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cpu/stripcache.h"

#include "cpu/scratch.h"

/* What the bytes were drawn from, and what they are wanted for now. */
typedef struct {
  GByteArray *kept, *wanted;
} Key;

typedef struct {
  Key key; /* Its runs. Empty where the strip depends on the video. */
  GlassScratch bytes;
} Entry;

struct GlassStripCache {
  Key key; /* All that the strips share. */
  GArray *entries;
};

#define WANT(key, value) g_byte_array_append ((key)->wanted, (guint8 *) &(value), sizeof (value))

static Key
key_new (void)
{
  return (Key){g_byte_array_new (), g_byte_array_new ()};
}

static void
key_clear (Key *key)
{
  g_byte_array_unref (key->kept);
  g_byte_array_unref (key->wanted);
}

/* Returns whether what is wanted was kept already. Either way, it then counts as kept. */
static gboolean
key_accept (Key *key)
{
  gboolean matches = key->wanted->len > 0 && key->wanted->len == key->kept->len &&
                     memcmp (key->wanted->data, key->kept->data, key->kept->len) == 0;

  *key = (Key){key->wanted, g_byte_array_set_size (key->kept, 0)};
  return matches;
}

static void
clear_entry (gpointer data)
{
  Entry *entry = data;

  key_clear (&entry->key);
  glass_scratch_clear (&entry->bytes);
}

void
glass_strip_cache_free (GlassStripCache *cache)
{
  key_clear (&cache->key);
  g_array_unref (cache->entries);
  g_free (cache);
}

/* Alpha and padding come from the video. */
static gboolean
has_other_bits (const GlassSurface *target)
{
  gboolean found = FALSE;

  for (const GlassUnit *unit = target->units; unit < target->units + target->n_units; unit++)
    found |= unit->n_channels * unit->packings->depth < 8 * unit->packings->unit_bytes;
  return found;
}

void
glass_strip_cache_update (GlassStripCache **cache, const GlassEdgeMap *edge_map,
                          const GlassPane *pane, const GlassSurface *target)
{
  /* A level, unlike the wallpaper, depends on the shape. */
  gboolean has_levels = pane->face.level.extent_px > 0 || glass_face_has_bleed (&pane->face) ||
                        pane->edge.zoom_pull > 0;

  if (!pane->wallpaper || target->hdr || pane->edge.under > 0 || has_levels ||
      pane->clips.count > 0 || has_other_bits (target)) {
    g_clear_pointer (cache, glass_strip_cache_free);
    return;
  }
  if (!*cache) {
    *cache = g_new (GlassStripCache, 1);
    **cache = (GlassStripCache){key_new (), g_array_new (FALSE, FALSE, sizeof (Entry))};
    g_array_set_clear_func ((*cache)->entries, clear_entry);
  }

  Key *key = &(*cache)->key;
  GArray *entries = (*cache)->entries;
  GlassFace face = pane->face;

  /* It moves with the sheet, and level 0 does not depend on it. */
  if (face.level.values[GLASS_CURVE_STEPS] == 0 && !glass_face_has_wide (&face))
    face.backdrop.region = (GlassRect){0};
  WANT (key, pane->wallpaper->id);
  WANT (key, face);
  WANT (key, pane->edge.highlight.tone);
  WANT (key, edge_map->box.y0);
  WANT (key, target->grid);
  WANT (key, target->encoding);
  for (int c = 0; c < target->n_channels; c++) {
    GlassChannel layout = target->channels[c];

    layout.data = NULL;
    WANT (key, layout);
  }
  if (!key_accept (key))
    for (guint i = 0; i < entries->len; i++)
      g_byte_array_set_size (g_array_index (entries, Entry, i).key.kept, 0);
  while ((int) entries->len < edge_map->n_strips)
    g_array_append_vals (entries, &(Entry){key_new ()}, 1);
}

/* Returns whether the run covers the video. */
static gboolean
want_run (Key *key, const GlassStrip *strip, const GlassRun *run, int width)
{
  const int fields[] = {run->from, run->to, run->parts};
  const guint8 *block = strip->blocks.data + run->first;
  int size = glass_block_size (run->parts);
  gboolean covers = run->parts & GLASS_BLOCK_FACE && !(run->parts & GLASS_BLOCK_RIM);

  WANT (key, fields);
  for (int x = run->from; covers && x < MIN (run->to, width); x += GLASS_BLOCK, block += size) {
    const GlassExtras *extras = glass_block_part (block, run->parts, GLASS_BLOCK_EXTRAS);

    g_byte_array_append (key->wanted, block, size);
    for (int i = 0; extras && i < GLASS_BLOCK; i++)
      covers &= extras->fade[i] == 0;
    if (run->parts & GLASS_BLOCK_FLAT)
      break;
  }
  return covers;
}

/* Returns whether the strip is one row repeated, which covers the video from side to side. */
static gboolean
want_strip (Key *key, const GlassEdgeMap *edge_map, int index, int width)
{
  const GlassStrip *strip = &g_array_index (edge_map->strips, GlassStrip, index);
  struct GlassStripRow row = strip->rows[0], last = strip->rows[GLASS_STRIP_ROWS - 1];

  if (edge_map->box.y0 + (index + 1) * GLASS_STRIP_ROWS > edge_map->box.y1 || row.n_runs == 0 ||
      last.first_run != row.first_run)
    return FALSE;

  const GlassRun *runs = (const GlassRun *) strip->runs.data + row.first_run;
  gboolean covers = runs->from == 0 && runs[row.n_runs - 1].to >= width;

  for (int i = 0; i < row.n_runs && covers; i++)
    covers = want_run (key, strip, &runs[i], width);
  return covers;
}

static void
copy_strip (Entry *entry, int top, const GlassSurface *target, gboolean is_to_target)
{
  gsize size = 0;

  for (int i = 0, c = 0; i < target->n_units; c += target->units[i++].n_channels)
    size += (gsize) target->channels[c].width * target->channels[c].packing.unit_bytes *
            (GLASS_STRIP_ROWS >> target->channels[c].y_sub);

  guint8 *kept = glass_scratch_reserve (&entry->bytes, size);

  for (int i = 0, c = 0; i < target->n_units; c += target->units[i++].n_channels) {
    const GlassChannel *channel = &target->channels[c];
    GlassBox box = glass_channel_box (channel, (GlassBox){0, top, 0, top + GLASS_STRIP_ROWS});
    gsize length = (gsize) channel->width * channel->packing.unit_bytes;

    for (int y = box.y0; y < box.y1; y++, kept += length) {
      guint8 *row = glass_channel_at (channel, 0, y);

      memcpy (is_to_target ? row : kept, is_to_target ? kept : row, length);
    }
  }
}

gboolean
glass_strip_cache_restore (GlassStripCache *cache, const GlassEdgeMap *edge_map, int index,
                           const GlassSurface *target)
{
  Entry *entry = &g_array_index (cache->entries, Entry, index);

  if (!want_strip (&entry->key, edge_map, index, target->width))
    g_byte_array_set_size (entry->key.wanted, 0);
  if (!key_accept (&entry->key))
    return FALSE;
  copy_strip (entry, edge_map->box.y0 + index * GLASS_STRIP_ROWS, target, TRUE);
  return TRUE;
}

void
glass_strip_cache_store (GlassStripCache *cache, const GlassEdgeMap *edge_map, int index,
                         const GlassSurface *target)
{
  Entry *entry = &g_array_index (cache->entries, Entry, index);

  if (entry->key.kept->len > 0)
    copy_strip (entry, edge_map->box.y0 + index * GLASS_STRIP_ROWS, target, FALSE);
}
