/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "scene/record.h"

#include "scene/notation.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BLANKS " \t"
#define ENDS_VALUE ",;>}"
#define ENDS_WORD BLANKS ",;#=\"<>{}()"
/* What word processors and keyboards put in place of straight quotes. */
#define TYPOGRAPHIC_QUOTES "“”„‟‘’‚«»‹›"
#define GUILLEMETS "«»‹›"

typedef struct {
  const char *at;
  GlassRecord *record;
  GlassRecordKey *key;   /* The one that is being read, or else the last. */
  const char *bare_text; /* The last value, if it was text with no quotes. */
} Reader;

gboolean
glass_record_fail (GlassRecord *record, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (!record->is_wrong)
    glass_mistakes_add_valist (record->mistakes, record->line, format, arguments);
  va_end (arguments);
  record->is_wrong = TRUE;
  return FALSE;
}

/* Whether the key's value is text that is shown, and so may hold any punctuation. */
static gboolean
is_prose (const GlassRecordKey *key)
{
  return glass_properties[key->property].kind == GLASS_KIND_TEXT &&
         !(GLASS_PROPERTY_BIT (key->property) &
           (GLASS_BIT (GROUP) | GLASS_BIT (INSIDE) | GLASS_BIT (FONT_DESC)));
}

static const char *
skip_blanks (const char *text)
{
  return text + strspn (text, BLANKS);
}

/* Whether only blanks stand between here and the end of a value, or of the line. */
static gboolean
ends_value (const char *text)
{
  return strchr (ENDS_VALUE, *skip_blanks (text)) != NULL;
}

static gboolean
starts_with_one_of (const char *text, const char *characters)
{
  return (guchar) *text >= 0x80 && g_utf8_strchr (characters, -1, g_utf8_get_char (text));
}

/* The next character after any blanks. A comment reads as the end of the line. */
static char
peek (Reader *reader)
{
  reader->at = skip_blanks (reader->at);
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
expected (Reader *reader, const char *what, const char *key)
{
  g_autofree char *found =
      peek (reader) ? g_strdup_printf ("'%.30s'", reader->at) : g_strdup ("the end of the line");

  if (key)
    return glass_record_fail (reader->record, "found %s at \"%.60s\"; expected %s", found, key,
                              what);
  return glass_record_fail (reader->record, "found %s; expected %s", found, what);
}

static char *
keep_from (Reader *reader, const char *start)
{
  return g_string_chunk_insert_len (reader->record->strings, start, reader->at - start);
}

/* Up to the first of `ends` that no backslash protects. */
static void
skip_until (Reader *reader, const char *ends)
{
  while (*reader->at && !strchr (ends, *reader->at))
    reader->at += reader->at[0] == '\\' && reader->at[1] ? 2 : 1;
}

static char *
read_until (Reader *reader, const char *ends)
{
  const char *start = reader->at;

  skip_until (reader, ends);
  return keep_from (reader, start);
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

/* Whether `(type)value` is as GStreamer could have written it, unlike `(Live) Berlin`. */
static gboolean
is_cast (const char *type, const char *value)
{
  static const char *const texts[] = {"string", "str", "s", "gchararray", NULL};
  static const char *const numbers[] = {"int",   "i", "gint",   "uint",   "u", "guint",   "int64",
                                        "float", "f", "gfloat", "double", "d", "gdouble", NULL};

  return g_strv_contains (texts, type) || *value == '<' || *value == '{' ||
         (g_strv_contains (numbers, type) && !g_unichar_isalpha (g_utf8_get_char (value))) ||
         g_str_equal (type, "boolean");
}

/* GStreamer writes `(double)1`. The key knows its type, so the cast says nothing. */
static void
skip_cast (Reader *reader)
{
  const char *start = reader->at, *type = accept (reader, '(') ? read_name (reader) : NULL;

  if (!type || !accept (reader, ')') ||
      (is_prose (reader->key) && !is_cast (type, skip_blanks (reader->at))))
    reader->at = start;
}

/* Reads the text between typographic quotes, if there is such a pair here. A guillemet alone is
 * an arrow, as in <«Back, Next»>, so a pair of those holds no comma. */
static gboolean
read_typographic (Reader *reader, const char **text)
{
  if (!starts_with_one_of (reader->at, TYPOGRAPHIC_QUOTES))
    return FALSE;

  const char *start = g_utf8_next_char (reader->at);
  const char *stops = starts_with_one_of (reader->at, GUILLEMETS) ? "=\"," : "=\"";

  if (ends_value (start))
    return FALSE;
  for (const char *end = g_utf8_next_char (start); !strchr (stops, *end);
       end = g_utf8_next_char (end))
    if (starts_with_one_of (end, TYPOGRAPHIC_QUOTES) &&
        (ends_value (g_utf8_next_char (end)) || *skip_blanks (g_utf8_next_char (end)) == '#')) {
      reader->at = g_utf8_next_char (end);
      *text = g_string_chunk_insert_len (reader->record->strings, start, end - start);
      return TRUE;
    }
  return FALSE;
}

/* After a word with no quotes, # may begin a comment or belong to the text. */
static gboolean
check_hash (Reader *reader, const char *word)
{
  const char *hash = skip_blanks (reader->at);
  gboolean touches = hash == reader->at;

  if (*hash != '#')
    return TRUE;
  if (touches && !g_ascii_isdigit (*word) && g_ascii_isalnum (hash[1]))
    return glass_record_fail (reader->record,
                              "# follows '%.60s' directly; expected double quotes around text that "
                              "holds one, or a space before a comment",
                              word);
  if (is_prose (reader->key) && (touches || !strchr (BLANKS "#", hash[1])))
    glass_mistakes_add (reader->record->warnings, reader->record->line,
                        "'%.30s' after '%.60s' is taken as a comment; put double quotes around "
                        "text that holds a #, or a space on each side of a comment's",
                        hash, word);
  return TRUE;
}

/* A value with no quotes. */
static gboolean
read_word (Reader *reader, const char **word)
{
  const char *start = reader->at, *key = reader->key->name;

  if (glass_properties[reader->key->property].kind == GLASS_KIND_COLOR && *start == '#' &&
      g_ascii_isxdigit (start[1]))
    reader->at++;
  skip_until (reader, ENDS_WORD);
  if (reader->at == start && is_prose (reader->key) && (*start == '(' || *start == '#'))
    return glass_record_fail (reader->record,
                              "%s begins with %c; expected double quotes around such text, as in "
                              "\"%c%.*s\"",
                              key, *start, *start, (int) MIN (strcspn (start + 1, ENDS_VALUE), 60),
                              start + 1);
  if (reader->at == start)
    return expected (reader, *start == '#' ? "a value; # begins a comment" : "a value", key);
  /* Nobody writes an empty comment, so this is a word such as C#. */
  if (is_prose (reader->key) && ends_value (reader->at + strspn (reader->at, "#")))
    reader->at += strspn (reader->at, "#");
  *word = keep_from (reader, start);
  reader->bare_text =
      is_prose (reader->key) || reader->key->property == GLASS_PROPERTY_FONT_DESC ? *word : NULL;
  return check_hash (reader, *word);
}

static gboolean
unescape (Reader *reader, const char **text, const char *key)
{
  if (!strchr (*text, '\\'))
    return TRUE;

  g_autofree char *plain = glass_unescape (*text);

  if (!plain)
    return glass_record_fail (
        reader->record,
        "the escapes in \"%.60s\" do not make text; expected UTF-8, or \\u00e9 "
        "for é, with a backslash written as \\\\",
        key);
  *text = g_string_chunk_insert (reader->record->strings, plain);
  return TRUE;
}

static gboolean
read_item (Reader *reader, GlassRecordKey *key)
{
  const char **item = &key->items[key->n_items++];

  reader->bare_text = NULL;
  skip_cast (reader);
  if (accept (reader, '"')) {
    *item = read_until (reader, "\"");
    if (!accept (reader, '"'))
      return expected (reader, "a closing double quote", key->name);
  } else if (!read_typographic (reader, item)) {
    if (*reader->at == '\'' || starts_with_one_of (reader->at, "“„‘"))
      return expected (reader, "straight double quotes around text", key->name);
    if (!read_word (reader, item))
      return FALSE;
  }
  return unescape (reader, item, key->name);
}

static gboolean
read_list (Reader *reader, GlassRecordKey *key, char closer)
{
  key->is_list = TRUE;
  while (!accept (reader, closer)) {
    if (key->n_items == GLASS_MAX_ITEMS)
      return glass_record_fail (reader->record, "\"%.60s\" is too long; expected at most %d items",
                                key->name, GLASS_MAX_ITEMS);
    if (!read_item (reader, key))
      return FALSE;
    if (!accept (reader, ',') && peek (reader) != closer)
      return expected (reader,
                       reader->bare_text && peek (reader)
                           ? "a comma, and double quotes around text with spaces"
                       : closer == '>' ? "a comma or >"
                                       : "a comma or }",
                       key->name);
  }
  reader->bare_text = NULL;
  return TRUE;
}

/* What stands at `start` is not a key and its =. */
static gboolean
refuse_key (Reader *reader, const char *start, const char *name)
{
  if (reader->bare_text && !(name && glass_property_find (name))) {
    gboolean is_list = glass_properties[reader->key->property].is_list;

    return glass_record_fail (
        reader->record,
        "found '%.30s' after the text '%.60s'; expected %s, as in %s=%c%.60s,%.*s%c",
        skip_blanks (start), reader->bare_text,
        is_list ? "angle brackets around a list" : "double quotes around text with a comma",
        reader->key->name, is_list ? '<' : '"', reader->bare_text,
        (int) MIN (strcspn (start, ENDS_VALUE), 60), start, is_list ? '>' : '"');
  }
  if (!name)
    return expected (reader, "a field, as in tint=50", NULL);
  return expected (reader,
                   g_ascii_isdigit (*name) ? "a field, as in tint=50; numbers take a decimal point"
                                           : "= and a value",
                   name);
}

static gboolean
read_key (Reader *reader, const char *start)
{
  GlassRecord *record = reader->record;
  const char *name = read_name (reader);

  if (!name || !accept (reader, '='))
    return refuse_key (reader, start, name);
  if (glass_record_find (record, name))
    return glass_record_fail (reader->record, "\"%.60s\" is given twice; expected each field once",
                              name);
  if (record->n_keys == GLASS_MAX_KEYS)
    return glass_record_fail (reader->record, "too many fields; expected at most %d",
                              GLASS_MAX_KEYS);

  GlassRecordKey *key = reader->key = &record->keys[record->n_keys++];

  /* Not all of it is cleared, since few keys are long lists. */
  key->name = name;
  key->property = glass_property_find (name);
  key->is_list = key->n_items = 0;
  skip_cast (reader);
  if (accept (reader, '<'))
    return read_list (reader, key, '>');
  if (accept (reader, '{'))
    return read_list (reader, key, '}');
  return read_item (reader, key);
}

static gboolean
read_record (Reader *reader)
{
  GlassRecord *record = reader->record;

  record->kind = read_name (reader);
  while (record->kind && accept (reader, ',')) {
    const char *start = reader->at;

    if (!peek (reader) || peek (reader) == ';')
      break;
    if (!read_key (reader, start))
      return FALSE;
  }

  gboolean ended = accept (reader, ';');

  if (!peek (reader))
    return TRUE;
  if (!record->kind)
    return expected (reader, "a record: scene, glass, animate or touch", NULL);
  if (ended)
    return expected (reader, "nothing after the semicolon: one record a line", NULL);
  if (!reader->key)
    return expected (reader, "a comma, as in: glass, name=bar", record->kind);
  return expected (reader, "a comma between fields, and double quotes around text with spaces",
                   reader->key->name);
}

void
glass_record_parse (GlassRecord *record, const char *line, gsize length)
{
  record->line++;
  record->is_wrong = record->n_keys = 0;
  record->kind = NULL;
  g_string_chunk_clear (record->strings);
  if (length > GLASS_MAX_SCENE_LINE_BYTES) {
    glass_record_fail (record, "the line is too long; expected at most %d bytes",
                       GLASS_MAX_SCENE_LINE_BYTES);
  } else if (!g_utf8_validate_len (line, length, NULL)) {
    glass_record_fail (record, "the text is in another encoding; expected UTF-8");
  } else if (length > 0) {
    line = g_string_chunk_insert_len (record->strings, line, length);
    /* On any line, as files may have been joined. */
    line += g_str_has_prefix (line, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
    read_record (&(Reader){line, record});
  }
}

const GlassRecordKey *
glass_record_find (const GlassRecord *record, const char *name)
{
  for (int i = 0; i < record->n_keys; i++)
    if (strcmp (record->keys[i].name, name) == 0)
      return &record->keys[i];
  return NULL;
}
