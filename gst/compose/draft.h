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
