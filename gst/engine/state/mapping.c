/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/mapping.h"

GlassFit
glass_fit_scene (const GlassScene *scene, const GlassFrameParams *frame)
{
  if (!scene || scene->width == 0)
    return (GlassFit){1, 1};

  double zoom =
      MIN (frame->width * frame->pixel_aspect / scene->width, frame->height / scene->height);
  double zoom_x = zoom / frame->pixel_aspect;

  return (GlassFit){zoom, zoom_x, frame->width - scene->width * zoom_x,
                    frame->height - scene->height * zoom};
}

float
glass_fit_scale (const GlassScene *scene, const GlassFrameParams *frame)
{
  if (!scene || (scene->scale == 0 && scene->width == 0))
    return MIN (frame->width * frame->pixel_aspect, frame->height) / GLASS_PHONE_WIDTH_PT;

  double scale =
      scene->scale > 0 ? scene->scale : MIN (scene->width, scene->height) / GLASS_PHONE_WIDTH_PT;

  return MIN (scale * glass_fit_scene (scene, frame).zoom, GLASS_MAX_SCALE);
}

double
glass_fit_length (const GlassFit *fit, GlassUnit unit, GlassAnchorPoint anchor, double value)
{
  if (unit == GLASS_UNIT_X)
    return value * fit->zoom_x + fit->slack_x * anchor.x;
  if (unit == GLASS_UNIT_Y)
    return value * fit->zoom + fit->slack_y * anchor.y;
  if (unit == GLASS_UNIT_NONE || value < 0)
    return value;
  return value * (unit == GLASS_UNIT_COLUMNS ? fit->zoom_x : fit->zoom);
}

GlassTouch
glass_fit_touch (const GlassFit *fit, const GlassSceneTouch *touch)
{
  GlassTouch fitted = touch->touch;

  fitted.x = glass_fit_length (fit, GLASS_UNIT_X, touch->anchor, fitted.x);
  fitted.y = glass_fit_length (fit, GLASS_UNIT_Y, touch->anchor, fitted.y);
  return fitted;
}
