/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/sprites.h"

#include "compose/raster.h"
#include "compose/words.h"
#include "content/arrange.h"
#include "content/ink.h"
#include "content/shade.h"
#include "model/place.h"

/* Authored: in a cross-fade, when the old text is gone and when the new one starts. */
#define FIRST_ENDS 0.5f
#define SECOND_BEGINS 0.2f
/* Authored: text that is scaled down to fit a growing glass fades in between these. */
#define HIDDEN_ZOOM 0.35f
#define SHOWN_ZOOM 0.8f

void
glass_sprites_add_shade (GlassComposer *composer, const GlassPiece *sheet)
{
  float scale = composer->frame->scale, opacity = glass_material_sheet_shade (&sheet->params);
  float height_px = MIN (GLASS_SHADE_HEIGHT_PT * scale, sheet->outline.height);
  GlassRect rect = sheet->outline;

  if (glass_roles[sheet->settings.role].lines != GLASS_LINES_SHEET || opacity == 0 ||
      glass_has_sdf (&sheet->settings))
    return;

  const GlassImage *image = glass_composer_fetch (
      composer, &(GlassContentRequest){GLASS_CONTENT_SHADE, "", .scale = scale, .width = rect.width,
                                       .radius_px = ceilf (sheet->params.radius_px)});

  rect = (GlassRect){rect.x, rect.y + rect.height - height_px, rect.width, height_px};
  glass_composer_add_sprite (composer, (GlassSprite){image, rect, opacity, composer->clips});
}

void
glass_sprites_blur (GlassComposer *composer, guint first, float sigma_px)
{
  for (guint i = first; i < composer->plan->sprites->len; i++) {
    GlassSprite *sprite = &g_array_index (composer->plan->sprites, GlassSprite, i);
    const GlassImage *sharp = sprite->image;
    int cell = MIN (sigma_px / 1.5f * sharp->width / MAX (sprite->rect.width, 1) + 0.5f, 1024);

    if (cell == 0)
      continue;
    sprite->image = glass_composer_fetch (
        composer, &(GlassContentRequest){GLASS_CONTENT_BLUR, "", .width = cell, .whole = sharp,
                                         .whole_id = sharp->id});
    sprite->rect =
        glass_rect_scale (sprite->rect, (float) cell * sprite->image->width / sharp->width,
                          (float) cell * sprite->image->height / sharp->height);
  }
}

/* One slot's content, where it is now. */
typedef struct {
  const GlassSlot *slot;
  GlassRect settled, rect; /* On the glass that it is made for, and on the glass as it is. */
  GlassRect unscaled;      /* Where it would be if it did not shrink to fit that. */
  gboolean is_rtl;
} Item;

static void
list_items (Item *items, const GlassArrangement *arrangement, GlassSize size)
{
  GlassRect settled[GLASS_N_SLOTS], rects[GLASS_N_SLOTS];

  glass_arrangement_place (arrangement, arrangement->size, settled);
  glass_arrangement_place (arrangement, size, rects);
  for (int i = 0; i < GLASS_N_SLOTS; i++) {
    items[i] =
        (Item){&arrangement->slots[i], settled[i], rects[i], settled[i], arrangement->is_rtl};
    items[i].unscaled.x += (size.width - arrangement->size.width) *
                           (arrangement->is_rtl ? 1 - arrangement->align : arrangement->align);
    items[i].unscaled.y += (size.height - arrangement->size.height) / 2;
  }
}

/* Fills in all of `list` but its words and their opacity. FALSE if the item does not show. */
static gboolean
place_item (GlassComposer *composer, const GlassPiece *piece, Item item, float ink, float opacity,
            GlassWordList *list)
{
  const GlassSettings *settings = &piece->pose->settings;
  GlassContentRequest request = item.slot->request;
  guint32 color = settings->label_color;
  float zoom = item.slot->width > 0 ? item.rect.width / item.slot->width : 1;

  opacity *= settings->presence * piece->pose->content_opacity * piece->pose->entrance.content *
             item.slot->opacity * (color ? (color >> 24) / 255.0f : 1) *
             glass_smoothstep (HIDDEN_ZOOM, SHOWN_ZOOM, zoom);
  if (!item.slot->is_filled || opacity <= 0 ||
      (request.source && glass_is_shaped_by_label (settings)))
    return FALSE;
  if (color) {
    request.color = color | 0xff000000;
    ink = glass_ink_of_color (color);
  }

  GlassRect rest = glass_frame_square (composer->frame, piece->pose->rect);
  GlassRect drawn = glass_frame_square (composer->frame, piece->part->rect);
  float stretch_x = drawn.width / rest.width, stretch_y = drawn.height / rest.height;
  float x = item.settled.x + item.settled.width / 2, y = item.settled.y + item.settled.height / 2;

  /* It is rounded to whole pixels where it will settle, and moves smoothly until then. */
  drawn.x += (item.rect.x + item.rect.width / 2 - x) * stretch_x;
  drawn.y += (item.rect.y + item.rect.height / 2 - y) * stretch_y;

  GlassRaster raster =
      glass_raster_fetch (composer, request, ink, item.slot->width, item.slot->height);

  list->sprite = glass_raster_place (composer, raster, rest, drawn, x, y,
                                     zoom * MIN (stretch_x, stretch_y), opacity);
  list->size = (GlassSize){item.slot->width, item.slot->height};
  list->density = raster.density;
  list->lens = piece->word_lens;
  return raster.image != NULL;
}

/* Adds it whole, or word by word where a lens lies under a label. */
static void
show_item (GlassComposer *composer, const GlassPiece *piece, Item item, float ink, float opacity)
{
  GlassWordList list;

  if (!place_item (composer, piece, item, ink, opacity, &list))
    return;
  list.n_words = piece->word_lens && item.slot->request.source
                     ? glass_label_list_words (&item.slot->request, list.words)
                     : 0;
  if (list.n_words == 0)
    glass_composer_add_sprite (composer, list.sprite);
  else
    glass_words_add_in_place (composer, &list);
}

static Item
unscaled (Item item)
{
  item.rect = item.unscaled;
  return item;
}

static gboolean
is_same_content (const GlassContentRequest *a, const GlassContentRequest *b)
{
  return a->asset ? a->asset == b->asset : glass_content_requests_are_equal (a, b);
}

static void
add_cross_fade (GlassComposer *composer, const GlassPiece *piece, Item from, Item to, float ink)
{
  float fade = piece->pose->fitting.fade;
  float first = glass_smoothstep (0, FIRST_ENDS, fade),
        second = glass_smoothstep (SECOND_BEGINS, 1, fade);
  /* A word that is being said has no time to fade in. */
  gboolean is_hurried = piece->pose->fitting.is_hurried || piece->word_lens;
  GlassWordList old, new;

  /* An icon that changed sides would slide over the text. */
  if (from.is_rtl == to.is_rtl && is_same_content (&from.slot->request, &to.slot->request)) {
    glass_lerp_floats (&from.rect, &to.rect, sizeof to.rect,
                       is_hurried ? 1 : glass_smoothstep (0, 1, fade));
    to.rect = from.rect;
    show_item (composer, piece, to, ink, 1);
    return;
  }

  /* Texts of one size overlap, as when a clock ticks. The new one then fades in first, so that the
   * letters which stay do not blink. */
  gboolean overlaps = from.is_rtl == to.is_rtl && from.slot->width == to.slot->width &&
                      from.slot->height == to.slot->height;

  old.opacity = is_hurried ? 0 : 1 - (overlaps ? second : first);
  new.opacity = is_hurried ? 1 : overlaps ? first : second;
  if (from.slot->is_filled && to.slot->is_filled && to.slot->request.source &&
      glass_words_match (&old, &from.slot->request, &new, &to.slot->request) &&
      place_item (composer, piece, unscaled (from), ink, 1, &old) &&
      place_item (composer, piece, unscaled (to), ink, 1, &new)) {
    glass_words_add (composer, &old, &new, glass_smoothstep (0, 1, fade), to.is_rtl,
                     glass_frame_square (composer->frame, piece->part->rect));
    return;
  }
  show_item (composer, piece, from, ink, old.opacity);
  show_item (composer, piece, to, ink, new.opacity);
}

void
glass_sprites_add_content (GlassComposer *composer, const GlassPiece *piece, float ink)
{
  const GlassPose *pose = piece->pose;
  const GlassFitting *fitting = &pose->fitting;
  GlassSize size = {pose->rect.width * composer->frame->pixel_aspect, pose->rect.height};
  gboolean is_fitted = glass_settings_fit_content (&pose->settings);
  gboolean fades = is_fitted && fitting->fade < 1;
  GlassArrangement now, before;
  Item items[GLASS_N_SLOTS], earlier[GLASS_N_SLOTS];

  glass_arrangement_init (&now, &pose->settings, composer->frame, is_fitted ? fitting->given : size,
                          is_fitted ? fitting->limit : size);
  list_items (items, &now, size);
  if (fades) {
    glass_arrangement_fit (&before, &fitting->before, composer->frame, fitting->limit);
    list_items (earlier, &before, size);
  }
  for (int i = 0; i < GLASS_N_SLOTS; i++)
    if (fades)
      add_cross_fade (composer, piece, earlier[i], items[i], ink);
    else
      show_item (composer, piece, items[i], ink, 1);
}
