/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the composer's files share while they build one plan. */
#pragma once

#include "compose/state.h"
#include "content/content.h"
#include "model/control.h"
#include "model/material.h"
#include "model/place.h"

typedef struct GlassComposer {
  /* These last from one plan to the next. */
  GlassContent *content;
  GlassWarnings warnings;
  GHashTable *appearances; /* The only memory of earlier frames' pixels. */

  /* These are for the plan that is being built. */
  const GlassFrameState *state;
  const GlassFrameParams *frame;
  GlassPlan *plan;
  GArray *parts;     /* GlassParts, for each pose. */
  GArray *pieces;    /* GlassPiece, by their roles' layers. */
  GPtrArray *images; /* Those made for this plan alone. */
  float shadow;      /* The strength of the shadow under the white ink that is being added. */
  GlassClips clips;  /* Each pane and sprite that is made takes these. */
  GError *error;     /* The first error. Building goes on without what failed. */
} GlassComposer;

/* One glass part that is to be drawn, as it would be on its own. */
typedef struct GlassPiece {
  const GlassPose *pose;
  const GlassParts *parts; /* All of the pose's, */
  const GlassPart *part;   /* and the one that this is. */
  GlassSettings settings;  /* The pose's for its body. Any other glass has its role's defaults. */
  GlassRect outline;       /* In square px. */
  GlassMaterialParams params;
  /* A lens whose `source` is a fitted glass lies under that glass's text. The glass points to its
   * `word_lens`, and the lens back to the `text_over` it. */
  const struct GlassPiece *word_lens, *text_over;
  guint leader; /* The first piece of its cluster. */
  float bond;   /* Scratch: how near the cluster that it leads is to joining another. */
  int layer;
  GlassRect overlap; /* Of a leader: where it sees earlier glass of its own layer, if anywhere. */
} GlassPiece;

static inline gconstpointer
glass_composer_fetch (GlassComposer *composer, const GlassContentRequest *request)
{
  return glass_content_get (composer->content, request, composer->error ? NULL : &composer->error);
}

/* Zeroed; valid until the next one is added. */
static inline GlassPane *
glass_composer_add_pane (GlassComposer *composer, int layer)
{
  GArray *panes = g_array_set_size (composer->plan->panes, composer->plan->panes->len + 1);
  GlassPane *pane = &g_array_index (panes, GlassPane, panes->len - 1);

  pane->layer = layer;
  pane->clips = composer->clips;
  pane->first_sprite = composer->plan->sprites->len;
  return pane;
}

static inline GlassPane *
glass_composer_last_pane (GlassComposer *composer)
{
  return &g_array_index (composer->plan->panes, GlassPane, composer->plan->panes->len - 1);
}

/* It goes on the last pane. One with no image is left out. */
static inline void
glass_composer_add_sprite (GlassComposer *composer, GlassSprite sprite)
{
  if (!sprite.image)
    return;
  g_array_append_val (composer->plan->sprites, sprite);
  glass_composer_last_pane (composer)->n_sprites++;
}

static inline gboolean
glass_has_sdf (const GlassSettings *settings)
{
  return settings->mask || glass_is_shaped_by_label (settings);
}
