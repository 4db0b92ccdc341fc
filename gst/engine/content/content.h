/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Labels, icons, masks and wallpapers, rasterised once and kept while they are in use. */
#pragma once

#include "content/request.h"
#include "content/warnings.h"

gboolean glass_content_requests_are_equal (const GlassContentRequest *a,
                                           const GlassContentRequest *b);

typedef struct GlassContent GlassContent;

/* It adds a warning for each font that is missing. `warnings` must outlast it. */
GlassContent *glass_content_new (GlassWarnings *warnings);
void glass_content_free (GlassContent *content);

/* Returns a GlassSdf for a mask or a label's shape, and otherwise a GlassImage. It lasts until
 * glass_content_sweep (). */
gconstpointer glass_content_get (GlassContent *content, const GlassContentRequest *request,
                                 GError **error);

/* Call between frames: forgets what has not been asked for lately. */
void glass_content_sweep (GlassContent *content);
