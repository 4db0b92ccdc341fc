/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Pictures and videos of a capture with its render, drawn by glasscompare. */
#pragma once

#include "media/picture.h"

/* `mode` is glasscompare's. */
Picture *view_pair (const char *mode, const Picture *capture, const Picture *render,
                    GError **error);

/* Writes H.264 in MP4, at the capture's own times. */
typedef struct VideoWriter VideoWriter;

VideoWriter *writer_new (const char *mode, const char *path, GError **error);
void writer_free (VideoWriter *writer);

gboolean writer_add (VideoWriter *writer, const Picture *capture, const Picture *render,
                     double time_s, double duration_s, GError **error);
gboolean writer_finish (VideoWriter *writer, GError **error);
