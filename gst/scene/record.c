/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/record.h"

#include <string.h>

#define BLANKS " \t"
#define ENDS_WORD BLANKS ",;#=\"<>{}()"

typedef struct {
  const char *at;
  GStringChunk *strings;
  GError **error;
} Reader;

gboolean
glass_scene_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);

  g_autofree char *message = g_strdup_vprintf (format, arguments);
  /* A quotation that was cut short may end in half a character. */
  g_autofree char *valid = g_utf8_make_valid (message, -1);

  va_end (arguments);
  g_set_error_literal (error, GLASS_SCENE_ERROR, 0, valid);
  return FALSE;
}

static char
peek (Reader *reader)
{
  reader->at += strspn (reader->at, BLANKS);
  return *reader->at == '#' ? '\0' : *reader->at;
}

static gboolean
accept (Reader *reader, char wanted)
{
  if (peek (reader) != wanted)
    return FALSE;
  reader->at++;
  return TRUE;
}

static gboolean
expected (Reader *reader, const char *what, const char *field)
{
  g_autofree char *found =
      peek (reader) ? g_strdup_printf ("'%.30s'", reader->at) : g_strdup ("the end of the line");

  if (field)
    return glass_scene_fail (reader->error, "found %s at \"%.60s\"; expected %s", found, field,
                             what);
  return glass_scene_fail (reader->error, "found %s; expected %s", found, what);
}

/* Up to the first of `ends` that no backslash protects. */
static char *
read_until (Reader *reader, const char *ends)
{
  const char *start = reader->at;

  while (*reader->at && !strchr (ends, *reader->at))
    reader->at += reader->at[0] == '\\' && reader->at[1] ? 2 : 1;
  return g_string_chunk_insert_len (reader->strings, start, reader->at - start);
}

static const char *
read_name (Reader *reader)
{
  peek (reader);

  char *name = read_until (reader, ENDS_WORD);

  for (char *letter = name; *letter; letter++)
    *letter = *letter == '_' ? '-' : g_ascii_tolower (*letter);
  return *name ? name : NULL;
}

/* GStreamer writes `(double)1`. The field knows its type, so the cast says nothing. */
static void
skip_cast (Reader *reader)
{
  const char *start = reader->at;

  if (!(accept (reader, '(') && read_name (reader) && accept (reader, ')')))
    reader->at = start;
}

static gboolean
unescape (Reader *reader, const char **text, const char *field)
{
  if (!strchr (*text, '\\'))
    return TRUE;

  /* The space keeps a last backslash from escaping nothing. */
  g_autofree char *padded = g_strconcat (*text, " ", NULL);
  g_autofree char *plain = g_strcompress (padded);

  if (!g_str_has_suffix (plain, " ") || !g_utf8_validate (plain, -1, NULL))
    return glass_scene_fail (reader->error,
                             "the escapes in \"%.60s\" do not make text; expected UTF-8, with a "
                             "backslash written as \\\\",
                             field);
  *text = g_string_chunk_insert_len (reader->strings, plain, strlen (plain) - 1);
  return TRUE;
}

static gboolean
read_item (Reader *reader, GlassRecordField *field)
{
  const char **item = &field->items[field->n_items++];

  skip_cast (reader);
  if (accept (reader, '"')) {
    *item = read_until (reader, "\"");
    if (!accept (reader, '"'))
      return expected (reader, "a closing double quote", field->name);
  } else if (*reader->at == '\'' || g_str_has_prefix (reader->at, "“") ||
             g_str_has_prefix (reader->at, "‘")) {
    return expected (reader, "straight double quotes around text", field->name);
  } else {
    *item = read_until (reader, ENDS_WORD);
    if (!**item)
      return expected (reader,
                       *reader->at == '#'
                           ? "a value; # begins a comment, and a colour is 0xAARRGGBB"
                           : "a value",
                       field->name);
    if (*reader->at == '#' && !g_ascii_isdigit (**item) && g_ascii_isalnum (reader->at[1]))
      return glass_scene_fail (
          reader->error,
          "# follows '%.60s' directly; expected double quotes around text that "
          "holds one, or a space before a comment",
          *item);
  }
  return unescape (reader, item, field->name);
}

static gboolean
read_list (Reader *reader, GlassRecordField *field, char closer)
{
  field->is_list = TRUE;
  while (!accept (reader, closer)) {
    if (field->n_items == GLASS_MAX_ITEMS)
      return glass_scene_fail (reader->error, "\"%.60s\" is too long; expected at most %d items",
                               field->name, GLASS_MAX_ITEMS);
    if (!read_item (reader, field))
      return FALSE;
    if (!accept (reader, ',') && peek (reader) != closer)
      return expected (reader, closer == '>' ? "a comma or >" : "a comma or }", field->name);
  }
  return TRUE;
}

static gboolean
read_field (Reader *reader, GlassRecord *record)
{
  const char *name = read_name (reader);

  if (!name)
    return expected (reader, "a field, as in tint=50", NULL);
  if (!accept (reader, '='))
    return expected (reader,
                     g_ascii_isdigit (*name)
                         ? "a field, as in tint=50; numbers take a decimal point"
                         : "= and a value",
                     name);
  if (glass_record_find (record, name))
    return glass_scene_fail (reader->error, "\"%.60s\" is given twice; expected each field once",
                             name);
  if (record->n_fields == GLASS_MAX_FIELDS)
    return glass_scene_fail (reader->error, "too many fields; expected at most %d",
                             GLASS_MAX_FIELDS);

  GlassRecordField *field = &record->fields[record->n_fields++];

  *field = (GlassRecordField){name};
  skip_cast (reader);
  if (accept (reader, '<'))
    return read_list (reader, field, '>');
  if (accept (reader, '{'))
    return read_list (reader, field, '}');
  return read_item (reader, field);
}

gboolean
glass_record_parse (GlassRecord *record, const char *line, GStringChunk *strings, GError **error)
{
  Reader reader = {line, strings, error};

  record->n_fields = 0;
  record->kind = read_name (&reader);
  while (record->kind && accept (&reader, ',') && peek (&reader) && peek (&reader) != ';')
    if (!read_field (&reader, record))
      return FALSE;

  gboolean ended = accept (&reader, ';');

  if (!peek (&reader))
    return TRUE;
  if (!record->kind)
    return expected (&reader, "a record: scene, glass, animate or touch", NULL);
  if (ended)
    return expected (&reader, "nothing after the semicolon: one record a line", NULL);
  if (record->n_fields == 0)
    return expected (&reader, "a comma, as in: glass, name=bar", record->kind);
  return expected (&reader, "a comma between fields, and double quotes around text with spaces",
                   record->fields[record->n_fields - 1].name);
}

const GlassRecordField *
glass_record_find (const GlassRecord *record, const char *name)
{
  for (int i = 0; i < record->n_fields; i++)
    if (strcmp (record->fields[i].name, name) == 0)
      return &record->fields[i];
  return NULL;
}
