/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The report's tables, for the terminal and for the page. */
#pragma once

#include "report/report.h"

typedef enum {
  TABLE_MOVES,
  TABLE_ERRORS,
  TABLE_GLASSES,
  TABLE_SPRINGS,
  N_TABLES
} Table;

/* Rows, each a GStrv of cells. The first has the headings. Empty if no other follows it. */
GPtrArray *text_table (const Report *report, Table table);

void text_print (const Report *report);
