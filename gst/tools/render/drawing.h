/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The elements that draw: glassfilter and glasstextoverlay, set up as the command line says. */
#pragma once

#include "options.h"

/* Draws one small frame, to end the program at any mistake in the scene, the settings or the
 * subtitles before there is work to lose. Also keeps their files from being overwritten. */
void drawing_check (const Options *options);

typedef struct Drawing Drawing;

/* `duration` is the input's, or 0. */
Drawing *drawing_new (const Options *options, AVRational rate, gint64 duration);
void drawing_free (Drawing *drawing);
/* Takes `frame`, whose time is the scene's, and returns it with its glass. */
AVFrame *drawing_draw (Drawing *drawing, AVFrame *frame);
