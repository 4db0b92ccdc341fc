/* A plan in the making: what the parts of the composer share. */
#pragma once

#include "compose/composer.h"
#include "content/content.h"
#include "model/material.h"

typedef struct {
  const GlassMoment *moment;
  const GlassCanvas *canvas;
  GlassContent *content;
  GlassPlan *plan;
  GError *error; /* The first. Drafting goes on without what failed. */
} GlassDraft;

/* One glass that is to be drawn, as it would be on its own. */
typedef struct {
  const GlassPose *pose;
  GlassRect outline; /* In square px. */
  GlassSpecimen specimen;
  guint leader; /* The first piece of its cluster. */
  float pull;   /* Scratch, for the cluster that it leads. */
} GlassPiece;

/* From stored px to the plan's square px. */
static inline GlassRect
glass_draft_square (const GlassDraft *draft, GlassRect stored)
{
  stored.x *= draft->canvas->pixel_aspect;
  stored.width *= draft->canvas->pixel_aspect;
  return stored;
}

static inline gconstpointer
glass_draft_content (GlassDraft *draft, const GlassContentRequest *request)
{
  return draft->error ? NULL : glass_content_get (draft->content, request, &draft->error);
}

/* Zeroed; valid until the next one is added. */
static inline GlassPane *
glass_draft_add_pane (GlassDraft *draft, int layer)
{
  GArray *panes = g_array_set_size (draft->plan->panes, draft->plan->panes->len + 1);
  GlassPane *pane = &g_array_index (panes, GlassPane, panes->len - 1);

  pane->layer = layer;
  pane->first_sprite = draft->plan->sprites->len;
  return pane;
}

static inline GlassPane *
glass_draft_last_pane (GlassDraft *draft)
{
  return &g_array_index (draft->plan->panes, GlassPane, draft->plan->panes->len - 1);
}

static inline gboolean
glass_has_text (const char *text)
{
  return text && *text;
}

static inline gboolean
glass_pose_is_shaped_by_label (const GlassPose *pose)
{
  return pose->settings.role == GLASS_ROLE_CLOCK && glass_has_text (pose->settings.label) &&
         !glass_has_text (pose->settings.mask);
}

static inline gboolean
glass_pose_has_field (const GlassPose *pose)
{
  return glass_has_text (pose->settings.mask) || glass_pose_is_shaped_by_label (pose);
}
