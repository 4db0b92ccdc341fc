/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/mapping.h"

GlassMapping
glass_mapping_for (const GlassScene *scene, const GlassFrameParams *frame)
{
  if (!scene || scene->width == 0)
    return (GlassMapping){1, 1};

  double zoom =
      MIN (frame->width * frame->pixel_aspect / scene->width, frame->height / scene->height);
  double zoom_x = zoom / frame->pixel_aspect;

  return (GlassMapping){zoom, zoom_x, frame->width - scene->width * zoom_x,
                        frame->height - scene->height * zoom};
}

float
glass_scene_scale (const GlassScene *scene, const GlassFrameParams *frame)
{
  if (!scene || (scene->scale == 0 && scene->width == 0))
    return MIN (frame->width * frame->pixel_aspect, frame->height) / GLASS_PHONE_WIDTH_PT;

  double scale =
      scene->scale > 0 ? scene->scale : MIN (scene->width, scene->height) / GLASS_PHONE_WIDTH_PT;

  return MIN (scale * glass_mapping_for (scene, frame).zoom, GLASS_MAX_SCALE);
}

double
glass_map_length (const GlassMapping *mapping, GlassLength kind, GlassAnchorPoint anchor,
                  double value)
{
  if (kind == GLASS_LENGTH_X)
    return value * mapping->zoom_x + mapping->slack_x * anchor.x;
  if (kind == GLASS_LENGTH_Y)
    return value * mapping->zoom + mapping->slack_y * anchor.y;
  if (kind == GLASS_LENGTH_NONE || value < 0)
    return value;
  return value * (kind == GLASS_LENGTH_COLUMNS ? mapping->zoom_x : mapping->zoom);
}

GlassTouch
glass_map_touch (const GlassMapping *mapping, const GlassSceneTouch *touch)
{
  GlassTouch fitted = touch->touch;

  fitted.x = glass_map_length (mapping, GLASS_LENGTH_X, touch->anchor, fitted.x);
  fitted.y = glass_map_length (mapping, GLASS_LENGTH_Y, touch->anchor, fitted.y);
  return fitted;
}
