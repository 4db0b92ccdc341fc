/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "state/links.h"

static GlassNode *
find_listed (const GlassNodeList *list, const char *name)
{
  GlassNode *node = name ? g_hash_table_lookup (list->by_name, name) : NULL;

  return node && node->is_listed ? node : NULL;
}

/* A link to a glass that has gone is checked again, and so gets the warning of a wrong name. */
static void
drop_lost_links (gpointer name, gpointer data, gpointer unused)
{
  GlassNode *node = data;

  if (node->parent && !node->parent->is_listed) {
    node->parent = NULL;
    node->unchecked |= GLASS_BIT (INSIDE);
  }
  if (node->source && !node->source->is_listed) {
    node->source = NULL;
    node->unchecked |= GLASS_BIT (SOURCE);
  }
}

/* Keeps the parent only if no glass is then inside itself, or too deep. */
static gboolean
try_parent (GlassNodeList *list, GlassNode *node, GlassNode *parent)
{
  GlassNode *before = node->parent;

  node->parent = parent;
  for (guint i = 0; i < list->nodes->len; i++) {
    int depth = 0;

    for (const GlassNode *around = glass_nodes_at (list, i)->parent; around;
         around = around->parent)
      if (++depth > GLASS_MAX_NESTING) {
        node->parent = before;
        return FALSE;
      }
  }
  return TRUE;
}

/* A source may not itself depend on a source, so that placing never goes round in a circle. */
static gboolean
can_be_source (const GlassNode *source)
{
  for (const GlassNode *around = source; around; around = around->parent)
    if (glass_has_text (around->base.source))
      return FALSE;
  return source != NULL;
}

static void
link_source (GlassNodeList *list, GlassNode *node, GError **error)
{
  const char *name = node->base.source;
  const GlassNode *source = find_listed (list, name);

  if (can_be_source (source) || !glass_has_text (name))
    node->source = source;
  else if (node->unchecked & GLASS_BIT (SOURCE) && !*error)
    g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
                 "%s: source=%s must name another glass, which has no source itself",
                 node->entry->name, name);
  if (!can_be_source (node->source))
    node->source = NULL;
  node->unchecked = 0;
}

void
glass_nodes_link (GlassNodeList *list, GError **error)
{
  const GlassNode *host_below = NULL;

  g_hash_table_foreach (list->by_name, drop_lost_links, NULL);
  /* Glasses leave their parents first, so that two can change places. */
  for (guint i = 0; i < list->nodes->len; i++) {
    GlassNode *node = glass_nodes_at (list, i);

    if (!glass_has_text (node->base.inside))
      node->parent = NULL;
  }
  for (guint i = 0; i < list->nodes->len; i++) {
    GlassNode *node = glass_nodes_at (list, i);
    GlassNode *parent = find_listed (list, node->base.inside);
    gboolean linked = parent ? parent == node->parent || try_parent (list, node, parent)
                             : !glass_has_text (node->base.inside);

    if (!linked && node->unchecked & GLASS_BIT (INSIDE) && !*error)
      g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
                   "%s: inside=%s must name another glass, which is not inside this one, nor "
                   "inside %d others",
                   node->entry->name, node->base.inside, GLASS_MAX_NESTING);
  }
  for (guint i = 0; i < list->nodes->len; i++) {
    GlassNode *node = glass_nodes_at (list, i);

    link_source (list, node, error);
    node->host = glass_roles[node->base.role].needs_host ? host_below : NULL;
    for (const GlassNode *around = node->parent; around; around = around->parent)
      node->host = glass_roles[around->base.role].is_host ? around : node->host;
    host_below = glass_roles[node->base.role].is_host ? node : host_below;
  }
}
