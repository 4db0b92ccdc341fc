/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Pictures and videos of a capture with its render, drawn by glasscompare. */
#pragma once

#include "picture.h"

/* `mode` is glasscompare's. */
Picture *view_pair (const char *mode, const Picture *capture, const Picture *render);

/* Writes an MP4 to `path`, at the capture's own times. `name` is for messages. */
typedef struct VideoWriter VideoWriter;

VideoWriter *writer_new (const char *mode, const char *name, const char *path);
void writer_free (VideoWriter *writer);

void writer_add (VideoWriter *writer, const Picture *capture, const Picture *render, double time_s,
                 double duration_s);
void writer_finish (VideoWriter *writer);
