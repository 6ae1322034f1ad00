#include <stdio.h>
#include <string.h>
#include "sokoban.h"

int main(void) {
    const char *board = "7#|#5-#|#-$#$-#|#.-@-.#|7#", *hint;
    char moves[1000] = "", request[1200];
    Sokoban *sokoban = sokoban_new();
    do {
        snprintf(request, sizeof request,
                 "{\"board\": \"%s\", \"moves\": \"%s\", \"optimize\": \"none\"}", board, moves);
        sokoban_ask(sokoban, "start", request);
        do /* A game draws a frame between two slices. */
            sokoban_ask(sokoban, "run", "{\"milliseconds\": 8}");
        while (strcmp(sokoban_get(sokoban, "/answer/finished"), "true") != 0);
        hint = sokoban_get(sokoban, "/answer/hint/moves");
        if (hint) strncat(moves, hint, sizeof moves - strlen(moves) - 1);
    } while (hint);
    int is_won = strcmp(sokoban_get(sokoban, "/answer/report/status"), "solved") == 0;
    printf("%s: %s\n", is_won ? "Won" : "Stuck", moves);
    sokoban_free(sokoban);
    return !is_won;
}
