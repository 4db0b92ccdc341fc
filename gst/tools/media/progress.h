/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Says on standard error how far a long task has come. Short ones stay silent. */
#pragma once

/* `share` is from 0 to 1. */
void progress_show (const char *task, double share);
void progress_end (void);
