/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/debug.h"

/* Made on first use, since programs link this code without loading the plugin. */
GstDebugCategory *
glass_content_debug_category (void)
{
  static GstDebugCategory *category;
  static gsize is_made;

  if (g_once_init_enter (&is_made)) {
    GST_DEBUG_CATEGORY_INIT (category, "glasscontent", 0, "Loading and drawing images and text");
    g_once_init_leave (&is_made, TRUE);
  }
  return category;
}
