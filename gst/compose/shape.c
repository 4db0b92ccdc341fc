#include "compose/shape.h"

#include <stdlib.h>

#include "content/field.h"
#include "model/roles.h"

/* Fitted to simulator screenshots: a continuous corner begins this many radii from the corner. */
#define CONTINUOUS_CORNER 1.52f
/* Measured: k of the smooth minimum between a tab bar and its lens. */
#define BAR_FUSE_PT 16.0f
/* Further apart than the merge and this, glasses do not affect each other's lens or shadow. */
#define NEIGHBOURLY_PT 30.0f
/* A mask's field has at least this many points to a pixel, and at most this many to a side. */
#define FIELD_DENSITY 1.5f
#define LARGEST_FIELD_PX 2048.0f
#define SHEET_OVERHANG_PT 200.0f

gboolean
glass_pose_is_shaped_by_label (const GlassPose *pose)
{
  return pose->settings.role == GLASS_ROLE_CLOCK && glass_has_text (pose->settings.label) &&
         !glass_has_text (pose->settings.mask);
}

static gboolean
has_field (const GlassPose *pose)
{
  return glass_has_text (pose->settings.mask) || glass_pose_is_shaped_by_label (pose);
}

static GlassRect
outline_of (const GlassDraft *draft, const GlassPose *pose)
{
  return glass_draft_square (draft, glass_pose_outline (pose, draft->canvas));
}

static gboolean
merges_with (const GlassDraft *draft, const GlassPose *pose, const GlassPose *other)
{
  if (g_strcmp0 (pose->settings.group, other->settings.group) != 0 || has_field (other) ||
      glass_roles[pose->settings.role].layer != glass_roles[other->settings.role].layer)
    return FALSE;

  GlassRect a = outline_of (draft, pose), b = outline_of (draft, other);
  GlassRect both = glass_rect_union (a, b);
  float gap_px =
      hypotf (MAX (both.width - a.width - b.width, 0), MAX (both.height - a.height - b.height, 0));

  return gap_px < 2 * MAX (pose->settings.spacing, other->settings.spacing) +
                      NEIGHBOURLY_PT * draft->canvas->scale;
}

static void
refuse_crowd (GlassDraft *draft, const GlassPose *pose)
{
  if (!draft->error)
    draft->error = g_error_new (G_FILE_ERROR, G_FILE_ERROR_INVAL,
                                "More than %d glasses of group \"%s\" are near enough to merge",
                                GLASS_MAX_MEMBERS, pose->settings.group);
}

static int
by_stacking (const void *a, const void *b)
{
  return *(const GlassPose *const *) a < *(const GlassPose *const *) b ? -1 : 1;
}

void
glass_cluster_gather (GlassCluster *cluster, GlassDraft *draft, guint first, guint8 *taken)
{
  const GlassPose *poses = draft->moment->poses;

  *cluster = (GlassCluster){{&poses[first]}, 1};
  taken[first] = TRUE;
  if (!glass_has_text (poses[first].settings.group) || has_field (&poses[first]))
    return;

  for (guint known = 0; known < cluster->n_poses; known++)
    for (guint i = first + 1; i < draft->moment->n_poses; i++) {
      if (taken[i] || !merges_with (draft, cluster->poses[known], &poses[i]))
        continue;
      if (cluster->n_poses == GLASS_MAX_MEMBERS) {
        refuse_crowd (draft, &poses[first]);
        return;
      }
      cluster->poses[cluster->n_poses++] = &poses[i];
      taken[i] = TRUE;
    }

  /* A smooth minimum depends on the order, which must not change as the glasses move. */
  qsort (cluster->poses, cluster->n_poses, sizeof cluster->poses[0], by_stacking);
}

float
glass_cluster_presence (const GlassCluster *cluster)
{
  float presence = 0;

  for (guint i = 0; i < cluster->n_poses; i++)
    presence = MAX (presence, cluster->poses[i]->settings.presence);
  return presence;
}

static GlassMember
rounded (GlassRect rect, float radius_px, gboolean continuous)
{
  float half_px = glass_rect_short_side (rect) / 2;
  float corner_px = MIN (radius_px * (continuous ? CONTINUOUS_CORNER : 1), half_px);

  return (GlassMember){rect, MIN (radius_px, half_px), corner_px, corner_px};
}

void
glass_shape_set_rounded (GlassShape *shape, GlassRect rect, float radius_px)
{
  shape->n_members = 1;
  shape->members[0] = rounded (rect, radius_px, FALSE);
}

void
glass_shape_fit_turns (GlassShape *shape, const GlassEdge *edge)
{
  float band_px = MAX (edge->shift.extent_px, edge->side_squeeze > 0 ? edge->shade.extent_px : 0);

  for (int i = 0; i < shape->n_members; i++) {
    GlassMember *member = &shape->members[i];

    member->turn_px =
        MIN (MAX (member->corner_px, band_px), glass_rect_short_side (member->rect) / 2);
  }
  shape->turn_merge_px = MAX (shape->merge_px, band_px);
}

/* Rounded up in steps of a half octave, so that a mask that grows is seldom rasterised again. */
static int
field_room (float length_px, float longest_px)
{
  float density = MIN (FIELD_DENSITY, LARGEST_FIELD_PX / (G_SQRT2 * longest_px));

  return exp2f (ceilf (2 * log2f (MAX (length_px * density, 16))) / 2);
}

static void
build_field (GlassShape *shape, GlassSpecimen *specimen, GlassDraft *draft, const GlassPose *pose)
{
  gboolean from_label = glass_pose_is_shaped_by_label (pose);
  GlassRect rect = outline_of (draft, pose);
  float longest_px = MAX (rect.width, rect.height);
  const GlassField *field = glass_draft_content (
      draft, &(GlassContentRequest){
                 .kind = from_label ? GLASS_CONTENT_LABEL_SHAPE : GLASS_CONTENT_MASK,
                 .source = from_label ? pose->settings.label : pose->settings.mask,
                 .font_desc = from_label ? pose->settings.font_desc : NULL,
                 .font_pt = 100,
                 .scale = 1,
                 .zoom = 1,
                 .width = field_room (rect.width, longest_px),
                 .height = field_room (rect.height, longest_px),
             });

  if (!field)
    return;

  float zoom = MIN (rect.width / (field->width - 2 * GLASS_FIELD_MARGIN),
                    rect.height / (field->height - 2 * GLASS_FIELD_MARGIN));

  shape->field = field;
  shape->field_rect = glass_rect_grow (rect, (field->width * zoom - rect.width) / 2,
                                       (field->height * zoom - rect.height) / 2);
  /* The thickest stroke stands for the glass's size. */
  specimen->radius_px = field->deepest * zoom;
  specimen->short_side_px = 2 * specimen->radius_px;
}

static gboolean
fills_frame (const GlassDraft *draft, const GlassMember *member)
{
  GlassRect frame =
      glass_draft_square (draft, (GlassRect){0, 0, draft->canvas->width, draft->canvas->height});
  GlassRect both = glass_rect_union (member->rect, frame);

  return member->radius_px == 0 && both.width <= member->rect.width &&
         both.height <= member->rect.height;
}

static void
add_member (GlassShape *shape, GlassSpecimen *specimen, GlassDraft *draft, const GlassPose *pose,
            float presence)
{
  const GlassRoleRow *role = &glass_roles[pose->settings.role];
  GlassRect rect = outline_of (draft, pose);

  /* A sheet hangs from the top, however little of it is out. */
  if (pose->settings.role == GLASS_ROLE_COVER_SHEET && rect.y <= 0) {
    rect.y -= SHEET_OVERHANG_PT * draft->canvas->scale;
    rect.height += SHEET_OVERHANG_PT * draft->canvas->scale;
  }

  GlassMember whole = rounded (rect, pose->radius_px, role->continuous_corners);
  /* A group has one material, so a glass that is less formed than the rest is smaller instead. */
  float share = pose->settings.presence / presence;

  shape->members[shape->n_members++] = rounded (glass_rect_scale (rect, share, share),
                                                whole.radius_px * share, role->continuous_corners);
  shape->merge_px = MAX (shape->merge_px, 2 * pose->settings.spacing);
  specimen->short_side_px = MIN (specimen->short_side_px, glass_rect_short_side (rect));
  specimen->radius_px = MIN (specimen->radius_px, whole.radius_px);
}

static void
fuse_lens (GlassShape *shape, GlassDraft *draft, const GlassPose *bar)
{
  GlassRect lens = glass_draft_square (draft, glass_pose_lens (bar, draft->canvas));

  if (shape->n_members == GLASS_MAX_MEMBERS)
    return;
  shape->members[shape->n_members++] = rounded (lens, GLASS_MAX_COORDINATE_PX, FALSE);
  shape->merge_px = MAX (shape->merge_px, BAR_FUSE_PT * draft->canvas->scale * bar->lens_rise);
}

void
glass_shape_build (GlassShape *shape, GlassSpecimen *specimen, GlassDraft *draft,
                   const GlassCluster *cluster)
{
  const GlassPose *first = cluster->poses[0];
  GlassRect outline = outline_of (draft, first);

  specimen->upright = outline.height > outline.width;
  specimen->bottom_px = outline.y + outline.height;
  if (has_field (first)) {
    build_field (shape, specimen, draft, first);
    return;
  }

  specimen->short_side_px = specimen->radius_px = G_MAXFLOAT;
  for (guint i = 0; i < cluster->n_poses; i++)
    add_member (shape, specimen, draft, cluster->poses[i], glass_cluster_presence (cluster));
  if (first->settings.role == GLASS_ROLE_TAB_BAR && glass_has_text (first->settings.group) &&
      first->lens_rise > 0)
    fuse_lens (shape, draft, first);

  if (shape->n_members == 1 && glass_roles[first->settings.role].face == GLASS_FACE_BACKDROP &&
      fills_frame (draft, &shape->members[0]))
    shape->n_members = 0;
}
