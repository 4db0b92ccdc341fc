/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Labels, icons, masks and wallpapers, rasterised once and kept while they are in use. */
#pragma once

#include "content/request.h"
#include "content/warnings.h"

/* A label or an icon has this many of its pixels around it, for its shadow. */
int glass_content_margin (const GlassContentRequest *request);

gboolean glass_content_requests_are_equal (const GlassContentRequest *a,
                                           const GlassContentRequest *b);

typedef struct GlassContent GlassContent;

GlassContent *glass_content_new (void);
void glass_content_free (GlassContent *content);

/* Returns a GlassImage, or else what is named by the kind. It lasts until glass_content_sweep ().
 */
gconstpointer glass_content_get (GlassContent *content, const GlassContentRequest *request,
                                 GError **error);

/* Of fonts that are missing. */
GlassWarnings *glass_content_warnings (GlassContent *content);

/* Call between frames: forgets what has not been asked for lately. */
void glass_content_sweep (GlassContent *content);
