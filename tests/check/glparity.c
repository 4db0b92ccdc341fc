/* GL draws what the reference renderer and the CPU draw. */
#include <glib/gstdio.h>

#include "model/roles.h"
#include "rig.h"
#include "scenes.h"

#define WIDTH 212
#define HEIGHT 150

typedef struct {
  double rms;
  double far_share; /* Of values more than 4 levels apart. */
  double worst;
} Gap;

/* On the glass, which is wherever either has changed the backdrop. */
static Gap
gap_between (const Picture *a, const Picture *b, const Picture *backdrop)
{
  double squares = 0, n_far = 0, n = 0, worst = 0;

  for (int i = 0; i < a->width * a->height; i++) {
    gboolean on_glass = FALSE;

    for (int c = 0; c < 3; c++)
      on_glass |= MAX (fabsf (a->levels[i][c] - backdrop->levels[i][c]),
                       fabsf (b->levels[i][c] - backdrop->levels[i][c])) > 0.5f;
    for (int c = 0; c < 3 && on_glass; c++, n++) {
      double apart = fabsf (a->levels[i][c] - b->levels[i][c]);

      squares += apart * apart;
      n_far += apart > 4;
      worst = MAX (worst, apart);
    }
  }
  ck_assert_msg (n > 0, "Nothing was drawn");
  return (Gap){sqrt (squares / n), n_far / n, worst};
}

GST_START_TEST (random_scenes_match_the_reference)
{
  for (int seed = 0; seed < 20; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (Picture) backdrop = backdrop_random (random, WIDTH, HEIGHT);
    g_autoptr (Picture) exact = picture_copy (backdrop);
    Scene scene = scene_random (random, WIDTH, HEIGHT);
    g_autofree char *properties = scene_properties (&scene);
    g_autoptr (Picture) drawn = rig_draw_once (backdrop, "%s", properties);

    scene_draw_reference (&scene, exact);
    Gap gap = gap_between (drawn, exact, backdrop);
    ck_assert_msg (gap.rms < 1 && gap.worst <= 4, "%s: %g rms, %g at worst", properties, gap.rms,
                   gap.worst);
  }
}
GST_END_TEST

static Suite *
glparity_suite (void)
{
  Suite *suite = suite_create ("glparity");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, random_scenes_match_the_reference);
  return suite;
}

GST_CHECK_MAIN (glparity)
