/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The panes of a layer all read its input. These arrange that. */
#pragma once

#include "cpu/pass.h"

/* Before the traced panes from `first` up to `end` are drawn: copies the parts of the output that
 * one reads after another has drawn there. */
GstVideoFrame glass_layer_take_snapshot (const GlassPass *pass, guint first, guint end);

/* For a pane that is about to be drawn: what it reads of `input`, with its `overlap` taken from the
 * output. It lasts until the next call. */
GstVideoFrame glass_layer_add_overlap (const GlassPass *pass, guint index,
                                       const GstVideoFrame *input);
