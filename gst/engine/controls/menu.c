/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A menu. Its travel is how far it has grown out of its `source`, from 0 to 1. Without a
 * source it is always open. */
#include "controls/controls.h"
#include "motion/tween.h"

/* Measured on a phone. */
#define WIDTH_PT 250.0f
#define MAX_HEIGHT_PT 520.0f
#define PADDING_PT 10.0f
#define ROW_PT 42.0f
#define SEPARATOR_PT 21.0f
#define SEPARATOR_INSET_PT 24.0f
#define SEPARATOR_OPACITY 0.085f
#define HIGHLIGHT_RADIUS_PT 22.0f
#define LABEL_PT 17.0f
#define LABEL_WEIGHT 400
#define LABEL_OPACITY 0.96f
#define LABEL_X_PT 28.0f
#define ICON_CENTRE_PT 40.0f
#define LABEL_AFTER_ICON_X_PT 64.0f
#define ABOVE_SOURCE_PT 4.0f
#define SOURCE_SHRINK 0.75f
#define SOURCE_TRAVEL 0.25f
#define CONTENT_GONE_AT 0.53f
/* Authored. */
#define ICON_PT 22.0f
#define AT_REST_S 2.0
#define FRAME_MARGIN_PT 10.0f
#define MERGE_PT 14.0f

/* Fitted to a phone's trace of a menu 208 pt tall. The delays are 27 ms less than the trace's, as
 * a button's are. */
#define OPEN_SPRING                                                                                \
  {                                                                                                \
    322, 0.75f, 0.055f                                                                             \
  }
#define CLOSE_SPRING                                                                               \
  {                                                                                                \
    164, 0.8f, 0.041f                                                                              \
  }
#define TRACED_HEIGHT_PT 208.0f
#define ROUND_RADIUS_PT 181.0f /* The corners fall from this, on the opening spring, */
#define ROUND_FOR_S 0.083      /* but this much later. */

/* A spring's target is moved by `size_pt` for a moment. */
typedef struct {
  GlassSpring spring;
  double from_s, to_s;
  float size_pt;
} Kick;

static const Kick menu_kick = {{339, 0.7f}, 0.005, 0.085, 75};
static const Kick source_kick = {{154, 0.74f}, 0.016, 0.121, -28};

/* What is left of a spring's way after a time. */
static float
left_after (GlassSpring spring, double elapsed_s)
{
  return glass_spring_after (spring, (GlassMotionState){1}, CLAMP (elapsed_s, 0, 10)).value;
}

/* Along the way from the source to the menu. */
static float
kick_px (const Kick *kick, const GlassPose *menu, const GlassFrameParams *frame)
{
  float pulse = left_after (kick->spring, menu->travel.age_s - kick->to_s) -
                left_after (kick->spring, menu->travel.age_s - kick->from_s);
  float size = MIN (menu->rect.height / TRACED_HEIGHT_PT, frame->scale);
  gboolean opens_down =
      menu->rect.y + menu->rect.height / 2 >= menu->source.y + menu->source.height / 2;

  return frame->reduce_motion ? 0 : pulse * kick->size_pt * (opens_down ? size : -size);
}

static float
rows_height_pt (const GlassItem *items, int n_items)
{
  float height_pt = 0;

  for (int i = 0; i < n_items; i++)
    height_pt += items[i].is_separator ? SEPARATOR_PT : ROW_PT;
  return height_pt;
}

static GlassSize
measure (const GlassSettings *settings)
{
  GlassItem items[GLASS_MAX_ITEMS];
  int n_items = glass_items_read (settings, settings->items, items);

  return (GlassSize){
      0, n_items > 0 ? MIN (2 * PADDING_PT + rows_height_pt (items, n_items), MAX_HEIGHT_PT) : 0};
}

static void
move (GlassPose *menu, const GlassTravel *travel, const GlassFrameParams *frame)
{
  menu->travel = *travel;
}

static void
place (GlassPose *menu, const GlassFrameParams *frame)
{
  double open = !glass_has_text (menu->settings.source) || menu->settings.value >= 0.5;

  menu->travel = (GlassTravel){open, open, INFINITY};
  menu->source = glass_rect_scale (menu->rect, 0, 0);
}

static GlassTrack
track (const GlassPose *menu, const GlassFrameParams *frame)
{
  return (GlassTrack){0, 1, 1, menu->travel.value};
}

static float
within (float start, float length, float frame_length, float margin)
{
  return MAX (MIN (start, frame_length - margin - length),
              MIN (margin, (frame_length - length) / 2));
}

/* It opens downward from the upper half of the frame, and upward from the lower. */
static void
attach (GlassPose *menu, GlassRect source, const GlassFrameParams *frame)
{
  GlassRect *rect = &menu->rect;
  float margin_px = FRAME_MARGIN_PT * frame->scale, beyond_px = ABOVE_SOURCE_PT * frame->scale;
  float y = source.y + source.height / 2 <= frame->height / 2.0f + 0.5f
                ? source.y - beyond_px
                : source.y + source.height + beyond_px - rect->height;

  menu->source = source;
  if (isnan (menu->settings.x))
    rect->x = within (source.x + (source.width - rect->width) / 2, rect->width, frame->width,
                      margin_px / frame->pixel_aspect);
  if (isnan (menu->settings.y))
    rect->y = within (y, rect->height, frame->height, margin_px);
}

/* The source shrinks into the menu, and the two share an outline on the way. */
static void
lead (GlassPose *menu, GlassPose *source, const GlassFrameParams *frame)
{
  float open = menu->travel.value, zoom = 1 - SOURCE_SHRINK * open;
  float knock_px = menu->travel.target == 0 ? kick_px (&source_kick, menu, frame) : 0;
  GlassRect *rect = &source->rect;

  if (open == 0 || menu->settings.presence == 0)
    return;
  rect->x +=
      SOURCE_TRAVEL * open * (menu->rect.x + menu->rect.width / 2 - rect->x - rect->width / 2);
  rect->y +=
      SOURCE_TRAVEL * open * (menu->rect.y + menu->rect.height / 2 - rect->y - rect->height / 2) +
      knock_px;
  source->zoom *= zoom;
  menu->content_opacity = glass_smoothstep (CONTENT_GONE_AT, 1, open);
  source->settings.presence *= glass_smoothstep (0.75f, 0.4f, open);
  source->content_opacity *= glass_smoothstep (0.4f, 0.05f, open);
  if (!glass_has_text (source->settings.group))
    source->settings.group = (char *) menu->name;
  menu->settings.group = source->settings.group;
  menu->settings.spacing =
      MERGE_PT * frame->scale * glass_saturate (4 * open) * glass_saturate (2 - 2 * open);
}

/* A box as wide as the menu goes from a square to the menu's shape, while it is scaled up from half
 * of the source's height. It opens as a clear lens, and frosts with the square of its opening,
 * which is fitted to a simulator's recording. */
static GlassPart
body_of (const GlassPose *menu, const GlassFrameParams *frame)
{
  GlassRect rest = menu->rect, source = menu->source;
  GlassTravel travel = menu->travel;
  float open = travel.value, width_px = MAX (rest.width * frame->pixel_aspect, 1);
  float zoom = MAX (glass_lerp (source.height / 2 / width_px, 1, open), 0);
  float height_px = MAX (glass_lerp (width_px, rest.height, open), 0);
  float radius_px = MIN (menu->radius_px, width_px / 2);
  GlassRect centre = {glass_lerp (source.x + source.width / 2, rest.x + rest.width / 2, open),
                      glass_lerp (source.y + source.height / 2, rest.y + rest.height / 2, open)};

  if (open == 1 && travel.age_s > AT_REST_S)
    return (GlassPart){GLASS_PART_GLASS, rest, menu->radius_px, menu->settings.presence,
                       .role = menu->settings.role};
  if (travel.target == 1) {
    centre.y += kick_px (&menu_kick, menu, frame);
    radius_px = glass_lerp (radius_px, ROUND_RADIUS_PT / WIDTH_PT * width_px,
                            left_after ((GlassSpring) OPEN_SPRING, travel.age_s - ROUND_FOR_S));
  } else {
    radius_px = glass_lerp (width_px / 2, radius_px, open);
  }
  return (GlassPart){GLASS_PART_GLASS,
                     glass_rect_grow (centre, rest.width * zoom / 2, height_px * zoom / 2),
                     MAX (radius_px, 0) * zoom,
                     menu->settings.presence * glass_saturate (open * 32),
                     .role = menu->settings.role,
                     .clearness = glass_saturate (1 - open * open)};
}

/* While the menu is round, its first and last rows would begin outside it. They fade in as the
 * corners make room. */
static float
row_within (const GlassParts *parts, const GlassPose *menu, GlassRect row,
            const GlassFrameParams *frame)
{
  GlassRect body = parts->parts[0].rect, drawn = glass_parts_carry (parts, menu, row);
  float radius_px = MIN (parts->parts[0].radius_px, glass_rect_short_side (body) / 2);
  float start_px = LABEL_X_PT * frame->scale * drawn.width / MAX (row.width, 1);
  float from_end_px =
      MIN (drawn.y - body.y, body.y + body.height - drawn.y - drawn.height) + drawn.height / 4;
  float depth_px =
      radius_px - hypotf (MAX (radius_px - start_px, 0), MAX (radius_px - from_end_px, 0));

  return radius_px <= menu->radius_px ? 1
                                      : glass_smoothstep (-start_px / 3, start_px / 3, depth_px);
}

static void
add_row (GlassParts *parts, const GlassItem *item, GlassRect row, gboolean has_icons,
         GlassPart style, float column_px)
{
  float label_x_px = (has_icons ? LABEL_AFTER_ICON_X_PT : LABEL_X_PT) * column_px;

  if (item->icon) {
    GlassPart icon = style;

    icon.kind = GLASS_PART_ICON;
    icon.icon = item->icon;
    icon.rect = (GlassRect){row.x + (ICON_CENTRE_PT - ICON_PT / 2) * column_px, row.y,
                            ICON_PT * column_px, row.height};
    glass_parts_add (parts, icon);
  }
  style.kind = GLASS_PART_LABEL;
  style.text = item->text;
  style.is_leading = TRUE;
  style.rect =
      (GlassRect){row.x + label_x_px, row.y,
                  MAX (row.width - label_x_px - 2 * PADDING_PT * column_px, 1), row.height};
  if (item->text)
    glass_parts_add (parts, style);
}

static void
layout (const GlassPose *menu, const GlassFrameParams *frame, GlassParts *parts)
{
  GlassItem items[GLASS_MAX_ITEMS];
  int n_items = glass_items_read (&menu->settings, menu->settings.items, items);
  float column_px = frame->scale / frame->pixel_aspect, open = menu->travel.value;
  GlassRect row =
      glass_rect_grow (menu->rect, 0, -MIN (PADDING_PT * frame->scale, menu->rect.height / 4));
  float row_px = row.height / MAX (rows_height_pt (items, n_items), 1);
  float shown =
      menu->settings.presence *
      glass_saturate (menu->travel.target == 1 ? open * open
                                               : (open - CONTENT_GONE_AT) / (1 - CONTENT_GONE_AT));
  GlassPart style = {.font_pt = LABEL_PT, .zoom = 1, .weight = LABEL_WEIGHT};
  gboolean has_icons = FALSE;

  for (int i = 0; i < n_items; i++)
    has_icons |= items[i].icon != NULL;
  glass_parts_add (parts, body_of (menu, frame));
  for (int i = 0; i < n_items; row.y += row.height, i++) {
    row.height = (items[i].is_separator ? SEPARATOR_PT : ROW_PT) * row_px;
    if (items[i].is_separator) {
      GlassRect line = glass_rect_grow (row, -MIN (SEPARATOR_INSET_PT * column_px, row.width / 4),
                                        (frame->scale - row.height) / 2);

      glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, glass_parts_carry (parts, menu, line), 0,
                                          SEPARATOR_OPACITY * shown});
      continue;
    }
    glass_parts_add (parts, (GlassPart){GLASS_PART_AREA, row, .item = i + 1});
    if (menu->item == i + 1)
      glass_items_add_highlight (
          parts, menu, glass_rect_grow (row, -MIN (PADDING_PT * column_px, row.width / 4), 0),
          HIGHLIGHT_RADIUS_PT * frame->scale, MAX (menu->focus, menu->swell) * shown);
    style.presence = LABEL_OPACITY * shown * row_within (parts, menu, row, frame);
    add_row (parts, &items[i], row, has_icons, style, column_px);
  }
  glass_parts_add_content (parts, menu);
}

/* Authored: the swell is only the highlight's strength. */
static GlassPressStyle
press (const GlassPose *menu, const GlassFrameParams *frame)
{
  return (GlassPressStyle){{3950, 1}, {158, 1}, .min_s = 0.06};
}

static const GlassDrag drag = {
    .properties = GLASS_BIT (VALUE),
    .writes = GLASS_PROPERTY_VALUE,
    .track = track,
    .move = move,
    .snaps = TRUE,
    .settle = OPEN_SPRING,
    .retreat = CLOSE_SPRING,
};

const GlassControl glass_menu_control = {.measure = measure,
                                         .place = place,
                                         .layout = layout,
                                         .press = press,
                                         .drag = &drag,
                                         .has_items = TRUE,
                                         .attach = attach,
                                         .lead = lead};
