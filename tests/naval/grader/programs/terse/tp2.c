/* A correct solution that takes the other way wherever the text is silent: it shows no maps,
 * talks on stderr, gives up at a bad shot, returns 3 for a loss and frees at exit. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "oponente.h"

static barco_t flota[CANT_BARCOS];
static oponente_t *rival;
static char *linea;
static int mapa[11][11], golpes[CANT_BARCOS];

static void limpiar(void) {
    for (int i = 0; i < CANT_BARCOS; i++) free(flota[i].posiciones);
    if (rival) oponente_destruir(rival);
    free(linea);
}

static void exigir(int condicion) {
    if (!condicion) exit(EXIT_FAILURE);
}

static int vale(int f, int c) { return f >= 1 && f <= 10 && c >= 1 && c <= 10; }

int main(int argc, char **argv) {
    atexit(limpiar);
    exigir(argc == 3);
    FILE *archivo = fopen(argv[1], "r");
    exigir(archivo != NULL);
    size_t lugar = 0;
    int n = 0, largos = 0, f, c, largo;
    char d[3], fin;
    for (; getline(&linea, &lugar, archivo) > 0; n++) {
        exigir(sscanf(linea, "%d;%d;%1[NSEO];%d%c", &f, &c, d, &largo, &fin) == 5 && fin == '\n');
        exigir(n < CANT_BARCOS && largo >= 2 && largo <= 5);
        largos += 1 << 4 * (largo - 2);
        flota[n] = (barco_t){malloc((size_t)largo * sizeof(coordenada_t)), largo};
        for (int k = 0; k < largo; k++) {
            exigir(vale(f, c) && !mapa[f][c]);
            mapa[f][c] = n + 1;
            flota[n].posiciones[k] = (coordenada_t){f - 1, c - 1};
            f += (*d == 'S') - (*d == 'N');
            c += (*d == 'E') - (*d == 'O');
        }
    }
    fclose(archivo);
    exigir(largos == 0x1121);
    rival = oponente_crear(flota);
    int tiros = 0, dados = 0, hundidos = 0, suyos = 0, recibidos = 0, vivos = CANT_BARCOS;
    while (vivos) {
        exigir(scanf("%d;%d ", &f, &c) == 2 && vale(f, c));
        char r = oponente_recibe_disparo(rival, (coordenada_t){f - 1, c - 1});
        fputs(r == 'A' ? "agua\n" : r == 'T' ? "tocado\n" : "hundido\n", stderr);
        tiros++;
        dados += r != 'A';
        if (r == 'H' && ++hundidos == CANT_BARCOS) break;
        coordenada_t tiro = oponente_realiza_disparo(rival);
        int i = mapa[tiro.fila + 1][tiro.columna + 1] - 1;
        suyos++;
        recibidos += i >= 0;
        vivos -= i >= 0 && ++golpes[i] == flota[i].largo;
    }
    FILE *reporte = fopen(argv[2], "w");
    exigir(reporte != NULL);
    fprintf(reporte,
            "Balas aliadas acertadas: %d\nBalas aliadas erradas: %d\n"
            "Balas enemigas acertadas: %d\nBalas enemigas erradas: %d\n"
            "Barcos enemigos hundidos: %d\nBarcos aliados sobrevivientes: %d",
            dados, tiros - dados, recibidos, suyos - recibidos, hundidos, vivos);
    fclose(reporte);
    return vivos ? 0 : 3;
}
