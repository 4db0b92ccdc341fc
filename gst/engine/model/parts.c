/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/parts.h"

void
glass_parts_add_body (GlassParts *parts, const GlassPose *pose, GlassRect outline)
{
  glass_parts_add (parts, (GlassPart){GLASS_PART_GLASS, outline, pose->radius_px,
                                      pose->settings.presence, .role = pose->settings.role});
}

void
glass_parts_add_content (GlassParts *parts, const GlassPose *pose)
{
  glass_parts_add (parts, (GlassPart){GLASS_PART_CONTENT, pose->rect,
                                      .presence = pose->settings.presence * pose->content_opacity});
}

GlassRect
glass_parts_carry (const GlassParts *parts, const GlassPose *pose, GlassRect rect)
{
  GlassRect rest = pose->rect;

  rest.width = MAX (rest.width, 1e-3f);
  rest.height = MAX (rest.height, 1e-3f);
  return glass_rect_map (rect, rest, parts->parts[0].rect);
}
