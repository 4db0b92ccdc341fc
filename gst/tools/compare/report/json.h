/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The report for programs. docs/comparing.md lists its fields. */
#pragma once

#include "report/report.h"

void json_write_report (const Report *report, FILE *file);
