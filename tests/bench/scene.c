/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a long scene costs: to load, and for a frame at its start and at its end. The frames are
 * too small to show any glass, so this is the cost of the motion alone. */
#include "now.h"
#include "show.h"

#define N_ROUNDS 20000
#define ROUND_S 0.18
#define N_FRAMES 2000

/* An hour of five records a round: a drag on a tab bar, and two morphs of a gel glass. */
static char *
hour_scene (void)
{
  GString *scene = g_string_new ("glass, name=bar, role=tab-bar, rectangle=<100,100,360,62>\n"
                                 "glass, name=drop, gel=true, rectangle=<100,200,50,50>\n");

  for (int i = 0; i < N_ROUNDS; i++) {
    g_string_append_printf (scene,
                            "touch, time=%.2f, phase=down, x=%d, y=130\n"
                            "touch, time=%.2f, phase=move, x=%d, y=130\n"
                            "touch, time=%.2f, phase=up\n",
                            i * ROUND_S, 140 + i % 8 * 35, i * ROUND_S + 0.05, 410 - i % 8 * 35,
                            i * ROUND_S + 0.1);
    for (int half = 0; half < 2; half++)
      g_string_append_printf (
          scene, "animate, glass=drop, time=%.2f, ease=spring, rectangle=<%d,%d,50,%d>\n",
          (i + half / 2.0) * ROUND_S, 100 + (i + half) % 7 * 60, 200 + i % 3 * 9, 50 + i % 5);
  }
  return g_string_free (scene, FALSE);
}

/* With a negative rate it plays backwards, and sets a label before each frame. */
static void
time_frames (Show *show, double from_s, double rate)
{
  double started_ms = now_ms (CLOCK_PROCESS_CPUTIME_ID);

  show_seek (show, rate > 0 ? from_s : 0, 3600, rate);
  for (int i = 0; i < N_FRAMES; i++) {
    if (rate < 0)
      rig_set (show->rig, "drop::label=%d", i);
    show_at (show, from_s + rate * i / 60.0);
  }
  g_print ("A frame from %4.0f s %s: %.0f us\n", from_s, rate > 0 ? "on" : "back, with a new label",
           (now_ms (CLOCK_PROCESS_CPUTIME_ID) - started_ms) / N_FRAMES * 1e3);
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);

  g_autofree char *scene = hour_scene ();
  g_autoptr (Show) show = show_new (4, 4, scene, "scale=1 post-messages=false");
  double started_ms = now_ms (CLOCK_PROCESS_CPUTIME_ID);

  show_at (show, 0);
  g_print ("Loading, and the first frame: %.2f s\n",
           (now_ms (CLOCK_PROCESS_CPUTIME_ID) - started_ms) / 1e3);
  time_frames (show, 3560, 1);
  time_frames (show, 10, 1);
  time_frames (show, 3560, -1);
  return 0;
}
