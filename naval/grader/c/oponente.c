/* An opponent that knows no rule of the game: it follows a script, and notes every call.
 *
 * oponente.guion holds a word with its answers, closed by a full stop, and then the row and
 * column of each of its shots. oponente.traza gets a line for each call: its name, how many
 * bytes the screen had by then, and its coordinates. When the script runs out, so does the run.
 *
 * It keeps no pointer to the player's ships and allocates nothing, so the program may free its
 * ships at any time, and every leak is the program's own.
 */
#define _DEFAULT_SOURCE
#include "oponente.h"

#include <stdio.h>
#include <unistd.h>

static void note(const char *name, const coordenada_t *cells, int count);
#include "harness.h"

enum { MOST_SHOTS = 100, MOST_CELLS = 10, MOST_NOTES = 500 };

struct oponente {
    int alive;
    char answers[MOST_SHOTS + 2];
    int answered;
    coordenada_t shots[MOST_SHOTS];
    int shot_count;
    int fired;
};

static oponente_t rival;

static void note(const char *name, const coordenada_t *cells, int count) {
    static int notes;
    fflush(stdout);
    FILE *trace = fopen("oponente.traza", "a");
    if (!trace || ++notes > MOST_NOTES) _exit(0);
    fprintf(trace, "%s %ld", name, (long)lseek(STDOUT_FILENO, 0, SEEK_CUR));
    for (int i = 0; i < count && i < MOST_CELLS; i++)
        fprintf(trace, " %d;%d", cells[i].fila, cells[i].columna);
    fprintf(trace, "\n");
    fclose(trace);
    new_turn();
}

static void end_of_script(void) {
    note("fin", NULL, 0);
    fputs("\n[oponente.o: fin del guion]\n", stderr);
    _exit(0);
}

static void require_alive(const oponente_t *oponente) {
    if (oponente != &rival || !rival.alive) note("invalido", NULL, 0);
}

oponente_t *oponente_crear(barco_t barcos_jugador[CANT_BARCOS]) {
    note("crear", NULL, 0);
    for (int i = 0; i < CANT_BARCOS; i++)
        note("barco", barcos_jugador[i].posiciones, barcos_jugador[i].largo);
    rival.alive++;
    return &rival;
}

char oponente_recibe_disparo(oponente_t *oponente, coordenada_t disparo) {
    require_alive(oponente);
    note("recibe", &disparo, 1);
    if (rival.answers[rival.answered] == '.') end_of_script();
    return rival.answers[rival.answered++];
}

coordenada_t oponente_realiza_disparo(oponente_t *oponente) {
    require_alive(oponente);
    note("realiza", &rival.shots[rival.fired], rival.fired < rival.shot_count);
    if (rival.fired == rival.shot_count) end_of_script();
    return rival.shots[rival.fired++];
}

void oponente_destruir(oponente_t *oponente) {
    require_alive(oponente);
    note("destruir", NULL, 0);
    rival.alive--;
}

__attribute__((constructor)) static void read_script(void) {
    start_harness();
    rival.answers[0] = '.';
    FILE *script = fopen("oponente.guion", "r");
    if (!script) return;
    if (fscanf(script, "%101s", rival.answers) == 1) {
        coordenada_t shot;
        while (rival.shot_count < MOST_SHOTS &&
               fscanf(script, "%d;%d", &shot.fila, &shot.columna) == 2)
            rival.shots[rival.shot_count++] = shot;
    }
    fclose(script);
}
