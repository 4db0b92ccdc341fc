/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/text.h"

#include <string.h>

#include "media/messages.h"

/* Tabs part the cells. One that is NAN becomes a dash. */
static void G_GNUC_PRINTF (2, 3) add_row (GPtrArray *rows, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);

  g_autofree char *line = g_strdup_vprintf (format, arguments);
  char **cells = g_strsplit (line, "\t", 0);

  va_end (arguments);
  for (char **cell = cells; *cell; cell++)
    if (g_str_has_suffix (*cell, "nan"))
      g_strlcpy (*cell, "-", 2);
  g_ptr_array_add (rows, cells);
}

static void
add_moves (GPtrArray *rows, const Report *report)
{
  add_row (rows, "move\tstart s\tlasts s\tdropped\tlag ms\terror\tregion");
  for (EACH (Move, move, report->capture->moves))
    add_row (rows, "%u\t%.3f\t%.3f\t%u\t%+.1f\t%.3f\t<%d,%d,%d,%d>", rows->len, move->start_s,
             move->end_s - move->start_s, move->n_missed, 1000 * move->lag_s, move->error,
             move->region.x0, move->region.y0, move->region.x1 - move->region.x0,
             move->region.y1 - move->region.y0);
}

static void
add_errors (GPtrArray *rows, const Report *report)
{
  const Tally *tallies = report->comparison->tallies;

  add_row (rows, "levels\trms\tmaximum\tPSNR dB");
  for (int zone = 0; zone < report_count_zones (report); zone++)
    if (tallies[zone].n_pixels > 0)
      add_row (rows, "%s\t%.2f\t%d\t%.1f", zone_names[zone], tally_rms (&tallies[zone]),
               tallies[zone].maximum, tally_psnr (&tallies[zone]));
}

static void
add_glasses (GPtrArray *rows, const Report *report)
{
  add_row (rows, "glass\trectangle\tradius\tfrom s\tface\tlens\trim\tlook");
  for (EACH (FittedGlass, fitted, report->fit->glasses)) {
    const Tally *tallies = comparison_glass (report->comparison, fitted->name)->tallies;
    const Glass *glass = &fitted->glass;
    g_autoptr (GString) look = g_string_new (glass->role);
    Outline at = glass->outline;

    if (glass->n_tabs > 0)
      g_string_append_printf (look, " at tab %d of %d", glass->selected + 1, glass->n_tabs);
    if (!isnan (fitted->explained))
      glass_append_look (glass, look);
    add_row (rows, "%s\t<%.1f,%.1f,%.1f,%.1f>\t%.1f\t%.2f\t%.2f\t%.2f\t%.2f\t%s", fitted->name,
             at.x, at.y, at.width, at.height, at.radius,
             MAX (track_at (&fitted->track, 0)->time_s, 0), tally_rms (&tallies[ZONE_FACE]),
             tally_rms (&tallies[ZONE_LENS]), tally_rms (&tallies[ZONE_RIM]), look->str);
  }
}

static void
add_springs (GPtrArray *rows, const Report *report)
{
  static const char *const axes[] = {[AXIS_X] = "x", [AXIS_Y] = "y", [BOTH_AXES] = "x and y"};

  add_row (rows, "spring\tstart s\tstiffness\tdamping\ttravel px\trms px\talong");
  for (EACH (FittedGlass, fitted, report->fit->glasses))
    for (EACH (Spring, spring, fitted->springs))
      add_row (rows, "%s\t%.3f\t%.0f\t%.2f\t%.0f\t%.1f\t%s", fitted->name, spring->start_s,
               spring->stiffness, spring->damping,
               axes_distance (spring->axes, spring->from, spring->to), spring->rms_px,
               axes[spring->axes]);
}

GPtrArray *
text_table (const Report *report, Table table)
{
  static void (*const add[N_TABLES]) (GPtrArray *, const Report *) = {add_moves, add_errors,
                                                                      add_glasses, add_springs};
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  if (table < TABLE_GLASSES || report->fit)
    add[table](rows, report);
  if (rows->len == 1)
    g_ptr_array_set_size (rows, 0);
  return rows;
}

/* The first column and the last are set to the left. */
static void
print_table (const GPtrArray *rows)
{
  char ***cells = (char ***) rows->pdata;
  int widths[16] = {0};

  for (guint row = 0; row < rows->len; row++)
    for (int i = 0; cells[row][i]; i++)
      widths[i] = MAX (widths[i], (int) strlen (cells[row][i]));
  for (guint row = 0; row < rows->len; row++)
    for (int i = 0; cells[row][i]; i++)
      if (cells[row][i + 1])
        g_print ("%*s  ", i ? widths[i] : -widths[i], cells[row][i]);
      else
        g_print ("%s\n%s", cells[row][i], row + 1 < rows->len ? "" : "\n");
}

void
text_print (const Report *report)
{
  for (Table table = 0; table < N_TABLES; table++) {
    g_autoptr (GPtrArray) rows = text_table (report, table);

    print_table (rows);
  }
  for (guint i = 0; i < report->findings->len; i++)
    g_print ("%s\n", (char *) report->findings->pdata[i]);
  for (guint i = 0; i < report->warnings->len; i++)
    warn ("%s", (char *) report->warnings->pdata[i]);
  for (guint i = 0; i < report->failures->len; i++)
    g_printerr ("glass-compare: %s\n", (char *) report->failures->pdata[i]);
}
