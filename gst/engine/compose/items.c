/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/items.h"

#include "compose/bend.h"
#include "compose/raster.h"
#include "content/arrange.h"
#include "content/ink.h"
#include "content/label.h"
#include "model/legibility.h"

/* Authored: labels shrink in these steps, this far. One that still does not fit is cut short. */
#define SHRINK_STEP 0.93f
#define MIN_SHRINK 0.6f

/* The factor that makes all of the pose's labels of one font size fit, so that they stay alike. */
static float
common_shrink (GlassComposer *composer, const GlassPiece *piece, float font_pt)
{
  float shrink = 1;

  for (int i = 0; i < piece->parts->n_parts; i++) {
    const GlassPart *label = &piece->parts->parts[i];

    if (label->kind != GLASS_PART_LABEL || label->wraps_at > 0 || label->font_pt != font_pt)
      continue;

    GlassContentRequest request =
        glass_request_for_part (label, &piece->pose->settings, composer->frame);
    GlassLabelSize size = glass_label_measure (&request);
    GlassRect box = glass_frame_square (composer->frame, label->rect);

    while ((size.width * shrink > box.width || size.height * shrink > box.height) &&
           shrink * SHRINK_STEP >= MIN_SHRINK)
      shrink *= SHRINK_STEP;
  }
  return shrink;
}

static GlassSprite
make_sprite (GlassComposer *composer, const GlassPiece *piece, const GlassPart *part, float ink,
             guint32 color)
{
  GlassRect rest = glass_frame_square (composer->frame, piece->pose->rect);
  GlassRect drawn = glass_frame_square (composer->frame, piece->parts->parts[0].rect);
  GlassRect box = glass_frame_square (composer->frame, part->rect);
  GlassContentRequest request =
      glass_request_for_part (part, &piece->pose->settings, composer->frame);
  float zoom = part->zoom * MIN (drawn.width / rest.width, drawn.height / rest.height);
  GlassRaster raster;

  request.color = color ? color | 0xff000000 : 0;
  if (part->kind == GLASS_PART_LABEL) {
    if (part->wraps_at == 0)
      request.shrink = common_shrink (composer, piece, part->font_pt);

    GlassSize size = glass_request_fit_label (&request, (GlassSize){box.width, box.height}, FALSE);

    raster = glass_raster_fetch (composer, request, ink, size.width, size.height);
  } else {
    int side = glass_size_step (MIN (glass_rect_short_side (box), 1024) + 0.5f, 1);

    raster = glass_raster_fetch (composer,
                                 (GlassContentRequest){GLASS_CONTENT_ICON, .asset = part->icon,
                                                       .width = side, .height = side,
                                                       .color = request.color},
                                 ink, side, side);
  }
  drawn.x += part->shift_x_px * composer->frame->pixel_aspect * drawn.width / rest.width;
  drawn.y += part->shift_y_px * drawn.height / rest.height;
  return glass_raster_place (
      composer, raster, rest, drawn,
      box.x + raster.width / 2 + (box.width - raster.width) * glass_align_fraction (part->align) -
          rest.x,
      box.y + box.height / 2 - rest.y, zoom, part->presence * (color ? (color >> 24) / 255.0f : 1));
}

/* The accent is mixed towards the ink until it is legible. The mix may differ on every frame, and
 * mixing two cached images is much cheaper than drawing a new one. */
static GlassSprite
make_accented_sprite (GlassComposer *composer, const GlassPiece *piece, const GlassPart *part,
                      float ink)
{
  GlassSprite sprite = make_sprite (composer, piece, part, ink, part->accent);
  float share =
      piece->settings.accent_color
          ? 0
          : glass_accent_ink_share (&piece->params, part->accent, glass_ink_color (ink, 0),
                                    glass_saturate (piece->pose->swell));
  const GlassImage *plain = share > 0 ? make_sprite (composer, piece, part, ink, 0).image : NULL;

  if (sprite.image && plain && plain->width == sprite.image->width &&
      plain->height == sprite.image->height)
    sprite.image = glass_composer_fetch (
        composer, &(GlassContentRequest){GLASS_CONTENT_MIX, "", .ink = share, .whole = sprite.image,
                                         .other = plain, .whole_id = sprite.image->id,
                                         .other_id = plain->id});
  return sprite;
}

void
glass_items_add (GlassComposer *composer, const GlassPiece *piece, const GlassPart *part, float ink)
{
  GlassRect capsule = glass_frame_square (composer->frame, part->lens_rect);
  GlassRect moved = glass_rect_scale (glass_part_shifted (part), part->zoom, part->zoom);
  GlassRect drawn =
      glass_frame_square (composer->frame, glass_parts_carry (piece->parts, piece->pose, moved));
  gboolean meets = glass_rect_short_side (glass_rect_intersect (drawn, capsule)) > 0;
  guint32 color = part->color ?: piece->pose->settings.label_color;

  if (!(part->presence > 0) || (part->is_on_lens && !meets))
    return;

  GlassSprite sprite = part->accent ? make_accented_sprite (composer, piece, part, ink)
                                    : make_sprite (composer, piece, part, ink, color);

  if (sprite.image && meets) {
    sprite.clips.of[sprite.clips.count++] =
        glass_clip_new (capsule, GLASS_CAPSULE_PX, part->is_on_lens ? 1 : -1);
    glass_sprite_bend (composer, &sprite, capsule, part->bend);
  }
  glass_composer_add_sprite (composer, sprite);
}
