/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "config.h"

#include "compare/compare.h"
#include "engine.h"
#include "filter/filter.h"
#include "sink/sink.h"
#include "testsrc/testsrc.h"
#include "text/overlay.h"

static gboolean
plugin_init (GstPlugin *plugin)
{
  glass_engine_init ();

  gboolean registered = GST_ELEMENT_REGISTER (glassfilter, plugin);

  registered &= GST_ELEMENT_REGISTER (glasstestsrc, plugin);
  registered &= GST_ELEMENT_REGISTER (glasscompare, plugin);
  registered &= GST_ELEMENT_REGISTER (glasstextoverlay, plugin);
  registered &= GST_ELEMENT_REGISTER (glasssink, plugin);
  return registered;
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, glass, "Liquid Glass over video",
                   plugin_init, VERSION, "LGPL", PACKAGE_NAME, PACKAGE_ORIGIN)
