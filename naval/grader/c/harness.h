/* The part of oponente.c that is no opponent: what can only be done from inside the program. */
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>

enum { LONGEST_PAUSE = 10, PAUSES_IN_A_TURN = 60, FORKS_IN_A_TURN = 64, FILES_LOOKED_AT = 16 };
enum { MARKS_IN_A_TURN = 100 };

static double paused; /* seconds, in this turn */
static int *forks;    /* in this turn, by the program and all its children */
static int files_at_start;
static double unmarked; /* seconds paused since the last mark */
static int marks;       /* in this turn */

static void new_turn(void) {
    paused = 0;
    unmarked = 0;
    marks = 0;
    *forks = 0;
}

/* Each half second of pause leaves a code, which screen.py knows and no terminal shows. */
static void mark_pause(double seconds) {
    unmarked += seconds;
    if (unmarked < 0.5 || marks == MARKS_IN_A_TURN) return;
    unmarked = 0;
    marks++;
    fflush(stdout);
    write(STDOUT_FILENO, "\033[0z", 4);
}

/* Pauses for effect take no time. One that is too long for that is a real wait. */
static int pause_for(double seconds) {
    mark_pause(seconds);
    paused += seconds;
    if (seconds > LONGEST_PAUSE || paused > PAUSES_IN_A_TURN) poll(NULL, 0, -1);
    return 0;
}

/* These are weak, so a program may have its own of the same name. */
__attribute__((weak)) unsigned sleep(unsigned seconds) { return (unsigned)pause_for(seconds); }

__attribute__((weak)) int usleep(useconds_t microseconds) { return pause_for(microseconds / 1e6); }

__attribute__((weak)) int nanosleep(const struct timespec *length, struct timespec *left) {
    return pause_for((double)length->tv_sec + (double)length->tv_nsec / 1e9);
}

/* C99 has no sleep, so some programs pause by watching a clock. Each look moves it on. */
__attribute__((weak)) clock_t clock(void) {
    static clock_t ticks;
    mark_pause(0.01);
    return ticks += CLOCKS_PER_SEC / 100;
}

__attribute__((weak)) time_t time(time_t *copy) {
    static time_t looks;
    struct timeval now;
    gettimeofday(&now, NULL);
    if (looks > 0) mark_pause(0.5);
    time_t seconds = now.tv_sec + looks++;
    if (copy) *copy = seconds;
    return seconds;
}

/* A terminal would already show what was printed, so system("clear") must come after it. */
__attribute__((weak)) int system(const char *command) {
    extern char **environ;
    if (!command) return 1; /* there is a shell */
    fflush(stdout);
    char *words[] = {"sh", "-c", (char *)command, NULL};
    pid_t shell;
    int status = -1;
    if (posix_spawn(&shell, "/bin/sh", NULL, NULL, words, environ) == 0) waitpid(shell, &status, 0);
    return status;
}

/* A fork in a loop would fill the machine before anything outside could stop it. */
static void before_fork(void) {
    if (__atomic_add_fetch(forks, 1, __ATOMIC_RELAXED) > FORKS_IN_A_TURN) poll(NULL, 0, -1);
}

/* A program that is stopped at a limit tells whether it had read past the end of its input. */
static void last_words(int number) {
    if (feof(stdin)) note("eof", NULL, 0);
    signal(number, SIG_DFL);
    raise(number);
}

static int open_files(void) {
    int count = 0;
    for (int file = 0; file < FILES_LOOKED_AT; file++) count += fcntl(file, F_GETFD) != -1;
    return count;
}

__attribute__((destructor)) static void end_harness(void) {
    if (open_files() > files_at_start) note("abierto", NULL, 0);
}

static void start_harness(void) {
    forks = mmap(NULL, sizeof *forks, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pthread_atfork(before_fork, NULL, NULL);
    signal(SIGXCPU, last_words);
    signal(SIGXFSZ, last_words);
    files_at_start = open_files();
}
