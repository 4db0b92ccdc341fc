/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The findings in words, for the terminal and for the page. */
#pragma once

#include "report/report.h"

/* A glass's role and settings. */
char *text_describe_look (const FittedGlass *fitted);
/* "Our render", or the name of the file of --against. */
char *text_name_other (const Options *options);

/* Lists of sentences. Glasses and moves are not among the findings: the page has tables of them. */
GPtrArray *text_findings (const Report *report);
GPtrArray *text_warnings (const Report *report);

void text_print (const Report *report);
