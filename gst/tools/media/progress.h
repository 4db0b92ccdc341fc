/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Says on standard error how far a long task has come. Short ones stay silent. */
#pragma once

/* For a program that has no results to print there. */
void progress_use_stdout (void);

/* `fraction` is from 0 to 1. It also shows the time that is left, at the task's speed so far. */
void progress_show (const char *task, double fraction);
/* For a task of unknown length: how far into the video it has come. */
void progress_show_time (const char *task, double done_s);
/* Shows 100 %, however short the task was, and ends. */
void progress_finish (const char *task);
/* On a terminal, clears the line. */
void progress_end (void);
