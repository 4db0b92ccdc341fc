/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/items.h"

#include "compose/raster.h"
#include "content/arrange.h"
#include "content/ink.h"
#include "content/label.h"
#include "model/legibility.h"

/* Authored: labels shrink in these steps, this far. One that still does not fit is cut short. */
#define SHRINK_STEP 0.93f
#define MIN_SHRINK 0.6f

static GlassContentRequest
label_request (const GlassPlanBuilder *builder, const GlassPiece *piece, const GlassPart *label)
{
  return (GlassContentRequest){GLASS_CONTENT_LABEL,
                               label->text,
                               .font_desc = piece->pose->settings.font_desc,
                               .font_pt = label->font_pt,
                               .scale = builder->frame->scale,
                               .weight = label->weight,
                               .language = piece->pose->settings.language};
}

/* The factor that makes all of the pose's labels of one font size fit, so that they stay alike. */
static float
common_shrink (GlassPlanBuilder *builder, const GlassPiece *piece, float font_pt)
{
  float shrink = 1;

  for (int i = 0; i < piece->parts->n_parts; i++) {
    const GlassPart *label = &piece->parts->parts[i];

    /* A menu's rows keep their size, and only one that is too long wraps or shrinks. */
    if (label->kind != GLASS_PART_LABEL || label->is_leading || label->font_pt != font_pt)
      continue;

    GlassContentRequest request = label_request (builder, piece, label);
    GlassLabelSize size = glass_label_measure (&request);
    GlassRect box = glass_builder_square (builder, label->rect);

    while ((size.width * shrink > box.width || size.height * shrink > box.height) &&
           shrink * SHRINK_STEP >= MIN_SHRINK)
      shrink *= SHRINK_STEP;
  }
  return shrink;
}

/* Returns the sprite, or NULL. */
static GlassSprite *
add_in_color (GlassPlanBuilder *builder, const GlassPiece *piece, const GlassPart *part, float ink,
              guint32 color)
{
  GlassRect rest = glass_builder_square (builder, piece->pose->rect);
  GlassRect drawn = glass_builder_square (builder, piece->parts->parts[0].rect);
  GlassRect box = glass_builder_square (builder, part->rect);
  GlassContentRequest request = label_request (builder, piece, part);
  float zoom = part->zoom * MIN (drawn.width / rest.width, drawn.height / rest.height);
  GlassRaster raster;

  request.color = color ? color | 0xff000000 : 0;
  if (part->kind == GLASS_PART_LABEL) {
    request.shrink = common_shrink (builder, piece, part->font_pt);
    request.align = part->is_leading ? GLASS_ALIGN_LEFT : GLASS_ALIGN_CENTER;
    raster = glass_raster_fetch_label (builder, request, ink, box.width, box.height);
  } else {
    int side = glass_size_step (MIN (glass_rect_short_side (box), 1024) + 0.5f, 1);

    raster = glass_raster_fetch (builder,
                                 (GlassContentRequest){GLASS_CONTENT_ICON, .asset = part->icon,
                                                       .width = side, .height = side,
                                                       .color = request.color},
                                 ink, side, side);
  }
  if (!raster.image)
    return NULL;
  glass_raster_place (builder, raster, rest, drawn,
                      box.x + (part->is_leading ? raster.width : box.width) / 2 - rest.x,
                      box.y + box.height / 2 - rest.y, zoom,
                      part->presence * (color ? (color >> 24) / 255.0f : 1));
  return &g_array_index (builder->plan->sprites, GlassSprite, builder->plan->sprites->len - 1);
}

void
glass_items_add (GlassPlanBuilder *builder, const GlassPiece *piece, const GlassPart *part,
                 float ink)
{
  GlassRect clip = glass_builder_square (builder, part->accent_rect);
  GlassSprite *sprite =
      part->presence > 0
          ? add_in_color (builder, piece, part, ink,
                          part->color ? part->color : piece->pose->settings.label_color)
          : NULL;

  if (!sprite || !part->accent || glass_rect_fraction_within (sprite->rect, clip) == 0)
    return;
  sprite->clips.of[sprite->clips.count++] = glass_clip_new (clip, GLASS_CAPSULE_PX, -1);

  guint32 accent =
      piece->settings.accent_color
          ?: glass_legible_accent (&piece->params, part->accent, glass_ink_color (ink, 0));

  if ((sprite = add_in_color (builder, piece, part, ink, accent)))
    sprite->clips.of[sprite->clips.count++] = glass_clip_new (clip, GLASS_CAPSULE_PX, 1);
}
