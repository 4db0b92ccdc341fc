/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/shape.h"

#include "content/sdf.h"
#include "model/roles.h"

/* Fitted to simulator screenshots: a continuous corner begins this many radii from the corner, and
 * on the diagonal it is as an arc that is smaller by this share of its lead. */
#define CONTINUOUS_CORNER 1.528f
#define CONTINUOUS_FULLNESS 0.0112f
/* Measured: k of the smooth minimum between a tab bar and its lens. */
#define BAR_FUSE_PT 16.0f
/* A mask's field has at least this many points to a pixel, and at most this many to a side. */
#define SDF_DENSITY 1.5f
#define LARGEST_SDF_PX 2048.0f
/* Enough to keep a sheet's top corners, and their lens, off the frame. */
#define SHEET_OVERHANG_PT 200.0f

GlassPiece
glass_piece_measure (GlassPlanBuilder *builder, const GlassPose *pose)
{
  GlassRect outline = glass_builder_square (builder, glass_pose_outline (pose, builder->frame));

  /* A sheet hangs from the top, however little of it is out. */
  if (pose->settings.role == GLASS_ROLE_COVER_SHEET && outline.y <= 0) {
    outline.y -= SHEET_OVERHANG_PT * builder->frame->scale;
    outline.height += SHEET_OVERHANG_PT * builder->frame->scale;
  }
  return (GlassPiece){
      .pose = pose,
      .outline = outline,
      .params =
          {
              .settings = &pose->settings,
              .frame = builder->frame,
              .short_side_px = glass_rect_short_side (outline),
              .radius_px = MIN (pose->radius_px, glass_rect_short_side (outline) / 2),
              .upright = outline.height > outline.width,
              .bottom_px = outline.y + outline.height,
          },
  };
}

static GlassMember
rounded (GlassRect rect, float radius_px, gboolean continuous)
{
  float half_px = glass_rect_short_side (rect) / 2;
  float corner_px = MIN (radius_px * (continuous ? CONTINUOUS_CORNER : 1), half_px);

  radius_px = MIN (radius_px, half_px);
  return (GlassMember){rect, radius_px - CONTINUOUS_FULLNESS * (corner_px - radius_px), corner_px,
                       corner_px};
}

void
glass_shape_set_rounded (GlassShape *shape, GlassRect rect, float radius_px)
{
  shape->n_members = 1;
  shape->members[0] = rounded (rect, radius_px, FALSE);
}

void
glass_shape_fit_turns (GlassShape *shape, const GlassEdge *edge, const GlassCluster *cluster)
{
  float band_px = edge->shift.extent_px;

  for (int i = 0; i < shape->n_members; i++) {
    GlassMember *member = &shape->members[i];

    /* Apple's clear glass creases at a sharp corner, and so does ours. */
    if (i >= (int) cluster->n_members ||
        !glass_roles[cluster->contributors[i].piece->pose->settings.role].continuous_corners)
      member->turn_px =
          MIN (MAX (member->corner_px, band_px), glass_rect_short_side (member->rect) / 2);
  }
  shape->turn_merge_px =
      glass_lerp (shape->merge_px, MAX (shape->merge_px, band_px), cluster->contact);
}

/* Rounded up in steps of a half octave, so that a mask that grows is seldom rasterised again. */
static int
sdf_side (float length_px, float longest_px)
{
  float density = MIN (SDF_DENSITY, LARGEST_SDF_PX / (G_SQRT2 * longest_px));

  return exp2f (ceilf (2 * log2f (MAX (length_px * density, 16))) / 2);
}

static void
build_sdf (GlassShape *shape, GlassPlanBuilder *builder, GlassCluster *cluster)
{
  const GlassPose *pose = cluster->contributors[0].piece->pose;
  gboolean from_label = glass_pose_is_shaped_by_label (pose);
  GlassRect rect = cluster->contributors[0].piece->outline;
  float longest_px = MAX (rect.width, rect.height);
  const GlassSdf *sdf = glass_builder_content (
      builder, &(GlassContentRequest){
                   .kind = from_label ? GLASS_CONTENT_LABEL_SHAPE : GLASS_CONTENT_MASK,
                   .source = from_label ? pose->settings.label : pose->settings.mask,
                   .font_desc = from_label ? pose->settings.font_desc : NULL,
                   .font_pt = 100,
                   .scale = 1,
                   .width = sdf_side (rect.width, longest_px),
                   .height = sdf_side (rect.height, longest_px),
               });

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
fills_frame (const GlassPlanBuilder *builder, const GlassMember *member)
{
  GlassRect whole = glass_builder_square (
      builder, (GlassRect){0, 0, builder->frame->width, builder->frame->height});
  GlassRect both = glass_rect_union (member->rect, whole);

  return member->radius_px == 0 && both.width <= member->rect.width &&
         both.height <= member->rect.height;
}

/* A cluster has one material, so a glass that is less formed than the rest is smaller instead, and
 * its neck comes as it grows. */
static void
add_members (GlassShape *shape, const GlassCluster *cluster)
{
  float fullest = 0, second_fullest = 0;

  for (guint i = 0; i < cluster->n_members; i++) {
    const GlassPiece *piece = cluster->contributors[i].piece;
    const GlassSettings *settings = &piece->pose->settings;
    float fraction = settings->presence / cluster->presence;

    shape->members[shape->n_members++] = rounded (
        glass_rect_scale (piece->outline, fraction, fraction), piece->params.radius_px * fraction,
        glass_roles[settings->role].continuous_corners);
    shape->merge_px = MAX (shape->merge_px, 2 * settings->spacing);
    second_fullest = MAX (second_fullest, MIN (fraction, fullest));
    fullest = MAX (fullest, fraction);
  }
  shape->merge_px *= second_fullest;
}

static void
fuse_lens (GlassShape *shape, GlassPlanBuilder *builder, const GlassPose *bar)
{
  GlassRect lens = glass_builder_square (builder, glass_pose_lens (bar, builder->frame));

  if (shape->n_members == GLASS_MAX_MEMBERS)
    return;
  shape->members[shape->n_members++] = rounded (lens, GLASS_MAX_COORDINATE_PX, FALSE);
  shape->merge_px = MAX (shape->merge_px, BAR_FUSE_PT * builder->frame->scale * bar->lens_rise);
}

void
glass_shape_build (GlassShape *shape, GlassPlanBuilder *builder, GlassCluster *cluster)
{
  const GlassPose *first = cluster->contributors[0].piece->pose;

  if (glass_pose_has_sdf (first)) {
    build_sdf (shape, builder, cluster);
    return;
  }

  add_members (shape, cluster);
  if (first->settings.role == GLASS_ROLE_TAB_BAR && glass_has_text (first->settings.group) &&
      first->lens_rise > 0) {
    fuse_lens (shape, builder, first);
    cluster->contact = MAX (cluster->contact, glass_saturate (first->lens_rise));
  }
  if (shape->n_members == 1 && glass_roles[first->settings.role].face == GLASS_FACE_BACKDROP &&
      fills_frame (builder, &shape->members[0]))
    shape->n_members = 0;
}
