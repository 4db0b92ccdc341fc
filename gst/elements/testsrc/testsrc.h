/* SPDX-License-Identifier: LGPL-2.1-or-later */
#pragma once

#include <gst/base/gstpushsrc.h>

#define GST_TYPE_GLASS_TEST_SRC (gst_glass_test_src_get_type ())
G_DECLARE_FINAL_TYPE (GstGlassTestSrc, gst_glass_test_src, GST, GLASS_TEST_SRC, GstPushSrc)

GST_ELEMENT_REGISTER_DECLARE (glasstestsrc);
