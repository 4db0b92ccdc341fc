/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The report for people: one page, with its plots and pictures inside it and no script. */
#pragma once

#include "report/report.h"

void html_write_report (const Report *report, FILE *file);
