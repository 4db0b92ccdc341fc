/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "chapters.h"

static void
chapter_clear (gpointer chapter)
{
  g_free (((Chapter *) chapter)->title);
}

GArray *
chapters_new (void)
{
  GArray *chapters = g_array_new (FALSE, FALSE, sizeof (Chapter));

  g_array_set_clear_func (chapters, chapter_clear);
  return chapters;
}

void
chapters_add (GArray *chapters, GstClockTime start, GstClockTime end, char *title)
{
  g_array_append_vals (chapters, &(Chapter){start, end, title ? title : g_strdup ("")}, 1);
}

static int
by_start (gconstpointer a, gconstpointer b)
{
  GstClockTime first = ((const Chapter *) a)->start, second = ((const Chapter *) b)->start;

  return (first > second) - (first < second);
}

void
chapters_fit (GArray *chapters, GstClockTime origin, GstClockTime duration)
{
  GstClockTime next_start = duration;

  g_array_sort (chapters, by_start);
  for (guint i = chapters->len; i-- > 0;) {
    Chapter *chapter = &g_array_index (chapters, Chapter, i);

    chapter->start -= MIN (origin, chapter->start);
    chapter->end = GST_CLOCK_TIME_IS_VALID (chapter->end)
                       ? chapter->end - MIN (origin, chapter->end)
                       : MAX (next_start, chapter->start);
    next_start = chapter->start;
  }
}

static void
add_entries (GArray *chapters, const GList *entries)
{
  for (; entries; entries = entries->next) {
    const GstTocEntry *entry = entries->data;
    const GstTagList *tags = gst_toc_entry_get_tags (entry);
    char *title = NULL;
    gint64 start, end;

    if (gst_toc_entry_is_alternative (entry)) {
      add_entries (chapters, gst_toc_entry_get_sub_entries (entry));
      return;
    }
    gst_toc_entry_get_start_stop_times (entry, &start, &end);
    if (tags)
      gst_tag_list_get_string_index (tags, GST_TAG_TITLE, 0, &title);
    chapters_add (chapters, MAX (start, 0), end, title);
    add_entries (chapters, gst_toc_entry_get_sub_entries (entry));
  }
}

void
chapters_read_toc (GArray *chapters, const GstToc *toc)
{
  add_entries (chapters, gst_toc_get_entries (toc));
}

GstToc *
chapters_to_toc (const GArray *chapters)
{
  GstToc *toc = gst_toc_new (GST_TOC_SCOPE_GLOBAL);
  GstTocEntry *edition = gst_toc_entry_new (GST_TOC_ENTRY_TYPE_EDITION, "edition");

  for (guint i = 0; i < chapters->len; i++) {
    const Chapter *chapter = &g_array_index (chapters, Chapter, i);
    g_autofree char *id = g_strdup_printf ("%u", i + 1);
    GstTocEntry *entry = gst_toc_entry_new (GST_TOC_ENTRY_TYPE_CHAPTER, id);

    gst_toc_entry_set_start_stop_times (entry, chapter->start, chapter->end);
    if (*chapter->title)
      gst_toc_entry_set_tags (entry, gst_tag_list_new (GST_TAG_TITLE, chapter->title, NULL));
    gst_toc_entry_append_sub_entry (edition, entry);
  }
  gst_toc_append_entry (toc, edition);
  return toc;
}
