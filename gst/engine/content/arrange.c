/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/arrange.h"

#include "content/asset.h"
#include "content/label.h"
#include "model/place.h"
#include "model/roles.h"

/* Authored after the phone's text styles. Lengths are pt. */
typedef struct {
  float label_pt, sublabel_ratio, sublabel_opacity;
  int sublabel_weight;
  float padding_x, padding_y;
  float icon_pt, icon_gap;             /* Beside one text, */
  float large_icon_pt, large_icon_gap; /* and beside two. */
} Style;

static const Style plain_style = {17, 13 / 17.0f, 0.8f, 500, 19, 11.7f, 24, 6, 34, 10};
static const Style card_style = {15, 1, 0.85f, 400, 14, 14, 24, 6, 38, 10};
static const Style shape_style = {100};
/* Letters made of glass need wide strokes, or nothing is seen through them. */
#define LETTERS_WEIGHT 800

/* Authored. */
#define LINE_GAP_PT 1.0f
#define TIGHT_PADDING_PT 10.0f    /* Around an icon, and where a glass's size is given. */
#define MAX_RADIUS_PT 33.0f       /* Up to two lines, a glass is a capsule. */
#define ICON_FRACTION 0.58f       /* Of the short side. */
#define FITTED_ICON_FRACTION 0.7f /* Of the width of a glass that has closed around it. */
#define MAX_ICON_ASPECT 3.0f
#define MIN_TEXT_WIDTH_PT 12.0f /* With less beside an icon, there is only the icon. */
#define MIN_SHRINK 0.55f
#define SIZE_STEPS_PER_OCTAVE 12
/* However large its glass, content takes no more memory than these allow. */
#define MAX_ICON_PX 2048.0f
#define MAX_LABEL_AREA_PX 16e6f

int
glass_size_step (float length_px, float anchor_px)
{
  float steps = floorf (log2f (MAX (length_px, 1) / anchor_px) * SIZE_STEPS_PER_OCTAVE);

  return CLAMP (lrintf (anchor_px * exp2f (steps / SIZE_STEPS_PER_OCTAVE)), 1, GLASS_MAX_IMAGE_PX);
}

GlassSize
glass_request_fit_label (GlassContentRequest *request, GlassSize room, gboolean is_exact)
{
  request->width = request->height = 0;

  GlassLabelSize size = glass_label_measure (request);

  room.width = CLAMP (room.width, 1, GLASS_MAX_LINE_PX);
  room.height = CLAMP (MIN (room.height, MAX_LABEL_AREA_PX / CLAMP (size.width, 1, room.width)), 1,
                       GLASS_MAX_IMAGE_PX);
  if (size.width > room.width || size.height > room.height) {
    request->width = is_exact ? (int) room.width : glass_size_step (room.width, 1);
    request->height = is_exact ? (int) room.height : glass_size_step (room.height, 1);
    size = glass_label_measure (request);
  }
  return (GlassSize){size.width, size.height};
}

GlassContentRequest
glass_request_for_part (const GlassPart *label, const GlassSettings *settings,
                        const GlassFrameParams *frame)
{
  return (GlassContentRequest){GLASS_CONTENT_LABEL,
                               label->text,
                               .font_desc = settings->font_desc,
                               .font_pt = label->font_pt,
                               .scale = frame->scale,
                               .shrink = label->wraps_at,
                               .weight = label->weight,
                               .is_markup = label->is_markup,
                               .align = label->align,
                               .language = settings->language};
}

/* What the steps of glass_arrangement_init () share. */
typedef struct {
  GlassArrangement *out;
  const GlassSettings *settings;
  const Style *style;
  float scale;
  float unit_px;  /* A pt, times as much as `font-desc` has enlarged the label. */
  GlassSize room; /* The largest that the glass may be. */
  gboolean is_fitted, has_label, has_sublabel;
} Context;

/* At their natural sizes. */
static void
measure_texts (Context *context)
{
  const GlassSettings *settings = context->settings;
  GlassArrangement *out = context->out;
  GlassSlot *label = &out->slots[GLASS_SLOT_LABEL], *sublabel = &out->slots[GLASS_SLOT_SUBLABEL];

  label->request = (GlassContentRequest){GLASS_CONTENT_LABEL,
                                         settings->label,
                                         .font_desc = settings->font_desc,
                                         .font_pt = context->style->label_pt,
                                         .scale = context->scale,
                                         .shrink = 1,
                                         .is_markup = settings->use_markup,
                                         .language = settings->language};
  sublabel->request = label->request;
  if (glass_is_letters (settings))
    label->request.weight = LETTERS_WEIGHT;
  sublabel->request.source = settings->sublabel;
  sublabel->request.shrink = context->style->sublabel_ratio;
  sublabel->request.weight = context->style->sublabel_weight;
  sublabel->request.caps_weight = TRUE;
  sublabel->opacity = context->style->sublabel_opacity;

  /* The label comes last, so that it decides the direction. */
  for (GlassSlot *slot = sublabel; slot >= label; slot--) {
    if (!(slot == label ? context->has_label : context->has_sublabel))
      continue;

    GlassLabelSize size = glass_label_measure (&slot->request);

    slot->is_filled = TRUE;
    slot->width = size.width;
    slot->height = size.height;
    out->is_rtl = size.is_rtl;
    if (size.font_px > 0)
      context->unit_px = size.font_px / slot->request.shrink / context->style->label_pt;
  }
}

static void
choose_alignment (Context *context, gboolean is_card)
{
  GlassArrangement *out = context->out;
  GlassAlign align = context->settings->align;

  if (is_card && context->has_sublabel && align == GLASS_ALIGN_CENTER)
    align = GLASS_ALIGN_LEFT;
  out->align = glass_align_fraction (align);
  if (out->is_rtl && align != GLASS_ALIGN_CENTER)
    align = align == GLASS_ALIGN_LEFT ? GLASS_ALIGN_RIGHT : GLASS_ALIGN_LEFT;
  out->slots[GLASS_SLOT_LABEL].request.align = out->slots[GLASS_SLOT_SUBLABEL].request.align =
      align;
}

static void
choose_padding (Context *context, GlassSize given)
{
  GlassArrangement *out = context->out;
  float short_side = MIN (context->room.width, context->room.height);
  float tight = MIN (TIGHT_PADDING_PT * context->scale, short_side / 6);

  if (context->settings->padding >= 0 || glass_roles[context->settings->role].is_bare) {
    float padding = MAX (context->settings->padding, 0) * context->scale;

    out->padding_x = MIN (padding, 0.45f * context->room.width);
    out->padding_y = MIN (padding, isnan (given.height) ? 0.45f * context->room.height : tight / 2);
    return;
  }
  out->padding_x =
      context->is_fitted || context->settings->align != GLASS_ALIGN_CENTER || context->has_sublabel
          ? MIN (context->style->padding_x * context->unit_px,
                 MIN (context->room.width / 5, 0.43f * context->room.height))
          : tight;
  out->padding_y = isnan (given.height)    ? MIN (context->style->padding_y * context->unit_px,
                                                  context->room.height / 5)
                   : context->has_sublabel ? MIN (tight, given.height / 10)
                                           : tight / 2;
}

static void
size_icon (Context *context, GlassSize given)
{
  const GlassSettings *settings = context->settings;
  GlassSlot *icon = &context->out->slots[GLASS_SLOT_ICON];
  gboolean has_text = context->has_label || context->has_sublabel;
  gboolean is_large = context->has_label && context->has_sublabel;
  GlassSize room = context->room;
  float usual = context->style->icon_pt * context->scale, side, max_width;

  if (settings->icon_size >= 0) {
    side = MIN (settings->icon_size * context->scale, MIN (room.width, room.height));
  } else {
    side = (is_large ? context->style->large_icon_pt : context->style->icon_pt) *
           (context->is_fitted || is_large ? context->unit_px : context->scale);
    side = MIN (has_text || isnan (given.width + given.height) ? side : INFINITY,
                MIN (ICON_FRACTION * room.height,
                     (context->is_fitted ? FITTED_ICON_FRACTION : ICON_FRACTION) * room.width));
    side = context->is_fitted ? side : glass_size_step (side, usual);
  }
  side = roundf (MIN (side, MAX_ICON_PX));
  if (!has_text && !isnan (given.width + given.height))
    max_width = glass_size_step (room.width - room.height + side, MAX (side, 1));
  else if (context->is_fitted || settings->icon_size >= 0)
    max_width = MIN (MAX_ICON_ASPECT * side, glass_size_step (room.width / 3, MAX (side, 1)));
  else
    max_width = side;

  float aspect = glass_asset_aspect (settings->icon);

  max_width = MAX (max_width, side);
  icon->request =
      (GlassContentRequest){GLASS_CONTENT_ICON, .asset = settings->icon,
                            .width = MIN (max_width, ceilf (side * aspect)), .height = side};
  icon->is_filled = side > 0;
  icon->width = MIN (max_width, side * aspect);
  icon->height = icon->width / aspect;
  if (has_text && side > 0)
    context->out->icon_gap =
        (is_large ? context->style->large_icon_gap : context->style->icon_gap) *
        MIN (context->unit_px, context->is_fitted ? INFINITY : context->scale);
}

static void
fit_slot (const Context *context, GlassSlot *slot, float width, float height)
{
  GlassSize size =
      glass_request_fit_label (&slot->request, (GlassSize){width, height}, context->is_fitted);

  slot->width = size.width;
  slot->height = size.height;
}

static void
fit_texts (Context *context)
{
  GlassArrangement *out = context->out;
  GlassSlot *label = &out->slots[GLASS_SLOT_LABEL], *sublabel = &out->slots[GLASS_SLOT_SUBLABEL];
  float width =
      context->room.width - 2 * out->padding_x - out->slots[GLASS_SLOT_ICON].width - out->icon_gap;
  float height = context->room.height - 2 * out->padding_y;

  if (context->is_fitted && out->icon_gap > 0 && width < MIN_TEXT_WIDTH_PT * context->unit_px) {
    *label = *sublabel = (GlassSlot){0};
    out->icon_gap = 0;
    out->padding_x = (context->room.width - out->slots[GLASS_SLOT_ICON].width) / 2;
  } else if (context->has_label && context->has_sublabel) {
    /* If the two are too tall, both shrink by one factor. The label is then fitted with room left
     * for the sublabel. */
    float natural = label->height + sublabel->height;

    out->line_gap = MIN (LINE_GAP_PT * context->unit_px, height / 32);
    height -= out->line_gap;

    float shrink = natural > height
                       ? MAX (glass_size_step (256 * height / natural, 256) / 256.0f, MIN_SHRINK)
                       : 1;

    label->request.shrink *= shrink;
    sublabel->request.shrink *= shrink;
    fit_slot (context, label, width,
              height - sublabel->height * MIN (shrink, height / MAX (natural, 1)));
    fit_slot (context, sublabel, width, height - label->height);
  } else if (context->has_label || context->has_sublabel) {
    fit_slot (context, context->has_label ? label : sublabel, width, height);
  }
}

static GlassSize
text_size (const GlassArrangement *arrangement)
{
  const GlassSlot *label = &arrangement->slots[GLASS_SLOT_LABEL];
  const GlassSlot *sublabel = &arrangement->slots[GLASS_SLOT_SUBLABEL];

  return (GlassSize){MAX (label->width, sublabel->width),
                     label->height + arrangement->line_gap + sublabel->height};
}

/* Even, so that a centred glass lies on whole pixels. */
static float
round_side (float length, float limit)
{
  return MIN (2 * roundf (length / 2), limit);
}

static void
size_glass (Context *context, GlassSize given)
{
  GlassArrangement *out = context->out;
  const GlassSlot *icon = &out->slots[GLASS_SLOT_ICON];
  GlassSize text = text_size (out);
  gboolean is_automatic = context->settings->padding < 0 && context->style->padding_y > 0 &&
                          !glass_roles[context->settings->role].is_bare;
  float around_icon =
      is_automatic ? MIN (TIGHT_PADDING_PT * context->unit_px, out->padding_y) : out->padding_y;
  float height = MAX (text.height + 2 * out->padding_y, icon->height + 2 * around_icon);
  float width = icon->width + out->icon_gap + text.width +
                2 * (text.width > 0 || !is_automatic ? out->padding_x : around_icon);

  /* With little or nothing on it, a glass is a circle. */
  if (is_automatic) {
    height = MAX (height, context->style->icon_pt * context->unit_px + 2 * around_icon);
    width = MAX (width, isnan (given.height) ? height : given.height);
  }
  out->size =
      (GlassSize){isnan (given.width) ? round_side (width, context->room.width) : given.width,
                  isnan (given.height) ? round_side (height, context->room.height) : given.height};
  out->max_radius_px = text.width > 0 ? MAX_RADIUS_PT * context->unit_px : out->size.height / 2;
  if (text.width == 0 && isnan (given.width))
    out->padding_x = (out->size.width - icon->width) / 2;
}

void
glass_arrangement_init (GlassArrangement *arrangement, const GlassSettings *settings,
                        const GlassFrameParams *frame, GlassSize given, GlassSize limit)
{
  gboolean is_card =
      glass_roles[settings->role].is_card && glass_is_visible_text (settings->sublabel);
  gboolean is_shaped = glass_is_shaped_by_label (settings);
  Context context = {
      arrangement,
      settings,
      is_shaped ? &shape_style
      : is_card ? &card_style
                : &plain_style,
      frame->scale,
      frame->scale,
      {isnan (given.width) ? limit.width : given.width,
       isnan (given.height) ? limit.height : given.height},
      glass_settings_fit_content (settings),
      glass_is_visible_text (settings->label),
      glass_is_visible_text (settings->sublabel) && !is_shaped,
  };

  *arrangement = (GlassArrangement){.slots = {{.opacity = 1}, {.opacity = 1}}};
  measure_texts (&context);
  choose_alignment (&context, is_card);
  choose_padding (&context, given);
  if (glass_asset_has_image (settings->icon) && !is_shaped)
    size_icon (&context, given);
  fit_texts (&context);
  size_glass (&context, given);
}

void
glass_arrangement_fit (GlassArrangement *arrangement, const GlassSettings *settings,
                       const GlassFrameParams *frame, GlassSize limit)
{
  glass_arrangement_init (arrangement, settings, frame,
                          (GlassSize){settings->width * frame->pixel_aspect, settings->height},
                          limit);
}

void
glass_arrangement_place (const GlassArrangement *arrangement, GlassSize size,
                         GlassRect rects[GLASS_N_SLOTS])
{
  const GlassSlot *slots = arrangement->slots, *icon = &slots[GLASS_SLOT_ICON];
  GlassSize text = text_size (arrangement);
  /* Text first gives up some padding, so that a spring's overshoot does not scale it. */
  float lost_x = MAX (arrangement->size.width - size.width - arrangement->padding_x / 2, 0);
  float lost_y = MAX (arrangement->size.height - size.height - arrangement->padding_y, 0);
  float zoom_y = glass_saturate (1 - lost_y / MAX (text.height, 1));
  float zooms[GLASS_N_SLOTS] = {1}, text_width = 0, text_height = arrangement->line_gap;

  for (int i = GLASS_SLOT_LABEL; i < GLASS_N_SLOTS; i++) {
    zooms[i] = MIN (zoom_y, glass_saturate ((text.width - lost_x) / MAX (slots[i].width, 1e-3f)));
    text_width = MAX (text_width, slots[i].width * zooms[i]);
    text_height += slots[i].height * zooms[i];
  }

  float spare = size.width - icon->width - arrangement->icon_gap - text_width;
  float padding = MIN (arrangement->padding_x, MAX (spare, size.width - icon->width) / 2);
  float x = padding + (spare - 2 * padding) * arrangement->align;
  float y = (size.height - text_height) / 2;

  rects[GLASS_SLOT_ICON] =
      (GlassRect){x, (size.height - icon->height) / 2, icon->width, icon->height};
  x += icon->width + arrangement->icon_gap;
  for (int i = GLASS_SLOT_LABEL; i < GLASS_N_SLOTS; i++) {
    float width = slots[i].width * zooms[i];

    rects[i] = (GlassRect){x + (text_width - width) * arrangement->align, y, width,
                           slots[i].height * zooms[i]};
    y += rects[i].height + arrangement->line_gap;
  }
  for (int i = 0; i < GLASS_N_SLOTS && arrangement->is_rtl; i++)
    rects[i].x = size.width - rects[i].x - rects[i].width;
}
