/* A bot for the arena: it fires at random, and next to a hit when it has one.
 *
 *     cc docs/examples/bot.c -o bot
 *     naval arena exec:./bot hunt
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each cell's answer, or 0 before it is fired at. The rim spares checking for the edge. */
static char board[12][12];
static int row, column; /* the latest shot */

static int hits_beside(int r, int c) {
    return (board[r - 1][c] == 'T') + (board[r + 1][c] == 'T') +
           (board[r][c - 1] == 'T') + (board[r][c + 1] == 'T');
}

static void fire(void) {
    int best = -1;
    for (int r = 1; r <= 10; r++)
        for (int c = 1; c <= 10; c++) {
            int score = 1000 * hits_beside(r, c) + rand() % 1000;
            if (!board[r][c] && score > best) {
                best = score;
                row = r;
                column = c;
            }
        }
    printf("%d;%d\n", row, column);
    fflush(stdout); /* or the arena waits for a line that is still in the buffer */
}

int main(void) {
    char line[64];
    int seed, sunk = 0;
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "new %d", &seed) == 1) {
            srand(seed);
            memset(board, 0, sizeof board);
            sunk = 0;
        } else {
            board[row][column] = line[0];
            if (line[0] == 'H') sunk++;
        }
        if (sunk < 5) fire();
    }
    return 0;
}
