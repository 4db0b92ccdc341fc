/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "gl/tables.h"

#include "gl/pair.h"

#define N_TABLES 11
#define N_COLUMNS (8 * GLASS_CURVE_STEPS + 3 * GLASS_LOBE_STEPS)

typedef struct {
  const char *name;
  const float *values;
  int steps;
  float extent_px;
  int column;
  float largest;
} Table;

static void
list_tables (const GlassPlan *plan, guint pane_index, Table tables[N_TABLES])
{
  const GlassPane *pane = &g_array_index (plan->panes, GlassPane, pane_index);
  const GlassEdge *edge = &pane->edge;
#define CURVE(name) #name, edge->name.values, GLASS_CURVE_STEPS, edge->name.extent_px
#define LOBE(name) #name, edge->name.values, GLASS_LOBE_STEPS
  const Table listed[N_TABLES] = {
      {CURVE (shift)},
      {CURVE (straight_shift)},
      {CURVE (fringe)},
      {CURVE (shade)},
      {CURVE (fade)},
      {CURVE (rim)},
      {"level", pane->face.level.values, GLASS_CURVE_STEPS, pane->face.level.extent_px},
      {CURVE (shadow)},
      {LOBE (rim_lobe)},
      {"contour_lobe", edge->contour.lobe.values, GLASS_LOBE_STEPS},
      {LOBE (shadow_lobe)},
  };

  for (int i = 0, column = 0; i < N_TABLES; column += listed[i++].steps) {
    tables[i] = listed[i];
    tables[i].column = column;
    for (int j = 0; j <= tables[i].steps; j++)
      tables[i].largest = MAX (tables[i].largest, fabsf (tables[i].values[j]));
  }
}

static void
pack_row (guint8 *row, const GlassPlan *plan, guint pane_index)
{
  Table tables[N_TABLES];

  list_tables (plan, pane_index, tables);
  for (const Table *table = tables; table < tables + N_TABLES; table++)
    for (int i = 0; i < table->steps && table->largest > 0; i++)
      glass_gl_pack_pair (row + 4 * (table->column + i), table->values[i] / table->largest,
                          table->values[i + 1] / table->largest);
}

void
glass_gl_tables_load (GlassGlDevice *device, const GlassPlan *plan, guint pane_index)
{
  int n_rows = MIN (plan->panes->len - pane_index, GLASS_GL_TABLE_ROWS);

  if (pane_index % GLASS_GL_TABLE_ROWS != 0)
    return;

  g_autofree guint8 *texels = g_malloc0_n (n_rows, 4 * N_COLUMNS);

  for (int row = 0; row < n_rows; row++)
    pack_row (texels + 4 * N_COLUMNS * row, plan, pane_index + row);
  glass_gl_texture_resize (device, &device->tables, N_COLUMNS, GLASS_GL_TABLE_ROWS,
                           GLASS_GL_NUMBERS);
  glass_gl_upload (device, &device->tables, (GlassBox){0, 0, N_COLUMNS, n_rows}, texels);
}

void
glass_gl_tables_bind (GlassGlDevice *device, const GlassPlan *plan, guint pane_index)
{
  Table listed[N_TABLES];

  list_tables (plan, pane_index, listed);
  for (const Table *table = listed; table < listed + N_TABLES; table++)
    gst_gl_shader_set_uniform_4f (device->program, table->name, table->column, table->steps,
                                  table->largest, table->extent_px);
  gst_gl_shader_set_uniform_2f (device->program, "tables_place", 1.0f / N_COLUMNS,
                                (pane_index % GLASS_GL_TABLE_ROWS + 0.5f) / GLASS_GL_TABLE_ROWS);
  glass_gl_bind (device, "tables", &device->tables);
}
