/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/sprites.h"

#include "content/shade.h"

/* Authored after the phone's text styles. */
#define LABEL_PT 17.0f
#define ICON_PT 24.0f
#define ICON_GAP_PT 6.0f
#define PADDING_PT 10.0f
#define ICON_FRACTION 0.58f

/* Sizes and inks come in steps, so that an animation rasterises only a few of each. */
#define SIZE_STEPS_PER_OCTAVE 12
#define INK_STEPS 8
/* Larger content is sharp enough with one pixel to a px. */
#define LARGEST_DENSE_PX 2048
/* However large its glass, content takes no more memory than this allows. */
#define TALLEST_ICON_PX 2048
#define LARGEST_LABEL_AREA_PX 16e6f

typedef struct {
  const GlassImage *image;
  int density;
  float width, height; /* Of the content, without its margin, in px. */
} Item;

static int
step_down (float length_px, float anchor_px)
{
  float steps = floorf (log2f (MAX (length_px, 1) / anchor_px) * SIZE_STEPS_PER_OCTAVE);

  return CLAMP (lrintf (anchor_px * exp2f (steps / SIZE_STEPS_PER_OCTAVE)), 1, GLASS_MAX_IMAGE_PX);
}

/* `width` and `height` are about what the item will take. */
static Item
fetch (GlassPlanBuilder *builder, GlassContentRequest request, float ink, float width, float height)
{
  request.scale = builder->frame->scale;
  request.ink = roundf (ink * INK_STEPS) / INK_STEPS;
  request.dense = MAX (width, 4 * height) <= LARGEST_DENSE_PX;

  const GlassImage *image = glass_builder_content (builder, &request);
  int margin = glass_content_margin (&request), density = glass_content_density (&request);

  if (!image)
    return (Item){0};
  return (Item){image, density, (image->width - 2.0f * margin) / density,
                (image->height - 2.0f * margin) / density};
}

/* At its natural size where that fits, so that it does not depend on the glass's. */
static Item
fetch_label (GlassPlanBuilder *builder, GlassContentRequest request, float ink, float width,
             float height)
{
  request.kind = GLASS_CONTENT_LABEL_SIZE;
  request.scale = builder->frame->scale;

  const GlassRect *size = glass_builder_content (builder, &request);

  request.kind = GLASS_CONTENT_LABEL;
  if (!size)
    return (Item){0};
  width = MIN (width, GLASS_MAX_IMAGE_PX);
  height = MIN (MIN (height, GLASS_MAX_IMAGE_PX),
                LARGEST_LABEL_AREA_PX / MAX (MIN (size->width, width), 1));
  if (size->width <= width && size->height <= height)
    return fetch (builder, request, ink, size->width, size->height);
  request.width = step_down (width, 1);
  request.height = step_down (height, 1);
  return fetch (builder, request, ink, request.width, request.height);
}

static void
add_sprite (GlassPlanBuilder *builder, const GlassImage *image, GlassRect rect, float opacity)
{
  g_array_append_vals (builder->plan->sprites, &(GlassSprite){image, rect, opacity}, 1);
  glass_builder_last_pane (builder)->n_sprites++;
}

/* Puts an item's centre at (x, y) of `rest`, and carries it to where `rest` is drawn. Its own edges
 * lie on whole pixels whenever the glass's do. */
static void
place (GlassPlanBuilder *builder, Item item, GlassRect rest, GlassRect drawn, float x, float y,
       float zoom, float opacity)
{
  if (!item.image)
    return;

  float width = (float) item.image->width / item.density;
  float height = (float) item.image->height / item.density;
  float lead = item.density > 1 ? 0.5f / item.density : 0;
  float centre_x = roundf (x - item.width / 2) + item.width / 2 - lead;
  float centre_y = roundf (y - item.height / 2) + item.height / 2 - lead;

  add_sprite (builder, item.image,
              (GlassRect){drawn.x + centre_x * drawn.width / rest.width - width * zoom / 2,
                          drawn.y + centre_y * drawn.height / rest.height - height * zoom / 2,
                          width * zoom, height * zoom},
              opacity);
}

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
    add_sprite (builder, image,
                (GlassRect){rect.x, rect.y + rect.height - height_px, rect.width, height_px},
                opacity);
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
  Item icon = {0}, label = {0};

  if (settings->icon) {
    float room_px = MIN (ICON_FRACTION * glass_rect_short_side (rest), TALLEST_ICON_PX);
    int side = step_down (has_label ? MIN (room_px, ICON_PT * scale) : room_px, ICON_PT * scale);
    /* Alone on a bar, a wide picture may take more of it. */
    int width = has_label ? side : MAX (side, step_down (rest.width - rest.height + side, side));

    icon = fetch (builder,
                  (GlassContentRequest){GLASS_CONTENT_ICON, .asset = settings->icon, .width = width,
                                        .height = side},
                  ink, width, side);
  }

  float gap_px = icon.image && has_label ? ICON_GAP_PT * scale : 0;
  float padding_px = MIN (PADDING_PT * scale, glass_rect_short_side (rest) / 6);

  if (has_label)
    label = fetch_label (builder,
                         (GlassContentRequest){GLASS_CONTENT_LABEL, settings->label, NULL,
                                               settings->font_desc, LABEL_PT},
                         ink, rest.width - 2 * padding_px - icon.width - gap_px,
                         rest.height - padding_px);

  float left = (rest.width - icon.width - gap_px - label.width) / 2;

  place (builder, icon, rest, drawn, left + icon.width / 2, rest.height / 2, zoom,
         settings->presence);
  place (builder, label, rest, drawn, left + icon.width + gap_px + label.width / 2, rest.height / 2,
         zoom, settings->presence);
}

void
glass_sprites_add_label (GlassPlanBuilder *builder, const GlassPiece *piece, const GlassPart *label,
                         float ink)
{
  GlassRect rest = glass_builder_square (builder, piece->pose->rect);
  GlassRect drawn = glass_builder_square (builder, piece->part->rect);
  GlassRect box = glass_builder_square (builder, label->rect);
  GlassContentRequest request = {GLASS_CONTENT_LABEL, label->text, NULL,
                                 piece->pose->settings.font_desc, label->font_pt};

  place (builder, fetch_label (builder, request, ink, box.width, box.height), rest, drawn,
         box.x + box.width / 2 - rest.x, rest.height / 2, drawn.height / rest.height * label->zoom,
         label->presence);
}
