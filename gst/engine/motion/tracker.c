/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "motion/tracker.h"

/* All authored. A region that is no longer reported is held, and then its cover shrinks away. */
#define HOLD_S 0.5f
#define LEAVE_S 0.15f
/* A frame counts as no longer than this, so that slow video is held for two frames too. */
#define LONGEST_STEP_S 0.2f
/* An edge moves out at once, and back in with this time constant. */
#define SETTLE_S 0.4f
#define SETTLE_PX_PER_S 2.0f
/* Distances are multiples of the region's size. These limit how far the cover's edge may lag behind
 * a region, and how far the cover is extrapolated for one that is no longer reported. */
#define MAX_SLACK 0.25f
#define MAX_COAST 2.0f
/* A region within NEAR of a predicted place matches it. So does one within FAR, if its area has
 * changed by less than MAX_GROWTH. */
#define NEAR 0.5f
#define FAR 4.0f
#define MAX_GROWTH 2.0f

static float
area_of (GlassRect rect)
{
  return rect.width * rect.height;
}

/* Collects the regions of a type. One just outside the picture counts, since its padding may show.
 * Past GLASS_MAX_REGIONS, each is merged into the region that it enlarges least. */
static guint
gather (const GlassRegions *all, const char *type, GlassRegion *found)
{
  guint n_found = 0;

  for (guint i = 0; i < all->n_regions; i++) {
    GlassRegion region = all->regions[i], *host = found;
    float least = INFINITY;

    region.rect = glass_rect_intersect (region.rect, glass_rect_scale (all->picture, 2, 2));
    if (glass_rect_short_side (region.rect) < 0 ||
        (!g_str_equal (type, "*") &&
         g_ascii_strcasecmp (type, g_quark_to_string (region.type) ?: "") != 0))
      continue;
    if (n_found < GLASS_MAX_REGIONS) {
      found[n_found++] = region;
      continue;
    }
    for (GlassRegion *other = found; other < found + n_found; other++) {
      float growth = area_of (glass_rect_union (other->rect, region.rect)) - area_of (other->rect);

      host = growth < least ? other : host;
      least = MIN (least, growth);
    }
    host->rect = glass_rect_union (host->rect, region.rect);
  }
  return n_found;
}

/* Where it would be by now, if it went no further than `most` sizes. */
static GlassRect
predict (const GlassTracked *tracked, float most)
{
  GlassRect rect = tracked->region.rect;

  rect.x += CLAMP (tracked->speed_x * tracked->unseen_s, -most * rect.width, most * rect.width);
  rect.y += CLAMP (tracked->speed_y * tracked->unseen_s, -most * rect.height, most * rect.height);
  return rect;
}

/* How far the edge that differs most has moved, in sizes. */
static float
distance (GlassRect a, GlassRect b)
{
  GlassRect both = glass_rect_union (a, b);

  return MAX ((both.width - MIN (a.width, b.width)) / MAX ((a.width + b.width) / 2, 1),
              (both.height - MIN (a.height, b.height)) / MAX ((a.height + b.height) / 2, 1));
}

/* How far `rect` is from where the region was expected. A match with its last place counts as a
 * little worse than one with its predicted place, so that two regions that cross are not swapped.
 */
static float
surprise (const GlassTracked *tracked, GlassRect rect)
{
  return fminf (distance (predict (tracked, GLASS_MAX_FRAME_PX), rect),
                distance (tracked->region.rect, rect) + NEAR / 4);
}

/* INFINITY where they cannot be the same. */
static float
match_cost (const GlassTracked *tracked, const GlassRegion *region, float step_s)
{
  if (tracked->scale == 0 || tracked->region.type != region->type)
    return INFINITY;

  float cost = surprise (tracked, region->rect);
  float growth = area_of (region->rect) / MAX (area_of (tracked->region.rect), 1);
  gboolean may_leap = tracked->unseen_s <= step_s && growth < MAX_GROWTH && growth > 1 / MAX_GROWTH;

  if (region->id > 0 && region->id == tracked->region.id)
    return MIN (cost / 2, FAR);
  return cost <= (may_leap ? FAR : NEAR) ? cost : INFINITY;
}

/* A free slot, or else the one that has been held longest. NULL if all were seen on this frame. */
static GlassTracked *
spare_slot (GlassTracker *tracker, const gboolean *is_seen)
{
  GlassTracked *spare = NULL;

  for (GlassTracked *slot = tracker->slots; slot < tracker->slots + GLASS_MAX_REGIONS; slot++) {
    if (slot->scale == 0)
      return slot;
    if (!is_seen[slot - tracker->slots] && (!spare || slot->unseen_s > spare->unseen_s))
      spare = slot;
  }
  return spare;
}

static float
slack (float before_px, float size_px, float step_s)
{
  return CLAMP (before_px * expf (-step_s / SETTLE_S) - SETTLE_PX_PER_S * step_s, 0,
                MAX_SLACK * size_px);
}

static void
move (GlassTracked *tracked, const GlassRegion *region, gboolean leaps, float step_s)
{
  float trust = leaps || tracked->has_leapt ? 1 : 0.5f;
  GlassRect to = region->rect, from = tracked->region.rect, cover = tracked->cover;
  float left = slack (to.x - cover.x, to.width, step_s);
  float top = slack (to.y - cover.y, to.height, step_s);
  float right = slack (cover.x + cover.width - to.x - to.width, to.width, step_s);
  float bottom = slack (cover.y + cover.height - to.y - to.height, to.height, step_s);

  if (tracked->unseen_s > 0) {
    float way_x = to.x - from.x + (to.width - from.width) / 2;
    float way_y = to.y - from.y + (to.height - from.height) / 2;

    tracked->speed_x = glass_lerp (tracked->speed_x, way_x / tracked->unseen_s, trust);
    tracked->speed_y = glass_lerp (tracked->speed_y, way_y / tracked->unseen_s, trust);
  }
  cover = (GlassRect){to.x - left, to.y - top, to.width + left + right, to.height + top + bottom};
  leaps = tracked->unseen_s > 0 ? leaps : tracked->has_leapt;
  *tracked = (GlassTracked){1, cover, *region, 0, tracked->speed_x, tracked->speed_y, leaps};
}

/* Pairs regions with slots, the likeliest pair first. Returns how many are left in `found`. */
static guint
match (GlassTracker *tracker, GlassRegion *found, guint n_found, gboolean *is_seen, float step_s)
{
  float costs[GLASS_MAX_REGIONS][GLASS_MAX_REGIONS];

  for (guint r = 0; r < n_found; r++)
    for (int s = 0; s < GLASS_MAX_REGIONS; s++)
      costs[r][s] = match_cost (&tracker->slots[s], &found[r], step_s);
  for (; n_found > 0; n_found--) {
    float least = INFINITY;
    guint region = 0, slot = 0;

    for (guint r = 0; r < n_found; r++)
      for (int s = 0; s < GLASS_MAX_REGIONS; s++)
        if (costs[r][s] < least && !is_seen[s]) {
          least = costs[r][s];
          region = r;
          slot = s;
        }
    if (isinf (least))
      break;

    GlassTracked *tracked = &tracker->slots[slot], *spare = spare_slot (tracker, is_seen);
    gboolean leaps = surprise (tracked, found[region].rect) > NEAR;

    /* After a leap this may be a new region, and the old one only missed. So cover both places. */
    if (leaps && spare->scale == 0)
      *spare = *tracked;
    move (tracked, &found[region], leaps, step_s);
    is_seen[slot] = TRUE;
    found[region] = found[n_found - 1];
    memmove (costs[region], costs[n_found - 1], sizeof costs[0]);
  }
  return n_found;
}

void
glass_tracker_step (GlassTracker *tracker, const GlassRegions *regions, const char *type,
                    double elapsed_s)
{
  GlassTracked *const end = tracker->slots + GLASS_MAX_REGIONS;
  GlassRect before = tracker->picture, picture = regions->picture;
  float step_s = MIN (elapsed_s, LONGEST_STEP_S);
  gboolean is_seen[GLASS_MAX_REGIONS] = {0};
  GlassRegion found[GLASS_MAX_REGIONS];

  tracker->picture = picture;
  if (regions->n_regions > 0)
    tracker->last_type = regions->regions->type;
  for (GlassTracked *slot = tracker->slots; slot < end; slot++) {
    if (slot->scale == 0)
      continue;
    slot->cover = glass_rect_map (slot->cover, before, picture);
    slot->region.rect = glass_rect_map (slot->region.rect, before, picture);
    slot->speed_x *= picture.width / before.width;
    slot->speed_y *= picture.height / before.height;
    slot->unseen_s += step_s;
    slot->scale = isinf (elapsed_s) ? 0 : glass_smoothstep (LEAVE_S, 0, slot->unseen_s - HOLD_S);
  }

  guint n_new = match (tracker, found, gather (regions, type, found), is_seen, step_s);

  for (guint i = 0; i < n_new; i++) {
    GlassTracked *slot = spare_slot (tracker, is_seen);

    *slot = (GlassTracked){1, found[i].rect, found[i]};
    is_seen[slot - tracker->slots] = tracker->has_found = TRUE;
  }
  /* Detectors lose what moves fast, so the cover is extended along the predicted path. */
  for (GlassTracked *slot = tracker->slots; slot < end; slot++)
    if (slot->scale == 1 && !slot->has_leapt)
      slot->cover = glass_rect_union (slot->cover, predict (slot, MAX_COAST));
}
