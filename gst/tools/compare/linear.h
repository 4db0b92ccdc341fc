/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Small least-squares problems. */
#pragma once

#define LINEAR_MAX_UNKNOWNS 12

/* Normal equations. Each row has the right-hand side in its last column. */
typedef double LinearSystem[LINEAR_MAX_UNKNOWNS][LINEAR_MAX_UNKNOWNS + 1];

/* The matrix must be positive definite. It is overwritten. */
void linear_solve (LinearSystem system, int n_unknowns, double *solution);
