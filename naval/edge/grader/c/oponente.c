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

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { MOST_SHOTS = 100, MOST_CELLS = 10, MOST_NOTES = 500, SKIPPED_SECONDS = 10 };

struct oponente {
    int alive;
    char answers[MOST_SHOTS + 2];
    int answered;
    coordenada_t shots[MOST_SHOTS];
    int shot_count;
    int fired;
};

static oponente_t rival;
static double paused; /* seconds that the program has asked to sleep since the last note */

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
    paused = 0;
}

static void end_of_script(void) {
    note("fin", NULL, 0);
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

/* A program that is stopped at a limit tells whether it had read past the end of its input. */
static void last_words(int number) {
    if (feof(stdin)) note("eof", NULL, 0);
    signal(number, SIG_DFL);
    raise(number);
}

__attribute__((constructor)) static void read_script(void) {
    signal(SIGXCPU, last_words);
    signal(SIGXFSZ, last_words);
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

/* Pauses for effect take no time, up to SKIPPED_SECONDS a turn. More than that is a real wait. */
static int pause_for(double seconds) {
    paused += seconds;
    if (paused > SKIPPED_SECONDS) poll(NULL, 0, seconds < 1000 ? (int)(seconds * 1000) : -1);
    return 0;
}

__attribute__((weak)) unsigned sleep(unsigned seconds) { return (unsigned)pause_for(seconds); }

__attribute__((weak)) int usleep(useconds_t microseconds) { return pause_for(microseconds / 1e6); }

__attribute__((weak)) int nanosleep(const struct timespec *length, struct timespec *left) {
    (void)left;
    return pause_for((double)length->tv_sec + (double)length->tv_nsec / 1e9);
}
