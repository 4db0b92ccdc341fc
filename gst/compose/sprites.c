/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/sprites.h"

#include "compose/raster.h"
#include "content/shade.h"

/* Authored after the phone's text styles. */
#define LABEL_PT 17.0f
#define ICON_PT 24.0f
#define ICON_GAP_PT 6.0f
#define PADDING_PT 10.0f
#define ICON_FRACTION 0.58f

/* However large its glass, an icon takes no more memory than this allows. */
#define TALLEST_ICON_PX 2048

void
glass_sprites_add_shade (GlassPlanBuilder *builder, const GlassPiece *sheet)
{
  float scale = builder->frame->scale, opacity = glass_material_sheet_shade (&sheet->params);
  float height_px = MIN (GLASS_SHADE_HEIGHT_PT * scale, sheet->outline.height);
  GlassRect rect = sheet->outline;

  if (glass_roles[sheet->settings.role].lines != GLASS_LINES_SHEET || opacity == 0 ||
      glass_has_sdf (&sheet->settings))
    return;

  const GlassImage *image = glass_builder_content (
      builder, &(GlassContentRequest){GLASS_CONTENT_SHADE, "", .scale = scale, .width = rect.width,
                                      .radius_px = ceilf (sheet->params.radius_px)});

  if (image)
    glass_builder_add_sprite (
        builder, image,
        (GlassRect){rect.x, rect.y + rect.height - height_px, rect.width, height_px}, opacity);
}

void
glass_sprites_add_content (GlassPlanBuilder *builder, const GlassPiece *piece, float ink)
{
  const GlassPose *pose = piece->pose;
  const GlassSettings *settings = &pose->settings;
  float scale = builder->frame->scale;
  GlassRect rest = glass_builder_square (builder, pose->rect);
  GlassRect drawn = glass_builder_square (builder, piece->part->rect);
  float zoom = MIN (drawn.width / rest.width, drawn.height / rest.height);
  gboolean has_label = glass_has_text (settings->label) && !glass_is_shaped_by_label (settings);
  GlassRaster icon = {0}, label = {0};

  if (settings->icon) {
    float room_px = MIN (ICON_FRACTION * glass_rect_short_side (rest), TALLEST_ICON_PX);
    int side =
        glass_raster_size (has_label ? MIN (room_px, ICON_PT * scale) : room_px, ICON_PT * scale);
    /* Alone on a bar, a wide picture may take more of it. */
    int width =
        has_label ? side : MAX (side, glass_raster_size (rest.width - rest.height + side, side));

    icon = glass_raster_fetch (builder,
                               (GlassContentRequest){GLASS_CONTENT_ICON, .asset = settings->icon,
                                                     .width = width, .height = side},
                               ink, width, side);
  }

  float gap_px = icon.image && has_label ? ICON_GAP_PT * scale : 0;
  float padding_px = MIN (PADDING_PT * scale, glass_rect_short_side (rest) / 6);

  if (has_label)
    label = glass_raster_fetch_label (builder,
                                      (GlassContentRequest){GLASS_CONTENT_LABEL, settings->label,
                                                            NULL, settings->font_desc, LABEL_PT},
                                      ink, rest.width - 2 * padding_px - icon.width - gap_px,
                                      rest.height - padding_px);

  float left = (rest.width - icon.width - gap_px - label.width) / 2;

  glass_raster_place (builder, icon, rest, drawn, left + icon.width / 2, rest.height / 2, zoom,
                      settings->presence);
  glass_raster_place (builder, label, rest, drawn, left + icon.width + gap_px + label.width / 2,
                      rest.height / 2, zoom, settings->presence);
}
