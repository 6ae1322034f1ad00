/* Every bad request gets a reply, and the next one an answer. It prints each check that fails. */
#include <stdio.h>
#include <string.h>
#include "sokoban.h"

static void expect(Sokoban *sokoban, const char *name, const char *fields, const char *path,
                   const char *words) {
    const char *reply = sokoban_ask(sokoban, name, fields), *part = sokoban_get(sokoban, path);
    if (!part || !strstr(part, words)) printf("no \"%s\" at %s in %s\n", words, path, reply);
}

int main(void) {
    const char *refusal = "/refusal/message";
    Sokoban *sokoban = sokoban_new();
    if (sokoban_ask(NULL, "solve", "{}") || sokoban_get(NULL, "") || sokoban_get(sokoban, NULL))
        puts("a null pointer got a reply");
    sokoban_free(NULL);
    expect(sokoban, NULL, "{}", refusal, "null pointer");
    expect(sokoban, "solve", NULL, refusal, "null pointer");
    expect(sokoban, "fly\xff", "{}", refusal, "no request named");
    expect(sokoban, "run", "{\"milliseconds\": 1}", refusal, "no search");
    expect(sokoban, "run", "{\"milliseconds\": -1}", refusal, "negative");
    expect(sokoban, "solve", "{\"board\": \"\xff", "/answer/error", "bad request");
    expect(sokoban, "solve", "{\"board\": \"4#|#@$#|4#\"}", "/answer/status", "invalid");
    expect(sokoban, "forgeLevels", "{\"sead\": 1}", refusal, "unknown field");
    expect(sokoban, "forgeMap", "{\"size\": [0, 4000000000]}", refusal, "4000000000");
    expect(sokoban, "limitMemory", "{\"mebibytes\": 16}", "", "answer");
    expect(sokoban, "analyze", "{\"board\": \"5#|#@$.#|5#\"}", "/answer/pushes", "1");
    expect(sokoban, "hint", "{\"board\": \"5#|#@$.#|5#\"}", "/answer/hint/box", "[1,2]");
    sokoban_free(sokoban);
    return 0;
}
