/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* gst-check knows only passes and failures. A test that has nothing to check ends with
 * SKIP_TEST (), whose line tests/tally.py counts as a skip in place of that pass. */
#pragma once

#include <glib.h>

/* Returns from the test, so it must stand in the test's own body. The arguments are a literal
 * printf format and its values, and say what is missing. */
#define SKIP_TEST(format, ...)                                                                     \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_print ("SKIPPED %s: " format "\n", __func__, ##__VA_ARGS__);                                 \
    return;                                                                                        \
  }                                                                                                \
  G_STMT_END
