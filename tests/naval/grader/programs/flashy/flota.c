/* The TDA gets the ships shortest first, each from its stern, and they are freed at once. */
#include "flota.h"

#include <stdio.h>
#include <stdlib.h>

int casillas[10][10];
int vidas[CANT_BARCOS + 1];
static barco_t barcos[CANT_BARCOS];

static int por_largo(const void *a, const void *b) {
    return ((const barco_t *)a)->largo - ((const barco_t *)b)->largo;
}

static int colocar(int numero, int f, int c, char sentido, int largo) {
    barco_t *barco = &barcos[numero];
    barco->posiciones = calloc((size_t)largo, sizeof(coordenada_t));
    barco->largo = vidas[numero + 1] = largo;
    while (largo--) {
        if (f < 0 || f > 9 || c < 0 || c > 9 || casillas[f][c]) return 0;
        casillas[f][c] = numero + 1;
        barco->posiciones[largo] = (coordenada_t){f, c};
        switch (sentido) {
            case 'N': f--; break;
            case 'S': f++; break;
            case 'E': c++; break;
            case 'O': c--; break;
            default: return 0;
        }
    }
    return 1;
}

oponente_t *oponente_para(const char *ruta) {
    FILE *archivo = fopen(ruta, "r");
    if (!archivo) return NULL;
    int faltan[] = {0, 0, 1, 2, 1, 1}, numero = 0, f, c, largo, leidos;
    char sentido;
    while ((leidos = fscanf(archivo, "%d;%d;%c;%d", &f, &c, &sentido, &largo)) == 4)
        if (largo < 2 || largo > 5 || !faltan[largo]-- ||
            !colocar(numero++, f - 1, c - 1, sentido, largo))
            break;
    fclose(archivo);
    oponente_t *oponente = NULL;
    if (leidos == EOF && numero == CANT_BARCOS) {
        qsort(barcos, CANT_BARCOS, sizeof(barco_t), por_largo);
        oponente = oponente_crear(barcos);
    }
    while (numero--) free(barcos[numero].posiciones);
    return oponente;
}
