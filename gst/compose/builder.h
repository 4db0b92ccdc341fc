/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A plan in the making: what the parts of the composer share. */
#pragma once

#include "compose/composer.h"
#include "content/content.h"
#include "model/material.h"

typedef struct {
  const GlassFrameState *state;
  const GlassFrameParams *frame;
  GlassContent *content;
  GlassPlan *plan;
  GError *error; /* The first. Drafting goes on without what failed. */
} GlassPlanBuilder;

/* One glass that is to be drawn, as it would be on its own. */
typedef struct {
  const GlassPose *pose;
  GlassRect outline; /* In square px. */
  GlassMaterialParams params;
  guint leader; /* The first piece of its cluster. */
  float pull;   /* Scratch, for the cluster that it leads. */
} GlassPiece;

/* From stored px to the plan's square px. */
static inline GlassRect
glass_builder_square (const GlassPlanBuilder *builder, GlassRect stored)
{
  stored.x *= builder->frame->pixel_aspect;
  stored.width *= builder->frame->pixel_aspect;
  return stored;
}

static inline gconstpointer
glass_builder_content (GlassPlanBuilder *builder, const GlassContentRequest *request)
{
  return builder->error ? NULL : glass_content_get (builder->content, request, &builder->error);
}

/* Zeroed; valid until the next one is added. */
static inline GlassPane *
glass_builder_add_pane (GlassPlanBuilder *builder, int layer)
{
  GArray *panes = g_array_set_size (builder->plan->panes, builder->plan->panes->len + 1);
  GlassPane *pane = &g_array_index (panes, GlassPane, panes->len - 1);

  pane->layer = layer;
  pane->first_sprite = builder->plan->sprites->len;
  return pane;
}

static inline GlassPane *
glass_builder_last_pane (GlassPlanBuilder *builder)
{
  return &g_array_index (builder->plan->panes, GlassPane, builder->plan->panes->len - 1);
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
glass_pose_has_sdf (const GlassPose *pose)
{
  return glass_has_text (pose->settings.mask) || glass_pose_is_shaped_by_label (pose);
}
