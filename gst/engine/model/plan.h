/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The plan for one frame: all that a renderer knows. tests/support/reference.c defines how it is
 * drawn.
 *
 * Lengths are square px: a row is one tall, and a stored column is `pixel_aspect` wide.
 * Colours are encoded sRGB, from 0 to 1; model/recolour.h adapts them to other video. */
#pragma once

#include "model/bounds.h"
#include "model/clip.h"

#define GLASS_CURVE_STEPS 64
#define GLASS_LOBE_STEPS 32
#define GLASS_EXTENDED_LEVEL 2
#define GLASS_LENS_TAPS 8

/* On HDR video, the frame's colours reach from this far below black to this far above white: see
 * model/colourspace.h. */
#define GLASS_EXTENDED_LEAST (-1)
#define GLASS_EXTENDED_MOST 3
/* There, the highlight is held below this, not below white. Measured on a phone: 1.30 in light. */
#define GLASS_EXTENDED_HIGHLIGHT 1.11f

/* Rec. 709, whatever the video's own matrix. */
static const float glass_luma_weights[3] = {0.2126f, 0.7152f, 0.0722f};

/* A function of distance from the outline. Entry i is at extent_px (i / STEPS)^2, because lenses
 * are steepest at the edge. It is linear between entries and constant beyond both ends. All zeros
 * is the function 0. */
typedef struct {
  float extent_px;
  float values[GLASS_CURVE_STEPS + 1];
} GlassCurve;

/* A function of the way that the outline faces, from up (first) through sideways to down (last).
 * See glass_lobe_position (). */
typedef struct {
  float values[GLASS_LOBE_STEPS + 1];
} GlassLobe;

/* For each channel c of a colour whose luma is y:
 *   offset + gain y + bend y^2 + (chroma + chroma_slope y + chroma_bend y^2) (c - y) */
typedef struct {
  float offset[3], gain, bend, chroma, chroma_slope, chroma_bend;
} GlassTone;

/* For each channel c of a colour whose luma is y: (1 - opacity) c + offset + gain y */
typedef struct {
  float offset[3], gain[3], opacity;
} GlassTint;

/* The backdrop, as a pyramid of ever wider blurs. A fractional level is linear between two.
 *
 * Level 0 has the frame's own pixels. With B, D and X the frame under the wide, fine and line
 * Gaussians, it is B + detail (D - X). Beyond its edge, these see the frame mirrored.
 *
 * Level 1 is the frame's mean over boxes. Each later level is the last, blurred and halved:
 * model/levels.h has their grids. Beyond `region`, level GLASS_EXTENDED_LEVEL repeats its edge. */
typedef struct {
  float wide_sigma_px, fine_sigma_px;     /* Either may be 0. */
  float line_sigma_x_px, line_sigma_y_px; /* Both 0: X is B. */
  float detail;                           /* 0: only B is needed. */
  float box_px;                           /* The side of a box, before it is rounded. */
  GlassRect region;
} GlassBackdrop;

/* A blurred view of the backdrop. A pixel reads it from further out, by `amount_px` times
 * glass_circle_law () of its depth over `band_px`. */
typedef struct {
  float level; /* At least 1, if the view is used. */
  float amount_px, band_px;
} GlassBlurView;

/* The colour inside the outline. Its steps are in the order in which they are taken. This and
 * GlassEdge hold only floats, so that model/blend.h can interpolate them. */
typedef struct {
  GlassBackdrop backdrop;
  /* What the lens reads, against the depth of the point that it reads. The levels are mixed at the
   * cells of the finest, and the lens reads that image bilinearly. */
  GlassCurve level;

  /* The weight of a wide blur that no lens bends, in each channel that it would lighten or darken.
   */
  float wide_level, wide_lighter, wide_darker;

  GlassTone tone; /* After the edge's `outer` lens. */

  /* Colour from around the glass. With y the luma so far, its weight is
   * bleed_on_light y^4 + bleed_on_dark (1 - y)^4. */
  GlassBlurView bleed;
  GlassTone bleed_tone;
  float bleed_on_light, bleed_on_dark;

  GlassTint tint; /* After the edge's shade and contour, and before its highlight. */
} GlassFace;

/* `value` up to a depth of `full_px`, falling linearly to 0 at `gone_px`. */
typedef struct {
  float value, full_px, gone_px;
} GlassRamp;

/* Light from both ends of an axis. With x the outward normal's part along it, a lobe rises
 * linearly from 0 where x is its `cosine` to 1 where x is 1. */
typedef struct {
  float strength; /* Multiplies the sum of the line and the sheen, which is at most `most`. */
  float most;
  float axis_x, axis_y;
  float line_px, line_fall, line_cosine;    /* A line along the outline, which falls off inward. */
  float sheen_px, sheen_cosine, sheen_ease; /* A wider one, which glass_ease () thins. */
  GlassTone tone; /* The colour that it takes a pixel towards, held within 0 and 1. */
} GlassHighlight;

/* A dark line. Its strength e is glass_ease () of its lobe times the part of a pixel that it
 * covers. The frame's own pixel o goes towards the darker of o and the face's tone of o, by e
 * `toning`. Then the whole pixel c is multiplied by 1 - e (darkening - sparing c). */
typedef struct {
  float from_px, to_px; /* Depths. */
  GlassLobe lobe;
  float ease, toning, darkening, sparing;
} GlassContour;

/* All that depends on the distance from the outline. Curves take the depth inside it, except:
 * `shade` and `shadow` follow the outline moved down by `drop_px`. `shade` takes the depth inside
 * that and `shadow` the distance outside it, each plus `drop_px` so that it is never negative. */
typedef struct {
  GlassCurve shift; /* The lens: px further in that a pixel reads; negative reads outward. */
  GlassCurve straight_shift; /* Stands in for `shift` along straight runs, */
  float straight_fade_px;    /* from this far past an arc. 0: `shift` holds all the way round. */
  GlassCurve fringe;         /* Red reads this much further in than green; blue as much less. */
  /* Where the lens shrinks the backdrop, a pixel takes the mean of GLASS_LENS_TAPS reads over this
   * fraction of glass_lens_spread (). */
  float filtering;
  float roundness;    /* Lenses and lights face along the normal (0), or the centre's ray (1). */
  float side_squeeze; /* `shift`, `fringe` and `shade` are 1 + this times narrower at the sides. */
  /* The lens and the wide blur then read this fraction of the way to the shape's centre. */
  float zoom_pull;

  GlassBlurView outer; /* A second lens, which shows what lies beside the glass, */
  GlassRamp outer_weight;
  GlassRamp lip; /* and the fraction by which the face is lightened there. */

  /* The ramp of the coverage and of the lines is 1 px wide. Where this is 1, it is as wide as a
   * pixel is along the normal, which is softer on diagonals. */
  float diagonal_softness;
  GlassCurve fade; /* Fraction by which all of the glass gives way to the frame. */
  GlassCurve rim;  /* Light added to the face, up to white, times `rim_lobe`. */
  GlassLobe rim_lobe;
  GlassHighlight highlight;
  GlassContour contour;

  float drop_px;
  GlassCurve shade;  /* Fraction by which the face is darkened. */
  GlassCurve shadow; /* Fraction by which the frame gives way to the shadow, times `shadow_lobe`. */
  GlassLobe shadow_lobe;
  /* If its level is not 0, there is no `dim`, and the shadow is this, not black. */
  GlassBlurView cast;
  GlassTone cast_tone;

  float under; /* Fraction of the frame that stays under the face: 1 adds the face to it. */
  float dim;   /* Fraction by which all of the frame outside the outline is darkened. */
} GlassEdge;

/* Premultiplied RGBA, 8 bits each, without padding. Never changes; a GAtomicRcBox. */
typedef struct {
  guint64 id; /* Never used twice: a key for a renderer's cache. */
  int width, height;
  /* For each row, the columns outside which it is transparent. They are [width, 0) if it all is. */
  struct GlassSpan {
    int from, to;
  } * spans;
  guint8 pixels[];
} GlassImage;

/* A shape's signed distance field, read bilinearly. Never changes; a GAtomicRcBox. */
typedef struct {
  guint64 id;
  int width, height;
  float deepest; /* The largest depth. */
  struct GlassSdfPoint {
    float depth;              /* In the field's own px; positive inside. */
    float toward_x, toward_y; /* Outward. Shorter than 1 where edges on two sides are near. */
  } points[];
} GlassSdf;

/* A rounded rectangle. */
typedef struct {
  GlassRect rect;
  float radius_px;
  /* How far from a corner the sides begin to curve, if they are long enough. It is `radius_px` for
   * arcs, and more for continuous corners: see GLASS_CORNER_REACH. */
  float reach_px;
  /* From 0, for a side with room for continuous corners, to 1, for one with room only for arcs. */
  float tightness_x, tightness_y;
  float corner_px; /* The corner radius of the outline whose normal the light follows, */
  float turn_px;   /* and of the one whose normal the lens follows. */
} GlassMember;

/* One rounded rectangle, several that merge, or a distance field. None is the whole frame. */
typedef struct {
  int n_members;
  GlassMember members[GLASS_MAX_MEMBERS];
  float merge_px;         /* k of the polynomial smooth minimum, where two edges face each other. */
  float aligned_merge_px; /* The same where they face one way. 0 keeps a shared edge straight. */
  float turn_merge_px;    /* The same for the lens's direction, which must not crease. */
  const GlassSdf *sdf;
  GlassRect sdf_rect; /* The field is stretched over this, keeping its proportions. */
} GlassShape;

/* Light added to the face: `amount` out to half of `radius_px`, and none from there on. */
typedef struct {
  float x, y, radius_px, amount;
} GlassGlow;

/* A label or an icon: the image is stretched over `rect`, bilinearly, with nothing beyond it. */
typedef struct {
  const GlassImage *image;
  GlassRect rect;
  float opacity;
  GlassClips clips;
} GlassSprite;

typedef struct {
  /* Panes of one layer read its input, and not each other. But a pane reads the frame as drawn
   * within `overlap`, which holds whole samples of chroma, or everywhere if it
   * `reads_output`. */
  int layer;
  GlassBox overlap;
  gboolean reads_output;
  const GlassImage *wallpaper; /* Read in place of the frame: opaque, and of the frame's size. */
  GlassShape shape;
  GlassEdge edge;
  GlassFace face;
  GlassGlow glow;
  GlassClips clips; /* They limit all that it does to the frame. Its sprites have their own. */
  guint first_sprite, n_sprites; /* Drawn right after the pane. */
} GlassPane;

typedef struct {
  int width, height;
  float pixel_aspect;
  /* The frame has colours beyond black and white. The steps from the tone on take only the part
   * within those, and the rest passes by glass_face_excess_tone (). */
  gboolean is_extended;
  GArray *panes;   /* GlassPane, in drawing order, so by layer. Images and fields are borrowed. */
  GArray *sprites; /* GlassSprite */
} GlassPlan;

/* Some materials adapt to the frame. They see it through GLASS_PROBE_SIDE^2 scattered pixels. */
#define GLASS_PROBE_SIDE 64
#define GLASS_PROBE_POINTS (GLASS_PROBE_SIDE * GLASS_PROBE_SIDE)

/* From 0 to 1. Of HDR, it is the part within SDR's range. */
typedef struct {
  float luma[GLASS_PROBE_POINTS], colour[3][GLASS_PROBE_POINTS];
} GlassProbed;

/* Reads each glass_probe_point () of `box` in the frame as it came. */
typedef void (*GlassProbeFunc) (gpointer user_data, GlassBox box, GlassProbed *probed);

/* From the colours. */
void glass_probed_find_luma (GlassProbed *probed);

/* The R2 sequence, which no stripes or grid in the picture can line up with. */
static inline void
glass_probe_point (GlassBox box, int index, int *x, int *y)
{
  guint64 across = (guint32) (index * 3242174889u), down = (guint32) (index * 2447445413u);

  *x = box.x0 + (int) (across * (guint32) (box.x1 - box.x0) >> 32);
  *y = box.y0 + (int) (down * (guint32) (box.y1 - box.y0) >> 32);
}

void glass_plan_init (GlassPlan *plan);
void glass_plan_clear (GlassPlan *plan);

/* The stored pixels of the frame that a rectangle touches. */
GlassBox glass_rect_box (GlassRect rect, const GlassPlan *plan);
/* All of the frame, for a shape that is the whole frame. */
GlassRect glass_shape_bounds (const GlassShape *shape, const GlassPlan *plan);
/* The stored pixels that a pane's shape, contour and shadow touch. `edge.dim` goes beyond. */
GlassBox glass_pane_box (const GlassPane *pane, const GlassPlan *plan);
/* The part of glass_pane_box () that is more than shadow. */
GlassBox glass_pane_body_box (const GlassPane *pane, const GlassPlan *plan);
GlassBox glass_sprite_box (const GlassSprite *sprite, const GlassPlan *plan);

/* Uninitialised, with one reference: drop it with g_atomic_rc_box_release (). */
GlassImage *glass_image_new (int width, int height);
GlassSdf *glass_sdf_new (int width, int height);
/* Narrows the spans of a finished image, which until then are whole rows. Returns the image. */
GlassImage *glass_image_find_spans (GlassImage *image);

static inline float
glass_table_at (const float *values, int steps, float fraction)
{
  float position = glass_saturate (fraction) * steps;
  int below = MIN ((int) position, steps - 1);

  return glass_lerp (values[below], values[below + 1], position - below);
}

static inline float
glass_curve_at (const GlassCurve *curve, float distance_px)
{
  if (distance_px >= curve->extent_px || curve->extent_px == 0)
    return curve->values[GLASS_CURVE_STEPS];
  return glass_table_at (curve->values, GLASS_CURVE_STEPS,
                         sqrtf (MAX (distance_px, 0) / curve->extent_px));
}

/* Apple's lens law: a quarter circle, from 1 at the outline and outside it to 0 at t = 1. */
static inline float
glass_circle_law (float t)
{
  t = glass_saturate (t);
  return 1 - sqrtf (t * (2 - t));
}

/* Where the lens shrinks the backdrop, one pixel covers `covered_px` of it. This gives the width to
 * spread its reads over. Up to GLASS_UNFILTERED_PX, one bilinear read is enough. Authored. */
#define GLASS_UNFILTERED_PX 1.5f

static inline float
glass_lens_spread (float covered_px)
{
  return CLAMP (3 * (covered_px - GLASS_UNFILTERED_PX), 0, MAX (covered_px - 1, 0));
}

/* Keeps 0 and 1, and lowers what is between them: the more so, the larger `ease` is. */
static inline float
glass_ease (float value, float ease)
{
  return value / (1 + ease * (1 - value));
}

/* Its lens does: `wide_level` and `bleed` are apart. */
static inline gboolean
glass_face_reads_only_level_0 (const GlassFace *face)
{
  return face->level.extent_px == 0 && face->level.values[GLASS_CURVE_STEPS] == 0;
}

static inline gboolean
glass_face_has_wide (const GlassFace *face)
{
  return face->wide_lighter > 0 || face->wide_darker > 0;
}

static inline gboolean
glass_face_has_bleed (const GlassFace *face)
{
  return face->bleed_on_light > 0 || face->bleed_on_dark > 0;
}

/* The tone for what lies beyond black and white: the face's slopes at white. So clear glass keeps a
 * highlight and a wide colour, and frosted glass dims them. Chroma gains little more than luma, or
 * a coloured highlight would push its other channels below black. Authored. */
static inline GlassTone
glass_face_excess_tone (const GlassFace *face)
{
  const GlassTone *tone = &face->tone;
  const float most_chroma = 1.3f, untinted = glass_saturate (1 - face->tint.opacity);
  float gain = glass_saturate (tone->gain + 2 * tone->bend);
  float chroma = tone->chroma + tone->chroma_slope + tone->chroma_bend;

  return (GlassTone){.gain = untinted * gain,
                     .chroma = untinted * CLAMP (chroma, 0, most_chroma * gain)};
}

static inline gboolean
glass_offset_is_grey (const float offset[3])
{
  return offset[1] == offset[0] && offset[2] == offset[0];
}

static inline gboolean
glass_face_has_tint (const GlassFace *face)
{
  float terms = fabsf (face->tint.opacity);

  for (int c = 0; c < 3; c++)
    terms += fabsf (face->tint.offset[c]) + fabsf (face->tint.gain[c]);
  return terms > 0;
}

/* 0 for a normal that points up, 0.5 sideways and 1 down; cheaper than an angle. */
static inline float
glass_lobe_position (float normal_x, float normal_y)
{
  return 0.5f + 0.5f * normal_y / (fabsf (normal_x) + fabsf (normal_y) + 1e-9f);
}

static inline float
glass_lobe_at (const GlassLobe *lobe, float position)
{
  return glass_table_at (lobe->values, GLASS_LOBE_STEPS, position);
}

/* Apple's continuous corner begins this many radii from the corner of the rectangle. Its curve has
 * a polynomial, with these coefficients from the highest power down. */
#define GLASS_CORNER_REACH 1.528665f
static const float glass_corner_polynomial[] = {-0.926054f, 3.15601f, -3.64122f, 1.26803f,
                                                0.268531f};

/* Apple cuts the highlight's line off at its inner edge, half way down the ramp of a pixel. We take
 * the rest of the ramp this many times as steeply, so that it does not flicker as it moves. */
#define GLASS_LINE_CUT 4

/* Where members merge, the field's slope falls towards 0; the edge is sharpened no further. */
#define GLASS_MIN_SLOPE 0.25f
