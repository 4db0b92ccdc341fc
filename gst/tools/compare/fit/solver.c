/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Gauss-Newton on reweighted residuals, with slopes taken from renders. */
#include "fit/solver.h"

#include "linear.h"

/* All authored; lengths are in each number's `step`. */
#define LONGEST_MOVE 10
#define SETTLED_MOVE 0.15
#define MIN_GAIN 0.0005
#define LONGEST_PUSH 16
#define DAMPING 1e-3

#define N GLASS_N_NUMBERS
G_STATIC_ASSERT (N <= LINEAR_MAX_UNKNOWNS);

typedef struct {
  const Patch *patch;
  int n_unknowns;
  GlassNumber unknowns[N];
  double steps[N];
  gsize n_values;
  float *residuals, *trial, *slopes; /* Slopes are per step, one unknown after another. */
} Problem;

static Glass
moved (const Problem *problem, const Glass *glass, const double *move, double fraction)
{
  Glass result = *glass;

  for (int i = 0; i < problem->n_unknowns; i++) {
    GlassNumber number = problem->unknowns[i];

    result.numbers[number] = MAX (result.numbers[number] + fraction * move[i] * problem->steps[i],
                                  glass_numbers[number].min);
  }
  glass_constrain (&result);
  return result;
}

static void
measure_slopes (Problem *problem, const Glass *glass)
{
  for (int i = 0; i < problem->n_unknowns; i++) {
    GlassNumber number = problem->unknowns[i];
    float *slopes = problem->slopes + i * problem->n_values;
    double move[N] = {0};

    move[i] = 1;

    Glass probe = moved (problem, glass, move, 1);

    if (probe.numbers[number] - glass->numbers[number] < problem->steps[i] / 2)
      probe = moved (problem, glass, move, -1);

    double taken = (probe.numbers[number] - glass->numbers[number]) / problem->steps[i];
    float per_step = taken != 0 ? 1 / taken : 0;

    patch_cost (problem->patch, &probe, slopes);
    for (gsize j = 0; j < problem->n_values; j++)
      slopes[j] = (slopes[j] - problem->residuals[j]) * per_step;
  }
}

/* In lanes, so that the compiler may use vectors without reordering a sum. */
static double
dot (const float *a, const float *b, gsize n)
{
  float lanes[8] = {0};
  double sum = 0;
  gsize i = 0;

  for (; i + 8 <= n; i += 8)
    for (int lane = 0; lane < 8; lane++)
      lanes[lane] += a[i + lane] * b[i + lane];
  for (; i < n; i++)
    sum += a[i] * b[i];
  for (int lane = 0; lane < 8; lane++)
    sum += lanes[lane];
  return sum;
}

static void
build_equations (Problem *problem, LinearSystem equations)
{
  int n = problem->n_unknowns, n_samples = problem->patch->n_samples;
  float *weights = g_new (float, n_samples);
  float *weighted = problem->trial;

  for (int j = 0; j < n_samples; j++)
    weights[j] = 1 / patch_distance (problem->residuals, n_samples, j);
  for (int i = 0; i < n; i++) {
    for (int c = 0; c < PATCH_CHANNELS; c++)
      for (int j = 0; j < n_samples; j++)
        weighted[c * n_samples + j] =
            weights[j] * problem->slopes[i * problem->n_values + c * n_samples + j];
    for (int k = 0; k <= i; k++)
      equations[i][k] = equations[k][i] =
          dot (weighted, problem->slopes + k * problem->n_values, problem->n_values);
    equations[i][i] += DAMPING * equations[i][i] + 1;
    equations[i][LINEAR_MAX_UNKNOWNS] = -dot (weighted, problem->residuals, problem->n_values);
  }
  g_free (weights);
}

/* Returns the longest move. */
static double
find_move (Problem *problem, double move[N])
{
  LinearSystem equations = {{0}};
  double longest = 0;

  build_equations (problem, equations);
  linear_solve (equations, problem->n_unknowns, move);
  for (int i = 0; i < problem->n_unknowns; i++) {
    move[i] = CLAMP (move[i], -LONGEST_MOVE, LONGEST_MOVE);
    longest = MAX (longest, fabs (move[i]));
  }
  return longest;
}

static gboolean
try_move (Problem *problem, const Glass *from, const double *move, double fraction, Glass *best,
          double *cost)
{
  Glass trial = moved (problem, from, move, fraction);
  double trial_cost = patch_cost (problem->patch, &trial, problem->trial);
  float *spare = problem->residuals;

  if (trial_cost >= *cost)
    return FALSE;
  *best = trial;
  *cost = trial_cost;
  problem->residuals = problem->trial;
  problem->trial = spare;
  return TRUE;
}

/* Reweighting makes moves short, so one that helps is doubled while that helps too. Returns the
 * share of `move` that was taken. */
static double
follow (Problem *problem, Glass *glass, const double *move, double *cost)
{
  Glass from = *glass;
  int fraction = 1;

  if (!try_move (problem, &from, move, fraction, glass, cost))
    return try_move (problem, &from, move, 0.3, glass, cost) ? 0.3 : 0;
  while (fraction < 16 && try_move (problem, &from, move, 2 * fraction, glass, cost))
    fraction *= 2;
  return fraction;
}

static double
descend (const Patch *patch, Glass *glass, GlassNumbers unknowns, int max_rounds)
{
  Problem problem = {patch, .n_values = (gsize) PATCH_CHANNELS * patch->n_samples};

  if (glass->capsule)
    unknowns &= ~ONLY (GLASS_RADIUS);
  if (!glass->has_tint)
    unknowns &= ~ONLY (GLASS_TINT);
  for (int i = 0; i < N; i++)
    if (unknowns & ONLY (i)) {
      gboolean is_length = (ONLY (i) & (GLASS_OUTLINE | GLASS_LENS)) != 0;

      problem.steps[problem.n_unknowns] =
          glass_numbers[i].step * (is_length ? patch->reduction : 1);
      problem.unknowns[problem.n_unknowns++] = i;
    }

  float *values = g_new0 (float, (problem.n_unknowns + 2) * problem.n_values + 1);

  problem.residuals = values;
  problem.trial = values + problem.n_values;
  problem.slopes = values + 2 * problem.n_values;

  double cost = patch_cost (patch, glass, problem.residuals);

  for (int round = 0; round < max_rounds && problem.n_unknowns > 0; round++) {
    double before = cost, move[N] = {0};

    measure_slopes (&problem, glass);

    double longest = find_move (&problem, move);

    if (longest * follow (&problem, glass, move, &cost) < SETTLED_MOVE ||
        cost > before * (1 - MIN_GAIN))
      break;
  }
  g_free (values);
  return cost;
}

/* Reweighting takes the strip beside a side that is well off for an outlier, and so hardly moves
 * that side. Each is therefore also pushed on its own, for as long as that helps. */
static gboolean
push_sides (const Patch *patch, Glass *glass, double *cost)
{
  double before = *cost;

  for (int side = 0; side < 4; side++)
    for (int sign = 1; sign >= -1; sign -= 2)
      for (int by_px = patch->reduction; by_px <= LONGEST_PUSH * patch->reduction; by_px *= 2) {
        Glass pushed = glass_with_side_out (*glass, side, sign * by_px);
        double pushed_cost = patch_cost (patch, &pushed, NULL);

        if (pushed_cost >= *cost * (1 - MIN_GAIN))
          break;
        *glass = pushed;
        *cost = pushed_cost;
      }
  return *cost < before;
}

double
solve (const Patch *patch, Glass *glass, GlassNumbers unknowns, int max_rounds)
{
  double cost = descend (patch, glass, unknowns, max_rounds);

  for (int round = 1;
       round < max_rounds && unknowns & ONLY (GLASS_WIDTH) && push_sides (patch, glass, &cost);
       round++)
    cost = descend (patch, glass, unknowns, 2);
  return cost;
}
