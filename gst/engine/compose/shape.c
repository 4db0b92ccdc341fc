/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/shape.h"

#include "content/arrange.h"
#include "content/sdf.h"
#include "model/place.h"
#include "model/roles.h"

/* A corner with a smaller radius looks the same as an arc. */
#define MIN_CONTINUOUS_PX 0.5f
/* A mask's SDF has at least this many points to a pixel, and at most this many to a side. */
#define SDF_DENSITY 1.5f
/* A large label needs fewer, and a clock makes a new one each time that it ticks. */
#define LABEL_SDF_DENSITY 0.55f
#define SMALL_LABEL_PX 400
#define LARGEST_SDF_PX 2048.0f

void
glass_piece_measure (GlassPiece *piece, const GlassComposer *composer)
{
  GlassRect outline = glass_frame_square (composer->frame, piece->part->rect);
  float overhang_px =
      outline.y <= 0 ? glass_roles[piece->settings.role].overhang_pt * composer->frame->scale : 0;

  outline.y -= overhang_px;
  outline.height += overhang_px;
  piece->outline = outline;
  piece->params = (GlassMaterialParams){
      .settings = &piece->settings,
      .frame = composer->frame,
      .short_side_px = glass_rect_short_side (outline),
      .radius_px = MIN (piece->part->radius_px, glass_rect_short_side (outline) / 2),
      .upright = outline.height > outline.width,
      .bottom_px = outline.y + outline.height,
      .darkness = piece->settings.dark != 0,
      .clearness = piece->part->clearness,
  };
}

static float
tightness (float side_px, float radius_px)
{
  return glass_saturate ((GLASS_CORNER_REACH - side_px / (2 * radius_px)) /
                         (GLASS_CORNER_REACH - 1));
}

static GlassMember
rounded (GlassRect rect, float radius_px, gboolean continuous)
{
  float half_px = glass_rect_short_side (rect) / 2;

  radius_px = MIN (radius_px, half_px);
  /* A circle has no room for anything but arcs. */
  if (!continuous || radius_px < MIN_CONTINUOUS_PX ||
      MAX (rect.width, rect.height) <= 2 * radius_px)
    return (GlassMember){rect, radius_px, radius_px, 1, 1, radius_px, radius_px};

  float reach_px = GLASS_CORNER_REACH * radius_px, corner_px = MIN (reach_px, half_px);

  return (GlassMember){rect,
                       radius_px,
                       reach_px,
                       tightness (rect.width, radius_px),
                       tightness (rect.height, radius_px),
                       corner_px,
                       corner_px};
}

void
glass_shape_set_rounded (GlassShape *shape, GlassRect rect, float radius_px, gboolean continuous)
{
  shape->n_members = 1;
  shape->members[0] = rounded (rect, radius_px, continuous);
}

void
glass_shape_fit_turns (GlassShape *shape, const GlassEdge *edge, const GlassCluster *cluster)
{
  float band_px = edge->shift.extent_px;

  for (int i = 0; i < shape->n_members; i++) {
    GlassMember *member = &shape->members[i];

    /* Apple's clear glass creases at a sharp corner, and so does ours. */
    if (i >= (int) cluster->n_members ||
        !glass_roles[cluster->contributors[i].piece->settings.role].continuous_corners)
      member->turn_px =
          MIN (MAX (member->corner_px, band_px), glass_rect_short_side (member->rect) / 2);
  }
  shape->turn_merge_px =
      glass_lerp (shape->merge_px, MAX (shape->merge_px, band_px), cluster->contact);
}

/* Rounded up in steps of a half octave, so that a mask that grows is seldom rasterised again. */
static int
sdf_side (float length_px, float longest_px, float density)
{
  density = MIN (density, LARGEST_SDF_PX / (G_SQRT2 * longest_px));

  return exp2f (ceilf (2 * log2f (MAX (length_px * density, 16))) / 2);
}

/* A fitted glass keeps the line breaks that it was fitted to. In a given size the letters are only
 * scaled. */
static GlassContentRequest
letters_request (const GlassComposer *composer, const GlassPiece *piece)
{
  const GlassFitting *fitting = &piece->pose->fitting;
  GlassSize ample = {GLASS_MAX_IMAGE_PX, GLASS_MAX_IMAGE_PX};
  gboolean is_fitted = glass_settings_fit_content (&piece->settings) &&
                       isnan (fitting->given.width) && isnan (fitting->given.height);
  GlassArrangement arrangement;

  glass_arrangement_init (&arrangement, &piece->settings, composer->frame,
                          is_fitted ? fitting->given : ample, is_fitted ? fitting->limit : ample);

  GlassContentRequest request = arrangement.slots[GLASS_SLOT_LABEL].request;

  request.kind = GLASS_CONTENT_LABEL_SHAPE;
  request.wrap = (GlassSize){request.width, request.height};
  return request;
}

static void
build_sdf (GlassShape *shape, GlassComposer *composer, GlassCluster *cluster)
{
  const GlassSettings *settings = &cluster->contributors[0].piece->settings;
  gboolean from_label = glass_is_shaped_by_label (settings);
  GlassRect rect = cluster->contributors[0].piece->outline;
  float longest_px = MAX (rect.width, rect.height);
  float density = from_label && longest_px > SMALL_LABEL_PX
                      ? (settings->shape == GLASS_SHAPE_LABEL ? 1 : LABEL_SDF_DENSITY)
                      : SDF_DENSITY;
  GlassContentRequest request =
      from_label ? letters_request (composer, cluster->contributors[0].piece)
                 : (GlassContentRequest){GLASS_CONTENT_MASK, .asset = settings->mask};

  request.width = sdf_side (rect.width, longest_px, density);
  request.height = sdf_side (rect.height, longest_px, density);

  const GlassSdf *sdf = glass_composer_fetch (composer, &request);

  if (!sdf)
    return;

  float zoom = MIN (rect.width / (sdf->width - 2 * GLASS_SDF_MARGIN),
                    rect.height / (sdf->height - 2 * GLASS_SDF_MARGIN));

  shape->sdf = sdf;
  shape->sdf_rect = glass_rect_grow (rect, (sdf->width * zoom - rect.width) / 2,
                                     (sdf->height * zoom - rect.height) / 2);
  cluster->radius_px = sdf->deepest * zoom;
  cluster->short_side_px = 2 * cluster->radius_px;
}

static gboolean
fills_frame (const GlassComposer *composer, const GlassMember *member)
{
  GlassRect both = glass_rect_union (member->rect, glass_frame_rect (composer->frame));

  return member->radius_px == 0 && both.width <= member->rect.width &&
         both.height <= member->rect.height;
}

/* A cluster has one material, so a glass with less presence than the rest is drawn smaller instead.
 * The merge between them widens as it grows. */
static void
add_members (GlassShape *shape, const GlassCluster *cluster)
{
  float fullest = 0, second_fullest = 0;

  for (guint i = 0; i < cluster->n_members; i++) {
    const GlassPiece *piece = cluster->contributors[i].piece;
    const GlassSettings *settings = &piece->settings;
    float fraction = settings->presence / cluster->presence;

    shape->members[shape->n_members++] = rounded (
        glass_rect_scale (piece->outline, fraction, fraction), piece->params.radius_px * fraction,
        glass_material_has_continuous_corners (&piece->params));
    shape->merge_px = MAX (shape->merge_px, 2 * settings->spacing);
    second_fullest = MAX (second_fullest, MIN (fraction, fullest));
    fullest = MAX (fullest, fraction);
  }
  shape->merge_px *= second_fullest;
}

/* In a group, a glass's outline also merges with its own parts that have a `fuse_px`. */
static void
fuse_parts (GlassShape *shape, GlassComposer *composer, GlassCluster *cluster)
{
  const GlassParts *parts = cluster->contributors[0].piece->parts;

  for (const GlassPart *part = parts->parts; part < parts->parts + parts->n_parts; part++)
    if (part->fuse_px > 0 && shape->n_members < GLASS_MAX_MEMBERS) {
      shape->members[shape->n_members++] =
          rounded (glass_frame_square (composer->frame, part->rect), part->radius_px, FALSE);
      shape->merge_px = MAX (shape->merge_px, part->fuse_px);
      /* A lens is only a little larger than its bar, so their edges are almost parallel. */
      shape->aligned_merge_px = part->fuse_px;
      cluster->contact = MAX (cluster->contact, part->presence);
    }
}

void
glass_shape_build (GlassShape *shape, GlassComposer *composer, GlassCluster *cluster)
{
  const GlassPiece *first = cluster->contributors[0].piece;

  if (glass_has_sdf (&first->settings)) {
    build_sdf (shape, composer, cluster);
    return;
  }

  add_members (shape, cluster);
  if (glass_has_text (first->settings.group))
    fuse_parts (shape, composer, cluster);
  if (shape->n_members == 1 && glass_roles[first->settings.role].face == GLASS_FACE_BACKDROP &&
      composer->clips.count == 0 && fills_frame (composer, &shape->members[0]))
    shape->n_members = 0;
}
