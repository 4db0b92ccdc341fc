/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The plan for one frame: all that a renderer knows. tests/support/reference.c defines how it is
 * drawn.
 *
 * Lengths are square px: a row is one tall, and a stored column is `pixel_aspect` wide.
 * Colours are encoded sRGB, from 0 to 1; model/recolour.h adapts them to other video. */
#pragma once

#include "model/bounds.h"
#include "model/geometry.h"

#define GLASS_CURVE_STEPS 64
#define GLASS_LOBE_STEPS 32
/* Whole samples of subsampled chroma, in both fields. */
#define GLASS_OVERLAP_STEP 4

/* Rec. 709, whatever the video's own matrix. */
static const float glass_luma_weights[3] = {0.2126f, 0.7152f, 0.0722f};

/* A function of distance from the outline. Entry i stands at extent_px (i / STEPS)^2, because
 * lenses are steepest at the edge. It is linear between entries and level beyond both ends.
 * All zeros is the function 0. */
typedef struct {
  float extent_px;
  float values[GLASS_CURVE_STEPS + 1];
} GlassCurve;

/* A function of the way that the outline faces, from up (first) through sideways to down (last).
 * See glass_lobe_position (). */
typedef struct {
  float values[GLASS_LOBE_STEPS + 1];
} GlassLobe;

/* For each of R, G and B, with y the luma of the mix:
 *   offset + gain y + bend y^2 + (chroma + chroma_slope y) (mix - y) */
typedef struct {
  float offset[3], gain[3], bend[3], chroma[3], chroma_slope[3];
} GlassTone;

/* What the glass makes of the backdrop, before the lens moves it. With B, D and X the backdrop
 * under the wide, fine and line blurs, the tone is applied to
 *   mix = clamp (B + detail (D - X) + contrast |D - X|)
 * Beyond the frame's edge, a blur sees the backdrop mirrored. */
typedef struct {
  float wide_sigma_px, fine_sigma_px;     /* Either may be 0. */
  float line_sigma_x_px, line_sigma_y_px; /* Both 0: X is B. */
  float detail, contrast;                 /* Both 0: only B is needed. */
  GlassTone tone;
} GlassFace;

/* The colour that a highlight takes a face towards. For each of R, G and B, with y the face's luma:
 *   clamp (face + offset + gain y + chroma (face - y))
 * In a pixel of the edge it lies on the frame as well, and by -gain it hides that. */
typedef struct {
  float offset, gain, chroma; /* From -1 to 1, -1 to 1, and -1 to 2. */
} GlassHighlight;

/* All that depends on the distance from the outline. Curves take the depth inside it, except:
 * `shade` and `shadow` follow the outline moved down by `drop_px`. `shade` takes the depth inside
 * that and `shadow` the distance outside it, each plus `drop_px` so that it is never negative. */
typedef struct {
  GlassCurve shift; /* The lens: px further in that a pixel reads; negative reads outward. */
  GlassCurve straight_shift; /* Stands in for `shift` along straight runs, */
  float straight_fade_px;    /* from this far past an arc. 0: `shift` holds all the way round. */
  GlassCurve fringe;         /* Red reads this much further in than green; blue as much less. */
  float roundness;           /* 0 reads along the normal, 1 along the ray from the centre. */
  float side_squeeze; /* `shift`, `fringe` and `shade` are 1 + this times narrower at the sides. */

  /* The ramp of the coverage and of the contour is 1 px wide. Where this is 1, it is as wide as a
   * pixel is along the normal, which is softer on diagonals. */
  float diagonal_softness;
  GlassCurve fade;      /* Fraction by which the coverage is reduced. */
  GlassCurve rim;       /* Added light, times `rim_lobe`. */
  GlassCurve highlight; /* Weight of `highlight_colour`, times `rim_lobe`; less than 2. */
  GlassHighlight highlight_colour;
  GlassLobe rim_lobe;
  float rim_slant; /* The tangent of the angle by which `rim_lobe` is turned anticlockwise. */
  float contour_depth_px, contour_width_px; /* A line that darkens by `contour_lobe`. */
  GlassLobe contour_lobe;
  float contour_hidden; /* Fraction by which the face is spared the contour. */

  float drop_px;
  GlassCurve shade;  /* Fraction by which the face is darkened. */
  GlassCurve shadow; /* Fraction by which the frame is darkened, times `shadow_lobe`. */
  GlassLobe shadow_lobe;

  float under; /* Fraction of the frame that stays under the face: 1 adds the face to it. */
  float dim;   /* Fraction by which all of the frame outside the outline is darkened. */
} GlassEdge;

/* Premultiplied RGBA, 8 bits each, without padding. Never changes; a GAtomicRcBox. */
typedef struct {
  guint64 id; /* Never used twice: a key for a renderer's cache. */
  int width, height;
  guint8 pixels[];
} GlassImage;

/* A shape's distance field, read bilinearly. Never changes; a GAtomicRcBox. */
typedef struct {
  guint64 id;
  int width, height;
  float deepest; /* The largest depth. */
  struct GlassSdfPoint {
    float depth;              /* In the field's own px; positive inside. */
    float toward_x, toward_y; /* Outward, smoothed: shorter than 1 where the way is in doubt. */
  } points[];
} GlassSdf;

/* A rounded rectangle. */
typedef struct {
  GlassRect rect;
  float radius_px;
  float corner_px; /* Where the corner begins: over `radius_px`, it is continuous, not an arc. */
  float turn_px;   /* The corner radius of the outline whose normal the lens follows. */
  float lead_px;   /* How far before the arc the long sides begin to curve. See GLASS_LEAD_DIP. */
} GlassMember;

/* One rounded rectangle, several that merge, or a field. With neither it is the whole frame. */
typedef struct {
  int n_members;
  GlassMember members[GLASS_MAX_MEMBERS];
  float merge_px;      /* k of the polynomial smooth minimum. */
  float turn_merge_px; /* The same for the lens's direction, which must not crease. */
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
  /* Only what lies inside (1) or outside (-1) a capsule is drawn. 0 draws all. */
  float clip_side;
  GlassRect clip;
} GlassSprite;

typedef struct {
  /* Panes of one layer read its input, and not each other. But a pane reads the frame as drawn
   * within `overlap`, whose edges are multiples of GLASS_OVERLAP_STEP, or everywhere if it
   * `reads_output`. */
  int layer;
  GlassBox overlap;
  gboolean reads_output;
  const GlassImage *wallpaper; /* Read in place of the frame: opaque, and of the frame's size. */
  GlassShape shape;
  GlassEdge edge;
  GlassFace face;
  GlassGlow glow;
  guint first_sprite, n_sprites; /* Drawn right after the pane. */
} GlassPane;

typedef struct {
  int width, height;
  float pixel_aspect;
  GArray *panes;   /* GlassPane, in drawing order, so by layer. Images and fields are borrowed. */
  GArray *sprites; /* GlassSprite */
} GlassPlan;

/* Some materials adapt to the frame. They see it through GLASS_PROBE_SIDE^2 scattered pixels. */
#define GLASS_PROBE_SIDE 64
#define GLASS_PROBE_POINTS (GLASS_PROBE_SIDE * GLASS_PROBE_SIDE)

/* Reads the luma, 0 to 1, of each glass_probe_point () of `box` in the frame as it came. */
typedef void (*GlassProbeFunc) (gpointer user_data, GlassBox box, float luma[GLASS_PROBE_POINTS]);

void glass_probe_point (GlassBox box, int index, int *x, int *y);

void glass_plan_init (GlassPlan *plan);
void glass_plan_clear (GlassPlan *plan);

/* The stored pixels of the frame that a rectangle touches. */
GlassBox glass_rect_box (GlassRect rect, const GlassPlan *plan);
/* The stored pixels that a pane's shape, contour and shadow touch. `edge.dim` goes beyond. */
GlassBox glass_pane_box (const GlassPane *pane, const GlassPlan *plan);
/* The stored pixels of the face that the lens can show in glass_pane_box (). */
GlassBox glass_pane_face_box (const GlassPane *pane, const GlassPlan *plan);
GlassBox glass_sprite_box (const GlassSprite *sprite, const GlassPlan *plan);

/* Uninitialised, with one reference: drop it with g_atomic_rc_box_release (). */
GlassImage *glass_image_new (int width, int height);
GlassSdf *glass_sdf_new (int width, int height);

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

/* The fraction of a sprite that its clip leaves at a point. */
static inline float
glass_sprite_coverage (const GlassSprite *sprite, float x, float y)
{
  GlassRect clip = sprite->clip;
  float radius_px = glass_rect_short_side (clip) / 2;
  float beside = MAX (fabsf (x - clip.x - clip.width / 2) - clip.width / 2 + radius_px, 0);
  float above = MAX (fabsf (y - clip.y - clip.height / 2) - clip.height / 2 + radius_px, 0);

  if (sprite->clip_side == 0)
    return 1;
  return glass_saturate (0.5f +
                         sprite->clip_side * (radius_px - sqrtf (beside * beside + above * above)));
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

/* A continuous corner is an arc of radius `corner_px`, pushed out until it meets the plain arc on
 * the diagonal. The push goes as s (1 - PINCH (1 - s)), with s = sin^2 of twice the angle.
 * Fitted to simulator screenshots. */
#define GLASS_CORNER_PINCH 0.12f

/* The ends of a capsule are continuous too, but only its long sides have room to lead in. With t
 * from -1 to 1 over `lead_px` on either side of where the arc begins, they dip by
 *   DIP (1 - |t|) (1 + BULGE max (t, 0) (1 - t)^2)
 * of as much of `lead_px` as `corner_px` does not provide. That fades out over a depth of DEPTH
 * times `lead_px`. Fitted to screenshots of a phone. */
#define GLASS_LEAD_DIP 0.0245f
#define GLASS_LEAD_BULGE 5.8f
#define GLASS_LEAD_DEPTH 0.5f

static inline float
glass_member_dip_px (const GlassMember *member)
{
  return GLASS_LEAD_DIP * MAX (member->lead_px - (member->corner_px - member->radius_px), 0);
}

/* Where members merge, the field's slope falls towards 0; the edge is sharpened no further. */
#define GLASS_MIN_SLOPE 0.25f
