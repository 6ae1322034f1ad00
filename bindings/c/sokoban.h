/* Solves, hints, analyses and makes Sokoban levels. docs/embedding.md lists the requests.
 *
 * All text is UTF-8. One Sokoban serves one thread at a time, and several are independent. No
 * function starts a thread, and none unwinds: a fault in the library comes back as a refusal. */
#ifndef SOKOBAN_H
#define SOKOBAN_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Sokoban Sokoban;

Sokoban *sokoban_new(void);

/* Frees it, and every string that it has given. NULL is allowed. */
void sokoban_free(Sokoban *sokoban);

/* Answers the request `name`, whose `fields` are a JSON object. The reply is JSON too:
 * {"answer": ...} or {"refusal": {"message": ...}}. It is NULL only if `sokoban` is.
 *
 * The reply, and the strings from sokoban_get, last until the next sokoban_ask has returned. */
const char *sokoban_ask(Sokoban *sokoban, const char *name, const char *fields);

/* A part of the last reply, for a program without a JSON parser. `path` is a JSON Pointer, such as
 * "/answer/hint/moves". A string comes without quotes, and any other value as JSON. It is NULL if
 * the part is null or missing. */
const char *sokoban_get(Sokoban *sokoban, const char *path);

#ifdef __cplusplus
}
#endif

#endif
