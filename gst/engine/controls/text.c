/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Content with no glass. */
#include "controls/controls.h"

static void
layout (const GlassPose *pose, const GlassFrameParams *frame, GlassParts *parts)
{
  glass_parts_add (parts, (GlassPart){GLASS_PART_FILL, pose->rect, pose->radius_px,
                                      pose->settings.presence, .role = pose->settings.role,
                                      .color = GLASS_TRANSPARENT});
  glass_parts_add_content (parts, pose);
}

const GlassControl glass_text_control = {.layout = layout};
