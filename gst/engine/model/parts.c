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
  GlassRect rest = pose->rect, body = parts->parts[0].rect;
  float zoom_x = body.width / MAX (rest.width, 1e-3f),
        zoom_y = body.height / MAX (rest.height, 1e-3f);

  return (GlassRect){body.x + (rect.x - rest.x) * zoom_x, body.y + (rect.y - rest.y) * zoom_y,
                     rect.width * zoom_x, rect.height * zoom_y};
}
