/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "linear.h"

/* Gauss-Jordan. A positive definite matrix needs no pivoting. */
void
linear_solve (LinearSystem system, int n_unknowns, double *solution)
{
  for (int i = 0; i < n_unknowns; i++)
    for (int row = 0; row < n_unknowns; row++) {
      double factor = row == i ? 0 : system[row][i] / system[i][i];

      for (int column = 0; column <= LINEAR_MAX_UNKNOWNS; column++)
        system[row][column] -= factor * system[i][column];
    }
  for (int i = 0; i < n_unknowns; i++)
    solution[i] = system[i][LINEAR_MAX_UNKNOWNS] / system[i][i];
}
