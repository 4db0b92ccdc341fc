/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Menus and alerts open on a tap on their `source`, and a menu grows out of that glass. The travel
 * is how far it has opened, from 0 to 1. Without a source it is always open. */
#include "controls/controls.h"
#include "motion/tween.h"

/* Measured on a phone, with a menu of this width. */
#define WIDTH_PT 250.0f
#define ABOVE_SOURCE_PT 4.0f
#define SOURCE_SHRINK 0.75f
#define SOURCE_TRAVEL 0.25f
#define CONTENT_GONE_AT 0.53f
/* Authored. */
#define AT_REST_S 2.0
#define FRAME_MARGIN_PT 10.0f
#define MERGE_PT 14.0f

/* Fitted to a phone's trace of a menu 208 pt tall. The delays are 27 ms less than the trace's, as
 * a button's are. */
#define MENU_SPRINGS .settle = {322, 0.75f, 0.055f}, .retreat = {164, 0.8f, 0.041f}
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

/* The fraction of a spring's distance that is left after a time. */
static float
left_after (GlassSpring spring, double elapsed_s)
{
  return glass_spring_after (spring, (GlassMotionState){1}, CLAMP (elapsed_s, 0, 10)).value;
}

/* The kick's vertical offset, in the direction from the source to the menu. */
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

static void
move (GlassPose *menu, const GlassTravel *travel, const GlassFrameParams *frame)
{
  menu->travel = *travel;
}

void
glass_popup_place (GlassPose *menu, const GlassFrameParams *frame)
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
void
glass_popup_attach (GlassPose *menu, GlassRect source, const GlassFrameParams *frame)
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
void
glass_popup_lead (GlassPose *menu, GlassPose *source, const GlassFrameParams *frame)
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
GlassPart
glass_popup_body (const GlassPose *menu, const GlassFrameParams *frame)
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
                            left_after (glass_menu_opening.settle, travel.age_s - ROUND_FOR_S));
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

float
glass_popup_content_presence (const GlassPose *menu)
{
  float open = menu->travel.value;

  return menu->settings.presence *
         glass_saturate (menu->travel.target == 1
                             ? open * open
                             : (open - CONTENT_GONE_AT) / (1 - CONTENT_GONE_AT));
}

/* Authored: the swell is only the strength of an item's highlight. */
GlassPressStyle
glass_popup_press (const GlassPose *menu, const GlassFrameParams *frame)
{
  return (GlassPressStyle){{3950, 1}, {158, 1}, .min_s = 0.06};
}

#define OPENING                                                                                    \
  .properties = GLASS_BIT (VALUE), .writes = GLASS_PROPERTY_VALUE, .track = track, .move = move,   \
  .snaps = TRUE

const GlassDrag glass_menu_opening = {OPENING, MENU_SPRINGS};
/* Apple's. */
const GlassDrag glass_alert_opening = {OPENING, .settle = {522, 1}};
